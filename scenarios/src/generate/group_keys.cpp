#include "generate/group_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "generate/figures.hpp"
#include "generate/named_shapes.hpp"
#include "graze/io/sprites.hpp"
#include "graze/io/text/names.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::scenarios {
namespace {

namespace fs = std::filesystem;

constexpr Range bit_sets{0, UINT32_MAX};

std::vector<Shape> read_shapes(const TomlSection& table, const fs::path& folder,
                               io::Warnings& warnings) {
  std::vector<Shape> shapes;
  for (const std::string& text : table.texts("shapes")) {
    table.blame("shapes", [&] {
      shapes.push_back(centred(io::is_png(text) ? io::trace_sprite(folder / text, {}, &warnings)
                                                : shape_from_text(text, folder, warnings)));
    });
  }
  for (const std::string& file : table.texts("sprites")) {
    table.blame("sprites",
                [&] { shapes.push_back(centred(io::trace_sprite(folder / file, {}, &warnings))); });
  }
  if (shapes.empty()) {
    table.fail("shapes", "[[bodies]] needs shapes or sprites, such as shapes = [\"circle\"]");
  }
  return shapes;
}

void refuse_idle_keys(const TomlSection& table, const BodyGroup& group) {
  for (const char* key :
       {"speed", "spin", "resting", "motion", "packed", "moves_by", "hitbox", "rays", "queries"}) {
    if (group.is_static && table.has(key)) {
      table.fail(key, fmt::format("static bodies have no {}", key));
    }
  }
  for (const auto& [one, other] : {std::pair{"share", "count"}, {"respawn", "respawn_count"}}) {
    if (table.has(one) && table.has(other)) {
      table.fail(other, fmt::format("give only one of {} and {}", one, other));
    }
  }
  if (table.has("target") && group.motion != Motion::chase) {
    table.fail("target", "target needs motion = \"chase\"");
  }
  if (table.has("gravity") && group.motion != Motion::fall) {
    table.fail("gravity", "gravity needs motion = \"fall\"");
  }
  if (group.motion == Motion::chase && group.speed.high == 0) {
    table.fail("motion", "bodies that chase need a speed, such as speed = 0.1");
  }
  if (table.has("resting") && group.motion != Motion::wander) {
    table.fail("resting", "bodies that chase or fall never rest");
  }
  if (group.is_packed && table.has("crowd")) {
    table.fail("crowd", "give only one of packed and crowd");
  }
  if (table.has("row") && !group.is_static) table.fail("row", "row needs static = true");
  if (table.has("size_distribution") && !group.size) {
    table.fail("size_distribution", "size_distribution needs size = [low, high]");
  }
}

void refuse_misfits(const TomlSection& table, const BodyGroup& group, const Scenario& scenario) {
  const Layout layout = scenario.region.layout;
  if (table.has("crowd") && layout != Layout::square) {
    table.fail("crowd", "crowd needs layout = \"square\", or a level without clusters");
  }
  if (group.is_packed && (layout != Layout::square || scenario.level)) {
    table.fail("packed", "packed needs a [region] with layout = \"square\"");
  }
  if (group.motion == Motion::chase && !table.has("target") && layout != Layout::square &&
      !scenario.level) {
    table.fail("motion", "this layout has no centre to chase: name a group as the target");
  }
  if (layout != Layout::lanes) return;
  for (const char* key : {"angle", "spin", "row", "respawn", "respawn_count"}) {
    if (table.has(key)) table.fail(key, fmt::format("bodies in lanes have no {}", key));
  }
  for (const Shape& shape : group.shapes) {
    if (!std::holds_alternative<Box>(shape) || longer_side(shape) == 0) {
      table.fail("shapes", "lanes hold only boxes, such as \"box 2 1\"");
    }
  }
}

/// Results list the groups as `name=count` words.
std::string as_one_word(std::string_view text) {
  std::string word(io::trim(text));
  std::replace(word.begin(), word.end(), ' ', '-');
  return word;
}

std::optional<std::size_t> read_target(const TomlSection& table, const BodyGroup& own,
                                       const std::vector<BodyGroup>& groups) {
  const std::optional<std::string> text = table.text("target");
  if (!text) return std::nullopt;
  const std::string word = as_one_word(*text);
  std::vector<std::string> names;
  names.reserve(groups.size());
  for (const BodyGroup& group : groups) names.push_back(group.name);
  const auto found = std::find(names.begin(), names.end(), word);
  if (found == names.end()) table.fail("target", io::unknown_name("group", word, names));
  if (word == own.name) table.fail("target", "a group cannot chase itself");
  return static_cast<std::size_t>(found - names.begin());
}

std::string read_group_name(const TomlSection& table, const std::vector<BodyGroup>& earlier) {
  constexpr std::size_t longest = 60;
  std::string name =
      as_one_word(table.text("name").value_or(fmt::format("group-{}", earlier.size() + 1)));
  const auto is_bad = [](char c) { return c == '=' || static_cast<unsigned char>(c) < ' '; };
  if (name.empty() || name.size() > longest || std::any_of(name.begin(), name.end(), is_bad)) {
    table.fail("name", fmt::format("name must be one line of 1 to {} bytes, without =", longest));
  }
  for (const BodyGroup& other : earlier) {
    if (other.name == name) table.fail("name", "two groups are named " + io::quote(name));
  }
  return name;
}

Calls read_calls(const TomlSection& table, const BodyGroup& group, const fs::path& folder,
                 io::Warnings& warnings) {
  Calls calls;
  calls.walks = table.choice("moves_by", {"step", "move_and_slide"}) == 1U;
  calls.has_events = table.flag("events").value_or(false);
  if (const std::optional<std::string> text = table.text("hitbox")) {
    table.blame("hitbox",
                [&] { calls.hitbox = centred(shape_from_text(*text, folder, warnings)); });
  }
  calls.rays = table.number("rays", {0, 64}).value_or(0);
  calls.queries = table.number("queries", {0, 64}).value_or(0);
  calls.ray_length = table.number("ray_length", lengths).value_or(0);
  calls.query_radius = table.number("query_radius", lengths).value_or(0);
  calls.sees = table.whole("sees", bit_sets).value_or(group.mask & ~group.layer);
  for (const auto& [count, size] : {std::pair{"rays", "ray_length"}, {"queries", "query_radius"}}) {
    if (table.has(count) == table.has(size)) continue;
    table.fail(table.has(count) ? count : size, fmt::format("give both {} and {}", count, size));
  }
  if (table.has("sees") && !table.has("rays") && !table.has("queries") && !calls.hitbox) {
    table.fail("sees", "sees needs rays, queries or a hitbox");
  }
  if (calls.rays > 0 && !group.is_sensor && (calls.sees & group.layer) != 0) {
    table.fail("sees", "a ray would hit its own body: leave the group's layer out of sees");
  }
  if (calls.walks && group.is_sensor) table.fail("moves_by", "a sensor has nothing to slide along");
  if (table.has("jump") && (!calls.walks || group.motion != Motion::fall)) {
    table.fail("jump", R"(jump needs motion = "fall" and moves_by = "move_and_slide")");
  }
  return calls;
}

BodyGroup read_group(const TomlSection& table, const fs::path& folder, io::Warnings& warnings) {
  table.allow_only({"share",         "shapes",       "sprites", "size",   "size_distribution",
                    "angle",         "speed",        "spin",    "static", "row",
                    "layer",         "mask",         "name",    "count",  "respawn",
                    "respawn_count", "resting",      "crowd",   "motion", "target",
                    "gravity",       "restitution",  "sensor",  "packed", "jump",
                    "moves_by",      "events",       "hitbox",  "rays",   "ray_length",
                    "queries",       "query_radius", "sees",    "offset"});
  BodyGroup group;
  group.share = table.number("share", lengths).value_or(group.share);
  group.shapes = read_shapes(table, folder, warnings);
  if (const auto offset = table.number("offset", {0, 1})) {
    for (Shape& shape : group.shapes)
      shape = place(shape, {.position = {static_cast<float>(*offset) * longer_side(shape), 0}});
  }
  group.size = table.range("size", lengths);
  group.size_distribution = static_cast<SizeDistribution>(
      table.choice("size_distribution", {"even", "inverse-cube"}).value_or(0));
  group.angle = table.range("angle", {-360, 360}).value_or(group.angle);
  group.speed = table.range("speed", {0, 1e9}).value_or(group.speed);
  group.spin = table.number("spin", {0, 180}).value_or(group.spin);
  group.is_static = table.flag("static").value_or(group.is_static);
  group.row = table.whole("row", {1, 1e6}).value_or(group.row);
  group.layer = table.whole("layer", bit_sets).value_or(group.layer);
  group.mask = table.whole("mask", bit_sets).value_or(group.mask);
  const Range counts{0, max_bodies};
  group.count = table.whole("count", counts);
  group.respawn = table.number("respawn", {0, 1}).value_or(0);
  group.respawn_count = table.whole("respawn_count", counts).value_or(0);
  group.resting = table.number("resting", {0, 1}).value_or(0);
  group.crowd = table.number("crowd", {0, 1}).value_or(0);
  // In the order of Motion.
  group.motion =
      static_cast<Motion>(table.choice("motion", {"wander", "chase", "fall"}).value_or(0));
  group.gravity = table.number("gravity", {0, 1e6}).value_or(group.gravity);
  group.restitution =
      table.number("restitution", {0, 1}).value_or(group.motion == Motion::wander ? 1 : 0);
  group.is_sensor = table.flag("sensor").value_or(false);
  group.is_packed = table.flag("packed").value_or(false);
  group.jump = table.number("jump", {0, 1e9}).value_or(0);
  refuse_idle_keys(table, group);
  group.calls = read_calls(table, group, folder, warnings);
  return group;
}

}  // namespace

void read_groups(const TomlSection& file, const fs::path& folder, Scenario& scenario,
                 io::Warnings& warnings) {
  const std::vector<TomlSection> tables = file.sections("bodies");
  for (const TomlSection& table : tables) {
    BodyGroup group = read_group(table, folder, warnings);
    group.name = read_group_name(table, scenario.groups);
    refuse_misfits(table, group, scenario);
    scenario.groups.push_back(std::move(group));
  }
  for (std::size_t i = 0; i < tables.size(); ++i) {
    scenario.groups[i].target = read_target(tables[i], scenario.groups[i], scenario.groups);
  }
}

}  // namespace graze::scenarios
