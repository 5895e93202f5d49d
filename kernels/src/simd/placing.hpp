#pragma once

// Scaling, turning and moving outlines, and bounding the result.

#include "placement.hpp"
#include "simd/outline_search.hpp"

namespace graze::detail {
namespace {

struct Poses {
  Points position, turn, scale;
};

inline Poses splat(const Pose& pose) {
  return {splat(pose.position), splat(pose.turn), splat(pose.scale)};
}

/// The placing formula of placement.hpp, operation for operation.
inline Points place_vertices(Points vertex, const Poses& pose) {
  const Floats u = vertex.x * pose.scale.x;
  const Floats v = vertex.y * pose.scale.y;
  return {(u * pose.turn.x - v * pose.turn.y) + pose.position.x,
          (u * pose.turn.y + v * pose.turn.x) + pose.position.y};
}

inline Boxes no_boxes() { return splat(Box{infinity, infinity, -infinity, -infinity}); }

inline Box with_radius(const Boxes& boxes, const Outline& local, const Pose& pose) {
  return merge_lanes(grown(boxes, abs(Floats(pose.scale.x)) * local.radius));
}

[[gnu::flatten]] inline Box placed_bounds(const Outline& local, const Pose& pose) {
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
  return with_radius(bounds, local, pose);
}

/// Writes whole vectors.
[[gnu::flatten]] inline Box place_edges(const Outline& local, const Pose& pose,
                                        BasicEdgeColumns<float> placed) {
  Boxes bounds = no_boxes();
  for_each_vector({0, local.edge_count}, [&, from = local.edges, by = splat(pose)](auto at) {
    const Segments edges = read(from, at);
    const Segments moved{place_vertices(edges.a, by), place_vertices(edges.b, by)};
    store(placed.ax + at.first, moved.a.x);
    store(placed.ay + at.first, moved.a.y);
    store(placed.bx + at.first, moved.b.x);
    store(placed.by + at.first, moved.b.y);
    bounds = joined(bounds, box_around(moved));
  });
  return with_radius(bounds, local, pose);
}

/// Writes whole vectors.
inline void place_ring(const Outline& local, const Pose& pose, float* xs, float* ys) {
  any_vector({0, local.edge_count}, [=, from = local.edges, by = splat(pose)](Padded at) {
    const Points placed = place_vertices({at(from.ax), at(from.ay)}, by);
    at.write(xs, placed.x);
    at.write(ys, placed.y);
    return false;
  });
}

inline void bound_poses(const Outline& local, const PoseColumns& from, Range range,
                        BasicBoxColumns<float> boxes) {
  for_each_vector(range, [&](auto at) {
    const Poses poses{{at(from.x), at(from.y)},
                      {at(from.cosine), at(from.sine)},
                      {at(from.scale_x), at(from.scale_y)}};
    Boxes bounds = no_boxes();
    for (std::size_t i = 0; i < local.edge_count; ++i) {
      const Segments edge = read(local.edges, Only{i});
      const Points start = place_vertices(edge.a, poses);
      bounds =
          joined(bounds, box_around({start, local.solid ? start : place_vertices(edge.b, poses)}));
    }
    write(boxes, at, grown(bounds, abs(poses.scale.x) * local.radius));
  });
}

}  // namespace
}  // namespace graze::detail
