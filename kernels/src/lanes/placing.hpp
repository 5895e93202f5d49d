#pragma once

// Scaling, turning and moving vertices, edges and boxes.

#include "lanes/geometry.hpp"

namespace graze::detail {
namespace {

struct Poses {
  Points position, turn, scale;
};

inline Poses splat(const Pose& pose) {
  return {splat(pose.position), splat(pose.turn), splat(pose.scale)};
}

/// The placing formula of graze/detail/pose.hpp, operation for operation.
inline Points place_vertices(Points vertex, const Poses& pose) {
  const Floats u = vertex.x * pose.scale.x;
  const Floats v = vertex.y * pose.scale.y;
  return {(u * pose.turn.x - v * pose.turn.y) + pose.position.x,
          (u * pose.turn.y + v * pose.turn.x) + pose.position.y};
}

inline Segments place_segments(const Segments& edges, const Poses& pose) {
  return {place_vertices(edges.a, pose), place_vertices(edges.b, pose)};
}

/// Whether a pose neither turns nor scales.
inline bool only_moves(const Pose& pose) {
  return pose.turn.x == 1 && pose.turn.y == 0 && pose.scale.x == 1 && pose.scale.y == 1;
}

/// Bounds whatever lies in a box, once it is placed. Rounding keeps order, so each placed
/// coordinate only rises or only falls with each local one, and the box's corners are the extremes.
inline Boxes place_boxes(const Boxes& local, const Poses& pose) {
  const Points corner_1 = place_vertices(local.min, pose);
  const Points corner_2 = place_vertices(local.max, pose);
  const Points corner_3 = place_vertices({local.min.x, local.max.y}, pose);
  const Points corner_4 = place_vertices({local.max.x, local.min.y}, pose);
  return joined(box_around({corner_1, corner_2}), box_around({corner_3, corner_4}));
}

inline void store_edges(const BasicEdgeColumns<float>& to, std::size_t i, const Segments& edges) {
  store(to.ax + i, edges.a.x);
  store(to.ay + i, edges.a.y);
  store(to.bx + i, edges.b.x);
  store(to.by + i, edges.b.y);
}

/// Writes whole vectors.
GRAZE_FLATTEN inline Box place_edges(const Outline& outline, const Pose& pose,
                                     BasicEdgeColumns<float> placed) {
  const EdgeColumns from = outline.edges;
  const Poses poses = splat(pose);
  Boxes bounds = no_boxes();
  for_each_vector({0, outline.edge_count}, [&](auto at) {
    const Segments edges = place_segments(read(from, at), poses);
    store_edges(placed, at.first, edges);
    bounds = joined(bounds, box_around(edges));
  });
  return merge_lanes(grown(bounds, abs(poses.scale.x) * outline.radius));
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

}  // namespace
}  // namespace graze::detail
