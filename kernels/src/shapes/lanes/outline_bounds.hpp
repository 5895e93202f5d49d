#pragma once

// The exact box around a shape at a pose.

#include <cfloat>

#include "shapes/lanes/outline_runs.hpp"

namespace graze::detail {
namespace {

/// Up to this many edges, placing every vertex takes less time than four walks of the index.
constexpr std::size_t max_edges_to_scan = 768;

/// The least value that one side of a box takes over the placed edges.
template <class Side>
inline float least_side(const Outline& local, const Pose& pose, Side side) {
  float lowest = FLT_MAX;
  indexed_runs_nearest_first(local, pose, side, lowest, [&](const Run& run) {
    lowest = least(min(side(splat(bounds_of(run))), Floats(lowest)));
    return lowest;
  });
  return lowest;
}

GRAZE_NOINLINE inline Boxes bounds_from_index(const Outline& local, const Pose& pose) {
  // At a quarter turn each placed coordinate depends on one local one, so the box stays tight.
  if (pose.turn.x == 0 || pose.turn.y == 0)
    return place_boxes(splat(local.index->bounds), splat(pose));
  return splat(Box{least_side(local, pose, [](const Boxes& box) { return box.min.x; }),
                   least_side(local, pose, [](const Boxes& box) { return box.min.y; }),
                   -least_side(local, pose, [](const Boxes& box) { return -box.max.x; }),
                   -least_side(local, pose, [](const Boxes& box) { return -box.max.y; })});
}

GRAZE_FLATTEN inline Boxes bounds_from_vertices(const Outline& local, const Pose& pose) {
  Boxes bounds = no_boxes();
  const auto add = [&](const float* xs, const float* ys) {
    for_each_vector({0, local.edge_count}, [&](auto at) {
      const Points p = place_vertices({at(xs), at(ys)}, splat(pose));
      bounds = joined(bounds, {p, p});
    });
  };
  add(local.edges.ax, local.edges.ay);
  // In a ring, each edge ends where another starts.
  if (!local.solid) add(local.edges.bx, local.edges.by);
  return bounds;
}

inline Box placed_bounds(const Outline& local, const Pose& pose) {
  const bool is_turned = pose.turn.x != 0 && pose.turn.y != 0;
  const bool scans = local.index == nullptr || (is_turned && local.edge_count <= max_edges_to_scan);
  const Boxes bounds = scans ? bounds_from_vertices(local, pose) : bounds_from_index(local, pose);
  return merge_lanes(grown(bounds, abs(Floats(pose.scale.x)) * local.radius));
}

inline void bound_poses_in_turn(const Outline& local, const PoseColumns& from, Range range,
                                BasicBoxColumns<float> boxes) {
  for (std::size_t i = range.begin; i < range.end; ++i) {
    const Box box = placed_bounds(local, {.position = {from.x[i], from.y[i]},
                                          .turn = {from.cosine[i], from.sine[i]},
                                          .scale = {from.scale_x[i], from.scale_y[i]}});
    write(boxes, Tail{i, 1}, splat(box));
  }
}

inline void bound_poses(const Outline& local, const PoseColumns& from, Range range,
                        BasicBoxColumns<float> boxes) {
  if (local.index != nullptr) return bound_poses_in_turn(local, from, range, boxes);
  for_each_vector(range, [&](auto at) {
    const Poses poses{.position = {at(from.x), at(from.y)},
                      .turn = {at(from.cosine), at(from.sine)},
                      .scale = {at(from.scale_x), at(from.scale_y)}};
    Boxes bounds = no_boxes();
    const auto add = [&](const float* xs, const float* ys) {
      for (std::size_t i = 0; i < local.edge_count; ++i) {
        const Points p = place_vertices(splat(Vec2{xs[i], ys[i]}), poses);
        bounds = joined(bounds, {p, p});
      }
    };
    add(local.edges.ax, local.edges.ay);
    if (!local.solid) add(local.edges.bx, local.edges.by);
    write(boxes, at, grown(bounds, abs(poses.scale.x) * local.radius));
  });
}

}  // namespace
}  // namespace graze::detail
