// Each question has a replay of its own, so that none pays for another: one checks the answers,
// some time whole frames, and some read the clock wherever the kind of call changes.

#include "harness/calls/call_study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numeric>
#include <span>

#include "graze/error.hpp"

namespace graze::bench {
namespace {

/// Half an hour at 60 Hz. Each frame's split takes memory.
constexpr std::size_t most_timed_frames = 108'000;
constexpr std::size_t most_sampled_frames = 120;
constexpr std::size_t most_copies = 256;

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

void scale_to(ByCall& parts, double total) {
  const double sum = sum_of(parts);
  for (double& part : parts) part = sum > 0 ? part * total / sum : 0;
}

void keep_fastest(ByCall& kept, const ByCall& other) {
  for (std::size_t code = 0; code < kept.size(); ++code)
    kept[code] = std::min(kept[code], other[code]);
}

class CallStudier {
 public:
  CallStudier(const io::CallFile& file, const CallPlan& plan) : file_(file), plan_(plan) {}

  CallStudy run() && {
    study_.name = std::filesystem::path(file_.source()).filename().string();
    study_.frames_in_file = file_.frames();
    study_.budget_ms = plan_.budget_ms;
    check();
    const double fitting = plan_.time_limit / 2 / spent_.seconds() - 2;
    repetitions_ =
        plan_.repetitions.value_or(static_cast<std::size_t>(std::clamp(fitting, 1.0, 5.0)));
    time_frames();
    split_frames();
    study_.sampled_frames = std::min(study_.frames.size(), most_sampled_frames);
    for (const CallRival& rival : plan_.rivals) {
      study_.rivals.emplace_back(time_rival(rival)).name = rival.name;
    }
    time_copies();
    return std::move(study_);
  }

 private:
  [[nodiscard]] double mean_of(std::span<const double> frames) const {
    return sum_of(frames.subspan(study_.first_timed)) /
           static_cast<double>(frames.size() - study_.first_timed);
  }

  void check_block(io::CallPlayer& player, ReplayedFrame& frame, ByCall& calls) {
    for (const io::RecordedCall& call : player.calls()) {
      if (!player.make_and_check(call) && study_.wrong.count++ == 0) {
        study_.wrong = {1, call.code, player.frame(), static_cast<std::size_t>(frame.calls)};
      }
      ++frame.calls;
      ++calls[call.code];
      study_.throwing_calls += call.threw ? 1 : 0;
    }
    study_.checked_calls += player.calls().size();
    study_.has_several_threads |= player.block().has_several_threads;
    study_.bodies = std::max(study_.bodies, player.world().body_count());
    study_.options = detail::Tap::options_of(player.world());
  }

  /// It also settles which frames are timed.
  void check() {
    io::CallPlayer player(file_, plan_.options);
    ReplayedFrame frame;
    ByCall calls{};
    while (player.next() && player.frame() < plan_.frames) {
      check_block(player, frame, calls);
      if (player.block().kind != io::BlockKind::frame_end) continue;
      if (player.frame() < most_timed_frames) {
        if (player.frame() == 1) study_.calls_by_kind = {};
        for (std::size_t code = 0; code < calls.size(); ++code) {
          study_.calls_by_kind[code] += calls[code];
        }
        study_.frames.push_back(frame);
      }
      frame = {};
      calls = {};
      if (plan_.may_cut_check && spent_.seconds() > plan_.time_limit / 6) break;
    }
    if (study_.frames.empty()) {
      throw Error(
          fmt::format("{} has no whole frame; a frame ends when the game calls record(world) again",
                      file_.source()));
    }
    study_.first_timed = study_.frames.size() > 1 ? 1 : 0;
    for (double& count : study_.calls_by_kind) {
      count /= static_cast<double>(study_.frames.size() - study_.first_timed);
    }
  }

  /// The milliseconds of each of the first frames. The copies take turns within a frame.
  [[nodiscard]] std::vector<double> replay(std::size_t frames, std::size_t copies) const {
    std::vector<io::CallPlayer> players;
    players.reserve(copies);
    while (players.size() < copies) players.emplace_back(file_, plan_.options);
    std::vector<double> times(frames);
    for (double& ms : times) {
      for (io::CallPlayer& player : players) {
        while (player.next()) {
          const Stopwatch watch;
          player.make(player.calls());
          ms += 1e3 * watch.seconds();
          if (player.block().kind == io::BlockKind::frame_end) break;
        }
      }
    }
    return times;
  }

  void time_frames() {
    for (std::size_t repetition = 0; repetition < repetitions_; ++repetition) {
      const std::vector<double> times = replay(study_.frames.size(), 1);
      study_.samples_ms.push_back(mean_of(times));
      for (std::size_t i = 0; i < times.size(); ++i) {
        double& ms = study_.frames[i].ms;
        ms = repetition == 0 ? times[i] : std::min(ms, times[i]);
      }
    }
  }

  [[nodiscard]] std::vector<ByCall> replay_by_kind() const {
    std::vector<ByCall> times(study_.frames.size());
    io::CallPlayer player(file_, plan_.options);
    CallClock clock;
    while (player.next() && player.frame() < times.size()) {
      ByCall& ms = times[player.frame()];
      clock.lap();
      for (std::span<const io::RecordedCall> rest = player.calls(); !rest.empty();) {
        std::size_t alike = 1;
        while (alike < rest.size() && rest[alike].code == rest[0].code) ++alike;
        player.make(rest.first(alike));
        ms[rest[0].code] += clock.lap();
        rest = rest.subspan(alike);
      }
    }
    return times;
  }

  /// The readings of the clock slow the calls between them, so only the shares are kept.
  void split_frames() {
    for (std::size_t pass = 0; pass < (repetitions_ + 1) / 2; ++pass) {
      const std::vector<ByCall> times = replay_by_kind();
      for (std::size_t i = 0; i < times.size(); ++i) {
        ByCall& kept = study_.frames[i].ms_by_call;
        if (pass == 0) kept = times[i];
        keep_fastest(kept, times[i]);
      }
    }
    for (ReplayedFrame& frame : study_.frames) scale_to(frame.ms_by_call, frame.ms);
    study_.ms_by_call = study_.mean_by_call(study_.frames.size());
    study_.ms = sum_of(study_.ms_by_call);
  }

  [[nodiscard]] TimedRival time_rival(const CallRival& rival) const {
    if (spent_.seconds() > plan_.time_limit) {
      return {{.objection = "was not run, as the time limit was reached"}};
    }
    const std::size_t frames = study_.sampled_frames;
    TimedRival best{rival.replay(file_, frames)};
    if (!best.objection.empty()) return best;
    for (std::size_t pass = 1; pass < repetitions_; ++pass) {
      if (spent_.seconds() > 0.75 * plan_.time_limit) break;
      const RivalReplay again = rival.replay(file_, frames);
      for (std::size_t i = 0; i < frames; ++i) keep_fastest(best.frames[i], again.frames[i]);
    }
    for (std::size_t i = study_.first_timed; i < frames; ++i) {
      for (std::size_t code = 0; code < io::call_kinds; ++code) {
        best.ms[code] += best.frames[i][code] / static_cast<double>(frames - study_.first_timed);
      }
    }
    return best;
  }

  /// The mean of the sampled frames, each at its fastest.
  [[nodiscard]] double sampled_ms(std::size_t copies) const {
    std::vector<double> fastest(study_.sampled_frames, INFINITY);
    for (std::size_t pass = 0; pass < std::min<std::size_t>(repetitions_, 3); ++pass) {
      const std::vector<double> times = replay(fastest.size(), copies);
      for (std::size_t i = 0; i < times.size(); ++i) fastest[i] = std::min(fastest[i], times[i]);
    }
    return mean_of(fastest);
  }

  void time_copies() {
    study_.copies = {{}};
    std::vector<std::size_t> counts = plan_.copies;
    for (std::size_t copies = 2; plan_.copies.empty() && copies <= most_copies; copies *= 2) {
      counts.push_back(copies);
    }
    std::erase(counts, 1);
    if (counts.empty()) return;
    double slowest = 0;
    for (const ReplayedFrame& frame : std::span(study_.frames).subspan(study_.first_timed)) {
      slowest = std::max(slowest, frame.ms);
    }
    const Stopwatch watch;
    const double one = sampled_ms(1);
    const double seconds_of_one = watch.seconds();
    for (const std::size_t copies : counts) {
      const bool is_enough =
          plan_.copies.empty() && slowest * study_.copies.back().growth > plan_.budget_ms;
      const double end = spent_.seconds() + seconds_of_one * static_cast<double>(copies);
      if (is_enough || end > plan_.time_limit || copies * study_.bodies > plan_.most_bodies) break;
      study_.copies.push_back({copies, sampled_ms(copies) / one});
    }
  }

  const io::CallFile& file_;
  const CallPlan& plan_;
  Stopwatch spent_;
  std::size_t repetitions_ = 1;
  CallStudy study_;
};

}  // namespace

ByCall CallStudy::mean_by_call(std::size_t end) const {
  ByCall mean{};
  for (std::size_t i = first_timed; i < end; ++i) {
    for (std::size_t code = 0; code < mean.size(); ++code) {
      mean[code] += frames[i].ms_by_call[code] / static_cast<double>(end - first_timed);
    }
  }
  return mean;
}

CallStudy study_calls(const io::CallFile& file, const CallPlan& plan) {
  return CallStudier(file, plan).run();
}

}  // namespace graze::bench
