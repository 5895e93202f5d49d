#pragma once

// Checks and times a recording of calls.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "graze/io/calls/call_player.hpp"
#include "ground/call_clock.hpp"
#include "methods/call_rival.hpp"

namespace graze::bench {

struct CallPlan {
  io::PlayerOptions options{};
  /// The most frames to replay.
  std::size_t frames = SIZE_MAX;
  /// Nothing leaves it to the time limit.
  std::optional<std::size_t> repetitions{};
  /// How many copies of the game to try. None doubles them until a frame passes the budget.
  std::vector<std::size_t> copies{};
  /// The most bodies of all copies together.
  std::size_t most_bodies = 0;
  std::vector<CallRival> rivals{};
  double budget_ms = 0;
  /// The seconds that the repetitions, the copies and the rivals are fitted to.
  double time_limit = 0;
  /// Whether frames are left unchecked, rather than let the check alone pass that.
  bool may_cut_check = false;
};

struct WrongAnswers {
  std::uint64_t count = 0;
  /// The first of them, and its place among the calls of its frame.
  std::uint8_t code = 0;
  std::size_t frame = 0;
  std::size_t place = 0;
};

struct ReplayedFrame {
  std::uint64_t calls = 0;
  /// In the fastest repetition.
  double ms = 0;
  /// They add up to `ms`.
  ByCall ms_by_call{};
};

struct CopiesPoint {
  std::size_t copies = 1;
  /// Their time over that of one, in the same frames.
  double growth = 1;
};

struct TimedRival : RivalReplay {
  /// The mean of its frames, each at its fastest.
  ByCall ms{};
};

struct CallStudy {
  std::string name{};
  std::size_t frames_in_file = 0;
  double budget_ms = 0;
  Options options{};
  bool has_several_threads = false;
  /// In the frame with the most.
  std::size_t bodies = 0;

  std::uint64_t checked_calls = 0;
  /// Those of them that threw Error in the game.
  std::uint64_t throwing_calls = 0;
  WrongAnswers wrong{};

  std::vector<ReplayedFrame> frames{};
  /// The first frame builds the World's indexes, so it is timed apart unless it is the only one.
  std::size_t first_timed = 0;
  /// The mean frame of each repetition.
  std::vector<double> samples_ms{};
  /// The mean of the frames, each at its fastest, which other programs disturb least.
  double ms = 0;
  /// In a mean frame.
  ByCall calls_by_kind{};
  ByCall ms_by_call{};

  /// By rising copies, from 1.
  std::vector<CopiesPoint> copies{};
  /// The copies and the rivals may play fewer frames than the game.
  std::size_t sampled_frames = 0;
  std::vector<TimedRival> rivals{};

  /// The sum of the frames [first_timed, end), by kind, over their number.
  [[nodiscard]] ByCall mean_by_call(std::size_t end) const;
};

/// Throws Error if the file is damaged, or has no whole frame.
[[nodiscard]] CallStudy study_calls(const io::CallFile& file, const CallPlan& plan);

}  // namespace graze::bench
