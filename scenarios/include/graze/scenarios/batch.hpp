#pragma once

// The input of a kernel scenario: n independent yes/no tests.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "graze/shapes.hpp"
#include "graze/views.hpp"

namespace graze::scenarios {

enum class Kernel {
  points_in_polygon,
  circle_pairs,
  box_pairs,
  capsule_pairs,
  convex_pairs,
  polygon_pairs,
  swept_circles,
};

/// One shape for each item. Only the columns of the batch's kernel are filled, and only the views
/// over those have any items.
struct Columns {
  /// Points, centres, boxes' min corners, capsules' first ends, or polygons' vertices.
  std::vector<float> x;
  std::vector<float> y;
  /// Boxes' max corners, capsules' second ends, or swept circles' motions.
  std::vector<float> u;
  std::vector<float> v;
  std::vector<float> radius;
  std::vector<std::uint32_t> offsets;

  [[nodiscard]] CircleView circles() const { return {x, y, radius}; }
  [[nodiscard]] MovingCircleView moving_circles() const { return {x, y, radius, u, v}; }
  [[nodiscard]] BoxView boxes() const { return {x, y, u, v}; }
  [[nodiscard]] CapsuleView capsules() const { return {x, y, u, v, radius}; }
  /// Rings are open: the first vertex is not repeated.
  [[nodiscard]] PolygonView polygons() const { return {x, y, offsets}; }
};

/// Item i of `first` is tested against item i of `second`. In points_in_polygon, the points are
/// `first.x` and `first.y`, and all are tested against `polygon`.
///
/// Polygons have one simple ring, wound either way. Those of convex_pairs are convex, wound from +x
/// toward +y, and have 3 to 8 vertices.
struct Batch {
  Kernel kernel = Kernel::points_in_polygon;
  std::size_t size = 0;
  Columns first;
  Columns second;
  std::optional<Polygon> polygon;
};

}  // namespace graze::scenarios
