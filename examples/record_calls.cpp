#include <graze/graze.hpp>
#include <graze/io.hpp>
#include <iostream>

int main() {
  graze::World world;
  world.add_body(world.add_shape(graze::Box{-99, -1, 99, 0}), {.is_static = true});
  const auto hero = world.add_body(world.add_shape(graze::Circle{1}), {.position = {0, 1}});

  graze::io::Recorder recorder("game.graze");
  recorder.record(world);  // stores the World as it stands
  int frames_on_floor = 0;
  for (int frame = 0; frame < 60; ++frame) {
    if (world.move_and_slide(hero, {0.5F, -0.1F}).on_floor) ++frames_on_floor;
    recorder.record(world);  // ends a frame
  }
  std::cout << frames_on_floor << " frames on the floor\n";
}
