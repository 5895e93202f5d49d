#include "collide/placed_bodies.hpp"

namespace graze::detail {
namespace {

/// One ring or path of placed edges in the scratch.
Outline outline_in(OutlineScratch& scratch, std::size_t edge_count, bool solid, float radius,
                   const Box& core) {
  static constexpr std::uint32_t first_edge = 0;
  auto& [ax, ay, bx, by] = scratch.columns;
  return {.edges = {ax, ay, bx, by},
          .edge_count = edge_count,
          .anchors = &first_edge,
          .anchor_count = 1,
          .part_starts = &first_edge,
          .part_count = solid ? 1U : 0U,
          .radius = radius,
          .solid = solid,
          .bounds = grown(core, radius),
          .index = nullptr,
          .pose = unmoved};
}

/// Fills whole vectors by repeating four values, so that spare lanes hold harmless numbers.
void fill_column(float* column, const std::array<float, 4>& values) {
  for (std::size_t i = 0; i < max_width; i += values.size()) {
    std::copy(values.begin(), values.end(), column + i);
  }
}

}  // namespace

Outline outline_of(const Capsule& capsule, OutlineScratch& scratch) {
  auto& [ax, ay, bx, by] = scratch.columns;
  std::fill_n(ax, max_width, capsule.a.x);
  std::fill_n(ay, max_width, capsule.a.y);
  std::fill_n(bx, max_width, capsule.b.x);
  std::fill_n(by, max_width, capsule.b.y);
  return outline_in(scratch, 1, false, capsule.radius, box_around(capsule.a, capsule.b));
}

Outline outline_of(const Box& box, OutlineScratch& scratch) {
  auto& [ax, ay, bx, by] = scratch.columns;
  fill_column(ax, {box.min_x, box.max_x, box.max_x, box.min_x});
  fill_column(ay, {box.min_y, box.min_y, box.max_y, box.max_y});
  fill_column(bx, {box.max_x, box.max_x, box.min_x, box.min_x});
  fill_column(by, {box.min_y, box.max_y, box.max_y, box.min_y});
  return outline_in(scratch, 4, true, 0, box);
}

Outline PlacedShape::outline(const KernelTable& kernels, OutlineScratch& scratch) const {
  if (form == Form::centred_circle) return outline_of(capsule(), scratch);
  Outline outline = shapes->outline(shape);
  if (outline.index == nullptr) {
    auto& [ax, ay, bx, by] = scratch.columns;
    outline.bounds = kernels.place_edges(outline, pose, {ax, ay, bx, by});
    outline.edges = {ax, ay, bx, by};
  } else {
    // The tight box of a turned shape would take a search to find.
    Box bounds = no_box;
    for (const Vec2 corner : corners_of(outline.index->bounds)) {
      const Vec2 placed = place(corner, pose);
      bounds = joined(bounds, box_around(placed, placed));
    }
    outline.bounds = grown(bounds, radius);
    outline.pose = pose;
  }
  outline.radius = radius;
  return outline;
}

}  // namespace graze::detail
