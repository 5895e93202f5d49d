#include "bodies/body_index.hpp"
#include "compiler.hpp"

#include <algorithm>

namespace graze::detail {

void BodyIndex::apply_changes() {
  const std::lock_guard lock(mutex_);
  BodyChanges& changes = bodies_.changes;
  if (!changes.is_pending.load(std::memory_order_relaxed)) return;
  if (is_torn_) start_over();
  is_torn_ = true;
  if (group_of_.size() != bodies_.slot_count()) add_slots();

  // Indexes are dropped as early as possible, to spare them needless edits.
  if (changes.all_moved) unplace(table_.movers());
  constexpr std::size_t few_changes = 256;
  const auto prefetch_edited = [&] {
    if (changes.list.bodies().size() > few_changes) return;
    for (const std::uint32_t body : changes.list.bodies()) {
      if ((changes.list.marks()[body] & BodyChanges::edited) != 0) prefetch_member(body);
    }
  };
  prefetch_edited();
  for (const std::uint32_t body : changes.list.bodies()) {
    if ((changes.list.marks()[body] & BodyChanges::edited) != 0) regroup(body);
  }
  for_each_group(table_.in_use() & GroupTable::mixed,
                 [&](std::size_t group) { promote_common_keys(group); });
  if (changes.list.bodies().size() > LazyIndex::most_without_index)
    unplace_groups_that_mostly_moved();
  prefetch_edited();
  const std::span<const std::uint32_t> changed = changes.list.bodies();
  for (std::size_t i = 0; i < changed.size(); ++i) {
    prefetch_for(changed.subspan(i + 1));
    place_moved(changed[i]);
  }

  is_torn_ = false;
  changes.list.clear();
  changes.all_moved = false;
  changes.is_pending.store(false, std::memory_order_release);
}

void BodyIndex::move_body(std::uint32_t body, Vec2 position) {
  if (!can_move_in_place(body)) return bodies_.set_position(body, position);
  if (position == bodies_.position(body)) return;
  bodies_.origins[body].x = position.x;
  bodies_.origins[body].y = position.y;
  place_moved(body);
}

void BodyIndex::order_circles(std::size_t number) {
  const Group& group = *groups_[number];
  if (group.shaped_members != 0 || 2 * group.turnover <= group.boxes.size()) return;
  unplace(only_group(number));
  reorder_members(number);
}

void BodyIndex::start_over() {
  ++static_version_;
  table_ = {};
  groups_ = {};
  group_of_.clear();
  unplaced_ = 0;
  stale_pairs.everything = true;
  for (std::uint32_t body = 0; body < bodies_.slot_count(); ++body) {
    bodies_.changes.mark(body, BodyChanges::edited);
  }
}

void BodyIndex::add_slots() {
  const std::size_t before = group_of_.size();
  const std::size_t slots = bodies_.slot_count();
  stale_pairs.bodies.add_slots(slots);
  member_numbers_.resize(slots);
  shared_.id_count = slots;
  group_of_.resize(slots);
  std::fill(group_of_.begin() + before, group_of_.end(), no_group);
}

void BodyIndex::regroup(std::uint32_t body) {
  if (!stale_pairs.everything) stale_pairs.bodies.mark(body);
  const std::size_t group = group_of_[body];
  const bool is_enabled = bodies_.is_enabled(body);
  if (group != no_group) {
    groups_[group]->shaped_members -= placer_.is_centred_circle(body) ? 0 : 1;
    if (!is_enabled || !table_.is_own_group(group, bodies_.group_key(body))) leave(body);
  }
  if (!is_enabled) return;
  if (group_of_[body] == no_group) join(body);
  placer_.admit(body);
  groups_[group_of_[body]]->shaped_members += placer_.is_centred_circle(body) ? 0 : 1;
}

void BodyIndex::join(std::uint32_t body) {
  const GroupKey key = bodies_.group_key(body);
  const std::size_t number = table_.group_for(key);
  if (groups_[number] == nullptr) {
    groups_[number] = std::make_unique<Group>(shared_);
  }
  Group& group = *groups_[number];
  const std::size_t member = group.boxes.size();
  group.boxes.resize(member + 1);
  group.boxes.set(member, no_box, body);
  ++group.turnover;
  ++group.arrivals;
  table_.add_member(number, key);
  group_of_[body] = static_cast<std::uint8_t>(number);
  member_numbers_[body] = static_cast<std::uint32_t>(member);
}

/// The last member takes the place of the one that leaves.
void BodyIndex::leave(std::uint32_t body) {
  const std::size_t number = std::exchange(group_of_[body], no_group);
  note_change_in(number);
  Group& group = *groups_[number];
  const std::size_t last = group.boxes.size() - 1;
  group.index.move(body, group.boxes.box(member_numbers_[body]), no_box, last);
  const std::uint32_t last_body = group.boxes.ids()[last];
  group.boxes.set(member_numbers_[body], group.boxes.box(last), last_body);
  member_numbers_[last_body] = member_numbers_[body];
  group.boxes.resize(last);
  ++group.turnover;
  if (last == 0) {
    group.index.drop();
    table_.close(number);
  }
}

/// Layers are checked body by body in a mixed group, so it must not fill up with one kind of body.
void BodyIndex::promote_common_keys(std::size_t mixed) {
  Group& group = *groups_[mixed];
  if (group.arrivals < std::max(group.boxes.size() / 2, LazyIndex::most_without_index)) return;
  by_key_.clear();
  by_key_.append(group.boxes.ids(), group.boxes.size());
  const auto is_before = [&](std::uint32_t a, std::uint32_t b) {
    return std::pair(bodies_.layers[a].layer, bodies_.layers[a].mask) <
           std::pair(bodies_.layers[b].layer, bodies_.layers[b].mask);
  };
  std::sort(by_key_.begin(), by_key_.end(), is_before);
  for (std::uint32_t* first = by_key_.begin(); first != by_key_.end();) {
    std::uint32_t* const last = std::upper_bound(first, by_key_.end(), *first, is_before);
    if (last - first >= 16) promote({first, last});
    first = last;
  }
  group.arrivals = 0;
}

/// Gives the bodies of one key a group, if one is free or has under half as many members.
void BodyIndex::promote(std::span<const std::uint32_t> bodies) {
  evicted_.clear();
  if ((table_.in_use() | GroupTable::mixed) == ~GroupSet{0}) {
    Group* smallest = groups_[0].get();
    for_each_group(~GroupTable::mixed, [&](std::size_t group) {
      if (groups_[group]->boxes.size() < smallest->boxes.size()) smallest = groups_[group].get();
    });
    if (2 * smallest->boxes.size() >= bodies.size()) return;
    evicted_.append(smallest->boxes.ids(), smallest->boxes.size());
    smallest->shaped_members = 0;
    for (const std::uint32_t body : evicted_) leave(body);
  }
  const auto move = [&](std::uint32_t body) {
    bodies_.changes.list.mark(body, BodyChanges::edited);
    regroup(body);
  };
  std::for_each(bodies.begin(), bodies.end(), move);
  std::for_each(evicted_.begin(), evicted_.end(), move);
}

/// Bounding a whole group in lanes, and building its index again, beat following a quarter of it.
void BodyIndex::unplace_groups_that_mostly_moved() {
  std::array<std::size_t, max_groups + 1> moved{};
  for (const std::uint32_t body : bodies_.changes.list.bodies()) ++moved[group_of_[body]];
  for_each_group(table_.in_use(), [&](std::size_t group) {
    if (4 * moved[group] > groups_[group]->boxes.size()) unplace(only_group(group));
  });
}

void BodyIndex::unplace(GroupSet groups) {
  for_each_group(groups, [&](std::size_t group) { groups_[group]->index.drop(); });
  unplaced_ |= groups;
  stale_pairs.groups |= groups;
}

/// A move reads a body's columns, and from them finds its box and its cells. Each of those steps
/// misses the cache, so each is started some bodies before its turn.
void BodyIndex::prefetch_for(std::span<const std::uint32_t> later_bodies) {
  constexpr std::size_t ahead = 4;
  if (later_bodies.size() <= 2 * ahead) return;
  const std::uint32_t later = later_bodies[2 * ahead];
  GRAZE_PREFETCH(&group_of_[later]);
  GRAZE_PREFETCH(&member_numbers_[later]);
  GRAZE_PREFETCH(&bodies_.origins[later]);
  GRAZE_PREFETCH(placed().forms + later);
  GRAZE_PREFETCH(stale_pairs.bodies.marks() + later);

  prefetch_member(later_bodies[ahead]);
}

void BodyIndex::prefetch_member(std::uint32_t body) {
  const std::size_t number = group_of_[body];
  if (number == no_group || has_group(unplaced_.load(std::memory_order_relaxed), number)) return;
  const BoxColumns boxes = groups_[number]->boxes.view().boxes;
  for (const float* column : {boxes.min_x, boxes.min_y, boxes.max_x, boxes.max_y}) {
    GRAZE_PREFETCH(column + member_numbers_[body]);
  }
  groups_[number]->index.prefetch(box_around(bodies_.position(body), bodies_.position(body)));
}

GRAZE_FLATTEN void BodyIndex::place_moved(std::uint32_t body) {
  const std::size_t number = group_of_[body];
  if (number == no_group) return;
  note_change_in(number);
  mark_pairs_stale(body);
  if (has_group(unplaced_.load(std::memory_order_relaxed), number)) return;
  Group& group = *groups_[number];
  const Box box = placer_.place_one(body);
  const std::uint32_t member = member_numbers_[body];
  group.index.move(body, group.boxes.box(member), box, group.boxes.size());
  group.boxes.set_box(member, box);
}

void BodyIndex::place_groups(GroupSet groups) {
  const std::lock_guard lock(mutex_);
  const NoHostJobs while_locked;
  place_unshared(groups);
}

void BodyIndex::place_unshared(GroupSet groups) {
  for_each_group(groups & unplaced_ & table_.in_use(), [&](std::size_t number) {
    Group& group = *groups_[number];
    if (2 * group.turnover > group.boxes.size()) reorder_members(number);
    placer_.place_all(group.boxes, group.shaped_members == 0);
  });
  unplaced_.fetch_and(~groups, std::memory_order_release);
}

/// Placing is fastest when it reads the bodies in the order of memory, with like shapes together.
void BodyIndex::reorder_members(std::size_t number) {
  Group& group = *groups_[number];
  const std::span<std::uint32_t> members(group.boxes.ids(), group.boxes.size());
  if (group_of_.size() < 16 * members.size()) {
    // Each body is written, and only a member is kept, so this writes up to one item past the end.
    std::uint32_t* next = members.data();
    for (std::uint32_t body = 0; body < group_of_.size(); ++body) {
      *next = body;
      next += group_of_[body] == number ? 1 : 0;
    }
  }
  if (group.shaped_members != 0) placer_.gather_shapes(members);
  for (std::uint32_t member = 0; member < members.size(); ++member) {
    member_numbers_[members[member]] = member;
  }
  group.turnover = 0;
}

std::size_t BodyIndex::bytes() const {
  const std::lock_guard lock(mutex_);
  std::size_t bytes = bytes_of(placer_, group_of_, member_numbers_, by_key_, evicted_,
                               shared_.tree_addresses, shared_.builder, stale_pairs.bodies);
  for (const auto& group : groups_) {
    if (group != nullptr) bytes += bytes_of(group->boxes, group->index);
  }
  return bytes;
}

}  // namespace graze::detail
