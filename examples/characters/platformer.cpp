#include <graze/graze.hpp>
#include <iostream>
#include <string_view>

// The letter o is a coin, B a brick that breaks, and - a ledge that is solid only from above.
constexpr std::string_view level[] = {
    "#...................o...................#",   //
    "#.............B....---..................#",   //
    "#......o................................#",   //
    "#...../##\\............................o.#",  //
    "#######################..........########",   //
};

int main() {
  graze::World world;
  const auto block = world.add_shape(graze::Box{0, 0, 16, 16});
  const auto slope = world.add_shape(graze::Polygon({{-8, 0}, {8, 0}, {8, 16}}));
  const auto ledge = world.add_shape(graze::Box{0, 14, 16, 16});
  const auto coin = world.add_shape(graze::Circle{3, {8, 8}});
  graze::BodyId brick;
  float y = 16 * std::size(level);
  for (const std::string_view row : level) {
    y -= 16;
    graze::Body tile{.position = {0, y}, .is_static = true};
    for (const char cell : row) {
      graze::Body body = tile;
      tile.position.x += 16;
      body.is_sensor = cell == 'o';
      if (cell == '-') body.one_way = {0, 1};
      if (cell == '\\') body.scale.x = -1;
      if (cell == '/' || cell == '\\') body.position.x += 8;

      if (cell == '#') world.add_body(block, body);
      if (cell == 'B') brick = world.add_body(block, body);
      if (cell == '/' || cell == '\\') world.add_body(slope, body);
      if (cell == '-') world.add_body(ledge, body);
      if (cell == 'o') world.add_body(coin, body);
    }
  }
  const auto ferry = world.add_body(world.add_shape(graze::Box{0, -4, 48, 0}),
                                    {.position = {368, 16}, .is_kinematic = true});
  const auto player = world.add_body(world.add_shape(graze::Box{-5, 0, 5, 14}),
                                     {.position = {32, 16}, .is_kinematic = true});

  constexpr float dt = 1.0F / 60;
  graze::Move move;
  float rise = 0;
  for (int frame = 0; frame < 480; ++frame) {
    // A script stands in for the keys.
    const bool runs = frame < 200 || (frame > 235 && frame < 275) || frame > 380;
    const bool jumps = frame == 128 || frame == 162;
    const bool drops = frame == 205;

    const bool sails = move.floor.body == ferry && world.body(ferry).position.x < 480;
    world.set_velocity(ferry, {sails ? 70.0F : 0.0F, 0});
    world.step(dt);

    if (move.on_floor || move.on_ceiling) rise = move.on_floor && jumps ? 330 : 0;
    rise -= 900 * dt;
    const graze::Vec2 motion{runs ? 90 * dt : 0, rise * dt};
    move = world.move_and_slide(player, motion,
                                {.snap = 4, .drop_through = drops, .previous_floor = move.floor});

    for (const graze::MoveHit& hit : move.hits) {
      if (hit.body != brick || hit.normal.y >= 0) continue;
      world.remove_body(brick);
      std::cout << frame << ": broke the brick\n";
    }
    for (const auto [a, b] : world.events().began) {
      if (b != player || !world.contains(a) || !world.body(a).is_sensor) continue;
      world.remove_body(a);
      std::cout << frame << ": took a coin\n";
    }
  }
  std::cout << "ended at " << move.position.x << ", " << move.position.y << '\n';
}
