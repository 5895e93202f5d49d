#include <cmath>
#include <graze/graze.hpp>
#include <iostream>

enum Layer : std::uint32_t { border = 1, player = 2, bullets = 4 };

int main() {
  graze::World world;
  const auto side = world.add_shape(graze::Box{200, -210, 210, 210});
  for (const float angle : {0.0F, 90.0F, 180.0F, 270.0F}) {
    world.add_body(side, {.angle = angle, .layer = border, .mask = bullets, .is_static = true});
  }

  // The ship's hitbox is tiny. A bullet that only enters the halo around it scores a graze.
  const auto ship =
      world.add_body(world.add_shape(graze::Circle{2}),
                     {.position = {-90, -150}, .layer = player, .is_kinematic = true});
  const auto halo =
      world.add_body(world.add_shape(graze::Circle{12}), {.layer = player, .is_sensor = true});
  world.attach(halo, ship);
  world.set_velocity(ship, {18, 0});

  const auto bullet_shape = world.add_shape(graze::Circle{2});
  int grazes = 0;
  int wounds = 0;
  for (int frame = 0; frame < 600; ++frame) {
    for (int arm = 0; arm < 12; ++arm) {
      const float angle = 0.13F * float(frame) + 0.5236F * float(arm);
      world.add_body(bullet_shape, {.velocity = {80 * std::cos(angle), 80 * std::sin(angle)},
                                    .layer = bullets,
                                    .mask = border | player,
                                    .is_sensor = true});
    }
    world.step(1.0F / 60);

    for (const auto [a, b] : world.events().began) {
      if (!world.contains(a) || !world.contains(b)) continue;
      const graze::BodyId bullet = world.body(a).layer == bullets ? a : b;
      const graze::BodyId target = bullet == a ? b : a;
      if (target == halo) ++grazes;
      if (target == ship) ++wounds;
      if (target != halo) world.remove_body(bullet);
    }
  }
  std::cout << grazes << " grazes, " << wounds << " wounds, " << world.body_count() << " bodies\n";
}
