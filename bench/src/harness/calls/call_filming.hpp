#pragma once

#include <cstddef>

#include "graze/io/calls/call_file.hpp"
#include "ground/svg/scene_picture.hpp"

namespace graze::bench {

/// The enabled bodies as they stand when each of so many frames begins, from frame `first`. The
/// frame after the last whole one counts too. Throws Error if there is no frame `first`, or once
/// the tracks would hold more than `most_positions`.
[[nodiscard]] Film film_calls(const io::CallFile& file, std::size_t first, std::size_t frames,
                              std::size_t most_positions);

}  // namespace graze::bench
