#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "report/charts/canvas.hpp"
#include "report/charts/scale.hpp"

namespace graze::bench {
namespace {

// Pixels. The head holds the y axis's title and the foot the x axis; the key is the marker that
// stands before a series' label.
constexpr double head = 26;
constexpr double foot = 42;
constexpr double key_width = 26;
constexpr double inset = 8;

struct Range {
  double least = std::numeric_limits<double>::infinity();
  double most = -std::numeric_limits<double>::infinity();

  void include(double value) {
    least = std::min(least, value);
    most = std::max(most, value);
  }
};

struct PlotArea {
  double left, right, top, bottom;
  Scale x, y;
};

Scale y_scale(const LineChart& plot, double bottom, double top) {
  Range range;
  for (const Series& series : plot.series) {
    for (const ChartPoint& point : series.points) {
      for (const double value : {point.y, point.low, point.high}) {
        if (value > 0) range.include(value);
      }
    }
  }
  if (plot.horizontal) range.include(plot.horizontal->at);
  // The extra room at the top is for the label of a rule there.
  return {range.least, range.most, bottom - 1.5 * inset, top + (plot.horizontal ? 3 : 1.5) * inset};
}

double widest_tick(const Axis& axis, const std::vector<double>& ticks) {
  double widest = 0;
  for (const double tick : ticks) widest = std::max(widest, text_width(axis.text(tick)));
  return widest;
}

std::vector<double> y_ticks(const Scale& scale) { return scale.ticks(chart_line + 3); }

PlotArea make_frame(const LineChart& plot, double width, double top, double bottom) {
  Range range;
  double widest_label = 0;
  for (const Series& series : plot.series) {
    for (const ChartPoint& point : series.points) range.include(point.x);
    widest_label = std::max(widest_label, text_width(series.label));
  }
  if (plot.vertical) range.include(plot.vertical->at);
  const Scale y = y_scale(plot, bottom, top);
  const double left = chart_margin + widest_tick(plot.y, y_ticks(y)) + 4;
  const double right = width - chart_margin / 2 - key_width - std::min(widest_label, width / 4);
  return {
      left, right, top, bottom, {range.least, range.most, left + inset, right, plot.x.is_linear},
      y};
}

void draw_axes(Canvas& canvas, const LineChart& plot, const PlotArea& frame) {
  SvgPath grid;
  for (const double tick : y_ticks(frame.y)) {
    const double y = snap(frame.y(tick));
    grid.move_to(snap(frame.left), y).line_to(snap(frame.right), y);
    canvas.label(plot.y.text(tick), frame.left - 6, y, "quiet end");
  }
  const double spacing = widest_tick(plot.x, frame.x.ticks(1)) + 6;
  for (const double tick : frame.x.ticks(spacing)) {
    const double x = snap(frame.x(tick));
    grid.move_to(x, frame.top).line_to(x, frame.bottom);
    canvas.label(plot.x.text(tick), x, frame.bottom + 14, "quiet middle");
  }
  canvas.svg().element("path", {{"class", "grid"}, {"d", grid.data()}});
  canvas.line(frame.left, frame.bottom, frame.right, frame.bottom, "axis");
  canvas.label(plot.y.title, chart_margin, frame.top - 14, "quiet");
  canvas.label(plot.x.title, (frame.left + frame.right) / 2, frame.bottom + 34, "quiet middle");
}

// The labels stand where lines that rise to the right leave room: at the left, and at the top.
void draw_rules(Canvas& canvas, const LineChart& plot, const PlotArea& frame, double width) {
  if (plot.horizontal) {
    const double y = frame.y(plot.horizontal->at);
    canvas.line(frame.left, y, frame.right, y, "rule");
    const std::string text = fit_text(plot.horizontal->label, frame.right - frame.left);
    double x = frame.left + 4;
    if (plot.vertical && frame.x(plot.vertical->at) < x + text_width(text) + 4) {
      x = frame.x(plot.vertical->at) + 6;
    }
    canvas.label(text, x, y - 11, "halo");
  }
  if (plot.vertical) {
    const double x = frame.x(plot.vertical->at);
    const double first = chart_margin + text_width(plot.y.title) + 16;
    const std::string text = fit_text(plot.vertical->label, width - chart_margin - first);
    const double half = text_width(text) / 2;
    canvas.line(x, frame.top - 3, x, frame.bottom, "rule");
    canvas.label(text, std::max(first + half, std::min(x, width - chart_margin - half)),
                 frame.top - 14, "middle");
  }
}

// Circles and squares are the caps of strokes of no length, which keeps the files small.
std::string marker_path(Look::Marker marker, double x, double y) {
  constexpr std::array outlines{"h.01", "h.01", "m0-4.6 4.6 4.6-4.6 4.6-4.6-4.6z",
                                "m0-5 4.6 8h-9.2z", "m-5 0h10"};
  return fmt::format("M{} {}{}", svg_number(snap(x)), svg_number(snap(y)), outlines.at(marker));
}

void draw_band(Svg& svg, const Series& series, const PlotArea& frame) {
  std::vector<ChartPoint> points = series.points;
  std::erase_if(points, [](const ChartPoint& point) { return !(point.low > 0 && point.high > 0); });
  // One that would hide under its own line is left out.
  const auto shows = [&](const ChartPoint& p) { return frame.y(p.low) - frame.y(p.high) > 2; };
  if (std::none_of(points.begin(), points.end(), shows)) return;
  SvgPath band;
  for (const ChartPoint& p : points) band.line_to(snap(frame.x(p.x)), snap(frame.y(p.high)));
  std::reverse(points.begin(), points.end());
  for (const ChartPoint& p : points) band.line_to(snap(frame.x(p.x)), snap(frame.y(p.low)));
  svg.element("path", {{"class", "band"}, {"d", band.data()}});
}

void draw_series(Svg& svg, const Series& series, const PlotArea& frame, double label_y) {
  SvgPath measured;
  SvgPath estimated;
  const Look::Marker marker = series.look.marker;
  std::string markers = marker_path(marker, frame.right + key_width - 10, label_y);
  for (const ChartPoint& point : series.points) {
    const double x = snap(frame.x(point.x));
    const double y = snap(frame.y(point.y));
    if (!point.is_estimate) {
      measured.line_to(x, y);
      if (marker != Look::none || series.points.size() == 1) markers += marker_path(marker, x, y);
      estimated = {};
    }
    estimated.line_to(x, y);
  }
  constexpr std::array classes{"dots", "squares", "solid", "solid", "line"};
  svg.open("g", {{"color", series.look.colour}});
  draw_band(svg, series, frame);
  svg.element("path", {{"class", "line"}, {"d", measured.data()}});
  if (series.points.back().is_estimate) {
    svg.element("path", {{"class", "line dashed"}, {"d", estimated.data()}});
  }
  svg.element("path", {{"class", classes.at(marker)}, {"d", markers}});
  svg.close();
}

// Each label stands as near to the height at which its line ends as the others let it.
void draw_labelled_series(Canvas& canvas, const LineChart& plot, const PlotArea& frame,
                          double width) {
  std::multimap<double, const Series*> by_end;
  for (const Series& series : plot.series) by_end.emplace(frame.y(series.points.back().y), &series);
  std::vector<double> ends;
  ends.reserve(by_end.size());
  for (const auto& entry : by_end) ends.push_back(entry.first);
  const std::vector<double> heights = spread(ends, chart_line, frame.top + 6, frame.bottom - 6);
  const double x = frame.right + key_width;
  auto y = heights.begin();
  for (const auto& [end, series] : by_end) {
    draw_series(canvas.svg(), *series, frame, *y);
    canvas.label(fit_text(series->label, width - chart_margin / 2 - x + 0.5), x, *y++);
  }
}

// A label that would cover an earlier one is left out.
void draw_point_labels(Canvas& canvas, const LineChart& plot, const PlotArea& frame) {
  struct Spot {
    double x, y, half_width;
  };
  std::vector<Spot> taken;
  for (const Series& series : plot.series) {
    for (const ChartPoint& point : series.points) {
      const Spot spot{frame.x(point.x), frame.y(point.y) - 11, text_width(point.label) / 2 + 1};
      const auto is_covered = [&](const Spot& other) {
        return std::fabs(spot.x - other.x) < spot.half_width + other.half_width &&
               std::fabs(spot.y - other.y) < chart_line;
      };
      if (point.label.empty() || std::any_of(taken.begin(), taken.end(), is_covered)) continue;
      taken.push_back(spot);
      canvas.label(point.label, spot.x, spot.y, "quiet middle");
    }
  }
}

// One strip for each x, which lists the values there from the top down.
void draw_hover_strips(Canvas& canvas, const LineChart& plot, const PlotArea& frame) {
  std::map<double, std::multimap<double, std::string>> strips;
  for (const Series& series : plot.series) {
    for (const ChartPoint& point : series.points) {
      const std::string value = plot.y.text(point.y) + point.remark;
      strips[point.x].emplace(-point.y, tip_line(series.look.colour, series.label, value));
    }
  }
  double left = frame.left;
  for (auto strip = strips.begin(); strip != strips.end(); ++strip) {
    const auto next = std::next(strip);
    const double right = next == strips.end() ? frame.right + inset
                                              : (frame.x(strip->first) + frame.x(next->first)) / 2;
    std::string tip = fmt::format("{}: {}", plot.x.title, plot.x.text(strip->first));
    for (const auto& entry : strip->second) tip += entry.second;
    canvas.hover_area(left, frame.top, right - left, frame.bottom - frame.top, tip);
    left = right;
  }
}

}  // namespace

std::string draw_plot(const Chart& chart, const LineChart& plot, ChartFormat format) {
  const double width = format.width;
  const double labels_height = chart_line * static_cast<double>(plot.series.size());
  const double height = std::max(format.width == ChartFormat::wide ? 380.0 : 260.0, labels_height);
  Canvas canvas(chart, format, head + height + foot);
  const PlotArea frame = make_frame(plot, width, canvas.top() + head, canvas.top() + head + height);
  draw_axes(canvas, plot, frame);
  draw_labelled_series(canvas, plot, frame, width);
  draw_point_labels(canvas, plot, frame);
  draw_rules(canvas, plot, frame, width);
  draw_hover_strips(canvas, plot, frame);
  return canvas.svg().finish();
}

}  // namespace graze::bench
