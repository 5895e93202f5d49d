#pragma once

#include <utility>

#include "collide/cast.hpp"
#include "queries/targets.hpp"

namespace graze::detail {

/// What is left of a search along a path.
struct Remainder {
  float limit = 1;
  /// An index that need not be searched again.
  const IndexView* searched = nullptr;
  /// The latest body to be visited. A grid meets a body once in each of its cells.
  std::uint32_t visited = Targets::no_body;
};

/// Calls visit(body, box) for the bodies that a moving box may touch, perhaps more than once. It
/// returns the latest time that still matters, or a negative one to stop.
template <class Visit>
void for_bodies_along(const Targets& targets, const Box& start, Vec2 motion, Visit visit,
                      Remainder left = {}) {
  auto visit_target = [&](std::uint32_t body, const Box& box) {
    targets.prefetch_id(body);
    if (std::exchange(left.visited, body) != body && targets.admits(body))
      left.limit = visit(body, box);
    return left.limit;
  };
  for (const IndexView& index : targets.indexes()) {
    if (&index == left.searched || left.limit < 0) continue;
    targets.kernels.items_along_path(index, start, motion, left.limit,
                                     nearest_visitor(visit_target));
  }
}

/// Where a caster first touches one body, whose box the index has given.
inline ShapeHit first_touch(const Targets& targets, const Caster& caster, std::uint32_t body,
                            const Box& box, float max_t) {
  return targets.is_upright_box(body) ? caster.cast(box, max_t)
                                      : caster.cast(targets.placed[body], max_t);
}

/// Keeps the hit with the least t, and of those the one with the lowest index.
struct FirstHit {
  /// Returns the new limit.
  float consider(std::uint32_t other, const ShapeHit& its_hit) {
    if (its_hit.t < limit || (its_hit.t == limit && other < body)) {
      hit = its_hit;
      body = other;
      limit = its_hit.t;
    }
    return limit;
  }

  ShapeHit hit = cast_miss;
  std::uint32_t body = Targets::no_body;
  float limit = 1;
};

}  // namespace graze::detail
