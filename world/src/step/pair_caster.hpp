#pragma once

#include <optional>

#include "collide/convex.hpp"
#include "step/moving_bodies.hpp"
#include "step/surroundings.hpp"

namespace graze::detail {

/// When two bodies first touch, as a fraction of their motion, and the normal from a to b.
struct TimeOfImpact {
  double t;
  Real2 normal;
};

/// Finds that for one pair of dynamic bodies, in double precision. Two that only graze each other
/// miss.
class PairCaster {
 public:
  PairCaster(const Scene& scene, const MovingBodies& moving, Surroundings& surroundings)
      : scene_(scene), moving_(moving), surroundings_(surroundings) {}

  /// `motion` is that of b as a sees it.
  std::optional<TimeOfImpact> find(Pair pair, Real2 at_a, Real2 at_b, Real2 motion);

 private:
  void load_shape(std::uint32_t body, Convex<Real2>& shape) const;

  const Scene& scene_;
  const MovingBodies& moving_;
  Surroundings& surroundings_;
  Convex<Real2> shape_a_;
  Convex<Real2> shape_b_;
};

}  // namespace graze::detail
