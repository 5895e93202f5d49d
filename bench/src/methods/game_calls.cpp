#include "methods/game_calls.hpp"

#include <algorithm>
#include <cmath>

#include "methods/c_world.hpp"

namespace graze::bench {

template <class AnyWorld>
GameCalls::GameCalls(const SceneInput& input, AnyWorld& world)
    : input_(input), group_of_(input.scene->bodies.size(), scenarios::no_body) {
  for (const scenarios::Group& group : input.game->groups) {
    for (const std::uint32_t number : group.turns) {
      group_of_[number] = static_cast<std::uint32_t>(hitboxes_.size());
    }
    hitboxes_.push_back(group.calls.hitbox ? world.add_shape(*group.calls.hitbox) : ShapeId{});
    has_events_ = has_events_ || group.calls.has_events;
  }
}

const scenarios::Calls& GameCalls::calls_of(std::uint32_t number) const {
  static const scenarios::Calls none;
  const std::uint32_t group = group_of_[number];
  return group == scenarios::no_body ? none : input_.game->groups[group].calls;
}

Body GameCalls::body(std::uint32_t number) const {
  Body body = input_.scene->bodies[number];
  body.raises_events = calls_of(number).has_events;
  // Otherwise the step would move it too.
  if (walks(number)) body.velocity = {};
  return body;
}

GameCalls::Orders GameCalls::next_orders(const Frame& frame) {
  Orders orders{questions_of(input_, frame, frames_++)};
  for (const scenarios::Group& group : input_.game->groups) {
    if (!group.calls.walks) continue;
    for (const std::uint32_t number : group.turns) {
      const std::size_t i = number - input_.static_count;
      orders.walks.push_back({number, {frame.vx[i], frame.vy[i]}});
    }
  }
  hits_.resize(orders.questions.size());
  matches_.resize(orders.questions.size());
  moves_.resize(orders.walks.size());
  return orders;
}

template <class AnyWorld>
void GameCalls::attach_hitboxes(AnyWorld& world, std::span<const std::uint32_t> numbers,
                                std::span<const BodyId> id_of) const {
  for (const std::uint32_t number : numbers) {
    const scenarios::Calls& calls = calls_of(number);
    if (!calls.hitbox) continue;
    Body hitbox{.layer = input_.scene->bodies[number].layer, .mask = calls.sees, .is_sensor = true};
    hitbox.raises_events = calls.has_events;
    const float front = bounds(input_.scene->shapes[input_.scene->shape_of[number]]).max_x;
    world.attach(world.add_body(hitboxes_[group_of_[number]], hitbox), id_of[number],
                 {.position = {front, 0}});
  }
}

template <class AnyWorld>
void GameCalls::ask(const AnyWorld& world, const Orders& orders) {
  for (std::size_t i = 0; i < orders.questions.size(); ++i) {
    const GroupQuestions& asked = orders.questions[i];
    const Filter filter{.mask = asked.mask};
    hits_[i].resize(asked.from_x.size());
    matches_[i].clear();
    if (!hits_[i].empty()) {
      world.cast_rays({asked.from_x, asked.from_y, asked.to_x, asked.to_y}, hits_[i], filter);
    }
    if (!asked.x.empty())
      world.query_circles({asked.x, asked.y, asked.radius}, matches_[i], filter);
  }
}

template <class AnyWorld>
void GameCalls::walk(AnyWorld& world, const Orders& orders, std::span<const BodyId> id_of) {
  for (std::size_t i = 0; i < orders.walks.size(); ++i) {
    const auto [number, motion] = orders.walks[i];
    const float gravity = input_.game->groups[group_of_[number]].gravity;
    const Vec2 up{0, gravity == 0 ? 0 : -std::copysign(1.0F, gravity)};
    moves_[i] = world.move_and_slide(id_of[number], motion, {.up = up});
  }
}

template <class AnyWorld>
void GameCalls::read_events(AnyWorld& world) {
  if (has_events_) events_ = world.events();
}

/// One that falls stops at a floor or a ceiling, and turns round at a wall. Any other rebounds.
Vec2 GameCalls::velocity_after(const Walk& walk, const Move& move) const {
  Vec2 velocity = walk.motion;
  if (input_.game->groups[group_of_[walk.body]].gravity != 0) {
    return {move.on_wall ? -velocity.x : velocity.x,
            move.on_floor || move.on_ceiling ? 0 : velocity.y};
  }
  for (const MoveHit& hit : move.hits) {
    const float inward = std::min(0.0F, velocity.x * hit.normal.x + velocity.y * hit.normal.y);
    velocity = {velocity.x - 2 * inward * hit.normal.x, velocity.y - 2 * inward * hit.normal.y};
  }
  return velocity;
}

void GameCalls::collect(const Orders& orders, std::span<float> vx, std::span<float> vy) {
  for (std::size_t i = 0; i < orders.walks.size(); ++i) {
    const Vec2 velocity = velocity_after(orders.walks[i], moves_[i]);
    vx[orders.walks[i].body - input_.static_count] = velocity.x;
    vy[orders.walks[i].body - input_.static_count] = velocity.y;
  }
  ray_lengths_.clear();
  found_counts_.clear();
  for (std::size_t i = 0; i < orders.questions.size(); ++i) {
    for (const CastHit& hit : hits_[i]) ray_lengths_.push_back(std::min(hit.t, 1.0F));
    const std::size_t first = found_counts_.size();
    found_counts_.resize(first + orders.questions[i].x.size());
    for (const Match& match : matches_[i]) ++found_counts_[first + match.query];
  }
  for (const auto pairs : {events_.began, events_.ended}) {
    if (has_events_) found_counts_.push_back(static_cast<std::uint32_t>(pairs.size()));
  }
}

template GameCalls::GameCalls(const SceneInput&, World&);
template void GameCalls::attach_hitboxes(World&, std::span<const std::uint32_t>,
                                         std::span<const BodyId>) const;
template void GameCalls::ask(const World&, const Orders&);
template void GameCalls::walk(World&, const Orders&, std::span<const BodyId>);
template void GameCalls::read_events(World&);

template GameCalls::GameCalls(const SceneInput&, CWorld&);
template void GameCalls::attach_hitboxes(CWorld&, std::span<const std::uint32_t>,
                                         std::span<const BodyId>) const;
template void GameCalls::ask(const CWorld&, const Orders&);
template void GameCalls::walk(CWorld&, const Orders&, std::span<const BodyId>);
template void GameCalls::read_events(CWorld&);

}  // namespace graze::bench
