#include "graze/io/formats/rounding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "graze/io/text/numbers.hpp"
#include "text/text_place.hpp"

namespace graze::io {
namespace {

// A body's coordinates may move by these shares of its size before the scene gets an origin of its
// own, and before it is refused.
constexpr double share_for_origin = 1.0 / 1000;
constexpr double share_for_refusal = 1.0 / 200;

bool has_more_digits(Written number) {
  return number.single != number.precise &&
         parse_double(format_float(number.single)) != number.precise;
}

double reach_of(const Box& box) { return std::max({-box.min_x, -box.min_y, box.max_x, box.max_y}); }

double longer_side(const Box& box) {
  return std::max(double{box.max_x} - box.min_x, double{box.max_y} - box.min_y);
}

}  // namespace

Written Written::from(double value) {
  // Whatever is this far out is refused later; the clamp only keeps the conversion defined.
  return {static_cast<float>(std::clamp(value, -1e30, 1e30)), value};
}

std::string MergeWatch::take(std::string_view source, std::string_view what, double noise) {
  std::vector<Point> points = std::exchange(points_, {});
  std::sort(points.begin(), points.end(), [](const Point& a, const Point& b) {
    return std::tie(a.rounded.x, a.rounded.y, a.x, a.y, a.line) <
           std::tie(b.rounded.x, b.rounded.y, b.x, b.y, b.line);
  });
  const auto is_same = [&](double a, double b) { return std::abs(a - b) <= noise * std::abs(a); };
  std::size_t merged = 0;
  std::size_t first = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Point& a = points[i - 1];
    const Point& b = points[i];
    if (a.rounded != b.rounded || (is_same(a.x, b.x) && is_same(a.y, b.y))) continue;
    if (merged++ == 0 || b.line < points[first].line) first = i;
  }
  if (merged == 0) return {};
  const Point& a = points[first - 1];
  const Point& b = points[first];
  return fmt::format("{}:{}: rounding to float32 merges the distinct {} ({}, {}) and ({}, {}){}",
                     source, b.line, what, a.x, a.y, b.x, b.y,
                     merged > 1 ? fmt::format(", and {} more", merged - 1) : "");
}

Vec2 Rounding::round(Written x, Written y, Origin origin, std::string_view source,
                     std::size_t line) {
  drops_digits_ = drops_digits_ || has_more_digits(x) || has_more_digits(y);
  MergeWatch::Point point{{}, x.precise, y.precise, line};
  if (origin.x != 0) x = Written::from(x.precise - origin.x);
  if (origin.y != 0) y = Written::from(y.precise - origin.y);
  note_error(std::max(std::abs(x.single - x.precise), std::abs(y.single - y.precise)), source,
             line);
  point.rounded = {x.single, y.single};
  if (point.x != 0 || point.y != 0) body_point_ = point;
  return point.rounded;
}

void Rounding::note_error(double error, std::string_view source, std::size_t line) {
  body_error_ = std::max(body_error_, error);
  if (error <= worst_) return;
  worst_ = error;
  worst_source_ = source;
  worst_line_ = line;
}

void Rounding::note_merge(std::string warning) {
  if (!warning.empty() && merges_++ == 0) first_merge_ = std::move(warning);
}

void Rounding::end_body(const Box& box, std::string_view source, std::size_t line) {
  const double size = longer_side(box);
  const double error = std::exchange(body_error_, 0);
  const MergeWatch::Point point = std::exchange(body_point_, {});
  if (size == 0) return lone_points_.add(point);
  if (error <= worst_share_ * size) return;
  worst_share_ = error / size;
  if (worst_share_ <= share_for_refusal) return;
  lost_detail_ = TextPlace{source, line}.says(fmt::format(
      "rounding to float32 moves a coordinate by {:.3g}, in a shape {:.3g} across", error, size));
}

const std::string& Rounding::lost_detail() {
  // What differs only in the last digits of a double was meant to be one point.
  constexpr double noise = 1e-12;
  if (!drops_digits_) lost_detail_.clear();
  if (drops_digits_ && lost_detail_.empty()) {
    lost_detail_ = lone_points_.take(worst_source_, "points", noise);
  }
  return lost_detail_;
}

bool Rounding::needs_origin(const Box& area) {
  const double extent = longer_side(area);
  const double reach = reach_of(area);
  if (!lost_detail().empty()) return true;
  // An origin gains next to nothing for a scene that lies around 0,0 already.
  if (reach <= 2 * extent) return false;
  if (merges_ > 0 || worst_share_ > share_for_origin) return true;
  return extent > 0 && (worst_ > extent / 10000 || (drops_digits_ && reach > 32 * extent));
}

void Rounding::require_detail(std::string_view advice) {
  if (lost_detail().empty()) return;
  throw LocatedError(
      fmt::format("{}; float32 keeps about 7 digits, and cannot hold this file's detail {}",
                  lost_detail_, advice));
}

void Rounding::report(const Box& area, Warnings& warnings) const {
  const double extent = longer_side(area);
  // A lone point has no extent, and nothing to be misplaced against.
  const bool coarse = worst_ > extent / 10000 && (extent > 0 || merges_ > 0);
  if (!coarse && merges_ == 0) return;
  std::string warning = first_merge_;
  if (merges_ > 1) warning += fmt::format(" (and so on in {} more places)", merges_ - 1);
  if (coarse) {
    warning += merges_ > 0 ? ", and"
                           : fmt::format("{}:{}: rounding to float32", worst_source_, worst_line_);
    warning += fmt::format(" moves a coordinate by up to {:.3g}, in a scene {:.6g} across", worst_,
                           extent);
  }
  warning += "; it keeps about 7 digits";
  if (coarse) warning += ", so measure from a point nearer to it with --origin X,Y";
  warnings.push_back(std::move(warning));
}

Origin central_origin(const Box& area) {
  // The box itself is known only to about seven digits.
  const double size = std::max({longer_side(area), reach_of(area) * 1e-7, 1e-9});
  const double digits = std::floor(std::log10(size));
  const double power = std::round(std::pow(10.0, std::abs(digits)));
  const auto middle = [&](double low, double high) {
    const double centre = (low + high) / 2;
    // Adding zero turns -0 into 0.
    return (digits < 0 ? std::round(centre * power) / power : std::round(centre / power) * power) +
           0.0;
  };
  return {middle(area.min_x, area.max_x), middle(area.min_y, area.max_y)};
}

std::string format_coordinate(float coordinate, double origin) {
  const std::string shortest = format_float(coordinate);
  // The shortest text has the file's own digits, without those that rounding added.
  return origin == 0 ? shortest
                     : fmt::format("{:.15g}", origin + parse_double(shortest).value_or(0));
}

Box box_around(const Box& a, const Box& b) {
  return {std::min(a.min_x, b.min_x), std::min(a.min_y, b.min_y), std::max(a.max_x, b.max_x),
          std::max(a.max_y, b.max_y)};
}

}  // namespace graze::io
