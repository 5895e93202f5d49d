#pragma once

// A sketch is a rough picture of a shape, in the shape's own coordinates, that settles most of its
// pairs before any edge is placed. shapes/sketch.hpp makes one, and shapes/lanes/sketch_pairs.hpp
// compares two.

#include "lanes/kernel_data.hpp"

namespace graze::detail {

/// Pairs of discs with one centre. Each centre and each inner disc lies in the shape, every
/// connected piece of the shape holds a centre, and the outer discs together cover its boundary.
struct alignas(64) Probes {
  static constexpr std::size_t count = 16;
  float x[count];
  float y[count];
  float inner_radius[count];
  float outer_radius[count];
};

/// The distance from the middle of each cell of a square grid to a shape, which lies within the
/// grid. Inside the shape it is the distance to the boundary, negated.
struct DistanceField {
  static constexpr int log_side = 5;
  static constexpr int side = 1 << log_side;
  /// A byte b stands for a distance of `b * step + least` cells.
  static constexpr float step = side / 128.0F;
  static constexpr float least = -side / 2.0F;
  /// The distance from any point of a cell is within this of the one that is stored: half the
  /// cell's diagonal, half a step, and a little for rounding.
  static constexpr float error = 0.72F + step / 2;

  /// These four numbers are loaded as one record.
  Vec2 origin;
  float cells_per_unit;
  /// No coordinate of the shape, with its radius, is larger than this.
  float reach;
  std::uint8_t cells[side * side];
};

struct Sketch {
  Probes probes;
  DistanceField field;
};

/// It holds a pose as plain numbers, so that an array of them costs nothing to make.
struct PlacedSketch {
  float x, y, cosine, sine, scale_x, scale_y;
  const Sketch* sketch;
};

/// The probes of one placed shape, to be looked up in the field of another.
struct ProbeTest {
  const PlacedSketch* probing;
  const PlacedSketch* probed;
};

/// What a ProbeTest proves, as bits.
enum ProbeFinding : std::uint8_t {
  shapes_touch = 1,
  /// The probing shape's boundary stays clear of the probed shape.
  boundary_is_clear = 2,
  /// No piece of the probing shape lies wholly in the probed shape.
  pieces_are_outside = 4,
};

}  // namespace graze::detail
