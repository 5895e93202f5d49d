#pragma once

#include "graze/scenarios/generate.hpp"
#include "ground/svg/scene_picture.hpp"

namespace graze::bench {

/// So many frames of a scene as the benchmark plays it, after `skipped` others. If `is_stepped`,
/// graze moves the bodies, and else they pass through each other.
[[nodiscard]] Film film_scene(const scenarios::MovingScene& scene, bool is_stepped,
                              std::size_t skipped, std::size_t frames);

/// The bodies of a film's first frame.
[[nodiscard]] io::Scene first_frame_of(const Film& film);

}  // namespace graze::bench
