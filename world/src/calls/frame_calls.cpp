// World's calls on all of its bodies at once.

#include "calls/world_state.hpp"
#include "checks.hpp"
#include "float_mode.hpp"
#include "runtime/stopwatch.hpp"
#include "snapshots/saved_world.hpp"

namespace graze {
namespace {

void require_time(float dt) {
  const bool is_valid = std::isfinite(dt) && dt >= 0;
  if (!is_valid) detail::refuse("dt", dt, "it must be finite and not negative");
}

}  // namespace

void World::set_active_region(const std::optional<Box>& region) {
  GRAZE_TAP(set_active_region)(region);
  const detail::DefaultFloatMode mode;
  const auto checked = region ? std::optional(detail::checked_box(*region)) : std::nullopt;
  if (checked == state_->scene.region) return;
  state_->scene.region = checked;
  state_->scene.index.stale_pairs.everything = true;
}

BodyPairs World::collide() {
  GRAZE_TAP(collide)();
  const detail::DefaultFloatMode mode;
  detail::Pipeline& pipeline = state_->pipeline;
  pipeline.phases = {};
  const PairList& touching = pipeline.touching_pairs();
  detail::Stopwatch watch;
  detail::PairSnapshot& collided = *state_->collided;
  collided.take(touching, state_->bodies);
  if (state_->sorts_pairs) collided.pairs.sort();
  pipeline.phases.narrow_seconds += watch.lap();
  return {collided.pairs, collided.generations.data()};
}

std::span<const Contact> World::contacts() {
  GRAZE_TAP(contacts)();
  const detail::DefaultFloatMode mode;
  state_->pipeline.phases = {};
  return state_->pipeline.contacts();
}

Events World::events() {
  GRAZE_TAP(events)();
  const detail::DefaultFloatMode mode;
  detail::Pipeline& pipeline = state_->pipeline;
  pipeline.phases = {};
  const PairList& touching = pipeline.touching_pairs();
  detail::Stopwatch watch;
  const Events events = pipeline.events.update(touching);
  pipeline.phases.contact_seconds += watch.lap();
  return events;
}

std::span<const Impact> World::sweep(float dt) {
  GRAZE_TAP(sweep)(dt);
  const detail::DefaultFloatMode mode;
  require_time(dt);
  detail::Pipeline& pipeline = state_->pipeline;
  pipeline.phases = {};
  return state_->sweeper.sweep(pipeline.scene, dt, pipeline.finder, pipeline.phases);
}

void World::step(float dt) {
  GRAZE_TAP(step)(dt);
  const detail::DefaultFloatMode mode;
  require_time(dt);
  state_->pipeline.phases = {};
  state_->mover.history.watch_step([&] {
    state_->stepper.step(dt);
    state_->bodies.carry_children();
  });
}

std::span<const Hit> World::hits() {
  GRAZE_TAP(hits)();
  state_->stepper.get_hits(state_->hits);
  return {state_->hits.data(), state_->hits.size()};
}

Stats World::stats() const {
  const State& state = *state_;
  const Stats search = state.pipeline.finder.stats();
  Stats stats = state.pipeline.phases;
  stats.method = search.method;
  stats.cell_size = search.cell_size;
  stats.tests = search.tests;
  stats.candidates = search.candidates;
  stats.bytes =
      search.bytes + detail::bytes_of(state.pipeline, state.workspaces, *state.collided, state.hits,
                                      state.sweeper, state.stepper, state.mover);
  const std::lock_guard lock(state.snapshot_mutex);
  stats.bytes +=
      detail::bytes_of(state.latest(), state.shapes.unsaved.pages, state.bodies.unsaved.pages);
  return stats;
}

}  // namespace graze
