#include "shapes.hpp"

#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <variant>

#include "twins.hpp"

using namespace graze;
using namespace graze::c;

namespace {

using Paths = std::vector<std::vector<Vec2>>;

/// Cuts `items` into runs of the given sizes. With no sizes, they are one run.
template <typename T>
std::vector<std::vector<T>> runs_of(std::span<const T> items, std::span<const std::uint32_t> sizes,
                                    const char* sizes_name, const char* items_name) {
  if (sizes.empty()) return {std::vector<T>(items.begin(), items.end())};
  const auto sum = std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0});
  if (sum != items.size()) {
    throw Error(std::string(sizes_name) + " add up to " + std::to_string(sum) +
                ", but the shape has " + std::to_string(items.size()) + " " + items_name);
  }
  std::vector<std::vector<T>> runs;
  runs.reserve(sizes.size());
  for (const std::uint32_t size : sizes) {
    const auto run = items.first(size);
    runs.emplace_back(run.begin(), run.end());
    items = items.subspan(size);
  }
  return runs;
}

Paths paths_of(const graze_shape& shape) {
  return runs_of(twins(shape.vertices, shape.vertex_count, "vertices"),
                 array(shape.path_sizes, shape.path_count, "path_sizes"), "path_sizes", "vertices");
}

Polygon polygon_of(const graze_shape& shape) {
  const Paths rings = paths_of(shape);
  return Polygon::from_parts(runs_of(std::span(rings),
                                     array(shape.part_sizes, shape.part_count, "part_sizes"),
                                     "part_sizes", "paths"));
}

/// All of a shape but its arrays.
struct Describe {
  static graze_shape plain(graze_shape_kind kind, float radius, Vec2 a = {}, Vec2 b = {}) {
    return {kind, radius, {a.x, a.y}, {b.x, b.y}, nullptr, 0, nullptr, 0, nullptr, 0};
  }
  graze_shape operator()(const Point& point) const { return plain(GRAZE_POINT, 0, point.at); }
  graze_shape operator()(const Circle& circle) const {
    return plain(GRAZE_CIRCLE, circle.radius, circle.centre);
  }
  graze_shape operator()(const Box& box) const {
    return plain(GRAZE_BOX, 0, {box.min_x, box.min_y}, {box.max_x, box.max_y});
  }
  graze_shape operator()(const Capsule& capsule) const {
    return plain(GRAZE_CAPSULE, capsule.radius, capsule.a, capsule.b);
  }
  graze_shape operator()(const Chain& chain) const { return plain(GRAZE_CHAIN, chain.radius); }
  graze_shape operator()(const Polygon& /*polygon*/) const { return plain(GRAZE_POLYGON, 0); }
};

}  // namespace

Shape graze::c::shape_from(const graze_shape* shape) {
  const graze_shape& given = required(shape, "shape");
  const Vec2 a = to_cpp(given.a);
  const Vec2 b = to_cpp(given.b);
  switch (given.kind) {
    case GRAZE_POINT:
      return Point{a};
    case GRAZE_CIRCLE:
      return Circle{given.radius, a};
    case GRAZE_BOX:
      return Box{a.x, a.y, b.x, b.y};
    case GRAZE_CAPSULE:
      return Capsule{a, b, given.radius};
    case GRAZE_CHAIN:
      return Chain{paths_of(given), given.radius};
    case GRAZE_POLYGON:
      return polygon_of(given);
    default:
      throw Error("the shape's kind is " + std::to_string(given.kind) +
                  ", but it must be from GRAZE_POINT (0) to GRAZE_POLYGON (5)");
  }
}

graze_geometry::graze_geometry(Shape original) : shape(std::move(original)) {
  const auto append = [&](const Paths& paths) {
    for (const auto& path : paths) {
      for (const Vec2 vertex : path) vertices.push_back({vertex.x, vertex.y});
      path_sizes.push_back(static_cast<std::uint32_t>(path.size()));
    }
  };
  if (const auto* chain = std::get_if<Chain>(&shape)) append(chain->paths);
  if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    for (const Polygon::Part& part : polygon->parts()) {
      append(part);
      part_sizes.push_back(static_cast<std::uint32_t>(part.size()));
    }
  }
}

graze_transform graze_default_transform() { return to_c<graze_transform>({}); }

graze_status graze_shape_bounds(const graze_shape* shape, graze_box* bounds) {
  return answer_with(bounds, "bounds", [&] { return graze::bounds(shape_from(shape)); });
}

graze_status graze_shape_place(const graze_shape* shape, const graze_transform* transform,
                               graze_geometry** placed) {
  return create(placed, "placed",
                [&] { return place(shape_from(shape), to_cpp(required(transform, "transform"))); });
}

graze_status graze_geometry_create(const graze_shape* shape, graze_geometry** geometry) {
  return create(geometry, "geometry", [&] { return shape_from(shape); });
}

void graze_geometry_destroy(graze_geometry* geometry) { delete geometry; }

graze_status graze_geometry_shape(const graze_geometry* geometry, graze_shape* shape) {
  return answer_with(shape, "shape", [&] {
    const graze_geometry& held = required(geometry, "geometry");
    graze_shape flat = std::visit(Describe{}, held.shape);
    flat.vertices = held.vertices.data();
    flat.vertex_count = held.vertices.size();
    flat.path_sizes = held.path_sizes.data();
    flat.path_count = held.path_sizes.size();
    flat.part_sizes = held.part_sizes.data();
    flat.part_count = held.part_sizes.size();
    return flat;
  });
}
