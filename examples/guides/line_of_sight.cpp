#include <cstdint>
#include <graze/graze.hpp>
#include <iostream>
#include <vector>

enum Layer : std::uint32_t { walls = 1, people = 2 };

int main() {
  graze::World world;
  const auto figure = world.add_shape(graze::Circle{1});
  const auto guard = world.add_body(figure, {.position = {0, 0}, .layer = people});
  const auto thief = world.add_body(figure, {.position = {20, 0}, .layer = people});
  world.add_body(world.add_shape(graze::Box{10, -2, 11, 2}), {.layer = walls, .is_static = true});

  // One ray. It starts inside the guard, who must not see himself.
  if (const auto hit = world.cast_ray({{0, 0}, {20, 0}}, {.ignore = guard})) {
    std::cout << (hit->body == thief ? "a thief" : "a wall") << " at x = " << hit->point.x << '\n';
  }

  // A field of view: find who is in the cone, and then ask about all their rays at once.
  world.add_body(figure, {.position = {18, 7}, .layer = people});
  world.add_body(figure, {.position = {-5, 0}, .layer = people});
  const graze::Polygon cone({{0, 0}, {25, -12}, {25, 12}});
  const graze::Body eye = world.body(guard);
  std::vector<graze::BodyId> in_cone;
  world.query_shape(graze::place(cone, {.position = eye.position, .angle = eye.angle}), in_cone,
                    {.mask = people, .ignore = guard});

  const std::size_t count = in_cone.size();
  const std::vector<float> from_x(count, eye.position.x);
  const std::vector<float> from_y(count, eye.position.y);
  std::vector<float> to_x(count);
  std::vector<float> to_y(count);
  std::vector<std::uint8_t> blocked(count);
  world.get_positions(in_cone, to_x, to_y);
  world.rays_blocked({from_x, from_y, to_x, to_y}, blocked, {.mask = walls});
  for (std::size_t i = 0; i < count; ++i) {
    std::cout << "body " << in_cone[i].index << (blocked[i] ? " is hidden\n" : " is seen\n");
  }

  if (const auto cover = world.nearest({18, 0}, 100, {.mask = walls})) {
    std::cout << "cover is " << cover->distance << " away\n";
  }
}
