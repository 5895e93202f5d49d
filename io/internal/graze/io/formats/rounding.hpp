#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "graze/io.hpp"

namespace graze::io {

/// A number as a file has it. The text is rounded to each type on its own, since rounding it twice
/// can give the other neighbour.
struct Written {
  float single = 0;
  double precise = 0;

  [[nodiscard]] static Written from(double value);
};

/// Notices when points that differ in a file become one point in float32.
class MergeWatch {
 public:
  /// A point as it was rounded, and as it was written.
  struct Point {
    Vec2 rounded{};
    double x = 0;
    double y = 0;
    std::size_t line = 0;
  };

  void add(const Point& point) { points_.push_back(point); }

  /// Says which have merged, calling them `what`, or gives "" if none have. It passes over those
  /// that differ by no more than `noise` times their size, and forgets them all.
  [[nodiscard]] std::string take(std::string_view source, std::string_view what, double noise = 0);

 private:
  std::vector<Point> points_;
};

/// Rounds coordinates to float32, and keeps account of what that loses.
class Rounding {
 public:
  /// The point, measured from `origin`.
  Vec2 round(Written x, Written y, Origin origin, std::string_view source, std::size_t line);

  /// Notes that a coordinate was moved by this much.
  void note_error(double error, std::string_view source, std::size_t line);
  /// Notes that distinct points became one, unless the warning is empty. The first is kept.
  void note_merge(std::string warning);
  /// Notes that the points since the last call were those of one body, whose own box this is.
  void end_body(const Box& box, std::string_view source, std::size_t line);

  /// Whether bodies in `area` would be more exact if they were measured from its middle, by enough
  /// to matter.
  [[nodiscard]] bool needs_origin(const Box& area);
  /// Whether some number has more digits than float32 keeps, as none that a game recorded has.
  [[nodiscard]] bool drops_digits() const { return drops_digits_; }
  /// Throws if the file has detail that rounding has lost. `advice` ends the message.
  void require_detail(std::string_view advice);

  /// Adds one warning if points merged, or if one moved by more than a ten-thousandth of the longer
  /// side of `area`.
  void report(const Box& area, Warnings& warnings) const;

 private:
  /// Says what detail is lost, or is empty.
  [[nodiscard]] const std::string& lost_detail();

  double worst_ = 0;
  std::string worst_source_;
  std::size_t worst_line_ = 0;
  std::string first_merge_;
  std::size_t merges_ = 0;
  bool drops_digits_ = false;
  /// Of the body being read: its worst error, and its last point that is not 0,0.
  double body_error_ = 0;
  MergeWatch::Point body_point_;
  /// The largest share of its own size by which a body's coordinate moved.
  double worst_share_ = 0;
  /// The bodies that have no size.
  MergeWatch lone_points_;
  std::string lost_detail_;
};

/// What `require_detail` advises once the best origin has been tried.
inline constexpr std::string_view advice_for_wide_files =
    "from any one origin; split the file, or accept the rounding by giving an origin near the part "
    "that matters (--origin X,Y)";

/// A point near the middle of `area`, with no more digits than its size calls for.
[[nodiscard]] Origin central_origin(const Box& area);

/// A coordinate that is measured from `origin`, as its file would have it.
[[nodiscard]] std::string format_coordinate(float coordinate, double origin);

/// The box around both.
[[nodiscard]] Box box_around(const Box& a, const Box& b);

}  // namespace graze::io
