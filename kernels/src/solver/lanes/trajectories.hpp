#pragma once

#include "lanes/geometry.hpp"
#include "solver/lanes/solver_data.hpp"

namespace graze::detail {
namespace {

/// Some bodies, and how far their velocities take them.
struct MovingOrigins {
  template <class IndexOf>
  MovingOrigins(const TrajectoryColumns& bodies, IndexOf index_of) {
    const Records origin =
        load_records([&](std::size_t lane) { return &bodies.origins[index_of(lane)].x; });
    const Records velocity =
        load_records([&](std::size_t lane) { return &bodies.velocities[index_of(lane)].x; });
    position = {origin.a, origin.b};
    radius = origin.c;
    motion = {velocity.a * bodies.dt, velocity.b * bodies.dt};
  }

  /// As large as any coordinate of the circle on its way.
  [[nodiscard]] Floats size() const {
    return max(abs(position.x) + abs(motion.x), abs(position.y) + abs(motion.y)) + radius;
  }

  Points position, motion;
  Floats radius;
};

GRAZE_FLATTEN inline TrajectoryExtremes bound_trajectories(TrajectoryColumns bodies,
                                                           const NumberedBoxes& placed, Range range,
                                                           BasicBoxColumns<float> trajectories) {
  Boxes bounds = no_boxes();
  Floats largest(0);
  Floats area(0);
  for_each_vector(range, [&, ids = placed.ids, boxes = placed.boxes](auto at) {
    const MovingOrigins body(bodies, [&](std::size_t lane) { return ids[at.item(lane)]; });
    const Boxes start =
        bodies.are_circles ? grown({body.position, body.position}, body.radius) : read(boxes, at);
    const Boxes swept = joined(start, {start.min + body.motion, start.max + body.motion});
    const Points reach = max(swept.max, {-swept.min.x, -swept.min.y});
    const Floats size = max(max(reach.x, reach.y), body.size());
    // The margin is at least four slops.
    write(trajectories, at, grown(swept, size * 0x1p-18F));
    bounds = joined(bounds, swept);
    largest = max(largest, size);
    area = max(area, abs(body.motion.x * body.motion.y));
  });
  return {merge_lanes(bounds), greatest(largest), greatest(area)};
}

/// It measures the nearest approach. That is within a few units in the last place of the largest
/// coordinate, and the margin is 128 of them, which also covers the slop.
GRAZE_FLATTEN inline void circles_may_meet(TrajectoryColumns bodies, const Pair* pairs, Range range,
                                           std::uint8_t* may_meet) {
  for_each_vector(range, [&](auto at) {
    // Candidates come in the order of the plane, which is no order at all in memory.
    for (std::size_t i = at.first + 24; i < fewer(at.first + 24 + width, range.end); ++i) {
      for (const std::uint32_t body : {pairs[i].a, pairs[i].b}) {
        prefetch(bodies.origins + body);
        prefetch(bodies.velocities + body);
      }
    }
    const MovingOrigins a(bodies, [&](std::size_t lane) { return pairs[at.item(lane)].a; });
    const MovingOrigins b(bodies, [&](std::size_t lane) { return pairs[at.item(lane)].b; });
    const Points offset = a.position - b.position;
    const Points motion = a.motion - b.motion;
    const Floats closest = divide(-dot(offset, motion), length_squared(motion) + 0x1p-126F);
    const Floats time = min(max(closest, Floats(0)), Floats(1));
    const Points nearest = offset + Points{motion.x * time, motion.y * time};
    // The last term covers the sizes whose squares underflow.
    const Floats reach = a.radius + b.radius + max(a.size(), b.size()) * 0x1p-16F + 0x1p-50F;
    at.write(may_meet, bits(length_squared(nearest) <= reach * reach));
  });
}

}  // namespace
}  // namespace graze::detail
