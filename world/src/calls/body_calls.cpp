// World's calls that add, change and read shapes and bodies. Each checks all of its arguments
// before it changes anything.

#include <array>
#include <cfloat>

#include "calls/world_state.hpp"
#include "checks.hpp"
#include "compiler.hpp"
#include "float_mode.hpp"

namespace graze {

using detail::BodyStore;
using detail::DefaultFloatMode;

namespace {

void require_angle(float degrees) {
  if (!std::isfinite(degrees)) detail::refuse("angle", degrees, "it must be finite");
}

void require_columns(std::string_view call, const detail::Scene& scene, std::span<const BodyId> ids,
                     std::span<const float> xs, std::span<const float> ys) {
  const DefaultFloatMode mode;
  detail::require_lengths(call, {ids.size(), xs.size(), ys.size()});
  scene.bodies.require_ids(ids);
  const auto are_valid = [&](std::span<const float> values) {
    return scene.context.kernels.values_are_valid(values.data(), {0, values.size()},
                                                  max_coordinate);
  };
  if (!are_valid(xs)) detail::require_coordinates("xs", xs);
  if (!are_valid(ys)) detail::require_coordinates("ys", ys);
}

template <class Read>
void read_columns(const detail::Scene& scene, std::span<const BodyId> ids, std::span<float> xs,
                  std::span<float> ys, Read read) {
  scene.context.team.share(ids.size(), 65536, [=, &bodies = scene.bodies](detail::Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i) {
      const Vec2 value = read(bodies.index_of(ids[i]));
      xs[i] = value.x;
      ys[i] = value.y;
    }
  });
}

void set_body_and_shape(detail::Scene& scene, BodyId id, const Body& body, std::uint32_t shape) {
  const DefaultFloatMode mode;
  BodyStore::require(body, scene.shapes[shape].extent);
  scene.bodies.set(id.index, body, shape);
}

/// It is kept out of `set_position`, so that a game without characters does not pay for it.
GRAZE_NOINLINE void set_watched_position(detail::motion::MoveHistory& history, BodyStore& bodies,
                                         BodyId id, Vec2 position) {
  history.watch({&id, 1}, [&] { bodies.set_position(id.index, position); });
}

}  // namespace

World::World(const Options& options) {
  const DefaultFloatMode mode;
  state_ = std::make_unique<State>(options);
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

ShapeId World::add_shape(const Shape& shape) {
  GRAZE_TAP(add_shape)(shape);
  const DefaultFloatMode mode;
  return state_->shapes.add(shape);
}

const Shape& World::geometry(ShapeId id) const {
  state_->shapes.require(id);
  return state_->shapes.original(id.index);
}

void World::remove_shape(ShapeId id) {
  GRAZE_TAP(remove_shape)(id);
  state_->shapes.remove(id);
}
bool World::contains_shape(ShapeId id) const { return state_->shapes.contains(id); }

BodyId World::add_body(ShapeId shape, const Body& body) {
  BodyId id;
  add_bodies({&shape, 1}, {&body, 1}, {&id, 1});
  return id;
}

void World::add_bodies(std::span<const ShapeId> shapes, std::span<const Body> bodies,
                       std::span<BodyId> new_ids) {
  GRAZE_TAP(add_bodies)(shapes, bodies, new_ids);
  const DefaultFloatMode mode;
  detail::require_lengths("add_bodies", {shapes.size(), bodies.size(), new_ids.size()});
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    BodyStore::require(bodies[i], state_->shapes.at(shapes[i]).extent);
    state_->shapes.expect_body(shapes[i].index);
  }
  state_->bodies.make_room(bodies);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    new_ids[i] = state_->bodies.add(bodies[i], shapes[i].index);
  }
}

void World::remove_body(BodyId id) { remove_bodies({&id, 1}); }
void World::remove_bodies(std::span<const BodyId> ids) {
  GRAZE_TAP(remove_bodies)(ids);
  state_->bodies.remove(ids);
}

bool World::contains(BodyId id) const {
  GRAZE_TAP(contains)(id);
  return state_->bodies.contains(id);
}
std::size_t World::body_count() const { return state_->bodies.count(); }

void World::get_body_ids(std::vector<BodyId>& ids) const {
  GRAZE_TAP(get_body_ids)(ids);
  const BodyStore& bodies = state_->bodies;
  ids.clear();
  for (std::uint32_t body = 0; body < bodies.slot_count(); ++body) {
    if (bodies.roles[body] != detail::Role::removed) ids.push_back(bodies.id_of(body));
  }
}

Body World::body(BodyId id) const {
  GRAZE_TAP(body)(id);
  return state_->bodies.get(state_->bodies.index_of(id));
}

ShapeId World::shape(BodyId id) const {
  return state_->shapes.id_of(state_->bodies.traits[state_->bodies.index_of(id)].shape);
}

const Shape& World::geometry_of(BodyId id) const {
  return state_->shapes.original(shape(id).index);
}

void World::set_body(BodyId id, const Body& body) {
  GRAZE_TAP(set_body)(id, body);
  const std::uint32_t own_shape = shape(id).index;
  state_->mover.history.watch({&id, 1},
                              [&] { set_body_and_shape(state_->scene, id, body, own_shape); });
}
void World::set_shape(BodyId id, ShapeId shape) {
  GRAZE_TAP(set_shape)(id, shape);
  state_->shapes.require(shape);
  set_body_and_shape(state_->scene, id, body(id), shape.index);
}

void World::set_position(BodyId id, Vec2 position) {
  GRAZE_TAP(set_position)(id, position);
  detail::require_coordinate("position", position);
  const std::uint32_t body = state_->bodies.index_of(id);
  if (state_->mover.history.round() == 0) return state_->bodies.set_position(body, position);
  set_watched_position(state_->mover.history, state_->bodies, id, position);
}

void World::set_angle(BodyId id, float degrees) { set_angles({&id, 1}, {&degrees, 1}); }

void World::set_velocity(BodyId id, Vec2 velocity) {
  GRAZE_TAP(set_velocity)(id, velocity);
  detail::require_coordinate("velocity", velocity);
  state_->bodies.set_velocity(state_->bodies.index_of(id), velocity);
}

void World::set_enabled(BodyId id, bool enabled) { set_enabled({&id, 1}, enabled); }

void World::attach(BodyId child, BodyId parent, const Transform& offset) {
  GRAZE_TAP(attach)(child, parent, offset);
  const DefaultFloatMode mode;
  BodyStore& bodies = state_->bodies;
  bodies.require_ids(std::array{child, parent});
  state_->mover.history.watch({&child, 1},
                              [&] { bodies.attach(child.index, parent.index, offset); });
}

void World::detach(BodyId child) {
  GRAZE_TAP(detach)(child);
  const DefaultFloatMode mode;
  state_->bodies.detach(state_->bodies.index_of(child));
}

std::optional<BodyId> World::parent(BodyId child) const {
  const BodyStore& bodies = state_->bodies;
  const std::uint32_t index = bodies.families.parent_of(bodies.index_of(child));
  return index == detail::Families::none ? std::nullopt : std::optional(bodies.id_of(index));
}

void World::set_positions(std::span<const BodyId> ids, std::span<const float> xs,
                          std::span<const float> ys) {
  GRAZE_TAP(set_positions)(ids, xs, ys);
  require_columns("set_positions", state_->scene, ids, xs, ys);
  state_->mover.history.watch(ids,
                              [&] { state_->bodies.set_positions(ids, xs.data(), ys.data()); });
}

void World::set_angles(std::span<const BodyId> ids, std::span<const float> degrees) {
  GRAZE_TAP(set_angles)(ids, degrees);
  const DefaultFloatMode mode;
  detail::require_lengths("set_angles", {ids.size(), degrees.size()});
  state_->bodies.require_ids(ids);
  const bool are_finite =
      state_->scene.context.kernels.values_are_valid(degrees.data(), {0, degrees.size()}, FLT_MAX);
  if (!are_finite) std::for_each(degrees.begin(), degrees.end(), require_angle);
  state_->mover.history.watch(ids, [&] { state_->bodies.set_angles(ids, degrees.data()); });
}

void World::set_velocities(std::span<const BodyId> ids, std::span<const float> xs,
                           std::span<const float> ys) {
  GRAZE_TAP(set_velocities)(ids, xs, ys);
  require_columns("set_velocities", state_->scene, ids, xs, ys);
  state_->bodies.set_velocities(ids, xs.data(), ys.data());
}

void World::set_enabled(std::span<const BodyId> ids, bool enabled) {
  GRAZE_TAP_OVERLOAD(set_enabled, void(World::*)(std::span<const BodyId>, bool))(ids, enabled);
  state_->bodies.require_ids(ids);
  for (const BodyId id : ids) state_->bodies.set_enabled(id.index, enabled);
}

void World::get_positions(std::span<const BodyId> ids, std::span<float> xs,
                          std::span<float> ys) const {
  GRAZE_TAP(get_positions)(ids, xs, ys);
  detail::require_lengths("get_positions", {ids.size(), xs.size(), ys.size()});
  const BodyStore& bodies = state_->bodies;
  read_columns(state_->scene, ids, xs, ys,
               [&](std::uint32_t body) { return bodies.position(body); });
}

void World::get_velocities(std::span<const BodyId> ids, std::span<float> xs,
                           std::span<float> ys) const {
  GRAZE_TAP(get_velocities)(ids, xs, ys);
  detail::require_lengths("get_velocities", {ids.size(), xs.size(), ys.size()});
  const BodyStore& bodies = state_->bodies;
  read_columns(state_->scene, ids, xs, ys,
               [&](std::uint32_t body) { return bodies.velocities[body]; });
}

}  // namespace graze
