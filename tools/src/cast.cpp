// graze cast: the first body that each ray hits.

#include <fmt/format.h>

#include <cmath>
#include <memory>

#include "commands/options.hpp"
#include "commands/scene_file.hpp"
#include "graze/bench/command.hpp"
#include "graze/io/text/csv.hpp"
#include "graze/world.hpp"

namespace graze::bench {
namespace {

struct CastArguments {
  SceneArguments scene;
  std::string rays;
  std::optional<std::string> isa, threads;
};

ExitStatus run_cast(const CastArguments& given) {
  World world({.isa = parse_isa(given.isa.value_or("best")),
               .threads = parse_threads(given.threads.value_or("1"))});
  const auto [level, rays] = read_scene_and_rays(given.scene, given.rays);
  io::add_scene(world, level.scene);
  std::vector<CastHit> hits(rays.ids.size());
  world.cast_rays(rays.view(), hits);

  fmt::print("id,body,t,x,y,normal_x,normal_y\n");
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const CastHit& hit = hits[i];
    const std::string id = io::csv_field(rays.ids[i]);
    if (std::isinf(hit.t)) {
      fmt::print("{},,,,,,\n", id);
      continue;
    }
    fmt::print("{},{},{},{},{},{},{}\n", id, io::csv_field(level.scene.ids[hit.body.index]),
               number_field(hit.t), coordinate_field(hit.point.x, level.origin.x),
               coordinate_field(hit.point.y, level.origin.y), number_field(hit.normal.x),
               number_field(hit.normal.y));
  }
  return exit_success;
}

}  // namespace

Command cast_command() {
  const auto given = std::make_shared<CastArguments>();
  return {
      "cast",
      "Print the first body that each ray hits, and where",
      "  graze cast scene.csv rays.csv\n"
      "  echo 0,0,640,480 | graze cast level.tmx - --map-layers walls",
      scene_arguments(
          given->scene,
          {
              {"RAYS", "", "A CSV with the columns from_x, from_y, to_x, to_y and perhaps id",
               &given->rays},
              {"--isa", "NAME", "An instruction set (default: best)", &given->isa},
              {"--threads", "N", "A thread count, or all (default 1)", &given->threads},
          }),
      [given] { return run_cast(*given); },
  };
}

}  // namespace graze::bench
