#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

#include "graze/detail/buffer.hpp"

namespace graze {

namespace detail {
class PairCollector;
}

/// Two indices, with a < b.
struct Pair {
  std::uint32_t a;
  std::uint32_t b;
  friend auto operator<=>(const Pair&, const Pair&) = default;
};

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
  friend class detail::PairCollector;
  detail::Buffer<Pair> pairs_;
};

}  // namespace graze
