#include "commands/run/plan.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "commands/options.hpp"
#include "commands/run/scenario_list.hpp"
#include "commands/run/variants.hpp"
#include "graze/bench/report.hpp"
#include "graze/error.hpp"
#include "graze/io/text/names.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::bench {
namespace {

using scenarios::Kernel;
using scenarios::Scenario;

/// The scene, its playback, the reference and one method together, measured on `uniform`.
constexpr std::size_t bytes_per_object = 500;

void read_settings(const RunArguments& given, Plan& plan) {
  if (plan.is_tour) {
    plan.repetitions = 3;
    plan.row_limit = 5;
  }
  if (given.frames) plan.frames = parse_whole("--frames", *given.frames, 1, 1'000'000);
  if (given.repetitions)
    plan.repetitions = parse_whole("--repetitions", *given.repetitions, 1, 1000);
  if (given.seed) plan.seed = parse_whole("--seed", *given.seed, 0, UINT32_MAX);
  if (given.time_limit) {
    plan.row_limit = plan.time_limit = parse_positive("--time-limit", *given.time_limit);
    plan.may_repeat_less = !given.repetitions;
  }
  if (given.row_limit) {
    plan.row_limit = std::min(plan.time_limit, parse_positive("--row-limit", *given.row_limit));
  }
  plan.budget_ms =
      given.budget_ms ? parse_positive("--budget-ms", *given.budget_ms) : default_budget_ms;
}

std::optional<Stage> read_stage(const RunArguments& given) {
  if (!given.stage) return std::nullopt;
  return static_cast<Stage>(io::find_name("stage", *given.stage, scene_stage_names()));
}

/// --stage applies only to scenes.
Stage stage_of(const Scenario& scenario, std::optional<Stage> asked) {
  if (scenario.kernel) return Stage::kernel;
  if (scenario.query) return Stage::query;
  return asked.value_or(scenario.is_stepped() ? Stage::step : Stage::full);
}

/// Turns a number of copies of the user's own scene, such as `10x`, into a count of bodies.
std::string count_of_copies(const std::string& word, const Scenario& scenario) {
  if (!word.ends_with('x') && !word.ends_with('X')) return word;
  if (!scenario.script) {
    throw Error(fmt::format("--counts {} asks for copies, but {} is not a scene file",
                            io::quote(word), scenario.name));
  }
  const std::size_t bodies = scenario.script->start.bodies.size();
  const std::string copies = word.substr(0, word.size() - 1);
  return std::to_string(bodies * parse_whole("--counts' copies", copies, 1, max_bodies / bodies));
}

std::vector<std::size_t> counts_for(const RunArguments& given, const Scenario& scenario) {
  std::vector<std::string> words;
  words.reserve(given.counts.size());
  for (const std::string& word : given.counts) words.push_back(count_of_copies(word, scenario));
  std::vector<std::size_t> counts =
      words.empty() ? scenario.counts : scenarios::parse_counts(io::join(words, ","));
  if (scenario.script && counts.front() < scenario.script->start.bodies.size()) {
    print_warnings(
        {fmt::format("{} has {} bodies, so a count of {} leaves some out; write 10x for ten copies",
                     scenario.name, scenario.script->start.bodies.size(), counts.front())});
  }
  if (counts.back() > most_objects()) {
    throw Error(fmt::format(
        "{} objects need about {} bytes each, and this machine has the memory for {} of them",
        counts.back(), bytes_per_object, most_objects()));
  }
  return counts;
}

std::vector<std::size_t> vertices_for(const RunArguments& given, const Scenario& scenario) {
  if (given.vertices.empty() || scenario.kernel != Kernel::points_in_polygon) return {0};
  std::vector<std::size_t> vertices = scenarios::parse_counts(io::join(given.vertices, ","));
  if (vertices.front() < 3 || vertices.back() > io::limits::vertices) {
    throw Error(fmt::format("--vertices must be from 3 to {}", io::limits::vertices));
  }
  return vertices;
}

/// Deals the points out in turn. A budget search counts as one more point of its course.
void keep_shard(std::string_view text, Plan& plan) {
  const std::vector<std::string_view> parts = io::split(text, '/');
  if (parts.size() != 2) {
    throw Error(fmt::format("--shard is {}; write K/N, such as 2/4", io::quote(text)));
  }
  const std::size_t shards = parse_whole("--shard's N", parts[1], 1, 1'000'000);
  const std::size_t own = parse_whole("--shard's K", parts[0], 1, shards) - 1;
  for (std::size_t i = 0; i < plan.courses.size(); ++i) {
    Course& course = plan.courses[i];
    // Each course starts one shard further on, so that its largest count falls to another.
    std::size_t turn = i;
    std::vector<std::size_t> kept;
    for (auto n = course.counts.rbegin(); n != course.counts.rend(); ++n) {
      if (turn++ % shards == own) kept.insert(kept.begin(), *n);
    }
    course.counts = kept;
    course.searches_budget = course.searches_budget && i % shards == own;
  }
}

}  // namespace

std::size_t most_objects() {
  const auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(bytes / bytes_per_object, max_bodies);
}

RowKey Course::key(const Variant& variant, std::size_t n) const {
  std::vector<std::string> params;
  if (variant.options.cell_size > 0) {
    params.push_back("cell_size=" + io::format_float(variant.options.cell_size));
  }
  if (const SceneEntry* entry = variant.method->scene();
      entry && !entry->params.empty() && stage != Stage::step) {
    params.push_back(entry->params);
  }
  if (const QueryEntry* entry = variant.method->query(); entry && !entry->params.empty()) {
    params.push_back(entry->params);
  }
  if (variant.options.passes != 0) {
    params.push_back(fmt::format("{}={}",
                                 variant.method->role == Role::graze ? "substeps" : "iterations",
                                 variant.options.passes));
  }
  if (vertices != 0) params.push_back(fmt::format("vertices={}", vertices));
  return {scenario->name,         std::string(name(stage)), n,
          variant.method->name(), io::join(params, " "),    std::string(name(variant.options.isa)),
          variant.options.threads};
}

std::unique_ptr<Workload> Course::workload(std::size_t n, std::uint64_t seed) const {
  if (const std::optional<Kernel> kernel = scenario->kernel) {
    return kernel_workload(scenarios::generate_batch(*kernel, n, seed, vertices));
  }
  if (const std::optional<scenarios::Query> query = scenario->query) {
    return query_workload(
        scenarios::generate_queries(*query, n, seed, scenario->level_side, scenario->walkers));
  }
  return scene_workload(scene(n, seed), stage);
}

scenarios::MovingScene Course::scene(std::size_t n, std::uint64_t seed) const {
  using scenarios::Births;
  return generate_scene(*scenario, n, seed,
                        stage == Stage::step ? Births::clear_of_walls : Births::anywhere);
}

std::size_t Plan::frames_at(const Course& course, std::size_t n) const {
  if (const auto& script = course.scenario->script; script && !script->frames.empty()) {
    return std::min(frames.value_or(SIZE_MAX), script->frames.size());
  }
  const std::size_t usual = scenarios::frames_for_count(128, n);
  return frames.value_or(is_tour ? usual / 4 : usual);
}

Plan make_plan(const RunArguments& given, const MethodTable& methods) {
  Plan plan;
  plan.is_tour = given.scenarios.empty() && given.sprites.empty();
  read_settings(given, plan);
  const std::optional<Stage> stage = read_stage(given);
  VariantChooser chooser(given, methods, plan.is_tour);
  for (Scenario& loaded : load_scenarios(given)) {
    const auto scenario = std::make_shared<const Scenario>(std::move(loaded));
    const Stage its_stage = stage_of(*scenario, stage);
    const std::vector<Variant> variants = chooser.choose(*scenario, its_stage);
    if (variants.empty()) continue;
    for (const std::size_t vertices : vertices_for(given, *scenario)) {
      plan.courses.push_back({scenario, its_stage, vertices, counts_for(given, *scenario), variants,
                              given.budget_ms.has_value()});
    }
  }
  chooser.require_all_used();
  if (!given.vertices.empty() &&
      std::none_of(plan.courses.begin(), plan.courses.end(),
                   [](const Course& one) { return one.vertices != 0; })) {
    throw Error("--vertices applies only to points-in-polygon, which is not in this run");
  }
  if (given.shard) keep_shard(*given.shard, plan);
  return plan;
}

}  // namespace graze::bench
