#pragma once

#include "spatial/broadphase/row_sorter.hpp"
#include "spatial/broadphase/search.hpp"

namespace graze::detail {

/// Sort and sweep, along whichever axis the boxes overlap less on. The sort is a counting sort from
/// scratch, so it costs the same however far the boxes have moved.
class Sweep {
 public:
  void find_pairs(const Search& search);
  [[nodiscard]] std::size_t bytes() const { return bytes_of(entries_, sorter_); }

 private:
  Buffer<Entry> entries_;
  RowSorter sorter_;
};

}  // namespace graze::detail
