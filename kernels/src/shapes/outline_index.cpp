#include "shapes/outline_index.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "shapes/outline_store.hpp"
#include "spatial/index/tree_builder.hpp"

namespace graze::detail {
namespace {

Box box_around_edges(const Outline& outline, Range edges) {
  Box box = no_box;
  for (std::size_t i = edges.begin; i < edges.end; ++i) {
    const Capsule edge = edge_at(outline, i);
    box = joined(box, box_around(edge.a, edge.b));
  }
  return box;
}

/// The most intervals that hold one value.
std::size_t greatest_depth(const float* lows, const float* highs, std::size_t count) {
  std::vector<float> bottoms(lows, lows + count);
  std::vector<float> tops(highs, highs + count);
  std::sort(bottoms.begin(), bottoms.end());
  std::sort(tops.begin(), tops.end());
  std::size_t most = 0;
  std::size_t ended = 0;
  for (std::size_t begun = 0; begun < count; ++begun) {
    while (tops[ended] < bottoms[begun]) ++ended;
    most = std::max(most, begun + 1 - ended);
  }
  return most;
}

}  // namespace

OutlineIndex::OutlineIndex(const Outline& outline, PointQueries point_queries) {
  cut_runs(outline);
  BoxBuffers boxes;
  boxes.reset(runs_.size());
  Box bounds = no_box;
  for (std::uint32_t i = 0; i < runs_.size(); ++i) {
    boxes.set(i, box_around_edges(outline, {runs_[i].first, runs_[i].first + runs_[i].count}), i);
    bounds = joined(bounds, boxes.box(i));
  }
  TreeBuilder().build(boxes.view(), fan_out, run_tree_);
  bool prefers_y_rays = false;
  if (outline.solid) {
    const BoxColumns runs = boxes.view().boxes;
    const std::size_t on_x_ray = greatest_depth(runs.min_y, runs.max_y, runs_.size());
    const std::size_t on_y_ray = greatest_depth(runs.min_x, runs.max_x, runs_.size());
    prefers_y_rays = on_y_ray < on_x_ray;
    index_parts(outline);
  }
  if (point_queries == PointQueries::many) strips_.emplace(outline);
  view_ = {.run_tree = run_tree_.view(),
           .runs = runs_.data(),
           .bounds = bounds,
           .strips = strips_ ? strips_->view() : EdgeStripsView{},
           .part_tree = part_tree_.view(),
           .prefers_y_rays = prefers_y_rays};
}

/// Edges that follow each other lie near each other, but only within one ring. An edge that is far
/// longer than the rest, such as the bottom of a landscape, gets a run of its own. Otherwise its
/// run's box would cover much that none of its edges comes near.
void OutlineIndex::cut_runs(const Outline& outline) {
  const auto length_of = [&](std::size_t i) {
    const Capsule edge = edge_at(outline, i);
    return std::fabs(double{edge.b.x} - edge.a.x) + std::fabs(double{edge.b.y} - edge.a.y);
  };
  double total_length = 0;
  for (std::size_t i = 0; i < outline.edge_count; ++i) total_length += length_of(i);
  const double usual_run = total_length / static_cast<double>(outline.edge_count) * fan_out;
  const auto is_long = [&](std::size_t i) { return length_of(i) > usual_run; };

  for (std::size_t ring = 0; ring < outline.anchor_count; ++ring) {
    const Range edges = edges_from(outline, {outline.anchors, outline.anchor_count}, ring);
    for (std::size_t first = edges.begin; first < edges.end;) {
      const std::size_t limit = is_long(first) ? first : std::min(first + fan_out, edges.end);
      std::size_t end = first + 1;
      while (end < limit && !is_long(end)) ++end;
      runs_.push_back({.first = static_cast<std::uint32_t>(first),
                       .count = static_cast<std::uint16_t>(end - first),
                       .starts_ring = first == edges.begin});
      first = end;
    }
  }
}

void OutlineIndex::index_parts(const Outline& outline) {
  BoxBuffers boxes;
  boxes.reset(outline.part_count);
  for (std::uint32_t part = 0; part < outline.part_count; ++part) {
    const Range edges = edges_from(outline, {outline.part_starts, outline.part_count}, part);
    boxes.set(part, box_around_edges(outline, edges), part);
  }
  TreeBuilder().build(boxes.view(), fan_out, part_tree_);
}

std::size_t OutlineIndex::bytes() const {
  return bytes_of(runs_, run_tree_, part_tree_) + (strips_ ? strips_->bytes() : 0);
}

}  // namespace graze::detail
