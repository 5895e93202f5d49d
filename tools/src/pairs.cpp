// graze pairs: the colliding pairs of a scene file.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "commands/options.hpp"
#include "commands/scene_file.hpp"
#include "graze/bench/command.hpp"
#include "graze/error.hpp"
#include "graze/io/text/csv.hpp"
#include "graze/world.hpp"
#include "ground/scene_world.hpp"

namespace graze::bench {
namespace {

struct PairsArguments {
  SceneArguments scene;
  std::optional<std::string> sweep, method, isa, threads;
  bool contacts = false;
  bool include_static = false;
};

/// Prints one line of CSV for a pair.
class PairPrinter {
 public:
  explicit PairPrinter(std::vector<std::string> ids) : fields_(std::move(ids)) {
    for (std::string& field : fields_) field = io::csv_field(field);
  }

  void operator()(BodyId a, BodyId b, std::initializer_list<std::string> more = {}) const {
    fmt::print("{},{}{}{}\n", fields_[a.index], fields_[b.index], more.size() > 0 ? "," : "",
               fmt::join(more.begin(), more.end(), ","));
  }

 private:
  std::vector<std::string> fields_;
};

ExitStatus run_pairs(const PairsArguments& given) {
  if (given.contacts && given.sweep) throw Error("give either --contacts or --sweep, not both");
  World world({.method = parse_method(given.method.value_or("auto")),
               .isa = parse_isa(given.isa.value_or("best")),
               .threads = parse_threads(given.threads.value_or("1"))});
  const auto dt = static_cast<float>(parse_real("--sweep", given.sweep.value_or("0"), 0, 1e30));
  io::Level level = read_scene_file(given.scene);
  io::Scene& scene = level.scene;
  if (given.include_static) {
    release_static_bodies(scene);
  } else if (scene.bodies.size() > 1 &&
             std::all_of(scene.bodies.begin(), scene.bodies.end(),
                         [](const Body& body) { return body.is_static; })) {
    print_warnings({"every body is static, and static bodies pair only with --include-static"});
  }
  io::add_scene(world, scene);
  const PairPrinter print(std::move(scene.ids));
  // The World has its own copy, and needs the memory for its search.
  scene = {};

  // The header comes only once there is an answer, so that a failure prints nothing.
  if (given.contacts) {
    const std::span<const Contact> contacts = world.contacts();
    fmt::print("a,b,x,y,normal_x,normal_y,depth\n");
    for (const Contact& c : contacts) {
      print(
          c.a, c.b,
          {coordinate_field(c.point.x, level.origin.x), coordinate_field(c.point.y, level.origin.y),
           number_field(c.normal.x), number_field(c.normal.y), number_field(c.depth)});
    }
  } else if (given.sweep) {
    const std::span<const Impact> impacts = world.sweep(dt);
    fmt::print("a,b,t\n");
    for (const Impact& impact : impacts) print(impact.a, impact.b, {number_field(impact.t)});
  } else {
    BodyPairs pairs = world.collide();
    pairs.sort();
    fmt::print("a,b\n");
    for (const auto [a, b] : pairs) print(a, b);
  }
  return exit_success;
}

}  // namespace

Command pairs_command() {
  const auto given = std::make_shared<PairsArguments>();
  return {
      "pairs",
      "Print the colliding pairs of a scene as CSV, in the order of its rows",
      "  graze pairs scene.csv --contacts\n"
      "  graze pairs scene.csv --sweep 0.016\n"
      "  graze pairs level.tmx --include-static",
      scene_arguments(
          given->scene,
          {
              {"--contacts", "", "Add each pair's point, normal and depth", &given->contacts},
              {"--sweep", "DT", "Move by vx,vy times DT, and add t: when they first touch, 0 to 1",
               &given->sweep},
              {"--include-static", "", "Report pairs of two static bodies too",
               &given->include_static},
              {"--method", "NAME", "auto (default), naive, grid, sweep or quadtree",
               &given->method},
              {"--isa", "NAME", "An instruction set (default: best)", &given->isa},
              {"--threads", "N", "A thread count, or all (default 1)", &given->threads},
          }),
      [given] { return run_pairs(*given); },
  };
}

}  // namespace graze::bench
