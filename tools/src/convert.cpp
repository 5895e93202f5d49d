// graze convert: any scene or map as a scene CSV.

#include <memory>

#include "commands/scene_file.hpp"
#include "graze/bench/command.hpp"
#include "graze/io/formats/scene_csv.hpp"

namespace graze::bench {
namespace {

struct ConvertArguments {
  SceneArguments scene;
  std::optional<std::string> out;
};

ExitStatus run_convert(const ConvertArguments& given) {
  const std::string out = given.out.value_or("-");
  check_out_path(out, given.scene);
  io::Level level = read_scene_file(given.scene, true);
  // The flag asks for a scene that is measured from that point.
  if (given.scene.origin) level.origin = {};
  io::write_file(out, io::to_scene_csv(level));
  return exit_success;
}

}  // namespace

Command convert_command() {
  const auto given = std::make_shared<ConvertArguments>();
  return {
      "convert",
      "Write a map or any other scene as a scene CSV",
      "  graze convert level.tmx --map-layers walls > level.csv\n"
      "  graze convert world.ldtk --roles ladder=sensor,Player=left-out --out world.csv\n"
      "  graze convert recording.csv --frame 120",
      scene_arguments(
          given->scene,
          {{"--out", "FILE", "Where the CSV goes (default: standard output)", &given->out}}),
      [given] { return run_convert(*given); },
  };
}

}  // namespace graze::bench
