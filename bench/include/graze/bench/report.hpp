#pragma once

// What results say: the terminal's table and verdict, and the charts, page and summary.

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "graze/bench/row.hpp"

namespace graze::bench {

/// A frame at 60 Hz.
inline constexpr double default_budget_ms = 16.7;

struct ReportOptions {
  /// Overrides the rows' own `budget_ms`.
  std::optional<double> budget_ms{};
  /// A picture of each scene, as the text of an SVG file, by scenario name.
  std::map<std::string, std::string> pictures{};
};

/// Adds the pictures that an earlier report left in `folder`, for the rows' scenarios that lack
/// one.
void add_saved_pictures(const std::filesystem::path& folder, std::span<const Row> rows,
                        ReportOptions& options);

/// A table for each scenario and then the verdict, as text for standard output.
[[nodiscard]] std::string terminal_report(std::span<const Row> rows,
                                          const ReportOptions& options = {});

/// The same in about one screen, with the verdict last.
[[nodiscard]] std::string brief_report(std::span<const Row> rows,
                                       const ReportOptions& options = {});

/// Writes report.html, summary.md, headline.svg, and the other charts and the pictures under
/// charts/, in place of those of an earlier report. Throws Error if it cannot.
void write_report(const std::filesystem::path& folder, std::span<const Row> rows,
                  const ReportOptions& options = {});

}  // namespace graze::bench
