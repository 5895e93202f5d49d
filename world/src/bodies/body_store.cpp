#include "bodies/body_store.hpp"

#include <algorithm>
#include <string>

#include "checks.hpp"

namespace graze::detail {
namespace {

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

void BodyStore::require(const Body& body, Extent extent) {
  require_transform({body.position, body.angle, body.scale}, extent);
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
  Body body{.position = position(index),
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
            .one_way = one_way(index),
            .user = traits[index].has_user ? users_[index] : 0,
            .raises_events = !traits[index].is_quiet};
  if (families.is_child(index)) {
    const Families::Attachment& own = families.attachments[index];
    body.is_static = own.is_static;
    body.is_kinematic = own.is_kinematic;
    body.enabled = own.enabled;
  }
  return body;
}

void BodyStore::continue_after(const BodyStore& other) {
  generations_used_ = other.generations_used_;
  for (const auto* column : {&other.generations, &other.last_generations_}) {
    for (const std::uint32_t used : *column) generations_used_ = std::max(generations_used_, used);
  }
  // Billions of generations on, starting again is better than running out.
  if (generations_used_ > most_generations_used) generations_used_ = 0;
  additions_ = other.additions_;
}

void BodyStore::reserve_slots(std::size_t slots) {
  for_each_column(*this, [slots](auto& column) { column.reserve(slots); });
  changes.list.make_room(slots);
  unsaved.make_room(slots);
}

void BodyStore::make_room_for_extras(const Body& body, std::size_t slots) {
  if (is_one_way(body) && one_ways_.size() < slots) one_ways_.resize(slots);
  if (body.user != 0 && users_.size() < slots) users_.resize(slots);
}

void BodyStore::make_room(std::span<const Body> more) {
  require_body_count(count_ + more.size());
  const std::size_t slots = slot_count() + more.size() - std::min(more.size(), free_.size());
  if (slots > slot_count()) reserve_slots(slots);
  for (const Body& body : more) make_room_for_extras(body, slots);
}

void BodyStore::make_room_to_remove(std::size_t slots) {
  if (last_generations_.size() >= slots) return;
  free_.make_room(slots);
  extend(last_generations_, slots);
}

void BodyStore::append_slot() {
  for_each_column(*this, [](auto& column) { column.push_back({}); });
}

BodyId BodyStore::add(const Body& body, std::uint32_t shape) {
  BodyId id{.index = static_cast<std::uint32_t>(slot_count()), .generation = generations_used_ + 1};
  if (free_.size() == 0) {
    append_slot();
  } else {
    id.index = free_.lowest();
    id.generation = std::max(id.generation, last_generations_[id.index] + 1);
    free_.erase(id.index);
  }
  occupy(id, body, shape);
  return id;
}

void BodyStore::occupy(BodyId id, const Body& body, std::uint32_t shape) {
  generations[id.index] = id.generation;
  traits[id.index].shape = shape;
  shapes_.hold(shape);
  ++count_;
  ++additions_;
  write(id.index, body);
}

std::uint32_t BodyStore::vacate(BodyId id) {
  generations[id.index] = 0;
  last_generations_[id.index] = id.generation;
  // An index that has run out of generations is never used again.
  if (id.generation != UINT32_MAX) free_.insert(id.index);
  --count_;
  quiet_count_ -= traits[id.index].is_quiet ? 1 : 0;
  set_role(id.index, Role::removed);
  return traits[id.index].shape;
}

void BodyStore::remove(std::span<const BodyId> ids) {
  require_ids(ids);
  make_room_to_remove(slot_count());
  // Clearing the generations first shows up an id that is given twice.
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (std::exchange(generations[ids[i].index], 0) != 0) continue;
    for (const BodyId id : ids.first(i)) generations[id.index] = id.generation;
    throw Error("the body with index " + std::to_string(ids[i].index) +
                " is listed twice, but it can be removed only once");
  }
  for (const BodyId id : ids) {
    if (families.is_member(id.index)) remove_family_below(id.index);
    shapes_.release(vacate(id));
  }
}

void BodyStore::set(std::uint32_t index, const Body& body, std::uint32_t shape) {
  if (families.is_member(index)) require_family_edit(index, body, shape);
  make_room_for_extras(body, slot_count());
  const std::uint32_t old_shape = traits[index].shape;
  if (shape != old_shape) {
    shapes_.expect_body(shape);
    shapes_.hold(shape);
    shapes_.release(old_shape);
    traits[index].shape = shape;
  }
  write(index, body);
  if (families.is_child(index)) {
    families.attachments[index] = attachment_of(body, families.attachments[index].offset);
  }
  if (families.is_member(index)) settle_family(index);
}

void BodyStore::write(std::uint32_t index, const Body& body) {
  const std::uint32_t shape = traits[index].shape;
  if (is_one_way(body)) one_ways_[index] = body.one_way;
  if (body.user != 0) users_[index] = body.user;
  if (roles[index] != Role::removed && traits[index].is_quiet) --quiet_count_;
  if (!body.raises_events) ++quiet_count_;
  if (body.is_kinematic) has_kinematics_ = true;
  origins[index] = {.x = body.position.x,
                    .y = body.position.y,
                    .radius = scale_radius(shapes_[shape].extent.radius, body.scale),
                    .index = index};
  angles[index] = body.angle;
  velocities[index] = body.velocity;
  layers[index] = {.layer = body.layer, .mask = body.mask};
  traits[index] = {.scale = body.scale,
                   .shape = shape,
                   .mass = body.mass,
                   .restitution = body.restitution,
                   .is_static = body.is_static,
                   .is_sensor = body.is_sensor,
                   .is_kinematic = body.is_kinematic,
                   .is_one_way = is_one_way(body),
                   .has_user = body.user != 0,
                   .is_quiet = !body.raises_events};
  set_role(index, role_of(body.enabled, body.is_static));
}

void BodyStore::set_enabled(std::uint32_t index, bool enabled) {
  if (families.is_child(index)) {
    families.attachments[index].enabled = enabled;
    unsaved.mark(index);
  } else if (const Role role = role_of(enabled, traits[index].is_static); role != roles[index]) {
    set_role(index, role);
  }
  if (families.is_member(index)) settle_family(index);
}

void BodyStore::set_role(std::uint32_t index, Role role) {
  if (roles[index] == Role::static_body) --static_count_;
  if (role == Role::static_body) ++static_count_;
  roles[index] = role;
  changes.mark(index, BodyChanges::edited);
  unsaved.mark(index);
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
  for (std::size_t i = 0; !families.empty() && i < ids.size(); ++i) {
    const Vec2 now = position(ids[i].index);
    if (!same_bits(xs[i], now.x) || !same_bits(ys[i], now.y)) require_root(ids[i].index);
  }
  const auto set_one = [&](std::size_t i) { write_position(ids[i].index, {xs[i], ys[i]}); };
  const auto overwrite = [=, column = origins.data()](std::size_t i) {
    const Vec2 position{xs[i], ys[i]};
    column[ids[i].index].x = position.x;
    column[ids[i].index].y = position.y;
  };
  set_poses(ids, set_one, overwrite);
  lead_families(ids);
}

void BodyStore::set_angles(std::span<const BodyId> ids, const float* degrees) {
  for (std::size_t i = 0; !families.empty() && i < ids.size(); ++i) {
    if (!same_bits(degrees[i], angles[ids[i].index])) require_root(ids[i].index);
  }
  const auto set_one = [&](std::size_t i) { write_angle(ids[i].index, degrees[i]); };
  const auto overwrite = [=, column = angles.data()](std::size_t i) {
    column[ids[i].index] = degrees[i];
  };
  set_poses(ids, set_one, overwrite);
  lead_families(ids);
}

void BodyStore::set_watched_velocity(std::uint32_t index, Vec2 velocity) {
  if (families.is_child(index)) return;
  velocities[index] = velocity;
  if (roles[index] == Role::static_body) unsaved.mark(index);
  lead_family(index);
}

void BodyStore::set_velocities(std::span<const BodyId> ids, const float* xs, const float* ys) {
  const bool are_plain = are_velocities_plain();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::uint32_t index = ids[i].index;
    if (are_plain || (roles[index] != Role::static_body && !families.is_member(index))) {
      velocities[index] = {xs[i], ys[i]};
    } else {
      set_watched_velocity(index, {xs[i], ys[i]});
    }
  }
}

std::size_t BodyStore::bytes() const {
  return bytes_of(origins, angles, velocities, layers, traits, generations, roles, families,
                  one_ways_, users_, last_generations_, free_, changes.list);
}

}  // namespace graze::detail
