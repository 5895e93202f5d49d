#include "commands/run/point.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "commands/run/progress.hpp"
#include "commands/run/provenance.hpp"

namespace graze::bench {
namespace {

double repetition_seconds(const Plan& plan, const Course& course, Cost cost, std::size_t n) {
  return cost.of_repetition(plan.frames_at(course, n) + course.settling_frames(n));
}

/// A step is played once more than it is timed, to be judged.
double audits_of(const Course& course) { return course.stage == Stage::step ? 1 : 0; }

/// When time is short, the library's default comes first, and all-pairs last.
std::pair<int, int> priority(const Variant& variant) {
  const MethodRecord& method = *variant.method;
  return {method.name() == "auto" ? 0 : (method.is_quadratic() ? 2 : 1), variant.options.threads};
}

}  // namespace

double row_seconds(const Plan& plan, const Course& course, Cost cost, std::size_t n) {
  return repetition_seconds(plan, course, cost, n) *
         (static_cast<double>(plan.repetitions) + audits_of(course));
}

bool is_hopeless(const Plan& plan, const Course& course, std::optional<Cost> cost, std::size_t n) {
  return n > safe_count && cost && cost->frame > 0.01 &&
         row_seconds(plan, course, *cost, n) > 3 * plan.row_limit;
}

Point::Point(const Plan& plan, const Course& course, std::size_t n, Row blank,
             const Stopwatch& watch)
    : plan_(plan),
      course_(course),
      n_(n),
      watch_(watch),
      workload_(course.workload(n, plan.seed)),
      frames_(plan.frames_at(course, n)),
      repetitions_(plan.repetitions),
      blank_(std::move(blank)) {
  blank_.frames = frames_;
  blank_.scene_hash = workload_->hash();
  blank_.timestamp = timestamp();
}

double Point::prepare(std::span<const Variant* const> variants, Forecast& forecast) {
  rows_.assign(variants.size(), blank_);
  std::vector<std::size_t> order(variants.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return priority(*variants[a]) < priority(*variants[b]);
  });
  for (const std::size_t i : order) {
    Row& row = rows_[i];
    row.key = course_.key(*variants[i], n_);
    row.role = variants[i]->method->role;
    row.note = admit(*variants[i], row, forecast);
    if (!row.note.empty()) row.status = Status::skipped;
  }
  return booked_;
}

std::string Point::admit(const Variant& variant, const Row& row, Forecast& forecast) {
  const MethodRecord& method = *variant.method;
  if (std::string objection = workload_->objection(method); !objection.empty()) return objection;
  std::string out_of_time =
      fmt::format("no time was left for it within the time limit of {} s", plan_.time_limit);
  if (seconds_left() < least_start_ * static_cast<double>(repetitions_ + 1)) return out_of_time;

  const Stopwatch own;
  MethodOptions options = variant.options;
  std::optional<Cost> cost = forecast.predict(variant, n_);
  if (!is_hopeless(plan_, course_, cost, n_)) {
    cost = rehearse(*workload_, method, options, frames_,
                    std::min(plan_.row_limit, seconds_left()) / 4);
    forecast.record(variant, n_, *cost);
  }
  const double tuning = own.seconds();
  double each = repetition_seconds(plan_, course_, cost.value_or(Cost{}), n_);
  const double audit = each * audits_of(course_);
  const bool may_repeat_less = plan_.may_repeat_less && trials_.empty();
  const auto least_repetitions = static_cast<double>(may_repeat_less ? 1 : repetitions_);
  const double needed = tuning + audit + each * least_repetitions;
  if (needed > plan_.row_limit) {
    return fmt::format("would take about {}, past the time limit of {} s", duration_text(needed),
                       plan_.row_limit);
  }
  if (!prepare_answers()) return out_of_time;
  const double room = std::min(seconds_left(), plan_.row_limit - tuning);
  if (needed - tuning > room) return out_of_time;

  // A crowd can grow far slower than its first frames were. A play that takes half of all the time
  // leaves too little to time it.
  const std::optional<double> played = workload_->audit(method, options, frames_, room / 2);
  each = std::max(each, played.value_or(room));
  if (each * least_repetitions > room) {
    const auto frames = static_cast<double>(frames_ + course_.settling_frames(n_));
    forecast.record(variant, n_, {.frame = each / frames});
    return fmt::format("slowed down as it played, and would pass the time limit of {} s",
                       plan_.row_limit);
  }
  if (may_repeat_less) {
    const double affordable = std::min(seconds_left(), plan_.row_limit - tuning) / each;
    repetitions_ =
        static_cast<std::size_t>(std::clamp(affordable, 1.0, static_cast<double>(repetitions_)));
  }
  const double start = cost.value_or(Cost{}).start;
  least_start_ = trials_.empty() ? start : std::min(least_start_, start);
  booked_ += each * static_cast<double>(repetitions_);
  trials_.emplace_back(*workload_, method, options, frames_, row);
  return "";
}

/// A frame at a time, so as to stop at the limit.
bool Point::prepare_answers() {
  for (std::size_t frames = 1; trials_.empty() && frames <= warm_up_frames + frames_; ++frames) {
    if (seconds_left() < 0) return false;
    workload_->prepare_answers(frames);
  }
  return true;
}

std::vector<Row> Point::measure(Timer& timer) {
  for (Row& timed : timer.run(trials_, frames_, repetitions_)) {
    const auto is_its = [&](const Row& row) { return row.key == timed.key; };
    *std::find_if(rows_.begin(), rows_.end(), is_its) = std::move(timed);
  }
  return rows_;
}

}  // namespace graze::bench
