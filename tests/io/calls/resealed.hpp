#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace graze::io::test {

/// Mends the checksums of a recording's blocks, so that damage reaches what lies behind them. It is
/// written from the manual, and shares nothing with the reader.
inline std::string resealed_calls(std::string bytes) {
  const auto seal = [&](std::size_t at, std::size_t from, std::size_t count) {
    std::uint32_t crc = UINT32_MAX;
    for (const char byte : std::string_view(bytes).substr(from, count)) {
      crc ^= static_cast<unsigned char>(byte);
      for (int i = 0; i < 8; ++i) crc = crc % 2 == 1 ? crc / 2 ^ 0xEDB88320U : crc / 2;
    }
    crc = ~crc;
    std::memcpy(&bytes[at], &crc, sizeof crc);
  };
  for (std::size_t block = 12; block + 16 <= bytes.size();) {
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes[block + 4], sizeof length);
    seal(block + 8, block + 16, length);
    seal(block + 12, block, 12);
    block += 16 + std::min<std::size_t>(length, bytes.size());
  }
  return bytes;
}

}  // namespace graze::io::test
