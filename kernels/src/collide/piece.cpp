#include "collide/piece.hpp"

namespace graze::detail {
namespace {

/// A rounded piece without its radius: a point, a segment or a parallelogram.
struct PieceCore {
  std::array<Real2, 4> corners;
  /// Each points out of the side that starts at that corner.
  std::array<Real2, 4> normals;
  std::size_t count;

  PieceCore(const CoreEdge& edge, const CoreEdge& part) {
    corners = {edge.a - part.a, edge.b - part.a, edge.b - part.b, edge.a - part.b};
    if (part.is_point()) {
      normals = {edge.normal, -edge.normal};
      count = edge.is_point() ? 1 : 2;
    } else if (edge.is_point()) {
      corners[1] = corners[2];
      normals = {part.normal, -part.normal};
      count = 2;
    } else {
      const double sense = cross(edge.b - edge.a, part.a - part.b) < 0 ? -1 : 1;
      normals = {edge.normal * -sense, part.normal * sense, edge.normal * sense,
                 part.normal * -sense};
      count = 4;
    }
  }

  [[nodiscard]] std::size_t sides() const { return count == 1 ? 0 : count; }

  [[nodiscard]] bool is_abreast(std::size_t side, Real2 point) const {
    const Real2 from = corners[side];
    const Real2 to = corners[side + 1 == count ? 0 : side + 1];
    return dot(point - from, to - from) >= 0 && dot(to - point, to - from) >= 0;
  }
};

Passage clip_rounded(const PieceCore& core, double radius, Real2 from, Real2 direction,
                     double erosion) {
  Passage passage;
  const double reach = radius - erosion;
  for (std::size_t i = 0; i < core.sides(); ++i) {
    const HalfPlane side{core.normals[i], dot(core.normals[i], core.corners[i]) + radius};
    const double closing = -dot(side.normal, direction);
    if (closing == 0) continue;
    const double t = (dot(side.normal, from - core.corners[i]) - reach) / closing;
    if (!core.is_abreast(i, from + direction * t)) continue;
    if (closing > 0 && t < passage.enter) {
      passage.enter = t;
      passage.entered = side;
    } else if (closing < 0 && t > passage.exit) {
      passage.exit = t;
      passage.left = side;
    }
  }
  const double speed_squared = dot(direction, direction);
  for (std::size_t i = 0; i < core.count; ++i) {
    const Real2 way = core.corners[i] - from;
    const double aside = cross(direction, way);
    const double room = reach * reach * speed_squared - aside * aside;
    if (room < 0) continue;
    // Built from its parts along and across the line, a normal is right however far the corner is.
    const double half_chord = std::sqrt(room);
    const auto tangent = [&](double along) {
      const Real2 normal = unit(direction * along - left_of(direction) * aside);
      return HalfPlane{normal, dot(normal, core.corners[i]) + radius};
    };
    const double enter = (dot(direction, way) - half_chord) / speed_squared;
    const double exit = (dot(direction, way) + half_chord) / speed_squared;
    if (enter < passage.enter) {
      passage.enter = enter;
      passage.entered = tangent(-half_chord);
    }
    if (exit > passage.exit) {
      passage.exit = exit;
      passage.left = tangent(half_chord);
    }
  }
  return passage;
}

Clearance rounded_clearance(const PieceCore& core, double radius, Real2 position) {
  Clearance inside{-INFINITY, {}};
  for (std::size_t i = 0; i < core.sides(); ++i) {
    const double distance = dot(core.normals[i], position - core.corners[i]);
    if (distance >= 0 && core.is_abreast(i, position)) {
      return {distance - radius, core.normals[i]};
    }
    if (distance > inside.distance) inside = {distance, core.normals[i]};
  }
  if (core.count == 4 && inside.distance < 0) {
    return {inside.distance - radius, inside.normal};
  }
  Real2 nearest = position - core.corners[0];
  for (std::size_t i = 1; i < core.count; ++i) {
    const Real2 way = position - core.corners[i];
    if (dot(way, way) < dot(nearest, nearest)) nearest = way;
  }
  return {length(nearest) - radius, unit(nearest)};
}

}  // namespace

Passage Piece::clip(const Proxy& proxy, Real2 from, Real2 direction, double erosion) const {
  if (kind == Kind::rounded) {
    return clip_rounded({edge, proxy.edges()[part]}, radius, from, direction, erosion);
  }
  // This is the clipping of Cyrus and Beck.
  const double depth = kind == Kind::hull ? erosion : 0;
  Passage passage{-INFINITY, INFINITY};
  bool misses = false;
  for_each_side(proxy, [&](const HalfPlane& side) {
    const double closing = -dot(side.normal, direction);
    const double distance = side.distance(from) + depth;
    if (closing == 0) {
      misses = misses || distance > 0;
      return;
    }
    const double t = distance / closing;
    if (closing > 0 && t > passage.enter) {
      passage.enter = t;
      passage.entered = side;
    } else if (closing < 0 && t < passage.exit) {
      passage.exit = t;
      passage.left = side;
    }
  });
  return misses ? Passage{} : passage;
}

Clearance Piece::clearance(const Proxy& proxy, Real2 position) const {
  if (kind == Kind::rounded) {
    return rounded_clearance({edge, proxy.edges()[part]}, radius, position);
  }
  Clearance furthest{-INFINITY, {}};
  for_each_side(proxy, [&](const HalfPlane& side) {
    const double distance = side.distance(position);
    if (distance > furthest.distance) furthest = {distance, side.normal};
  });
  return furthest;
}

}  // namespace graze::detail
