#pragma once

// Two moving circles, whose impact has a closed formula.

#include "motion/tolerance.hpp"
#include "motion/traveller.hpp"

namespace graze::detail::motion {

/// Bodies that move as one still differ by the rounding of their velocities, which is no approach.
inline double slack_of(Real2 velocity, Real2 others) {
  return (taxicab_length(velocity) + taxicab_length(others)) * 0x1p-23;
}

struct MovingCircle {
  Real2 position;
  Real2 velocity;
  double radius;
};

/// One circle as seen from another.
struct CirclePair {
  CirclePair(const MovingCircle& a, const MovingCircle& b)
      : offset(a.position - b.position),
        velocity(a.velocity - b.velocity),
        slack(slack_of(a.velocity, b.velocity)) {
    const auto size_of = [](Real2 at) { return std::max(std::fabs(at.x), std::fabs(at.y)); };
    const double radii = a.radius + b.radius;
    const double size = std::max(std::max(size_of(a.position), size_of(b.position)), radii);
    tolerance = tolerance_at(static_cast<float>(size));
    reach = std::max(radii, 2 * tolerance);
  }

  /// Whether the gap between them is at most so many tolerances.
  [[nodiscard]] bool is_within(double tolerances) const {
    const double distance = reach + tolerances * tolerance;
    return distance >= 0 && dot(offset, offset) <= distance * distance;
  }
  /// Whether they overlap by more than rounding explains.
  [[nodiscard]] bool is_overlap() const { return is_within(-deepest_touch); }

  /// Whether a velocity closes on the other circle, and would go more than a tolerance into it.
  [[nodiscard]] bool blocks(Real2 way) const {
    const double closing = -dot(offset, way);
    if (closing <= 0 || closing * closing <= slack * slack * dot(offset, offset)) return false;
    const double aside = cross(offset, way);
    const double radius = reach - tolerance;
    return aside * aside < radius * radius * dot(way, way);
  }

  /// A test with no branch or root, which rules out most pairs that have no impact.
  [[nodiscard]] bool may_close_within(double duration) const {
    const double distance = reach + tolerance;
    return dot(offset, offset) + 2 * duration * dot(offset, velocity) <= distance * distance;
  }

  [[nodiscard]] TimeOfImpact time_of_impact(double duration) const {
    if (!blocks(velocity)) return {};
    const double speed_squared = dot(velocity, velocity);
    const double aside = cross(offset, velocity);
    const double half_chord = std::sqrt(reach * reach * speed_squared - aside * aside);
    const double time = std::max((-dot(offset, velocity) - half_chord) / speed_squared, 0.0);
    if (time > duration && length(offset + velocity * duration) > reach + tolerance / 2) return {};
    return {.time = std::min(time, duration), .is_touching = is_within(1)};
  }

  Real2 offset;
  Real2 velocity;
  double slack;
  double tolerance;
  /// The sum of the radii.
  double reach;
};

}  // namespace graze::detail::motion
