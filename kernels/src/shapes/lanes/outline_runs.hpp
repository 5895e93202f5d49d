#pragma once

// Walking an outline a run of edges at a time. The searches see only placed edges, whether the
// outline was placed whole or has an index, whose runs are placed as they are reached.

#include "lanes/placing.hpp"
#include "shapes/lanes/outline_index_data.hpp"
#include "spatial/lanes/tree_walk.hpp"

namespace graze::detail {
namespace {

/// Placed edges that follow each other in an outline. Whole vectors of them may be read.
struct Run {
  EdgeColumns edges;
  std::size_t count;
  /// This is known only for the runs of an index.
  bool starts_ring;
};

/// Some edges of an outline that is placed already.
inline Run run_of(const Outline& outline, Range range) {
  const EdgeColumns& all = outline.edges;
  const std::size_t i = range.begin;
  return {.edges = {all.ax + i, all.ay + i, all.bx + i, all.by + i},
          .count = range.end - i,
          .starts_ring = false};
}

/// The box around a run's edges, without the radius.
inline Box bounds_of(const Run& run) {
  Boxes bounds = no_boxes();
  for_each_vector({0, run.count},
                  [&](auto at) { bounds = joined(bounds, box_around(read(run.edges, at))); });
  return merge_lanes(bounds);
}

/// Places the boxes and runs of an outline's index.
class IndexPlacer {
 public:
  IndexPlacer(const Outline& outline, const Pose& pose)
      : poses_(splat(pose)), outline_(outline), only_moves_(only_moves(pose)) {}

  /// The box of an empty slot may become NaN, so callers also ask `is_used`.
  [[nodiscard]] Boxes place(const Boxes& local) const {
    if (only_moves_) return {local.min + poses_.position, local.max + poses_.position};
    return place_boxes(local, poses_);
  }
  static Mask is_used(const Boxes& local) { return local.min.x <= local.max.x; }

  /// The result lasts until the next call.
  Run place(const EdgeRun& run) {
    const BasicEdgeColumns<float> placed{columns_[0], columns_[1], columns_[2], columns_[3]};
    for (std::size_t i = 0; i < run.count; i += width) {
      store_edges(placed, i, place_segments(read(outline_.edges, Whole{run.first + i}), poses_));
    }
    return {.edges = {placed.ax, placed.ay, placed.bx, placed.by},
            .count = run.count,
            .starts_ring = run.starts_ring};
  }

 private:
  alignas(64) float columns_[4][fan_out];
  Poses poses_;
  const Outline& outline_;
  bool only_moves_;
};

/// Calls test(item) for the items of one of an index's trees that reach a box once they are placed
/// and grown by the outline's radius, until it returns true.
template <class Test>
inline bool any_placed_item(const BoxTreeView& tree, const IndexPlacer& placer, float radius,
                            const Boxes& box, Test test) {
  const auto reaches_box = [&](const Boxes& local) {
    return IndexPlacer::is_used(local) & overlap(grown(placer.place(local), Floats(radius)), box);
  };
  return any_item(tree, reaches_box,
                  [&](const BoxNode& leaf, std::size_t slot) { return test(leaf.children[slot]); });
}

/// Tests the runs that may reach a box, until one passes. Without an index, all edges are one run.
template <class Test>
inline bool any_run_in(const Outline& outline, const Boxes& box, Test test) {
  if (outline.index == nullptr) return test(run_of(outline, {0, outline.edge_count}));
  IndexPlacer placer(outline, outline.pose);
  return any_placed_item(
      outline.index->run_tree, placer, outline.radius, box,
      [&](std::uint32_t run) { return test(placer.place(outline.index->runs[run])); });
}

/// Searches the runs of an index as `walk_nearest_first` does. `key` is given placed boxes without
/// the radius, and visit(run) returns the new limit.
template <class Key, class Visit>
inline void indexed_runs_nearest_first(const Outline& outline, const Pose& pose, const Key& key,
                                       float limit, Visit visit) {
  IndexPlacer placer(outline, pose);
  const auto placed_key = [&](const Boxes& local) {
    return select(IndexPlacer::is_used(local), key(placer.place(local)), Floats(infinity));
  };
  walk_nearest_first(outline.index->run_tree, placed_key, limit,
                     [&](const BoxNode& leaf, std::size_t slot) {
                       return visit(placer.place(outline.index->runs[leaf.children[slot]]));
                     });
}

/// The same for any outline. Without an index the runs come in their own order.
template <class Key, class Visit>
inline void runs_nearest_first(const Outline& outline, const Key& key, float limit, Visit visit) {
  if (outline.index != nullptr) {
    return indexed_runs_nearest_first(outline, outline.pose, key, limit, visit);
  }
  const bool is_one_run = outline.edge_count <= fan_out;
  for_each_block({0, outline.edge_count}, fan_out, [&](Range edges) {
    const Run run = run_of(outline, edges);
    if (is_one_run || all(key(splat(bounds_of(run))) <= Floats(limit))) limit = visit(run);
  });
}

/// Visits the items whose keys are at most a limit, which each visit may lower.
template <class Visit>
inline void for_each_key_within(Floats keys, Padded at, const float& limit, Visit visit) {
  const unsigned lanes = bits(keys <= Floats(limit)) & at.live();
  if (lanes == 0) return;
  float key_of_lane[width];
  store(key_of_lane, keys);
  for_each_lane(lanes, [&](std::size_t lane) {
    if (key_of_lane[lane] <= limit) visit(at.item(lane));
  });
}

}  // namespace
}  // namespace graze::detail
