#include "graze/shapes.hpp"

#include <string>
#include <type_traits>
#include <utility>

#include "checks.hpp"
#include "float_mode.hpp"
#include "placement.hpp"
#include "polygon_data.hpp"

namespace graze {
namespace detail {
namespace {

template <class... Handlers>
struct Overloads : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers>
Overloads(Handlers...) -> Overloads<Handlers...>;

template <class Visit>
void for_each_vertex(const Shape& shape, Visit visit) {
  const auto visit_paths = [&](const std::vector<std::vector<Vec2>>& paths) {
    for (const auto& path : paths) std::for_each(path.begin(), path.end(), visit);
  };
  const auto visit_ends = [&](Vec2 a, Vec2 b) {
    visit(a);
    visit(b);
  };
  std::visit(Overloads{
                 [&](const Point& point) { visit(point.at); },
                 [&](const Circle& circle) { visit(circle.centre); },
                 [&](const Box& b) {
                   visit_ends({b.min_x, b.min_y}, {b.max_x, b.max_y});
                 },
                 [&](const Capsule& capsule) { visit_ends(capsule.a, capsule.b); },
                 [&](const Chain& chain) { visit_paths(chain.paths); },
                 [&](const Polygon& polygon) {
                   std::for_each(polygon.parts().begin(), polygon.parts().end(), visit_paths);
                 },
             },
             shape);
}

float radius_of(const Shape& shape) {
  if (const auto* circle = std::get_if<Circle>(&shape)) return circle->radius;
  if (const auto* capsule = std::get_if<Capsule>(&shape)) return capsule->radius;
  if (const auto* chain = std::get_if<Chain>(&shape)) return chain->radius;
  return 0;
}

void require_paths(const Chain& chain) {
  if (chain.paths.empty()) throw Error("a chain has no paths, but it needs one or more");
  for (const auto& path : chain.paths) {
    if (path.empty()) throw Error("a chain's path has no vertices, but it needs one or more");
  }
}

void require_rings(const std::vector<Polygon::Part>& parts) {
  if (parts.empty()) throw Error("a polygon has no parts, but it needs one or more");
  for (const Polygon::Part& part : parts) {
    if (part.empty()) throw Error("a polygon's part has no rings, but it needs one or more");
    for (const Polygon::Ring& ring : part) {
      if (ring.size() < 3) {
        throw Error("a ring has " + std::to_string(ring.size()) +
                    " vertices, but it needs 3 or more");
      }
      for (const Vec2 vertex : ring) require_coordinate("a vertex", vertex);
    }
  }
}

void place_paths(std::vector<std::vector<Vec2>>& paths, const Pose& pose) {
  for (auto& path : paths) {
    for (Vec2& vertex : path) vertex = place(vertex, pose);
  }
}

Shape place_polygon(std::vector<Polygon::Part> parts, const Pose& pose) {
  for (Polygon::Part& part : parts) place_paths(part, pose);
  return PolygonData::adopt(std::move(parts));
}

Shape place_box(const Box& box, const Pose& pose) {
  const Vec2 low{box.min_x, box.min_y};
  const Vec2 high{box.max_x, box.max_y};
  if (is_quarter_turn(pose)) return box_around(place(low, pose), place(high, pose));
  const Polygon::Ring corners{low, {high.x, low.y}, high, {low.x, high.y}};
  return place_polygon({Polygon::Part{corners}}, pose);
}

Shape place_shape(const Shape& shape, const Pose& pose) {
  const float radius = scale_radius(radius_of(shape), pose.scale);
  return std::visit(
      Overloads{
          [&](const Point& point) -> Shape { return Point{place(point.at, pose)}; },
          [&](const Circle& circle) -> Shape {
            return Circle{radius, place(circle.centre, pose)};
          },
          [&](const Box& box) { return place_box(box, pose); },
          [&](const Capsule& capsule) -> Shape {
            return Capsule{place(capsule.a, pose), place(capsule.b, pose), radius};
          },
          [&](const Chain& chain) -> Shape {
            Chain placed{chain.paths, radius};
            place_paths(placed.paths, pose);
            return placed;
          },
          [&](const Polygon& polygon) { return place_polygon(polygon.parts(), pose); },
      },
      shape);
}

}  // namespace

Extent checked_extent(const Shape& shape) {
  if (const auto* chain = std::get_if<Chain>(&shape)) require_paths(*chain);
  const float radius = radius_of(shape);
  require_radius("the shape's radius", radius);
  float reach = radius;
  for_each_vertex(shape, [&](Vec2 vertex) {
    require_coordinate("a vertex", vertex);
    reach = std::max({reach, std::fabs(vertex.x), std::fabs(vertex.y)});
  });
  return {reach, radius};
}

}  // namespace detail

Polygon::Polygon(Ring ring) : Polygon(from_parts({Part{std::move(ring)}})) {}

Polygon Polygon::from_parts(std::vector<Part> parts) {
  const detail::DefaultFloatMode mode;
  detail::require_rings(parts);
  return detail::PolygonData::adopt(std::move(parts));
}

const std::vector<Polygon::Part>& Polygon::parts() const { return data_->parts; }

Shape place(const Shape& shape, const Transform& transform) {
  const detail::DefaultFloatMode mode;
  detail::require_transform(transform, detail::checked_extent(shape));
  return detail::place_shape(shape, detail::pose_of(transform));
}

Box bounds(const Shape& shape) {
  const detail::DefaultFloatMode mode;
  // Placing may carry a valid shape past the limit on input, so only that limit goes unchecked.
  if (const auto* chain = std::get_if<Chain>(&shape)) detail::require_paths(*chain);
  detail::require_radius("the shape's radius", detail::radius_of(shape));
  Box box = detail::no_box;
  detail::for_each_vertex(shape, [&](Vec2 v) {
    if (!std::isfinite(v.x) || !std::isfinite(v.y)) detail::require_coordinate("a vertex", v);
    box = detail::joined(box, {v.x, v.y, v.x, v.y});
  });
  return detail::grown(box, detail::radius_of(shape));
}

}  // namespace graze
