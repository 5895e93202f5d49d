#include <fmt/format.h>

#include <algorithm>

#include "generate/figures.hpp"
#include "generate/group_keys.hpp"
#include "generate/toml_section.hpp"
#include "graze/error.hpp"
#include "graze/io/sprites.hpp"
#include "graze/io/text/names.hpp"
#include "graze/io/text/strings.hpp"
#include "graze/scenarios/scenario.hpp"

namespace graze::scenarios {
namespace {

namespace fs = std::filesystem;

void read_density(const TomlSection& table, Region& region) {
  // In the order of Density.
  const std::vector<std::string> keys = {"cover", "box_cover", "area_per_body", "side"};
  bool found = false;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const bool is_share = i <= static_cast<std::size_t>(Density::box_cover);
    const auto amount = table.number(keys[i], is_share ? Range{1e-9, 10} : lengths);
    if (!amount) continue;
    if (found) table.fail(keys[i], "give only one of " + io::join(keys));
    found = true;
    region.density = static_cast<Density>(i);
    region.amount = *amount;
  }
}

Region read_region(const TomlSection& table) {
  table.allow_only({"layout", "cover", "box_cover", "area_per_body", "side", "clusters", "spread",
                    "width", "height", "vertices_per_body", "walls"});
  // In the order of Layout.
  const std::vector<std::string> layouts{"square", "clusters", "corridors", "lanes", "terrain"};
  Region region;
  region.layout = static_cast<Layout>(table.choice("layout", layouts).value_or(0));
  read_density(table, region);
  region.clusters = table.whole("clusters", {1, 1e6}).value_or(region.clusters);
  region.spread = table.number("spread", {0, 1e6}).value_or(region.spread);
  region.width = table.number("width", lengths).value_or(region.width);
  region.height = table.number("height", lengths);
  region.vertices_per_body =
      table.number("vertices_per_body", {1, 1e6}).value_or(region.vertices_per_body);
  region.has_walls = table.flag("walls").value_or(false);

  const auto needs = [&](const char* key, Layout layout) {
    if (!table.has(key) || region.layout == layout) return;
    table.fail(key, fmt::format("{} needs layout = \"{}\"", key,
                                layouts[static_cast<std::size_t>(layout)]));
  };
  needs("side", Layout::square);
  needs("height", Layout::square);
  needs("walls", Layout::square);
  needs("clusters", Layout::clusters);
  needs("spread", Layout::clusters);
  needs("vertices_per_body", Layout::terrain);
  if (region.layout == Layout::square && table.has("width") != table.has("height")) {
    table.fail(table.has("width") ? "width" : "height", "a rectangle needs both width and height");
  }
  if (region.layout == Layout::clusters || region.layout == Layout::terrain) {
    needs("width", Layout::corridors);
  }
  const bool has_own_size =
      region.height || region.layout == Layout::lanes || region.layout == Layout::terrain;
  for (const char* key : {"cover", "box_cover", "area_per_body", "side"}) {
    if (has_own_size && table.has(key)) {
      table.fail(key, fmt::format("this region has a size of its own: leave out {}", key));
    }
  }
  return region;
}

io::Level read_level(const TomlSection& table, const fs::path& folder) {
  table.allow_only({"file", "layers"});
  const std::optional<std::string> file = table.text("file");
  if (!file) table.fail("file", "[level] needs a file, such as file = \"level.tmx\"");
  const fs::path path = folder / *file;
  const io::LoadOptions options{table.texts("layers")};
  io::Level level;
  table.blame("file", [&] { level = io::read_map(path, options); });
  return level;
}

void read_scene(const TomlSection& file, const fs::path& folder, Scenario& scenario,
                io::Warnings& warnings) {
  scenario.swept = file.flag("swept").value_or(false);
  scenario.integer = file.flag("integer").value_or(false);
  if (const auto region = file.section("region")) {
    scenario.region = read_region(*region);
    if (file.has("level") && scenario.region.layout != Layout::clusters) {
      file.fail("region",
                "a level is its own region: leave out [region], or give it layout = \"clusters\" "
                "for crowds");
    }
    if (file.has("level") && region->has("spread")) {
      region->fail("spread", "the clusters spread over the level: leave out spread");
    }
  }
  if (const auto level = file.section("level")) scenario.level = read_level(*level, folder);
  read_groups(file, folder, scenario, warnings);
  const auto is_static = [](const BodyGroup& group) { return group.is_static; };
  if (std::all_of(scenario.groups.begin(), scenario.groups.end(), is_static)) {
    file.fail("bodies", "a scene needs a [[bodies]] table that is not static");
  }
  const auto is_fixed = [](const BodyGroup& group) { return group.count.has_value(); };
  if (std::all_of(scenario.groups.begin(), scenario.groups.end(), is_fixed)) {
    file.fail("bodies", "one [[bodies]] table must have no count, so that it can grow with n");
  }
}

std::optional<Kernel> read_kernel(const TomlSection& file) {
  // In the order of Kernel.
  const auto index =
      file.choice("kernel", {"points-in-polygon", "circle-pairs", "box-pairs", "capsule-pairs",
                             "convex-pairs", "polygon-pairs", "swept-circles"});
  if (!index) return std::nullopt;
  for (const char* key : {"swept", "integer", "region", "level", "bodies"}) {
    if (file.has(key)) file.fail(key, fmt::format("a kernel scenario has no {}", key));
  }
  return static_cast<Kernel>(*index);
}

void read_query(const TomlSection& file, Scenario& scenario) {
  // In the order of Query.
  const auto index =
      file.choice("query", {"rays", "line-of-sight", "shape-casts", "neighbours", "nearest",
                            "move-and-query", "walkers", "rays-capsules", "rays-turned-boxes",
                            "rays-pentagons", "rays-off-centre", "long-beams", "long-moves", "heap",
                            "far-nearest", "masked-nearest"});
  if (index) scenario.query = static_cast<Query>(*index);
  for (const char* key : {"level_side", "walker", "slopes"}) {
    if (!file.has(key) || scenario.query == Query::walkers) continue;
    file.fail(key, fmt::format("{} needs query = \"walkers\"", key));
  }
  if (!index) return;
  for (const char* key : {"kernel", "swept", "integer", "region", "level", "bodies"}) {
    if (file.has(key)) file.fail(key, fmt::format("a query scenario has no {}", key));
  }
  scenario.level_side = file.whole("level_side", {16, 4096}).value_or(scenario.level_side);
  // In the order of WalkerShape.
  const auto shape = file.choice("walker", {"box", "circle", "capsule", "polygon"});
  scenario.walkers = {static_cast<WalkerShape>(shape.value_or(0)),
                      file.flag("slopes").value_or(false)};
}

void check_format(const TomlSection& file) {
  const std::optional<std::uint32_t> format = file.whole("format", {1, 1e9});
  if (format > scenario_format) {
    file.fail("format", fmt::format("the file is of a newer format; this graze reads format {}",
                                    scenario_format));
  }
  file.allow_only({"format", "summary", "counts", "kernel", "swept", "integer", "region", "level",
                   "bodies", "query", "level_side", "walker", "slopes", "settle", "overlap",
                   "rollback"});
  if (!format) {
    file.fail("format", fmt::format("start the file with the line format = {}", scenario_format));
  }
}

void read_stepping(const TomlSection& file, Scenario& scenario) {
  if (file.has("rollback") && scenario.groups.empty()) {
    file.fail("rollback", "rollback needs a scene of [[bodies]]");
  }
  scenario.rollback = file.whole("rollback", {0, 240}).value_or(0);
  for (const char* key : {"settle", "overlap"}) {
    if (!file.has(key) || scenario.is_steered()) continue;
    file.fail(key, fmt::format("{} needs bodies with motion = \"chase\" or \"fall\"", key));
  }
  scenario.settle = file.whole("settle", {0, 100'000}).value_or(scenario.settle);
  scenario.overlap = file.number("overlap", {1e-6, 1}).value_or(scenario.overlap);
}

/// A level does not grow with n, so its sweep stops about where the bodies would fill it.
std::vector<std::size_t> default_counts(const Scenario& scenario) {
  if (!scenario.level) return parse_counts("100..100k");
  double side = 0;
  for (const BodyGroup& group : scenario.groups) {
    for (const Shape& shape : group.shapes) {
      side = std::max(side, group.size ? group.size->high : longer_side(shape));
    }
  }
  const Box& box = scenario.level->area;
  const double area = double{box.max_x - box.min_x} * double{box.max_y - box.min_y};
  std::vector<std::size_t> counts = parse_counts("10..100k");
  std::erase_if(counts, [&](std::size_t n) {
    return n > 300 && static_cast<double>(n) * side * side > 3 * area;
  });
  return counts;
}

}  // namespace

Scenario parse_scenario(std::string_view text, const fs::path& path, io::Warnings& warnings) {
  const TomlSection file = TomlSection::parse(text, path.string());
  check_format(file);
  Scenario scenario;
  scenario.name = path.stem().string();
  scenario.summary = file.text("summary").value_or("");
  scenario.kernel = read_kernel(file);
  read_query(file, scenario);
  if (!scenario.kernel && !scenario.query) read_scene(file, path.parent_path(), scenario, warnings);
  read_stepping(file, scenario);
  scenario.counts = default_counts(scenario);
  if (file.has("counts")) {
    const std::string counts = io::join(file.texts("counts"), ",");
    file.blame("counts", [&] { scenario.counts = parse_counts(counts); });
  }
  return scenario;
}

Scenario game_scenario(std::string name, std::optional<io::Level> level,
                       std::span<const std::string> sprite_files, io::Warnings& warnings) {
  // Pixels, and pixels a frame: 120 a second at 60 Hz.
  BodyGroup group{.speed = {0, 2}};
  for (const std::string& file : sprite_files) {
    group.shapes.push_back(centred(io::trace_sprite(file, {}, &warnings)));
  }
  if (group.shapes.empty()) {
    group.shapes.emplace_back(Circle{8});
  } else {
    group.angle = {0, 360};
    group.spin = 2;
  }
  Scenario scenario{.name = std::move(name), .level = std::move(level), .groups = {group}};
  scenario.counts = default_counts(scenario);
  return scenario;
}

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  for (const BuiltinScenario& builtin : builtin_scenarios()) names.emplace_back(builtin.name);
  return names;
}

const BuiltinScenario& find_builtin(std::string_view name) {
  return builtin_scenarios()[io::find_name("scenario", name, builtin_names())];
}

Scenario builtin_scenario(std::string_view name) {
  const BuiltinScenario& builtin = find_builtin(name);
  io::Warnings none;
  return parse_scenario(builtin.text, std::string(builtin.name) + ".toml", none);
}

}  // namespace graze::scenarios
