// Tells the formats of scenes and maps apart, and hands each to its reader.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formats/geojson.hpp"
#include "formats/roles.hpp"
#include "graze/io.hpp"
#include "graze/io/formats/recording.hpp"
#include "graze/io/formats/scene_csv.hpp"
#include "graze/io/formats/shape_text.hpp"
#include "graze/io/maps.hpp"
#include "graze/io/text/names.hpp"
#include "graze/io/text/strings.hpp"
#include "graze/world.hpp"
#include "ldtk/project.hpp"
#include "tiled/map.hpp"

namespace graze::io {
namespace {

void check_origin(Origin origin) {
  if (std::abs(origin.x) <= max_coordinate && std::abs(origin.y) <= max_coordinate) return;
  throw Error(fmt::format("the origin is {},{}, but each must be at most 2^40 in size", origin.x,
                          origin.y));
}

bool leaves_origin_open(const LoadOptions& options) {
  return options.origin == Origin{} && !options.auto_origin && !options.fixed_origin;
}

void refuse_layers(const LoadOptions& options, const std::string& source) {
  if (options.map_layers.empty()) return;
  throw Error("--map-layers needs a Tiled map or an LDtk project, and " + source + " is neither");
}

/// Reads GeoJSON or a scene CSV with `read(options, rounding)`. If the user gave no origin and
/// float32 needs one, it reads again from the scene's middle.
template <class Read>
Level read_scene(LoadOptions options, std::string_view source, const Read& read) {
  const bool with_labels = options.with_labels;
  options.with_labels |= !options.roles.empty();
  Rounding rounding;
  Level level = read(options, rounding);
  if (leaves_origin_open(options) && rounding.needs_origin(level.area)) {
    options.origin = central_origin(level.area);
    level = {};
    rounding = {};
    level = read(options, rounding);
    level.origin = options.origin;
    rounding.require_detail(advice_for_wide_files);
  }
  rounding.report(level.area, level.warnings);
  apply_roles(level, options.roles, source);
  if (!with_labels) std::fill(level.labels.begin(), level.labels.end(), Label{});
  return level;
}

Level read_json_level(const Json& root, const Folder& folder, const LoadOptions& options,
                      Warnings& warnings) {
  if (ldtk::is_ldtk(root)) return ldtk::read_project(root, folder, options);
  if (is_geojson(root)) {
    refuse_layers(options, std::string(root.place.source));
    return read_scene(options, root.place.source, [&](const LoadOptions& own, Rounding& rounding) {
      return read_geojson_level(root, own, rounding);
    });
  }
  const tiled::Element map = tiled::from_json(root, warnings);
  if (map.name != "map") {
    root.fail("not a Tiled map, an LDtk project or GeoJSON: it holds a " + quote(map.name));
  }
  return tiled::read_tiled_map(map, folder, options);
}

Level read_map_text(std::string_view text, const std::string& source, const Folder& folder,
                    const LoadOptions& options) {
  if (options.frame) throw Error("--frame needs a recording, and " + source + " is not one");
  const std::string_view content = trim(text);
  if (!content.starts_with('{') && !content.starts_with('<')) {
    throw Error(fmt::format("{}: not a Tiled map, an LDtk project or GeoJSON: it is {}", source,
                            content.empty() ? "empty" : "neither XML nor a JSON object"));
  }
  Warnings warnings;
  Level level = content.starts_with('{')
                    ? read_json_level(parse_json(text, {source}), folder, options, warnings)
                    : tiled::read_tiled_map(tiled::parse_document(text, source, "map", warnings),
                                            folder, options);
  level.warnings.insert(level.warnings.begin(), warnings.begin(), warnings.end());
  return level;
}

Level read_frame(std::string_view text, const std::string& source, const LoadOptions& options) {
  Level level;
  Recording recording = parse_recording(text, source, level.warnings, options.origin);
  if (leaves_origin_open(options) && recording.needs_origin) {
    level = {.origin = central_origin(recording.area)};
    recording = parse_recording(text, source, level.warnings, level.origin);
  }
  const std::vector<RecordedFrame>& frames = recording.frames;
  const auto found = std::find_if(frames.begin(), frames.end(), [&](const RecordedFrame& frame) {
    return frame.number == options.frame;
  });
  if (found == frames.end()) {
    throw Error(fmt::format("{}: there is no frame {} among its {}, which run from {} to {}",
                            source, options.frame.value_or(0), frames.size(), frames.front().number,
                            frames.back().number));
  }
  level.scene = recording.scene_at(static_cast<std::size_t>(found - frames.begin()));
  level.area = recording.area;
  level.labels.emplace_back();
  level.label_of.resize(level.scene.bodies.size());
  apply_roles(level, options.roles, source);
  return level;
}

Level read_table_text(std::string_view text, const std::string& source,
                      const LoadOptions& options) {
  refuse_layers(options, source);
  if (options.frame) return read_frame(text, source, options);
  return read_scene(options, source, [&](const LoadOptions& own, Rounding& rounding) {
    return parse_scene_csv(text, source, own, rounding);
  });
}

}  // namespace

Role parse_role(std::string_view text) {
  const std::array<std::string, 4> names{"solid", "sensor", "one-way", "left-out"};
  std::string name(trim(text));
  std::replace_if(
      name.begin(), name.end(), [](char c) { return c == '_' || c == ' '; }, '-');
  return static_cast<Role>(find_name("role", name, names));
}

bool is_map(const std::filesystem::path& path, std::string_view text) {
  const std::string extension = lower(path.extension().string());
  for (const char* known : {".tmx", ".tmj", ".json", ".ldtk", ".ldtkl", ".geojson"}) {
    if (extension == known) return true;
  }
  text = trim(text);
  return starts_as_json(text) || text.starts_with("<?xml") || text.starts_with("<map") ||
         text.starts_with("<!");
}

Level parse_level(std::string_view text, const std::string& source, const Folder& folder,
                  LoadOptions options) {
  const auto read = [&] {
    return is_map(source, text) ? read_map_text(text, source, folder, options)
                                : read_table_text(text, source, options);
  };
  if (options.auto_origin) {
    options.origin = {};
    options.origin = central_origin(read().area);
  }
  check_origin(options.origin);
  Level level = read();
  if (options.origin != Origin{}) level.origin = options.origin;
  return level;
}

Level read_level_file(const std::filesystem::path& path, const LoadOptions& options) {
  Warnings warnings;
  const std::string text = read_text(path.string(), &warnings);
  Level level = parse_level(text, source_name(path.string()), path.parent_path(), options);
  level.warnings.insert(level.warnings.begin(), warnings.begin(), warnings.end());
  return level;
}

Level load_level(const std::filesystem::path& path, const LoadOptions& options) {
  Level level = read_level_file(path, options);
  if (level.origin != options.origin && !options.auto_origin) {
    level.warnings.push_back(fmt::format(
        "{}: float32 cannot hold its detail so far from 0,0, so the scene is measured from {},{}; "
        "subtract the level's origin from your own points",
        source_name(path.string()), level.origin.x, level.origin.y));
  }
  return level;
}

Level read_map(const std::filesystem::path& path, const LoadOptions& options) {
  LoadOptions unlabelled = options;
  unlabelled.with_labels = false;
  Level level = read_level_file(path, unlabelled);
  for (Body& body : level.scene.bodies) body.is_static = true;
  for (const std::string& warning : std::exchange(level.warnings, {})) {
    level.summary += "graze: warning: " + warning + '\n';
  }
  return level;
}

Shape load_shape(const std::filesystem::path& path, Warnings* warnings) {
  Warnings unwanted;
  return read_shape(path.string(), warnings != nullptr ? *warnings : unwanted);
}

Shape load_shape(const std::filesystem::path& path, Origin origin, Warnings* warnings) {
  check_origin(origin);
  Warnings unwanted;
  Warnings& wanted = warnings != nullptr ? *warnings : unwanted;
  Rounding rounding;
  Shape shape = parse_shape(read_text(path.string(), &wanted), source_name(path.string()), origin,
                            rounding, wanted);
  rounding.report(bounds(shape), wanted);
  return shape;
}

std::vector<BodyId> add_scene(World& world, const Scene& scene) {
  const auto is_missing = [&](std::uint32_t shape) { return shape >= scene.shapes.size(); };
  if (scene.shape_of.size() != scene.bodies.size() ||
      std::any_of(scene.shape_of.begin(), scene.shape_of.end(), is_missing)) {
    throw Error("a scene's shape_of must name one of its shapes for each of its bodies");
  }
  std::vector<ShapeId> added;
  added.reserve(scene.shapes.size());
  for (const Shape& shape : scene.shapes) added.push_back(world.add_shape(shape));
  std::vector<ShapeId> shapes;
  shapes.reserve(scene.bodies.size());
  for (const std::uint32_t index : scene.shape_of) shapes.push_back(added[index]);
  std::vector<BodyId> ids(scene.bodies.size());
  world.add_bodies(shapes, scene.bodies, ids);
  return ids;
}

}  // namespace graze::io
