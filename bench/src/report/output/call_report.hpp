#pragma once

// The forms in which the replay of a recording of calls is reported.

#include <filesystem>
#include <string>

#include "report/analysis/call_findings.hpp"
#include "report/charts/chart.hpp"

namespace graze::bench {

[[nodiscard]] std::string terminal_report(const CallStudy& study, bool is_complete);

/// `frames` is the chart of their times, and `machine` says where they were measured.
[[nodiscard]] std::string html_page(const CallStudy& study, const Chart& frames,
                                    const std::string& machine);

/// Writes replay.csv, frames.csv and replay.html.
void write_report(const std::filesystem::path& folder, const CallStudy& study,
                  const std::string& machine);

}  // namespace graze::bench
