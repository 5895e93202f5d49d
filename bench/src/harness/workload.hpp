#pragma once

// One (scenario, n), as the harness sees it. Scenes and kernel batches differ only behind this.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "graze/scenarios/generate.hpp"
#include "methods/table.hpp"

namespace graze::bench {

enum class Stage { full, broad, kernel };

[[nodiscard]] std::string_view name(Stage stage);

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

/// One method going through the frames once.
class Replay {
 public:
  Replay() = default;
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  virtual ~Replay() = default;

  /// Runs the next frame, and gives the seconds that the method took over it.
  virtual double next_frame() = 0;

  // Of the latest frame.
  [[nodiscard]] virtual Answer answer() const = 0;
  [[nodiscard]] virtual Mistakes mistakes() = 0;
  [[nodiscard]] virtual Work work() const = 0;

  double setup_seconds = 0;
};

class Workload {
 public:
  Workload() = default;
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  virtual ~Workload() = default;

  [[nodiscard]] virtual std::uint64_t hash() const = 0;

  /// The reference's answer for a frame, counted from the first of the warm-up.
  [[nodiscard]] virtual Answer right_answer(std::size_t frame) = 0;

  /// The values to tune a method over, if it has any.
  [[nodiscard]] virtual std::vector<double> settings(const MethodRecord& method) = 0;

  /// The replay must not outlive the workload.
  [[nodiscard]] virtual std::unique_ptr<Replay> start(const MethodRecord& method,
                                                      const MethodOptions& options) = 0;
};

[[nodiscard]] std::unique_ptr<Workload> scene_workload(scenarios::MovingScene scene, Stage stage);
[[nodiscard]] std::unique_ptr<Workload> kernel_workload(scenarios::Batch batch);

}  // namespace graze::bench
