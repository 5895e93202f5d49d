#pragma once

#include <optional>

#include "polygon_data.hpp"
#include "shapes/outline_index.hpp"
#include "shapes/outline_store.hpp"
#include "shapes/raster.hpp"

namespace graze::detail {

/// What a Polygon keeps for the batch kernels and for queries.
class PolygonIndex {
 public:
  PolygonIndex(const Polygon& polygon, PointQueries point_queries)
      : outline_(store_.view(store_.add(polygon))) {
    if (outline_.edge_count > max_small_outline) {
      outline_.index = &index_.emplace(outline_, point_queries).view();
    }
  }

  static const PolygonIndex& of(const Polygon& polygon) {
    return PolygonData::of(polygon).index.get<PolygonIndex>(polygon, PointQueries::many);
  }

  [[nodiscard]] const Outline& outline() const { return outline_; }

  /// Null until a batch is large enough to pay for a raster, and where one would not help.
  [[nodiscard]] const RasterView* raster_for(const KernelTable& kernels, std::size_t points) const {
    if (points < 1000 && !raster_.is_made()) return nullptr;
    return raster_.get<Raster>(kernels, outline_).view();
  }

 private:
  OutlineStore store_;
  std::optional<OutlineIndex> index_;
  Outline outline_;
  Lazy raster_;
};

}  // namespace graze::detail
