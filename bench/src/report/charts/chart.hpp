#pragma once

// Charts as data, and drawing them.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "graze/bench/row.hpp"

namespace graze::bench {

/// How a method is drawn, the same in every chart of every report.
struct Look {
  enum Marker { circle, square, diamond, triangle, none };

  /// Shows on both a light and a dark ground.
  std::string_view colour;
  Marker marker = circle;
};

/// The marker tells the role. Within a role, colours stay apart for colour-blind readers.
[[nodiscard]] Look look_of(std::string_view method, Role role);

/// For what is not a method, such as the true hits.
inline constexpr Look neutral_look{"#858585", Look::none};

struct Axis {
  std::string title;
  std::function<std::string(double)> text;
  /// Otherwise it is logarithmic. Only an x axis may be linear.
  bool is_linear = false;
};

struct ChartPoint {
  double x = 0;
  double y = 0;
  /// The confidence interval, or both 0.
  double low = 0;
  double high = 0;
  /// An extrapolation: it is drawn dashed, and comes after the measured points.
  bool is_estimate = false;
  /// Shown after the value on hovering.
  std::string remark{};
  /// A word that is drawn above the point.
  std::string label{};
};

struct Series {
  std::string label;
  Look look;
  /// By rising x, and above 0 on a logarithmic axis.
  std::vector<ChartPoint> points{};
};

/// A labelled line across a chart.
struct Rule {
  double at = 0;
  std::string label;
};

struct LineChart {
  Axis x;
  Axis y;
  std::vector<Series> series{};
  std::optional<Rule> horizontal{};
  std::optional<Rule> vertical{};
};

struct Bar {
  std::string label;
  Look look;
  /// Stacked from the left, in the colours of the chart's parts if it has any.
  std::vector<double> parts;
  /// Stands after the bar.
  std::string text;
  /// Names and values shown on hovering.
  std::vector<std::pair<std::string, std::string>> details{};
  /// Bars that share a group stand under its name.
  std::string group{};
};

struct BarPart {
  std::string_view name;
  std::string_view colour;
};

/// Horizontal bars from zero.
struct BarChart {
  std::vector<Bar> bars{};
  std::vector<BarPart> parts{};
};

struct Chart {
  /// For the file's name, such as "time".
  std::string kind;
  std::string title;
  std::string subtitle;
  std::variant<LineChart, BarChart> plot;
};

struct ChartFormat {
  /// One fits a phone with its text still legible, and the other a README.
  enum Width : std::uint16_t { narrow = 460, wide = 860 };

  Width width = narrow;
  /// A file carries its own style and ground. A chart in the page carries its hover texts instead.
  bool is_file = false;
};

[[nodiscard]] std::string draw_chart(const Chart& chart, ChartFormat format);

/// The style sheet of charts, for a page that holds some.
[[nodiscard]] std::string_view chart_css();

}  // namespace graze::bench
