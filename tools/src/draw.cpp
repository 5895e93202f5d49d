// graze draw: a picture or an animation of a scene file, a recording or a scenario.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "commands/options.hpp"
#include "commands/run/scenario_list.hpp"
#include "commands/scene_file.hpp"
#include "graze/bench/command.hpp"
#include "graze/error.hpp"
#include "graze/io/text/files.hpp"
#include "graze/io/text/strings.hpp"
#include "harness/calls/call_filming.hpp"
#include "harness/filming.hpp"

namespace graze::bench {
namespace {

struct DrawArguments {
  SceneArguments scene;
  std::optional<std::string> out, rays, count, frames, seed;
  bool include_static = false;
  bool y_down = false;
};

/// An animation holds a position for each moving body in each frame, and a browser slows down.
constexpr std::size_t most_positions = 2'000'000;

bool names_a_scenario(const std::filesystem::path& word) {
  if (io::lower(word.extension().string()) == ".toml") return true;
  std::error_code missing;
  return word != "-" && !word.empty() && !word.has_extension() && !word.has_parent_path() &&
         (!std::filesystem::exists(word, missing) || std::filesystem::is_directory(word, missing));
}

/// What the benchmark would play, whether it is a scenario, a map, a scene CSV or a recording.
std::string draw_as_played(const DrawArguments& given) {
  if (given.rays) throw Error("--rays needs a still picture of a scene file or a map");
  RunArguments run;
  run.scenarios = {given.scene.path};
  run.map_layers = given.scene.map_layers;
  run.origin = given.scene.origin;
  run.roles = given.scene.roles;
  const scenarios::Scenario scenario = load_scenarios(run).front();
  if (scenario.kernel || scenario.query) {
    throw Error(fmt::format("{} is a batch of questions, and has no scene to draw", scenario.name));
  }
  std::size_t n = scenario.script ? scenario.counts.front() : 300;
  if (given.count) n = scenarios::parse_counts(*given.count).back();
  const std::uint64_t seed = given.seed ? parse_whole("--seed", *given.seed, 0, UINT32_MAX) : 1;
  const bool is_stepped = scenario.is_stepped();
  const scenarios::MovingScene scene =
      generate_scene(scenario, n, seed,
                     is_stepped ? scenarios::Births::clear_of_walls : scenarios::Births::anywhere);

  std::size_t frames = given.frames ? parse_whole("--frames", *given.frames, 1, 100'000) : 1;
  std::size_t skipped =
      given.scene.frame ? parse_whole("--frame", *given.scene.frame, 0, 100'000) : 0;
  if (scene.is_recorded()) {
    // --frame is as the file numbers it.
    const auto& later = scene.script->frames;
    const auto first = static_cast<std::int64_t>(skipped);
    const auto played = static_cast<std::size_t>(std::count_if(
        later.begin(), later.end(),
        [&](const auto& changes) { return given.scene.frame && changes.number <= first; }));
    frames = std::min(frames, later.size() + 1 - played);
    skipped = warm_up_frames - 1 + played;
  }
  const std::size_t moving = scene.scene.bodies.size() - scene.static_count;
  const auto refuse_past_limit = [&](std::size_t bodies) {
    if (frames == 1 || bodies * frames <= most_positions) return;
    throw Error(fmt::format(
        "{} frames of {} moving bodies are too many for a browser; give --frames {} or fewer",
        frames, bodies, std::max<std::size_t>(1, most_positions / bodies)));
  };
  refuse_past_limit(moving);
  const Film film = film_scene(scene, is_stepped, skipped, frames);
  refuse_past_limit(static_cast<std::size_t>(
      std::count_if(film.tracks.begin(), film.tracks.end(),
                    [](const Track& track) { return !track.body.is_static; })));
  const PictureOptions options{.y_down = given.y_down || (scenario.level && scenario.level->y_down),
                               .include_static = given.include_static,
                               .title = scenario.name};
  return given.frames ? scene_animation(film, options)
                      : scene_picture(first_frame_of(film), options);
}

std::string draw_calls(const DrawArguments& given) {
  const SceneArguments& scene = given.scene;
  if (given.rays || given.count || given.seed || scene.origin || !scene.map_layers.empty() ||
      !scene.roles.empty()) {
    throw Error(
        fmt::format("{} is a recording of calls, which takes only --frame, --frames, "
                    "--include-static, --y-down and --out",
                    scene.path));
  }
  const std::size_t first = scene.frame ? parse_whole("--frame", *scene.frame, 0, UINT32_MAX) : 0;
  const std::size_t frames = given.frames ? parse_whole("--frames", *given.frames, 1, 100'000) : 1;
  io::Warnings warnings;
  const io::CallFile file(io::read_bytes(scene.path), scene.path, warnings);
  print_warnings(warnings);
  const Film film = film_calls(file, first, frames, most_positions);
  const PictureOptions options{.y_down = given.y_down,
                               .include_static = given.include_static,
                               .title = std::filesystem::path(scene.path).filename().string()};
  return given.frames ? scene_animation(film, options)
                      : scene_picture(first_frame_of(film), options);
}

ExitStatus run_draw(const DrawArguments& given) {
  const std::string out = given.out.value_or("-");
  check_out_path(out, given.scene);
  if (io::is_call_file(given.scene.path)) {
    io::write_file(out, draw_calls(given));
    return exit_success;
  }
  if (given.frames || given.count || given.seed || names_a_scenario(given.scene.path)) {
    io::write_file(out, draw_as_played(given));
    return exit_success;
  }
  if (std::error_code missing;
      given.rays && std::filesystem::equivalent(out, *given.rays, missing)) {
    throw Error("--out names the file of rays, which it would replace");
  }
  const auto [level, rays] = given.rays ? read_scene_and_rays(given.scene, *given.rays)
                                        : SceneAndRays{read_scene_file(given.scene), {}};
  const std::filesystem::path source = io::source_name(given.scene.path);
  io::write_file(out, scene_picture(level.scene, {.y_down = given.y_down || level.y_down,
                                                  .include_static = given.include_static,
                                                  .title = source.filename().string(),
                                                  .rays = given.rays ? &rays : nullptr}));
  return exit_success;
}

}  // namespace

Command draw_command() {
  const auto given = std::make_shared<DrawArguments>();
  return {
      "draw",
      "Draw a scene or a scenario as SVG, with its collisions marked, or animate it",
      "  graze draw scene.csv > scene.svg\n"
      "  graze draw scene.csv --rays rays.csv > rays.svg\n"
      "  graze draw survivors --count 500 --frames 300 --out survivors.svg\n"
      "  graze draw game.graze --frame 100 --frames 300 --out game.svg\n"
      "  graze draw level.tmx --map-layers walls --out level.svg",
      scene_arguments(
          given->scene,
          {
              {"--out", "FILE", "Where the SVG goes (default: standard output)", &given->out},
              {"--rays", "FILE", "Draw the rays of a CSV, as graze cast reads it, up to their hits",
               &given->rays},
              {"--frames", "N", "Animate so many frames, for a browser to play", &given->frames},
              {"--count", "N", "The objects of a scenario (default 300)", &given->count},
              {"--seed", "N", "Its seed (default 1)", &given->seed},
              {"--include-static", "", "Mark pairs of two static bodies too",
               &given->include_static},
              {"--y-down", "", "Let y grow downward, as it always does in a map", &given->y_down},
          }),
      [given] { return run_draw(*given); },
  };
}

}  // namespace graze::bench
