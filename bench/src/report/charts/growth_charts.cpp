// The line charts of a study.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "ground/text/units.hpp"
#include "report/analysis/figures.hpp"
#include "report/analysis/verdict.hpp"
#include "report/charts/study_charts.hpp"

namespace graze::bench {
namespace {

using Tally = std::optional<std::uint64_t> Row::*;

Axis count_axis(const Study& study) {
  return {study.is_kernel() ? "items a batch" : "objects", amount_text};
}

Series empty_series(const Curve& curve) {
  return {curve.method, look_of(curve.method, curve.role)};
}

ChartPoint time_point(const Row& row, double x, double divisor) {
  return {x,
          time_of(row) / divisor,
          row.ci_low_ms.value_or(0) / divisor,
          row.ci_high_ms.value_or(0) / divisor,
          false,
          row.status == Status::inexact ? " (inexact)" : ""};
}

Series time_series(const Curve& curve) {
  Series series = empty_series(curve);
  for (const Row* row : curve.all_timed()) {
    series.points.push_back(time_point(*row, static_cast<double>(row->key.n), 1));
    if (row->budget_search) series.points.back().remark += " (budget search)";
  }
  for (const Row* row : curve.rows) {
    const auto n = static_cast<double>(row->key.n);
    const std::optional<double> estimate = extrapolate_ms(curve, row->key.n);
    if (estimate && n > series.points.back().x) {
      series.points.push_back({n, *estimate, 0, 0, true, " (extrapolated)"});
    }
  }
  return series;
}

// Zero has no place on a log axis, so it is left out.
void add_tally(Series& series, const Row* row, Tally tally) {
  if (row == nullptr || (row->*tally).value_or(0) == 0) return;
  series.points.push_back(
      {static_cast<double>(row->key.n), static_cast<double>((row->*tally).value_or(0))});
}

Series answer_series(const Study& study, const char* label, Look look, Tally tally) {
  Series series{label, look};
  const auto has_it = [&](const Row& row) { return competes(row) && (row.*tally).has_value(); };
  for (const std::uint64_t n : study.counts) add_tally(series, fastest(study, n, has_it), tally);
  return series;
}

std::string bands_text(const Study& study) {
  std::set<std::size_t> repetitions;
  for (const Curve& curve : study.curves) {
    for (const Row* row : curve.all_timed()) repetitions.insert(row->samples_ms.size());
  }
  if (repetitions.empty() || *repetitions.rbegin() < 2)
    return "Each row was timed once, so there are no bands.";
  const std::string fewest = interval_name(*repetitions.begin());
  if (fewest == interval_name(*repetitions.rbegin())) return "A band is the " + fewest + ".";
  return fmt::format(
      "Bands span from {} to {} repetitions: their range, or from {} up a 95% interval.",
      *repetitions.begin(), *repetitions.rbegin(), fewest_for_confidence);
}

// Drops the series without points, and tells whether a line is left to draw.
bool has_a_line(LineChart& plot) {
  std::erase_if(plot.series, [](const Series& series) { return series.points.empty(); });
  return std::any_of(plot.series.begin(), plot.series.end(),
                     [](const Series& series) { return series.points.size() > 1; });
}

}  // namespace

std::optional<Chart> time_chart(const Study& study) {
  LineChart plot{count_axis(study), {study.is_kernel() ? "batch" : "frame", time_text}};
  for (const Curve& curve : study.curves) plot.series.push_back(time_series(curve));
  if (!has_a_line(plot)) return std::nullopt;
  plot.horizontal = {study.budget_ms, time_text(study.budget_ms) + " budget"};
  const std::vector<Crossover> points = crossovers(study);
  if (!points.empty() && points.front().kind == Crossover::within_range) {
    plot.vertical = {points.front().n,
                     fmt::format("{} takes over at {}", points.front().rival->method,
                                 crossover_text(points.front()))};
  }
  const bool has_estimates =
      std::any_of(plot.series.begin(), plot.series.end(),
                  [](const Series& series) { return series.points.back().is_estimate; });
  return Chart{"time", fmt::format("Time against count: {}", study.title()),
               fmt::format("{}. Lower is better. {}{}", study.conditions(), bands_text(study),
                           has_estimates ? " Dashes are extrapolated." : ""),
               plot};
}

std::optional<Chart> overlap_chart(const Study& study) {
  const std::uint64_t n = overlap_count(study);
  if (n == 0) return std::nullopt;
  // Zero has no place on a log axis.
  constexpr double least_overlap = 1e-4;
  LineChart plot{
      {"deepest overlap, in diameters", [](double x) { return fmt::format("{:.3g}", x); }},
      {"frame", time_text}};
  std::set<std::string> versions;
  for (const Curve& curve : study.curves) {
    Series& series = plot.series.emplace_back(empty_series(curve));
    for (const Curve& variant : study.variants) {
      const Row* row = variant.timed_at(n);
      if (row == nullptr || std::tie(variant.method, variant.isa, variant.threads) !=
                                std::tie(curve.method, curve.isa, curve.threads)) {
        continue;
      }
      const double overlap = std::max(row->deepest_overlap.value_or(0), least_overlap);
      series.points.push_back({.x = overlap,
                               .y = time_of(*row),
                               .remark = fmt::format(" ({})", variant.params),
                               .label = std::to_string(passes_of(variant.params))});
      if (!row->version.empty()) versions.insert(" " + row->version + ".");
    }
    std::sort(series.points.begin(), series.points.end(),
              [](const ChartPoint& a, const ChartPoint& b) { return a.x < b.x; });
  }
  has_a_line(plot);
  if (plot.series.empty()) return std::nullopt;
  plot.vertical = {study.allowed_overlap.value_or(1), "allowed"};
  return Chart{"overlap", "Time against overlap: " + study.title(),
               fmt::format("{}; {}. Lower left is better. Numbers are substeps or iterations.{}",
                           study.count_phrase(n), study.conditions(), fmt::join(versions, "")),
               plot};
}

std::optional<Chart> budget_chart(const Study& study) {
  LineChart plot{count_axis(study),
                 {study.is_kernel() ? "slowest batch" : "slowest frame", time_text}};
  for (const auto* curves : {&study.curves, &study.threaded}) {
    for (const Curve& curve : *curves) {
      if (curve.searched.empty()) continue;
      Series& series = plot.series.emplace_back(empty_series(curve));
      if (curves == &study.threaded) {
        series.label += fmt::format(" ×{}", curve.threads);
        series.look.marker = Look::diamond;
      }
      for (const Row* row : curve.all_timed()) {
        const double slow = slow_frame_ms(*row).value_or(0);
        const bool is_near = slow > study.budget_ms / 4 && slow < study.budget_ms * 4;
        if (!row->budget_search && !is_near) continue;
        series.points.push_back({.x = static_cast<double>(row->key.n),
                                 .y = slow,
                                 .remark = slow <= study.budget_ms ? " (fits)" : " (too slow)"});
      }
    }
  }
  if (!has_a_line(plot)) return std::nullopt;
  plot.horizontal = {study.budget_ms, time_text(study.budget_ms) + " budget"};
  return Chart{"budget", "The search for what fits the budget",
               fmt::format("{}. Each frame counts at its fastest repetition.{}", study.title(),
                           study.threaded.empty() ? "" : " × gives the threads."),
               plot};
}

std::optional<Chart> frames_chart(const Study& study) {
  const auto whole = [](double frame) { return fmt::format("{:.0f}", frame); };
  LineChart plot{{"frame", whole, true}, {"time", time_text}};
  if (study.counts.empty()) return std::nullopt;
  const std::uint64_t n = study.counts.front();
  for (const RowFilter& filter : {RowFilter(is_ours), RowFilter(is_rival)}) {
    const Row* row = fastest(study, n, filter);
    if (row == nullptr) continue;
    Series& series = plot.series.emplace_back(
        Series{row->key.method, {look_of(row->key.method, row->role).colour, Look::none}});
    for (std::size_t i = 0; i < row->frames_ms.size(); ++i) {
      const auto frame = static_cast<double>(row->frame_numbers[i]);
      const bool rises = series.points.empty() || frame > series.points.back().x;
      if (rises && row->frames_ms[i] > 0) series.points.push_back({frame, row->frames_ms[i]});
    }
  }
  if (!has_a_line(plot)) return std::nullopt;
  const std::vector<ChartPoint>& points = plot.series.front().points;
  const auto slowest =
      std::max_element(points.begin(), points.end(),
                       [](const ChartPoint& a, const ChartPoint& b) { return a.y < b.y; });
  plot.vertical = {slowest->x,
                   fmt::format("slowest: frame {}, {}", whole(slowest->x), time_text(slowest->y))};
  if (slowest->y > study.budget_ms / 4) {
    plot.horizontal = {study.budget_ms, time_text(study.budget_ms) + " budget"};
  }
  return Chart{"frames", "Time by frame: " + study.title(),
               fmt::format("{}; {}. Each frame counts at its fastest repetition.",
                           study.count_phrase(n), study.conditions()),
               plot};
}

std::optional<Chart> per_object_chart(const Study& study) {
  LineChart plot{count_axis(study), {fmt::format("per {}", study.unit()), time_text}};
  for (const Curve& curve : study.curves) {
    Series& series = plot.series.emplace_back(empty_series(curve));
    for (const Row* row : curve.timed()) {
      const auto n = static_cast<double>(row->key.n);
      series.points.push_back(time_point(*row, n, n));
    }
  }
  if (!has_a_line(plot)) return std::nullopt;
  return Chart{"per-object", fmt::format("Time per {}", study.unit()),
               fmt::format("{}; {}. A level line is linear growth. {}", study.title(),
                           study.conditions(), bands_text(study)),
               plot};
}

std::optional<Chart> tests_chart(const Study& study) {
  if (study.is_kernel()) return std::nullopt;
  LineChart plot{count_axis(study), {"a frame", amount_text}};
  for (const Curve& curve : study.curves) {
    Series& series = plot.series.emplace_back(empty_series(curve));
    for (const Row* row : curve.timed()) add_tally(series, row, &Row::tests);
  }
  if (!has_a_line(plot)) return std::nullopt;
  plot.series.push_back(answer_series(study, "true hits", neutral_look, &Row::pairs));
  has_a_line(plot);
  return Chart{"tests", "Pair tests against true hits",
               fmt::format("{}. Tests above the hits are wasted work.", study.title()), plot};
}

std::optional<Chart> cell_size_chart(const Study& study) {
  for (const Curve& curve : study.curves) {
    const std::optional<CellSweep> sweep = cell_sweep(study, curve);
    if (!sweep || sweep->sized.size() < 2) continue;
    LineChart plot{{"cell size", number_text}, {"frame", time_text}, {empty_series(curve)}};
    for (const Row* row : sweep->sized) {
      plot.series.front().points.push_back(time_point(*row, asked_cell_size(*row).value_or(1), 1));
    }
    if (sweep->automatic != nullptr) {
      plot.horizontal = {time_of(*sweep->automatic), "automatic size"};
    }
    return Chart{
        "cell-size", "Time against cell size",
        fmt::format("{}; {}; {}. {}", study.title(), study.count_phrase(sweep->best->key.n),
                    study.conditions(), bands_text(study)),
        plot};
  }
  return std::nullopt;
}

std::vector<Chart> study_charts(const Study& study) {
  std::vector<Chart> charts;
  for (const auto make :
       {frames_chart, time_chart, overlap_chart, budget_chart, cell_size_chart, ranking_chart,
        per_object_chart, tests_chart, phases_chart, memory_chart, gains_chart}) {
    std::optional<Chart> chart = make(study);
    if (!chart) continue;
    if (!study.includes().empty()) chart->subtitle += " Timed: " + study.includes();
    charts.push_back(std::move(*chart));
  }
  return charts;
}

}  // namespace graze::bench
