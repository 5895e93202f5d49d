#include "methods/peers/physics.hpp"

#include <numbers>

#include "methods/peers/adapter.hpp"

namespace graze::bench {

PhysicsMethod::PhysicsMethod(const SceneInput& input, Repertoire repertoire, float units)
    : input_(input), units_(units), cutter_(input, repertoire, units) {
  for (std::vector<float>* column : {&x_, &y_, &vx_, &vy_}) column->resize(input.moving_count);
}

PhysicsMethod::State PhysicsMethod::state_in(const Frame& frame, std::uint32_t id) const {
  const std::size_t i = id - input_.static_count;
  const float per_second = units_ / physics_frame;
  return {.position = {frame.x[i] * units_, frame.y[i] * units_},
          .velocity = {frame.vx[i] * per_second, frame.vy[i] * per_second},
          .angle = frame.angle[i] * (std::numbers::pi_v<float> / 180)};
}

void PhysicsMethod::add_body(std::uint32_t id, const Frame& frame) {
  const Body& body = input_.scene->bodies[id];
  if (body.is_static) return add(id, cutter_.cut(id, scenarios::transform_of(body)), {});
  add(id, cutter_.cut(id, {.scale = body.scale}), state_in(frame, id));
}

void PhysicsMethod::add_first_bodies(const Frame& first) {
  for (std::uint32_t id = 0; id < input_.scene->bodies.size(); ++id) {
    if (input_.scene->bodies[id].enabled) add_body(id, first);
  }
}

std::span<const Pair> PhysicsMethod::find_pairs(const Frame& frame) {
  if (input_.bodies_come_and_go) {
    for (const std::uint32_t id : frame.removed) remove(id);
    for (const std::uint32_t id : frame.added) add_body(id, frame);
  } else {
    // Removing a body is slow in these engines, so a game would keep a pool of them.
    for (const std::uint32_t id : frame.added) {
      set_pose(id, state_in(frame, id));
      set_velocity(id, state_in(frame, id).velocity);
    }
  }
  for (const std::uint32_t id : frame.moved) set_pose(id, state_in(frame, id));
  for (const std::uint32_t id : frame.velocity_changed) {
    set_velocity(id, state_in(frame, id).velocity);
  }
  step();
  const float per_frame = physics_frame / units_;
  for (std::size_t i = 0; i < x_.size(); ++i) {
    const auto id = static_cast<std::uint32_t>(input_.static_count + i);
    if (input_.bodies_come_and_go && !input_.scene->bodies[id].enabled) continue;
    const State state = read(id);
    x_[i] = state.position.x / units_;
    y_[i] = state.position.y / units_;
    vx_[i] = state.velocity.x * per_frame;
    vy_[i] = state.velocity.y * per_frame;
  }
  return {};
}

float physics_units(const SceneInput& input, const Frame& first) {
  double metre = mean_side(input, first);
  double thickness = 0;
  for (std::size_t i = 0; i < input.moving_count; ++i) {
    const BoxView& boxes = first.boxes;
    thickness += std::min(boxes.max_x[i] - boxes.min_x[i], boxes.max_y[i] - boxes.min_y[i]);
  }
  // The engines' margins must stay small beside a sliver.
  if (thickness > 0)
    metre = std::min(metre, 8 * thickness / static_cast<double>(input.moving_count));
  for (std::size_t i = 0; i < input.moving_count; ++i) {
    metre = std::max(metre, 2.0 * std::hypot(first.vx[i], first.vy[i]));
  }
  // The slop is a fixed length, which a crowd wants small beside its bodies.
  return std::ldexp(1.0F, -std::ilogb(metre) - (input.is_crowd ? 0 : 1));
}

std::string lacks_shapes(const SceneInput& input, Repertoire repertoire) {
  const io::Scene& scene = *input.scene;
  // A shape that no body has yet may turn out to move.
  std::vector<bool> may_move(scene.shapes.size(), input.bodies_come_and_go);
  for (std::size_t id = 0; id < scene.bodies.size(); ++id) {
    if (scene.bodies[id].enabled) may_move[scene.shape_of[id]] = id >= input.static_count;
  }
  for (std::size_t shape = 0; shape < may_move.size(); ++shape) {
    if (may_move[shape] && !repertoire.has(scene.shapes[shape])) {
      return "the engine cannot move one of the scene's shapes, such as a concave polygon" +
             std::string(repertoire.has_capsules ? "" : " or a capsule");
    }
  }
  return "";
}

}  // namespace graze::bench
