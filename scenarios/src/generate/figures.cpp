#include "generate/figures.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "graze/error.hpp"

namespace graze::scenarios {

// The four figures come from Davideddu's article on polygon collisions in Kivy games.
Polygon cloud(int vertices) {
  using Ring = Polygon::Ring;
  // clang-format off
  static const std::array<Ring, 4> rings = {
      Ring{{0, 67}, {33, 119}, {67, 119}, {136, 84}, {136, 50}, {60, 0}, {0, 35}},
      Ring{{0, 87}, {51, 153}, {87, 153}, {168, 134}, {221, 85}, {221, 50}, {135, 0}, {67, 0},
           {35, 0}},
      Ring{{0, 104}, {80, 208}, {218, 208}, {218, 223}, {360, 223}, {360, 208}, {553, 208},
           {637, 118}, {637, 37}, {581, 0}, {525, 0}, {485, 30}, {416, 0}, {304, 0}, {180, 30},
           {137, 0}, {82, 0}, {0, 38}},
      Ring{{0, 85}, {70, 170}, {118, 172}, {160, 135}, {204, 204}, {255, 204}, {296, 135},
           {306, 153}, {340, 153}, {391, 82}, {391, 50}, {306, 0}, {272, 0}, {252, 33}, {220, 33},
           {200, 0}, {170, 0}, {125, 50}, {66, 15}, {0, 50}}};
  // clang-format on
  for (const Ring& ring : rings) {
    if (std::ssize(ring) == vertices) return Polygon(ring);
  }
  throw Error("no cloud has " + std::to_string(vertices) + " vertices");
}

Shape centred(const Shape& shape) {
  const Box box = bounds(shape);
  return place(shape, {.position = {-(box.min_x + box.max_x) / 2, -(box.min_y + box.max_y) / 2}});
}

float longer_side(const Shape& shape) {
  const Box box = bounds(shape);
  return std::max(box.max_x - box.min_x, box.max_y - box.min_y);
}

}  // namespace graze::scenarios
