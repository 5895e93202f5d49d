#include "harness/playback.hpp"

#include <algorithm>

#include "ground/geometry/plane.hpp"
#include "ground/geometry/predicates.hpp"
#include "harness/scene_input.hpp"
#include "harness/workload.hpp"

namespace graze::bench {
namespace {

using scenarios::turns_due;

void turn_back(float at, float& velocity, float low, float high) {
  if (at < low) velocity = std::fabs(velocity);
  if (at > high) velocity = -std::fabs(velocity);
}

/// A walker that jumps does so about once in so many frames.
constexpr std::size_t jump_period = 64;

}  // namespace

Playback::Playback(const scenarios::MovingScene& scene, bool keep_boxes)
    : scene_(scene),
      keep_boxes_(keep_boxes),
      input_(describe_scene(scene)),
      outlines_(scenarios::outlines_of(scene.scene.shapes)),
      limits_(scene.limits),
      spin_(scene.spin) {
  const auto respawns = [](const scenarios::Group& group) { return group.respawns > 0; };
  if (input_.bodies_come_and_go ||
      std::any_of(scene.groups.begin(), scene.groups.end(), respawns)) {
    current_ = scene.scene;
    input_.scene = &current_;
  }
  for (std::size_t i = scene.static_count; i < scene.scene.bodies.size(); ++i) {
    const Body& body = scene.scene.bodies[i];
    now_.x.push_back(body.position.x);
    now_.y.push_back(body.position.y);
    now_.angle.push_back(body.angle);
    now_.vx.push_back(body.velocity.x);
    now_.vy.push_back(body.velocity.y);
    speeds_.push_back(static_cast<float>(length(widen(body.velocity))));
  }
  for (const scenarios::Group& group : scene.groups) {
    Turns& turns = turns_.emplace_back(Turns{.vacancies = group.vacancies});
    if (!group.movers) continue;
    saved_velocity_.resize(input_.moving_count);
    turns.awake = group.turns;
    wake_some(group, turns);
    // A method learns a body's first velocity from the scene.
    if (current_.bodies.empty()) current_ = scene.scene;
    input_.scene = &current_;
    for (const std::uint32_t body : group.turns) {
      const std::size_t i = body - scene.static_count;
      current_.bodies[body].velocity = {now_.vx[i], now_.vy[i]};
    }
  }
  make_boxes();
}

void Playback::make_boxes() {
  for (const scenarios::Outline& outline : outlines_) {
    placed_.resize(std::max(placed_.size(), outline.vertices.size()));
  }
  const std::vector<Body>& bodies = scene_.scene.bodies;
  const bool layered =
      scene_.is_recorded() || std::any_of(bodies.begin(), bodies.end(), [](const Body& body) {
        return body.layer != Body{}.layer || body.mask != Body{}.mask;
      });
  for (Boxes* boxes : {&statics_, &movers_}) {
    const std::size_t count = boxes == &statics_ ? input_.static_count : input_.moving_count;
    for (auto* column : {&boxes->min_x, &boxes->min_y, &boxes->max_x, &boxes->max_y}) {
      column->resize(count);
    }
    boxes->layer.resize(layered ? count : 0);
    boxes->mask.resize(layered ? count : 0);
  }
  for (std::uint32_t body = 0; body < bodies.size(); ++body) {
    bound(body);
    set_layers(body);
  }
  input_.static_boxes = statics_.view();
}

Box Playback::bound(std::size_t body, Vec2 position, float angle) {
  const scenarios::Outline& outline = outlines_[input_.scene->shape_of[body]];
  const Vec2 scale = input_.scene->bodies[body].scale;
  if (outline.kind == scenarios::Outline::Kind::disc && outline.vertices[0] == Vec2{}) {
    return box_of({position, position, placed_radius(outline, scale)});
  }
  return place_outline(outline, {position, angle, scale}, placed_.data());
}

void Playback::bound(std::uint32_t body) {
  const bool is_static = body < input_.static_count;
  const std::size_t i = is_static ? body : body - input_.static_count;
  const Body& state = input_.scene->bodies[body];
  Box box = is_static ? bound(body, state.position, state.angle)
                      : bound(body, {now_.x[i], now_.y[i]}, now_.angle[i]);
  if (!is_static && scene_.swept) box = swept_box(box, {now_.vx[i], now_.vy[i]});
  Boxes& boxes = is_static ? statics_ : movers_;
  boxes.min_x[i] = box.min_x;
  boxes.min_y[i] = box.min_y;
  boxes.max_x[i] = box.max_x;
  boxes.max_y[i] = box.max_y;
}

void Playback::set_layers(std::uint32_t body) {
  const bool is_static = body < input_.static_count;
  Boxes& boxes = is_static ? statics_ : movers_;
  if (boxes.layer.empty()) return;
  const std::size_t i = is_static ? body : body - input_.static_count;
  const Body& state = input_.scene->bodies[body];
  boxes.layer[i] = state.enabled ? state.layer : 0;
  boxes.mask[i] = state.enabled ? state.mask : 0;
}

void Playback::advance() {
  before_ = now_;
  play(false);
}

void Playback::advance_from(const Details& stepped) {
  before_.x.assign(stepped.x.begin(), stepped.x.end());
  before_.y.assign(stepped.y.begin(), stepped.y.end());
  before_.vx.assign(stepped.vx.begin(), stepped.vx.end());
  before_.vy.assign(stepped.vy.begin(), stepped.vy.end());
  before_.angle = now_.angle;
  if (!scene_.is_recorded()) now_ = before_;
  play(true);
}

void Playback::play(bool has_stepped) {
  ++frame_;
  removed_.clear();
  added_.clear();
  if (!scene_.is_recorded()) {
    move_bodies(has_stepped);
    for (const scenarios::Group& group : scene_.groups) steer(group);
    for (std::size_t i = 0; i < turns_.size(); ++i) {
      if (scene_.groups[i].movers) wake_some(scene_.groups[i], turns_[i]);
      respawn(scene_.groups[i], turns_[i]);
    }
  } else if (frame_ >= warm_up_frames && frame_ - warm_up_frames < scene_.script->frames.size()) {
    // A recording stands still at its first frame for the warm-up.
    for (std::size_t copy = 0; copy < scene_.offsets.size(); ++copy) {
      follow(scene_.script->frames[frame_ - warm_up_frames], copy);
    }
  }
  list_changes();
  for (const std::uint32_t body : added_) bound(body);
  if (!keep_boxes_) return;
  for (const std::uint32_t body : moved_) bound(body);
}

void Playback::move_bodies(bool has_stepped) {
  for (std::size_t i = 0; i < input_.moving_count; ++i) {
    if (!has_stepped) {
      now_.x[i] += now_.vx[i];
      now_.y[i] += now_.vy[i];
    }
    turn_back(now_.x[i], now_.vx[i], limits_[i].min_x, limits_[i].max_x);
    turn_back(now_.y[i], now_.vy[i], limits_[i].min_y, limits_[i].max_y);
  }
  for (std::size_t i = 0; input_.turning && i < input_.moving_count; ++i) {
    float& angle = now_.angle[i];
    angle += spin_[i];
    if (std::fabs(angle) > 360) angle -= std::copysign(360.0F, angle);
  }
}

Vec2 Playback::position_of(std::uint32_t body) const {
  if (body < input_.static_count) return input_.scene->bodies[body].position;
  return {now_.x[body - input_.static_count], now_.y[body - input_.static_count]};
}

/// Chasers are dealt out among the bodies of their target.
void Playback::steer(const scenarios::Group& group) {
  if (group.motion == scenarios::Motion::wander) return;
  std::span<const std::uint32_t> targets;
  if (group.target) targets = scene_.groups[*group.target].turns;
  for (const std::uint32_t body : group.turns) {
    const std::size_t i = body - input_.static_count;
    if (group.motion == scenarios::Motion::fall) {
      const bool jumps = now_.vy[i] == 0 && (frame_ + body) % jump_period == 0;
      now_.vy[i] += group.gravity + (jumps ? group.jump : 0);
      continue;
    }
    const Vec2 goal = targets.empty() ? scene_.centre : position_of(targets[body % targets.size()]);
    const Vec2 velocity = rounded(unit(widen(goal) - widen(position_of(body))) * speeds_[i]);
    now_.vx[i] = velocity.x;
    now_.vy[i] = velocity.y;
  }
}

void Playback::wake_some(const scenarios::Group& group, Turns& turns) {
  for (const std::uint32_t body : turns.awake) {
    const std::size_t i = body - input_.static_count;
    saved_velocity_[i] = {now_.vx[i], now_.vy[i]};
    spin_[i] = 0;
  }
  // A step may have set any of them going.
  for (const std::uint32_t body : group.turns) {
    now_.vx[body - input_.static_count] = 0;
    now_.vy[body - input_.static_count] = 0;
  }
  turns.awake.clear();
  for (; turns.moved < turns_due(group.movers.value_or(0), frame_ + 1); ++turns.moved) {
    const std::uint32_t body = group.turns[turns.moved % group.turns.size()];
    const std::size_t i = body - input_.static_count;
    turns.awake.push_back(body);
    now_.vx[i] = saved_velocity_[i].x;
    now_.vy[i] = saved_velocity_[i].y;
    spin_[i] = scene_.spin[i];
  }
}

void Playback::respawn(const scenarios::Group& group, Turns& turns) {
  for (; turns.respawned < turns_due(group.respawns, frame_); ++turns.respawned) {
    const std::uint32_t body = group.turns[turns.respawned % group.turns.size()];
    scenarios::Home& slot = turns.vacancies[turns.respawned % turns.vacancies.size()];
    scenarios::Home vacancy = slot;
    Body state = current_.bodies[body];
    if (!state.is_static) {
      const std::size_t i = body - input_.static_count;
      state.position = {now_.x[i], now_.y[i]};
      state.angle = now_.angle[i];
      state.velocity = {now_.vx[i], now_.vy[i]};
      std::swap(limits_[i], vacancy.limits);
    }
    std::swap(state.position, vacancy.position);
    if (state.is_static || !scene_.keeps_vacancies) slot = vacancy;
    remove(body);
    add(body, current_.shape_of[body], state);
  }
}

void Playback::follow(const scenarios::Script::Changes& changes, std::size_t copy) {
  const std::size_t slots = scene_.script->start.bodies.size();
  const auto body_of = std::span(scene_.body_of_slot).subspan(copy * slots, slots);
  const Vec2 offset = scene_.offsets[copy];
  for (const std::uint32_t slot : changes.removed) {
    if (body_of[slot] != scenarios::no_body) remove(body_of[slot]);
  }
  for (const scenarios::Script::Spawn& spawn : changes.spawned) {
    if (body_of[spawn.slot] == scenarios::no_body) continue;
    Body state = spawn.body;
    state.position = {state.position.x + offset.x, state.position.y + offset.y};
    add(body_of[spawn.slot], spawn.shape, state);
  }
  for (const scenarios::Script::Motion& motion : changes.motions) {
    if (body_of[motion.slot] == scenarios::no_body) continue;
    const std::size_t i = body_of[motion.slot] - input_.static_count;
    now_.x[i] = motion.position.x + offset.x;
    now_.y[i] = motion.position.y + offset.y;
    now_.angle[i] = motion.angle;
    now_.vx[i] = motion.velocity.x;
    now_.vy[i] = motion.velocity.y;
  }
}

void Playback::remove(std::uint32_t body) {
  removed_.push_back(body);
  current_.bodies[body].enabled = false;
  set_layers(body);
}

void Playback::add(std::uint32_t body, std::uint32_t shape, const Body& state) {
  added_.push_back(body);
  current_.bodies[body] = state;
  current_.shape_of[body] = shape;
  set_layers(body);
  if (state.is_static) return;
  // It has not moved: it was never anywhere else.
  const std::size_t i = body - input_.static_count;
  for (Motions* motions : {&now_, &before_}) {
    motions->x[i] = state.position.x;
    motions->y[i] = state.position.y;
    motions->angle[i] = state.angle;
    motions->vx[i] = state.velocity.x;
    motions->vy[i] = state.velocity.y;
  }
}

void Playback::list_changes() {
  moved_.clear();
  steered_.clear();
  for (std::size_t i = 0; i < input_.moving_count; ++i) {
    const auto body = static_cast<std::uint32_t>(input_.static_count + i);
    if (input_.bodies_come_and_go && !current_.bodies[body].enabled) continue;
    const bool is_steered = now_.vx[i] != before_.vx[i] || now_.vy[i] != before_.vy[i];
    const bool is_moved =
        now_.x[i] != before_.x[i] || now_.y[i] != before_.y[i] || now_.angle[i] != before_.angle[i];
    if (is_steered) steered_.push_back(body);
    if (is_moved || (is_steered && scene_.swept)) moved_.push_back(body);
  }
}

Frame Playback::frame() const {
  return {.boxes = movers_.view(),
          .x = now_.x,
          .y = now_.y,
          .angle = now_.angle,
          .vx = now_.vx,
          .vy = now_.vy,
          .removed = removed_,
          .added = added_,
          .moved = moved_,
          .velocity_changed = steered_};
}

}  // namespace graze::bench
