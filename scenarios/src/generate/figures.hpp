#pragma once

// The cloud outlines, and the measuring of shapes that scenes are drawn from.

#include "graze/shapes.hpp"

namespace graze::scenarios {

/// `cloud7`, `cloud9`, `cloud18` or `cloud20`, by its number of vertices.
[[nodiscard]] Polygon cloud(int vertices);

/// The shape, moved so that the centre of its box is the origin.
[[nodiscard]] Shape centred(const Shape& shape);

[[nodiscard]] float longer_side(const Shape& shape);

}  // namespace graze::scenarios
