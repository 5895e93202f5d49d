#pragma once

#include <atomic>
#include <bit>

#include "bodies/families.hpp"
#include "compiler.hpp"
#include "graze/body.hpp"
#include "shapes/shape_store.hpp"
#include "spatial/index/group_table.hpp"

namespace graze::detail {

/// What a body takes part in.
enum class Role : std::uint8_t { removed, disabled, static_body, moving_body };

inline Role role_of(bool enabled, bool is_static) {
  if (!enabled) return Role::disabled;
  return is_static ? Role::static_body : Role::moving_body;
}

inline Vec2 child_scale(Vec2 parent, const Transform& offset) {
  return {parent.x * offset.scale.x, parent.y * offset.scale.y};
}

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
    /// It is set for every child.
    bool is_kinematic;
    bool is_one_way : 1;
    bool has_user : 1;
    /// It raises no events of its own.
    bool is_quiet : 1;
  };

  explicit BodyStore(ShapeStore& shapes) : shapes_(shapes) {}
  /// Makes an empty store give out no id that another has given.
  void continue_after(const BodyStore& other);
  static constexpr std::uint32_t most_generations_used = UINT32_MAX / 4 * 3;

  /// Throws for a body that breaks a rule.
  static void require(const Body& body, Extent extent);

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
  /// It grows whenever an index may have come to name another body.
  [[nodiscard]] std::uint64_t additions() const { return additions_; }

  [[nodiscard]] Vec2 position(std::uint32_t i) const { return {origins[i].x, origins[i].y}; }
  [[nodiscard]] Transform transform(std::uint32_t i) const {
    return {.position = position(i), .angle = angles[i], .scale = traits[i].scale};
  }
  [[nodiscard]] Vec2 one_way(std::uint32_t i) const {
    return traits[i].is_one_way ? one_ways_[i] : Vec2{};
  }
  /// Whether any body has ever been one-way.
  [[nodiscard]] bool has_one_ways() const { return one_ways_.size() != 0; }
  /// Whether any body has ever been kinematic, or a child.
  [[nodiscard]] bool has_kinematics() const { return has_kinematics_; }
  [[nodiscard]] bool is_enabled(std::uint32_t i) const {
    return roles[i] == Role::static_body || roles[i] == Role::moving_body;
  }
  /// Whether their layers meet, and they are not of one family.
  [[nodiscard]] bool can_pair(std::uint32_t a, std::uint32_t b) const {
    return meet(layers[a], layers[b]) && families.root_of(a) != families.root_of(b);
  }
  /// Whether other bodies can push it: it is not static, kinematic, a sensor or a child.
  [[nodiscard]] bool is_dynamic(std::uint32_t i) const {
    return !traits[i].is_static && !traits[i].is_kinematic && !traits[i].is_sensor;
  }
  /// Whether a step lets others through it. Nothing pushes a child, so one that shoved others on
  /// behalf of a dynamic root would add energy without end.
  [[nodiscard]] bool acts_as_sensor(std::uint32_t i) const {
    return traits[i].is_sensor || (families.is_child(i) && is_dynamic(families.root_of(i)));
  }
  [[nodiscard]] bool raises_events(std::uint32_t a, std::uint32_t b) const {
    return all_raise_events() || !traits[a].is_quiet || !traits[b].is_quiet;
  }
  [[nodiscard]] bool all_raise_events() const { return quiet_count_ == 0; }
  [[nodiscard]] bool any_raises_events() const { return quiet_count_ != count_; }
  /// Throws for a child, which only its parent can move.
  void require_root(std::uint32_t i) const {
    if (families.is_child(i)) refuse_to_move(i);
  }
  [[nodiscard]] GroupKey group_key(std::uint32_t i) const {
    return {
        .layers = layers[i], .is_static = traits[i].is_static, .is_sensor = traits[i].is_sensor};
  }
  [[nodiscard]] Body get(std::uint32_t index) const;

  /// After this, adding these bodies cannot fail.
  void make_room(std::span<const Body> more);
  BodyId add(const Body& body, std::uint32_t shape);
  /// Removes all or none, and their descendants.
  void remove(std::span<const BodyId> ids);

  // The values must be valid. Children follow their parents, and placing a child throws.
  void set(std::uint32_t index, const Body& body, std::uint32_t shape);
  void set_enabled(std::uint32_t index, bool enabled);
  void set_position(std::uint32_t index, Vec2 position) {
    if (!families.is_member(index)) return write_position(index, position);
    const BodyId id = id_of(index);
    set_positions({&id, 1}, &position.x, &position.y);
  }
  void set_velocity(std::uint32_t index, Vec2 velocity) {
    if (!are_velocities_plain()) return set_watched_velocity(index, velocity);
    velocities[index] = velocity;
  }
  void set_positions(std::span<const BodyId> ids, const float* xs, const float* ys);
  void set_angles(std::span<const BodyId> ids, const float* degrees);
  void set_velocities(std::span<const BodyId> ids, const float* xs, const float* ys);

  /// Throws for a cycle, or for an offset that the child or its descendants cannot take.
  void attach(std::uint32_t child, std::uint32_t parent, const Transform& offset);
  void detach(std::uint32_t child);
  /// For a caller that has written to the positions and velocities of moving bodies.
  void carry_children();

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
  Families families;
  BodyChanges changes;
  /// The pose and velocity of a body that is not an enabled static one may change unlisted.
  UnsavedPages unsaved;

 private:
  friend class BodySaver;

  [[noreturn]] static void refuse_id(BodyId id);
  [[noreturn]] static void refuse_to_move(std::uint32_t child);
  [[nodiscard]] bool are_live_in_order(std::span<const BodyId> ids) const;

  /// A game may set every pose in every frame, and should pay only for those that differ. Bits are
  /// compared, since the caller's floating-point mode may call two small values equal.
  static bool same_bits(float a, float b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
  }
  void mark_moved(std::uint32_t index) {
    const bool is_static = roles[index] == Role::static_body;
    if (is_static) unsaved.mark(index);
    if (is_static || !changes.all_moved) changes.mark(index, BodyChanges::moved);
  }

  /// Whether a new velocity concerns no family and no snapshot.
  [[nodiscard]] bool are_velocities_plain() const {
    return families.empty() && !unsaved.is_listing;
  }
  GRAZE_NOINLINE void set_watched_velocity(std::uint32_t index, Vec2 velocity);

  // These change one body, whatever its family.
  void write(std::uint32_t index, const Body& body);
  void write_position(std::uint32_t index, Vec2 position) {
    if (same_bits(origins[index].x, position.x) && same_bits(origins[index].y, position.y)) return;
    origins[index].x = position.x;
    origins[index].y = position.y;
    mark_moved(index);
  }
  void write_angle(std::uint32_t index, float degrees) {
    if (same_bits(angles[index], degrees)) return;
    angles[index] = degrees;
    mark_moved(index);
  }
  template <class SetOne, class Overwrite>
  void set_poses(std::span<const BodyId> ids, SetOne set_one, Overwrite overwrite);
  void set_role(std::uint32_t index, Role role);

  void reserve_slots(std::size_t slots);
  void make_room_for_extras(const Body& body, std::size_t slots);
  void make_room_to_remove(std::size_t slots);
  void append_slot();
  /// Puts a body in a slot that is empty, and not among the free ones.
  void occupy(BodyId id, const Body& body, std::uint32_t shape);
  /// Frees a slot, and returns the shape that its body still holds.
  std::uint32_t vacate(BodyId id);

  static Families::Attachment attachment_of(const Body& body, const Transform& offset) {
    return {offset, body.is_static, body.is_kinematic, body.enabled};
  }
  void require_family_scale(std::uint32_t top, Vec2 scale, std::uint32_t shape) const;
  void require_family_edit(std::uint32_t index, const Body& body, std::uint32_t shape) const;
  /// Works out all that a body and its descendants take from their parents.
  void settle_family(std::uint32_t top);
  /// If a body is a root, this works out the poses and velocities of its descendants.
  void lead_family(std::uint32_t body);
  void lead_families(std::span<const BodyId> ids);
  void follow(std::uint32_t child, std::uint32_t parent);
  void cut_from_parent(std::uint32_t child);
  void remove_family_below(std::uint32_t top);

  ShapeStore& shapes_;
  // Each of these stays empty until some body has such a value.
  Buffer<Vec2> one_ways_;
  Buffer<std::uint64_t> users_;
  /// The generation of the last body in each free slot. It stays empty until one is removed.
  Buffer<std::uint32_t> last_generations_;
  FreeSlots free_;
  /// Every new body has a higher generation.
  std::uint32_t generations_used_ = 0;
  std::size_t count_ = 0;
  std::size_t static_count_ = 0;
  std::size_t quiet_count_ = 0;
  std::uint64_t additions_ = 0;
  bool has_kinematics_ = false;
};

}  // namespace graze::detail
