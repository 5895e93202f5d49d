#include <bit>
#include <initializer_list>

#include "graze/scenarios/generate.hpp"
#include "graze/scenarios/outline.hpp"

namespace graze::scenarios {
namespace {

class Hash {
 public:
  void add_whole(std::uint64_t whole) { state_ = mix(state_ + whole) + 1; }

  void add_reals(std::span<const float> values) {
    // Adding zero makes -0 into 0, which is the same coordinate.
    for (const float value : values) add_whole(std::bit_cast<std::uint32_t>(value + 0.0F));
  }
  void add(std::initializer_list<float> values) { add_reals(values); }

  void add_shape(const Shape& shape) {
    const Outline outline = outline_of(shape);
    add_whole(static_cast<std::uint64_t>(outline.kind));
    add({outline.radius});
    for (const Vec2 vertex : outline.vertices) add({vertex.x, vertex.y});
    for (const Path& path : outline.paths) add_whole(2 * path.end + (path.ends_part ? 1 : 0));
  }

  void add_body(const Body& body) {
    add({body.position.x, body.position.y, body.angle, body.scale.x, body.scale.y, body.velocity.x,
         body.velocity.y});
    add_whole(std::uint64_t{body.layer} << 32U | body.mask);
  }

  void add_calls(const Calls& calls) {
    add_whole(std::uint64_t{calls.sees} << 2U | (calls.walks ? 2U : 0U) |
              (calls.has_events ? 1U : 0U));
    if (calls.hitbox) add_shape(*calls.hitbox);
    for (const double amount : {calls.rays, calls.queries, calls.ray_length, calls.query_radius}) {
      add({static_cast<float>(amount)});
    }
  }

  /// What a group does not use adds nothing, so that a new key leaves old scenes their hashes.
  void add_group(const Group& group, const io::Scene& scene) {
    if (!group.turns.empty()) {
      const Body& body = scene.bodies[group.turns[0]];
      if (body.restitution != 1 || body.is_sensor) add({body.is_sensor ? -1 : body.restitution});
    }
    if (group.motion != Motion::wander) {
      add_whole(static_cast<std::uint64_t>(group.motion) + 4 * group.target.value_or(no_body));
      add({group.gravity});
    }
    if (group.jump != 0) add({group.jump});
    if (group.calls.any()) add_calls(group.calls);
    if (group.respawns == 0 && !group.movers) return;
    for (const std::uint32_t body : group.turns) add_whole(body);
    add({static_cast<float>(group.respawns), static_cast<float>(group.movers.value_or(-1))});
    for (const Home& home : group.vacancies) add({home.position.x, home.position.y});
  }

  void add_changes(const Script::Changes& changes) {
    for (const std::uint32_t slot : changes.removed) add_whole(slot);
    for (const Script::Spawn& spawn : changes.spawned) {
      add_whole(std::uint64_t{spawn.slot} << 32U | spawn.shape);
      add_body(spawn.body);
    }
    for (const Script::Motion& motion : changes.motions) {
      add_whole(motion.slot);
      add({motion.position.x, motion.position.y, motion.angle});
    }
  }

  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 1;
};

}  // namespace

std::uint64_t hash(const MovingScene& scene) {
  Hash sum;
  sum.add_whole(2 * scene.static_count + (scene.swept ? 1 : 0));
  for (const Shape& shape : scene.scene.shapes) sum.add_shape(shape);
  for (const std::uint32_t shape : scene.scene.shape_of) sum.add_whole(shape);
  for (const Body& body : scene.scene.bodies) sum.add_body(body);
  for (const Box& box : scene.limits) sum.add({box.min_x, box.min_y, box.max_x, box.max_y});
  sum.add_reals(scene.spin);
  for (const Group& group : scene.groups) sum.add_group(group, scene.scene);
  if (scene.settling_frames != 0) sum.add_whole(scene.settling_frames + (scene.rollback << 20U));
  if (scene.script) {
    for (const Script::Changes& changes : scene.script->frames) sum.add_changes(changes);
  }
  return sum.value();
}

std::uint64_t hash(const Batch& batch) {
  Hash sum;
  sum.add_whole(static_cast<std::uint64_t>(batch.kernel));
  if (batch.polygon) sum.add_shape(*batch.polygon);
  for (const Columns* side : {&batch.first, &batch.second}) {
    for (const auto* column : {&side->x, &side->y, &side->u, &side->v, &side->radius}) {
      sum.add_reals(*column);
    }
    for (const std::uint32_t offset : side->offsets) sum.add_whole(offset);
  }
  return sum.value();
}

std::uint64_t hash(const QueryScene& scene) {
  Hash sum;
  sum.add_whole(static_cast<std::uint64_t>(scene.query));
  for (const Box& box : scene.boxes) sum.add({box.min_x, box.min_y, box.max_x, box.max_y});
  if (scene.obstacle) sum.add_shape(*scene.obstacle);
  for (const Transform& pose : scene.obstacle_poses) sum.add({pose.angle});
  for (const Shape& caster : scene.casters) sum.add_shape(caster);
  const Crowd& crowd = scene.crowd;
  for (const auto* column : {&crowd.x, &crowd.y, &crowd.vx, &crowd.vy}) sum.add_reals(*column);
  for (const std::uint8_t tile : scene.level.tiles) sum.add_whole(tile);
  if (!scene.walkers.is_box_on_squares()) sum.add_shape(walker_shape(scene.walkers.shape));
  for (const Questions& round : scene.rounds) {
    for (const auto* column : {&round.x, &round.y, &round.u, &round.v}) sum.add_reals(*column);
    for (const std::uint32_t caster : round.caster) sum.add_whole(caster);
  }
  return sum.value();
}

}  // namespace graze::scenarios
