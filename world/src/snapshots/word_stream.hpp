#pragma once

// A snapshot's bytes are little-endian 32-bit words, between a header and a checksum.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "graze/detail/buffer.hpp"

namespace graze::detail {

/// Throws "the snapshot is damaged: <why>".
[[noreturn]] void refuse_damaged(const std::string& why);

/// A record is any type whose members are all 32 bits wide, or a 64-bit number.
template <class Record>
using WordsOf = std::array<std::uint32_t, sizeof(Record) / sizeof(std::uint32_t)>;

/// In place of std::bit_cast, with which GCC 12 can lose the stores to an array.
template <class To, class From>
To copy_as(const From& from) {
  static_assert(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To>);
  To to{};
  std::memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

/// Turns a record's words from the order of memory to the stored order, or back.
template <class Record>
WordsOf<Record> low_word_first(WordsOf<Record> words) {
  if constexpr (std::is_arithmetic_v<Record> && std::endian::native == std::endian::big) {
    std::swap(words.front(), words.back());
  }
  return words;
}

class WordWriter {
 public:
  WordWriter();

  template <class Record>
  void write(const Record& record) {
    for (const std::uint32_t word : low_word_first<Record>(copy_as<WordsOf<Record>>(record)))
      write_word(word);
  }
  void write_count(std::size_t count);
  template <class Records>
  void write_list(const Records& records) {
    write_count(records.size());
    for (const auto& record : records) write(record);
  }

  std::vector<std::byte> finish() &&;

 private:
  void write_word(std::uint32_t word);

  std::vector<std::byte> bytes_;
};

class WordReader {
 public:
  /// Checks the header and the checksum.
  explicit WordReader(std::span<const std::byte> bytes);

  template <class Record>
  Record read() {
    WordsOf<Record> words;
    for (std::uint32_t& word : words) word = read_word();
    return copy_as<Record>(low_word_first<Record>(words));
  }
  /// Throws unless what is left could hold so many items, so that a count is safe to allocate for.
  std::size_t read_count(std::size_t least_item_bytes);
  template <class Records>
  void read_list(Records& records) {
    const std::size_t count = read_count(sizeof(records[0]));
    if (count != 0) records.resize(count);
    for (auto& record : records) record = read<std::decay_t<decltype(record)>>();
  }
  bool read_flag();

  /// Throws if anything is left.
  void finish() const;

 private:
  std::uint32_t read_word();

  std::span<const std::byte> rest_;
};

}  // namespace graze::detail
