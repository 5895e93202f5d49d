#include "character/move_history.hpp"

#include <numbers>

#include "collide/plane.hpp"
#include "float_mode.hpp"
#include "shapes/slots.hpp"

namespace graze::detail::motion {
namespace {

template <class Record>
Buffer<Record> live_records(const Buffer<Record>& records, const BodyStore& bodies) {
  Buffer<Record> live;
  for (const Record& record : records) {
    if (bodies.contains(record.body)) live.push_back(record);
  }
  std::sort(live.begin(), live.end(),
            [](const Record& p, const Record& q) { return p.body < q.body; });
  return live;
}

template <class Record>
void assign_records(Buffer<Record>& records, Buffer<std::uint32_t>& numbers,
                    const Buffer<Record>& saved) {
  for (const Record& record : records) numbers[record.body.index] = 0;
  records.clear();
  for (const Record& record : saved) {
    records.push_back(record);
    numbers[record.body.index] = static_cast<std::uint32_t>(records.size());
  }
}

}  // namespace

void MoveHistory::add_last_move(std::uint32_t body) {
  extend(move_numbers_, scene_.bodies.slot_count());
  extend(clearings_, now_.moves.size() + 1);
  now_.moves.push_back({.body = {body, 0}});
  move_numbers_[body] = static_cast<std::uint32_t>(now_.moves.size());
}

void MoveHistory::list_pose(std::uint32_t body) {
  const BodyStore& bodies = scene_.bodies;
  if (bodies.is_dynamic(body) || bodies.traits[body].is_sensor) return;
  poses_.push_back({.body = bodies.id_of(body),
                    .position = bodies.position(body),
                    .angle = bodies.angles[body]});
}

void MoveHistory::list_poses(std::span<const BodyId> ids) {
  const Families& families = scene_.bodies.families;
  poses_.clear();
  for (const BodyId id : ids) {
    list_pose(id.index);
    if (!families.is_member(id.index)) continue;
    families.for_each_below(id.index,
                            [&](std::uint32_t child, std::uint32_t) { list_pose(child); });
  }
  make_room_for_previous_poses();
}

void MoveHistory::list_driven_poses() {
  const GroupTable& table = scene_.index.update();
  poses_.clear();
  for_each_group(table.movers() & ~table.sensors(), [&](std::size_t group) {
    const NumberedBoxes members = scene_.index.boxes(group);
    for (const std::uint32_t body : std::span(members.ids, members.count)) {
      const bool is_driven = scene_.bodies.traits[body].is_kinematic;
      if (is_driven && scene_.bodies.velocities[body] != Vec2{}) list_pose(body);
    }
  });
  make_room_for_previous_poses();
}

void MoveHistory::make_room_for_previous_poses() {
  if (poses_.size() == 0) return;
  extend(previous_pose_numbers_, scene_.bodies.slot_count());
  const auto is_new = [&](const PreviousPose& pose) {
    return previous_pose_numbers_[pose.body.index] == 0;
  };
  const auto more = static_cast<std::size_t>(std::count_if(poses_.begin(), poses_.end(), is_new));
  now_.previous_poses.reserve(now_.previous_poses.size() + more);
  now_.reaches.reserve(now_.reaches.size() + 1);
}

void MoveHistory::note_previous_poses(bool by_hand) {
  if (poses_.size() == 0) return;
  const DefaultFloatMode mode;
  const BodyStore& bodies = scene_.bodies;
  double furthest = 0;
  for (const PreviousPose& before : poses_) {
    const std::uint32_t body = before.body.index;
    const Real2 position = widen(bodies.position(body));
    const double way = length(position - widen(before.position));
    if (way == 0 && bodies.angles[body] == before.angle) continue;
    if (std::exchange(now_.has_move, false)) ++now_.round;
    if (bodies.traits[body].is_static) now_.static_round = now_.round;
    if (previous_pose_numbers_[body] == 0) {
      now_.previous_poses.push_back(before);
      previous_pose_numbers_[body] = static_cast<std::uint32_t>(now_.previous_poses.size());
    }
    PreviousPose& previous_pose = now_.previous_poses[previous_pose_numbers_[body] - 1];
    if (previous_pose.body != before.body || previous_pose.round != now_.round)
      previous_pose = before;
    previous_pose.round = now_.round;
    if (by_hand) previous_pose.placed += static_cast<float>(way);

    const Vec2 scale = bodies.traits[body].scale;
    const double arm = 2.5 * scene_.shapes[bodies.traits[body].shape].extent.reach *
                       std::max(std::fabs(scale.x), std::fabs(scale.y));
    const double turn = std::fabs(double{bodies.angles[body]} - previous_pose.angle);
    const double jump = std::max(previous_pose.placed - longest_placing(body), 0.0);
    furthest = std::max(furthest, length(position - widen(previous_pose.position)) - jump +
                                      arm * std::min(turn * (std::numbers::pi / 180), 1.0));
  }
  if (furthest <= 0) return;
  // Rounding up to a power of two keeps the list short.
  const double distance = std::ldexp(2, std::ilogb(furthest));
  Buffer<Reach>& reaches = now_.reaches;
  while (reaches.size() != 0 && reaches[reaches.size() - 1].distance <= distance) {
    reaches.resize(reaches.size() - 1);
  }
  reaches.push_back({now_.round, distance});
}

const PreviousPose* MoveHistory::previous_pose(std::uint32_t body, std::uint64_t after) const {
  if (body >= previous_pose_numbers_.size() || previous_pose_numbers_[body] == 0) return nullptr;
  const PreviousPose& previous_pose = now_.previous_poses[previous_pose_numbers_[body] - 1];
  return previous_pose.round > after && scene_.bodies.contains(previous_pose.body) ? &previous_pose
                                                                                   : nullptr;
}

double MoveHistory::reach(std::uint64_t after) const {
  for (const Reach& reach : now_.reaches) {
    if (reach.round > after) return reach.distance;
  }
  return 0;
}

double MoveHistory::longest_placing(std::uint32_t body) const {
  const BodyStore::Traits& traits = scene_.bodies.traits[body];
  const Box& box = scene_.shapes[traits.shape].outline.bounds;
  return 2 * std::max((double{box.max_x} - box.min_x) * std::fabs(traits.scale.x),
                      (double{box.max_y} - box.min_y) * std::fabs(traits.scale.y));
}

MoveHistory::Saved MoveHistory::save() const {
  return {.moves = live_records(now_.moves, scene_.bodies),
          .previous_poses = live_records(now_.previous_poses, scene_.bodies),
          .reaches = now_.reaches,
          .round = now_.round,
          .static_round = now_.static_round,
          .has_move = now_.has_move};
}

void MoveHistory::prepare_restore(const Saved& saved, std::size_t slots) {
  if (saved.moves.size() != 0) extend(move_numbers_, slots);
  if (saved.previous_poses.size() != 0) extend(previous_pose_numbers_, slots);
  if (saved.round == 0) return;
  now_.moves.reserve(saved.moves.size());
  extend(clearings_, saved.moves.size());
  now_.previous_poses.reserve(saved.previous_poses.size());
  now_.reaches.reserve(saved.reaches.size());
}

void MoveHistory::restore(const Saved& saved) {
  assign_records(now_.moves, move_numbers_, saved.moves);
  assign_records(now_.previous_poses, previous_pose_numbers_, saved.previous_poses);
  // The id of a shape may come to name another.
  for (Clearing& clearing : clearings_) clearing.key.static_version = 0;
  now_.reaches.clear();
  now_.reaches.append(saved.reaches.data(), saved.reaches.size());
  now_.round = saved.round;
  now_.static_round = saved.static_round;
  now_.has_move = saved.has_move;
}

}  // namespace graze::detail::motion
