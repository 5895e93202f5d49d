#include "harness/scene_replay.hpp"

#include <fmt/format.h>

#include <numeric>

#include "ground/stopwatch.hpp"
#include "harness/scene_input.hpp"

namespace graze::bench {

SceneWorkload::SceneWorkload(scenarios::MovingScene moving_scene, Stage its_stage)
    : scene(std::move(moving_scene)), stage(its_stage), hash_(scenarios::hash(scene)) {
  // Contacts are measured where the bodies stand, and a step sweeps by itself.
  if (stage == Stage::contacts || stage == Stage::step) scene.swept = false;
  input_ = describe_scene(scene);
}

std::vector<double> SceneWorkload::settings(const MethodRecord& method) {
  const SceneEntry& entry = *method.scene();
  const auto& offer = stage == Stage::step ? entry.step_settings : entry.settings;
  if (!offer) return {};
  const Playback playback(scene, false);
  return offer(playback.input(), playback.frame());
}

std::string SceneWorkload::objection(const MethodRecord& method) const {
  const SceneEntry& entry = *method.scene();
  if (input_.bodies_come_and_go && !entry.follows_changes) {
    return "bodies come and go in this scene, and the method does not set follows_changes";
  }
  return stage == Stage::step && entry.step_skip_reason ? entry.step_skip_reason(input_) : "";
}

bool SceneWorkload::tolerates(const MethodRecord& method) const {
  return stage != Stage::broad && method.scene()->has_tolerances;
}

void SceneWorkload::annotate(Row& row, const MethodRecord& method,
                             std::span<const double> frames_ms) const {
  if (const std::string& note = method.scene()->step_note; stage == Stage::step && !note.empty()) {
    row.note += (row.note.empty() ? "" : "; it ") + note;
  }
  std::size_t in_groups = 0;
  for (const scenarios::Group& group : scene.groups) in_groups += group.count;
  if (scene.groups.size() > 1 || in_groups != row.key.n) {
    for (const scenarios::Group& group : scene.groups) {
      row.groups += fmt::format("{}{}={}", row.groups.empty() ? "" : " ", group.name, group.count);
    }
  }
  if (!scene.script) return;
  std::vector<std::int64_t> numbers(frames_ms.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  for (std::size_t i = 0; i < std::min(numbers.size(), scene.script->frames.size()); ++i) {
    numbers[i] = scene.script->frames[i].number;
  }
  set_frame_series(row, numbers, frames_ms);
}

SceneReplay::SceneReplay(const SceneWorkload& workload, const MethodRecord& method,
                         const MethodOptions& options)
    : stage_(workload.stage), playback_(workload.scene, stage_ == Stage::broad) {
  const Stopwatch watch;
  method_ = maker_of(*method.scene(), stage_)(playback_.input(), playback_.frame(), options);
  setup_seconds = watch.seconds();
}

void SceneReplay::prepare_frame() {
  if (frames_ != 0 && stage_ == Stage::step) playback_.advance_from(details_);
  if (frames_ != 0 && stage_ != Stage::step) playback_.advance();
  ++frames_;
  frame_ = playback_.frame();
  method_->load(frame_);
}

void SceneReplay::finish_frame() {
  pairs_ = method_->collect(pairs_);
  details_ = method_->details();
}

std::unique_ptr<Workload> scene_workload(scenarios::MovingScene scene, Stage stage) {
  return stage == Stage::step ? step_workload(std::move(scene))
                              : pairs_workload(std::move(scene), stage);
}

}  // namespace graze::bench
