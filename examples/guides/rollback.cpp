#include <graze/graze.hpp>
#include <iostream>
#include <vector>

int main() {
  graze::World world;
  world.add_body(world.add_shape(graze::Box{20, -9, 22, 9}), {.is_static = true});
  const auto rival = world.add_body(world.add_shape(graze::Circle{1}), {.restitution = 0});

  // The rival's input is late, so the game guesses that they stand still.
  std::vector<float> inputs(8, 0);
  std::vector<graze::Snapshot> before(inputs.size());
  const auto play_from = [&](std::size_t first) {
    for (std::size_t frame = first; frame < inputs.size(); ++frame) {
      before[frame] = world.snapshot();
      world.set_velocity(rival, {inputs[frame], 0});
      world.step(0.125F);
    }
    std::cout << "the rival is at " << world.body(rival).position.x << '\n';
  };
  play_from(0);

  // It turns out that they have been running since frame 5.
  inputs[5] = inputs[6] = inputs[7] = 16;
  world.restore(before[5]);
  play_from(5);
}
