#include <iostream>
#include <string_view>

#include "recipes.hpp"

// The letter s is a flight of stairs, H a ladder, o a coin, and - a ledge that is solid from above.
constexpr std::string_view level[] = {
    "#..................................o..#",   //
    "#.................................-...#",   //
    "#.................................H...#",   //
    "#...s##\\..........................H...#",  //
    "#############.######......#############",   //
    "#...........###.......................#",   //
};

void build(graze::World& world) {
  float y = 16 * std::size(level) - 32;
  for (const std::string_view row : level) {
    float x = 0;
    for (const char cell : row) {
      const auto add = [&](const graze::Shape& shape) {
        world.add_body(world.add_shape(shape), {.position = {x, y - 16},
                                                .layer = cell == 'H' ? ladders : ground,
                                                .is_static = true,
                                                .is_sensor = cell == 'H' || cell == 'o',
                                                .one_way = {0, cell == '-' ? 1.0F : 0.0F}});
      };
      if (cell == '#') add(graze::Box{0, 0, 16, 16});
      if (cell == '\\') add(graze::Polygon({{0, 0}, {16, 0}, {0, 16}}));
      if (cell == '-') add(graze::Box{0, 14, 16, 16});
      if (cell == 'H') add(graze::Box{6, 0, 10, 33});
      if (cell == 'o') add(graze::Circle{3, {8, 8}});
      for (float i = 0; cell == 's' && i < 16; i += 4) add(graze::Box{i, i, 16, i + 4});
      x += 16;
    }
    y -= 16;
  }
}

int main() {
  graze::World world;
  build(world);
  const auto add = [&](const graze::Shape& shape, graze::Vec2 at, Layer layer) {
    return world.add_body(world.add_shape(shape),
                          {.position = at, .layer = layer, .is_kinematic = true});
  };
  const auto ferry = add(graze::Box{0, -4, 40, 0}, {320, 0}, ground);
  const auto press = add(graze::Box{0, 0, 32, 16}, {480, 60}, ground);
  Actor crate{add(graze::Box{-7.5F, 0, 7.5F, 16}, {170, 0}, actors)};
  Actor hero{add(graze::Capsule{{0, 5}, {0, 10}, 5}, {32, 0}, actors)};

  bool has_died = false;
  for (int frame = 0; frame < 600; ++frame) {
    const graze::Vec2 at = hero.move.position;
    const bool is_aboard = hero.move.floor.body == ferry && at.x > 340;
    if (is_aboard) shuttle(world, ferry, {376, 0}, 60);
    shuttle(world, press, {480, at.x > 470 && !has_died ? 0.0F : 60.0F}, 180);
    world.step(dt);

    // A script stands in for the keys. It climbs any ladder, and never steps off a ledge.
    const float speed = at.x > 540 || has_floor_ahead(world, hero, 12) ? 90 : 0;
    if (!climb(world, hero, 60)) walk(world, hero, speed);
    push(world, hero, crate, 60);

    if (respawn_if_crushed(world, hero, {440, 0})) {
      has_died = true;
      std::cout << frame << ": was crushed\n";
    }
    for (const auto [a, b] : world.events().began) {
      if (b != hero.id || !world.body(a).is_sensor || world.body(a).layer == ladders) continue;
      world.remove_body(a);
      std::cout << frame << ": took the coin\n";
    }
  }
  std::cout << "the crate is at " << crate.move.position.y << ", and the hero at "
            << hero.move.position.x << '\n';
}
