#pragma once

// The bodies that touch a region.

#include <span>

#include "queries/targets.hpp"

namespace graze::detail {

/// What is asked about: a box, a circle, or an outline in the world's coordinates.
struct Region {
  static Region of(const Box& box) { return {.core = box, .radius = 0, .outline = nullptr}; }
  static Region of(const Circle& circle) {
    const Vec2 centre = circle.centre;
    return {.core = {centre.x, centre.y, centre.x, centre.y},
            .radius = circle.radius,
            .outline = nullptr};
  }
  static Region of(const Outline& outline) {
    return {.core = outline.bounds, .radius = 0, .outline = &outline};
  }

  /// Without an outline, the region is all that lies within `radius` of this box.
  Box core;
  float radius;
  const Outline* outline;
};

/// A list needs this much room after its last item.
inline constexpr std::size_t list_slack = 2 * max_width;

struct Listing {
  /// If the list did not fit, it is the length that would.
  std::size_t count;
  bool fits;
};

/// Lists the indices of the targets that touch a region, in rising order. `room` is followed by
/// `list_slack` more items.
Listing list_touching(const Targets& targets, const Region& region, std::span<std::uint32_t> room);

/// The same in a buffer, after its items, and it grows if need be. Returns how many were added.
std::size_t append_touching(const Targets& targets, const Region& region,
                            Buffer<std::uint32_t>& list);

}  // namespace graze::detail
