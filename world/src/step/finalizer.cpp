#include "step/finalizer.hpp"

#include "pairs/sweeper.hpp"
#include "spatial/index/index_visits.hpp"

namespace graze::detail {
namespace {

/// A few passes cannot stop all the velocities of a deep crowd, so a body that is pressed keeps no
/// more speed than it has used. If that is less than its force adds in a step, it loses some more,
/// or else a pile would shiver for ever.
Real2 velocity_when_pressed(const StepBody& body, Real2 solved, Real2 used) {
  constexpr double kept_when_slow = 0.75;
  const double slow = body.rest_speed / steps_to_rest;
  // Each choice is a coin toss, hence the tables.
  const Real2 velocity =
      std::array{solved, used}[std::size_t{dot(used, used) < dot(solved, solved)}];
  return velocity *
         std::array{1.0, kept_when_slow}[std::size_t{dot(velocity, velocity) < slow * slow}];
}

}  // namespace

void Finalizer::finish(std::span<const std::uint32_t> members, const Solver& solver,
                       const WallContacts& walls) {
  if (members.empty()) return;
  find_limits(solver, walls);
  index_kinematic_bodies();
  const Team& team = scene_.context.team;
  const std::size_t workers = team.workers_for(members.size(), 2048);
  while (workers_.size() < workers) workers_.emplace_back(scene_);
  const double per_time = 1 / double{moving_.dt()};
  team.for_blocks(workers, members.size(), 2048, [&](Range range, std::size_t number) {
    Worker& worker = workers_[number];
    for (std::size_t i = range.begin; i < range.end; ++i) {
      const std::uint32_t body = members[i];
      solver.prefetch_result(members[std::min(i + 16, range.end - 1)]);
      const StepBody& moved = moving_[body];
      const SolverBody& solved = solver.result(body);
      const Real2 displacement = no_longer_than(widen(solved.displacement), distance_limit_);
      Real2 velocity = no_longer_than(widen(solved.velocity), speed_limit_);
      if (solver.was_paired(body)) {
        moving_.mark(body, MovingBodies::crowded);
        if (moved.rest_speed > 0 && moved.duration > 0)
          velocity = velocity_when_pressed(moved, velocity, displacement * per_time);
      }
      moving_.finish(body, end_of(body, displacement, walls, worker), velocity);
    }
  });
  slow_pushed_bodies(walls);
}

/// A wedge would turn a slow push into any speed. While a kinematic body pushes, no body gains on
/// the fastest, or it would gain again in every step.
void Finalizer::find_limits(const Solver& solver, const WallContacts& walls) {
  double pushing_speed = 0;
  float thickest = solver.thickest();
  walls.for_each_kinematic_push([&](std::uint32_t /*body*/, std::uint32_t pusher) {
    pushing_speed = std::max(pushing_speed, length(widen(moving_[pusher].velocity)));
    thickest = std::max(thickest, moving_[pusher].thickness);
  });
  const double fastest = solver.fastest();
  speed_limit_ = pushing_speed == 0 ? 2 * fastest : std::max(fastest, 2 * pushing_speed);
  distance_limit_ = speed_limit_ * moving_.dt() + thickest;
}

/// The body that is pushed keeps to its own limit, however fast others are.
void Finalizer::slow_pushed_bodies(const WallContacts& walls) {
  walls.for_each_kinematic_push([&](std::uint32_t body, std::uint32_t pusher) {
    const double limit = std::max(length(widen(scene_.bodies.velocities[body])),
                                  2 * length(widen(moving_[pusher].velocity)));
    if (moving_[pusher].velocity == Vec2{}) return;
    moving_[body].velocity = rounded(no_longer_than(widen(moving_[body].velocity), limit));
  });
}

void Finalizer::index_kinematic_bodies() {
  kinematic_boxes_.resize(0);
  const GroupTable& table = scene_.index.groups();
  const GroupSet solid = scene_.bodies.has_kinematics() ? table.movers() & ~table.sensors() : 0;
  for_each_group(solid & table.partners_of(solid), [&](std::size_t group) {
    const NumberedBoxes boxes = moving_.boxes_of(group);
    for (std::size_t i = 0; i < boxes.count; ++i) {
      if (scene_.bodies.is_dynamic(boxes.ids[i]) || scene_.bodies.acts_as_sensor(boxes.ids[i]))
        continue;
      const std::size_t count = kinematic_boxes_.size();
      kinematic_boxes_.resize(count + 1);
      kinematic_boxes_.set(count, box_at(boxes.boxes, i), boxes.ids[i]);
    }
  });
  const NumberedBoxes boxes = kinematic_boxes_.view();
  kinematic_ = boxes.count <= LazyIndex::most_without_index
                   ? without_index(boxes)
                   : kinematic_index_.build(scene_.context, boxes, builder_);
}

GRAZE_ALWAYS_INLINE inline Real2 Finalizer::end_of(std::uint32_t body, Real2 displacement,
                                                   const WallContacts& walls,
                                                   Worker& worker) const {
  const StepBody& moved = moving_[body];
  const Real2 start = widen(moved.position);
  const bool is_struck = moving_.is(body, MovingBodies::struck);
  // The search for candidates found all that the body can meet while it stays within this.
  const Real2 half_motion = moving_.motion_of(body) * 0.5;
  const double room = is_struck ? 0 : moved.margin + moved.slop;
  const bool strays = beyond(half_motion, displacement - half_motion) > room;
  if (strays && kinematic_.boxes.count != 0)
    displacement = stop_at_kinematic_bodies(body, displacement, worker);

  if (!moving_.is(body, MovingBodies::near_wall)) {
    if (!strays || worker.surroundings.walls_for(body) == 0) return start + displacement;
  } else if (!is_struck) {
    if (const std::optional<Vec2> end = walls.rest_on_planes(body, displacement))
      return widen(*end);
  }
  return widen(worker.surroundings.slide({body, start}, displacement));
}

/// Those that the body is inside of are passed over, since it is on its way out of them.
GRAZE_NOINLINE Real2 Finalizer::stop_at_kinematic_bodies(std::uint32_t body, Real2 displacement,
                                                         Worker& worker) const {
  const KernelTable& kernels = scene_.context.kernels;
  const Real2 start = widen(moving_[body].position);
  // A struck body is at the end of the step already, and the others must be too.
  const double time_left = moving_[body].duration;
  const auto as_seen_from = [&](Vec2 velocity) {
    return BodyAt{body, start - widen(velocity) * (moving_.dt() - time_left)};
  };
  const Box path =
      swept_box(shape_at(scene_, {body, start}).bounds(kernels), rounded(displacement));
  if (!scene_.is_active(path)) return displacement;
  worker.others.clear();
  for_items_in_box(kernels, kinematic_, path, [&](std::uint32_t other, const Box& trajectory) {
    if (!scene_.bodies.can_pair(body, other) || !scene_.is_active(trajectory)) return;
    if (worker.surroundings.way_out_of(other, as_seen_from(scene_.bodies.velocities[other])))
      return;
    worker.others.push_back(other);
  });
  for_each_platform(
      scene_, worker.others, [&](std::span<const std::uint32_t> pieces, Vec2 velocity) {
        const BodyAt at = as_seen_from(velocity);
        const Real2 carried = widen(velocity) * time_left;
        const Real2 motion = displacement - carried;
        motion::Solids& solids = worker.surroundings.among(pieces, at, motion, length(motion));
        displacement = solids.slide(at.position, motion) - at.position + carried;
      });
  return displacement;
}

std::size_t Finalizer::bytes() const {
  std::size_t bytes = bytes_of(kinematic_boxes_, kinematic_index_, builder_);
  for (const Worker& worker : workers_)
    bytes += sizeof worker + bytes_of(worker.surroundings, worker.others);
  return bytes;
}

}  // namespace graze::detail
