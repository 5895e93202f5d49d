#include "queries/circle_matcher.hpp"

#include <algorithm>
#include <string>

#include "compiler.hpp"
#include "graze/error.hpp"
#include "queries/band_order.hpp"

namespace graze::detail {
namespace {

/// A worker hands in its list once it has grown this long.
constexpr std::size_t bodies_per_lot = 2048;

/// The median of a few radii.
float typical_radius(std::span<const float> radii) {
  std::array<float, 15> few;
  for (std::size_t i = 0; i < few.size(); ++i) few[i] = radii[i * radii.size() / few.size()];
  std::sort(few.begin(), few.end());
  return few[few.size() / 2];
}

}  // namespace

// As in PairCollector, matches that do not fit are only counted, and then the search runs again. So
// a batch with too many is refused before the memory is used. search() returns false to give up.
template <class Search>
bool CircleMatcher::search_until_all_fit(Search search) {
  bodies_.reset(0);
  for (bool fitted = false; !fitted;) {
    match_count_ = 0;
    if (!search()) return false;
    fitted = match_count_ <= bodies_.capacity();
    bodies_.reset(match_count_);
  }
  return true;
}

/// Takes the lists of some queries. number_of(i) is the place of the i-th in the caller's batch.
template <class NumberOf>
void CircleMatcher::hand_in(std::span<const std::uint32_t> found,
                            std::span<const std::uint32_t> counts, NumberOf number_of) {
  const std::size_t start = match_count_.fetch_add(found.size(), std::memory_order_relaxed);
  if (start + found.size() > max_matches_) {
    throw Error("the circles have more than " + std::to_string(max_matches_) +
                " matches, which is the limit set by max_pairs");
  }
  if (start + found.size() > bodies_.capacity()) return;
  std::copy(found.begin(), found.end(), bodies_.data() + start);
  auto place = static_cast<std::uint32_t>(start);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    answers_[number_of(i)] = {.first = place, .count = counts[i]};
    place += counts[i];
  }
}

bool CircleMatcher::try_match(const Targets& targets, CentreJoin& join, const CircleView& circles,
                              std::vector<Match>& matches) {
  const std::size_t count = circles.x.size();
  if (!CentreGrid::suits(targets, count)) return false;
  join.grid.build(targets, typical_radius(circles.radius));
  answers_.reset(count);
  const auto answer_task = [&](Range task, CentreSearch& search) {
    for (std::size_t first = task.begin; first < task.end && !search.is_wasteful();) {
      const std::size_t done = search.list_touching(
          targets.kernels, join.grid.view(),
          {&circles.x[first], &circles.y[first], &circles.radius[first]}, task.end - first);
      hand_in(search.bodies(), {search.counts(), done}, [&](std::size_t i) { return first + i; });
      first += done;
    }
  };
  if (!search_until_all_fit([&] { return join.for_each_task(count, answer_task); })) return false;
  write_matches(targets, matches);
  return true;
}

void CircleMatcher::match(const Targets& targets, const CircleView& circles,
                          std::vector<Match>& matches) {
  const std::size_t count = circles.x.size();
  queries_.reset(count);
  answers_.reset(count);
  sort_into_bands(team_, circles.x.data(), circles.y.data(), count, task_starts_,
                  [&](std::uint32_t place, std::uint32_t i) {
                    queries_[place] = {.circle = {circles.radius[i], {circles.x[i], circles.y[i]}},
                                       .number = i};
                  });
  const std::size_t workers = team_.workers_for(count, queries_per_task);
  if (scratch_.size() < workers) scratch_.resize(workers);
  for (Scratch& scratch : scratch_) scratch.bodies.reserve(2 * bodies_per_lot);

  search_until_all_fit([&] {
    team_.for_blocks(workers, count, queries_per_task, [&](Range range, std::size_t worker) {
      answer(targets, range, scratch_[worker].bodies);
    });
    return true;
  });
  write_matches(targets, matches);
}

void CircleMatcher::answer(const Targets& targets, Range queries, Buffer<std::uint32_t>& found) {
  std::array<std::uint32_t, queries_per_task> counts;
  for (std::size_t first = queries.begin, end = first; first < queries.end; first = end) {
    found.clear();
    for (; end < queries.end && found.size() < bodies_per_lot; ++end) {
      GRAZE_PREFETCH_FOR_WRITE(&answers_[queries_[end].number]);
      const std::size_t added = append_touching(targets, Region::of(queries_[end].circle), found);
      counts[end - first] = static_cast<std::uint32_t>(added);
    }
    hand_in({found.data(), found.size()}, {counts.data(), end - first},
            [&](std::size_t i) { return queries_[first + i].number; });
  }
}

void CircleMatcher::write_matches(const Targets& targets, std::vector<Match>& matches) {
  constexpr std::size_t task_size = 2048;
  task_starts_.reset((answers_.size() + task_size - 1) / task_size);
  std::uint32_t total = 0;
  for (std::size_t query = 0; query < answers_.size(); ++query) {
    if (query % task_size == 0) task_starts_[query / task_size] = total;
    total += answers_[query].count;
  }
  if (matches.capacity() < total) matches.reserve(std::size_t{total} + total / 8);
  matches.resize(total);

  team_.share(answers_.size(), task_size, [&](Range range) {
    constexpr std::size_t ahead = 12;
    Match* next = matches.data() + task_starts_[range.begin / task_size];
    for (std::size_t query = range.begin; query < range.end; ++query) {
      GRAZE_PREFETCH(&bodies_[answers_[std::min(query + ahead, range.end - 1)].first]);
      const Answer answer = answers_[query];
      for (const std::uint32_t body : std::span(&bodies_[answer.first], answer.count)) {
        *next++ = {.query = static_cast<std::uint32_t>(query), .body = targets.id_of(body)};
      }
    }
  });
}

std::size_t CircleMatcher::bytes() const {
  std::size_t bytes = bytes_of(queries_, answers_, bodies_, task_starts_);
  for (const Scratch& scratch : scratch_) bytes += scratch.bodies.bytes();
  return bytes;
}

}  // namespace graze::detail
