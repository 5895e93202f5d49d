#pragma once

#include "graze/detail/buffer.hpp"
#include "runtime/kernel_table.hpp"

namespace graze::detail {

/// Square cells over a polygon, each wholly inside it, wholly outside it, or near its boundary.
/// Only points in the last kind need their crossings counted.
class Raster {
 public:
  Raster(const KernelTable& kernels, const Outline& outline);
  /// Null if the edges are so long and many that few cells would be clear of them.
  [[nodiscard]] const RasterView* view() const { return cells_.size() == 0 ? nullptr : &view_; }

 private:
  /// A point in units of cells, without the kernel's rounding.
  struct Spot {
    double column;
    double row;
  };

  [[nodiscard]] Spot spot_of(Vec2 point) const;
  /// About how many cells the edges pass through, counting a cell once for each edge.
  [[nodiscard]] double cells_on_edges(const Outline& outline) const;
  void fill_clear_cells(const KernelTable& kernels, const Outline& outline);
  void mark_edge(Spot a, Spot b);
  [[nodiscard]] Cell classify(const KernelTable& kernels, const Outline& outline, std::size_t row,
                              Range run) const;

  std::size_t side_;
  Buffer<std::uint8_t> cells_;
  RasterView view_{};
};

}  // namespace graze::detail
