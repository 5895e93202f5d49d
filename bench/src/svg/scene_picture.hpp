#pragma once

#include <optional>
#include <string>

#include "graze/scenarios/scene.hpp"

namespace graze::bench {

struct PictureOptions {
  /// The longer side of the drawing, in pixels.
  double size = 960;
  /// The part of the scene to show. By default, all of it.
  std::optional<Box> view{};
  /// Whether y grows downward, as in a Tiled map.
  bool y_down = false;
  /// Whether two static bodies that touch are marked too.
  bool include_static = false;
  /// Whether a key, the counts and a scale bar stand under the drawing.
  bool legend = true;
  /// The picture's name, for screen readers and the legend.
  std::string title{};
};

/// An `<svg>` element that shows the bodies, and marks those that collide and where. It follows the
/// reader's light or dark scheme, has no `id`, and styles only its own class `graze-scene`, so a
/// page may hold several.
[[nodiscard]] std::string scene_picture(const scenarios::Scene& scene,
                                        const PictureOptions& options = {});

}  // namespace graze::bench
