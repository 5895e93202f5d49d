#include <graze/graze.hpp>
#include <iostream>

int main() {
  const char* const names[] = {"knight", "orc", "goblin"};
  graze::World world;
  const auto figure = world.add_shape(graze::Capsule{{0, 0}, {0, 10}, 3});
  const auto knight = world.add_body(figure, {.user = 0});
  world.add_body(figure, {.position = {14, 0}, .user = 1});
  world.add_body(figure, {.position = {-14, 0}, .user = 2});

  // The sword overlaps the knight, but members of one family never pair.
  const auto sword = world.add_body(world.add_shape(graze::Box{0, -1, 12, 1}),
                                    {.enabled = false, .is_sensor = true});
  for (const float facing : {1.0F, -1.0F}) {
    graze::Body body = world.body(knight);
    body.scale.x = facing;
    world.set_body(knight, body);

    // Each frame of the swing gives the sword a new offset.
    world.set_enabled(sword, true);
    for (const float angle : {90.0F, 60.0F, 30.0F, 0.0F}) {
      world.attach(sword, knight, {.position = {2, 8}, .angle = angle});
      for (const auto [a, b] : world.events().began) {
        const graze::BodyId victim = a == sword ? b : a;
        std::cout << "the sword cuts the " << names[world.body(victim).user] << " at " << angle
                  << " degrees\n";
      }
    }
    world.set_enabled(sword, false);
  }
}
