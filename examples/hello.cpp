#include <graze/graze.hpp>
#include <iostream>

int main() {
  graze::World world;
  world.add_body(world.add_shape(graze::Box{10, -5, 11, 5}), {.is_static = true});
  const auto ball = world.add_body(world.add_shape(graze::Circle{1}), {.velocity = {30, 0}});
  for (int frame = 0; frame < 60; ++frame) {
    world.step(1.0F / 60);
    for (const graze::Hit& hit : world.hits()) std::cout << "hit at x = " << hit.point.x << '\n';
  }
  std::cout << "it flies back at " << world.body(ball).velocity.x << '\n';
}
