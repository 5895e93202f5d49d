#pragma once

#include "collide/lanes/manifolds.hpp"

namespace graze::detail {
namespace {

/// The formula of `manifold_across` in collide/manifold.cpp.
inline Manifolds circle_manifolds(const Circles& a, const Circles& b) {
  const Points way = b.centre - a.centre;
  const Floats distance = sqrt(length_squared(way));
  const Points normal = unit(way);
  const Floats middle = (max(distance - b.radius, Floats(0)) + min(distance, a.radius)) * 0.5F;
  const Points point = a.centre + normal * middle;
  return {.point = point,
          .push = {normal, max(a.radius + b.radius - distance, Floats(0))},
          .is_settled =
              sizes_suit_lanes(a.radius, b.radius, point) & (distance > Floats(least_length))};
}

/// Most of the time goes in waiting for memory, so one loop reads and writes all that is needed.
inline bool circle_contacts(const ContactList& list, Range range) {
  Mask are_settled = every_lane();
  for_each_vector(range, [&, list](auto at) {
    // The first bodies of the pairs are in order, but the second ones are not.
    if (constexpr std::size_t ahead = 48; at.first + ahead + width <= list.count) {
      GRAZE_UNROLL(16)
      for (std::size_t lane = 0; lane < width; ++lane) {
        const std::uint32_t later = list.pairs[at.first + ahead + lane].b;
        GRAZE_PREFETCH(&list.origins[later]);
        GRAZE_PREFETCH(&list.generations[later]);
      }
    }
    const auto pair = [&](std::size_t lane) { return list.pairs[at.item(lane)]; };
    const Records a = load_records([&](std::size_t lane) { return &list.origins[pair(lane).a].x; });
    const Records b = load_records([&](std::size_t lane) { return &list.origins[pair(lane).b].x; });
    const Manifolds found = circle_manifolds({{a.a, a.b}, a.c}, {{b.a, b.b}, b.c});
    are_settled = are_settled & found.is_settled;
    write_manifolds(found, [&](std::size_t lane) -> Contact& {
      Contact& contact = list.contacts[at.item(lane)];
      const Pair bodies = pair(lane);
      contact.a = {bodies.a, list.generations[bodies.a]};
      contact.b = {bodies.b, list.generations[bodies.b]};
      return contact;
    });
  });
  return all(are_settled);
}

}  // namespace
}  // namespace graze::detail
