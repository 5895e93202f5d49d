#include <cmath>
#include <graze/graze.hpp>
#include <graze/io.hpp>
#include <iostream>
#include <vector>

constexpr std::uint32_t walls = 1, enemies = 2, bullets = 4;

graze::Vec2 toward(graze::Vec2 from, graze::Vec2 to, float length) {
  const graze::Vec2 way{to.x - from.x, to.y - from.y};
  const float scale = length / std::sqrt(way.x * way.x + way.y * way.y);
  return {way.x * scale, way.y * scale};
}

int main() {
  graze::World world;
  const graze::Body wall{.layer = walls, .is_static = true, .raises_events = false};
  world.add_body(world.add_shape(graze::Circle{18, {-70, 30}}), wall);
  world.add_body(world.add_shape(graze::Capsule{{45, -10}, {95, -60}, 4}), wall);
  world.add_body(world.add_shape(graze::Polygon({{30, 45}, {75, 60}, {35, 85}})), wall);
  const auto enemy_shape = world.add_shape(graze::Circle{5});
  const auto bullet_shape = world.add_shape(graze::Point{});

  constexpr graze::Vec2 turret{0, 0};
  constexpr graze::Vec2 gates[] = {{-160, 60}, {150, -70}, {90, 120}, {-40, -130}, {170, 20}};
  constexpr float dt = 1.0F / 60;
  std::vector<graze::BodyId> horde;
  std::vector<graze::BodyId> caught;
  int shot = 0;
  graze::io::Recorder recorder("shooter.graze");
  recorder.record(world);
  for (int frame = 0; frame < 600; ++frame) {
    if (frame % 10 == 0) {
      horde.push_back(world.add_body(enemy_shape, {.position = gates[frame / 10 % 5],
                                                   .layer = enemies,
                                                   .is_kinematic = true,
                                                   .raises_events = false}));
    }

    // The enemies close in around the walls and each other. The turret aims at the oldest in sight.
    bool is_loaded = frame % 15 == 0;
    for (const graze::BodyId enemy : horde) {
      const graze::Vec2 motion = toward(world.body(enemy).position, turret, 30 * dt);
      const graze::Vec2 at = world.move_and_slide(enemy, motion, {.up = {}}).position;
      if (!is_loaded || world.cast_ray({turret, at}, {.mask = walls})) continue;
      world.add_body(bullet_shape, {.position = turret,
                                    .velocity = toward(turret, at, 3000),
                                    .restitution = 0,
                                    .layer = bullets,
                                    .mask = walls | enemies});
      is_loaded = false;
    }
    world.step(dt);

    // Only bullets raise events. One flies 50 units a frame, and its hit still says what it struck.
    for (const graze::Hit& hit : world.hits()) {
      if (!world.contains(hit.a) || !world.contains(hit.b)) continue;
      for (const graze::BodyId id : {hit.a, hit.b}) {
        const std::uint32_t layer = world.body(id).layer;
        if (layer == enemies) ++shot;
        if (layer != walls) world.remove_body(id);
      }
    }

    if (frame == 500) {
      world.query_shape(graze::Circle{120, turret}, caught, {.mask = enemies});
      world.remove_bodies(caught);
      std::cout << "the explosion caught " << caught.size() << '\n';
    }
    std::erase_if(horde, [&](graze::BodyId id) { return !world.contains(id); });
    recorder.record(world);
  }
  std::cout << "shot " << shot << ", and " << horde.size() << " are left\n";
}
