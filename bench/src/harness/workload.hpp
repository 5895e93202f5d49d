#pragma once

// One (scenario, n), as the harness sees it. The kinds of scenario differ only behind this.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graze/scenarios/generate.hpp"
#include "methods/table.hpp"

namespace graze::bench {

/// The untimed frames at the start of every replay.
inline constexpr std::size_t warm_up_frames = 2;

/// A set of pairs, or of the items that hit, in a form that does not depend on their order.
struct Answer {
  std::uint64_t count = 0;
  std::uint64_t checksum = 0;

  void add(std::uint64_t member) {
    ++count;
    checksum += scenarios::mix(member + 1);
  }
  friend bool operator==(const Answer&, const Answer&) = default;
};

struct Mistakes {
  std::uint64_t missed = 0;
  std::uint64_t extra = 0;
  /// One of them, in words.
  std::string example{};
};

/// One method going through the frames once. Each frame is prepared, run and finished, in that
/// order, and only the running is timed.
class Replay {
 public:
  Replay() = default;
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  virtual ~Replay() = default;

  /// Produces the next frame's data, in the caller's own arrays.
  virtual void prepare_frame() = 0;
  /// Makes every call into the library.
  virtual void run_frame() = 0;
  /// Puts the output in the form that is checked.
  virtual void finish_frame() = 0;

  // Of the latest frame.
  [[nodiscard]] virtual bool is_right() = 0;
  [[nodiscard]] virtual Mistakes mistakes() = 0;
  [[nodiscard]] virtual Work work() const = 0;
  /// Sets the row's `pairs` and `checksum`, if the answer has them.
  virtual void record_answer(Row& row) const = 0;

  double setup_seconds = 0;
};

class Workload {
 public:
  Workload() = default;
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  virtual ~Workload() = default;

  [[nodiscard]] virtual std::uint64_t hash() const = 0;

  /// Works out the right answers of so many frames, counted from the first of the warm-up. It comes
  /// before any timing, so that the reference does not disturb the caches between two frames.
  virtual void prepare_answers(std::size_t frames) = 0;

  /// For answers that depend on the method's own settings: plays it once through those frames,
  /// untimed, and judges it. It gives the seconds that the method itself took, or nothing if it
  /// gave up after `patience`.
  [[nodiscard]] virtual std::optional<double> audit(const MethodRecord& /*method*/,
                                                    const MethodOptions& /*options*/,
                                                    std::size_t /*frames*/, double /*patience*/) {
    return 0;
  }

  /// The untimed frames that follow the warm-up, for a crowd to settle in.
  [[nodiscard]] virtual std::size_t settling_frames() const { return 0; }

  /// The values to tune a method over, if it has any.
  [[nodiscard]] virtual std::vector<double> settings(const MethodRecord& method) = 0;

  /// The replay must not outlive the workload.
  [[nodiscard]] virtual std::unique_ptr<Replay> start(const MethodRecord& method,
                                                      const MethodOptions& options) = 0;

  /// Why a method cannot run this workload, or nothing if it can.
  [[nodiscard]] virtual std::string objection(const MethodRecord& /*method*/) const { return ""; }

  /// Whether a method is a peer with tolerances here, whose mistakes are counted and not fatal.
  [[nodiscard]] virtual bool tolerates(const MethodRecord& method) const = 0;

  /// Adds what only the workload knows to a method's row, given the steady time of each frame.
  virtual void annotate(Row& /*row*/, const MethodRecord& /*method*/,
                        std::span<const double> /*frames_ms*/) const {}
};

[[nodiscard]] std::unique_ptr<Workload> scene_workload(scenarios::MovingScene scene, Stage stage);
[[nodiscard]] std::unique_ptr<Workload> kernel_workload(scenarios::Batch batch);
[[nodiscard]] std::unique_ptr<Workload> query_workload(scenarios::QueryScene scene);

}  // namespace graze::bench
