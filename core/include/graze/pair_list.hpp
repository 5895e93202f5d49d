#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

#include "graze/detail/buffer.hpp"

namespace graze {

/// Two indices, with a < b.
struct Pair {
  std::uint32_t a;
  std::uint32_t b;
  friend auto operator<=>(const Pair&, const Pair&) = default;
};

class PairList;

namespace detail {
inline Buffer<Pair>& storage_of(PairList& list);
inline std::size_t bytes_held(const PairList& list);
inline void reserve_for_sorting(PairList& list, std::size_t count);
}  // namespace detail

/// The output of a search. Reuse one list, and a steady frame allocates nothing.
class PairList {
 public:
  [[nodiscard]] std::size_t size() const { return pairs_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] const Pair* data() const { return pairs_.data(); }
  [[nodiscard]] const Pair* begin() const { return data(); }
  [[nodiscard]] const Pair* end() const { return data() + size(); }
  [[nodiscard]] const Pair& operator[](std::size_t i) const { return pairs_[i]; }

  /// Puts the pairs in canonical order: by a, then by b. A search promises only the set.
  void sort();

 private:
  friend detail::Buffer<Pair>& detail::storage_of(PairList& list);
  friend std::size_t detail::bytes_held(const PairList& list);
  friend void detail::reserve_for_sorting(PairList& list, std::size_t count);
  detail::Buffer<Pair> pairs_;
  /// Room for sorting.
  detail::Buffer<Pair> spare_;
};

inline detail::Buffer<Pair>& detail::storage_of(PairList& list) { return list.pairs_; }
inline std::size_t detail::bytes_held(const PairList& list) {
  return bytes_of(list.pairs_, list.spare_);
}
/// After this, filling the list with so many pairs and sorting them cannot fail.
inline void detail::reserve_for_sorting(PairList& list, std::size_t count) {
  list.pairs_.reserve(count);
  list.spare_.reserve(list.pairs_.capacity());
}

}  // namespace graze
