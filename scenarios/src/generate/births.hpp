#pragma once

#include <functional>
#include <vector>

#include "graze/scenarios/generate.hpp"

namespace graze::scenarios {

/// The box that each body would have at the origin.
[[nodiscard]] std::vector<Box> boxes_about_origins(io::Scene scene);

/// Gives a new home to each moving body, and each vacancy, that touches a wall. `draw_home` draws
/// one for a group. Throws Error if a group has no room between the walls.
void move_out_of_walls(MovingScene& scene, const std::function<Home(std::size_t)>& draw_home);

}  // namespace graze::scenarios
