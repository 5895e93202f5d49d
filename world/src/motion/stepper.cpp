#include "motion/stepper.hpp"

#include "compiler.hpp"
#include "runtime/stopwatch.hpp"

namespace graze::detail::motion {
namespace {

double seconds_of_searches(const Stats& phases) {
  return phases.place_seconds + phases.broad_seconds + phases.narrow_seconds +
         phases.contact_seconds;
}

void sort_each_once(PairList& pairs) {
  pairs.sort();
  Buffer<Pair>& all = storage_of(pairs);
  all.resize(static_cast<std::size_t>(std::unique(all.begin(), all.end()) - all.begin()));
}

Real2 end_of_course(Vec2 start, Vec2 velocity, double dt) {
  return widen(start) + widen(velocity) * dt;
}

}  // namespace

void Stepper::step(float dt) {
  Stopwatch watch;
  release_after_burst();
  undo_.clear();
  try {
    first_.search(dt);
    part_overlaps(dt);
    find_first_impacts();
    islands_.run(pairs_);
    if (!passes_.empty() || first_.is_near_the_limit()) islands_.mark_turned();
    note_first_passes();
    require_last_positions();
  } catch (...) {
    undo_.restore();
    bodies_.mark_all_moved();
    throw;
  }
  finish();
  Stats& phases = pipeline_.phases;
  phases.response_seconds = std::max(watch.lap() - seconds_of_searches(phases), 0.0);
}

void Stepper::part_overlaps(float dt) {
  first_.find_touching(pairs_);
  const std::span<const Contact> contacts =
      contact_finder_.measure(scene_, pairs_, pipeline_.phases, ContactFinder::Which::pushing);
  first_.follow(separator_.separate(pairs_, contacts, dt, undo_));
}

void Stepper::find_first_impacts() {
  list_possible_impacts();
  flags_.reset(pairs_.size());
  // The walls come first, since they may nudge a body.
  if (scene_.index.groups().statics() != 0) {
    for (const auto [a, b] : pairs_) {
      if (a == b) undo_.save(a);
    }
    islands_.share(pairs_.size(), [&](Island& island, Range range) {
      for (std::size_t i = range.begin; i < range.end; ++i) {
        const auto [body, other] = pairs_[i];
        if (body != other) continue;
        island.clear();
        flags_[i] = island.foresee(pairs_[i]) ? 1 : 0;
        const Vec2 position = island.courses().start(body);
        bodies_.origins[body].x = position.x;
        bodies_.origins[body].y = position.y;
      }
    });
  }
  islands_.share(pairs_.size(), [&](Island& island, Range range) {
    island.clear();
    for (std::size_t i = range.begin; i < range.end; ++i) {
      const Pair later = pairs_[std::min(i + 8, range.end - 1)];
      for (const std::uint32_t body : {later.a, later.b}) {
        GRAZE_PREFETCH(&bodies_.origins[body]);
        GRAZE_PREFETCH(&bodies_.velocities[body]);
        GRAZE_PREFETCH(scene_.index.placed().forms + body);
      }
      const auto [a, b] = pairs_[i];
      if (a != b) flags_[i] = island.will_meet(pairs_[i]) ? 1 : 0;
    }
  });
  keep_flagged(pairs_, flags_, pairs_);
}

void Stepper::list_possible_impacts() {
  const PairList& candidates = first_.candidates();
  enum Kind : std::uint8_t { solid = 1, passable = 2, a_is_static = 4, b_is_static = 8 };
  // Reading the traits is what takes the time, so that part is shared out.
  flags_.reset(candidates.size());
  scene_.context.team.share(candidates.size(), 4096, [&](Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i) {
      const BodyStore::Traits& a = bodies_.traits[candidates[i].a];
      const BodyStore::Traits& b = bodies_.traits[candidates[i].b];
      const bool is_solid = are_solid(a, b);
      const bool is_passable = !is_solid || a.is_one_way || b.is_one_way;
      flags_[i] = static_cast<std::uint8_t>((is_solid ? solid : 0) | (is_passable ? passable : 0) |
                                            (a.is_static ? a_is_static : 0) |
                                            (b.is_static ? b_is_static : 0));
    }
  });
  Buffer<Pair>& impacts = storage_of(pairs_);
  impacts.reset(candidates.size());
  impacts.clear();
  storage_of(passes_).clear();
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto [a, b] = candidates[i];
    const std::uint8_t kind = flags_[i];
    const auto is = [kind](Kind asked) { return (kind & asked) != 0; };
    if (is(passable)) storage_of(passes_).push_back({a, b});
    if (is(solid)) impacts.push_back({is(a_is_static) ? b : a, is(b_is_static) ? a : b});
  }
  sort_each_once(pairs_);
  sort_each_once(passes_);
}

/// The islands have noted what the bodies that turned have passed.
void Stepper::note_first_passes() {
  keep_pairs(passes_, [&](Pair pair) {
    return !islands_.has_turned(pair.a) && !islands_.has_turned(pair.b);
  });
  flags_.reset(passes_.size());
  islands_.share(passes_.size(), [&](Island& island, Range range) {
    island.clear();
    for (std::size_t i = range.begin; i < range.end; ++i) {
      flags_[i] = island.will_pass(passes_[i]) ? 1 : 0;
    }
  });
  keep_flagged(passes_, flags_, passes_);
  for (const auto [a, b] : passes_) pipeline_.events.note_touch(bodies_.id_of(a), bodies_.id_of(b));
}

void Stepper::require_last_positions() const {
  if (!first_.is_near_the_limit()) return;
  for (std::uint32_t body = 0; body < bodies_.slot_count(); ++body) {
    if (bodies_.roles[body] != Role::moving_body || islands_.has_turned(body)) continue;
    checked_result(
        "position", body,
        end_of_course(bodies_.position(body), bodies_.velocities[body], first_.duration()));
  }
}

/// Every body is moved as if it had met nothing, and those that did are then put right.
void Stepper::finish() {
  scene_.context.team.share(bodies_.slot_count(), 32768, [&](Range range) {
    const double dt = first_.duration();
    const Role* const roles = bodies_.roles.data();
    const Vec2* const velocities = bodies_.velocities.data();
    Origin* const origins = bodies_.origins.data();
    for (std::size_t body = range.begin; body < range.end; ++body) {
      if (roles[body] != Role::moving_body) continue;
      Origin& origin = origins[body];
      const Vec2 end = rounded(end_of_course({origin.x, origin.y}, velocities[body], dt));
      origin.x = end.x;
      origin.y = end.y;
    }
  });
  islands_.commit();
  bodies_.mark_all_moved();
}

/// Bodies that are scattered at random begin with many times the overlaps and impacts that they
/// will ever have again, and the memory for those would otherwise be held for good.
void Stepper::release_after_burst() {
  constexpr std::size_t smallest_burst = 16384;
  const std::size_t candidates = first_.candidates().size();
  busiest_ = std::max(busiest_, candidates);
  if (busiest_ < smallest_burst || busiest_ < 5 * candidates) return;
  busiest_ = candidates;
  undo_.release();
  first_.release();
  separator_.release();
  islands_.release();
  pairs_ = {};
  contact_finder_ = {};
}

}  // namespace graze::detail::motion
