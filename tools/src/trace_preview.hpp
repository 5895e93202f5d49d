#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graze/shapes.hpp"

namespace graze::bench {

/// A sprite or a sheet, and the outlines of its frames.
struct TracedSprite {
  std::string name;
  std::string png;
  int width = 0;
  int height = 0;
  int frame_width = 0;
  int frame_height = 0;
  /// Row by row, each from its frame's corner. A frame with no solid pixel has none.
  std::vector<std::optional<Polygon>> outlines{};
};

/// Such as "42 vertices, 2 parts, 1 hole".
[[nodiscard]] std::string describe_outlines(const TracedSprite& sprite);

/// An SVG file with the outlines over the pictures, which it embeds.
[[nodiscard]] std::string trace_preview(std::span<const TracedSprite> sprites, bool flip_y);

}  // namespace graze::bench
