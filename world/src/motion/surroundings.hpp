#pragma once

// How motion reads a World's bodies: which of them block which, and what they touch in passing.

#include "bodies/scene.hpp"
#include "checks.hpp"
#include "narrowphase/configuration_space.hpp"
#include "pairs/event_log.hpp"

namespace graze::detail::motion {

inline constexpr std::uint32_t no_body = UINT32_MAX;

/// Whether impacts and overlaps move a body that is enabled.
inline bool is_dynamic(const BodyStore::Traits& traits) {
  return !traits.is_static && !traits.is_kinematic && !traits.is_sensor;
}

/// Whether two bodies that meet keep each other out during a step.
inline bool are_solid(const BodyStore::Traits& a, const BodyStore::Traits& b) {
  return !a.is_sensor && !b.is_sensor && (is_dynamic(a) || is_dynamic(b));
}

inline double inverse_mass(const BodyStore::Traits& traits) {
  return is_dynamic(traits) ? 1 / double{traits.mass} : 0;
}

/// A body that the index has placed, at another position.
inline PlacedShape shape_at(const Scene& scene, std::uint32_t body, Vec2 position) {
  PlacedShape shape = scene.index.placed()[body];
  shape.pose.position = position;
  return shape;
}

ObstacleTag tag_of(const BodyStore& bodies, std::uint32_t body);

void refuse_result(const char* what, std::uint32_t body, Vec2 result);

/// Rounds a body's new position or velocity, and throws if that is out of range.
inline Vec2 checked_result(const char* what, std::uint32_t body, Real2 value) {
  const Vec2 result = rounded(value);
  if (!in_range(result.x) || !in_range(result.y)) refuse_result(what, body, result);
  return result;
}

/// The bodies of a scene that are solid to one of them, as they stand.
class Surroundings final : public Obstacles {
 public:
  /// The static bodies that stop a body in a step. The index must be up to date.
  static Surroundings walls_of(const Scene& scene, std::uint32_t body);
  /// Makes it all that stops a body in move_and_slide.
  void set_to_solids_for(const Scene& in_scene, std::uint32_t moved) {
    const GroupTable& table = in_scene.index.groups();
    const bool is_sensor = has_group(table.sensors(), in_scene.index.group_of(moved));
    scene = &in_scene;
    body = moved;
    groups = is_sensor ? 0 : table.meeting(in_scene.bodies.layers[moved]) & ~table.sensors();
    ignored = no_body;
    heeds_region = false;
    ignores_one_ways = false;
    lift = 0;
  }

  [[nodiscard]] bool is_empty() const { return groups == 0; }

  const Scene* scene = nullptr;
  std::uint32_t body = no_body;
  GroupSet groups = 0;
  /// One more body to leave out.
  std::uint32_t ignored = no_body;
  bool heeds_region = false;
  bool ignores_one_ways = false;
  /// See MoveOptions::max_lift.
  float lift = 0;

 private:
  void visit_all(const Box& box, void* state, Visitor visitor) const override;
};

/// Appends the bodies of some groups that a body touches on a straight leg, of those that cannot
/// stop it or are one-way. They are taken to stand still.
void list_passes(const Scene& scene, std::uint32_t body, Vec2 from, Vec2 offset, GroupSet groups,
                 Buffer<Pair>& passes);

/// The groups in which `list_passes` could find something.
inline GroupSet passable_groups(const Scene& scene, std::uint32_t body, const EventLog& events) {
  const GroupTable& table = scene.index.groups();
  // Looking for one-way bodies costs a second search, so it waits until events are asked for.
  const bool passes_one_ways = events.is_tracking() && scene.bodies.has_one_ways();
  if (table.sensors() == 0 && !passes_one_ways) return 0;
  const BodyStore::Traits& traits = scene.bodies.traits[body];
  const GroupSet groups = traits.is_sensor || passes_one_ways ? table.in_use() : table.sensors();
  return groups & table.meeting(scene.bodies.layers[body]) &
         (traits.is_static ? table.movers() : table.in_use());
}

}  // namespace graze::detail::motion
