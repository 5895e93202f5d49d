#include "step/sensor_sweeps.hpp"

#include "collide/cast.hpp"
#include "pairs/sweeper.hpp"
#include "pairs/touching_pairs.hpp"

namespace graze::detail {
namespace {

/// `leg` is one after an impact, or null for a body's first.
Leg leg_or_first(const Scene& scene, const MovingBodies& moving, std::uint32_t body,
                 const Leg* leg) {
  if (leg != nullptr) return *leg;
  const Real2 start = widen(scene.bodies.position(body));
  if (scene.bodies.roles[body] == Role::static_body) return {.position = start, .motion = {}};
  const bool is_struck = moving.is(body, MovingBodies::struck);
  return {.position = start,
          .motion = is_struck ? widen(scene.bodies.velocities[body]) * moving.dt()
                              : moving.end_of(body) - start};
}

/// The search for candidates saw no more than the first leg of each trajectory.
void add_statics_along(const Scene& scene, const MovingBodies& moving,
                       const Trajectories& trajectories, const Trajectory& trajectory,
                       Candidates& candidates) {
  const std::uint32_t body = trajectory.body;
  const KernelTable& kernels = scene.context.kernels;
  const GroupTable& table = scene.index.groups();
  const bool may_pass_any = scene.bodies.has_one_ways() || scene.bodies.traits[body].is_sensor;
  const GroupSet groups = (may_pass_any ? table.in_use() : table.sensors()) & table.statics() &
                          table.meeting(scene.bodies.layers[body]);
  if (groups == 0) return;
  double end = 1;
  for (const Leg* later = trajectories.leg(trajectory.leg);;
       later = trajectories.leg(later->previous)) {
    const Leg leg = leg_or_first(scene, moving, body, later);
    const Box start = shape_at(scene, {body, leg.position}).bounds(kernels);
    const Vec2 motion = rounded(leg.at(end) - leg.position);
    for_each_group(groups, [&](std::size_t group) {
      for_items_along(kernels, scene.index.view(group), start, motion,
                      [&](std::uint32_t fixed, const Box& /*box*/) {
                        if (scene.bodies.can_pair(body, fixed))
                          candidates.add_if_passable(body, fixed, swept_box(start, motion));
                      });
    });
    if (later == nullptr) return;
    end = leg.start;
  }
}

/// Goes back through the times at which either body was deflected.
void note_pass(const Scene& scene, const MovingBodies& moving, const Trajectories& trajectories,
               Pair pair, HitLog& hit_log) {
  const auto last_leg = [&](std::uint32_t body) {
    const bool is_static = scene.bodies.roles[body] == Role::static_body;
    return leg_or_first(scene, moving, body, is_static ? nullptr : trajectories.latest_leg(body));
  };
  Leg a = last_leg(pair.a);
  Leg b = last_leg(pair.b);
  const bool has_sensor =
      scene.bodies.acts_as_sensor(pair.a) || scene.bodies.acts_as_sensor(pair.b);
  for (double end = 1;;) {
    const double start = std::max(a.start, b.start);
    const ShapeHit hit =
        cast_shape(scene.context.kernels, shape_at(scene, {pair.a, a.at(start)}),
                   rounded(a.motion * (end - start)), shape_at(scene, {pair.b, b.at(start)}),
                   rounded(b.motion * (end - start)));
    if (hit.is_hit() && hit.t > 0 && has_sensor) {
      const Real2 normal = -widen(hit.normal);
      hit_log.add_hit(pair, start + hit.t * (end - start), hit.point, normal,
                      dot(normal, a.motion - b.motion) / moving.dt());
    } else if (hit.is_hit()) {
      hit_log.add_touch(pair.a, pair.b);
    }
    if (start == 0) return;
    while (a.start == start) a = leg_or_first(scene, moving, pair.a, trajectories.leg(a.previous));
    while (b.start == start) b = leg_or_first(scene, moving, pair.b, trajectories.leg(b.previous));
    end = start;
  }
}

}  // namespace

/// A rider stays behind during a step, and is carried by its next move. What moves with its floor
/// only seems to pass it.
bool SensorSweeps::rides_with(std::uint32_t character, std::uint32_t piece) const {
  const BodyStore& bodies = scene_.bodies;
  const motion::LastMove* const last = history_.last_move(character);
  if (last == nullptr || !bodies.contains(last->floor) || last->floor.index == piece ||
      bodies.traits[piece].is_sensor)
    return false;
  const auto shift_of = [&](std::uint32_t body) {
    const motion::PreviousPose* const previous_pose = history_.previous_pose(body, last->round);
    const Vec2 from = previous_pose != nullptr ? previous_pose->position : bodies.position(body);
    const Vec2 velocity = bodies.traits[body].is_static ? Vec2{} : bodies.velocities[body];
    return widen(bodies.position(body)) - widen(from) + widen(velocity) * moving_.dt();
  };
  const Real2 carried = shift_of(last->floor.index);
  return bodies.families.root_of(piece) == bodies.families.root_of(last->floor.index) ||
         taxicab_length(shift_of(piece) - carried) < taxicab_length(carried) / 64;
}

void SensorSweeps::screen() {
  const auto is_convex_mover = [&](std::uint32_t body) {
    return scene_.bodies.roles[body] == Role::moving_body && moving_[body].vertex_count != 0;
  };
  screened_.clear();
  keep_pairs(candidates_.passable, [&](Pair pair) {
    if (rides_with(pair.a, pair.b) || rides_with(pair.b, pair.a)) return false;
    const bool fits_lanes = is_convex_mover(pair.a) && is_convex_mover(pair.b);
    if (fits_lanes) screened_.push_back(pair);
    return !fits_lanes;
  });
  moving_.classify({screened_.data(), screened_.size()}, findings_);
}

void SensorSweeps::note(const Trajectories& trajectories) {
  for (std::size_t i = 0; i < screened_.size(); ++i) {
    const Pair pair = screened_[i];
    if ((findings_[i] & starts_inside) != 0 && !moving_.is_either(pair, MovingBodies::struck)) {
      hit_log_.add_touch(pair.a, pair.b);
    } else if (findings_[i] != 0 || moving_.is_either(pair, MovingBodies::has_met)) {
      storage_of(candidates_.passable).push_back(pair);
    }
  }
  if (scene_.index.groups().statics() != 0) {
    for (const Trajectory& trajectory : trajectories.all())
      add_statics_along(scene_, moving_, trajectories, trajectory, candidates_);
  }
  candidates_.passable.sort();
  Pair last{};
  for (const Pair pair : candidates_.passable) {
    if (std::exchange(last, pair) != pair) note_pass(scene_, moving_, trajectories, pair, hit_log_);
  }
}

}  // namespace graze::detail
