#include "commands/scene_file.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "commands/options.hpp"
#include "graze/error.hpp"
#include "graze/io/maps.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::bench {

std::vector<Argument> scene_arguments(SceneArguments& given, std::vector<Argument> own) {
  own.insert(own.begin(),
             {"SCENE", "", "A scene CSV, GeoJSON, a Tiled or LDtk map, or - for standard input",
              &given.path});
  own.push_back({"--map-layers", "LIST", "The solid layers of a map", &given.map_layers});
  own.push_back(roles_argument(given.roles));
  own.push_back({"--frame", "N", "Take this frame of a recording", &given.frame});
  own.push_back(origin_argument(given.origin));
  return own;
}

io::Level read_scene_file(const SceneArguments& given, bool with_labels) {
  io::LoadOptions options = parse_origin(given.origin);
  options.map_layers = given.map_layers;
  options.roles = parse_roles(given.roles);
  options.with_labels = with_labels;
  if (given.frame) {
    options.frame = io::parse_integer(*given.frame);
    if (!options.frame) {
      throw Error(fmt::format("--frame is {}; it must be a whole number", io::quote(*given.frame)));
    }
  }
  io::Level level = io::read_level_file(given.path, options);
  std::fputs(level.summary.c_str(), stderr);
  if (options.auto_origin) print_origin(level.origin);
  print_warnings(level.warnings);
  return level;
}

SceneAndRays read_scene_and_rays(const SceneArguments& given, const std::string& rays) {
  if (given.path == "-" && rays == "-") {
    throw Error("only one of the scene and the rays can come from standard input");
  }
  io::Warnings warnings;
  const std::string text = io::read_text(rays, &warnings);
  const std::string source = io::source_name(rays);
  // The rays may have digits that float32 loses, even where the scene has none.
  SceneArguments scene = given;
  if (io::Warnings repeated_below;
      !scene.origin && io::parse_rays_csv(text, source, {}, repeated_below).need_origin) {
    scene.origin = "auto";
  }
  SceneAndRays both{read_scene_file(scene), {}};
  both.rays = io::parse_rays_csv(text, source, both.level.origin, warnings);
  print_warnings(warnings);
  return both;
}

void check_out_path(const std::string& out, const SceneArguments& given) {
  if (std::error_code missing; std::filesystem::equivalent(out, given.path, missing)) {
    throw Error("--out names the scene itself, which it would replace");
  }
}

Argument roles_argument(std::vector<std::string>& pieces) {
  return {"--roles", "LIST",
          "Make a layer, class or tag solid, sensor, one-way or left-out: NAME=ROLE", &pieces};
}

std::map<std::string, io::Role> parse_roles(const std::vector<std::string>& pieces) {
  std::map<std::string, io::Role> roles;
  // The list was cut at every comma, also at those in a name.
  std::string rule;
  for (const std::string& piece : pieces) {
    rule += (rule.empty() ? "" : ",") + piece;
    const std::size_t equals = rule.rfind('=');
    if (equals == std::string::npos) continue;
    roles[rule.substr(0, equals)] = io::parse_role(rule.substr(equals + 1));
    rule.clear();
  }
  if (!rule.empty()) {
    throw Error(fmt::format("--roles has {}; it must be NAME=ROLE, such as ladder=sensor",
                            io::quote(rule)));
  }
  return roles;
}

Argument origin_argument(std::optional<std::string>& text) {
  return {"--origin", "X,Y", "Measure from this point, or auto (default: only if float32 needs it)",
          &text};
}

io::LoadOptions parse_origin(const std::optional<std::string>& text) {
  if (!text) return {};
  if (io::lower(io::trim(*text)) == "auto") return {.auto_origin = true};
  const std::vector<std::string_view> pieces = io::split(*text, ',');
  if (pieces.size() != 2) {
    throw Error(
        fmt::format("--origin is {}; it must be auto, or two numbers with decimal points "
                    "such as 431200.5,5411000",
                    io::quote(*text)));
  }
  return {.origin = {parse_real("--origin's x", pieces[0], -max_coordinate, max_coordinate),
                     parse_real("--origin's y", pieces[1], -max_coordinate, max_coordinate)},
          .fixed_origin = true};
}

void print_origin(io::Origin origin) {
  fmt::print(stderr, "graze: the origin is {},{}\n", origin.x, origin.y);
}

std::string number_field(float number) { return io::format_float(number + 0.0F); }

std::string coordinate_field(float coordinate, double origin) {
  return io::format_coordinate(coordinate + 0.0F, origin);
}

}  // namespace graze::bench
