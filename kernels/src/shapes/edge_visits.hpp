#pragma once

// Lets a lambda visit the edges that a kernel finds.

#include "runtime/kernel_table.hpp"
#include "shapes/outline_store.hpp"

namespace graze::detail {

template <class Visit>
void for_edges_in_box(const KernelTable& kernels, const Outline& outline, const Box& box,
                      Visit visit) {
  const auto call = [](void* owner, const Capsule& edge) { (*static_cast<Visit*>(owner))(edge); };
  kernels.edges_in_box(outline, box, {call, &visit});
}

/// visit(a, b) is given an edge's ends, and returns the new limit on the squared distance.
template <class Visit>
void for_edges_near(const KernelTable& kernels, const Outline& outline, Vec2 point, float limit,
                    Visit visit) {
  const auto call = [](void* owner, Vec2 a, Vec2 b) { return (*static_cast<Visit*>(owner))(a, b); };
  kernels.edges_near(outline, point, limit, {call, &visit});
}

/// visit(approach) returns the new limit on the time.
template <class Visit>
void for_approaches(const KernelTable& kernels, const Outline& caster, const Outline& target,
                    Vec2 way, float limit, Visit visit) {
  const auto call = [](void* owner, const Approach& approach) {
    return (*static_cast<Visit*>(owner))(approach);
  };
  kernels.find_approaches(caster, target, way, limit, {call, &visit});
}

/// Whether a point lies in the filled part of an outline.
inline bool fills(const KernelTable& kernels, const Outline& outline, Vec2 point) {
  return outline.solid && overlap(outline.bounds, box_around(point, point)) &&
         kernels.outline_contains(outline, point);
}

}  // namespace graze::detail
