#pragma once

#include "collide/configuration_space.hpp"
#include "collide/convex.hpp"

namespace graze::detail::motion {

inline Real2 lower(Real2 a, Real2 b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
inline Real2 upper(Real2 a, Real2 b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

/// The least of dot(direction, corner).
inline double lowest_of_box(Real2 low, Real2 high, Real2 direction) {
  return std::min(low.x * direction.x, high.x * direction.x) +
         std::min(low.y * direction.y, high.y * direction.y);
}

/// Makes a convex shape of an upright box, which may be a segment or a point.
template <class Hull>
void set_to_box(Hull& hull, Real2 low, Real2 high) {
  const bool is_wide = low.x != high.x;
  const bool is_tall = low.y != high.y;
  hull.count = is_wide && is_tall ? 4 : is_wide || is_tall ? 2 : 1;
  const auto set = [&](std::size_t i, Real2 vertex, Real2 normal) {
    hull.vertices[i] = vertex;
    hull.normals[i] = normal;
    hull.heights[i] = dot(normal, vertex);
  };
  set(0, low, is_wide ? Real2{0, -1} : Real2{1, 0});
  if (hull.count < 4) return set(1, high, -hull.normals[0]);
  set(1, {high.x, low.y}, {1, 0});
  set(2, high, {0, 1});
  set(3, {low.x, high.y}, {-1, 0});
}

/// A body's shape at the origin, in convex parts. A small convex shape is one part, and any other
/// has a part for each edge.
///
/// Every part is at least two slops thick, so that it cannot slip into the seam of two tiles or
/// round to the far side of a wall. A point or a thin shape is given a skin for that. The edges of
/// a polygon are first moved inward by as much, so that only its corners change.
class MovingShape {
 public:
  /// The bounds of a part without its radius.
  struct Core {
    Real2 low, high;
    /// Whether the part fills them, as a circle, an upright capsule and an upright box do.
    bool is_box;

    /// The corner that lies furthest along a direction.
    [[nodiscard]] Real2 corner_along(Real2 direction) const {
      return {direction.x > 0 ? high.x : low.x, direction.y > 0 ? high.y : low.y};
    }
  };

  explicit MovingShape(const KernelTable& kernels) : kernels_(kernels) {}

  /// `set_slop` must follow.
  void set(const PlacedShape& shape);
  void set_slop(double slop);

  [[nodiscard]] const PlacedShape& placed() const { return placed_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] Real2 middle() const { return widen(centre_of(bounds_)); }
  [[nodiscard]] Real2 size() const {
    return {double{bounds_.max_x} - bounds_.min_x, double{bounds_.max_y} - bounds_.min_y};
  }
  /// That of every part, with the skin.
  [[nodiscard]] double radius() const { return hull_.radius; }
  [[nodiscard]] bool is_convex() const { return edges_.size() == 0; }
  [[nodiscard]] std::size_t part_count() const { return is_convex() ? 1 : edges_.size(); }
  [[nodiscard]] const Core& core(std::size_t part) const {
    return is_convex() ? core_ : edges_[part].core;
  }
  /// Returns use(the part as a Convex).
  template <class Use>
  auto with_part(std::size_t part, Use use) {
    if (!is_convex()) return use(edges_[part].hull);
    if (hull_.count == 0) set_to_box(hull_, core_.low, core_.high);
    return use(hull_);
  }
  /// That of a convex shape whose core is not a box.
  [[nodiscard]] const Convex<Real2>& hull() const { return hull_; }
  /// The least of dot(direction, vertex) over a part.
  [[nodiscard]] double lowest_along(std::size_t part, Real2 direction) const {
    if (!is_convex()) return edges_[part].hull.lowest_along(direction);
    return core_.is_box ? lowest_of_box(core_.low, core_.high, direction)
                        : hull_.lowest_along(direction);
  }
  /// The point of the whole shape that lies furthest along a unit vector.
  [[nodiscard]] Real2 furthest_along(Real2 direction);
  /// A point inside a convex shape.
  [[nodiscard]] Real2 inner_point() const;

  [[nodiscard]] std::size_t bytes() const { return bytes_of(edges_, proxy_); }

 private:
  struct Edge {
    Convex<Real2, 2> hull;
    Core core;
  };

  void set_hull();
  void set_edges(double skin);

  const KernelTable& kernels_;
  PlacedShape placed_{};
  Box bounds_{};
  double thickness_ = 0;
  bool goes_by_edges_ = false;
  Core core_{};
  /// That of a core which is a box has no vertices until they are needed.
  Convex<Real2> hull_{};
  Buffer<Edge> edges_;
  Proxy proxy_;
};

inline void MovingShape::set(const PlacedShape& shape) {
  placed_ = shape;
  placed_.pose.position = {};
  edges_.clear();
  goes_by_edges_ = false;
  hull_.count = 0;
  Box core{};
  if (shape.form == Form::box) {
    const bool is_plain = shape.pose.turn == Vec2{1, 0} && shape.pose.scale == Vec2{1, 1};
    core = is_plain ? (*shape.shapes)[shape.shape].outline.bounds : placed_.box();
  } else if (shape.form == Form::circle || shape.form == Form::capsule) {
    const Capsule capsule = placed_.capsule();
    if (capsule.a.x != capsule.b.x && capsule.a.y != capsule.b.y) return set_hull();
    core = box_around(capsule.a, capsule.b);
  } else if (shape.form != Form::centred_circle) {
    return set_hull();
  }
  core_ = {{core.min_x, core.min_y}, {core.max_x, core.max_y}, true};
  bounds_ = grown(core, shape.radius);
  thickness_ = std::min(core_.high.x - core_.low.x, core_.high.y - core_.low.y);
}

inline void MovingShape::set_slop(double slop) {
  const double skin = 2 * slop;
  if (goes_by_edges_) return set_edges(skin);
  hull_.radius = thickness_ > 4 * skin ? 0 : std::max(double{placed_.radius}, skin);
}

}  // namespace graze::detail::motion
