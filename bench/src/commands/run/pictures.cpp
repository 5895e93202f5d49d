#include "commands/run/pictures.hpp"

#include <algorithm>

#include "ground/svg/scene_picture.hpp"
#include "harness/filming.hpp"
#include "report/analysis/figures.hpp"

namespace graze::bench {
namespace {

/// More bodies than this cannot be made out, and would make the page heavy.
constexpr std::size_t most_pictured = 1200;

/// The bodies of a recording in the slowest frame of a row.
io::Scene slowest_scene(const scenarios::MovingScene& recorded, const Row& row) {
  const auto slowest = std::max_element(row.frames_ms.begin(), row.frames_ms.end());
  const std::int64_t number =
      row.frame_numbers[static_cast<std::size_t>(slowest - row.frames_ms.begin())];
  const auto& frames = recorded.script->frames;
  const auto is_played = [&](const scenarios::Script::Changes& changes) {
    return changes.number <= number;
  };
  const auto played =
      static_cast<std::size_t>(std::count_if(frames.begin(), frames.end(), is_played));
  return first_frame_of(film_scene(recorded, false, warm_up_frames - 1 + played, 1));
}

const Row* pictured_row(const Survey& survey, const Course& course) {
  for (const Study& study : survey.studies) {
    if (study.scenario != course.scenario->name || study.stage != name(course.stage)) continue;
    // A user's own scene is shown once, and not as its copies.
    const bool is_own = course.scenario->script && !study.counts.empty();
    return is_own ? fastest(study, study.counts.front(), competes) : featured_row(study);
  }
  return nullptr;
}

}  // namespace

std::map<std::string, std::string> pictures_of(const Plan& plan, std::span<const Row> rows) {
  const Survey survey = make_survey(rows, std::nullopt);
  std::map<std::string, std::string> pictures;
  for (const Course& course : plan.courses) {
    const scenarios::Scenario& scenario = *course.scenario;
    const Row* row = course.stage < Stage::kernel ? pictured_row(survey, course) : nullptr;
    if (row == nullptr) continue;
    scenarios::MovingScene scene = course.scene(row->key.n, plan.seed);
    if (scene.is_recorded() && !row->frames_ms.empty()) scene.scene = slowest_scene(scene, *row);
    pictures[scenario.name] =
        scene_picture(scene.scene, {.size = 480,
                                    .y_down = scenario.level && scenario.level->y_down,
                                    .title = scenario.name,
                                    .most_bodies = most_pictured});
  }
  return pictures;
}

}  // namespace graze::bench
