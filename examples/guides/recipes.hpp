#pragma once

#include <algorithm>
#include <graze/graze.hpp>

constexpr float dt = 1.0F / 60;
enum Layer : std::uint32_t { ground = 1, actors = 2, ladders = 4 };

struct Actor {
  graze::BodyId id;
  graze::Move move{};
  float rise = 0;
};

inline void walk(graze::World& world, Actor& actor, float speed, bool jumps = false) {
  const graze::Move& last = actor.move;
  if (last.on_floor || last.on_ceiling) actor.rise = last.on_floor && jumps ? 330 : 0;
  actor.rise -= 900 * dt;
  actor.move = world.move_and_slide(actor.id, {speed * dt, actor.rise * dt},
                                    {.snap = 4, .previous_floor = last.floor, .step_height = 4});
}

inline void shuttle(graze::World& world, graze::BodyId platform, graze::Vec2 to, float speed) {
  const graze::Vec2 at = world.body(platform).position;
  const auto toward = [&](float gap) { return std::clamp(gap / dt, -speed, speed); };
  world.set_velocity(platform, {toward(to.x - at.x), toward(to.y - at.y)});
}

inline bool respawn_if_crushed(graze::World& world, Actor& actor, graze::Vec2 checkpoint) {
  if (!actor.move.crushed) return false;
  world.set_position(actor.id, checkpoint);
  actor = {actor.id, {.position = checkpoint}};
  return true;
}

inline bool climb(graze::World& world, Actor& actor, float speed) {
  if (world.query_point(actor.move.position, ladders).empty()) return false;
  actor.rise = 0;
  actor.move = world.move_and_slide(actor.id, {0, speed * dt}, {.drop_through = true});
  return true;
}

inline void push(graze::World& world, const Actor& pusher, Actor& crate, float speed) {
  bool is_pushed = false;
  for (const graze::MoveHit& hit : pusher.move.hits) {
    is_pushed = is_pushed || (hit.body == crate.id && hit.normal.y < 0.5F);
  }
  walk(world, crate, is_pushed ? speed : 0);
}

inline bool has_floor_ahead(const graze::World& world, const Actor& actor, float distance) {
  return world.test_move(actor.id, {distance, 0}, {.snap = 16, .step_height = 4}).on_floor;
}
