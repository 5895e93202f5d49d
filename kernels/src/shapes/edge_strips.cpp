#include "shapes/edge_strips.hpp"

#include <algorithm>
#include <numeric>

#include "compiler.hpp"
#include "spatial/lanes/cell_axis.hpp"

namespace graze::detail {
namespace {

/// With those that it shares with its neighbours, a strip's edges then about fill an AVX2 vector.
constexpr std::size_t edges_per_strip = 6;

/// Strip numbers are worked out in float32, which is exact up to here.
constexpr std::size_t most_strips = std::size_t{1} << 23U;

constexpr std::size_t most_copies_per_edge = 2;

}  // namespace

EdgeStrips::EdgeStrips(const Outline& outline) {
  const std::size_t strips = outline.edge_count / edges_per_strip;
  const double length = double{outline.bounds.max_x} - outline.bounds.min_x;
  if (outline.anchor_count != 1 || strips > most_strips || length < 0x1p-60) return;
  axis_ = {.origin = outline.bounds.min_x,
           .cells_per_unit = static_cast<float>(static_cast<double>(strips) / length),
           .last_cell = static_cast<float>(strips - 1)};
  const EdgeColumns& from = outline.edges;
  const auto strips_of = [&](std::size_t edge) {
    const auto [left, right] = std::minmax(from.ax[edge], from.bx[edge]);
    return Range{cell_at(axis_, left), cell_at(axis_, right) + std::size_t{1}};
  };

  std::size_t copies = 0;
  for (std::size_t edge = 0; edge < outline.edge_count; ++edge) {
    const Range crossed = strips_of(edge);
    copies += crossed.end - crossed.begin;
  }
  if (copies > most_copies_per_edge * outline.edge_count) return;

  // A counting sort that fills each strip from its end, and so leaves the strips' starts behind.
  starts_.resize(strips + 1);
  std::fill(starts_.begin(), starts_.end(), 0);
  for (std::size_t edge = 0; edge < outline.edge_count; ++edge) {
    const Range crossed = strips_of(edge);
    for (std::size_t strip = crossed.begin; strip < crossed.end; ++strip) ++starts_[strip];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  edges_.resize(copies);
  for (std::size_t edge = 0; edge < outline.edge_count; ++edge) {
    const Range crossed = strips_of(edge);
    for (std::size_t strip = crossed.begin; strip < crossed.end; ++strip) {
      const std::size_t place = --starts_[strip];
      edges_.ax[place] = from.ax[edge];
      edges_.ay[place] = from.ay[edge];
      edges_.bx[place] = from.bx[edge];
      edges_.by[place] = from.by[edge];
    }
  }
}

EdgeStripsView EdgeStrips::view() const {
  return {.axis = axis_, .starts = starts_.data(), .edges = edges_.from(0)};
}

void prefetch_strip(const EdgeStripsView& strips, float x) {
  if (strips.starts == nullptr) return;
  const std::size_t first = strips.starts[cell_at(strips.axis, x)];
  const EdgeColumns& edges = strips.edges;
  for (const float* column : {edges.ax, edges.ay, edges.bx, edges.by}) {
    GRAZE_PREFETCH(column + first);
    GRAZE_PREFETCH(column + first + max_width);
  }
}

}  // namespace graze::detail
