#include "collide/cast.hpp"

#include <utility>

#include "collide/outline_cast.hpp"
#include "compiler.hpp"

namespace graze::detail {
namespace {

ShapeHit no_later_than(float max_t, ShapeHit hit) {
  if (hit.t > max_t) hit.t = INFINITY;
  return hit;
}

/// A time of 0 or less leaves the cast to the outlines, which alone can find a point that two
/// shapes share at the start.
template <class... Target>
ShapeHit try_cast_at(const Silhouette& caster, const Path& path, const Target&... target) {
  Silhouette other;
  if (!other.set(target..., path.way)) return {.t = 0, .point = {}, .normal = {}};
  return try_cast_convex(caster, path.way, other);
}

/// It is apart from `cast_ray`, so that its large frame is not inlined into a loop over rays.
GRAZE_NOINLINE ShapeHit cast_point(const KernelTable& kernels, const Path& ray,
                                   const PlacedShape& target, float max_t) {
  return Caster(kernels, PlacedShape::of({0, ray.ray_start()}), ray).cast(target, max_t);
}

}  // namespace

GRAZE_NOINLINE float exact_time_of_impact(const Box& caster, const Path& path, const Box& target) {
  if (!exact::sweep_touches(caster, path.motion, target, path.target_motion)) return INFINITY;
  // The boxes touch once the last gap between two facing sides has closed.
  float t = 0;
  const auto close_gap = [&](Vec2 corner, Vec2 a, Vec2 b) {
    t = std::max(t, exact::time_to_line(corner, path.motion, a, b, path.target_motion));
  };
  if (caster.max_x < target.min_x)
    close_gap({caster.max_x, 0}, {target.min_x, 0}, {target.min_x, 1});
  if (caster.min_x > target.max_x)
    close_gap({caster.min_x, 0}, {target.max_x, 0}, {target.max_x, 1});
  if (caster.max_y < target.min_y)
    close_gap({0, caster.max_y}, {0, target.min_y}, {1, target.min_y});
  if (caster.min_y > target.max_y)
    close_gap({0, caster.min_y}, {0, target.max_y}, {1, target.max_y});
  return t;
}

Caster::Caster(const KernelTable& kernels, const PlacedShape& shape, const Path& path)
    : kernels_(kernels), shape_(shape), path_(path) {
  is_convex_ = silhouette_.set(kernels, shape, path.way);
  bounds_ = is_convex_ ? silhouette_.bounds() : outline().bounds;
}

const Outline& Caster::outline() const {
  if (!std::exchange(has_outline_, true)) outline_ = shape_.outline(kernels_, scratch_);
  return outline_;
}

ShapeHit Caster::cast(const PlacedShape& target, float max_t) const {
  if (shape_.is_circle() && target.is_circle())
    return no_later_than(max_t, cast_circle(shape_.circle(), path_, target.circle()));
  if (target.form == Form::box) return cast(target.box(), max_t);
  if (is_convex_) {
    const ShapeHit hit = try_cast_at(silhouette_, path_, kernels_, target);
    if (hit.t > 0) return no_later_than(max_t, hit);
  }
  OutlineScratch scratch;
  return cast_outline(kernels_, outline(), path_, target.outline(kernels_, scratch), max_t);
}

ShapeHit Caster::cast(const Box& target, float max_t) const {
  if (shape_.form == Form::box || (shape_.is_circle() && shape_.radius == 0))
    return no_later_than(max_t, cast_box(bounds_, path_, target));
  if (is_convex_) {
    const ShapeHit hit = try_cast_at(silhouette_, path_, target);
    if (hit.t > 0) return no_later_than(max_t, hit);
  }
  OutlineScratch scratch;
  return cast_outline(kernels_, outline(), path_, outline_of(target, scratch), max_t);
}

ShapeHit cast_shape(const KernelTable& kernels, const PlacedShape& caster, Vec2 motion,
                    const PlacedShape& target, Vec2 target_motion, float max_t) {
  ShapeHit hit = Caster(kernels, caster, Path(motion, target_motion)).cast(target, max_t);
  if (hit.is_hit()) hit.point = rounded(widen(hit.point) + widen(target_motion) * hit.t);
  return hit;
}

ShapeHit cast_ray(const KernelTable& kernels, const Path& ray, const PlacedShape& target,
                  float max_t) {
  const Circle start{0, ray.ray_start()};
  if (target.is_circle()) return no_later_than(max_t, cast_circle(start, ray, target.circle()));
  ShapeHit hit{.t = 0, .point = {}, .normal = {}};
  if (target.form == Form::ring) hit = try_cast_ray_at_ring(ray, target);
  if (target.form == Form::capsule) hit = try_cast_ray_at_capsule(ray, target.capsule());
  if (hit.t > 0) return no_later_than(max_t, hit);
  return cast_point(kernels, ray, target, max_t);
}

}  // namespace graze::detail
