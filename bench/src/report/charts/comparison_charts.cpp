// The bar charts of a study.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "ground/text/units.hpp"
#include "report/analysis/figures.hpp"
#include "report/analysis/verdict.hpp"
#include "report/charts/study_charts.hpp"

namespace graze::bench {
namespace {

Bar bar_of(const Row& row, std::vector<double> parts, std::string text) {
  return {row.key.method, look_of(row.key.method, row.role), std::move(parts), std::move(text)};
}

// At large counts all-pairs would shrink every other bar to nothing. The time chart has it.
std::vector<const Row*> comparable_rows(const Study& study, const RowFilter& filter) {
  std::vector<const Row*> rows = ranking(study, focus_count(study), filter);
  const auto scales = [](const Row* row) { return !is_all_pairs(row->key.method); };
  const auto slowest = std::find_if(rows.rbegin(), rows.rend(), scales);
  if (slowest == rows.rend()) return rows;
  const double cutoff = 5 * time_of(**slowest);
  std::erase_if(rows, [&](const Row* row) { return time_of(*row) > cutoff; });
  return rows;
}

std::string at_focus(const Study& study) {
  return fmt::format("{}; {}; {}.", study.title(), study.count_phrase(focus_count(study)),
                     study.conditions());
}

Bar ranking_bar(const Row& row, const Row& best) {
  std::string text = time_text(time_of(row)) + (row.status == Status::inexact ? "*" : "");
  if (&row != &best) {
    text += is_tie(row, best) ? " (tie)" : " (" + ratio_text(time_of(row) / time_of(best)) + ")";
  }
  Bar bar = bar_of(row, {time_of(row)}, text);
  bar.details = {{"role", std::string(name(row.role))}, {"time", time_text(time_of(row))}};
  if (row.ci_low_ms && row.ci_high_ms && row.samples_ms.size() > 1) {
    bar.details.emplace_back(interval_name(row.samples_ms.size()),
                             time_text(*row.ci_low_ms) + " to " + time_text(*row.ci_high_ms));
  }
  if (row.status == Status::inexact) bar.details.emplace_back("inexact", mistakes_text(row));
  if (!row.note.empty()) bar.details.emplace_back("note", row.note);
  if (!row.chosen.empty()) bar.details.emplace_back("chose", row.chosen);
  if (!row.version.empty()) bar.details.emplace_back("version", row.version);
  return bar;
}

// The first variant that passes, which has the fewest threads and the widest lanes.
const Curve* find_variant(const Study& study, std::string_view method, std::string_view isa = "") {
  for (const Curve& variant : study.variants) {
    const bool is_sized = param(variant.params, "cell_size").has_value() && !variant.rows.empty() &&
                          asked_cell_size(*variant.rows.front());
    if (variant.method == method && !is_sized && (isa.empty() || variant.isa == isa))
      return &variant;
  }
  return nullptr;
}

void add_gain(BarChart& plot, const std::string& group, const std::string& label,
              const Curve* before, const Curve* after) {
  const std::uint64_t n =
      before == nullptr || after == nullptr ? 0 : last_shared_count(*before, *after);
  if (n == 0) return;
  const Row& from = *before->at(n);
  const Row& to = *after->at(n);
  const double gain = time_of(from) / time_of(to);
  Bar& bar = plot.bars.emplace_back(
      bar_of(to, {gain},
             fmt::format("{} at {}", is_tie(from, to) ? "tie" : ratio_text(gain), count_text(n))));
  bar.label = label;
  bar.group = group;
  bar.details = {{"before", time_text(time_of(from))}, {"after", time_text(time_of(to))}};
}

// Without a scalar run of ours, the gains from layout and from lanes cannot be told apart.
void add_layout_gain(BarChart& plot, const Study& study) {
  const std::string plain = study.is_kernel() ? "textbook" : "naive-aos";
  const std::string ours = study.is_kernel() ? "simd" : "naive";
  const Curve* before = find_variant(study, plain);
  const Curve* scalar = find_variant(study, ours, "scalar");
  const Curve* after = scalar != nullptr ? scalar : find_variant(study, ours);
  if (before == nullptr || after == nullptr || before->threads != after->threads) return;
  add_gain(plot,
           fmt::format("{}{}, over {}", study.is_kernel() ? "Batching" : "Layout (AoS to SoA)",
                       scalar != nullptr ? "" : " and lanes", plain),
           ours + ", " + after->isa, before, after);
}

void add_lane_gains(BarChart& plot, const Study& study) {
  for (const Curve& variant : study.variants) {
    const Curve* scalar = find_variant(study, variant.method, "scalar");
    if (scalar == nullptr || variant.isa == "scalar") continue;
    if (variant.threads != scalar->threads || variant.params != scalar->params) continue;
    add_gain(plot, "Lanes, over scalar", variant.method + ", " + variant.isa, scalar, &variant);
  }
}

void add_thread_gains(BarChart& plot, const Study& study) {
  for (const Curve& variant : study.variants) {
    const Curve* fewest = find_variant(study, variant.method);
    if (fewest == nullptr || variant.threads == fewest->threads) continue;
    if (variant.isa != fewest->isa || variant.params != fewest->params) continue;
    add_gain(plot, fmt::format("Threads, over {}", fewest->threads),
             fmt::format("{}, {} threads", variant.method, variant.threads), fewest, &variant);
  }
}

}  // namespace

std::optional<Chart> ranking_chart(const Study& study) {
  const std::vector<const Row*> rows = comparable_rows(study, is_timed);
  if (rows.empty() || (rows.size() == 1 && time_chart(study))) return std::nullopt;
  const Row* best = fastest(study, focus_count(study), competes);
  BarChart plot;
  bool has_peers = false;
  bool has_inexact = false;
  for (const Row* row : rows) {
    Bar& bar = plot.bars.emplace_back(ranking_bar(*row, best != nullptr ? *best : *rows.front()));
    if (does_more(*row)) bar.group = "Physics engines, which do more";
    if (row->role == Role::shortcut) bar.group = "Shortcuts";
    if (row->role == Role::limit) bar.group = "The limit set by memory";
    has_peers = has_peers || is_peer(*row);
    has_inexact = has_inexact || row->status == Status::inexact;
  }
  // What cannot win stands apart, below the contest.
  std::stable_sort(plot.bars.begin(), plot.bars.end(),
                   [](const Bar& a, const Bar& b) { return a.group < b.group; });
  return Chart{"ranking", has_peers ? "Beside the peers" : "The methods side by side",
               at_focus(study) + (has_inexact ? " * is inexact." : ""), plot};
}

std::optional<Chart> phases_chart(const Study& study) {
  struct PhasePart {
    BarPart part;
    std::optional<double> Row::*column;
  };
  constexpr std::array<PhasePart, 10> all_phases{{{{"update", "#e69f00"}, &Row::update_ms},
                                                  {{"place", "#009e73"}, &Row::place_ms},
                                                  {{"broad", "#0072b2"}, &Row::broad_ms},
                                                  {{"narrow", "#e377a9"}, &Row::narrow_ms},
                                                  {{"contacts", "#bdb429"}, &Row::contact_ms},
                                                  {{"response", "#d55e00"}, &Row::response_ms},
                                                  {{"walk", "#56b4e9"}, &Row::walk_ms},
                                                  {{"queries", "#9370db"}, &Row::query_ms},
                                                  {{"snapshots", "#44bbb0"}, &Row::snapshot_ms},
                                                  {{"restore", "#a6611a"}, &Row::restore_ms}}};
  const std::vector<const Row*> rows =
      comparable_rows(study, [](const Row& row) { return row.broad_ms || row.response_ms; });
  std::vector<PhasePart> shown;
  BarChart plot;
  for (const PhasePart& phase : all_phases) {
    const auto has_it = [&](const Row* row) { return row->*phase.column > 0.0; };
    if (std::none_of(rows.begin(), rows.end(), has_it)) continue;
    shown.push_back(phase);
    plot.parts.push_back(phase.part);
  }
  plot.parts.push_back({"other", neutral_look.colour});
  for (const Row* row : rows) {
    Bar& bar = plot.bars.emplace_back(bar_of(*row, {}, time_text(time_of(*row))));
    double other = time_of(*row);
    for (const PhasePart& phase : shown) {
      other -= bar.parts.emplace_back((row->*phase.column).value_or(0));
    }
    bar.parts.push_back(std::max(other, 0.0));
    for (std::size_t i = 0; i < bar.parts.size(); ++i) {
      if (bar.parts[i] > 0) bar.details.emplace_back(plot.parts[i].name, time_text(bar.parts[i]));
    }
  }
  if (plot.bars.empty()) return std::nullopt;
  return Chart{"phases", "Time by phase", at_focus(study), plot};
}

std::optional<Chart> memory_chart(const Study& study) {
  if (study.is_kernel()) return std::nullopt;
  const std::uint64_t n = focus_count(study);
  BarChart plot;
  for (const Row* row : ranking(study, n, [](const Row& any) { return any.bytes > 0U; })) {
    const auto bytes = static_cast<double>(row->bytes.value_or(0));
    const double each = bytes / static_cast<double>(n);
    plot.bars.push_back(bar_of(*row, {each}, bytes_text(each)));
    plot.bars.back().details = {{"per object", bytes_text(each)}, {"in all", bytes_text(bytes)}};
  }
  if (plot.bars.empty()) return std::nullopt;
  std::stable_sort(plot.bars.begin(), plot.bars.end(),
                   [](const Bar& a, const Bar& b) { return a.parts.front() < b.parts.front(); });
  return Chart{"memory", "Memory per object", at_focus(study), plot};
}

std::optional<Chart> gains_chart(const Study& study) {
  BarChart plot;
  add_layout_gain(plot, study);
  add_lane_gains(plot, study);
  add_thread_gains(plot, study);
  if (plot.bars.empty()) return std::nullopt;
  return Chart{"gains", "Where the speed comes from",
               study.title() + ". Each gain is at the largest count that both sides ran.", plot};
}

}  // namespace graze::bench
