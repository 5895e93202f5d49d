#include "character/mover.hpp"

namespace graze::detail::motion {
namespace {

/// A thread is worth waking for this many moves.
constexpr std::size_t moves_per_task = 128;

/// That of a disabled body.
Move no_move(const BodyStore& bodies, std::uint32_t body) {
  return {.position = bodies.position(body)};
}

void place_group_of(const Scene& scene, std::uint32_t body) {
  scene.index.update();
  scene.index.place(only_group(scene.index.group_of(body)));
}

}  // namespace

void Mover::add_workers(std::size_t count) {
  while (workers_.size() < count) workers_.push_back(std::make_unique<Character>(scene_, history));
}

Move Mover::move(std::uint32_t body, Vec2 motion, const MoveOptions& options) {
  if (workers_.empty()) add_workers(1);
  Character& character = *workers_.front();
  Move move = character.blank;
  move.position = scene_.bodies.position(body);
  if (!scene_.bodies.is_enabled(body)) return move;
  place_group_of(scene_, body);
  history.make_room(body);
  Buffer<Pair>& touches = character.touches;
  touches.clear();
  Clearing& clearing = history.clearing(body);
  const LastMove& kept =
      character.move(body, motion, options, options.previous_floor, move, &clearing);
  if (touches.size() != 0) events_.reserve_touches(touches.size());

  const Vec2 end = move.position;
  if (clearing.core != no_box && scene_.index.placed().forms[body] != Form::centred_circle) {
    // This rounds just as placing the shape there would.
    const Box& core = clearing.core;
    const Box placed{core.min_x + end.x, core.min_y + end.y, core.max_x + end.x,
                     core.max_y + end.y};
    scene_.index.move_box(body, end, grown(placed, clearing.radius));
  } else {
    scene_.index.move_body(body, end);
  }
  if (touches.size() != 0) events_.note_touches({touches.data(), touches.size()});
  history.begin_moves();
  history.note(kept);
  return move;
}

Move Mover::test(std::uint32_t body, Vec2 motion, const MoveOptions& options) const {
  Move move = no_move(scene_.bodies, body);
  if (!scene_.bodies.is_enabled(body)) return move;
  place_group_of(scene_, body);
  std::unique_lock lock(mutex_);
  if (testers_.empty()) testers_.push_back(std::make_unique<Character>(scene_, history));
  std::unique_ptr<Character> character = std::move(testers_.back());
  testers_.pop_back();
  lock.unlock();
  character->touches.clear();
  character->move(body, motion, options, options.previous_floor, move, nullptr);
  lock.lock();
  testers_.push_back(std::move(character));
  return move;
}

GroupSet Mover::admit(std::span<const BodyId> ids, const MoveOptions& options) {
  const BodyStore& bodies = scene_.bodies;
  listed_.clear();
  listed_.make_room(bodies.slot_count());
  layer_sets_.clear();
  const auto enlist = [&](std::uint32_t body, std::uint32_t root) {
    if (!bodies.is_enabled(body) || bodies.traits[body].is_sensor) return;
    LayerSet* set = layer_sets_.begin();
    while (set != layer_sets_.end() && set->layers != bodies.layers[body]) ++set;
    if (set == layer_sets_.end()) return layer_sets_.push_back({bodies.layers[body], root, root});
    if (set->other == set->first) set->other = root;
  };
  GroupSet groups = 0;
  for (const BodyId id : ids) {
    const std::uint32_t body = id.index;
    if (listed_.marks()[body] != 0) {
      throw Error("the body with index " + std::to_string(body) +
                  " is listed twice, but move_each can move it only once");
    }
    listed_.mark(body);
    history.make_room(body);
    if (bodies.is_enabled(body)) groups |= only_group(scene_.index.group_of(body));
    enlist(body, body);
    if (!bodies.families.is_member(body)) continue;
    bodies.require_root(body);
    bodies.families.for_each_below(body, [&](std::uint32_t child, auto) { enlist(child, body); });
  }

  for (const LayerSet& set : layer_sets_) {
    const Layers moving{set.layers.layer, options.mask.value_or(set.layers.mask)};
    for (const LayerSet& met : layer_sets_) {
      const std::uint32_t other = met.first != set.first ? met.first : met.other;
      if (other == set.first || !meet(moving, met.layers)) continue;
      throw Error("the bodies with indices " + std::to_string(set.first) + " and " +
                  std::to_string(other) +
                  " are solid to each other, but move_each needs layers or a mask that part them");
    }
  }
  return groups;
}

void Mover::move_each(std::span<const BodyId> ids, const float* xs, const float* ys, Move* moves,
                      const MoveOptions& options) {
  BodyStore& bodies = scene_.bodies;
  const Team& team = scene_.context.team;
  const GroupTable& table = scene_.index.update();
  const GroupSet groups = admit(ids, options);
  scene_.index.place_unshared(groups | table.statics());
  const std::size_t workers = team.workers_for(ids.size(), moves_per_task);
  add_workers(workers);
  for (const auto& worker : workers_) worker->touches.clear();
  outcomes_.reset(ids.size());
  xs_.reset(ids.size());
  ys_.reset(ids.size());

  team.for_blocks(workers, ids.size(), moves_per_task, [&](Range range, std::size_t worker) {
    Character& character = *workers_[worker];
    for (std::size_t i = range.begin; i < range.end; ++i) {
      const std::uint32_t body = ids[i].index;
      auto& [move, kept] = outcomes_[i];
      move = character.blank;
      move.position = bodies.position(body);
      if (bodies.is_enabled(body)) {
        kept = character.move(body, {xs[i], ys[i]}, options, moves[i].floor, move,
                              &history.clearing(body));
      }
      xs_[i] = move.position.x;
      ys_[i] = move.position.y;
    }
  });

  Buffer<Pair>& touches = workers_.front()->touches;
  for (std::size_t worker = 1; worker < workers; ++worker) {
    touches.append(workers_[worker]->touches.data(), workers_[worker]->touches.size());
  }
  events_.reserve_touches(touches.size());
  bodies.set_positions(ids, xs_.data(), ys_.data());
  events_.note_touches({touches.data(), touches.size()});
  if (groups != 0) history.begin_moves();
  team.share(ids.size(), 8 * moves_per_task, [&](Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i) {
      moves[i] = outcomes_[i].move;
      if (bodies.is_enabled(ids[i].index)) history.note(outcomes_[i].kept);
    }
  });
}

std::size_t Mover::bytes() const {
  std::size_t bytes = bytes_of(history, listed_, layer_sets_, outcomes_, xs_, ys_);
  const std::lock_guard lock(mutex_);
  for (const auto* characters : {&workers_, &std::as_const(testers_)}) {
    for (const auto& character : *characters) bytes += sizeof(Character) + character->bytes();
  }
  return bytes;
}

}  // namespace graze::detail::motion
