#pragma once

// One point in a polygon, by counting the edges that a ray crosses. Inside is even-odd
// within a part, and the union over parts.

#include "shapes/lanes/crossing_count.hpp"
#include "shapes/lanes/outline_search.hpp"

namespace graze::detail {
namespace {

inline Range edges_of_part(const Outline& outline, std::size_t part) {
  const bool is_last = part + 1 == outline.part_count;
  return {outline.part_starts[part], is_last ? outline.edge_count : outline.part_starts[part + 1]};
}

/// Counts crossings with the runs of an index. The ray goes along the world's axis that is nearer
/// to the one that the shape prefers, so it leaves a landscape at once.
class IndexRay {
 public:
  // A ray toward +y is one toward +x with the two coordinates exchanged.
  IndexRay(const Outline& outline, Vec2 point)
      : goes_up_(outline.index->prefers_y_rays != lies_on_its_side(outline.pose.turn)),
        count_(goes_up_ ? Vec2{point.y, point.x} : point) {}

  /// Stretches a box around the ray's start to hold all of the ray.
  [[nodiscard]] Boxes stretch(Box box) const {
    (goes_up_ ? box.max_y : box.max_x) = infinity;
    return splat(box);
  }
  void add(Run run) {
    if (goes_up_) run.edges = {run.edges.ay, run.edges.ax, run.edges.by, run.edges.bx};
    count_.add(run);
  }
  [[nodiscard]] bool starts_inside() const { return count_.is_inside(); }

 private:
  static bool lies_on_its_side(Vec2 turn) { return turn.y * turn.y > turn.x * turn.x; }

  bool goes_up_;
  CrossingCount count_;
};

inline bool ray_finds_inside(const Outline& outline, Range part, Vec2 point, IndexPlacer& placer) {
  const OutlineIndexView& index = *outline.index;
  IndexRay ray(outline, point);
  any_placed_item(index.run_tree, placer, 0, ray.stretch({point.x, point.y, point.x, point.y}),
                  [&](std::uint32_t item) {
                    const EdgeRun& run = index.runs[item];
                    if (part.begin <= run.first && run.first < part.end) ray.add(placer.place(run));
                    return false;
                  });
  return ray.starts_inside();
}

inline bool indexed_part_contains(const Outline& outline, std::size_t part, Vec2 point,
                                  IndexPlacer& placer) {
  const Range edges = edges_of_part(outline, part);
  if (edges.end - edges.begin > max_small_outline)
    return ray_finds_inside(outline, edges, point, placer);
  CrossingCount count(point);
  for_each_block(edges, fan_out, [&](Range block) {
    count.add(placer.place(EdgeRun{.first = static_cast<std::uint32_t>(block.begin),
                                   .count = static_cast<std::uint16_t>(block.end - block.begin),
                                   .starts_ring = false}));
  });
  return count.is_inside();
}

GRAZE_NOINLINE inline bool indexed_outline_contains(const Outline& outline, Vec2 point) {
  IndexPlacer placer(outline, outline.pose);
  const auto holds_point = [&](std::uint32_t part) {
    return indexed_part_contains(outline, part, point, placer);
  };
  return any_placed_item(outline.index->part_tree, placer, 0, {splat(point), splat(point)},
                         holds_point);
}

/// The outline must be solid.
GRAZE_NOINLINE inline bool outline_contains(const Outline& outline, Vec2 point) {
  if (outline.index != nullptr) return indexed_outline_contains(outline, point);
  for (std::size_t part = 0; part < outline.part_count; ++part) {
    CrossingCount count(point);
    count.add(run_of(outline, edges_of_part(outline, part)));
    if (count.is_inside()) return true;
  }
  return false;
}

}  // namespace
}  // namespace graze::detail
