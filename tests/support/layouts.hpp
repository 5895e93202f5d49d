#pragma once

// Sets of boxes for the broadphases, ordinary and hostile, and their right pairs.

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "graze/broadphase.hpp"
#include "graze/shapes.hpp"

namespace graze::test {

struct Boxes {
  std::vector<float> min_x, min_y, max_x, max_y;
  std::vector<std::uint32_t> layer, mask;

  Boxes() = default;
  Boxes(std::initializer_list<Box> boxes) {
    for (const Box& box : boxes) add(box);
  }
  void add(const Box& box);
  [[nodiscard]] std::size_t size() const { return min_x.size(); }
  [[nodiscard]] BoxView view() const { return {min_x, min_y, max_x, max_y, layer, mask}; }
  /// Gives every box a random layer and mask.
  Boxes& filtered(std::uint64_t seed);
};

inline constexpr std::array<std::string_view, 16> layouts{
    "uniform", "tiles",    "points", "clustered", "mixed_sizes", "needles",  "corridor", "row",
    "column",  "diagonal", "giant",  "stray",     "far",         "denormal", "extremes", "pile"};

/// Every layout but "pile" has a few pairs a box.
Boxes make_layout(std::string_view layout, std::size_t count, std::uint64_t seed);

/// Compares every two boxes whose x ranges overlap. The pairs are in canonical order.
std::vector<Pair> right_pairs(const Boxes& statics, const Boxes& moving);

/// The broadphase's pairs, in canonical order.
std::vector<Pair> pairs_of(Broadphase& broadphase, const Boxes& moving);

}  // namespace graze::test
