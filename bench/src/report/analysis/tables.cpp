#include "report/analysis/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "graze/io/text/strings.hpp"
#include "ground/text/units.hpp"
#include "report/analysis/figures.hpp"
#include "report/analysis/verdict.hpp"

namespace graze::bench {
namespace {

using Cells = std::vector<std::string>;
using CellAt = std::function<std::string(const Curve&, const Row&)>;

// Names only what sets the variant apart from the method's standard curve.
std::string variant_name(const Study& study, const Curve& variant) {
  const Curve& standard = *study.curve(variant.method);
  std::string text = variant.method;
  if (!variant.params.empty()) text += " " + variant.params;
  if (variant.isa != standard.isa) text += " " + variant.isa;
  if (variant.threads != 1) text += fmt::format(", {} threads", variant.threads);
  return text;
}

Table variants_by_count(const Study& study, const std::string& heading, const CellAt& cell_at) {
  Table table{{heading}};
  for (const std::uint64_t n : study.counts) table.headings.push_back(count_text(n));
  for (const Curve& variant : study.variants) {
    Cells cells{variant_name(study, variant)};
    bool has_data = false;
    for (const std::uint64_t n : study.counts) {
      const Row* row = variant.at(n);
      cells.push_back(row == nullptr ? "" : cell_at(variant, *row));
      has_data = has_data || !cells.back().empty();
    }
    if (has_data) table.rows.push_back(cells);
  }
  return table;
}

std::string marks_of(const Row& row) {
  return std::string(row.status == Status::inexact ? "*" : "") + (does_more(row) ? "†" : "");
}

// The curve that fill_speedups takes its reference from.
const Curve* speedup_reference(const Study& study, const Curve& variant) {
  const Curve* best = nullptr;
  const auto likeness = [&](const Curve& other) {
    return std::pair(other.threads == variant.threads,
                     variant.role == Role::graze && other.isa == variant.isa);
  };
  for (const Curve& other : study.variants) {
    if (other.method != "naive" && other.method != "textbook") continue;
    if (best == nullptr || likeness(other) > likeness(*best)) best = &other;
  }
  return best;
}

std::string growth_text(const Curve& curve) {
  const std::optional<double> exponent = growth_exponent(curve);
  return exponent ? fmt::format("n^{:.2f}", *exponent) : "";
}

std::string threads_text(const Curve& curve) {
  return plural(static_cast<unsigned>(curve.threads), "thread");
}

std::string lead_text(const Row* ours, const Row* rival) {
  if (ours == nullptr || rival == nullptr) return "";
  const std::string lead =
      is_tie(*ours, *rival) ? "tie" : ratio_text(time_of(*rival) / time_of(*ours));
  return fmt::format("{} ({}{})", lead, rival->key.method, marks_of(*rival));
}

std::string winners_text(const Study& study, std::uint64_t n) {
  const std::vector<const Row*> rows = ranking(study, n, competes);
  std::string text;
  for (const Row* row : rows) {
    if (is_tie(*row, *rows.front())) text += (text.empty() ? "" : " = ") + row->key.method;
  }
  return text;
}

Cells overview_row(const Study& study, bool with_budget) {
  const std::uint64_t n = focus_count(study);
  const Row* best = fastest(study, n, competes);
  const Row* ours = fastest(study, n, is_ours);
  const std::vector<Crossover> points = crossovers(study);
  std::string fits = capacity_text(best_capacity(study.curves, study.budget_ms));
  if (with_budget && !fits.empty()) fits += " in " + time_text(study.budget_ms);
  return {study.title(),
          fits,
          winners_text(study, n),
          n == 0 ? "" : count_text(n),
          best == nullptr ? "" : time_text(time_of(*best)),
          lead_text(ours, fastest(study, n, is_rival)),
          lead_text(ours, fastest(study, n, is_peer)),
          points.empty() ? "" : crossover_text(points.front())};
}

// One study's best times on several machines, at the largest count that they all have.
Cells machines_row(const Survey& survey, const std::vector<const Study*>& studies) {
  const Study& first = *studies.front();
  const auto n = std::find_if(first.counts.rbegin(), first.counts.rend(), [&](std::uint64_t count) {
    return std::all_of(studies.begin(), studies.end(), [&](const Study* study) {
      return fastest(*study, count, is_ours) != nullptr;
    });
  });
  if (studies.size() < 2 || n == first.counts.rend()) return {};
  const Row& base = *fastest(first, *n, is_ours);
  Cells cells{Study{first.scenario, first.stage, first.vertices, ""}.title(), count_text(*n)};
  for (std::size_t machine = 0; machine < survey.machines.size(); ++machine) {
    std::string& cell = cells.emplace_back();
    for (const Study* study : studies) {
      if (study->machine != machine_letter(machine)) continue;
      const Row& row = *fastest(*study, *n, is_ours);
      cell = fmt::format("{} {}", row.key.method, time_text(time_of(row)));
      if (study == &first) continue;
      cell += is_tie(row, base) ? " (tie)"
                                : " (" + ratio_text(time_of(base) / time_of(row)) + " as fast)";
    }
  }
  return cells;
}

void add_once(std::vector<std::string>& list, const std::string& item) {
  if (!item.empty() && std::find(list.begin(), list.end(), item) == list.end())
    list.push_back(item);
}

}  // namespace

Table times_table(const Study& study) {
  return variants_by_count(study, "time", [](const Curve&, const Row& row) {
    if (is_timed(row)) return time_text(time_of(row)) + marks_of(row);
    return std::string(row.status == Status::wrong ? "WRONG" : "skipped");
  });
}

Table brief_times_table(const Study& study) {
  Study brief = study;
  brief.variants = study.curves;
  return times_table(brief);
}

Table overlaps_table(const Study& study) {
  if (!study.allowed_overlap) return {};
  return variants_by_count(
      study, "deepest/mean overlap", [&](const Curve& variant, const Row& row) {
        // More threads give the same bits.
        if (!row.deepest_overlap || variant.threads != study.curve(variant.method)->threads) {
          return std::string();
        }
        return fmt::format("{:.3f}/{:.3f}", *row.deepest_overlap, row.mean_overlap.value_or(0));
      });
}

Table speedups_table(const Study& study) {
  if (study.allowed_overlap) {
    return variants_by_count(study, "graze's lead", [&](const Curve&, const Row& row) {
      const Row* ours = fastest(study, row.key.n, is_ours);
      if (ours == nullptr || !is_rival(row) || !is_timed(row)) return std::string();
      return ratio_text(time_of(row) / time_of(*ours)) + marks_of(row);
    });
  }
  const std::string heading = study.is_kernel() ? "over textbook" : "over all-pairs";
  return variants_by_count(study, heading, [&](const Curve& variant, const Row& row) {
    const Curve* reference = speedup_reference(study, variant);
    if (reference == nullptr || reference == &variant || !is_timed(row)) return std::string();
    if (const Row* base = reference->timed_at(row.key.n)) {
      return ratio_text(time_of(*base) / time_of(row)) + marks_of(row);
    }
    const std::optional<double> estimate = extrapolate_ms(*reference, row.key.n);
    return estimate ? "~" + ratio_text(*estimate / time_of(row)) + marks_of(row) : "";
  });
}

Table methods_table(const Study& study) {
  const std::uint64_t n = focus_count(study);
  const std::string threads = study.threaded.empty() ? "" : threads_text(study.threaded.front());
  // The budget comes first, so that it is in view on a phone.
  Table table{{"method", "most in " + time_text(study.budget_ms), "on " + threads,
               "at " + count_text(n), fmt::format("per {}", study.unit()), "growth", "role"}};
  for (const Curve& curve : study.curves) {
    if (curve.timed().empty()) continue;
    const Row* row = curve.timed_at(n);
    const auto ms = row != nullptr ? row->time_ms : extrapolate_ms(curve, n);
    const auto time_cell = [&](double divisor) {
      if (!ms) return std::string();
      const std::string text = time_text(*ms / divisor);
      return row == nullptr ? "~" + text : text + marks_of(*row);
    };
    std::string with_threads;
    for (const Curve& other : study.threaded) {
      if (other.method == curve.method)
        with_threads = capacity_text(capacity(other, study.budget_ms));
    }
    table.rows.push_back({curve.method, capacity_text(capacity(curve, study.budget_ms)),
                          with_threads, time_cell(1), time_cell(static_cast<double>(n)),
                          growth_text(curve), std::string(name(curve.role))});
  }
  table.drop_empty_columns();
  return table;
}

Table mistakes_table(const Study& study) {
  const std::uint64_t n = focus_count(study);
  const Row* exact = fastest(study, n, competes);
  Table table{{"at " + study.count_phrase(n), "time",
               exact == nullptr ? "" : "speed over " + exact->key.method, "missed hits",
               "false hits"}};
  const auto may_err = [](const Row& row) {
    return row.role == Role::shortcut || (row.status == Status::inexact && row.key.stage != "step");
  };
  for (const Row* row : ranking(study, n, may_err)) {
    table.rows.push_back({row->key.method, time_text(time_of(*row)),
                          exact == nullptr ? "" : ratio_text(time_of(*exact) / time_of(*row)),
                          count_text(row->missed.value_or(0)), count_text(row->extra.value_or(0))});
  }
  table.drop_empty_columns();
  return table;
}

Table leads_table(const Study& study) {
  Table table{{"objects", "lead on any rival", "lead on other libraries"}};
  if (study.is_kernel()) table.headings.front() = "items";
  for (const std::uint64_t n : study.counts) {
    const Row* ours = fastest(study, n, is_ours);
    const std::string lead = lead_text(ours, fastest(study, n, is_rival));
    if (lead.empty()) continue;
    table.rows.push_back({count_text(n), lead, lead_text(ours, fastest(study, n, is_peer))});
  }
  table.drop_empty_columns();
  return table;
}

std::vector<std::string> stage_notes(const Survey& survey) {
  std::vector<std::string> notes;
  for (const Study& study : survey.studies) {
    if (study.includes().empty()) continue;
    add_once(notes, fmt::format("Timed at stage {}: {}", study.stage, study.includes()));
  }
  if (const std::string warning = timing_warning(survey.rows); !warning.empty()) {
    notes.push_back("Warning: " + warning + ".");
  }
  return notes;
}

Table overview_table(const Survey& survey) {
  std::set<double> budgets;
  for (const Study& study : survey.studies) budgets.insert(study.budget_ms);
  const bool one_budget = budgets.size() == 1;
  Table table{{"scenario", "most in " + (one_budget ? time_text(*budgets.begin()) : "budget"),
               "fastest", "at", "time", "lead on any rival", "lead on other libraries",
               "crossover"}};
  for (const Study& study : survey.studies) table.rows.push_back(overview_row(study, !one_budget));
  table.drop_empty_columns();
  return table;
}

Table brief_overview_table(const Survey& survey) {
  Table table{{"scenario", "at", "graze", "lead on any rival",
               "most in " + time_text(survey.studies.front().budget_ms)}};
  for (const Study& study : survey.studies) {
    const std::uint64_t n = focus_count(study);
    const Row* ours = fastest(study, n, is_ours);
    table.rows.push_back({study.title(), n == 0 ? "" : count_text(n),
                          ours == nullptr ? "" : time_text(time_of(*ours)),
                          lead_text(ours, fastest(study, n, is_rival)),
                          capacity_text(best_capacity(study.curves, study.budget_ms))});
  }
  table.drop_empty_columns();
  return table;
}

Table machines_table(const Survey& survey) {
  Table table{{"scenario", "at"}};
  for (std::size_t machine = 0; machine < survey.machines.size(); ++machine) {
    table.headings.push_back("machine " + machine_letter(machine));
  }
  std::map<Cells, std::vector<const Study*>> alike;
  for (const Study& study : survey.studies) {
    alike[{study.scenario, study.stage, study.vertices}].push_back(&study);
  }
  for (const auto& entry : alike) {
    const Cells cells = machines_row(survey, entry.second);
    if (!cells.empty()) table.rows.push_back(cells);
  }
  return table;
}

Provenance provenance(const Survey& survey) {
  Provenance found;
  for (std::size_t i = 0; i < survey.machines.size(); ++i) {
    const std::string letter = survey.machines.size() > 1 ? " " + machine_letter(i) : "";
    found.facts.emplace_back("Machine" + letter, describe(survey.machines[i]));
  }
  std::vector<std::string> versions;
  std::set<std::string> times;
  std::map<Status, std::uint64_t> tally;
  for (const Row& row : survey.rows) {
    add_once(versions, row.version);
    add_once(found.commands, row.command);
    if (!row.timestamp.empty()) times.insert(row.timestamp);
    ++tally[row.status];
  }
  if (!versions.empty()) found.facts.emplace_back("Peers", io::join(versions, "; "));
  if (!times.empty()) {
    const std::string until = times.size() > 1 ? " to " + *times.rbegin() : "";
    found.facts.emplace_back("Measured", *times.begin() + until);
  }
  Cells counts;
  for (const auto& [status, count] : tally)
    counts.push_back(fmt::format("{} {}", count, name(status)));
  if (!counts.empty()) found.facts.emplace_back("Rows", io::join(counts));
  return found;
}

}  // namespace graze::bench
