#pragma once

// Casts: when a shape that moves in a straight line first touches another. Hit or miss is exact.
// The time, point and normal are worked out in double precision by code that every instruction set
// shares, and docs/routines.md says how far they can be off.

#include "collide/convex_cast.hpp"

namespace graze::detail {

// Each of these reports a miss for a hit later than `max_t`, and saves the work of finding it.

/// The point is where the two shapes touch at time t, when both have moved.
ShapeHit cast_shape(const KernelTable& kernels, const PlacedShape& caster, Vec2 motion,
                    const PlacedShape& target, Vec2 target_motion = {}, float max_t = 1);

/// `ray` comes from Path::of_ray.
ShapeHit cast_ray(const KernelTable& kernels, const Path& ray, const PlacedShape& target,
                  float max_t = 1);

/// A shape to be cast at many targets. It must outlive this, and is placed only once. The point of
/// a hit is given where the target starts.
class Caster {
 public:
  Caster(const KernelTable& kernels, const PlacedShape& shape, const Path& path);
  // The outline points into the scratch.
  Caster(const Caster&) = delete;
  Caster& operator=(const Caster&) = delete;

  /// A box around the shape where it starts, with its radius.
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] const PlacedShape& shape() const { return shape_; }
  [[nodiscard]] const Outline& outline() const;
  [[nodiscard]] const Path& path() const { return path_; }

  [[nodiscard]] ShapeHit cast(const PlacedShape& target, float max_t = 1) const;
  /// For a target that is an upright box, which saves looking up its shape.
  [[nodiscard]] ShapeHit cast(const Box& target, float max_t = 1) const;

 private:
  const KernelTable& kernels_;
  const PlacedShape& shape_;
  Path path_;
  // A convex shape seldom needs its outline, so that is placed on first use.
  mutable bool has_outline_ = false;
  mutable Outline outline_;
  Silhouette silhouette_;
  bool is_convex_ = false;
  Box bounds_;
  mutable OutlineScratch scratch_;
};

}  // namespace graze::detail
