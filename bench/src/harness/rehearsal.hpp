#pragma once

// Short replays before any timing: to tune a method, and to learn what its row will cost.

#include "harness/workload.hpp"

namespace graze::bench {

/// What a repetition takes, in seconds.
struct Cost {
  /// Building the method and the game around it, the first frame, and taking them down again.
  double start = 0;
  /// The timed part of a frame, and the rest.
  double frame = 0;
  double upkeep = 0;

  [[nodiscard]] double of_repetition(std::size_t frames) const {
    return start + (frame + upkeep) * static_cast<double>(frames + warm_up_frames - 1);
  }
};

/// Sets `options.setting` to the fastest that it finds, and gives the cost with that. It stops
/// trying others after about `time_limit` seconds.
Cost rehearse(Workload& workload, const MethodRecord& method, MethodOptions& options,
              std::size_t frames, double time_limit);

}  // namespace graze::bench
