#pragma once

#include <span>

#include "graze/detail/buffer.hpp"
#include "lanes/kernel_data.hpp"
#include "placement.hpp"

namespace graze::detail {

/// Edges as a structure of arrays.
struct EdgeBuffers {
  Buffer<float> ax, ay, bx, by;

  /// Keeps the edges. If it throws, `size()` is as it was.
  void resize(std::size_t count) {
    for (Buffer<float>* column : {&by, &bx, &ay, &ax}) column->resize(count);
  }
  [[nodiscard]] std::size_t size() const { return ax.size(); }
  [[nodiscard]] BasicEdgeColumns<float> columns() {
    return {ax.data(), ay.data(), bx.data(), by.data()};
  }
  [[nodiscard]] EdgeColumns from(std::size_t first) const {
    return {ax.data() + first, ay.data() + first, bx.data() + first, by.data() + first};
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(ax, ay, bx, by); }
};

/// The pose that leaves a shape as it is.
inline constexpr Pose unmoved{.position = {0, 0}, .turn = {1, 0}, .scale = {1, 1}};

/// A placed edge, with the outline's radius.
inline Capsule edge_at(const Outline& outline, std::size_t i) {
  const Vec2 a{outline.edges.ax[i], outline.edges.ay[i]};
  const Vec2 b{outline.edges.bx[i], outline.edges.by[i]};
  if (outline.index == nullptr) return {a, b, outline.radius};
  return {place(a, outline.pose), place(b, outline.pose), outline.radius};
}

/// The edges of one ring or part, given where all of them start.
inline Range edges_from(const Outline& outline, std::span<const std::uint32_t> starts,
                        std::size_t i) {
  return {starts[i], i + 1 == starts.size() ? outline.edge_count : starts[i + 1]};
}

/// Turns shapes into outlines, and keeps all their edges in one pool.
class OutlineStore {
 public:
  /// Where an outline lies in the pool.
  struct Record {
    std::uint32_t first_edge, edge_count;
    std::uint32_t first_anchor, anchor_count;
    std::uint32_t first_part, part_count;
    float radius;
    bool solid;
    Box bounds;
  };

  Record add(const Shape& shape);
  /// Copies an outline from another pool.
  Record add(const OutlineStore& other, Record record);
  /// Forgets the outlines, and keeps the memory.
  void clear();

  /// The outline in its own coordinates. It lasts until the next `add`.
  [[nodiscard]] Outline view(const Record& record, const OutlineIndexView* index = nullptr) const {
    return {.edges = edges_.from(record.first_edge),
            .edge_count = record.edge_count,
            .anchors = anchors_.data() + record.first_anchor,
            .anchor_count = record.anchor_count,
            .part_starts = part_starts_.data() + record.first_part,
            .part_count = record.part_count,
            .radius = record.radius,
            .solid = record.solid,
            .bounds = record.bounds,
            .index = index,
            .pose = unmoved};
  }

  [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(edges_, anchors_, part_starts_); }

 private:
  void add_edge(Record& record, Vec2 a, Vec2 b);
  void add_path(Record& record, std::span<const Vec2> path);
  void begin_part(Record& record);

  EdgeBuffers edges_;
  Buffer<std::uint32_t> anchors_;
  Buffer<std::uint32_t> part_starts_;
};

}  // namespace graze::detail
