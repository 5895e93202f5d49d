#pragma once

// The shapes that a scenario file can ask for.

#include <filesystem>
#include <string_view>

#include "graze/scenarios/text/files.hpp"
#include "graze/shapes.hpp"

namespace graze::scenarios {

/// `cloud7`, `cloud9`, `cloud18` or `cloud20`, by its number of vertices.
[[nodiscard]] Polygon cloud(int vertices);

/// A name with its measures, such as `box 2 1`; WKT or a vertex list; or a file in `folder`.
[[nodiscard]] Shape shape_from_text(std::string_view text, const std::filesystem::path& folder,
                                    Warnings& warnings);

/// The shape, moved so that the centre of its box is the origin.
[[nodiscard]] Shape centred(const Shape& shape);

[[nodiscard]] float longer_side(const Shape& shape);

}  // namespace graze::scenarios
