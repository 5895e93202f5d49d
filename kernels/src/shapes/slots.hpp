#pragma once

// The bookkeeping that the stores of bodies and of shapes share.

#include <algorithm>
#include <bit>

#include "shapes/change_list.hpp"

namespace graze::detail {

/// Lengthens a column, and fills the new part.
template <class T>
void extend(Buffer<T>& column, std::size_t count, T filler = {}) {
  const std::size_t before = column.size();
  if (count <= before) return;
  column.resize(count);
  std::fill(column.begin() + before, column.end(), filler);
}

/// A set of indices that gives out its lowest. What it gives therefore depends only on which are
/// free, and not on the order in which they were freed.
class FreeSlots {
 public:
  /// After this, inserting an index below `slots` cannot fail.
  void make_room(std::size_t slots) {
    extend(bits_, slots / 64 + 1);
    extend(words_in_use_, bits_.size() / 64 + 1);
  }

  /// The index must not be in the set.
  void insert(std::uint32_t index) {
    bits_[index / 64] |= bit(index);
    words_in_use_[index / 4096] |= bit(index / 64);
    search_from_ = std::min(search_from_, index / 4096);
    ++size_;
  }
  /// The index must be in the set.
  void erase(std::uint32_t index) {
    bits_[index / 64] &= ~bit(index);
    if (bits_[index / 64] == 0) words_in_use_[index / 4096] &= ~bit(index / 64);
    --size_;
  }
  /// The set must not be empty.
  [[nodiscard]] std::uint32_t lowest() {
    while (words_in_use_[search_from_] == 0) ++search_from_;
    const std::uint32_t word = 64 * search_from_ + lowest_bit(words_in_use_[search_from_]);
    return 64 * word + lowest_bit(bits_[word]);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(bits_, words_in_use_); }

 private:
  static std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << index % 64; }
  static std::uint32_t lowest_bit(std::uint64_t word) {
    return static_cast<std::uint32_t>(std::countr_zero(word));
  }

  Buffer<std::uint64_t> bits_;
  /// A bit for each word of `bits_` that is not 0.
  Buffer<std::uint64_t> words_in_use_;
  /// The words of `words_in_use_` before this one are 0.
  std::uint32_t search_from_ = 0;
  std::size_t size_ = 0;
};

/// The pages of slots that differ from the latest snapshot. Until there is one, nothing is listed.
struct UnsavedPages {
  static constexpr std::uint32_t page_size = 16;

  void make_room(std::size_t slots) {
    if (is_listing) make_room_to_list(slots);
  }
  void make_room_to_list(std::size_t slots) { pages.make_room(slots / page_size + 1); }
  /// A snapshot has been taken or restored. There must be room to list.
  void start_again() {
    pages.clear();
    is_listing = true;
  }
  void mark(std::uint32_t slot) {
    if (is_listing) pages.mark(slot / page_size);
  }

  bool is_listing = false;
  ChangeList pages;
};

}  // namespace graze::detail
