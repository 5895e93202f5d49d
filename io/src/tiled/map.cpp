// Turns a map's tiles and objects into static bodies. Uses of a tile that look alike share shapes.

#include "tiled/map.hpp"

#include <fmt/format.h>

#include <iterator>

#include "graze/io/text/strings.hpp"
#include "maps/level_builder.hpp"
#include "text/repeated_warning.hpp"
#include "tiled/files.hpp"
#include "tiled/layer_data.hpp"
#include "tiled/layers.hpp"
#include "tiled/object_shape.hpp"

namespace graze::io::tiled {
namespace {

/// The object with whatever it leaves to its template filled in.
Element instantiate(const Element& object, const Element& pattern) {
  Element merged{object.name, object.source, object.line};
  // Tiled overrides a size only as a whole.
  const bool has_size = object.number("width") > 0 && object.number("height") > 0;
  for (const auto& attribute : object.attributes) {
    const bool is_side = attribute.first == "width" || attribute.first == "height";
    if (has_size || !is_side) merged.attributes.push_back(attribute);
  }
  for (const char* key : {"width", "height", "rotation", "gid"}) {
    if (!merged.has(key) && pattern.has(key))
      merged.attributes.emplace_back(key, pattern.word(key));
  }
  const Element* kind = kind_of(object) != nullptr ? kind_of(object) : kind_of(pattern);
  if (kind != nullptr) merged.children.push_back(*kind);
  return merged;
}

/// The elements that say what a body is. Each overrides those before it, and any may be null.
using Describers = std::vector<const Element*>;

void describe(Label& label, const Describers& elements) {
  for (const Element* element : elements) {
    if (element == nullptr) continue;
    const bool is_object = element->name == "object";
    // All but Tiled 1.9 call the class of an object or a tile its type.
    if ((is_object || element->name == "tile") && !element->word("type").empty()) {
      label.class_name = element->word("type");
    }
    if (!element->word("class").empty()) label.class_name = element->word("class");
    if (is_object && !element->word("name").empty()) label.name = element->word("name");
    for (const auto& [key, value] : element->properties) label.properties[key] = value;
  }
}

/// A shape of a tile or of an object.
struct Piece {
  std::uint32_t shape = 0;
  Describers describers{};
};

/// The shapes of one look of a tile.
using Pieces = std::vector<Piece>;

class MapReader {
 public:
  MapReader(const Element& map, const Folder& folder, LevelBuilder& builder)
      : map_(map), folder_(folder), builder_(builder), files_(builder.warnings) {}

  void read(const std::vector<std::string>& picked) {
    if (map_.has("orientation") && map_.word("orientation") != "orthogonal") {
      map_.fail(fmt::format("the map's orientation is {}; only orthogonal maps are supported",
                            quote(map_.word("orientation"))));
    }
    cell_ = {static_cast<float>(map_.whole("tilewidth", 1, 1 << 20)),
             static_cast<float>(map_.whole("tileheight", 1, 1 << 20))};
    if (map_.word("infinite") != "1" && map_.word("infinite") != "true") {
      builder_.cover_rectangle(0, 0, map_.number("width") * cell_.x,
                               map_.number("height") * cell_.y);
    }
    tilesets_ = files_.tilesets_of(map_, folder_);
    for (const Layer& layer : list_layers(map_, picked)) add_layer(layer);
    empty_shapes_.report(builder_.warnings);
    guessed_sizes_.report(builder_.warnings);
  }

 private:
  void add_layer(const Layer& layer) {
    const bool has_tiles = layer.element->name == "layer";
    builder_.start_layer(
        {layer.path, layer.name, has_tiles ? LayerTally::Kind::tiles : LayerTally::Kind::objects,
         layer.hidden},
        layer.use == Layer::Use::solid);
    cell_identities_.clear();
    if (layer.element->name == "imagelayer") {
      builder_.layer().why_left_out = "an image layer";
    } else if (layer.use == Layer::Use::none && !builder_.layer_has_role()) {
      builder_.layer().why_left_out = "not picked";
    } else if (has_tiles) {
      for (const TileBlock& block : blocks_of(*layer.element)) add_block(layer, block);
    } else {
      std::size_t number = 0;
      for (const Element& object : layer.element->children) {
        if (object.name != "object") continue;
        // Objects have had ids only since Tiled 0.11.
        const auto id = object.has("id")
                            ? static_cast<std::size_t>(object.whole("id", 0, UINT32_MAX))
                            : ++number;
        add_object(layer, object, fmt::format("{}#{}", layer.path, id));
      }
    }
  }

  void add_block(const Layer& layer, const TileBlock& block) {
    builder_.at = block.element->place();
    builder_.expect_cells(block.width * block.height);
    builder_.layer().cells += block.width * block.height;
    const std::vector<std::uint32_t> gids = decode_block(*layer.element, block);
    std::vector<std::pair<std::uint32_t, const Pieces*>> solid_cells;
    std::size_t bodies = 0;
    for (std::uint32_t i = 0; i < gids.size(); ++i) {
      if ((gids[i] & ~flag_bits) == 0) continue;
      const Pieces* shapes = use_tile(layer, tilesets_, {gids[i], false, cell_.x, cell_.y}, {});
      if (shapes == nullptr) continue;
      bodies += shapes->size();
      builder_.expect_bodies(bodies);
      solid_cells.emplace_back(i, shapes);
    }
    for (const auto& [i, shapes] : solid_cells) {
      const std::int64_t column = block.left + static_cast<std::int64_t>(i % block.width);
      const std::int64_t row = block.top + static_cast<std::int64_t>(i / block.width);
      const Vec2 bottom_left = builder_.position(
          static_cast<double>(column + block.start_x) * cell_.x + layer.offset_x,
          static_cast<double>(row + block.start_y + 1) * cell_.y + layer.offset_y);
      add_bodies(layer, *shapes, {bottom_left}, fmt::format("{}:{}:{}", layer.path, column, row),
                 {});
    }
  }

  void add_object(const Layer& layer, const Element& written, const std::string& id) {
    builder_.at = written.place();
    const Template* pattern =
        written.has("template") ? &files_.template_of(written, folder_) : nullptr;
    const Element instance =
        pattern != nullptr ? instantiate(written, *pattern->object) : Element{};
    const Element& object = pattern != nullptr ? instance : written;
    const Describers describers{pattern != nullptr ? pattern->object : nullptr, &written};

    Transform transform = object_transform(object);
    transform.position =
        builder_.position(object.number("x") + layer.offset_x, object.number("y") + layer.offset_y);
    const auto gid = static_cast<std::uint32_t>(
        object.has("gid") ? object.whole("gid", INT32_MIN, UINT32_MAX) : 0);
    if ((gid & ~flag_bits) != 0) {
      const Vec2 size = to_vec2(object.number("width"), object.number("height"));
      const Tilesets& tilesets = written.has("gid") ? tilesets_ : pattern->tilesets;
      const TileUse use{gid, true, size.x, size.y};
      if (const Pieces* shapes = use_tile(layer, tilesets, use, describers)) {
        add_bodies(layer, *shapes, transform, id, describers);
      }
    } else if (is_text(object)) {
      ++builder_.layer().texts;
    } else if (has_no_points(object)) {
      ++builder_.layer().empty_objects;
    } else {
      const Shape shape = object_shape(object);
      const std::size_t before = builder_.layer().bodies - builder_.layer().sensors;
      add_bodies(layer, {{builder_.add_shape(shape)}}, transform, id, describers);
      const bool blocks = builder_.layer().bodies - builder_.layer().sensors > before;
      if (blocks && !std::holds_alternative<Point>(shape)) ++builder_.layer().areas;
    }
  }

  /// Counts the tile in the layer's tally, and gives null if it is left out. `use.tile` is a global
  /// id here.
  const Pieces* use_tile(const Layer& layer, const Tilesets& tilesets, TileUse use,
                         const Describers& object) {
    const auto after = tilesets.upper_bound(use.tile & ~flag_bits);
    if (after == tilesets.begin()) {
      builder_.at.fail(fmt::format("tile {} belongs to no tileset", use.tile & ~flag_bits));
    }
    const auto& [first_gid, tileset] = *std::prev(after);
    use.tile -= first_gid;
    if (tileset == nullptr || !tileset->has_tile(use.tile)) {
      ++builder_.layer().unknown_tiles;
      return nullptr;
    }
    const bool has_shapes = tileset->has_shapes(use.tile);
    const Identity identity =
        has_shapes ? Identity{} : identify(layer, {tileset->element_of(use.tile)}, object);
    if (!builder_.takes_tile(identity, has_shapes)) return nullptr;
    const auto [known, is_new] = tile_shapes_.try_emplace({tileset, use});
    if (is_new) known->second = make_tile_shapes(*tileset, use);
    if (known->second.empty()) ++builder_.layer().empty_objects;
    return &known->second;
  }

  Pieces make_tile_shapes(const Tileset& tileset, const TileUse& use) {
    const Element* tile = tileset.element_of(use.tile);
    if (tileset.size_is_guessed(use.tile)) {
      guessed_sizes_.add([&] {
        return tile->place().says(
            "the tile's size is not given, and its image is not a PNG file "
            "that can be found, so it is taken to be the tileset's");
      });
    }
    if (!tileset.has_shapes(use.tile)) {
      return {{builder_.add_shape(tileset.whole_tile(use)), {tile}}};
    }
    Pieces shapes;
    for (const Element* written : tileset.collision_objects(use.tile)) {
      const Element* pattern = written->has("template")
                                   ? files_.template_of(*written, tileset.folder()).object
                                   : nullptr;
      const Element object = pattern != nullptr ? instantiate(*written, *pattern) : *written;
      if (is_text(object) || has_no_points(object)) {
        empty_shapes_.add([&] {
          return written->place().says("a tile's collision shape has no points, and is left out");
        });
        continue;
      }
      shapes.push_back(
          {builder_.add_shape(tileset.collision_shape(object, use)), {tile, pattern, written}});
    }
    return shapes;
  }

  /// `object` is empty for a cell of a tile layer.
  void add_bodies(const Layer& layer, const Pieces& pieces, const Transform& transform,
                  const std::string& id, const Describers& object) {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      builder_.add_body(pieces[i].shape, transform,
                        pieces.size() == 1 ? id : fmt::format("{}:{}", id, i),
                        identify(layer, pieces[i].describers, object));
    }
  }

  Identity identify(const Layer& layer, const Describers& piece, const Describers& object) {
    if (piece.empty() && !builder_.wants_labels()) return builder_.identify({});
    const auto known =
        object.empty() ? cell_identities_.find(piece.back()) : cell_identities_.end();
    if (known != cell_identities_.end()) return known->second;
    Label label{layer.path};
    for (const Describers* elements : {&layer.lineage, &piece, &object}) describe(label, *elements);
    const Identity identity = builder_.identify(std::move(label));
    if (object.empty()) cell_identities_[piece.back()] = identity;
    return identity;
  }

  const Element& map_;
  const Folder& folder_;
  LevelBuilder& builder_;
  MapFiles files_;
  Tilesets tilesets_;
  Vec2 cell_;
  std::map<std::pair<const Tileset*, TileUse>, Pieces> tile_shapes_;
  /// What this layer's cells are, by the last element that describes their piece.
  std::map<const Element*, Identity> cell_identities_;
  RepeatedWarning empty_shapes_;
  RepeatedWarning guessed_sizes_;
};

}  // namespace

Level read_tiled_map(const Element& map, const Folder& folder, const LoadOptions& options) {
  require_kind(map, "map");
  // It outlives the call, since the builder's messages name its files.
  std::optional<MapReader> reader;
  return LevelBuilder::build(map.place(), options, [&](LevelBuilder& builder) {
    reader.emplace(map, folder, builder).read(options.map_layers);
  });
}

}  // namespace graze::io::tiled
