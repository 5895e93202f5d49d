#pragma once

// The constants of the stored format that its writer and its readers share.

#include <zlib.h>

#include <bit>
#include <cstdint>
#include <string_view>

namespace graze::io::call_layout {

static_assert(std::endian::native == std::endian::little, "words are stored as memory has them");

inline constexpr std::string_view signature = "grazerec";
inline constexpr std::uint32_t version = 1;
inline constexpr std::size_t header_bytes = signature.size() + sizeof version;

inline std::uint32_t checksum(const void* bytes, std::size_t size) {
  return static_cast<std::uint32_t>(crc32_z(0, static_cast<const Bytef*>(bytes), size));
}

/// It has a checksum of its own, so that a damaged length does not pass for a file cut short.
struct BlockHeader {
  std::uint32_t kind;
  std::uint32_t length;
  std::uint32_t payload_checksum;
  std::uint32_t own_checksum = 0;

  [[nodiscard]] std::uint32_t expected_checksum() const {
    return checksum(this, sizeof *this - sizeof own_checksum);
  }
};

/// It is added to a block's kind.
inline constexpr std::uint32_t several_threads = 256;

// A call's first word is its code, this flag, and its answer in the bits above.
inline constexpr std::uint32_t threw = 128;
inline constexpr unsigned answer_shift = 8;
inline constexpr std::uint32_t most_slots = 1U << (32 - answer_shift);

}  // namespace graze::io::call_layout
