#pragma once

#include <cstdint>
#include <vector>

#include "graze.h"
#include "graze/shapes.hpp"

/// A shape, and the same shape in the flat arrays that C reads.
struct graze_geometry {
  explicit graze_geometry(graze::Shape original);

  graze::Shape shape;
  std::vector<graze_vec2> vertices;
  std::vector<std::uint32_t> path_sizes;
  std::vector<std::uint32_t> part_sizes;
};

namespace graze::c {

Shape shape_from(const graze_shape* shape);

}  // namespace graze::c
