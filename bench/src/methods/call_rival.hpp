#pragma once

// Another library that makes the calls of a recording, as far as it has them.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "graze/io/calls/call_file.hpp"
#include "ground/call_clock.hpp"

namespace graze::bench {

struct RivalReplay {
  std::string name{};
  std::string version{};
  /// Why it could not replay this recording at all, or nothing.
  std::string objection{};
  /// For each kind of call, why it does not make it, or nothing.
  std::array<std::string_view, io::call_kinds> lacks{};
  /// The milliseconds of each frame.
  std::vector<ByCall> frames{};
  /// The rays and queries that it answered, and those of them that it answered as graze does.
  std::uint64_t questions = 0;
  std::uint64_t agreed = 0;
};

struct CallRival {
  std::string name;
  /// Replays the frames before `end`.
  RivalReplay (*replay)(const io::CallFile& file, std::size_t end);
};

/// Those of this build, which are none without GRAZE_WITH_PEERS.
[[nodiscard]] std::vector<CallRival> call_rivals();

[[nodiscard]] RivalReplay replay_on_box2d(const io::CallFile& file, std::size_t end);
[[nodiscard]] RivalReplay replay_on_chipmunk(const io::CallFile& file, std::size_t end);

}  // namespace graze::bench
