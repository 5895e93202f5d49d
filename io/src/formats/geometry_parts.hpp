#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "graze/io/formats/rounding.hpp"
#include "text/text_place.hpp"

namespace graze::io {

/// Gathers the vertices of one shape from any format, checks them against the limits, and rounds
/// them.
class GeometryParts {
 public:
  GeometryParts(Origin origin, Rounding& rounding) : origin_(origin), rounding_(rounding) {}

  [[nodiscard]] Vec2 vertex(Written x, Written y, TextPlace place);

  /// Each passes over what is empty. A point is a path of one vertex.
  void add_path(std::vector<Vec2> path);
  void add_part(Polygon::Part part);
  /// A geometry of the type POINT, which alone gives a Point.
  void add_point(Vec2 point);
  /// Says how far the next geometry reaches from its points and lines. All must have one radius.
  void note_radius(float radius, TextPlace place);

  /// The union of all that was added, or nothing if that is empty. Points and paths make a Chain.
  /// Beside an area they become parts with no area, which collide just as they would.
  [[nodiscard]] std::optional<Shape> finish();

 private:
  Origin origin_;
  Rounding& rounding_;
  MergeWatch merges_;
  std::string_view source_;
  std::size_t vertices_ = 0;
  bool has_point_ = false;
  std::optional<float> radius_;
  TextPlace radius_place_;
  std::vector<std::vector<Vec2>> paths_;
  std::vector<Polygon::Part> parts_;
};

/// A point as a Circle, one segment as a Capsule, and any other lines as a Chain of this radius.
[[nodiscard]] Shape with_radius(Shape shape, float radius, TextPlace place);

/// Refuses a ring of under three vertices, and takes off a last one that only repeats the first.
[[nodiscard]] Polygon::Ring checked_ring(Polygon::Ring ring, TextPlace place);

}  // namespace graze::io
