#pragma once

// A plain tile is one without a collision shape. These are the signs by which a map shows that such
// tiles are solid.

#include <optional>
#include <set>
#include <span>
#include <string>

#include "graze/io.hpp"
#include "maps/summary.hpp"

namespace graze::io {

/// What a tile's class, tags or properties say, as `collides = true` does, if they say anything.
[[nodiscard]] std::optional<bool> marked_solid(const Label& label);

/// Whether some tiles are solid by their shapes or marks, or a layer is there just for collisions.
[[nodiscard]] bool shows_what_is_solid(std::span<const LayerTally> layers);

/// The paths of the layers whose plain tiles were left out, but are clearly meant to be solid.
[[nodiscard]] std::set<std::string> solid_layers(std::span<const LayerTally> layers);

}  // namespace graze::io
