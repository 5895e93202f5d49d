#include <graze/graze.hpp>
#include <iostream>

int main() {
  graze::World world;
  world.add_body(world.add_shape(graze::Box{30, -20, 31, 20}), {.is_static = true});
  const auto bullet =
      world.add_body(world.add_shape(graze::Circle{0.5F}), {.velocity = {3000, 600}});

  std::cout.precision(3);
  for (const graze::Impact& due : world.sweep(1.0F / 60)) std::cout << "due at " << due.t << '\n';

  world.step(1.0F / 60);
  for (const graze::Hit& hit : world.hits()) {
    // The normal points from a to b, and sparks fly out of the wall.
    const float out = hit.b == bullet ? 1 : -1;
    std::cout << "sparks at (" << hit.point.x << ", " << hit.point.y
              << ") fly toward x = " << out * hit.normal.x << ", at t = " << hit.t << '\n';
    if (hit.speed > 1000 && world.contains(bullet)) world.remove_body(bullet);
  }
}
