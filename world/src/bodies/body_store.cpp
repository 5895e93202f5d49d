#include "bodies/body_store.hpp"

#include <algorithm>
#include <string>

#include "checks.hpp"
#include "compiler.hpp"

namespace graze::detail {
namespace {

Role role_of(bool enabled, bool is_static) {
  if (!enabled) return Role::disabled;
  return is_static ? Role::static_body : Role::moving_body;
}

bool is_one_way(const Body& body) { return body.one_way != Vec2{}; }

template <class Visit>
void for_each_column(BodyStore& bodies, Visit visit) {
  visit(bodies.origins);
  visit(bodies.angles);
  visit(bodies.velocities);
  visit(bodies.layers);
  visit(bodies.traits);
  visit(bodies.generations);
  visit(bodies.roles);
}

}  // namespace

void BodyStore::require(const Body& body, const ShapeInfo& shape) {
  require_transform({body.position, body.angle, body.scale}, shape.extent);
  require_coordinate("velocity", body.velocity);
  require_coordinate("one_way", body.one_way);
  if (!(std::isfinite(body.mass) && body.mass > 0)) {
    refuse("mass", body.mass, "it must be finite and above 0");
  }
  if (!(body.restitution >= 0 && body.restitution <= 1)) {
    refuse("restitution", body.restitution, "it must be from 0 to 1");
  }
}

void BodyStore::refuse_id(BodyId id) {
  throw Error("the body id is index " + std::to_string(id.index) + ", generation " +
              std::to_string(id.generation) +
              ", but that body was removed or was never in this world");
}

/// Ids usually come in the order of their bodies, and that case can be checked in lanes.
bool BodyStore::are_live_in_order(std::span<const BodyId> ids) const {
  const std::uint32_t first = ids.front().index;
  if (first + ids.size() > slot_count() || ids.back().index + 1 != first + ids.size()) return false;
  const std::uint32_t* const expected = &generations[first];
  std::uint32_t differences = 0;
  for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(ids.size()); ++i) {
    differences |= (ids[i].index ^ (first + i)) | (ids[i].generation ^ expected[i]);
    differences |= std::uint32_t{expected[i] == 0};
  }
  return differences == 0;
}

void BodyStore::require_ids(std::span<const BodyId> ids) const {
  constexpr std::size_t block = 512;
  std::size_t checked = 0;
  while (checked + block <= ids.size() && are_live_in_order(ids.subspan(checked, block)))
    checked += block;
  for (const BodyId id : ids.subspan(checked)) {
    if (!contains(id)) refuse_id(id);
  }
}

Body BodyStore::get(std::uint32_t index) const {
  return {.position = position(index),
          .angle = angles[index],
          .scale = traits[index].scale,
          .velocity = velocities[index],
          .mass = traits[index].mass,
          .restitution = traits[index].restitution,
          .layer = layers[index].layer,
          .mask = layers[index].mask,
          .is_static = traits[index].is_static,
          .enabled = is_enabled(index),
          .is_sensor = traits[index].is_sensor,
          .is_kinematic = traits[index].is_kinematic,
          .one_way = one_way(index)};
}

void BodyStore::make_room(std::span<const Body> more) {
  require_body_count(count_ + more.size());
  const std::size_t new_slots = more.size() - std::min(more.size(), free_.size());
  const std::size_t slots = slot_count() + new_slots;
  for_each_column(*this, [slots](auto& column) { column.reserve(slots); });
  changes.list.make_room(slots);
  if (slots > one_ways_.size() && std::any_of(more.begin(), more.end(), is_one_way)) {
    one_ways_.resize(slots);
  }
}

BodyId BodyStore::add(const Body& body, ShapeId id, const ShapeInfo& shape) {
  BodyId last{.index = static_cast<std::uint32_t>(slot_count()), .generation = 0};
  if (free_.size() == 0) {
    for_each_column(*this, [](auto& column) { column.push_back({}); });
  } else {
    last = free_[free_.size() - 1];
    // Free indices lie anywhere, so the columns of one that will soon be taken are fetched now.
    constexpr std::size_t ahead = 8;
    const std::uint32_t later = free_[free_.size() - std::min(ahead, free_.size())].index;
    for_each_column(*this, [later](auto& column) { GRAZE_PREFETCH_FOR_WRITE(&column[later]); });
    free_.resize(free_.size() - 1);
  }
  generations[last.index] = last.generation + 1;
  ++count_;
  ++additions_;
  set(last.index, body, id, shape);
  return id_of(last.index);
}

void BodyStore::remove(std::span<const BodyId> ids) {
  require_ids(ids);
  free_.reserve(free_.size() + ids.size());
  // Clearing the generations first shows up an id that is given twice.
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (std::exchange(generations[ids[i].index], 0) != 0) continue;
    for (const BodyId id : ids.first(i)) generations[id.index] = id.generation;
    throw Error("the body with index " + std::to_string(ids[i].index) +
                " is listed twice, but it can be removed only once");
  }
  // The free list is a stack, so this order lets the next bodies take the indices in the order
  // given. A pool that replaces some of its bodies then keeps its indices in the order of memory.
  for (std::size_t i = ids.size(); i-- > 0;) {
    set_role(ids[i].index, Role::removed);
    // An index that has run out of generations is never used again.
    if (ids[i].generation != UINT32_MAX) free_.push_back(ids[i]);
  }
  count_ -= ids.size();
}

void BodyStore::set(std::uint32_t index, const Body& body, ShapeId id, const ShapeInfo& shape) {
  if (is_one_way(body)) {
    if (index >= one_ways_.size()) one_ways_.resize(slot_count());
    one_ways_[index] = body.one_way;
  }
  origins[index] = {.x = body.position.x,
                    .y = body.position.y,
                    .radius = scale_radius(shape.extent.radius, body.scale),
                    .index = index};
  angles[index] = body.angle;
  velocities[index] = body.velocity;
  layers[index] = {.layer = body.layer, .mask = body.mask};
  traits[index] = {.scale = body.scale,
                   .shape = id.index,
                   .mass = body.mass,
                   .restitution = body.restitution,
                   .is_static = body.is_static,
                   .is_sensor = body.is_sensor,
                   .is_kinematic = body.is_kinematic,
                   .is_one_way = is_one_way(body)};
  set_role(index, role_of(body.enabled, body.is_static));
}

void BodyStore::set_enabled(std::uint32_t index, bool enabled) {
  const Role role = role_of(enabled, traits[index].is_static);
  if (role != roles[index]) set_role(index, role);
}

void BodyStore::set_role(std::uint32_t index, Role role) {
  if (roles[index] == Role::static_body) --static_count_;
  if (role == Role::static_body) ++static_count_;
  roles[index] = role;
  changes.mark(index, BodyChanges::edited);
}

/// Lists the bodies that change, until it is clear that most of the world's bodies will. From then
/// on, only static bodies are compared and listed.
template <class SetOne, class Overwrite>
void BodyStore::set_poses(std::span<const BodyId> ids, SetOne set_one, Overwrite overwrite) {
  constexpr std::size_t block = 32;
  const std::size_t listed_before = changes.list.bodies().size();
  std::size_t i = 0;
  while (i < ids.size() && !changes.all_moved) {
    const std::size_t end = std::min(i + block, ids.size());
    for (; i < end; ++i) set_one(i);
    const std::size_t listed = changes.list.bodies().size() - listed_before;
    // The next block could be the last that differs, so the guess counts for no more than 16 times
    // what has been seen.
    const std::size_t expected = std::min(listed * ids.size() / i, 16 * listed);
    if (listed >= block / 2 && 2 * expected > count_ - static_count_) mark_all_moved();
  }
  if (static_count_ == 0) {
    for (; i < ids.size(); ++i) overwrite(i);
  }
  for (; i < ids.size(); ++i) {
    if (roles[ids[i].index] == Role::static_body) {
      set_one(i);
    } else {
      overwrite(i);
    }
  }
}

void BodyStore::set_positions(std::span<const BodyId> ids, const float* xs, const float* ys) {
  const auto set_one = [&](std::size_t i) { set_position(ids[i].index, {xs[i], ys[i]}); };
  const auto overwrite = [=, column = origins.data()](std::size_t i) {
    const Vec2 position{xs[i], ys[i]};
    column[ids[i].index].x = position.x;
    column[ids[i].index].y = position.y;
  };
  set_poses(ids, set_one, overwrite);
}

void BodyStore::set_angles(std::span<const BodyId> ids, const float* degrees) {
  const auto set_one = [&](std::size_t i) { set_angle(ids[i].index, degrees[i]); };
  const auto overwrite = [=, column = angles.data()](std::size_t i) {
    column[ids[i].index] = degrees[i];
  };
  set_poses(ids, set_one, overwrite);
}

std::size_t BodyStore::bytes() const {
  return bytes_of(origins, angles, velocities, layers, traits, generations, roles, one_ways_, free_,
                  changes.list);
}

}  // namespace graze::detail
