#include "collide/vertex_cast.hpp"

namespace graze::detail {
namespace {

constexpr VertexHit vertex_miss{
    .t = INFINITY, .on_edge = {}, .normal = {}, .feature = Feature::side};

/// A cross product of two vectors whose parts each took one rounding, and a bound on its error.
struct Area {
  Area(Real2 a, Real2 b)
      : value(cross(a, b)), error((std::fabs(a.x * b.y) + std::fabs(a.y * b.x)) * double_slack) {}

  [[nodiscard]] bool has_sure_sign() const { return std::fabs(value) > error; }

  double value;
  double error;
};

bool touches_exactly(const VertexCast& cast) {
  return exact::sweep_touches(cast.vertex, cast.path.motion, cast.edge, cast.path.target_motion);
}

/// The time at which the vertex reaches a point that lies on its path.
float time_to_corner(const VertexCast& cast, Vec2 corner) {
  const bool moves_along_x = cast.path.way.x != 0;
  const Vec2 a = moves_along_x ? Vec2{corner.x, 0} : Vec2{0, corner.y};
  const Vec2 b = moves_along_x ? Vec2{corner.x, 1} : Vec2{1, corner.y};
  return exact::time_to_line(cast.vertex.centre, cast.path.motion, a, b, cast.path.target_motion);
}

/// A hit between the ends of an edge, which lie to the two sides of the path by the given areas.
VertexHit hit_on_side(const VertexCast& cast, float t, double a_area, double b_area) {
  const Real2 edge = widen(cast.edge.b) - widen(cast.edge.a);
  const double size = length(edge);
  const Real2 left = left_of({edge.x / size, edge.y / size});
  const double total = std::fabs(a_area) + std::fabs(b_area);
  const double share = total == 0 ? 0 : std::fabs(a_area) / total;
  return {.t = t,
          .on_edge = widen(cast.edge.a) + edge * share,
          .normal = dot(left, cast.path.way) < 0 ? left : -left,
          .feature = Feature::side,
          .room = static_cast<float>(size * std::min(share, 1 - share))};
}

VertexHit cast_sharp_vertex_exactly(const VertexCast& cast) {
  const Path& path = cast.path;
  const Vec2 vertex = cast.vertex.centre;
  const auto [a, b, radius] = cast.edge;
  const int a_side = exact::turn(path.target_motion, path.motion, vertex, a);
  const int b_side = exact::turn(path.target_motion, path.motion, vertex, b);
  if (a_side * b_side > 0 || !touches_exactly(cast)) return vertex_miss;
  if (a_side != 0 && b_side != 0) {
    const float t = exact::time_to_line(vertex, path.motion, a, b, path.target_motion);
    // The areas may be all rounding if the path nearly follows the edge, so the time gives the
    // place.
    const Real2 edge = widen(b) - widen(a);
    const Real2 from_a = widen(vertex) - widen(a) + path.way * t;
    const double along = std::clamp(dot(from_a, edge), 0.0, dot(edge, edge));
    return hit_on_side(cast, t, along, dot(edge, edge) - along);
  }
  const bool is_a_first = b_side != 0 || (a_side == 0 && dot(widen(b) - widen(a), path.way) > 0);
  const Vec2 corner = is_a_first ? a : b;
  return {.t = time_to_corner(cast, corner),
          .on_edge = widen(corner),
          .normal = {},
          .feature = Feature::corner};
}

/// Neither the vertex nor the edge has a radius.
VertexHit cast_sharp_vertex(const VertexCast& cast) {
  const Real2 a = widen(cast.edge.a) - widen(cast.vertex.centre);
  const Real2 b = widen(cast.edge.b) - widen(cast.vertex.centre);
  const Real2 edge = widen(cast.edge.b) - widen(cast.edge.a);
  const Area a_side(cast.path.way, a);
  const Area b_side(cast.path.way, b);
  const Area gap(a, edge);
  const Area closing(cast.path.way, edge);
  if (!a_side.has_sure_sign() || !b_side.has_sure_sign()) return cast_sharp_vertex_exactly(cast);
  if ((a_side.value > 0) == (b_side.value > 0)) return vertex_miss;
  if (!gap.has_sure_sign() || !closing.has_sure_sign()) return cast_sharp_vertex_exactly(cast);
  if ((gap.value > 0) != (closing.value > 0)) return vertex_miss;

  const double earliest =
      (std::fabs(gap.value) - gap.error) / (std::fabs(closing.value) + closing.error);
  const double latest =
      (std::fabs(gap.value) + gap.error) / (std::fabs(closing.value) - closing.error);
  if (earliest > 1) return vertex_miss;
  const auto t = static_cast<float>(latest);
  if (latest >= 1 || static_cast<float>(earliest) != t) return cast_sharp_vertex_exactly(cast);
  return hit_on_side(cast, t, a_side.value, b_side.value);
}

/// A point that leaves the origin along `way`, and a capsule.
struct CapsuleInTheWay {
  Real2 way;
  Real2 a;
  Real2 b;
  double reach;
  /// More than rounding can change any distance here.
  double noise;

  /// Whether the path surely crosses the capsule's axis.
  [[nodiscard]] bool is_crossed() const {
    const auto straddle = [](double left, double right, double margin) {
      return std::min(left, right) < -margin && std::max(left, right) > margin;
    };
    const Real2 edge = b - a;
    const double margin = noise + taxicab_length(way) * 0x1p-48;
    return straddle(cross(way, a), cross(way, b), margin * taxicab_length(way)) &&
           straddle(cross(edge, a), cross(edge, a - way), margin * taxicab_length(edge));
  }

  /// Segments that do not cross are nearest at an end of one, and the path's start is out of reach.
  [[nodiscard]] double least_distance() const {
    const Real2 from_end = to_segment(way, a, b);
    const Real2 from_a = to_segment(a, {}, way);
    const Real2 from_b = to_segment(b, {}, way);
    return std::sqrt(std::min({dot(from_end, from_end), dot(from_a, from_a), dot(from_b, from_b)}));
  }
};

/// The first touch of the round end at `centre`, or the nearest approach if rounding hides it.
VertexHit hit_on_end(const CapsuleInTheWay& capsule, Real2 centre, Vec2 end) {
  const double speed = length(capsule.way);
  const double off_path = std::fabs(cross(capsule.way, centre)) / speed;
  const double half_chord =
      std::sqrt(std::max((capsule.reach - off_path) * (capsule.reach + off_path), 0.0));
  const double t = (dot(capsule.way, centre) / speed - half_chord) / speed;
  const Real2 normal = normal_at_impact(centre, capsule.reach, capsule.way);
  return {.t = static_cast<float>(std::clamp(t, 0.0, 1.0)),
          .on_edge = widen(end),
          .normal = normal,
          .feature = Feature::round_end,
          .room = room_on_round(capsule.reach, normal, capsule.way)};
}

/// Where the vertex first touches the capsule, supposing that it does. It enters the strip around
/// the edge's line either abreast of the edge, or beyond one end, and then meets that end.
VertexHit first_touch(const CapsuleInTheWay& capsule, const Capsule& edge) {
  if (edge.a == edge.b) return hit_on_end(capsule, capsule.a, edge.a);
  // A unit vector is exact for an upright edge, so tiles in a row give one time whatever their
  // size.
  const Real2 along = unit(widen(edge.b) - widen(edge.a));
  const Real2 normal = dot(left_of(along), capsule.a) < 0 ? left_of(along) : -left_of(along);
  const double gap = -dot(normal, capsule.a) - capsule.reach;
  const double closing = -dot(normal, capsule.way);
  const double t = gap <= capsule.noise ? 0 : gap / std::max(closing, gap);
  const double past_a = dot(capsule.way * t - capsule.a, along);
  const double past_b = dot(capsule.way * t - capsule.b, along);
  if (past_a < -capsule.noise) return hit_on_end(capsule, capsule.a, edge.a);
  if (past_b > capsule.noise) return hit_on_end(capsule, capsule.b, edge.b);
  return {.t = static_cast<float>(t),
          .on_edge = widen(edge.a) + along * past_a,
          .normal = normal,
          .feature = Feature::side,
          .room = static_cast<float>(std::min(past_a, -past_b))};
}

VertexHit cast_round_vertex(const VertexCast& cast, float max_t) {
  const Real2 way = cast.path.way;
  const Real2 a = widen(cast.edge.a) - widen(cast.vertex.centre);
  const Real2 b = widen(cast.edge.b) - widen(cast.vertex.centre);
  const double reach = double{cast.vertex.radius} + cast.edge.radius;
  const double size = taxicab_length(a) + taxicab_length(b) + reach;
  const CapsuleInTheWay capsule{
      .way = way, .a = a, .b = b, .reach = reach, .noise = size * 0x1p-48};
  const VertexHit hit = first_touch(capsule, cast.edge);
  if (hit.t > max_t) return vertex_miss;

  const double doubt = (size + taxicab_length(way)) * 0x1p-44;
  const double distance = capsule.least_distance();
  if (distance < reach - doubt || capsule.is_crossed()) return hit;
  // A path that crosses the axis unsurely has an end that is close to it, and that may be its
  // start.
  const double start_distance = length(to_segment({}, a, b));
  if (distance > reach + doubt && start_distance > doubt) return vertex_miss;
  return touches_exactly(cast) ? hit : vertex_miss;
}

}  // namespace

VertexHit cast_vertex(const VertexCast& cast, float max_t) {
  const bool is_sharp = cast.vertex.radius == 0 && cast.edge.radius == 0;
  return is_sharp ? cast_sharp_vertex(cast) : cast_round_vertex(cast, max_t);
}

}  // namespace graze::detail
