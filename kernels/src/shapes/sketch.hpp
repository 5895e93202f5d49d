#pragma once

#include <memory>

#include "shapes/lanes/sketch_data.hpp"

namespace graze::detail {

/// Sketches an outline that is in its own coordinates. It takes about a microsecond for each edge,
/// and a few hundred more. The result is null for a shape that no sketch suits: one with many
/// rings, or so small, or so far from its origin, that a grid over it would be lost in rounding.
std::unique_ptr<const Sketch> make_sketch(const Outline& outline);

/// The probes of a circle of radius 1, which is scaled to stand for any circle. It has no field.
extern const Sketch unit_circle_sketch;

}  // namespace graze::detail
