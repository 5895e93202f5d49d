#include "ldtk/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "graze/io/text/files.hpp"
#include "graze/io/text/strings.hpp"
#include "ldtk/layers.hpp"
#include "maps/layer_names.hpp"

namespace graze::io::ldtk {
namespace {

struct PlacedLevel {
  const Json* json = nullptr;
  /// The paths and names by which it, or the world around it, can be picked.
  std::vector<std::string> aliases{};
  /// Levels overlap if they differ in their world or their depth.
  std::pair<std::string, std::string> plane{};
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
  std::vector<LayerInstance> layers{};
};

double pixels(const Json& level, std::string_view name, std::int64_t least) {
  return static_cast<double>(level.whole(name, least, INT32_MAX));
}

std::string identifier_of(const Json& owner, std::string_view key) {
  const std::string_view name = trim(owner.word(key));
  return std::string(name.empty() ? "unnamed" : name);
}

class ProjectReader {
 public:
  ProjectReader(const Json& root, Folder folder, LevelBuilder& builder)
      : root_(root), folder_(std::move(folder)), builder_(builder) {}

  void read(const std::vector<std::string>& wanted) {
    list_levels();
    const std::set<std::string> picked = names_.spell(wanted, root_.place.source);
    const auto is_picked = [&](const std::string& name) { return picked.contains(name); };
    LayerReader reader(root_.find("defs"), builder_);
    std::set<std::pair<std::string, std::string>> planes;
    for (const PlacedLevel& level : levels_) {
      const bool takes_level =
          picked.empty() || std::any_of(level.aliases.begin(), level.aliases.end(), is_picked);
      const auto picks_layer = [&](const LayerInstance& layer) {
        return is_picked(layer.path) || is_picked(identifier_of(*layer.json, "__identifier"));
      };
      const bool is_used =
          takes_level || std::any_of(level.layers.begin(), level.layers.end(), picks_layer);
      for (const LayerInstance& layer : level.layers) {
        // Most layers of tiles are scenery, so picking a level does not make them solid.
        builder_.start_layer({.path = layer.path,
                              .name = identifier_of(*layer.json, "__identifier"),
                              .hidden = layer.json->word("visible") == "false"},
                             picks_layer(layer));
        if (takes_level || picks_layer(layer) || (is_used && builder_.layer_has_role())) {
          reader.add(layer);
        } else {
          builder_.layer().why_left_out = "not picked";
        }
      }
      if (!is_used) continue;
      builder_.at = level.json->place;
      builder_.cover_rectangle(level.left, level.top, level.width, level.height);
      planes.insert(level.plane);
    }
    if (planes.size() > 1) {
      builder_.warnings.push_back(fmt::format(
          "{}: levels of different worlds or depths are laid over each other; name those that "
          "belong together with --map-layers",
          root_.place.source));
    }
  }

 private:
  void list_levels() {
    if (root_.find("levels") == nullptr && root_.find("worlds") == nullptr) {
      // A level on its own has no neighbours to keep its distance from.
      add_level(root_, "", 0, 0);
    } else if (root_.find("worlds") == nullptr || root_.objects("worlds").empty()) {
      add_world(root_, "");
    } else {
      for (const Json& world : root_.objects("worlds")) {
        add_world(world, names_.add("", identifier_of(world, "identifier"), world.place));
      }
    }
  }

  /// In a linear layout, levels have no coordinates, and follow each other in their order.
  void add_world(const Json& world, const std::string& path) {
    const std::string_view layout = world.word("worldLayout");
    double along = 0;
    for (const Json& level : world.objects("levels")) {
      if (layout == "LinearHorizontal") {
        along += add_level(level, path, along, 0).width;
      } else if (layout == "LinearVertical") {
        along += add_level(level, path, 0, along).height;
      } else {
        add_level(level, path, pixels(level, "worldX", INT32_MIN),
                  pixels(level, "worldY", INT32_MIN));
      }
    }
  }

  const PlacedLevel& add_level(const Json& json, const std::string& world, double left,
                               double top) {
    const std::string name = identifier_of(json, "identifier");
    const std::string path = names_.add(world, name, json.place);
    const std::string depth(json.word("worldDepth"));
    PlacedLevel level{.json = &json,
                      .aliases = {name, path, world},
                      .plane = {world, depth.empty() ? "0" : depth},
                      .left = left,
                      .top = top,
                      .width = pixels(json, "pxWid", 0),
                      .height = pixels(json, "pxHei", 0)};
    const bool is_external =
        json.find("layerInstances") == nullptr && json.find("externalRelPath") != nullptr;
    for (const Json& layer :
         (is_external ? external_level(json) : json).objects("layerInstances")) {
      const std::string own = identifier_of(layer, "__identifier");
      level.layers.push_back({&layer, names_.add(path, own, layer.place), left, top});
    }
    return levels_.emplace_back(std::move(level));
  }

  const Json& external_level(const Json& level) {
    const std::filesystem::path path =
        require_linked(folder_, level.word("externalRelPath"), "level", level.place);
    const auto [source, is_new] = sources_.insert(path.string());
    if (!is_new) level.fail(fmt::format("two levels are both in the file {}", quote(*source)));
    return documents_.emplace_back(parse_json(read_text(*source, &builder_.warnings), {*source}));
  }

  const Json& root_;
  Folder folder_;
  LevelBuilder& builder_;
  LayerNames names_;
  std::vector<PlacedLevel> levels_;
  /// The external levels, and their names, which their trees point to.
  std::set<std::string> sources_;
  std::deque<Json> documents_;
};

}  // namespace

bool is_ldtk(const Json& root) {
  const Json* header = root.find("__header__");
  return (header != nullptr && header->word("app") == "LDtk") ||
         root.find("jsonVersion") != nullptr || root.find("layerInstances") != nullptr ||
         (root.find("defs") != nullptr && root.find("levels") != nullptr);
}

Level read_project(const Json& root, const Folder& folder, const LoadOptions& options) {
  // It outlives the call, since the builder's messages name its files.
  std::optional<ProjectReader> reader;
  return LevelBuilder::build(root.place, options, [&](LevelBuilder& builder) {
    reader.emplace(root, folder, builder).read(options.map_layers);
  });
}

}  // namespace graze::io::ldtk
