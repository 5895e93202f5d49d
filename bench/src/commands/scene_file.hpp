#pragma once

// The flags and the reading that the commands with a SCENE share.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graze/bench/command.hpp"
#include "graze/io.hpp"
#include "graze/io/formats/rays_csv.hpp"

namespace graze::bench {

struct SceneArguments {
  std::string path;
  std::vector<std::string> map_layers;
  std::vector<std::string> roles;
  std::optional<std::string> frame;
  std::optional<std::string> origin;
};

/// SCENE and its flags, followed by the command's `own` arguments.
[[nodiscard]] std::vector<Argument> scene_arguments(SceneArguments& given,
                                                    std::vector<Argument> own);

/// Reads a file, or standard input for "-". It prints the warnings, and what a map held.
[[nodiscard]] io::Level read_scene_file(const SceneArguments& given, bool with_labels = false);

struct SceneAndRays {
  io::Level level;
  io::RayTable rays;
};

/// The same with a file of rays, which are measured from the scene's origin.
[[nodiscard]] SceneAndRays read_scene_and_rays(const SceneArguments& given,
                                               const std::string& rays);

/// Refuses an `--out` that is the scene itself.
void check_out_path(const std::string& out, const SceneArguments& given);

[[nodiscard]] Argument roles_argument(std::vector<std::string>& pieces);
/// The pieces of `--roles`, such as "ladder=sensor".
[[nodiscard]] std::map<std::string, io::Role> parse_roles(const std::vector<std::string>& pieces);

[[nodiscard]] Argument origin_argument(std::optional<std::string>& text);
/// Options that have the `--origin` and nothing else.
[[nodiscard]] io::LoadOptions parse_origin(const std::optional<std::string>& text);
/// Tells the user which origin `auto` stood for.
void print_origin(io::Origin origin);

/// A number as a cell of CSV, and never as -0.
[[nodiscard]] std::string number_field(float number);
/// A coordinate as the file would have it, which takes a double once there is an origin.
[[nodiscard]] std::string coordinate_field(float coordinate, double origin);

}  // namespace graze::bench
