#pragma once

#include <atomic>
#include <bit>

#include "bodies/change_list.hpp"
#include "graze/body.hpp"
#include "index/group_table.hpp"
#include "index/shape_store.hpp"

namespace graze::detail {

/// What a body takes part in.
enum class Role : std::uint8_t { removed, disabled, static_body, moving_body };

/// What has happened to the bodies since the BodyIndex last looked.
struct BodyChanges {
  enum Kind : std::uint8_t {
    /// Its position or angle changed.
    moved = 1,
    /// Anything else may have, or it was added or removed.
    edited = 2,
  };

  void mark(std::uint32_t body, Kind kind) {
    list.mark(body, kind);
    is_pending.store(true, std::memory_order_relaxed);
  }

  ChangeList list;
  /// So many have moved that the moves of bodies which are not static are no longer listed.
  bool all_moved = false;
  /// It is atomic because const calls read it, while one of them clears it.
  std::atomic<bool> is_pending = false;
};

/// The bodies of a World, in columns by `BodyId::index`. A change only writes a column and adds to
/// the list of changes. All else waits until a call needs it.
class BodyStore {
 public:
  /// What a frame seldom reads.
  struct Traits {
    Vec2 scale;
    std::uint32_t shape;
    float mass;
    float restitution;
    bool is_static;
    bool is_sensor;
    bool is_kinematic;
    bool is_one_way;
  };

  /// Throws for a body that breaks a rule.
  static void require(const Body& body, const ShapeInfo& shape);

  [[nodiscard]] bool contains(BodyId id) const {
    return id.index < slot_count() && id.generation != 0 && generations[id.index] == id.generation;
  }
  /// Throws for a stale id.
  [[nodiscard]] std::uint32_t index_of(BodyId id) const {
    if (!contains(id)) refuse_id(id);
    return id.index;
  }
  void require_ids(std::span<const BodyId> ids) const;
  [[nodiscard]] BodyId id_of(std::uint32_t index) const { return {index, generations[index]}; }

  [[nodiscard]] std::size_t count() const { return count_; }
  /// The length of the columns, which includes the slots of removed bodies.
  [[nodiscard]] std::size_t slot_count() const { return roles.size(); }
  /// How many bodies have ever been added.
  [[nodiscard]] std::uint64_t additions() const { return additions_; }

  [[nodiscard]] Vec2 position(std::uint32_t i) const { return {origins[i].x, origins[i].y}; }
  [[nodiscard]] Vec2 one_way(std::uint32_t i) const {
    return traits[i].is_one_way ? one_ways_[i] : Vec2{};
  }
  /// Whether any body has ever been one-way.
  [[nodiscard]] bool has_one_ways() const { return one_ways_.size() != 0; }
  [[nodiscard]] bool is_enabled(std::uint32_t i) const {
    return roles[i] == Role::static_body || roles[i] == Role::moving_body;
  }
  [[nodiscard]] GroupKey group_key(std::uint32_t i) const {
    return {
        .layers = layers[i], .is_static = traits[i].is_static, .is_sensor = traits[i].is_sensor};
  }
  [[nodiscard]] Body get(std::uint32_t index) const;

  /// After this, adding these bodies cannot fail.
  void make_room(std::span<const Body> more);
  BodyId add(const Body& body, ShapeId id, const ShapeInfo& shape);
  /// Removes all or none.
  void remove(std::span<const BodyId> ids);

  void set(std::uint32_t index, const Body& body, ShapeId id, const ShapeInfo& shape);
  void set_enabled(std::uint32_t index, bool enabled);
  void set_position(std::uint32_t index, Vec2 position) {
    if (same_bits(origins[index].x, position.x) && same_bits(origins[index].y, position.y)) return;
    origins[index].x = position.x;
    origins[index].y = position.y;
    mark_moved(index);
  }
  void set_angle(std::uint32_t index, float degrees) {
    if (same_bits(angles[index], degrees)) return;
    angles[index] = degrees;
    mark_moved(index);
  }
  // The same in bulk, for ids and values that are valid.
  void set_positions(std::span<const BodyId> ids, const float* xs, const float* ys);
  void set_angles(std::span<const BodyId> ids, const float* degrees);

  /// For a caller that has written to the poses of bodies which are not static.
  void mark_all_moved() {
    changes.all_moved = true;
    changes.is_pending.store(true, std::memory_order_relaxed);
  }

  [[nodiscard]] std::size_t bytes() const;

  Buffer<Origin> origins;
  Buffer<float> angles;
  Buffer<Vec2> velocities;
  Buffer<Layers> layers;
  Buffer<Traits> traits;
  /// It is 0 for a removed body.
  Buffer<std::uint32_t> generations;
  Buffer<Role> roles;
  BodyChanges changes;

 private:
  [[noreturn]] static void refuse_id(BodyId id);
  [[nodiscard]] bool are_live_in_order(std::span<const BodyId> ids) const;

  /// A game may set every pose in every frame, and should pay only for those that differ. Bits are
  /// compared, since the caller's floating-point mode may call two small values equal.
  static bool same_bits(float a, float b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
  }
  void mark_moved(std::uint32_t index) {
    const bool is_covered = changes.all_moved && roles[index] != Role::static_body;
    if (!is_covered) changes.mark(index, BodyChanges::moved);
  }
  template <class SetOne, class Overwrite>
  void set_poses(std::span<const BodyId> ids, SetOne set_one, Overwrite overwrite);
  void set_role(std::uint32_t index, Role role);

  /// It stays empty until some body is one-way.
  Buffer<Vec2> one_ways_;
  /// The last id of each free slot.
  Buffer<BodyId> free_;
  std::size_t count_ = 0;
  std::size_t static_count_ = 0;
  std::uint64_t additions_ = 0;
};

}  // namespace graze::detail
