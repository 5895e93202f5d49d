#pragma once

// Where and how deeply two shapes touch. docs/routines.md describes the cases.

#include "collide/convex.hpp"
#include "collide/escape.hpp"

namespace graze::detail {

struct Manifold {
  /// A point on both shapes.
  Real2 point;
  /// The push that moves the second shape out of the first.
  Penetration penetration;
};

/// Measures any pair of shapes that are known to touch, in double precision. It keeps its buffers,
/// and serves one thread.
class ManifoldFinder {
 public:
  /// The separation of two convex shapes takes time in proportion to the square of this.
  static constexpr std::size_t most_convex_edges = 256;
  using Hull = Convex<Real2, most_convex_edges>;

  Manifold find(const KernelTable& kernels, const PlacedShape& a, const PlacedShape& b);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(space_, escape_); }

 private:
  Manifold find_convex(const KernelTable& kernels, const Outline& a, const Outline& b);
  /// The push that moves `pushed` out of `fixed`.
  Penetration search(const KernelTable& kernels, const Outline& fixed, const PlacedShape& pushed,
                     const Box& pushed_bounds);

  OutlineScratch scratch_a_;
  OutlineScratch scratch_b_;
  Hull hull_a_;
  Hull hull_b_;
  ConfigurationSpace space_;
  EscapeSearch escape_;
};

}  // namespace graze::detail
