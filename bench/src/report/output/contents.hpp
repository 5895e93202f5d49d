#pragma once

// What the page and the summary are made from.

#include <string>
#include <vector>

#include "graze/bench/report.hpp"
#include "report/analysis/study.hpp"
#include "report/charts/chart.hpp"

namespace graze::bench {

struct Section {
  const Study* study;
  std::vector<Chart> charts;
  /// The text of an SVG file, or empty.
  std::string picture;
};

struct Contents {
  const Survey* survey;
  std::vector<Section> sections{};
  /// The section whose first chart opens the report, or null if none has a chart.
  const Section* headline = nullptr;
};

[[nodiscard]] std::string html_page(const Contents& contents);
[[nodiscard]] std::string markdown_summary(const Contents& contents);

}  // namespace graze::bench
