#include "snapshots/savers.hpp"

namespace graze::detail {

Body BodyRecord::body() const {
  return {.position = transform.position,
          .angle = transform.angle,
          .scale = transform.scale,
          .velocity = velocity,
          .mass = mass,
          .restitution = restitution,
          .layer = layers.layer,
          .mask = layers.mask,
          .is_static = has(is_static),
          .enabled = has(is_enabled),
          .is_sensor = has(is_sensor),
          .is_kinematic = has(is_kinematic),
          .one_way = one_way,
          .user = std::uint64_t{user_high} << 32U | user_low,
          .raises_events = has(raises_events)};
}

SavedBody BodySaver::saved_body(const BodyStore& store, std::uint32_t index) {
  BodyRecord record;
  if (store.roles[index] == Role::removed) {
    record.generation = store.last_generations_[index];
    return {.record = record};
  }
  const Body body = store.get(index);
  const auto flag = [](bool is_set, BodyRecord::Flag bit) {
    return is_set ? std::uint32_t{bit} : 0U;
  };
  record = {.generation = store.generations[index],
            .flags = BodyRecord::is_live | flag(body.enabled, BodyRecord::is_enabled) |
                     flag(body.is_static, BodyRecord::is_static) |
                     flag(body.is_sensor, BodyRecord::is_sensor) |
                     flag(body.is_kinematic, BodyRecord::is_kinematic) |
                     flag(body.raises_events, BodyRecord::raises_events),
            .shape = store.traits[index].shape,
            .parent = store.families.parent_of(index),
            .transform = {.scale = body.scale},
            .velocity = {},
            .mass = body.mass,
            .restitution = body.restitution,
            .layers = store.layers[index],
            .one_way = body.one_way,
            .user_low = static_cast<std::uint32_t>(body.user),
            .user_high = static_cast<std::uint32_t>(body.user >> 32U)};
  if (record.is_child()) {
    record.transform = store.families.attachments[index].offset;
  } else if (!record.has_motion()) {
    record.transform = store.transform(index);
    record.velocity = body.velocity;
  }
  return {.record = record, .geometry = ShapeSaver::geometry(store.shapes_, record.shape)};
}

SharedArray<SavedBody> BodySaver::slots_of(BodyStore& store, const SavedWorld& latest) {
  store.unsaved.make_room_to_list(store.slot_count());
  return latest.bodies.with(store.unsaved, store.slot_count(),
                            [&](std::uint32_t index) { return saved_body(store, index); });
}

void BodySaver::save(BodyStore& store, const SavedWorld& latest, SavedWorld& saved) {
  saved.bodies = slots_of(store, latest);
  saved.body_generations_used = store.generations_used_;

  // The bodies that have a motion are those that had one, but for the slots that changed.
  saved.motions.reserve(store.count() - store.static_count_);
  SavedMotion* next = saved.motions.data();
  const auto add = [&](std::uint32_t body) {
    *next++ = {body, store.position(body), store.angles[body], store.velocities[body]};
  };
  const SavedMotion* old = latest.motions.begin();
  saved.bodies.for_each_difference(latest.bodies, [&](std::uint32_t changed) {
    for (; old != latest.motions.end() && old->body <= changed; ++old) {
      if (old->body != changed) add(old->body);
    }
    if (saved.bodies[changed].record.has_motion()) add(changed);
  });
  for (; old != latest.motions.end(); ++old) add(old->body);
  saved.motions.resize(static_cast<std::size_t>(next - saved.motions.data()));
}

BodySaver::BodySaver(BodyStore& store, ShapeSaver& shapes, const SavedWorld& latest,
                     const SavedWorld& target)
    : store_(store), shapes_(shapes), target_(target) {
  add_slots(target.bodies.size());
  const SharedArray<SavedBody> now = slots_of(store, latest);
  now.for_each_difference(target.bodies, [&](std::uint32_t index) {
    changed_.push_back(index);
    const auto& [record, geometry] = target.bodies[index];
    if (!record.has(BodyRecord::is_live)) return;
    store.make_room_for_extras(record.body(), store.slot_count());
    if (record.is_child())
      store.families.make_room(std::size_t{std::max(index, record.parent)} + 1);
    if (geometry != now[index].geometry) shapes.expect_body(record.shape);
  });
}

/// A free slot that no body has ever had is as good as none, so slots are never taken away.
void BodySaver::add_slots(std::size_t slots) {
  store_.make_room_to_remove(std::max(slots, store_.slot_count()));
  if (slots <= store_.slot_count()) return;
  store_.reserve_slots(slots);
  while (store_.slot_count() < slots) {
    const auto index = static_cast<std::uint32_t>(store_.slot_count());
    store_.append_slot();
    store_.free_.insert(index);
    store_.set_role(index, Role::removed);
  }
}

void BodySaver::restore() noexcept {
  Families& families = store_.families;
  const auto has_member = [&] {
    return std::any_of(changed_.begin(), changed_.end(),
                       [&](std::uint32_t index) { return families.is_member(index); });
  };
  const bool had_member = has_member();
  for (const std::uint32_t index : changed_) empty_slot(index);
  shapes_.restore();
  for (const std::uint32_t index : changed_) fill_slot(index, target_.bodies[index].record);
  store_.generations_used_ = target_.body_generations_used;
  restore_motions();

  const bool families_changed = had_member || has_member();
  families.for_each_root([&](std::uint32_t root) {
    if (families_changed) {
      store_.settle_family(root);
    } else if (store_.roles[root] != Role::static_body) {
      store_.lead_family(root);
    }
  });
}

/// It leaves the slot out of the free ones.
void BodySaver::empty_slot(std::uint32_t index) {
  if (store_.families.is_child(index)) store_.cut_from_parent(index);
  if (store_.roles[index] != Role::removed) shapes_.release(store_.vacate(store_.id_of(index)));
  if (store_.last_generations_[index] != UINT32_MAX) store_.free_.erase(index);
}

void BodySaver::fill_slot(std::uint32_t index, const BodyRecord& record) {
  const bool is_live = record.has(BodyRecord::is_live);
  store_.last_generations_[index] = is_live ? 0 : record.generation;
  if (!is_live) {
    if (record.generation != UINT32_MAX) store_.free_.insert(index);
    return;
  }
  const Body body = record.body();
  store_.occupy({index, record.generation}, body, record.shape);
  if (!record.is_child()) return;
  store_.families.attachments[index] = BodyStore::attachment_of(body, record.transform);
  store_.families.link(index, record.parent);
}

void BodySaver::restore_motions() {
  const std::size_t many = store_.changes.list.bodies().size() + 16 + target_.motions.size() / 8;
  const SavedMotion* motion = target_.motions.begin();
  const SavedMotion* const end = target_.motions.end();
  for (; motion != end && !store_.changes.all_moved; ++motion) {
    store_.write_position(motion->body, motion->position);
    store_.write_angle(motion->body, motion->angle);
    store_.velocities[motion->body] = motion->velocity;
    if (store_.changes.list.bodies().size() > many) store_.mark_all_moved();
  }
  for (; motion != end; ++motion) {
    store_.origins[motion->body].x = motion->position.x;
    store_.origins[motion->body].y = motion->position.y;
    store_.angles[motion->body] = motion->angle;
    store_.velocities[motion->body] = motion->velocity;
  }
}

}  // namespace graze::detail
