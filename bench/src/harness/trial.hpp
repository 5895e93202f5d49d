#pragma once

#include <array>
#include <vector>

#include "graze/bench/row.hpp"
#include "harness/workload.hpp"

namespace graze::bench {

/// How many parts of a frame have a column of their own.
inline constexpr std::size_t phase_count = 10;

/// The measurement of one row. It checks every frame of every repetition against the reference.
class Trial {
 public:
  /// `row` has its key and role.
  Trial(Workload& workload, const MethodRecord& method, const MethodOptions& options,
        std::size_t frames, Row row);

  /// Builds the method anew, and warms it up.
  void begin_repetition();
  /// A timed frame is these three calls. Only the second is timed, and it gives its seconds.
  void prepare_frame();
  double run_frame();
  void check_frame();
  void end_repetition();

  [[nodiscard]] const RowKey& key() const { return row_.key; }
  [[nodiscard]] bool is_wrong() const { return row_.status == Status::wrong; }

  /// `samples_ms` is the mean frame of each repetition. A wrong row gets no times.
  [[nodiscard]] Row finish(std::vector<double> samples_ms) const;

 private:
  double warm_up_frame();
  void check_answer();

  Workload& workload_;
  const MethodRecord& method_;
  MethodOptions options_;
  std::size_t frames_;
  bool may_be_inexact_;
  Row row_;
  std::unique_ptr<Replay> replay_;
  std::size_t frame_ = 0;
  Work work_;
  std::vector<double> frames_ms_, setups_ms_;
  /// The yardstick after each frame of this repetition.
  std::vector<double> yardsticks_ms_;
  /// For each phase of a frame, its mean in each repetition.
  std::array<std::vector<double>, phase_count> phases_ms_;
};

}  // namespace graze::bench
