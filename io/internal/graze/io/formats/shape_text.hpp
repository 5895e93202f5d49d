#pragma once

// One shape as text: WKT, GeoJSON, a two-column CSV or a pasted list.

#include <string>
#include <string_view>

#include "graze/io/formats/rounding.hpp"
#include "graze/io/text/files.hpp"
#include "graze/shapes.hpp"

namespace graze::io {

/// Reads whichever form the text has. A POINT gives a Point, a geometry with any area a Polygon,
/// and any other a Chain of radius 0. A ring loses the copy of its first vertex that closes it. A
/// shape that lies too far from 0,0 for float32 is an error.
[[nodiscard]] Shape parse_shape(std::string_view text, std::string_view source, Warnings& warnings);

/// The same, measured from `origin`. It leaves the warning about rounding to the caller.
[[nodiscard]] Shape parse_shape(std::string_view text, std::string_view source, Origin origin,
                                Rounding& rounding, Warnings& warnings);

/// `parse_shape` of a file, or of standard input for "-".
[[nodiscard]] Shape read_shape(const std::string& path, Warnings& warnings);

/// One line with closed rings, which `parse_shape` reads back bit for bit. WKT has no radius, so a
/// Circle is written as its centre, and a Capsule or a Chain as its path. `origin` is added.
[[nodiscard]] std::string to_wkt(const Shape& shape, Origin origin = {});

}  // namespace graze::io
