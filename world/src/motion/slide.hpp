#pragma once

// Collide and slide: a shape goes straight until something blocks it, and then along that.

#include "motion/tolerance.hpp"
#include "motion/traveller.hpp"

namespace graze::detail::motion {

/// Tells floors from walls and ceilings. By default everything is a wall.
struct Slopes {
  /// A unit vector, or zero.
  Real2 up;
  /// The cosine of the steepest floor.
  double least_rise = 1;

  [[nodiscard]] bool is_floor(Real2 normal) const { return dot(normal, up) >= least_rise; }
  [[nodiscard]] bool is_ceiling(Real2 normal) const { return is_floor(-normal); }

  /// What becomes of a motion that runs into a surface.
  [[nodiscard]] Real2 deflected(Real2 motion, Real2 normal) const {
    const Real2 vertical = up * dot(motion, up);
    const Real2 sideways = motion - vertical;
    // A floor takes all of the fall, and leaves the sideways speed as it is.
    if (is_floor(normal)) return sideways - up * (dot(sideways, normal) / dot(up, normal));
    const Real2 slide = along_surface(motion, normal);
    if (dot(normal, up) <= 0 || dot(sideways, normal) >= 0) return slide;
    // Walking into a steep slope neither climbs it nor slows the fall down it.
    if (dot(motion, up) <= 0) return along_surface(vertical, normal);
    return dot(slide, up) > dot(motion, up) ? slide * (dot(motion, up) / dot(slide, up)) : slide;
  }
};

/// A move that turns more often than this ends early.
inline constexpr int most_legs = 32;

/// Calls on_hit(surface) for what turns or stops the motion, and on_leg(offset) before each leg.
template <class OnHit, class OnLeg>
void slide(Traveller& traveller, Real2 motion, const Slopes& slopes, OnHit on_hit, OnLeg on_leg) {
  if (taxicab_length(motion) == 0) return;
  traveller.set_least_tolerance(tolerance_for_travel(taxicab_length(motion)));
  Real2 way = motion;
  double rest = 1;
  for (int leg = 0; leg < most_legs; ++leg) {
    traveller.settle();
    const Buffer<Surface>& surfaces = traveller.touch();
    const Real2 arrival = std::exchange(way, motion);
    if (traveller.is_blocked(motion)) {
      const Slide best = traveller.best_slide(
          motion, slopes.up, 0, [&](Real2 normal) { return slopes.deflected(motion, normal); });
      way = best.velocity;
      for (const Surface& surface : surfaces) {
        const bool is_closed_on =
            dot(motion, surface.normal) < 0 || dot(arrival, surface.normal) < 0;
        if (best.surface != &surface && !(taxicab_length(way) == 0 && is_closed_on)) continue;
        traveller.rest_on(surface);
        on_hit(surface);
      }
    }
    if (rest == 0 || taxicab_length(way) == 0) return;

    const double time = traveller.time_of_impact(way, rest).time;
    const Real2 offset = way * std::min(time, rest);
    const bool must_settle = traveller.ends_in_coarser_place(offset);
    on_leg(offset);
    traveller.move_by(offset);
    if (time > rest) {
      if (must_settle) traveller.settle();
      return;
    }
    rest -= time;
  }
  traveller.settle();
}

}  // namespace graze::detail::motion
