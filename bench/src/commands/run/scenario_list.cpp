#include "commands/run/scenario_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "commands/options.hpp"
#include "commands/scene_file.hpp"
#include "graze/error.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::bench {
namespace {

namespace fs = std::filesystem;
using scenarios::Scenario;

std::vector<Scenario> tour() {
  const auto with_counts = [](const char* name, const char* counts) {
    Scenario scenario = scenarios::builtin_scenario(name);
    scenario.counts = scenarios::parse_counts(counts);
    return scenario;
  };
  return {with_counts("uniform", "100..1M"), with_counts("clouds", "100..30k"),
          with_counts("horde", "100..3k"), with_counts("points-in-polygon", "1k,10k,100k,1M"),
          with_counts("circle-pairs", "1k,10k,100k,1M")};
}

bool is_level(const std::string& word) { return io::is_map(word); }

bool is_scene_file(const std::string& word) {
  const std::string ending = io::lower(fs::path(word).extension().string());
  return word == "-" || ending == ".csv" || ending == ".tsv" || ending == ".txt";
}

scenarios::Script read_script(const std::string& file, const RunArguments& given,
                              io::Warnings& warnings) {
  const std::string source = io::source_name(file);
  const double frame_time =
      given.frame_time ? parse_real("--frame-time", *given.frame_time, 1e-9, 1e3) : 1;
  std::string text = io::read_text(file, &warnings);
  if (text.starts_with("format,scenario,")) {
    throw Error(fmt::format("{} holds results, which graze report reads", source));
  }
  io::LoadOptions options = parse_origin(given.origin);
  options.roles = parse_roles(given.roles);
  options.with_labels = false;
  if (!io::is_recording(text, source)) {
    const io::Level level = io::parse_level(text, source, std::nullopt, options);
    warnings.insert(warnings.end(), level.warnings.begin(), level.warnings.end());
    return scenarios::script_of(level.scene, frame_time);
  }
  if (options.auto_origin) throw Error("--origin must be X,Y for a recording");
  const io::Recording recording = io::parse_recording(text, source, warnings, options.origin);
  // The text is the largest of the three forms, and must not be held beside both of the others.
  std::string().swap(text);
  if (recording.frames.size() == 1) return scenarios::script_of(recording.scene_at(0), frame_time);
  if (given.frame_time) {
    throw Error(fmt::format("{} is a recording, which needs no --frame-time", source));
  }
  return scenarios::script_of(recording);
}

Scenario load_scene_file(const std::string& file, const RunArguments& given) {
  io::Warnings warnings;
  auto script = std::make_shared<const scenarios::Script>(read_script(file, given, warnings));
  const std::size_t bodies = script->start.bodies.size();
  if (bodies == script->static_count) {
    throw Error(fmt::format("{} has no body that is not static, so there is nothing to time",
                            io::source_name(file)));
  }
  if (script->changing_share == 0) {
    warnings.push_back(fmt::format(
        "{}: nothing moves, so a frame may cost next to nothing; give the bodies vx and vy",
        io::source_name(file)));
  }
  print_warnings(warnings);
  return {.name = file == "-" ? "scene" : fs::path(file).stem().string(),
          .counts = {bodies},
          .script = std::move(script)};
}

Scenario sprite_scenario(std::string name, std::optional<io::Level> level,
                         std::span<const std::string> sprites) {
  io::Warnings warnings;
  Scenario scenario =
      scenarios::game_scenario(std::move(name), std::move(level), sprites, warnings);
  print_warnings(warnings);
  return scenario;
}

Scenario load(const std::string& word, const RunArguments& given) {
  const fs::path path(word);
  if (is_level(word)) {
    io::LoadOptions options = parse_origin(given.origin);
    options.map_layers = given.map_layers;
    options.roles = parse_roles(given.roles);
    io::Level level = io::read_map(path, options);
    return sprite_scenario(path.stem().string(), std::move(level), given.sprites);
  }
  if (is_scene_file(word)) return load_scene_file(word, given);
  if (!path.has_extension() && !path.has_parent_path()) return scenarios::builtin_scenario(word);
  if (io::lower(path.extension().string()) == ".png") {
    throw Error(fmt::format("{} is not a scenario: give sprites to --sprites", word));
  }
  io::Warnings warnings;
  Scenario scenario = scenarios::parse_scenario(io::read_text(word, &warnings), path, warnings);
  print_warnings(warnings);
  return scenario;
}

}  // namespace

std::vector<Scenario> load_scenarios(const RunArguments& given) {
  const bool has_level = std::any_of(given.scenarios.begin(), given.scenarios.end(), is_level);
  if (!has_level && !given.map_layers.empty()) {
    throw Error("--map-layers needs a map among the scenarios");
  }
  const bool has_file = std::any_of(given.scenarios.begin(), given.scenarios.end(), is_scene_file);
  if (given.frame_time && !has_file)
    throw Error("--frame-time needs a scene CSV among the scenarios");
  if (given.origin && !has_file && !has_level) {
    throw Error("--origin needs a map or a scene CSV among the scenarios");
  }
  if (!given.roles.empty() && !has_file && !has_level) {
    throw Error("--roles needs a map or a scene CSV among the scenarios");
  }
  if (given.scenarios.empty() && given.sprites.empty()) return tour();

  std::vector<Scenario> loaded;
  for (const std::string& word : given.scenarios) loaded.push_back(load(word, given));
  if (!has_level && !given.sprites.empty()) {
    loaded.push_back(sprite_scenario("sprites", std::nullopt, given.sprites));
  }
  std::set<std::string> names;
  for (const Scenario& scenario : loaded) {
    if (scenario.level) std::fputs(scenario.level->summary.c_str(), stderr);
    if (!names.insert(scenario.name).second) {
      throw Error(fmt::format("two scenarios are named {}, so their rows could not be told apart",
                              io::quote(scenario.name)));
    }
  }
  return loaded;
}

}  // namespace graze::bench
