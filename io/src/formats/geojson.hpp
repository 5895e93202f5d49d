#pragma once

// GeoJSON, as RFC 7946 has it. Positions are taken as plane coordinates, and heights passed over.

#include "formats/geometry_parts.hpp"
#include "graze/io.hpp"
#include "text/json.hpp"

namespace graze::io {

/// Whether the object's type is one of GeoJSON's.
[[nodiscard]] bool is_geojson(const Json& root);

/// Adds every geometry of a geometry, a feature or a collection of features. GeoJSON has nothing
/// round, so graze writes a member "radius". `radius` is that of the object around this one.
void read_geojson_geometry(const Json& object, GeometryParts& parts, float radius = 0);

/// One body for each feature. A bare geometry is one body. The warning about rounding is left to
/// the caller.
[[nodiscard]] Level read_geojson_level(const Json& root, const LoadOptions& options,
                                       Rounding& rounding);

}  // namespace graze::io
