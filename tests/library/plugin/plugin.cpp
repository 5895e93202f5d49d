#include "plugin.hpp"

#include <graze/graze.hpp>

int count_pairs_in_row(int coins, float radius) {
  try {
    graze::World world({.threads = 2});
    const graze::ShapeId coin = world.add_shape(graze::Circle{radius});
    for (int i = 0; i < coins; ++i) {
      world.add_body(coin, {.position = {2 * radius * static_cast<float>(i), 0}});
    }
    return static_cast<int>(world.collide().size());
  } catch (const graze::Error&) {
    return -1;
  }
}
