#pragma once

// Casts of upright boxes and of circles. They are inline because a ray asks one for each candidate
// along it. Each is a filter in double precision, which leaves close calls to the exact predicates.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "collide/plane.hpp"
#include "graze/detail/exact.hpp"
#include "placement.hpp"

namespace graze::detail {

struct ShapeHit {
  /// The time in [0, 1], or infinity for a miss. It is 0 for shapes that start touching.
  float t;
  Vec2 point;
  /// The unit normal of the surface that was hit, which points back at the caster. Shapes that
  /// start touching have no such surface, and get the reverse of the motion's direction.
  Vec2 normal;
  /// How far along the surface the contact is from a corner, or from where the shapes would only
  /// graze. It is 0 for shapes that start touching.
  float room = 0;

  [[nodiscard]] bool is_hit() const { return t <= 1; }
};

inline constexpr ShapeHit cast_miss{.t = INFINITY, .point = {}, .normal = {}};

/// A caster's motion as its target sees it. The difference of two motions is not exact in float32,
/// so the exact predicates are given both. A ray is a point at `from` that moves by `to`, against a
/// target that moves by `from`.
struct Path {
  Path(Vec2 of_caster, Vec2 of_target)
      : motion(of_caster),
        target_motion(of_target),
        way(widen(motion) - widen(target_motion)),
        inverse{1 / way.x, 1 / way.y} {}

  static Path of_ray(Vec2 from, Vec2 to) { return {to, from}; }
  [[nodiscard]] Vec2 ray_start() const { return target_motion; }

  /// The target's motion as the caster sees it.
  [[nodiscard]] Path reversed() const {
    Path back = *this;
    std::swap(back.motion, back.target_motion);
    back.way = -way;
    back.inverse = -inverse;
    return back;
  }

  Vec2 motion;
  Vec2 target_motion;
  Real2 way;
  Real2 inverse;
};

/// Eight times the relative error of one operation in double precision.
inline constexpr double double_slack = 0x1p-50;

inline ShapeHit hit_at_start(Vec2 point, const Path& path) {
  return {.t = 0, .point = point, .normal = rounded(unit(-path.way))};
}

/// Rounds a point of a surface to the side of its normal. `size` bounds the numbers that the point
/// was worked out from. Across a level or upright surface, those sums have rounded nothing.
inline Vec2 rounded_outward(Real2 point, Real2 normal, double size) {
  const double margin = normal.x == 0 || normal.y == 0 ? 0 : size * 0x1p-46;
  const auto outward = [=](double at, double way) {
    const double wanted = at + way * margin;
    const auto nearest = static_cast<float>(wanted);
    // Whether it falls short is a coin toss, so the step to the next float32 takes no branch.
    const std::uint32_t step = std::signbit(nearest) == std::signbit(way) ? 1U : ~0U;
    const std::uint32_t is_short = (wanted - nearest) * way > 0 ? ~0U : 0U;
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(nearest) + (step & is_short));
  };
  return {outward(point.x, normal.x), outward(point.y, normal.y)};
}

/// The `room` of a hit on a round surface.
inline float room_on_round(double reach, Real2 normal, Real2 way) {
  return static_cast<float>(reach * std::fabs(dot(normal, way)) / (2 * taxicab_length(way)));
}

/// The times between which a moving interval overlaps one that stands still.
struct SlabTimes {
  double enter;
  double leave;
};

/// The intervals overlap while the mover has gone at least `low` and at most `high`.
inline SlabTimes slab_times(double low, double high, double way, double inverse) {
  if (way == 0) {
    const bool overlaps = low <= 0 && high >= 0;
    return {.enter = overlaps ? -INFINITY : INFINITY, .leave = INFINITY};
  }
  return {.enter = std::min(low * inverse, high * inverse),
          .leave = std::max(low * inverse, high * inverse)};
}

/// The correctly rounded time of impact of two boxes that start apart, or infinity.
float exact_time_of_impact(const Box& caster, const Path& path, const Box& target);

/// The middle of what two boxes share at a time when they touch.
inline Vec2 shared_point(const Box& caster, Real2 moved, const Box& target) {
  const auto middle = [](double low, double high, double target_low, double target_high) {
    const double from = std::min(std::max(low, target_low), target_high);
    const double to = std::min(std::max(high, target_low), target_high);
    return (from + to) / 2;
  };
  return rounded(
      {middle(caster.min_x + moved.x, caster.max_x + moved.x, target.min_x, target.max_x),
       middle(caster.min_y + moved.y, caster.max_y + moved.y, target.min_y, target.max_y)});
}

/// Chooses without a branch, for a condition that cannot be predicted.
inline float either(bool condition, float if_true, float if_false) {
  const std::uint32_t mask = 0 - std::uint32_t{condition};
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(if_true) & mask) |
                              (std::bit_cast<std::uint32_t>(if_false) & ~mask));
}

/// The slab test. Each time has its true sign and takes four roundings. The point is given where
/// the target starts.
inline ShapeHit cast_box(const Box& caster, const Path& path, const Box& target) {
  const SlabTimes x = slab_times(double{target.min_x} - caster.max_x,
                                 double{target.max_x} - caster.min_x, path.way.x, path.inverse.x);
  const SlabTimes y = slab_times(double{target.min_y} - caster.max_y,
                                 double{target.max_y} - caster.min_y, path.way.y, path.inverse.y);
  const double enter = std::max(std::max(x.enter, y.enter), 0.0);
  const double leave = std::min(std::min(x.leave, y.leave), 1.0);
  const double earliest = enter * (1 - 2 * double_slack);
  const double latest = enter * (1 + 2 * double_slack);
  if (earliest > leave) return cast_miss;
  if (enter == 0) return hit_at_start(shared_point(caster, {}, target), path);

  auto t = static_cast<float>(latest);
  if (latest > leave || static_cast<float>(earliest) != t) [[unlikely]] {
    t = exact_time_of_impact(caster, path, target);
    if (t > 1) return cast_miss;
  }
  // Where corner meets corner, the face that is met more squarely counts.
  const bool at_corner = std::min(x.enter, y.enter) >= earliest;
  bool meets_side = x.enter > y.enter;
  if (at_corner) [[unlikely]]
    meets_side = std::fabs(path.way.x) > std::fabs(path.way.y);
  const bool goes_right = path.way.x > 0;
  const bool goes_up = path.way.y > 0;
  const Real2 moved = path.way * enter;
  const Vec2 shared = shared_point(caster, moved, target);
  const auto room = [](double to_low, double to_high) {
    return static_cast<float>(std::min(to_low, to_high));
  };
  return {.t = t,
          .point = {either(meets_side, either(goes_right, target.min_x, target.max_x), shared.x),
                    either(meets_side, shared.y, either(goes_up, target.min_y, target.max_y))},
          .normal = {either(meets_side, either(goes_right, -1, 1), 0),
                     either(meets_side, 0, either(goes_up, -1, 1))},
          .room = either(meets_side,
                         room(double{caster.max_y} - target.min_y + moved.y,
                              double{target.max_y} - caster.min_y - moved.y),
                         room(double{caster.max_x} - target.min_x + moved.x,
                              double{target.max_x} - caster.min_x - moved.x))};
}

/// The time of impact of two circles, or infinity. It is -1 if rounding may have changed whether
/// they touch, or spoilt the time.
inline double filtered_time_of_impact(Real2 target, double reach, Real2 way) {
  constexpr double unsure = -1;
  const double distance_squared = dot(target, target);
  const double speed_squared = dot(way, way);
  const double reach_squared = reach * reach;
  const double area = cross(way, target);
  const double discriminant = reach_squared * speed_squared - area * area;
  const double clearance = distance_squared - reach_squared;
  const double doubt = (distance_squared + reach_squared) * (2 * double_slack);
  if (discriminant < -doubt * speed_squared) return INFINITY;
  if (clearance < -doubt) return 0;
  if (clearance <= doubt * 0x1p26) return unsure;
  const double along = dot(way, target);
  if (along <= 0) return INFINITY;
  if (discriminant <= doubt * speed_squared * 0x1p6) return unsure;
  const double t = clearance / (along + std::sqrt(discriminant));
  if (std::fabs(t - 1) <= 0x1p-12) return unsure;
  return t < 1 ? t : INFINITY;
}

/// The normal where a point that leaves the origin enters a circle around `target`. It is found
/// from how far off the path the centre lies, since a rounded time would spoil it on a long path.
inline Real2 normal_at_impact(Real2 target, double reach, Real2 way) {
  const double speed = length(way);
  const Real2 ahead = way * (1 / speed);
  const double sine = reach == 0 ? 0 : std::clamp(cross(target, way) / (speed * reach), -1.0, 1.0);
  return left_of(ahead) * sine - ahead * std::sqrt(1 - sine * sine);
}

/// The point is given where the target starts.
inline ShapeHit cast_circle(const Circle& caster, const Path& path, const Circle& target) {
  const Real2 offset = widen(target.centre) - widen(caster.centre);
  const double reach = double{caster.radius} + target.radius;
  double t = filtered_time_of_impact(offset, reach, path.way);
  if (t < 0) [[unlikely]] {
    t = exact::time_of_impact(caster, path.motion, target, path.target_motion);
  }
  if (t > 1) return cast_miss;
  if (t == 0) {
    const double share = reach == 0 ? 0 : caster.radius / reach;
    return hit_at_start(rounded(widen(caster.centre) + offset * share), path);
  }
  const Real2 normal = normal_at_impact(offset, reach, path.way);
  return {.t = static_cast<float>(t),
          .point =
              rounded_outward(widen(target.centre) + normal * target.radius, normal, target.radius),
          .normal = rounded(normal),
          .room = room_on_round(reach, normal, path.way)};
}

inline ShapeHit cast_ray(const Path& ray, const Box& target) {
  const Vec2 from = ray.ray_start();
  return cast_box({from.x, from.y, from.x, from.y}, ray, target);
}

}  // namespace graze::detail
