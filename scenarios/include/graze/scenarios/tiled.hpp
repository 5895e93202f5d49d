#pragma once

// Maps of the Tiled editor, in XML or JSON, as static bodies. Units are the map's pixels, y down.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "graze/scenarios/scene.hpp"
#include "graze/shapes.hpp"

namespace graze::scenarios {

struct MapOptions {
  /// The solid layers or groups, by name or as "group/layer". On these, a tile without a collision
  /// shape counts as its whole square. Empty takes every layer, but only the shapes drawn in it.
  std::vector<std::string> layers{};
};

struct Level {
  /// Static bodies, possibly none.
  Scene scene;
  /// The box around the map's own rectangle (an infinite map has none) and all of its bodies.
  Box area;
  /// What was loaded and what was left out, as whole lines for standard error.
  std::string summary;
};

/// Whether the file is meant as a map: it ends in .tmx, .tmj or .json, or `text` (its content, if
/// at hand) starts as XML or as a JSON object does.
[[nodiscard]] bool is_tiled_map(const std::filesystem::path& path, std::string_view text = {});

/// Reads a map, and the tilesets and templates that it names.
[[nodiscard]] Level read_map(const std::filesystem::path& path, const MapOptions& options = {});

/// The same, when the text of `path` has been read already.
[[nodiscard]] Level read_map(const std::filesystem::path& path, std::string_view text,
                             const MapOptions& options);

/// Opens no file, and so refuses a map that names an external tileset or a template. Messages call
/// the text `name`.
[[nodiscard]] Level parse_map(std::string_view text, const std::string& name,
                              const MapOptions& options = {});

}  // namespace graze::scenarios
