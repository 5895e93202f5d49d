#include "formats/geometry_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "graze/io/text/limits.hpp"
#include "graze/io/text/numbers.hpp"

namespace graze::io {
namespace {

/// A ring that goes along the path and back again.
Polygon::Ring flat_ring(const std::vector<Vec2>& path) {
  Polygon::Ring ring = path;
  ring.insert(ring.end(), path.rbegin() + 1, path.rend());
  ring.resize(std::max<std::size_t>(ring.size(), 3), path.front());
  return ring;
}

}  // namespace

Vec2 GeometryParts::vertex(Written x, Written y, TextPlace place) {
  const Vec2 rounded = rounding_.round(x, y, origin_, place.source, place.line);
  if (std::max(std::abs(rounded.x), std::abs(rounded.y)) > max_coordinate) {
    place.fail(fmt::format("a coordinate is {}, but it must be at most 2^40 in size",
                           std::abs(rounded.x) > max_coordinate ? x.precise : y.precise));
  }
  if (++vertices_ > limits::vertices) {
    place.fail(fmt::format("more than the limit of {} vertices in a shape", limits::vertices));
  }
  merges_.add({rounded, x.precise, y.precise, place.line});
  source_ = place.source;
  return rounded;
}

void GeometryParts::add_path(std::vector<Vec2> path) {
  if (!path.empty()) paths_.push_back(std::move(path));
}

void GeometryParts::add_part(Polygon::Part part) {
  std::erase(part, Polygon::Ring{});
  if (!part.empty()) parts_.push_back(std::move(part));
}

void GeometryParts::add_point(Vec2 point) {
  has_point_ = true;
  add_path({point});
}

void GeometryParts::note_radius(float radius, TextPlace place) {
  if (radius_.value_or(radius) != radius) {
    place.fail(fmt::format("one shape has one radius, but its members have {} and {}",
                           format_float(radius_.value_or(0)), format_float(radius)));
  }
  radius_ = radius;
  radius_place_ = place;
}

std::optional<Shape> GeometryParts::finish() {
  rounding_.note_merge(merges_.take(source_, "vertices"));
  if (parts_.empty() && paths_.empty()) return std::nullopt;
  Shape shape;
  if (!parts_.empty()) {
    for (const std::vector<Vec2>& path : paths_) parts_.push_back({flat_ring(path)});
    shape = Polygon::from_parts(std::move(parts_));
  } else if (has_point_ && paths_.size() == 1) {
    shape = Point{paths_[0][0]};
  } else {
    shape = Chain{std::move(paths_)};
  }
  const float radius = radius_.value_or(0);
  return radius == 0 ? std::move(shape) : with_radius(std::move(shape), radius, radius_place_);
}

Shape with_radius(Shape shape, float radius, TextPlace place) {
  if (!(radius >= 0 && radius <= max_coordinate)) {
    place.fail("radius is " + format_float(radius) + ", but it must be 0 or more, up to 2^40");
  }
  if (const auto* point = std::get_if<Point>(&shape)) return Circle{radius, point->at};
  if (std::holds_alternative<Polygon>(shape)) {
    if (radius > 0) place.fail("a polygon cannot have a radius; only a POINT or a LINESTRING can");
    return shape;
  }
  auto* chain = std::get_if<Chain>(&shape);
  if (chain == nullptr || chain->radius > 0) {
    place.fail("the geometry has a radius of its own; empty one of them");
  }
  const std::vector<Vec2>& path = chain->paths[0];
  if (chain->paths.size() == 1 && path.size() == 2) return Capsule{path[0], path[1], radius};
  chain->radius = radius;
  return shape;
}

Polygon::Ring checked_ring(Polygon::Ring ring, TextPlace place) {
  if (ring.size() < 3) {
    place.fail(fmt::format("a ring needs 3 or more vertices, but this one has {}", ring.size()));
  }
  if (ring.size() > 3 && ring.front() == ring.back()) ring.pop_back();
  return ring;
}

}  // namespace graze::io
