#include "motion/islands.hpp"

#include "compiler.hpp"

namespace graze::detail::motion {
namespace {

/// With fewer first impacts than this, there is nothing to gain from islands.
constexpr std::size_t fewest_impacts_apart = 32;

/// With fewer bodies than this for each first impact, most islands would be merged.
constexpr std::size_t fewest_bodies_per_impact = 5;

/// An island that turns bodies more often than this for each seed is spreading through a pile, in
/// which the other islands would all do the same work.
constexpr std::size_t most_turns_per_seed = 2 * most_work;

constexpr std::uint32_t most_island_rounds = 16;

/// What `owners_` holds, in the end, for a body that has turned.
constexpr std::uint32_t turned_mark = UINT32_MAX - 1;

}  // namespace

void Islands::run(const PairList& first_impacts) {
  impacts_ = {first_impacts.data(), first_impacts.size()};
  plant_seeds();
  if (impacts_.empty()) return;
  first_.build_grid();
  owners_.reset(bodies_.slot_count());
  std::fill(owners_.begin(), owners_.end(), no_island);
  const bool are_sparse = impacts_.size() >= fewest_impacts_apart &&
                          impacts_.size() * fewest_bodies_per_impact <= bodies_.count();
  if (!are_sparse || !run_apart()) run_as_one();
  note_touches();
}

void Islands::plant_seeds() {
  round_ = 0;
  seeds_.reset(impacts_.size());
  for (std::uint32_t seed = 0; seed < seeds_.size(); ++seed) {
    seeds_[seed] = {.parent = seed, .next = seed, .round = 0};
  }
  for (Share& share : shares_.all()) {
    share.outcomes.clear();
    share.touches.clear();
    share.claims.clear();
    share.gave_up = false;
  }
}

/// Returns false if the islands do not come apart.
bool Islands::run_apart() {
  // A kinematic body goes its way whatever it meets, so it ties no islands together.
  for (std::uint32_t seed = 0; seed < impacts_.size(); ++seed) {
    if (seed + 16 < impacts_.size()) GRAZE_PREFETCH(&owners_[impacts_[seed + 16].b]);
    for (const std::uint32_t body : {impacts_[seed].a, impacts_[seed].b}) {
      if (owners_[body] == no_island || is_dynamic(bodies_.traits[body])) take_body(seed, body);
    }
  }
  claims_.resize(0);
  while (round_ < most_island_rounds) {
    due_.clear();
    for (std::uint32_t seed = 0; seed < seeds_.size(); ++seed) {
      if (counts({.island = seed, .round = round_})) due_.push_back(seed);
    }
    if (due_.size() == 0) return true;
    for_shares(due_.size(),
               [&](Share& share, Range range) { share.gave_up = !run_some(share, range); });
    const auto gave_up = [](const Share& share) { return share.gave_up; };
    if (std::any_of(shares_.all().begin(), shares_.all().end(), gave_up)) return false;
    ++round_;
    merge_conflicts();
  }
  return false;
}

void Islands::run_as_one() {
  plant_seeds();
  for (std::uint32_t seed = 1; seed < seeds_.size(); ++seed) merge(0, seed);
  for_shares(1, [&](Share& share, Range /*range*/) { run_one(share, 0, false); });
}

bool Islands::run_some(Share& share, Range range) {
  const std::span<const std::uint32_t> islands(due_.data() + range.begin, range.end - range.begin);
  // Most islands turn two bodies, and growing by small steps would copy a large list many times.
  share.outcomes.reserve(share.outcomes.size() + islands.size() * 5 / 2);
  share.claims.reserve(islands.size() * 5 / 2);
  share.touches.reserve(share.touches.size() + islands.size() * 3 / 2);
  try {
    for (std::size_t i = 0; i < islands.size(); ++i) {
      prefetch_for(islands.subspan(i + 1));
      if (!run_one(share, islands[i], true)) return false;
    }
  } catch (const Error&) {
    // A body may have left the range only on a wrong guess. If not, one island will say so again.
    return false;
  }
  return true;
}

bool Islands::run_one(Share& share, std::uint32_t island, bool has_limit) {
  share.island.clear();
  std::size_t most_turns = 0;
  std::uint32_t seed = island;
  do {
    share.island.foresee(impacts_[seed]);
    most_turns += most_turns_per_seed;
    seed = seeds_[seed].next;
  } while (seed != island);
  if (!share.island.run(has_limit ? most_turns : SIZE_MAX)) return false;

  const Run run{.island = island, .round = round_};
  const Courses& courses = share.island.courses();
  for (const Course& course : courses.records()) {
    if (course.work == 0) continue;
    const Real2 end = courses.position(course.body, courses.duration());
    share.outcomes.push_back({.run = run,
                              .body = course.body,
                              .position = checked_result("position", course.body, end),
                              .velocity = course.velocity});
    if (has_limit) share.claims.push_back(course.claim);
  }
  for (const Pair bodies : share.island.touches()) share.touches.push_back({run, bodies});
  return true;
}

/// An island reads its bodies' columns, and from them finds its cells. Each of those steps misses
/// the cache, so each is started some islands before its turn.
void Islands::prefetch_for(std::span<const std::uint32_t> later_islands) const {
  if (later_islands.size() < 5) return;
  const Pair later = impacts_[later_islands[4]];
  for (const std::uint32_t body : {later.a, later.b}) {
    GRAZE_PREFETCH(&bodies_.origins[body]);
    GRAZE_PREFETCH(&bodies_.velocities[body]);
    GRAZE_PREFETCH(&bodies_.traits[body].mass);
    GRAZE_PREFETCH(&bodies_.traits[body].is_kinematic);
    GRAZE_PREFETCH(scene_.index.placed().forms + body);
  }
  first_.grid().prefetch_cells(bodies_.position(impacts_[later_islands[2]].a));
  first_.grid().prefetch_bodies(bodies_.position(impacts_[later_islands[0]].a));
}

/// The claims of a run that no longer counts stay in the list. They belong to the merged island.
void Islands::merge_conflicts() {
  const std::size_t known = claims_.size();
  std::size_t count = known;
  for (Share& share : shares_.all()) {
    claims_.resize(count + share.claims.size());
    const Outcome* outcome = share.outcomes.end() - share.claims.size();
    for (const Box& claim : share.claims) {
      if (share.outcomes.end() - outcome > 16) GRAZE_PREFETCH(&owners_[outcome[16].body]);
      take_body(outcome->run.island, outcome->body);
      if (claim != no_box) claims_.set(count++, claim, outcome->body);
      ++outcome;
    }
    share.claims.clear();
  }
  claims_.resize(count);

  BoxGroups fresh;
  BoxGroups settled;
  const auto group_of = [&](Range range) {
    return BoxGroup{.index = without_index(slice_of(claims_.view(), range)),
                    .layers = first_.layers()};
  };
  fresh.add(group_of({known, count}));
  settled.add(group_of({0, known}));
  finder_.find_pairs(
      {.fresh = fresh.all(), .settled = settled.all(), .layers = bodies_.layers.data()}, pairs_);
  for (const auto [a, b] : pairs_) {
    if (owners_[a] != owners_[b]) merge(owners_[a], owners_[b]);
  }
}

void Islands::take_body(std::uint32_t island, std::uint32_t body) {
  const std::uint32_t owner = std::exchange(owners_[body], island);
  if (owner != no_island && owner != island) merge(owner, island);
}

std::uint32_t Islands::root_of(std::uint32_t seed) {
  while (seeds_[seed].parent != seed) {
    seeds_[seed].parent = seeds_[seeds_[seed].parent].parent;
    seed = seeds_[seed].parent;
  }
  return seed;
}

/// The lower root stays, so the order of the merges does not matter.
void Islands::merge(std::uint32_t a, std::uint32_t b) {
  a = root_of(a);
  b = root_of(b);
  if (a == b) return;
  if (b < a) std::swap(a, b);
  seeds_[b].parent = a;
  seeds_[a].round = round_;
  std::swap(seeds_[a].next, seeds_[b].next);
}

void Islands::note_touches() {
  Buffer<Pair>& touches = storage_of(pairs_);
  touches.clear();
  touches.reserve(impacts_.size() * 3 / 2);
  for (const Share& share : shares_.all()) {
    for (const Touch& touch : share.touches) {
      if (counts(touch.run)) touches.push_back(touch.bodies);
    }
  }
  // Until events are asked for, the log keeps only the last few, so their order must be fixed.
  std::size_t first = 0;
  if (!events_.is_tracking()) {
    pairs_.sort();
    first = pairs_.size() - std::min(pairs_.size(), EventLog::touches_kept_untracked);
  }
  for (std::size_t i = first; i < pairs_.size(); ++i) {
    const Pair later = pairs_[std::min(i + 16, pairs_.size() - 1)];
    GRAZE_PREFETCH(&bodies_.generations[later.a]);
    GRAZE_PREFETCH(&bodies_.generations[later.b]);
    events_.note_touch(bodies_.id_of(pairs_[i].a), bodies_.id_of(pairs_[i].b));
  }
}

void Islands::mark_turned() {
  for (const Share& share : shares_.all()) {
    for (const Outcome& outcome : share.outcomes) {
      if (counts(outcome.run)) owners_[outcome.body] = turned_mark;
    }
  }
}

bool Islands::has_turned(std::uint32_t body) const {
  return !impacts_.empty() && owners_[body] == turned_mark;
}

void Islands::commit() {
  const Team& team = scene_.context.team;
  team.for_each(team.workers_for(impacts_.size(), 4096), shares_.all().size(),
                [&](std::size_t share, std::size_t /*worker*/) {
                  for (const Outcome& outcome : shares_.all()[share].outcomes) {
                    if (!counts(outcome.run)) continue;
                    bodies_.origins[outcome.body].x = outcome.position.x;
                    bodies_.origins[outcome.body].y = outcome.position.y;
                    bodies_.velocities[outcome.body] = outcome.velocity;
                  }
                });
}

void Islands::release() {
  shares_.all().clear();
  seeds_ = {};
  due_ = {};
  claims_ = {};
  pairs_ = {};
}

std::size_t Islands::bytes() const {
  return bytes_of(shares_, seeds_, due_, owners_, claims_) + finder_.stats().bytes +
         bytes_held(pairs_);
}

}  // namespace graze::detail::motion
