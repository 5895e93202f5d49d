#pragma once

// Many points against one polygon, with one point a lane.

#include "shapes/lanes/containment.hpp"

namespace graze::detail {
namespace {

/// Takes one edge at a time, unless there are so many that it is quicker to take one point.
inline void count_crossings(const Outline& outline, const float* xs, const float* ys, Range range,
                            std::uint8_t* inside) {
  const bool has_few_edges = outline.index == nullptr && outline.edge_count <= 8 * width;
  for_each_vector(range, [&](auto at) {
    const Points p{at(xs), at(ys)};
    unsigned in_a_part = 0;
    unsigned unsure = has_few_edges ? 0 : all_lanes;
    for (std::size_t part = 0; has_few_edges && part < outline.part_count; ++part) {
      const Range edges = edges_of_part(outline, part);
      unsigned odd = 0;
      for (std::size_t i = edges.begin; i < edges.end; ++i) {
        const Crossing ray = ray_crosses(p, read(outline.edges, Only{i}));
        odd ^= ray.crosses;
        unsure |= ray.unsure;
      }
      in_a_part |= odd;
    }
    at.write(inside, in_a_part);
    for_each_lane(unsure & at.live(), [&](std::size_t lane) {
      const std::size_t i = at.item(lane);
      inside[i] = std::uint8_t{outline_contains(outline, {xs[i], ys[i]})};
    });
  });
}

constexpr std::size_t point_block = 1024;

/// Reads most answers off the raster, and counts crossings for points in cells on the boundary.
inline bool look_up_points(const Outline& outline, const RasterView& raster, const float* xs,
                           const float* ys, std::size_t count, float limit, std::uint8_t* inside) {
  const Floats last = Floats(static_cast<float>((1 << raster.log_side) - 1));
  const auto cell = [&](Floats v, float origin, float scale) {
    return truncate(min(max((v - origin) * scale + RasterView::margin, Floats(0)), last));
  };
  std::uint32_t indices[point_block + width];
  const bool is_valid = all_vectors({0, count}, [&, view = raster](auto at) {
    const Points p{at(xs), at(ys)};
    if (!all(valid(p, Floats(limit)))) return false;
    store(indices + at.first, (cell(p.y, view.origin.y, view.scale.y) << view.log_side) +
                                  cell(p.x, view.origin.x, view.scale.x));
    return true;
  });
  if (!is_valid) return false;

  const std::uint8_t* cells = raster.cells;
  std::uint32_t doubtful[point_block + width];
  std::size_t doubts = 0;
  GRAZE_UNROLL(4)
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t answer = cells[indices[i]];
    inside[i] = answer;
    doubtful[doubts] = static_cast<std::uint32_t>(i);
    doubts += std::size_t{answer == boundary_cell};
  }

  float doubtful_xs[point_block];
  float doubtful_ys[point_block];
  std::uint8_t answers[point_block];
  for (std::size_t i = 0; i < doubts; ++i) {
    doubtful_xs[i] = xs[doubtful[i]];
    doubtful_ys[i] = ys[doubtful[i]];
  }
  count_crossings(outline, doubtful_xs, doubtful_ys, {0, doubts}, answers);
  for (std::size_t i = 0; i < doubts; ++i) inside[doubtful[i]] = answers[i];
  return true;
}

inline bool points_in_outline(const Outline& outline, const RasterView* raster, const float* xs,
                              const float* ys, Range range, float limit, std::uint8_t* inside) {
  if (raster == nullptr) {
    const auto is_valid = [&](auto at) {
      return all(valid(Points{at(xs), at(ys)}, Floats(limit)));
    };
    if (!all_vectors(range, is_valid)) return false;
    count_crossings(outline, xs, ys, range, inside);
    return true;
  }
  for (std::size_t i = range.begin; i < range.end; i += point_block) {
    const std::size_t count = fewer(point_block, range.end - i);
    if (!look_up_points(outline, *raster, xs + i, ys + i, count, limit, inside + i)) return false;
  }
  return true;
}

}  // namespace
}  // namespace graze::detail
