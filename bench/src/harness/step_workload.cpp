// Stage step. Each method moves the bodies itself, so there is no one right answer. Instead each is
// first played untimed, and held to the invariants. The library's default method stands for all of
// graze's, which must then leave the very same bits.

#include <fmt/format.h>

#include <bit>
#include <map>

#include "graze/error.hpp"
#include "ground/stopwatch.hpp"
#include "harness/reference.hpp"
#include "harness/scene_replay.hpp"
#include "methods/entries.hpp"

namespace graze::bench {
namespace {

/// Overlaps are measured in the last frame, and in every so many before it that is timed.
constexpr std::size_t sampling_period = 16;

/// What the untimed play of a method showed.
struct Audit {
  /// Of the bodies after each frame.
  std::vector<std::uint64_t> hashes{};
  /// The first frame that broke an invariant, and what it broke.
  std::size_t faulty_frame = SIZE_MAX;
  std::vector<std::string> faults{};
  Overlaps overlaps{};
  bool is_complete = false;
};

class StepWorkload : public SceneWorkload {
 public:
  explicit StepWorkload(scenarios::MovingScene moving_scene)
      : SceneWorkload(std::move(moving_scene), Stage::step) {}

  void prepare_answers(std::size_t /*frames*/) override {}
  [[nodiscard]] std::optional<double> audit(const MethodRecord& method,
                                            const MethodOptions& options, std::size_t frames,
                                            double patience) override;
  [[nodiscard]] std::size_t settling_frames() const override { return scene.settling_frames; }
  [[nodiscard]] std::unique_ptr<Replay> start(const MethodRecord& method,
                                              const MethodOptions& options) override;

 private:
  Audit& audit_of(const MethodRecord& method, const MethodOptions& options) {
    return audits_[{tolerates(method) ? &method : nullptr, options.passes}];
  }

  /// By rival, or null for graze, and by the number of passes.
  std::map<std::pair<const MethodRecord*, int>, Audit> audits_;
};

class StepReplay : public SceneReplay {
 public:
  StepReplay(const StepWorkload& workload, const MethodRecord& method, const MethodOptions& options,
             const Audit& audit)
      : SceneReplay(workload, method, options),
        audit_(audit),
        is_rival_(workload.tolerates(method)) {}

  void finish_frame() override {
    SceneReplay::finish_frame();
    for (const auto column : {details_.x, details_.y, details_.vx, details_.vy}) {
      if (column.size() == playback_.input().moving_count) continue;
      throw Error("at stage step, a method's details must hold every moving body");
    }
  }

  [[nodiscard]] bool is_right() override {
    return !has_reached_fault() && (is_rival_ || hash() == audit_.hashes.at(frames_ - 1));
  }

  [[nodiscard]] Mistakes mistakes() override {
    const std::vector<std::string> found = has_reached_fault() ? audit_.faults : faults();
    if (!found.empty()) return {.missed = found.size(), .example = found.front()};
    return {.example = "it leaves the bodies elsewhere than auto does on one thread"};
  }

  void record_answer(Row& row) const override {
    if (!is_rival_) row.checksum = hash();
    if (has_reached_fault()) {
      row.note = fmt::format("in frame {}, {}", audit_.faulty_frame, audit_.faults.front());
    }
    const Overlaps& overlaps = audit_.overlaps;
    // Less than this is rounding, and more digits than a reader of the results allows.
    const auto rounded = [](double depth) { return depth < 1e-9 ? 0 : depth; };
    row.deepest_overlap = rounded(overlaps.deepest);
    row.mean_overlap =
        rounded(overlaps.sum / static_cast<double>(std::max<std::uint64_t>(overlaps.pairs, 1)));
    row.allowed_overlap = playback_.input().game->allowed_overlap;
  }

  [[nodiscard]] std::uint64_t hash() const {
    const SceneInput& input = playback_.input();
    const auto bits = [](float x, float y) {
      return std::uint64_t{std::bit_cast<std::uint32_t>(x)} << 32U |
             std::bit_cast<std::uint32_t>(y);
    };
    Answer answer;
    for (std::size_t i = 0; i < input.moving_count; ++i) {
      if (input.bodies_come_and_go && !input.scene->bodies[input.static_count + i].enabled)
        continue;
      answer.add(scenarios::mix(bits(details_.x[i], details_.y[i]) + i) ^
                 bits(details_.vx[i], details_.vy[i]));
    }
    for (const float share : details_.ray_lengths) answer.add(answer.count ^ bits(share, 0));
    for (const std::uint64_t count : details_.found_counts) answer.add(answer.count ^ count << 32U);
    return answer.checksum;
  }

  [[nodiscard]] StepCheck check() const { return {playback_.input(), frame_, details_, is_rival_}; }

  [[nodiscard]] std::vector<std::string> faults() const {
    std::string fault = answers_fault(playback_.input(), frame_, frames_ - 1, details_);
    return fault.empty() ? check().faults() : std::vector{std::move(fault)};
  }

 private:
  [[nodiscard]] bool has_reached_fault() const { return frames_ > audit_.faulty_frame; }

  const Audit& audit_;
  bool is_rival_;
};

std::optional<double> StepWorkload::audit(const MethodRecord& method, const MethodOptions& options,
                                          std::size_t frames, double patience) {
  Audit& audit = audit_of(method, options);
  if (audit.is_complete) return 0;
  audit = {};
  const bool is_rival = tolerates(method);
  const MethodRecord library{Role::graze, library_reference()};
  const MethodOptions plain{.isa = Isa::best, .passes = options.passes};
  StepReplay replay(*this, is_rival ? method : library, is_rival ? options : plain, audit);
  const std::size_t untimed = warm_up_frames + settling_frames();
  const bool is_thin = !scene.allowed_overlap && !scene.is_whole_frame &&
                       scene.static_count < 1000 + scene.scene.bodies.size() / 2;
  const Stopwatch watch;
  double seconds = 0;
  for (std::size_t frame = 0; frame < untimed + frames; ++frame) {
    if (watch.seconds() > patience) return std::nullopt;
    replay.prepare_frame();
    const Stopwatch timed;
    replay.run_frame();
    seconds += timed.seconds();
    replay.finish_frame();
    audit.hashes.push_back(replay.hash());

    const StepCheck check = replay.check();
    const bool is_sampled =
        frame >= untimed && (untimed + frames - 1 - frame) % sampling_period == 0;
    // A search of a crowd, or of a large level, takes many times as long as its step.
    const bool is_searched = is_sampled || (!is_rival && is_thin);
    if (audit.faults.empty()) {
      audit.faults = is_searched ? replay.faults() : check.plain_faults();
      if (!audit.faults.empty()) audit.faulty_frame = frame;
    }
    if (is_sampled && check.is_finite()) audit.overlaps.add(check.overlaps());
  }
  audit.is_complete = true;
  return seconds;
}

std::unique_ptr<Replay> StepWorkload::start(const MethodRecord& method,
                                            const MethodOptions& options) {
  return std::make_unique<StepReplay>(*this, method, options, audit_of(method, options));
}

}  // namespace

std::unique_ptr<Workload> step_workload(scenarios::MovingScene scene) {
  return std::make_unique<StepWorkload>(std::move(scene));
}

}  // namespace graze::bench
