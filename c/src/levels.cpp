// The loading of levels. It is the only file here that needs graze::io.

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graze/io.hpp"
#include "shapes.hpp"
#include "world.hpp"

using namespace graze;
using namespace graze::c;

struct graze_level {
  explicit graze_level(io::Level loaded) : level(std::move(loaded)) {}

  io::Level level;
};

namespace {

const io::Level& level_of(const graze_level* level) { return required(level, "level").level; }

std::string text_of(const char* text, const char* name) { return &required(text, name); }

io::LoadOptions load_options_from(const graze_load_options* options) {
  io::LoadOptions load;
  if (options == nullptr) return load;
  for (const char* layer : array(options->map_layers, options->map_layer_count, "map_layers")) {
    load.map_layers.push_back(text_of(layer, "an item of map_layers"));
  }
  for (const graze_role& role : array(options->roles, options->role_count, "roles")) {
    load.roles[text_of(role.key, "a role's key")] = io::parse_role(text_of(role.role, "a role"));
  }
  load.origin = {options->origin_x, options->origin_y};
  if (options->has_frame) load.frame = options->frame;
  load.auto_origin = options->auto_origin;
  load.fixed_origin = options->fixed_origin;
  load.with_labels = options->with_labels;
  return load;
}

template <typename T>
const T& item_at(const std::vector<T>& items, std::size_t index, const char* name) {
  if (index >= items.size()) {
    throw Error("index is " + std::to_string(index) + ", but the level has " +
                std::to_string(items.size()) + " " + name);
  }
  return items[index];
}

const io::Label& label_at(const io::Level& level, std::size_t index) {
  return level.labels.at(item_at(level.label_of, index, "bodies"));
}

}  // namespace

graze_load_options graze_default_load_options() {
  graze_load_options options{};
  options.with_labels = io::LoadOptions{}.with_labels;
  return options;
}

graze_status graze_level_load(const char* path, const graze_load_options* options,
                              graze_level** level) {
  return create(level, "level", [&] {
    const std::string utf8 = text_of(path, "path");
    return io::load_level(std::u8string(utf8.begin(), utf8.end()), load_options_from(options));
  });
}

void graze_level_destroy(graze_level* level) { delete level; }

graze_status graze_level_get_info(const graze_level* level, graze_level_info* info) {
  return answer_with(info, "info", [&] {
    const io::Level& loaded = level_of(level);
    return graze_level_info{.shape_count = loaded.scene.shapes.size(),
                            .body_count = loaded.scene.bodies.size(),
                            .warning_count = loaded.warnings.size(),
                            .summary = loaded.summary.c_str(),
                            .origin_x = loaded.origin.x,
                            .origin_y = loaded.origin.y,
                            .area = to_c<graze_box>(loaded.area),
                            .y_down = loaded.y_down};
  });
}

graze_status graze_level_get_body(const graze_level* level, size_t index, graze_level_body* body) {
  return answer_with(body, "body", [&] {
    const io::Scene& scene = level_of(level).scene;
    const io::Label& label = label_at(level_of(level), index);
    return graze_level_body{.body = to_c<graze_body>(scene.bodies[index]),
                            .shape = scene.shape_of[index],
                            .id = index < scene.ids.size() ? scene.ids[index].c_str() : "",
                            .layer = label.layer.c_str(),
                            .name = label.name.c_str(),
                            .class_name = label.class_name.c_str(),
                            .property_count = label.properties.size()};
  });
}

graze_status graze_level_get_properties(const graze_level* level, size_t index,
                                        graze_property* properties, size_t capacity,
                                        size_t* count) {
  return guarded([&] {
    ListOut out(properties, capacity, count, "properties");
    std::vector<graze_property> list;
    for (const auto& [key, value] : label_at(level_of(level), index).properties) {
      list.push_back({key.c_str(), value.c_str()});
    }
    out.write(list);
  });
}

graze_status graze_level_geometry(const graze_level* level, size_t index,
                                  graze_geometry** geometry) {
  return create(geometry, "geometry",
                [&] { return item_at(level_of(level).scene.shapes, index, "shapes"); });
}

graze_status graze_level_get_warnings(const graze_level* level, const char** warnings,
                                      size_t capacity, size_t* count) {
  return guarded([&] {
    ListOut out(warnings, capacity, count, "warnings");
    std::vector<const char*> list;
    for (const std::string& warning : level_of(level).warnings) list.push_back(warning.c_str());
    out.write(list);
  });
}

graze_status graze_world_add_level(graze_world* world, const graze_level* level, graze_body_id* ids,
                                   size_t capacity, size_t* count) {
  return guarded([&] {
    ListOut out(ids, capacity, count, "ids");
    World& target = world_of(world);
    const io::Scene& scene = level_of(level).scene;
    out.require_room(scene.bodies.size());
    out.write(io::add_scene(target, scene));
  });
}
