#include "harness/queries/shape_walk.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace graze::bench {

using scenarios::TileLevel;

ShapeWalk::ShapeWalk(const scenarios::QueryScene& scene, double room)
    : level_(scene.level), room_(room), snap_(scene.walkers.snap()) {
  const Shape shape = scenarios::walker_shape(scene.walkers.shape);
  std::vector<Vec2> vertices;
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    vertices = {circle->centre};
    radius_ = circle->radius;
  } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    vertices = {capsule->a, capsule->b};
    radius_ = capsule->radius;
  } else if (const auto* box = std::get_if<Box>(&shape)) {
    vertices = {{box->min_x, box->min_y},
                {box->max_x, box->min_y},
                {box->max_x, box->max_y},
                {box->min_x, box->max_y}};
  } else {
    vertices = std::get<Polygon>(shape).parts()[0][0];
  }
  for (const Vec2 vertex : vertices) vertices_.push_back({vertex.x, vertex.y});
}

/// The tile's low corner is at the origin. This tries every axis that could part the two.
bool ShapeWalk::meets_tile(std::uint8_t tile, Xy from, Xy motion, double gap) const {
  const std::array<Xy, 4> corners{{{0, 0},
                                   {1, 0},
                                   {1, tile == TileLevel::falling ? 0.0 : 1.0},
                                   {0, tile == TileLevel::rising ? 0.0 : 1.0}}};
  const auto parts = [&](double x, double y) {
    const auto along = [&](Xy point) { return point.x * x + point.y * y; };
    const auto is_lower = [&](Xy p, Xy q) { return along(p) < along(q); };
    const auto [low, high] = std::minmax_element(vertices_.begin(), vertices_.end(), is_lower);
    const auto [tile_low, tile_high] =
        std::minmax_element(corners.begin(), corners.end(), is_lower);
    const double ahead =
        along(*low) + along(from) + std::min(along(motion), 0.0) - along(*tile_high);
    const double behind =
        along(*tile_low) - along(*high) - along(from) - std::max(along(motion), 0.0);
    const double length = std::sqrt(x * x + y * y);
    return length > 0 && std::max(ahead, behind) >= (gap + radius_) * length;
  };
  if (parts(0, 1) || parts(1, 0) || parts(1, 1) || parts(1, -1) || parts(motion.y, -motion.x)) {
    return false;
  }
  Xy before = vertices_.back();
  for (const Xy vertex : vertices_) {
    if (parts(vertex.y - before.y, before.x - vertex.x)) return false;
    before = vertex;
    for (std::size_t i = 0; radius_ > 0 && i < corners.size(); ++i) {
      const Xy way{from.x + vertex.x - corners[i].x, from.y + vertex.y - corners[i].y};
      if (parts(way.x, way.y) || parts(way.x + motion.x, way.y + motion.y)) return false;
    }
  }
  return true;
}

bool ShapeWalk::meets(Xy from, Xy motion, double gap) const {
  const auto tiles_along = [&](double at, double by, double half) {
    const auto tile = [&](double coordinate) {
      return static_cast<int>(std::clamp(coordinate, 0.0, static_cast<double>(level_.side - 1)));
    };
    return std::pair{tile(at + std::min(by, 0.0) - half - gap),
                     tile(at + std::max(by, 0.0) + half + gap)};
  };
  const auto [left, right] = tiles_along(from.x, motion.x, scenarios::walker_half_size.x);
  const auto [bottom, top] = tiles_along(from.y, motion.y, scenarios::walker_half_size.y);
  for (int row = bottom; row <= top; ++row) {
    for (int column = left; column <= right; ++column) {
      const std::uint8_t tile = level_.at(column, row);
      if (tile == TileLevel::empty) continue;
      if (meets_tile(tile, {from.x - column, from.y - row}, motion, gap)) return true;
    }
  }
  return false;
}

const char* ShapeWalk::find_fault(Vec2 from, Vec2 motion, Vec2 to) const {
  const Xy start{from.x, from.y};
  const Xy end{to.x, to.y};
  const Xy off{end.x - start.x - motion.x, end.y - start.y - motion.y};
  const double stride = std::fabs(motion.x);
  const bool keeps_pace = std::fabs(off.x) <= room_;
  const double furthest = 2 * stride + std::fabs(motion.y) + snap_ + room_;
  if (!(std::hypot(end.x - start.x, end.y - start.y) <= furthest)) return "which is too far";
  if (meets(end, {}, -room_)) return "inside a tile";
  if (!meets(start, {motion.x, motion.y}, room_)) {
    // A mover may set a walker down on a floor that it all but touches.
    const bool is_set_down = off.y < 0 && off.y >= -8 * room_ && meets(end, {}, room_);
    const bool arrives = keeps_pace && (std::fabs(off.y) <= room_ || is_set_down);
    return arrives ? nullptr : "though nothing is in its way";
  }

  // It has a floor if it would sink in by going down 45 degrees to either side.
  const auto has_floor = [&](Xy at) {
    constexpr double probe = 0.05;
    return meets({at.x - 0.999 * probe, at.y - probe}, {}, 0) &&
           meets({at.x + 0.999 * probe, at.y - probe}, {}, 0);
  };
  const double rounding = 0x1p-21 * std::max(start.x, start.y);
  const bool walks =
      motion.y < 0 && motion.y > -0.03F && meets(start, {}, rounding) && has_floor(start);
  if (!walks || meets({start.x, start.y + stride + 2 * room_}, {motion.x, 0}, room_))
    return nullptr;
  if (!keeps_pace) return "though it has a floor and no wall";
  // Without a snap, a walker keeps to the floor only where that is level.
  const double feet = start.y - scenarios::walker_half_size.y;
  const bool is_level = feet == std::floor(feet) && !meets(start, {motion.x, 0}, -room_) &&
                        meets({end.x, start.y}, {}, room_ / 2);
  const bool must_land =
      snap_ > 0 ? has_floor(end) : is_level && std::fabs(end.y - start.y) > 4 * room_;
  return must_land && !meets(end, {}, room_) ? "above its floor" : nullptr;
}

}  // namespace graze::bench
