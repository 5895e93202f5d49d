#pragma once

#include "graze/detail/exact.hpp"
#include "lanes/filters.hpp"
#include "shapes/lanes/outline_runs.hpp"

namespace graze::detail {
namespace {

/// Counts the edges of one part that a ray from a point toward +x crosses, with one edge a lane.
class CrossingCount {
 public:
  explicit CrossingCount(Vec2 point) : point_(point) {}

  /// Returns the lanes whose edges the ray crosses. edge_in(lane) gives one of them as a Capsule.
  template <class EdgeIn>
  unsigned lanes_crossed(const Segments& edges, unsigned live, EdgeIn edge_in) {
    const Crossing ray = ray_crosses(splat(point_), edges);
    unsigned crossed = ray.crosses & ~ray.unsure & live;
    for_each_lane(ray.unsure & live, [&](std::size_t lane) {
      crossed |= unsigned{crosses_exactly(edge_in(lane))} << lane;
    });
    return crossed;
  }

  void add(std::size_t crossings) { crossings_ += crossings; }

  void add(const Run& run) {
    any_vector({0, run.count}, [&](Padded at) {
      const auto edge_in = [&](std::size_t lane) {
        return capsule_at(run.edges, at.item(lane), 0);
      };
      add(count_lanes(lanes_crossed(read(run.edges, at), at.live(), edge_in)));
      return false;
    });
  }

  /// A point on any edge that was looked at is inside.
  [[nodiscard]] bool is_inside() const { return on_boundary_ || crossings_ % 2 == 1; }

 private:
  /// The point lies in the edge's box.
  bool crosses_exactly(const Capsule& edge) {
    const bool rises = edge.a.y < edge.b.y;
    const Vec2 low = rises ? edge.a : edge.b;
    const Vec2 high = rises ? edge.b : edge.a;
    const int side = exact::orientation(low, high, point_);
    on_boundary_ = on_boundary_ || side == 0;
    return side > 0 && point_.y < high.y;
  }

  Vec2 point_;
  std::size_t crossings_ = 0;
  bool on_boundary_ = false;
};

}  // namespace
}  // namespace graze::detail
