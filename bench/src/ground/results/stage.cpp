#include "ground/results/stage.hpp"

#include <algorithm>
#include <array>

namespace graze::bench {
namespace {

struct StageWords {
  std::string_view name;
  std::string_view includes;
  /// What it included in rows that have no timing rule, where that was less.
  std::string_view once_included{};
};

// In the order of Stage.
constexpr std::array stage_words{
    StageWords{"broad",
               "Updating the index and finding the boxes that overlap. No shape tests, contacts or "
               "response."},
    StageWords{"full",
               "Adding, removing and moving bodies, and finding the pairs that touch. No contacts "
               "or response.",
               "Only finding the pairs that touch. No moving of bodies, contacts or response."},
    StageWords{"contacts",
               "Adding, removing and moving bodies, and a point, normal and depth for each pair "
               "that touches. No response."},
    StageWords{"step",
               "Adding, removing and steering bodies, bouncing and moving them, and reading back "
               "their positions and velocities; and any other calls that the scenario describes."},
    StageWords{"kernel", "One call that tests every item of a batch."},
    StageWords{"query",
               "Moving any bodies that move, updating the index, and the queries: as a rule, one "
               "for each body."},
};

const StageWords* find_stage_words(std::string_view stage) {
  const auto* found = std::find_if(stage_words.begin(), stage_words.end(),
                                   [&](const StageWords& words) { return words.name == stage; });
  return found == stage_words.end() ? nullptr : found;
}

}  // namespace

std::string_view name(Stage stage) { return stage_words.at(static_cast<std::size_t>(stage)).name; }

std::vector<std::string> scene_stage_names() {
  std::vector<std::string> names;
  for (const Stage stage : {Stage::broad, Stage::full, Stage::contacts, Stage::step}) {
    names.emplace_back(name(stage));
  }
  return names;
}

std::string timing_text(std::string_view rule) {
  if (rule == timing_rule) return "every call into a library";
  return rule.empty() ? "only the search, without moving the bodies" : std::string(rule);
}

std::string stage_includes(std::string_view stage, std::string_view rule) {
  const StageWords* words = find_stage_words(stage);
  if (words == nullptr) return "";
  const bool was_less = rule.empty() && !words->once_included.empty();
  return std::string(was_less ? words->once_included : words->includes);
}

}  // namespace graze::bench
