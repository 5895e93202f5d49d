#include "step/stepper.hpp"

#include "graze/error.hpp"
#include "pair_key.hpp"
#include "runtime/stopwatch.hpp"

namespace graze::detail {
namespace {

template <class Visit>
void for_each_list(StepMemory& own, const StepMemory& other, Visit visit) {
  visit(own.pairs, other.pairs);
  visit(own.impulses, other.impulses);
  visit(own.walls, other.walls);
  visit(own.hits, other.hits);
}

}  // namespace

Stepper::Stepper(Pipeline& pipeline, const motion::MoveHistory& history)
    : pipeline_(pipeline), scene_(pipeline.scene), history_(history) {
  const int substeps = scene_.substeps;
  if (substeps < 1 || substeps > 64) {
    throw Error("substeps is " + std::to_string(substeps) + ", but it must be from 1 to 64");
  }
}

void Stepper::step(float dt) {
  Stats& phases = pipeline_.phases;
  Stopwatch watch;
  release_after_burst();
  moving_.start(dt);
  trajectories_.clear();
  hit_log_.clear();
  phases.place_seconds += watch.lap();

  candidates_.search(pipeline_.finder);
  phases.broad_seconds += watch.lap();

  walls_.measure(candidates_.walls, memory_);
  moving_.classify(candidates_.unsettled(), findings_);
  sensor_sweeps_.screen();
  phases.narrow_seconds += watch.lap();

  impacts_.run({findings_.data(), findings_.size()}, walls_.struck());
  phases.response_seconds += watch.lap();

  choose_contacts();
  recall_impulses();
  phases.contact_seconds += watch.lap();

  solve();
  moving_.require_ends();
  sensor_sweeps_.note(trajectories_);
  commit();
  phases.response_seconds += watch.lap();
}

/// Leaves only the plain candidates that need a contact, in canonical order.
void Stepper::choose_contacts() {
  Buffer<Pair>& contacts = storage_of(candidates_.plain);
  Pair* const unsettled = contacts.data() + candidates_.settled_count;
  Pair* next = unsettled;
  stale_.clear();
  for (std::size_t i = 0; unsettled + i != contacts.end(); ++i) {
    const Pair pair = unsettled[i];
    // What was found for a pair no longer holds once either body has been struck.
    if (i >= findings_.size() || moving_.is_either(pair, MovingBodies::struck)) {
      stale_.push_back(pair);
    } else {
      *next = pair;
      next += std::size_t{findings_[i] != 0};
    }
  }
  moving_.classify({stale_.data(), stale_.size()}, findings_);
  for (std::size_t i = 0; i < stale_.size(); ++i) {
    *next = stale_[i];
    next += std::size_t{findings_[i] != 0};
  }
  for (const auto [a, b] : std::span(unsettled, next)) {
    moving_.mark(a, MovingBodies::in_contact);
    moving_.mark(b, MovingBodies::in_contact);
  }
  contacts.resize(static_cast<std::size_t>(next - contacts.data()));
  sorter_.sort(scene_.context.team, candidates_.plain, scene_.bodies.slot_count());
  walls_.finish_list(candidates_.irregular, trajectories_);
}

/// Both lists are in canonical order, and in a crowd they are nearly the same.
void Stepper::recall_impulses() {
  const PairList& contacts = candidates_.plain;
  const float share = warm_share_for(moving_.dt(), memory_.dt);
  impulses_.reset(contacts.size());
  scene_.context.team.share(contacts.size(), 16384, [&](Range range) {
    const Pair* const pairs = contacts.data();
    const Pair* const end = memory_.pairs.end();
    const Pair* const first = memory_.pairs.begin();
    const float* const remembered = memory_.impulses.data();
    const std::uint16_t* const flags = moving_.flags();
    float* const impulses = impulses_.data();
    const Pair* old = std::lower_bound(first, end, pairs[range.begin]);
    for (std::size_t i = range.begin; i < range.end; ++i) {
      const Pair pair = pairs[i];
      while (old != end && key_of(*old) < key_of(pair)) ++old;
      float impulse = 0;
      if (old != end && key_of(*old) == key_of(pair)) impulse = remembered[old++ - first] * share;
      impulses[i] = (flags[pair.a] & flags[pair.b] & MovingBodies::known) != 0 ? impulse : 0;
    }
  });
}

void Stepper::solve() {
  const std::span<const std::uint32_t> members = moving_.list(MovingBodies::in_contact);
  solver_.solve({.bodies = moving_.view(),
                 .body_count = scene_.bodies.slot_count(),
                 .members = members,
                 .pairs = {candidates_.plain.data(), candidates_.plain.size()},
                 .impulses = impulses_.data(),
                 .measured = walls_.contacts(),
                 .dt = moving_.dt(),
                 .substeps = scene_.substeps});
  note_new_contacts();
  finalizer_.finish(members, solver_, walls_);
}

void Stepper::note_new_contacts() {
  if (!scene_.bodies.any_raises_events()) return;
  // Within a crowd, contacts come and go all the time, and the exact test finds those that last.
  const auto add_touch = [&](Pair pair) {
    const bool is_wall = scene_.bodies.roles[pair.b] == Role::static_body;
    if (is_wall || !moving_.are(pair, MovingBodies::settled)) hit_log_.add_touch(pair.a, pair.b);
  };
  // Two bodies that were apart have hit each other, unless it is a steady force that joined them.
  const auto note = [&](Pair pair, Vec2 normal, double gap) {
    if (gap <= 0) return add_touch(pair);
    const auto velocity_of = [&](std::uint32_t body) {
      const bool is_moving = scene_.bodies.roles[body] == Role::moving_body;
      return is_moving ? widen(moving_[body].velocity) : Real2{};
    };
    const bool is_wall = scene_.bodies.roles[pair.b] == Role::static_body;
    const StepBody& a = moving_[pair.a];
    const double rest_speed = double{a.rest_speed} + (is_wall ? 0 : moving_[pair.b].rest_speed);
    const double approach = dot(widen(normal), velocity_of(pair.a) - velocity_of(pair.b));
    const bool is_at_end = a.duration == 0 || (!is_wall && moving_[pair.b].duration == 0);
    if (gap <= a.slop || approach <= rest_speed || is_at_end) return add_touch(pair);
    const double t = std::min(gap / (approach * moving_.dt()), 1.0);
    const auto at = [&](std::uint32_t body, Vec2 start) {
      return BodyAt{body, widen(start) + velocity_of(body) * (moving_.dt() * t)};
    };
    hit_log_.add_hit(at(pair.a, a.position), at(pair.b, scene_.bodies.position(pair.b)), t,
                     widen(normal), approach);
  };
  solver_.for_each_new_contact(note);
  const std::span<const MeasuredContact> contacts = walls_.contacts();
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const MeasuredContact& contact = contacts[i];
    if (contact.impulse > 0)
      note({contact.a, walls_.other_of(i)}, contact.normal, walls_.gap_of(i));
  }
}

void Stepper::commit() {
  pipeline_.events.reserve_touches(hit_log_.touches.size());
  memory_.pairs.reserve(candidates_.plain.size());
  memory_.walls.reserve(walls_.contacts().size());

  // Nothing can fail from here on.
  pipeline_.events.note_touches({hit_log_.touches.data(), hit_log_.touches.size()});
  memory_.dt = moving_.dt();
  scene_.has_stepped = memory_.dt > 0;
  memory_.pairs.clear();
  memory_.pairs.append(candidates_.plain.data(), candidates_.plain.size());
  memory_.impulses.swap(impulses_);
  hit_log_.name_bodies();
  memory_.hits.swap(hit_log_.hits);
  walls_.remember(memory_.walls);
  moving_.commit();
}

void Stepper::get_hits(Buffer<Hit>& hits) const {
  hits.reset(memory_.hits.size());
  std::copy(memory_.hits.begin(), memory_.hits.end(), hits.begin());
  sort_hits(hits);
}

void Stepper::get_memory(StepMemory& memory) const {
  memory = memory_;
  moving_.get_memory(memory.bodies);
  sort_hits(memory.hits);
}

void Stepper::reserve_for(const StepMemory& memory) {
  moving_.reserve_for(memory.bodies);
  for_each_list(memory_, memory, [](auto& own, const auto& list) { own.reserve(list.size()); });
}

void Stepper::set_memory(const StepMemory& memory) {
  moving_.set_memory(memory.bodies);
  memory_.dt = memory.dt;
  scene_.has_stepped = memory_.dt > 0;
  for_each_list(memory_, memory, [](auto& own, const auto& list) {
    own.clear();
    own.append(list.data(), list.size());
  });
}

/// Bodies that are scattered at random begin with many times the contacts that they will ever have
/// again, and the memory for those would otherwise be held for good.
void Stepper::release_after_burst() {
  constexpr std::size_t smallest_burst = 16384;
  const std::size_t work = candidates_.plain.size() + 2 * trajectories_.all().size();
  busiest_ = std::max(busiest_, work);
  if (busiest_ < smallest_burst || busiest_ < 2 * work) return;
  busiest_ = work;
  memory_ = StepMemory(memory_);
  candidates_.release();
  trajectories_.release();
  impacts_.release();
  solver_.release();
  hit_log_.touches = {};
  hit_log_.hits = {};
  sorter_ = {};
  stale_ = {};
  impulses_ = {};
}

std::size_t Stepper::bytes() const {
  return bytes_of(moving_, candidates_, trajectories_, hit_log_, walls_, impacts_, solver_,
                  finalizer_, sensor_sweeps_, sorter_, findings_, stale_, impulses_, memory_);
}

}  // namespace graze::detail
