#pragma once

// Seeded shapes that are hard to get right. Their coordinates lie on a coarse lattice, so exact
// touches are everywhere, and some are then moved by one ulp, which makes near misses.

#include <array>
#include <cstdint>
#include <string>

#include "graze/shapes.hpp"
#include "support/random.hpp"

namespace graze::test {

/// A lattice: the coordinates origin + k * unit.
struct Field {
  const char* name;
  float origin;
  float unit;
  /// Each vertex is scaled by 2^-30, 1 or 2^30, so that double precision is not enough.
  bool mixed = false;
};

inline constexpr std::array<Field, 11> fields{{
    {"integers", 0, 1},
    {"tenths", 0.3F, 0.1F},
    {"long_products", 0, 8191},
    {"far", 65536, 0.125F},
    {"far_as_float_goes", -0x1p23F, 1},
    {"fourth_powers_underflow", 0, 0x1.8p-37F},
    {"squares_underflow", 0, 0x1.4p-74F},
    {"denormal", 0, 0x1p-147F},
    {"huge", 0, 0x1p33F},
    {"huge_and_far", 0x1p39F, 0x1p18F},
    {"mixed_scales", 0, 1, true},
}};

enum class Kind {
  point,
  circle,
  box,
  turned_box,
  capsule,
  chain,
  convex,
  concave,
  holed,
  parts,
  large
};

inline constexpr std::array<Kind, 11> kinds{
    Kind::point,  Kind::circle,  Kind::box,   Kind::turned_box, Kind::capsule, Kind::chain,
    Kind::convex, Kind::concave, Kind::holed, Kind::parts,      Kind::large};

/// A shape, where it is, and how far it moves in a sweep.
struct Item {
  Shape shape;
  Transform transform{};
  Vec2 motion{};

  [[nodiscard]] Shape placed() const { return place(shape, transform); }
};

struct ItemPair {
  Item a;
  Item b;
};

class Sampler {
 public:
  Sampler(const Field& field, std::uint64_t seed) : field_(field), random_(seed) {}

  /// A shape near the field's origin, which needs no transform. A turned box is not yet turned.
  Shape shape(Kind kind);
  /// Such a shape, or one that is mirrored, scaled, turned and moved to there.
  Item item(Kind kind);
  /// A lattice point up to `reach` steps from the field's origin.
  Vec2 point(int reach);
  Vec2 motion();

  Random& random() { return random_; }

 private:
  struct Cell {
    int x;
    int y;
  };

  Cell cell_near(Cell centre, int reach);
  float nudged(float value);
  float radius();
  Vec2 vertex(Cell cell);
  Polygon::Ring scribble(Cell centre, int reach, int count);
  Polygon::Ring convex_ring(Cell centre);
  Polygon::Ring ragged_square(Cell centre, int half_side, int raggedness);
  Shape shape_around(Kind kind, Cell centre);

  Field field_;
  Random random_;
};

/// C++ text with every bit of the coordinates, for the message of a failed test.
std::string describe(const Shape& shape);
std::string describe(const ItemPair& pair);

}  // namespace graze::test
