#pragma once

#include <optional>
#include <vector>

#include "spatial/broadphase/row_sorter.hpp"
#include "spatial/broadphase/search.hpp"

namespace graze::detail {

/// A uniform grid, built a row at a time. Boxes are dealt into rows; then each row, which fits in
/// the cache, is sorted into cells along x and searched. A box that spans rows is in each of them,
/// and one that spans cells simply reaches further along its row, so sizes may differ freely.
class Grid {
 public:
  /// Returns the row height that was used. An `asked_height` of 0 leaves it to the boxes.
  float find_pairs(const Search& search, float asked_height, WorkLimit& limit);
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// Fills `cursors_` and `row_starts_`, and returns the size of the largest row. Returns nothing
  /// if the boxes would be copied into too many rows.
  std::optional<std::size_t> count(const Search& search, RowMap map, std::size_t shares);
  void scatter(const Search& search, RowMap map, std::size_t shares);
  void search_rows(const Search& search, std::size_t largest_row, WorkLimit& limit);

  /// For each share of the input, where its next box of each row goes.
  Buffer<std::uint32_t> cursors_;
  Buffer<std::uint32_t> row_starts_;
  std::size_t entry_count_ = 0;
  Buffer<Entry> entries_;
  std::vector<RowSorter> sorters_;
};

}  // namespace graze::detail
