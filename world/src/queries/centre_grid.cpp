#include "queries/centre_grid.hpp"

#include <algorithm>
#include <cmath>

#include "counting_sort.hpp"
#include "spatial/index/sample.hpp"
#include "spatial/lanes/cell_axis.hpp"

namespace graze::detail {
namespace {

/// The kernels number the cells in floats.
constexpr double most_centre_cells = 0x1p23;
constexpr std::size_t centres_per_share = 8192;
constexpr std::size_t most_centre_shares = 16;

std::size_t most_centre_rows_for(std::size_t bodies) {
  return std::min<std::size_t>(bodies / 8, 4096);
}

/// Calls visit(circle) for one of some equal shares of the targets.
template <class Visit>
void for_share_of_centres(const Targets& targets, std::size_t share, std::size_t shares,
                          Visit visit) {
  const Origin* const origins = targets.placed.origins;
  const bool admits_all = targets.admits_all();
  for (const IndexView& index : targets.indexes()) {
    const Range range = share_of(share, shares, index.boxes.count);
    for (const std::uint32_t body :
         std::span(index.boxes.ids + range.begin, index.boxes.ids + range.end)) {
      if (admits_all || targets.admits(body)) visit(origins[body]);
    }
  }
}

}  // namespace

// A question gains about as much from the grid as eight bodies cost to sort.
bool CentreGrid::suits(const Targets& targets, std::size_t questions) {
  const std::size_t bodies = targets.size();
  return targets.are_centred_circles() && targets.may_be_indexed() &&
         bodies > LazyIndex::most_without_index && questions >= LazyIndex::scans_per_build &&
         8 * questions >= bodies;
}

// Two counting sorts, by row and then by column, stay in the cache and share out among threads.
void CentreGrid::build(const Targets& targets, float radius) {
  choose_cells(targets, radius);
  const std::size_t shares =
      std::min(team_.workers_for(targets.size(), centres_per_share), most_centre_shares);
  deal_into_rows(targets, shares);

  const std::uint32_t* const row_ends = &cursors_[(shares - 1) * rows_];
  // There is room for the most rows, so that steady use allocates nothing as their number wavers.
  const std::size_t most_rows = most_centre_rows_for(targets.size());
  circles_.reset(targets.size() + most_rows * max_width);
  starts_.reset(targets.size() + most_rows);
  team_.for_blocks(shares, rows_, 8, [&](Range rows, std::size_t /*worker*/) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      sort_row(row, {row == 0 ? 0 : row_ends[row - 1], row_ends[row]});
    }
  });
  view_.starts = starts_.data();
  view_.circles = circles_.data();
}

/// There is at most one cell for each body. A row is as high as a typical question reaches, so that
/// it looks at three.
void CentreGrid::choose_cells(const Targets& targets, float radius) {
  const std::size_t bodies = targets.size();
  Box bounds = no_box;
  double reach = 0;
  for (const IndexView& index : targets.indexes()) {
    if (max_groups * index.boxes.count < bodies) continue;
    const Sample sample = take_sample(index.boxes);
    const double half = sample.y.size / 2;
    // A sample leaves out a little at each end.
    const auto at = [&](const Spread& spread, double part) {
      return static_cast<float>(spread.low + half + spread.range * part);
    };
    bounds = joined(
        bounds, {at(sample.x, -0.03), at(sample.y, -0.03), at(sample.x, 1.03), at(sample.y, 1.03)});
    reach = std::max(reach, radius + half);
  }
  const double width = std::max(double{bounds.max_x} - bounds.min_x, 0x1p-30);
  const double height = std::max(double{bounds.max_y} - bounds.min_y, 0x1p-30);
  const double cells = std::min(static_cast<double>(bodies), most_centre_cells);
  const auto most_rows = static_cast<double>(most_centre_rows_for(bodies));
  const double row_height =
      std::max({reach, 1.25 * std::sqrt(width * height / cells), height / most_rows});
  const double rows = std::min(std::ceil(height / row_height), most_rows);
  const double columns = std::floor(cells / rows);
  rows_ = static_cast<std::size_t>(rows);
  view_.stride = static_cast<std::uint32_t>(columns) + 1;
  view_.x = {.origin = bounds.min_x,
             .cells_per_unit = static_cast<float>(columns / width),
             .last_cell = static_cast<float>(columns - 1)};
  view_.y = {.origin = bounds.min_y,
             .cells_per_unit = static_cast<float>(1 / row_height),
             .last_cell = static_cast<float>(rows - 1)};
}

/// Leaves the cursors of the last share at the ends of the rows.
void CentreGrid::deal_into_rows(const Targets& targets, std::size_t shares) {
  cursors_.reserve(shares * most_centre_rows_for(targets.size()));
  cursors_.reset(shares * rows_);
  std::fill(cursors_.begin(), cursors_.end(), 0);
  std::array<float, most_centre_shares> largest_radii{};
  team_.for_each(shares, shares, [&](std::size_t share, std::size_t /*worker*/) {
    const CellAxis axis = view_.y;
    std::uint32_t* const counts = &cursors_[share * rows_];
    float largest = 0;
    for_share_of_centres(targets, share, shares, [&](const Origin& circle) {
      ++counts[cell_at(axis, circle.y)];
      largest = std::max(largest, circle.radius);
    });
    largest_radii[share] = largest;
  });
  view_.largest_radius = *std::max_element(largest_radii.begin(), largest_radii.end());

  shared_counts_to_starts(cursors_.data(), shares, rows_);

  by_row_.reset(targets.size());
  team_.for_each(shares, shares, [&](std::size_t share, std::size_t /*worker*/) {
    const CellAxis axis = view_.y;
    std::uint32_t* const cursors = &cursors_[share * rows_];
    Origin* const by_row = by_row_.data();
    for_share_of_centres(targets, share, shares, [&](const Origin& circle) {
      by_row[cursors[cell_at(axis, circle.y)]++] = circle;
    });
  });
}

void CentreGrid::sort_row(std::size_t row, Range range) {
  const CellAxis axis = view_.x;
  const std::span<const Origin> unsorted(by_row_.data() + range.begin, range.end - range.begin);
  const auto start = static_cast<std::uint32_t>(range.begin + row * max_width);
  starts_[row * view_.stride] = start;
  // Each cell's cursor finishes at its end, which is the start of the next cell.
  const std::span cursors(&starts_[row * view_.stride + 1], view_.stride - 1);
  std::fill(cursors.begin(), cursors.end(), 0);
  const auto column_of = [=](std::size_t i) { return cell_at(axis, unsorted[i].x); };
  count_by_key(unsorted.size(), column_of, cursors.data());
  const std::uint32_t end = counts_to_starts(cursors.data(), cursors.size(), start);
  Origin* const sorted = circles_.data();
  deal_by_key(unsorted.size(), column_of, cursors.data(),
              [=](std::size_t i, std::uint32_t place) { sorted[place] = unsorted[i]; });
  std::fill_n(sorted + end, max_width, Origin{.x = INFINITY, .y = 0, .radius = 0, .index = 0});
}

}  // namespace graze::detail
