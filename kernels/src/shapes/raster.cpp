#include "shapes/raster.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "shapes/outline_store.hpp"

namespace graze::detail {
namespace {

/// In cells. The kernel's three roundings move a point by under 2^-12 of a cell.
constexpr double padding = 0.01;

/// With more edges than this through the average cell, a raster is slow to make and settles little.
constexpr double max_edges_per_cell = 4;

/// The smallest stays in the first-level cache, and the largest in the second.
std::size_t side_for(std::size_t edges) {
  const auto wanted = static_cast<std::size_t>(16 * std::sqrt(static_cast<double>(edges)));
  return std::bit_ceil(std::clamp<std::size_t>(wanted, 128, 1024));
}

/// The margin keeps the outermost cells, which take all far-off points, clear of the polygon. The
/// cap keeps the kernel's product finite.
float scale_for(float low, float high, std::size_t side) {
  const double cells = static_cast<double>(side) - 2 * RasterView::margin;
  return static_cast<float>(cells / std::max(double{high} - low, cells * 0x1p-60));
}

}  // namespace

Raster::Raster(const KernelTable& kernels, const Outline& outline)
    : side_(side_for(outline.edge_count)) {
  const Box& box = outline.bounds;
  view_ = {
      .cells = nullptr,
      .log_side = std::countr_zero(side_),
      .origin = {box.min_x, box.min_y},
      .scale = {scale_for(box.min_x, box.max_x, side_), scale_for(box.min_y, box.max_y, side_)}};
  if (cells_on_edges(outline) > max_edges_per_cell * static_cast<double>(side_ * side_)) return;
  cells_.resize(side_ * side_);
  std::fill(cells_.begin(), cells_.end(), outside_cell);
  view_.cells = cells_.data();
  for (std::size_t i = 0; i < outline.edge_count; ++i) {
    const Capsule edge = edge_at(outline, i);
    mark_edge(spot_of(edge.a), spot_of(edge.b));
  }
  fill_clear_cells(kernels, outline);
}

double Raster::cells_on_edges(const Outline& outline) const {
  double cells = 0;
  for (std::size_t i = 0; i < outline.edge_count; ++i) {
    const Capsule edge = edge_at(outline, i);
    const Spot a = spot_of(edge.a);
    const Spot b = spot_of(edge.b);
    cells += std::fabs(a.column - b.column) + std::fabs(a.row - b.row);
  }
  return cells;
}

/// No edge crosses a run of unmarked cells, so one answer holds for all of it.
void Raster::fill_clear_cells(const KernelTable& kernels, const Outline& outline) {
  for (std::size_t row = 1; row < side_; ++row) {
    std::uint8_t* const cells = &cells_[row * side_];
    for (std::size_t begin = 0; begin < side_;) {
      const auto end =
          static_cast<std::size_t>(std::find(cells + begin, cells + side_, boundary_cell) - cells);
      if (begin != 0 && begin != end && end != side_) {
        std::fill(cells + begin, cells + end, classify(kernels, outline, row, {begin, end}));
      }
      begin = end + 1;
    }
  }
}

Raster::Spot Raster::spot_of(Vec2 point) const {
  return {(double{point.x} - view_.origin.x) * view_.scale.x + RasterView::margin,
          (double{point.y} - view_.origin.y) * view_.scale.y + RasterView::margin};
}

void Raster::mark_edge(Spot a, Spot b) {
  if (a.row > b.row) std::swap(a, b);
  const auto column_at = [&](double row, double if_level) {
    if (a.row == b.row) return if_level;
    return a.column + (b.column - a.column) * std::clamp((row - a.row) / (b.row - a.row), 0.0, 1.0);
  };
  const auto last = static_cast<std::size_t>(b.row + padding);
  for (auto row = static_cast<std::size_t>(a.row - padding); row <= last; ++row) {
    const double enters = column_at(static_cast<double>(row) - padding, a.column);
    const double leaves = column_at(static_cast<double>(row) + 1 + padding, b.column);
    std::uint8_t* const cells = &cells_[row * side_];
    std::fill(cells + static_cast<std::size_t>(std::min(enters, leaves) - padding),
              cells + static_cast<std::size_t>(std::max(enters, leaves) + padding) + 1,
              boundary_cell);
  }
}

Cell Raster::classify(const KernelTable& kernels, const Outline& outline, std::size_t row,
                      Range run) const {
  for (std::size_t column = run.begin; column < run.end; ++column) {
    const auto below = static_cast<Cell>(cells_[(row - 1) * side_ + column]);
    if (below != boundary_cell) return below;
  }
  const auto coordinate = [](double cells, float origin, float scale) {
    return static_cast<float>((cells - RasterView::margin) / scale + origin);
  };
  const Vec2 middle{
      coordinate(static_cast<double>(run.begin + run.end) / 2, view_.origin.x, view_.scale.x),
      coordinate(static_cast<double>(row) + 0.5, view_.origin.y, view_.scale.y)};
  // Far from the origin, floats may lie further apart than cells.
  const Spot spot = spot_of(middle);
  if (std::floor(spot.row) != static_cast<double>(row) ||
      spot.column < static_cast<double>(run.begin) || spot.column > static_cast<double>(run.end)) {
    return boundary_cell;
  }
  return kernels.outline_contains(outline, middle) ? inside_cell : outside_cell;
}

}  // namespace graze::detail
