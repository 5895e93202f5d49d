#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "graze/shapes.hpp"
#include "lazy.hpp"

namespace graze::detail {

/// What the copies of a Polygon share.
class PolygonData {
 public:
  explicit PolygonData(std::vector<Polygon::Part> rings) : parts(std::move(rings)) {}

  static const PolygonData& of(const Polygon& polygon) { return *polygon.data_; }

  /// Checks nothing: placing a valid polygon may carry it a little past the limit on input.
  static Polygon adopt(std::vector<Polygon::Part> parts) {
    Polygon polygon;
    polygon.data_ = std::make_shared<const PolygonData>(std::move(parts));
    return polygon;
  }

  std::vector<Polygon::Part> parts;
  Lazy index;
};

}  // namespace graze::detail
