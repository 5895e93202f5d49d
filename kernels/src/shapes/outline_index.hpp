#pragma once

#include <optional>

#include "shapes/edge_strips.hpp"
#include "spatial/index/box_buffers.hpp"
#include "spatial/index/box_tree.hpp"

namespace graze::detail {

/// Whether an index will be asked about many points, so that strips are worth their making.
enum class PointQueries : std::uint8_t { few, many };

/// The trees over a large outline: one over its runs of edges, and one over its parts. It may have
/// strips as well. It holds no pointer to the outline.
class OutlineIndex {
 public:
  OutlineIndex(const Outline& outline, PointQueries point_queries);
  // The view points into the members.
  OutlineIndex(const OutlineIndex&) = delete;
  OutlineIndex& operator=(const OutlineIndex&) = delete;

  [[nodiscard]] const OutlineIndexView& view() const { return view_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  void cut_runs(const Outline& outline);
  void index_parts(const Outline& outline);

  Buffer<EdgeRun> runs_;
  BoxTree run_tree_;
  std::optional<EdgeStrips> strips_;
  BoxTree part_tree_;
  OutlineIndexView view_{};
};

}  // namespace graze::detail
