#include <algorithm>
#include <cmath>
#include <graze/graze.hpp>
#include <iostream>
#include <vector>

int main() {
  graze::World world;
  const auto disc = world.add_shape(graze::Circle{8});
  const auto player = world.add_body(disc, {.is_kinematic = true});

  // Only the player raises events, so the rats' contacts with each other cost nothing there.
  std::vector<graze::BodyId> rats;
  for (int row = -15; row < 15; ++row) {
    for (int column = 2; column < 32; ++column) {
      const graze::Vec2 at{20.0F * float(column), 20.0F * float(row) + float(column)};
      rats.push_back(
          world.add_body(disc, {.position = at, .restitution = 0, .raises_events = false}));
    }
  }

  std::vector<float> xs(rats.size());
  std::vector<float> ys(rats.size());
  for (int frame = 0; frame < 900; ++frame) {
    const graze::Vec2 goal = world.body(player).position;
    world.get_positions(rats, xs, ys);
    for (std::size_t i = 0; i < rats.size(); ++i) {
      const graze::Vec2 way{goal.x - xs[i], goal.y - ys[i]};
      const float scale = 60 / std::sqrt(way.x * way.x + way.y * way.y);
      xs[i] = way.x * scale;
      ys[i] = way.y * scale;
    }
    world.set_velocities(rats, xs, ys);
    world.step(1.0F / 60);
  }

  float deepest = 0;
  for (const graze::Contact& contact : world.contacts()) deepest = std::max(deepest, contact.depth);
  std::cout << world.events().began.size() << " rats bite, and no overlap is deeper than "
            << std::ceil(deepest) << '\n';
}
