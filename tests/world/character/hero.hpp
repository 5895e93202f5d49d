#pragma once

// The loop of a platformer, for each of the shapes that games give their characters.

#include <cmath>

#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {

inline constexpr float frame_time = 1.0F / 60;

/// Each is 12 wide, and its position is the middle of its feet.
inline const std::vector<Shape> hero_shapes{
    Box{-6, 0, 6, 24}, Capsule{{0, 6}, {0, 18}, 6}, Circle{6, {0, 6}},
    Polygon({{-4, 0}, {4, 0}, {6, 3}, {6, 20}, {0, 24}, {-6, 20}, {-6, 3}})};

inline Hash& operator<<(Hash& hash, const Move& move) {
  hash << move.position << move.floor.body.index << move.floor.normal << move.floor.body_position;
  for (const bool flag : {move.on_floor, move.on_wall, move.on_ceiling, move.crushed}) {
    hash << std::uint32_t{flag};
  }
  for (const MoveHit& hit : move.hits) hash << hit.body.index << hit.normal << hit.position;
  return hash;
}

struct Hero {
  void frame(World& world, float speed, float jump = 0) {
    if (move.on_floor || move.on_ceiling) rise = move.on_floor ? jump : 0;
    rise = std::max(rise - 900 * frame_time, -420.0F);
    options.previous_floor = move.floor;
    move = world.move_and_slide(id, {speed * frame_time, rise * frame_time}, options);
  }

  BodyId id;
  Move move{};
  MoveOptions options{.snap = 4};
  float rise = 0;
};

class EachHero : public testing::TestWithParam<std::size_t> {
 protected:
  BodyId fixed(const Shape& shape, Vec2 one_way = {}) {
    return add(world, shape, {.is_static = true, .one_way = one_way});
  }
  BodyId driven(const Shape& shape, Vec2 one_way = {}) {
    return add(world, shape, {.is_kinematic = true, .one_way = one_way});
  }
  /// A row of tiles whose tops are at y = 0.
  void add_ground() {
    for (float x = -160; x < 480; x += 16) fixed(Box{x, -16, x + 16, 0});
  }
  void spawn(Vec2 at) {
    hero = {add(world, hero_shapes[GetParam()], {.position = at, .is_kinematic = true})};
    hero.move.position = at;
  }
  void land(Vec2 at) {
    spawn(at);
    for (int i = 0; i < 99 && !hero.move.on_floor; ++i) frame();
  }
  const Move& frame(float speed = 0, float jump = 0) {
    hero.frame(world, speed, jump);
    return hero.move;
  }
  [[nodiscard]] Vec2 at() const { return hero.move.position; }
  [[nodiscard]] float height() const { return bounds(hero_shapes[GetParam()]).max_y; }

  World world;
  Hero hero;
};

inline auto every_hero() { return testing::Range<std::size_t>(0, 4); }

}  // namespace graze::test
