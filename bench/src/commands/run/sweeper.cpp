#include "commands/run/sweeper.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/run/budget_search.hpp"
#include "commands/run/provenance.hpp"
#include "graze/error.hpp"
#include "graze/io/text/files.hpp"
#include "ground/text/units.hpp"

namespace graze::bench {
namespace {

/// No method is slow enough to need a forecast up to here. Nor could one be trusted: a frame of a
/// few objects is so short that a moment's pause of the machine would be multiplied into hours.
constexpr std::size_t safe_count = 3000;

/// About what moving and checking cost for each object of each frame. Only the time left uses it.
constexpr double harness_seconds = 20e-9;

}  // namespace

Sweeper::Sweeper(const Plan& plan, Row blank, ResultsFile& results,
                 std::optional<std::string> json_path)
    : plan_(plan),
      blank_(std::move(blank)),
      results_(results),
      json_path_(std::move(json_path)),
      timer_(json_path_.has_value()) {}

void Sweeper::run() {
  require_same_scenes();
  save({});
  std::size_t points = 0;
  for (const Course& course : plan_.courses) points += course.counts.size();
  std::size_t point = 0;
  const Stopwatch watch;
  double expected_so_far = 0;
  for (const Course& course : plan_.courses) {
    for (const std::size_t n : course.counts) {
      ++point;
      const Variants variants = missing(course, n);
      if (variants.empty()) continue;
      // The longer the run has gone, the more its own pace corrects the forecast.
      const double pace = (watch.seconds() + 5) / (expected_so_far + 5);
      progress_.show(fmt::format("[{}/{}] {} at {}; about {} left", point, points,
                                 course.scenario->name, count_text(n),
                                 duration_text(pace * expected_seconds_left())));
      expected_so_far += expected_seconds(course, n);
      measure(course, n, variants, false);
    }
    if (course.searches_budget) search_budget(course);
  }
}

/// A run that is resumed must be the same run.
void Sweeper::require_same_scenes() {
  for (const Course& course : plan_.courses) {
    const auto has_rows = [&](std::size_t n) {
      return std::any_of(course.variants.begin(), course.variants.end(), [&](const Variant& one) {
        return results_.find(course.key(one, n)) != nullptr;
      });
    };
    const auto n = std::find_if(course.counts.begin(), course.counts.end(), has_rows);
    if (n == course.counts.end()) continue;
    const std::uint64_t hash = course.workload(*n, plan_.seed)->hash();
    for (const Variant& variant : course.variants) {
      const Row* row = results_.find(course.key(variant, *n));
      if (row == nullptr) continue;
      if (row->timing != blank_.timing) {
        throw Error(fmt::format("cannot resume: the earlier rows time {}, and this graze times {}",
                                timing_text(row->timing), timing_text(blank_.timing)));
      }
      if (row->scene_hash != hash || row->frames != plan_.frames_at(course, *n)) {
        throw Error(fmt::format(
            "cannot resume: {} was run with another scenario, --seed or --frames, by: {}",
            course.scenario->name, row->command));
      }
    }
  }
  const auto is_foreign = [&](const Row& row) {
    return std::tie(row.cpu, row.compiler, row.commit) !=
           std::tie(blank_.cpu, blank_.compiler, blank_.commit);
  };
  if (std::any_of(results_.rows().begin(), results_.rows().end(), is_foreign)) {
    progress_.say(
        "graze: warning: the earlier rows come from another machine or build, so the "
        "report will keep them apart");
  }
}

Sweeper::Variants Sweeper::missing(const Course& course, std::size_t n) const {
  Variants variants;
  for (const Variant& variant : course.variants) {
    if (n <= variant.most && results_.find(course.key(variant, n)) == nullptr) {
      variants.push_back(&variant);
    }
  }
  return variants;
}

double Sweeper::row_seconds(const Course& course, Cost cost, std::size_t n) const {
  return cost.of_row(plan_.frames_at(course, n) + course.settling_frames(n), plays(course));
}

/// A step is played once more than it is timed, to be judged.
std::size_t Sweeper::plays(const Course& course) const {
  return plan_.repetitions + (course.stage == Stage::step ? 1 : 0);
}

bool Sweeper::is_hopeless(const Course& course, const Variant& variant, std::size_t n) const {
  if (n <= safe_count) return false;
  const std::optional<Cost> cost = forecast_.predict(variant, n);
  return cost && cost->frame > 0.01 && row_seconds(course, *cost, n) > 3 * plan_.time_limit;
}

/// Even one frame of all pairs can take hours, so a cost is first learnt on a tenth of the objects.
void Sweeper::probe_below(const Course& course, std::size_t n, const Variants& variants) {
  Variants unknown = variants;
  std::erase_if(unknown, [&](const Variant* variant) {
    return n <= safe_count || forecast_.known_below(*variant, n) >= n / 10;
  });
  if (unknown.empty()) return;
  probe_below(course, n / 10, unknown);
  const std::unique_ptr<Workload> workload = course.workload(n / 10, plan_.seed);
  for (const Variant* variant : unknown) {
    if (is_hopeless(course, *variant, n / 10) || !workload->objection(*variant->method).empty())
      continue;
    MethodOptions options = variant->options;
    forecast_.record(*variant, n / 10,
                     rehearse(*workload, *variant->method, options, 1, plan_.time_limit));
  }
}

void Sweeper::measure(const Course& course, std::size_t n, const Variants& variants,
                      bool for_budget) {
  probe_below(course, n, variants);
  const std::unique_ptr<Workload> workload = course.workload(n, plan_.seed);
  const std::size_t frames = plan_.frames_at(course, n);
  Row row = blank_;
  row.budget_search = for_budget;
  row.frames = frames;
  row.scene_hash = workload->hash();
  row.timestamp = timestamp();

  std::vector<Row> rows;
  std::vector<Trial> trials;
  for (const Variant* variant : variants) {
    row.key = course.key(*variant, n);
    row.role = variant->method->role;
    if (std::string objection = workload->objection(*variant->method); !objection.empty()) {
      rows.push_back(row);
      rows.back().status = Status::skipped;
      rows.back().note = std::move(objection);
      continue;
    }
    MethodOptions options = variant->options;
    Cost cost = forecast_.predict(*variant, n).value_or(Cost{});
    if (!is_hopeless(course, *variant, n)) {
      cost = rehearse(*workload, *variant->method, options, frames, plan_.time_limit);
      forecast_.record(*variant, n, cost);
    }
    rows.push_back(row);
    const double seconds = row_seconds(course, cost, n);
    const double patience = plan_.time_limit / static_cast<double>(plays(course));
    if (seconds > plan_.time_limit) {
      rows.back().note = fmt::format("would take about {}, past the time limit of {} s",
                                     duration_text(seconds), plan_.time_limit);
    } else if (!workload->audit(*variant->method, options, frames, patience)) {
      rows.back().note = fmt::format(
          "slowed down as it played, and would pass the time limit of {} s", plan_.time_limit);
      forecast_.record(*variant, n, {cost.start, cost.frame * plan_.time_limit / seconds});
    } else {
      trials.emplace_back(*workload, *variant->method, options, frames, row);
      continue;
    }
    rows.back().status = Status::skipped;
  }
  auto slot = rows.begin();
  for (Row& timed : timer_.run(trials, frames, plan_.repetitions)) {
    while (slot->status == Status::skipped) ++slot;
    *slot++ = std::move(timed);
  }
  save(rows);
}

void Sweeper::save(std::span<const Row> rows) {
  results_.add(rows);
  if (json_path_) io::write_file(*json_path_, timer_.json());
  for (const Row& row : rows) {
    if (row.status != Status::wrong) continue;
    progress_.say(fmt::format("graze: wrong answer: {}: {}", describe(row.key), row.note));
  }
}

void Sweeper::search_budget(const Course& course) {
  BudgetSearch search(course, plan_.budget_ms, plan_.time_limit / 2);
  while (const std::optional<BudgetSearch::Probe> probe = search.next(results_.rows())) {
    progress_.show(fmt::format("{}: does {} fit {} in {}?", course.scenario->name,
                               probe->variant->method->name(), count_text(probe->n),
                               time_text(plan_.budget_ms)));
    measure(course, probe->n, {probe->variant}, true);
  }
}

double Sweeper::expected_seconds(const Course& course, std::size_t n) const {
  const auto count = static_cast<double>(n);
  double seconds = 0;
  for (const Variant* variant : missing(course, n)) {
    const double guess = variant->method->is_quadratic() ? count * count * 1e-10 : count * 50e-9;
    const double row =
        row_seconds(course, forecast_.predict(*variant, n).value_or(Cost{guess, guess}), n);
    if (row <= plan_.time_limit)
      seconds += row + row_seconds(course, {0, count * harness_seconds}, n);
  }
  return seconds;
}

double Sweeper::expected_seconds_left() const {
  double seconds = 0;
  for (const Course& course : plan_.courses) {
    for (const std::size_t n : course.counts) seconds += expected_seconds(course, n);
  }
  return seconds;
}

}  // namespace graze::bench
