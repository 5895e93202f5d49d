#pragma once

// The right answers, in GMP rationals. It shares no code with the library, and works another way:
// it divides to find closest points and crossings, where the library compares determinants.

#include "graze/shapes.hpp"

namespace graze::test::oracle {

bool touch(const Shape& a, const Shape& b);

/// A moving shape against another, over the times [from, to].
struct Sweep {
  Shape shape;
  Vec2 motion;
  Shape other;
  Vec2 other_motion;
  double from = 0;
  double to = 1;
};

bool touch(const Sweep& sweep);

/// The least distance between the shapes, rounded. Where radii overlap, it is negative.
double gap(const Shape& a, const Shape& b);
double gap(const Sweep& sweep);

}  // namespace graze::test::oracle
