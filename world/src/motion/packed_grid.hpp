#pragma once

#include "bodies/scene.hpp"
#include "motion/course_grid.hpp"

namespace graze::detail::motion {

/// Finds the bodies of some groups whose boxes may overlap a box. It is built anew for each step
/// and asked about only a few of the bodies, so it is made to be cheap to build: a hashed grid in
/// which a body takes eight bytes, and is listed once, in the cell of its lower corner. Boxes that
/// are larger than a cell go to a CourseGrid.
class PackedGrid {
 public:
  /// Boxes outside the active region are left out.
  void build(const Scene& scene, GroupSet groups);

  /// Appends the bodies, perhaps more than once and with a few that are only near.
  void find(const Box& box, Buffer<std::uint32_t>& found) const;
  /// Starts to load the cells around a point and, once they have come, their first bodies.
  void prefetch_cells(Vec2 at) const;
  void prefetch_bodies(Vec2 at) const;

  /// About the size of most of the boxes.
  [[nodiscard]] float cell_size() const { return cell_size_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(heads_, items_, large_); }

 private:
  static constexpr std::uint32_t end_of_list = UINT32_MAX;

  void choose_cells(const Scene& scene, GroupSet groups);
  void pack(const Scene& scene, const NumberedBoxes& boxes, Range range);
  void link(const NumberedBoxes& boxes);
  [[nodiscard]] std::uint32_t tick_of(float coordinate) const;
  [[nodiscard]] std::uint32_t bucket_of(std::uint32_t column, std::uint32_t row) const {
    return ((row & PackedCells::row_mask) * cells_.stride + column) & (cells_.bucket_count - 1);
  }

  float cell_size_ = 1;
  PackedCells cells_{};
  /// The first body of each bucket, then that of the large boxes, and of those that are left out.
  Buffer<std::uint32_t> heads_;
  /// By body.
  Buffer<PackedItem> items_;
  CourseGrid large_;
};

}  // namespace graze::detail::motion
