#include <graze/graze.hpp>
#include <iostream>

enum Kind : std::uint64_t { scenery, exit_door };

graze::BodyId load_level(graze::World& world, int level) {
  world.clear();
  const float length = 10.0F * static_cast<float>(level);
  world.add_body(world.add_shape(graze::Box{-5, -3, length, -2}), {.is_static = true});
  world.add_body(world.add_shape(graze::Box{length, -2, length + 1, 2}),
                 {.is_static = true, .is_sensor = true, .user = exit_door});
  return world.add_body(world.add_shape(graze::Circle{0.5F}), {.velocity = {8, 0}});
}

int main() {
  graze::World world;
  int level = 1;
  graze::BodyId player = load_level(world, level);
  for (int frame = 1; level < 4; ++frame) {
    world.step(0.125F);
    for (const auto [a, b] : world.events().began) {
      if (b != player || world.body(a).user != exit_door) continue;
      std::cout << "level " << level << " ends in frame " << frame << '\n';
      player = load_level(world, ++level);
    }
  }
}
