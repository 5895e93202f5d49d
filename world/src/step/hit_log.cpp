#include "step/hit_log.hpp"

#include <tuple>

#include "collide/cast.hpp"

namespace graze::detail {

/// A wall outside the active region stops a body, but does not pair with it.
bool HitLog::is_wanted(std::uint32_t a, std::uint32_t b) const {
  const auto is_active = [&](std::uint32_t body) {
    return scene_.bodies.roles[body] != Role::static_body ||
           scene_.is_active(scene_.index.box_of(body));
  };
  return scene_.bodies.raises_events(a, b) && (!scene_.region || (is_active(a) && is_active(b)));
}

void HitLog::add_touch(std::uint32_t a, std::uint32_t b) {
  if (is_wanted(a, b)) touches.push_back({std::min(a, b), std::max(a, b)});
}

void HitLog::add_hit(BodyAt a, BodyAt b, double t, Real2 normal, double speed) {
  if (!is_wanted(a.body, b.body)) return;
  add_hit({a.body, b.body}, t, point_between(a, b, normal), normal, speed);
}

void HitLog::add_hit(Pair pair, double t, Vec2 point, Real2 normal, double speed) {
  if (pair.a > pair.b) {
    std::swap(pair.a, pair.b);
    normal = -normal;
  }
  touches.push_back(pair);
  hits.push_back({.a = {.index = pair.a},
                  .b = {.index = pair.b},
                  .t = static_cast<float>(std::clamp(t, 0.0, 1.0)),
                  .point = point,
                  .normal = rounded(normal + Real2{}),
                  .speed = static_cast<float>(speed)});
}

Vec2 HitLog::point_between(BodyAt a, BodyAt b, Real2 normal) const {
  if (moving_[a.body].vertex_count == 1 && moving_[a.body].first_chunk == 0 &&
      moving_[a.body].thickness != 0)
    return rounded(a.position + normal * moving_[a.body].radius);
  PlacedShape first = shape_at(scene_, a);
  const PlacedShape second = shape_at(scene_, b);
  if (first.is_circle()) return rounded(widen(first.circle().centre) + normal * first.radius);
  if (second.is_circle()) return rounded(widen(second.circle().centre) - normal * second.radius);

  // Rounding may have left the two a hair apart, so one is cast at the other from just behind.
  const KernelTable& kernels = scene_.context.kernels;
  const Box box = first.bounds(kernels);
  const Real2 way = normal * (8.0 * slop_of(box, first.pose.position));
  first.pose.position = rounded(a.position - way);
  const ShapeHit hit = cast_shape(kernels, first, rounded(way * 2), second);
  return hit.is_hit() ? hit.point : clamped(clamped(centre_of(box), second.bounds(kernels)), box);
}

void HitLog::name_bodies() {
  for (Hit& hit : hits) {
    hit.a = scene_.bodies.id_of(hit.a.index);
    hit.b = scene_.bodies.id_of(hit.b.index);
  }
}

void sort_hits(Buffer<Hit>& hits) {
  const auto key = [](const Hit& hit) {
    return std::tuple{hit.t, hit.a.index, hit.b.index, hit.normal.x, hit.normal.y, hit.speed};
  };
  std::sort(hits.begin(), hits.end(), [&](const Hit& p, const Hit& q) { return key(p) < key(q); });
}

}  // namespace graze::detail
