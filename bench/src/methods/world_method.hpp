#pragma once

// A scene played through a World's public calls, all of them inside the timer.

#include <cstdint>
#include <memory>

#include "graze/bench/scene_method.hpp"
#include "graze/broadphase.hpp"

namespace graze::bench {

/// The call that a frame ends with. `step` comes with the other calls of a whole frame, if the
/// scenario has any, and so does `step_once`, which never rolls back.
enum class WorldCall : std::uint8_t { collide, events, sweep, contacts, step, step_once };

[[nodiscard]] std::unique_ptr<SceneMethod> world_method(const SceneInput& input,
                                                        const Options& options, WorldCall call);

/// The same calls through the C API.
[[nodiscard]] std::unique_ptr<SceneMethod> c_world_method(const SceneInput& input,
                                                          const Options& options, WorldCall call);

/// The counts of a search, and what it chose if `asked` left it the choice.
[[nodiscard]] Work work_of(const Stats& stats, Method asked);

}  // namespace graze::bench
