#pragma once

// What is done to a scene once its bodies are scattered: heaps are packed, and walls are put up.

#include "generate/random.hpp"

namespace graze::scenarios {

/// Moves the packed groups into heaps on the square `area`, and gives the walls their shapes. The
/// room is made larger than the square where the bodies need that.
void furnish_room(const Scenario& scenario, Box area, MovingScene& scene, Random& random);

}  // namespace graze::scenarios
