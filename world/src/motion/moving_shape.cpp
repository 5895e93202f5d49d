#include "motion/moving_shape.hpp"

namespace graze::detail::motion {

GRAZE_NOINLINE void MovingShape::set_hull() {
  goes_by_edges_ = placed_.form == Form::other || !placed_.is_convex();
  if (goes_by_edges_) {
    bounds_ = placed_.bounds(kernels_);
    return;
  }
  const Outline local = placed_.shapes->outline(placed_.shape);
  const bool is_capsule = placed_.form == Form::capsule;
  hull_.count = is_capsule ? 2 : local.edge_count;
  Box core = no_box;
  for (std::size_t i = 0; i < hull_.count; ++i) {
    const Vec2 vertex =
        place(is_capsule && i == 1 ? edge_at(local, 0).b : edge_at(local, i).a, placed_.pose);
    hull_.vertices[i] = widen(vertex);
    core = joined(core, box_around(vertex, vertex));
  }
  hull_.find_faces();
  core_ = {{core.min_x, core.min_y}, {core.max_x, core.max_y}, false};
  bounds_ = grown(core, placed_.radius);
  thickness_ = is_capsule ? 0 : std::min(size().x, size().y);
  for (std::size_t i = 0; i < hull_.count; ++i) {
    thickness_ = std::min(thickness_, hull_.heights[i] - hull_.lowest_along(hull_.normals[i]));
  }
}

GRAZE_NOINLINE void MovingShape::set_edges(double skin) {
  proxy_.set(kernels_, placed_, skin, Proxy::Corners::rounded);
  hull_.radius = std::max(proxy_.radius(), skin);
  edges_.resize(proxy_.edges().size());
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    const auto [a, b, normal] = proxy_.edges()[i];
    edges_[i] = {
        .hull = {.count = proxy_.edges()[i].is_point() ? 1U : 2U,
                 .radius = hull_.radius,
                 .vertices = {a, b},
                 .normals = {-normal, normal},
                 .heights = {-dot(normal, a), dot(normal, a)}},
        .core = {.low = lower(a, b), .high = upper(a, b), .is_box = a.x == b.x || a.y == b.y}};
  }
}

Real2 MovingShape::furthest_along(Real2 direction) {
  if (is_convex() && core_.is_box) return core_.corner_along(direction) + direction * radius();
  Real2 furthest = with_part(0, [](const auto& hull) { return hull.vertices[0]; });
  for (std::size_t part = 0; part < part_count(); ++part) {
    with_part(part, [&](const auto& hull) {
      for (std::size_t i = 0; i < hull.count; ++i) {
        if (dot(hull.vertices[i] - furthest, direction) > 0) furthest = hull.vertices[i];
      }
    });
  }
  return furthest + direction * radius();
}

Real2 MovingShape::inner_point() const {
  if (core_.is_box) return middle();
  Real2 sum;
  for (std::size_t i = 0; i < hull_.count; ++i) sum = sum + hull_.vertices[i];
  return sum * (1 / static_cast<double>(hull_.count));
}

}  // namespace graze::detail::motion
