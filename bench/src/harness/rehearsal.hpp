#pragma once

// Short replays before any timing: to tune a method, and to learn what its row will cost.

#include "harness/workload.hpp"

namespace graze::bench {

/// What a method takes, in seconds.
struct Cost {
  /// Building it, and its first frame.
  double start = 0;
  double frame = 0;

  [[nodiscard]] double of_row(std::size_t frames, std::size_t repetitions) const {
    return static_cast<double>(repetitions) *
           (start + frame * static_cast<double>(frames + warm_up_frames - 1));
  }
};

/// Sets `options.setting` to the fastest that it finds, and gives the cost with that. It stops
/// trying others after about `time_limit` seconds.
Cost rehearse(Workload& workload, const MethodRecord& method, MethodOptions& options,
              std::size_t frames, double time_limit);

}  // namespace graze::bench
