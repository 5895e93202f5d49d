#pragma once

// One closed room, built in several ways, and shapes of every kind to move about in it.

#include <array>
#include <vector>

#include "graze/world.hpp"
#include "support/random.hpp"

namespace graze::test {

/// Where the cells of a room lie.
struct Lattice {
  const char* name;
  Vec2 origin;
  float cell;
  /// Whether places and speeds are whole numbers, so that exact ties are everywhere.
  bool is_whole;

  [[nodiscard]] Vec2 at(float column, float row) const {
    return {origin.x + column * cell, origin.y + row * cell};
  }
  /// A vector of up to so many cells each way.
  [[nodiscard]] Vec2 draw(Random& random, float cells) const;
};

inline constexpr std::array<Lattice, 2> lattices{{
    {"whole numbers", {-64, -48}, 16, true},
    {"random numbers", {331.7713F, -90.3179F}, 13.3713F, false},
}};

enum class Build {
  /// A body for each cell.
  tiles,
  /// One polygon, with a part for each cell.
  parts,
  /// One polygon with holes, which has no seams.
  merged,
  /// Its edges, as segments of no thickness.
  thin_walls,
};

/// Adds the static bodies of a room with slopes, ledges, pillars and shafts. The seed shuffles
/// them.
void add_room(World& world, const Lattice& lattice, Build build, std::uint64_t seed = 1);
/// Whether a point lies in the room's open space, or within `margin` cells of it.
bool is_in_room(const Lattice& lattice, Vec2 point, float margin);
/// The middle of a random empty cell.
Vec2 free_spot(const Lattice& lattice, Random& random);

/// Shapes that fit in a cell, one of them exactly. Each holds its origin.
std::vector<Shape> roamers(const Lattice& lattice);

/// The deepest contact in a World, or 0.
float deepest_overlap(World& world);

}  // namespace graze::test
