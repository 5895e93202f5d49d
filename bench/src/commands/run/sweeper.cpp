#include "commands/run/sweeper.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/run/budget_search.hpp"
#include "commands/run/point.hpp"
#include "graze/error.hpp"
#include "graze/io/text/files.hpp"
#include "ground/text/units.hpp"

namespace graze::bench {
namespace {

/// About what checking costs for each object of each frame, and building a method for each body.
/// Only the time left uses them.
constexpr double check_seconds = 20e-9;
constexpr double start_seconds = 500e-9;

/// The bodies that are not counted in n.
std::size_t fixed_bodies(const scenarios::Scenario& scenario) {
  std::size_t count = scenario.level ? scenario.level->scene.bodies.size() : 0;
  for (const scenarios::BodyGroup& group : scenario.groups) count += group.count.value_or(0);
  return count;
}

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
      const double here = expected_seconds(course, n);
      const double later = pace * (expected_seconds_left() - here);
      const auto show = [&](double seconds_here) {
        progress_.show(fmt::format("[{}/{}] {} at {}; about {} left", point, points,
                                   course.scenario->name, count_text(n),
                                   duration_text(seconds_here + later)));
      };
      show(std::min(pace * here, plan_.time_limit));
      expected_so_far += here;
      measure(course, n, variants, false, show);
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
    if (is_hopeless(plan_, course, forecast_.predict(*variant, n / 10), n / 10) ||
        !workload->objection(*variant->method).empty())
      continue;
    MethodOptions options = variant->options;
    forecast_.record(*variant, n / 10,
                     rehearse(*workload, *variant->method, options, 1, plan_.row_limit / 4));
  }
}

void Sweeper::measure(const Course& course, std::size_t n, const Variants& variants,
                      bool for_budget, const std::function<void(double)>& on_timing) {
  const Stopwatch watch;
  probe_below(course, n, variants);
  Row blank = blank_;
  blank.budget_search = for_budget;
  Point point(plan_, course, n, blank, watch);
  const double seconds = point.prepare(variants, forecast_);
  if (on_timing) on_timing(seconds);
  save(point.measure(timer_));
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
  BudgetSearch search(course, plan_.budget_ms, plan_.row_limit / 2);
  while (const std::optional<BudgetSearch::Probe> probe = search.next(results_.rows())) {
    progress_.show(fmt::format("{}: does {} fit {} in {}?", course.scenario->name,
                               probe->variant->method->name(), count_text(probe->n),
                               time_text(plan_.budget_ms)));
    measure(course, probe->n, {probe->variant}, true, {});
  }
}

double Sweeper::expected_seconds(const Course& course, std::size_t n) const {
  const auto count = static_cast<double>(n);
  const double start = start_seconds * static_cast<double>(n + fixed_bodies(*course.scenario));
  double seconds = 0;
  for (const Variant* variant : missing(course, n)) {
    const double each = course.stage == Stage::step ? 300e-9 : 50e-9;
    const double guess = variant->method->is_quadratic() ? count * count * 1e-10 : count * each;
    Cost cost = forecast_.predict(*variant, n).value_or(Cost{start + guess, guess});
    cost.upkeep += count * check_seconds;
    const double row = row_seconds(plan_, course, cost, n);
    seconds += cost.start + (row <= plan_.row_limit ? row : 0);
  }
  return std::min(seconds, plan_.time_limit);
}

double Sweeper::expected_seconds_left() const {
  double seconds = 0;
  for (const Course& course : plan_.courses) {
    for (const std::size_t n : course.counts) seconds += expected_seconds(course, n);
  }
  return seconds;
}

}  // namespace graze::bench
