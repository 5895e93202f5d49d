#pragma once

#include "queries/targets.hpp"
#include "spatial/lanes/centre_grid_data.hpp"

namespace graze::detail {

/// A grid of the targets that lasts for one large batch of questions, where all targets are centred
/// circles. It cannot be edited, and so it is much quicker to build and to search than an index.
class CentreGrid {
 public:
  explicit CentreGrid(const Team& team) : team_(team) {}

  /// Whether the targets can have such a grid, and so many questions would pay for it.
  static bool suits(const Targets& targets, std::size_t questions);

  /// The targets must suit it. `radius` is that of a typical question, and only guides choices.
  void build(const Targets& targets, float radius);

  [[nodiscard]] const CentreGridView& view() const { return view_; }
  [[nodiscard]] float row_height() const { return 1 / view_.y.cells_per_unit; }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(by_row_, circles_, starts_, cursors_); }

 private:
  void choose_cells(const Targets& targets, float radius);
  void deal_into_rows(const Targets& targets, std::size_t shares);
  void sort_row(std::size_t row, Range range);

  const Team& team_;
  CentreGridView view_{};
  std::size_t rows_ = 0;
  Buffer<Origin> by_row_;
  Buffer<Origin> circles_;
  Buffer<std::uint32_t> starts_;
  /// For each share of the targets and each row, where the next circle goes in `by_row_`.
  Buffer<std::uint32_t> cursors_;
};

}  // namespace graze::detail
