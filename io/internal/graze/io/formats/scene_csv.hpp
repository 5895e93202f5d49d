#pragma once

// Scenes and points as CSV. docs/formats.md describes the columns.

#include <string>
#include <string_view>
#include <vector>

#include "graze/io.hpp"
#include "graze/io/formats/rounding.hpp"
#include "graze/io/text/files.hpp"

namespace graze::io {

/// A column's name starts with this to say that it is a property, and no slip.
inline constexpr std::string_view property_prefix = "property:";

/// One body a row, in row order. Every body is one that a World accepts. Of the options, `origin`
/// and `with_labels` count. The warning about rounding is left to the caller.
[[nodiscard]] Level parse_scene_csv(std::string_view text, std::string_view source,
                                    const LoadOptions& options, Rounding& rounding);

/// A scene CSV that gives the same bodies, ids and labels again, with the level's origin added
/// back. It has only the columns it needs.
[[nodiscard]] std::string to_scene_csv(const Level& level);

struct PointTable {
  std::vector<float> x;
  std::vector<float> y;
  std::vector<std::string> ids;
};

/// The columns `x`, `y` and, if there is one, `id`; or two columns of numbers with no header.
[[nodiscard]] PointTable parse_points_csv(std::string_view text, std::string_view source,
                                          Origin origin, Rounding& rounding, Warnings& warnings);

}  // namespace graze::io
