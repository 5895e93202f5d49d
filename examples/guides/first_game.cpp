#include <graze/graze.hpp>
#include <iostream>
#include <vector>

// Lengths are in pixels, and y grows upward.
constexpr float dt = 1.0F / 60;
constexpr float gravity = 900;
enum Layer : std::uint32_t { ground = 1, player = 2, enemies = 4, bullets = 8 };

int main() {
  graze::World world;
  const graze::Body solid{.layer = ground, .is_static = true, .raises_events = false};
  world.add_body(world.add_shape(graze::Box{-500, -16, 500, 0}), solid);
  world.add_body(world.add_shape(graze::Box{500, 0, 516, 200}), solid);
  world.add_body(world.add_shape(graze::Polygon({{-100, 0}, {100, 0}, {0, 40}})), solid);

  const auto hero = world.add_body(world.add_shape(graze::Capsule{{0, 6}, {0, 14}, 6}),
                                   {.position = {-300, 0}, .layer = player, .is_kinematic = true});
  const auto bullet_shape = world.add_shape(graze::Circle{1});
  const auto rat_shape = world.add_shape(graze::Circle{5});
  graze::Body new_rat{.restitution = 0, .layer = enemies, .raises_events = false};
  std::vector<graze::BodyId> rats;
  for (new_rat.position = {150, 5}; rats.size() < 30; new_rat.position.x += 11) {
    rats.push_back(world.add_body(rat_shape, new_rat));
  }

  graze::Move move;
  float rise = 0;
  int bites = 0;
  for (int frame = 0; frame < 600; ++frame) {
    // 1. Say where things want to go: the rats chase and fall, and the hero fires.
    const graze::Vec2 at = world.body(hero).position;
    for (const graze::BodyId id : rats) {
      const graze::Body rat = world.body(id);
      const float chase = rat.position.x < at.x ? 40 : -40;
      world.set_velocity(id, {chase, rat.velocity.y - gravity * dt});
    }
    if (frame % 15 == 0) {
      world.add_body(bullet_shape, {.position = {at.x + 8, at.y + 5},
                                    .velocity = {900, 0},
                                    .restitution = 0,
                                    .layer = bullets,
                                    .mask = ground | enemies});
    }

    // 2. Step the rats and the bullets, and then move the hero. Only the ground stops him.
    world.step(dt);
    rise = (move.on_floor ? 0 : rise) - gravity * dt;
    move = world.move_and_slide(hero, {60 * dt, rise * dt}, {.snap = 4, .mask = ground});

    // 3. React. A body that one hit removes may be named by a later one, so check its id.
    for (const graze::Hit& hit : world.hits()) {
      if (!world.contains(hit.a) || !world.contains(hit.b)) continue;
      if (world.body(hit.a).layer != bullets && world.body(hit.b).layer != bullets) continue;
      for (const graze::BodyId id : {hit.a, hit.b}) {
        if (world.body(id).layer != ground) world.remove_body(id);
      }
    }
    std::erase_if(rats, [&](graze::BodyId id) { return !world.contains(id); });
    for (const auto [a, b] : world.events().began) {
      if (a != hero && b != hero) continue;
      const graze::BodyId other = a == hero ? b : a;
      if (world.contains(other) && world.body(other).layer == enemies) ++bites;
    }
  }
  std::cout << "the hero got to x = " << move.position.x << " with " << bites << " bites, and "
            << rats.size() << " rats are left\n";
}
