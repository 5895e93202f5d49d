#pragma once

// What pictures and animations of a scene share.

#include <algorithm>
#include <span>
#include <string_view>

#include "graze/scenarios/outline.hpp"
#include "ground/svg/scene_picture.hpp"
#include "ground/svg/svg.hpp"

namespace graze::bench {

inline constexpr double picture_margin = 12;
inline constexpr double legend_height = 50;
/// A body is drawn at least this wide, in pixels, so that none vanishes.
inline constexpr double least_radius = 1.5;

inline constexpr std::string_view scene_style =
    "text{font:13px system-ui,sans-serif;fill:#333}.ground{fill:#fff}"
    "path{fill-rule:evenodd;fill-opacity:.3;stroke-linejoin:round;stroke-linecap:round}"
    ".line{fill:none;stroke-opacity:.6}.moving{fill:#0072b2;stroke:#0072b2}"
    ".static{fill:#777;stroke:#777}.hit{fill:#d55e00;stroke:#d55e00}.contact{fill:#000;fill-"
    "opacity:1}"
    "@media(prefers-color-scheme:dark){text{fill:#ddd}.ground{fill:#1b1e23}"
    ".moving{fill:#56b4e9;stroke:#56b4e9}.static{fill:#999;stroke:#999}"
    ".hit{fill:#e69f00;stroke:#e69f00}.contact{fill:#fff}}";

/// From the scene's coordinates to the picture's.
class SceneView {
 public:
  SceneView(const Box& box, const PictureOptions& options)
      : box_(box), y_down_(options.y_down), width_(options.size) {
    const double across = double{box.max_x} - box.min_x;
    const double up = double{box.max_y} - box.min_y;
    const double room = options.size - 2 * picture_margin;
    scale = std::max(across, up) > 0 ? room / std::max(across, up) : 1;
    left_ = (options.size - across * scale) / 2;
    height = up * scale + 2 * picture_margin;
  }

  [[nodiscard]] double x(Vec2 at) const { return left_ + (double{at.x} - box_.min_x) * scale; }
  [[nodiscard]] double y(Vec2 at) const {
    return picture_margin +
           (y_down_ ? double{at.y} - box_.min_y : double{box_.max_y} - at.y) * scale;
  }

  /// Whether some vertices all lie to the left of the picture, or all to its right.
  [[nodiscard]] bool is_beside(std::span<const Vec2> vertices, double radius) const {
    const auto is_left = [&](Vec2 at) { return x(at) < -radius; };
    const auto is_right = [&](Vec2 at) { return x(at) > width_ + radius; };
    return std::all_of(vertices.begin(), vertices.end(), is_left) ||
           std::all_of(vertices.begin(), vertices.end(), is_right);
  }

  double scale;
  double height;

 private:
  Box box_;
  bool y_down_;
  double width_;
  double left_;
};

/// `radius` is in pixels.
void draw_outline(Svg& svg, const SceneView& view, const scenarios::Outline& outline,
                  std::span<const Vec2> placed, double radius);

}  // namespace graze::bench
