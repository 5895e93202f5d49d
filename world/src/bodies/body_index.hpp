#pragma once

#include <memory>
#include <mutex>

#include "bodies/body_placer.hpp"
#include "spatial/index/index_visits.hpp"
#include "spatial/index/lazy_index.hpp"

namespace graze::detail {

/// The bodies whose pairs may have changed since they were last found.
struct StalePairs {
  /// Nothing is listed while this is set.
  bool everything = true;
  /// Groups in which most bodies have moved. Their members need not be listed.
  GroupSet groups = 0;
  ChangeList bodies;
};

/// Where the enabled bodies are: their groups, their boxes, and an index of each group that is
/// asked about often. It follows the BodyStore's changes lazily, and only for the groups asked for.
///
/// While no body changes, any number of threads may use it at once. The first to need something
/// makes it under a lock, and the rest find it made.
class BodyIndex {
 public:
  /// Without indexes, every question is a scan, as Method::naive asks.
  BodyIndex(const Context& context, const ShapeStore& shapes, BodyStore& bodies,
            bool builds_indexes)
      : context_(context),
        bodies_(bodies),
        builds_indexes_(builds_indexes),
        placer_(context, shapes, bodies) {}

  /// Takes in the list of changes. All else here needs this first, and so does not call it.
  const GroupTable& update() {
    if (bodies_.changes.is_pending.load(std::memory_order_acquire)) apply_changes();
    return table_;
  }

  [[nodiscard]] bool builds_indexes() const { return builds_indexes_; }

  /// The groups as of the last update.
  [[nodiscard]] const GroupTable& groups() const { return table_; }

  /// It is above 0, and grows whenever a static solid comes, goes or changes.
  [[nodiscard]] std::uint64_t static_version() const { return static_version_; }

  /// Sets the position of a body that is placed, while no change is pending. Unless its group has
  /// an index, that takes no lock and leaves no change pending, which matters to a run of single
  /// moves.
  void move_body(std::uint32_t body, Vec2 position);
  /// The same for an upright box whose new bounds the caller has worked out.
  void move_box(std::uint32_t body, Vec2 position, const Box& bounds) {
    const std::size_t group = group_of_[body];
    if (!can_move_in_place(body)) return bodies_.set_position(body, position);
    if (position == bodies_.position(body)) return;
    bodies_.origins[body].x = position.x;
    bodies_.origins[body].y = position.y;
    mark_pairs_stale(body);
    placer_.shift(body, position);
    groups_[group]->boxes.set_box(member_numbers_[body], bounds);
  }

  /// Makes the boxes and the placed shapes of some groups current.
  void place(GroupSet groups) {
    if ((unplaced_.load(std::memory_order_acquire) & groups) != 0) place_groups(groups);
  }
  /// The same for a call that has the World to itself. It takes no lock, so it may use the host's
  /// threads.
  void place_unshared(GroupSet groups);

  /// Puts a group of centred circles in the order of memory, if many have come or gone. A step
  /// bounds them without placing them, so they may have no other chance.
  void order_circles(std::size_t number);

  /// A group's boxes, placed, and its index if it has one or now deserves one. `scans` is what the
  /// caller's work would cost without an index. A static group is expected to last, so it gets its
  /// index at once.
  IndexView view(std::size_t group, std::size_t scans = 1) {
    place(only_group(group));
    if (!builds_indexes_) return without_index(boxes(group));
    return groups_[group]->index.view(
        boxes(group), has_group(table_.statics(), group) ? LazyIndex::scans_per_build : scans);
  }

  /// Starts to load the cells of a box, so that those misses overlap with the update's. It is only
  /// for a call that has the World to itself.
  void prefetch(const Box& box, std::uint32_t mask) const {
    if (!bodies_.changes.is_pending.load(std::memory_order_relaxed) || is_torn_) return;
    for_each_group(table_.on_layers(mask),
                   [&](std::size_t group) { groups_[group]->index.prefetch(box); });
  }

  /// Calls visit(body, box) for the bodies of some groups whose boxes overlap a box. A mixed group
  /// has bodies of many layers, so the caller must still check each body's own.
  template <class Visit>
  void for_each_in(const Box& box, GroupSet groups, Visit visit) {
    for_each_group(groups, [&](std::size_t group) {
      for_items_in_box(context_.kernels, view(group), box, visit);
    });
  }

  // Boxes and shapes are those of the last placing.
  [[nodiscard]] PlacedBodies placed() const { return placer_.placed(); }
  [[nodiscard]] NumberedBoxes boxes(std::size_t group) const {
    return groups_[group]->boxes.view();
  }
  [[nodiscard]] Box box_of(std::uint32_t body) const {
    return groups_[group_of_[body]]->boxes.box(member_numbers_[body]);
  }

  /// A body that is removed or disabled has `no_group`.
  [[nodiscard]] std::size_t group_of(std::uint32_t body) const { return group_of_[body]; }
  /// A body's place among the boxes of its group.
  [[nodiscard]] std::size_t member_number(std::uint32_t body) const {
    return member_numbers_[body];
  }
  static constexpr std::uint8_t no_group = max_groups;
  [[nodiscard]] bool has_only_centred_circles(GroupSet groups) const {
    std::size_t shaped = 0;
    for_each_group(groups, [&](std::size_t group) { shaped += groups_[group]->shaped_members; });
    return shaped == 0;
  }

  /// Whoever keeps pairs reads this, and clears it.
  StalePairs stale_pairs;

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Group {
    explicit Group(LazyIndex::Shared& shared) : index(shared) {}

    /// The ids are body indices. A member that has just joined has `no_box`.
    BoxBuffers boxes;
    LazyIndex index;
    /// How many members are not centred circles.
    std::size_t shaped_members = 0;
    /// How many have come or gone since the members were last put in a good order.
    std::size_t turnover = 0;
    /// How many have come since a mixed group was last searched for common keys.
    std::size_t arrivals = 0;
  };

  [[nodiscard]] bool can_move_in_place(std::uint32_t body) const {
    const std::size_t group = group_of_[body];
    return !groups_[group]->index.is_built() && !has_group(table_.statics(), group) &&
           !bodies_.families.is_member(body);
  }
  void mark_pairs_stale(std::uint32_t body) {
    if (stale_pairs.everything || has_group(stale_pairs.groups, group_of_[body])) return;
    stale_pairs.bodies.mark(body);
  }
  void note_change_in(std::size_t group) {
    static_version_ += has_group(table_.statics() & ~table_.sensors(), group) ? 1 : 0;
  }
  void apply_changes();
  void start_over();
  void add_slots();
  void regroup(std::uint32_t body);
  void join(std::uint32_t body);
  void leave(std::uint32_t body);
  void promote_common_keys(std::size_t mixed);
  void promote(std::span<const std::uint32_t> bodies);
  void unplace_groups_that_mostly_moved();
  void unplace(GroupSet groups);
  void prefetch_for(std::span<const std::uint32_t> later_bodies);
  void prefetch_member(std::uint32_t body);
  void place_moved(std::uint32_t body);

  void place_groups(GroupSet groups);
  void reorder_members(std::size_t number);

  const Context& context_;
  BodyStore& bodies_;
  bool builds_indexes_;
  BodyPlacer placer_;
  GroupTable table_;
  std::uint64_t static_version_ = 1;
  std::array<std::unique_ptr<Group>, max_groups> groups_;
  // These two are by body.
  Buffer<std::uint8_t> group_of_;
  Buffer<std::uint32_t> member_numbers_;
  /// Room for `promote_common_keys`.
  Buffer<std::uint32_t> by_key_;
  Buffer<std::uint32_t> evicted_;

  mutable std::mutex mutex_;
  LazyIndex::Shared shared_{.context = context_, .mutex = mutex_};
  /// The groups whose boxes must all be made again before they are used.
  std::atomic<GroupSet> unplaced_ = 0;
  /// Set while changes are applied, and so left set if memory runs out on the way.
  bool is_torn_ = false;
};

}  // namespace graze::detail
