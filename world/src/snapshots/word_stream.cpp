#include "snapshots/word_stream.hpp"

#include <algorithm>
#include <string_view>

#include "graze/error.hpp"

namespace graze::detail {
namespace {

constexpr std::string_view signature = "grazesnp";
constexpr std::uint32_t format_version = 1;
// The signature is followed by the version, and by the length of the whole in two words.
constexpr std::size_t version_at = 8;
constexpr std::size_t length_at = 12;
constexpr std::size_t header_bytes = 20;
constexpr std::size_t word_bytes = 4;

std::uint32_t load_word(const std::byte* at) {
  std::uint32_t word = 0;
  for (std::size_t i = 0; i < word_bytes; ++i)
    word |= std::to_integer<std::uint32_t>(at[i]) << 8 * i;
  return word;
}

void store_word(std::uint32_t word, std::byte* at) {
  for (std::size_t i = 0; i < word_bytes; ++i) at[i] = static_cast<std::byte>(word >> 8 * i & 255U);
}

/// What each value of each byte of a word adds to the CRC.
constexpr auto crc_tables = [] {
  std::array<std::array<std::uint32_t, 256>, word_bytes> tables{};
  for (std::uint32_t value = 0; value < 256; ++value) {
    std::uint32_t crc = value;
    for (std::size_t byte = word_bytes; byte-- > 0;) {
      for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0U);
      tables[byte][value] = crc;
    }
  }
  return tables;
}();

/// The CRC-32 of zip and PNG, for a whole number of words.
std::uint32_t crc_of(std::span<const std::byte> bytes) {
  std::uint32_t crc = UINT32_MAX;
  for (std::size_t i = 0; i < bytes.size(); i += word_bytes) {
    crc ^= load_word(&bytes[i]);
    crc = crc_tables[0][crc & 255U] ^ crc_tables[1][crc >> 8U & 255U] ^
          crc_tables[2][crc >> 16U & 255U] ^ crc_tables[3][crc >> 24U];
  }
  return ~crc;
}

void require_header(std::span<const std::byte> bytes) {
  const std::string size = std::to_string(bytes.size());
  const auto start = bytes.first(std::min(bytes.size(), signature.size()));
  if (!std::equal(start.begin(), start.end(), std::as_bytes(std::span(signature)).begin())) {
    throw Error("these bytes are not a snapshot: one starts with \"" + std::string(signature) +
                '"');
  }
  if (bytes.size() < header_bytes + word_bytes) {
    throw Error("the snapshot is cut short: it has only " + size + " bytes");
  }
  if (const std::uint32_t version = load_word(&bytes[version_at]); version != format_version) {
    throw Error("the snapshot's format is version " + std::to_string(version) +
                ", but this release of graze reads only version " + std::to_string(format_version));
  }
  const std::uint64_t length = load_word(&bytes[length_at]) |
                               std::uint64_t{load_word(&bytes[length_at + word_bytes])} << 32U;
  if (length != bytes.size()) {
    throw Error(std::string("the snapshot is ") +
                (length > bytes.size() ? "cut short" : "too long") + ": it has " + size +
                " bytes, but its header says " + std::to_string(length));
  }
  if (length % word_bytes != 0) refuse_damaged("its length is not a multiple of 4");
}

}  // namespace

void refuse_damaged(const std::string& why) { throw Error("the snapshot is damaged: " + why); }

WordWriter::WordWriter() : bytes_(header_bytes) {
  std::memcpy(bytes_.data(), signature.data(), signature.size());
  store_word(format_version, &bytes_[version_at]);
}

void WordWriter::write_word(std::uint32_t word) {
  bytes_.resize(bytes_.size() + word_bytes);
  store_word(word, &bytes_[bytes_.size() - word_bytes]);
}

void WordWriter::write_count(std::size_t count) {
  if (count > UINT32_MAX) {
    throw Error("a list has " + std::to_string(count) + " items, but a stored one has under 2^32");
  }
  write_word(static_cast<std::uint32_t>(count));
}

std::vector<std::byte> WordWriter::finish() && {
  const std::uint64_t length = bytes_.size() + word_bytes;
  store_word(static_cast<std::uint32_t>(length), &bytes_[length_at]);
  store_word(static_cast<std::uint32_t>(length >> 32U), &bytes_[length_at + word_bytes]);
  write_word(crc_of(bytes_));
  return std::move(bytes_);
}

WordReader::WordReader(std::span<const std::byte> bytes) {
  require_header(bytes);
  const std::span<const std::byte> checked = bytes.first(bytes.size() - word_bytes);
  if (crc_of(checked) != load_word(&bytes[checked.size()])) refuse_damaged("its checksum is wrong");
  rest_ = checked.subspan(header_bytes);
}

std::uint32_t WordReader::read_word() {
  if (rest_.empty()) refuse_damaged("its contents go on past its end");
  const std::uint32_t word = load_word(rest_.data());
  rest_ = rest_.subspan(word_bytes);
  return word;
}

std::size_t WordReader::read_count(std::size_t least_item_bytes) {
  const std::size_t count = read_word();
  if (count > rest_.size() / least_item_bytes) {
    refuse_damaged("a list has " + std::to_string(count) + " items, but only " +
                   std::to_string(rest_.size()) + " bytes are left");
  }
  return count;
}

bool WordReader::read_flag() {
  const std::uint32_t word = read_word();
  if (word > 1) refuse_damaged("a flag is " + std::to_string(word) + ", but it must be 0 or 1");
  return word == 1;
}

void WordReader::finish() const {
  if (!rest_.empty()) refuse_damaged(std::to_string(rest_.size()) + " bytes follow its contents");
}

}  // namespace graze::detail
