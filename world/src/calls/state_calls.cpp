// World's calls on all that it holds: clear, snapshot and restore, and lending it to a tap.

#include "calls/world_state.hpp"
#include "float_mode.hpp"
#include "snapshots/savers.hpp"

namespace graze {

using detail::SavedWorld;

World::World(State* state, std::nullptr_t no_tap) : state_(state), tap_(no_tap) {}

void detail::Tap::divert(const World& world, std::uint32_t name, bool is_const, void* arguments,
                         void* result) {
  struct Loan {
    ~Loan() {
      // `clear` deletes the state, and makes another.
      World::State* const state = plain.state_.release();
      if (state == owner.get()) return;
      std::ignore = owner.release();
      owner.reset(state);
    }
    World plain;
    std::unique_ptr<World::State>& owner;
  } loan{{world.state_.get(), nullptr}, const_cast<World&>(world).state_};
  world.tap_->take(name, loan.plain, arguments, result);
  if (!is_const && world.tap_->is_closed) world.tap_.reset();
}

const Options& detail::Tap::options_of(const World& world) { return world.state_->options; }
bool& detail::Tap::sorts_pairs(const World& world) { return world.state_->sorts_pairs; }

void World::clear() {
  GRAZE_TAP(clear)();
  const detail::DefaultFloatMode mode;
  State& old = *state_;
  auto fresh = std::make_unique<State>(old.options);
  fresh->shapes.continue_after(old.shapes);
  fresh->bodies.continue_after(old.bodies);
  fresh->scene.region = old.scene.region;
  fresh->scene.substeps = old.scene.substeps;
  fresh->sorts_pairs = old.sorts_pairs;

  // A game may well change levels in the middle of a loop over a view.
  fresh->collided.swap(old.collided);
  fresh->pipeline.contact_finder = std::move(old.pipeline.contact_finder);
  fresh->pipeline.events.adopt_output(old.pipeline.events);
  fresh->sweeper = std::move(old.sweeper);
  fresh->hits.swap(old.hits);
  fresh->at_point = std::move(old.at_point);
  fresh->in_box = std::move(old.in_box);
  state_ = std::move(fresh);
}

const SavedWorld& World::State::latest() const {
  return latest_snapshot == nullptr ? detail::empty_world() : *latest_snapshot;
}

void World::State::mark_saved(std::shared_ptr<const SavedWorld> saved) {
  latest_snapshot = std::move(saved);
  shapes.unsaved.start_again();
  bodies.unsaved.start_again();
  sorts_pairs = true;
}

Snapshot World::snapshot() const {
  GRAZE_TAP(snapshot)();
  State& state = *state_;
  const std::lock_guard lock(state.snapshot_mutex);
  auto saved = std::make_shared<SavedWorld>();
  detail::ShapeSaver::save(state.shapes, state.latest(), *saved);
  detail::BodySaver::save(state.bodies, state.latest(), *saved);
  saved->region = state.scene.region;
  saved->substeps = state.scene.substeps;
  saved->events = state.pipeline.events.save();
  state.stepper.get_memory(saved->step);
  saved->moves = state.mover.history.save();
  state.mark_saved(saved);
  Snapshot snapshot;
  snapshot.saved_ = std::move(saved);
  return snapshot;
}

void World::restore(const Snapshot& snapshot) {
  GRAZE_TAP(restore)(snapshot);
  const detail::DefaultFloatMode mode;
  State& state = *state_;
  const SavedWorld& target = snapshot.saved_ == nullptr ? detail::empty_world() : *snapshot.saved_;
  detail::ShapeSaver shapes(state.shapes, state.latest(), target);
  detail::BodySaver bodies(state.bodies, shapes, state.latest(), target);
  state.pipeline.events.prepare_restore(target.events, state.bodies.slot_count());
  state.stepper.reserve_for(target.step);
  state.mover.history.prepare_restore(target.moves, state.bodies.slot_count());

  // Nothing below can fail.
  bodies.restore();
  state.pipeline.events.restore(target.events);
  state.stepper.set_memory(target.step);
  state.mover.history.restore(target.moves);
  set_active_region(target.region);
  state.scene.substeps = target.substeps;
  state.mark_saved(snapshot.saved_);
}

}  // namespace graze
