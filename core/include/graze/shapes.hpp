#pragma once

// Every shape is a closed set: touching collides, the boundary is inside, and a shape of zero size
// still collides.

#include <memory>
#include <variant>
#include <vector>

namespace graze {

namespace detail {
class PolygonData;
}

struct Vec2 {
  float x = 0;
  float y = 0;
  friend bool operator==(const Vec2&, const Vec2&) = default;
};

struct Point {
  Vec2 at{};
};

struct Circle {
  float radius = 0;
  Vec2 centre{};
};

/// An axis-aligned box. As a shape, its corners may come in either order, and it turns with its
/// body.
struct Box {
  float min_x = 0;
  float min_y = 0;
  float max_x = 0;
  float max_y = 0;
  friend bool operator==(const Box&, const Box&) = default;
};

/// Everything within `radius` of the segment from `a` to `b`.
struct Capsule {
  Vec2 a{};
  Vec2 b{};
  float radius = 0;
};

/// Everything within `radius` of some open paths. A path of one vertex is a point or a circle.
struct Chain {
  std::vector<std::vector<Vec2>> paths{};
  float radius = 0;
};

/// A polygon that may be concave, wound either way, self-crossing, holed or in several parts.
/// It is immutable, so copies share their data and are safe to use from several threads.
class Polygon {
 public:
  /// Three or more vertices. The last is joined to the first.
  using Ring = std::vector<Vec2>;
  /// Inside is even-odd over a part's rings: usually a shell, then its holes.
  using Part = std::vector<Ring>;

  explicit Polygon(Ring ring);

  /// The union of one or more parts.
  static Polygon from_parts(std::vector<Part> parts);

  // There is no move, so that a polygon is never empty.
  Polygon(const Polygon&) = default;
  Polygon& operator=(const Polygon&) = default;
  ~Polygon() = default;

  [[nodiscard]] const std::vector<Part>& parts() const;

 private:
  friend class detail::PolygonData;
  Polygon() = default;
  std::shared_ptr<const detail::PolygonData> data_;
};

using Shape = std::variant<Point, Circle, Box, Capsule, Chain, Polygon>;

/// A shape is scaled, then rotated, then moved.
struct Transform {
  Vec2 position{};
  /// Degrees, from +x toward +y.
  float angle = 0;
  /// A negative scale mirrors. A shape with a radius needs two scales of the same size.
  Vec2 scale{1, 1};
};

/// The shape with the very coordinates that a World tests. A Box stays a Box at quarter turns and
/// becomes a Polygon at other angles; every other shape keeps its type.
[[nodiscard]] Shape place(const Shape& shape, const Transform& transform);

/// The box around a shape. A radius is added in float32, rounded to nearest; rounding keeps order,
/// so the boxes of shapes that touch always touch.
[[nodiscard]] Box bounds(const Shape& shape);

}  // namespace graze
