#pragma once

// The tables that the terminal, the page and the summary share. One without rows is not shown.

#include "ground/text/table.hpp"
#include "report/analysis/study.hpp"

namespace graze::bench {

/// Every variant's time at every count.
[[nodiscard]] Table times_table(const Study& study);
/// Every variant's speed-up over all-pairs or the textbook loop at every count. In a crowd, it is
/// graze's speed-up over the variant.
[[nodiscard]] Table speedups_table(const Study& study);
/// The same for only the curve that stands for each method.
[[nodiscard]] Table brief_times_table(const Study& study);
/// In a crowd, every variant's deepest and mean overlap at every count.
[[nodiscard]] Table overlaps_table(const Study& study);
/// Each method's time, growth and capacity.
[[nodiscard]] Table methods_table(const Study& study);
/// What each shortcut and inexact peer saves and gets wrong.
[[nodiscard]] Table mistakes_table(const Study& study);
/// The lead of graze's fastest method over the fastest rivals at every count.
[[nodiscard]] Table leads_table(const Study& study);
/// What each stage in the survey includes, a sentence or two for each.
[[nodiscard]] std::vector<std::string> stage_notes(const Survey& survey);
/// One line a study.
[[nodiscard]] Table overview_table(const Survey& survey);
/// The same with only what fits the budget, and graze's time and lead.
[[nodiscard]] Table brief_overview_table(const Survey& survey);
/// graze's best time on each machine, for the studies that several ran.
[[nodiscard]] Table machines_table(const Survey& survey);

/// Where the results came from, as headings and values: machines, versions, dates and commands.
struct Provenance {
  std::vector<std::pair<std::string, std::string>> facts;
  std::vector<std::string> commands;
};

[[nodiscard]] Provenance provenance(const Survey& survey);

inline constexpr std::string_view table_key =
    "~ is an estimate, * an inexact answer, † does more than graze, and ≥ the most that was "
    "measured.";

}  // namespace graze::bench
