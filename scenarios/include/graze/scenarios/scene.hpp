#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "graze/body.hpp"
#include "graze/shapes.hpp"

namespace graze::scenarios {

/// Bodies as a reader or a generator gives them. The vectors after `shapes` have one item a body.
struct Scene {
  std::vector<Shape> shapes;
  /// Indices into `shapes`.
  std::vector<std::uint32_t> shape_of;
  std::vector<Body> bodies;
  /// What the file calls each body. Empty for a generated scene.
  std::vector<std::string> ids;
};

}  // namespace graze::scenarios
