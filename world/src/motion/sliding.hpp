#pragma once

// Collide and slide: a body goes straight until something blocks it, and then along that.

#include "motion/solids.hpp"

namespace graze::detail::motion {

/// What is left of a motion once the part along a unit normal is taken out.
inline Real2 along_plane(Real2 motion, Real2 normal) {
  return left_of(normal) * dot(motion, left_of(normal));
}

/// The rules of a slide on which every surface is a wall.
struct AmongWalls {
  /// What becomes of the motion on a surface.
  static Real2 deflect(Real2 motion, const SweepHit& hit) {
    return along_plane(motion, hit.normal);
  }
  /// May take the body past a hit in some other way, and use up some of the `rest` of the motion.
  static bool get_past(const SweepHit& /*hit*/, Real2& /*position*/, double& /*rest*/) {
    return false;
  }
  /// Is told of each surface that deflects or stops the body.
  static void on_hit(const SweepHit& /*hit*/) {}
  static void on_leg(Real2 /*from*/, Real2 /*to*/) {}
};

/// A slide ends early after this many sweeps.
inline constexpr int most_sweeps = 64;

/// Returns where the motion ends. It tries the surfaces that hold the body in one place in the
/// order that it meets them, and goes on along the first slide that is free.
template <class Rules>
Real2 collide_and_slide(Solids& solids, Real2 position, Real2 motion, Rules& rules) {
  constexpr std::size_t most_surfaces = 4;
  Buffer<SweepHit>& surfaces = solids.surfaces;
  surfaces.clear();
  std::size_t tried = 0;
  bool follows_surface = false;
  bool has_tried_motion = true;
  Real2 way = motion;
  double rest = 1;
  for (int sweep = 0; sweep < most_sweeps && taxicab_length(way) != 0; ++sweep) {
    const std::optional<SweepHit> hit = solids.sweep(position, way * rest);
    const Real2 from = std::exchange(position, hit ? hit->position : position + way * rest);
    if (!hit || taxicab_length(position - from) > 2 * solids.slop()) {
      if (follows_surface) rules.on_hit(surfaces[tried - 1]);
      rules.on_leg(from, position);
      if (!hit) return position;
      surfaces.clear();
      tried = 0;
      has_tried_motion = false;
    }
    rest *= 1 - hit->t;
    const bool is_past = rules.get_past(*hit, position, rest);
    const auto is_same = [&](const SweepHit& known) {
      return dot(known.normal, hit->normal) > 1 - double_rounding;
    };
    if (is_past) {
      surfaces.clear();
      tried = 0;
      has_tried_motion = false;
    } else if (surfaces.size() < most_surfaces &&
               std::none_of(surfaces.begin(), surfaces.end(), is_same)) {
      surfaces.push_back(*hit);
    }
    if (rest == 0) break;

    while (tried < surfaces.size() && dot(motion, surfaces[tried].normal) >= 0) ++tried;
    follows_surface = tried < surfaces.size();
    if (!follows_surface && has_tried_motion) break;
    has_tried_motion = true;
    way = follows_surface ? rules.deflect(motion, surfaces[tried++]) : motion;
    solids.update_slop(position);
  }
  for (const SweepHit& surface : surfaces) rules.on_hit(surface);
  return position;
}

}  // namespace graze::detail::motion
