#pragma once

#include "spatial/broadphase/search.hpp"
#include "spatial/index/box_buffers.hpp"

namespace graze::detail {

/// Tests every pair: one box against a vector of others.
class Naive {
 public:
  void find_pairs(const Search& search);
  /// Pairs the boxes of the search, which go in the lanes, with each of some others.
  static void find_pairs_with(const Search& search, const NumberedBoxes& others);
  [[nodiscard]] std::size_t bytes() const { return boxes_.bytes(); }

 private:
  BoxBuffers boxes_;
};

}  // namespace graze::detail
