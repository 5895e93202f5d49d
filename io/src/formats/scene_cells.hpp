#pragma once

// The cells that write a body in a scene CSV, which reads them back bit for bit.

#include <array>
#include <string>
#include <string_view>

#include "graze/body.hpp"
#include "graze/io.hpp"
#include "graze/shapes.hpp"

namespace graze::io {

inline constexpr std::array<std::string_view, 4> shape_headers{"radius", "width", "height",
                                                               "geometry"};
inline constexpr std::array<std::string_view, 16> body_headers{
    "x",         "y",        "angle", "scale_x", "scale_y",     "vx",        "vy",
    "mass",      "static",   "layer", "mask",    "restitution", "is_sensor", "is_kinematic",
    "one_way_x", "one_way_y"};

/// A cell for each of the headers, quoted if need be. What has its default value is left empty.
/// `origin` is added to the geometry, or to the position.
[[nodiscard]] std::array<std::string, 4> shape_cells(const Shape& shape, Origin origin = {});
[[nodiscard]] std::array<std::string, 16> body_cells(const Body& body, Origin origin = {});

}  // namespace graze::io
