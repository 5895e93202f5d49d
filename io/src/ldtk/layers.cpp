#include "ldtk/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "formats/labels.hpp"
#include "graze/io/text/limits.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::io::ldtk {
namespace {

std::array<double, 2> number_pair(const Json& owner, std::string_view name) {
  const Json& pair = owner.member(name, Json::Kind::array);
  if (pair.numbers.size() != 2 ||
      std::max(std::abs(pair.numbers[0]), std::abs(pair.numbers[1])) > INT32_MAX) {
    pair.fail(
        fmt::format("\"{}\" is {}, not two numbers below 2^31 in size", name, quote(pair.dump())));
  }
  return {pair.numbers[0], pair.numbers[1]};
}

double layer_offset(const Json& layer, std::string_view name) {
  return layer.find(name) != nullptr ? static_cast<double>(layer.whole(name, INT32_MIN, INT32_MAX))
                                     : 0;
}

/// The objects of a list that older versions may lack.
std::span<const Json> listed(const Json& owner, std::string_view name) {
  return owner.find(name) != nullptr ? std::span(owner.objects(name)) : std::span<const Json>();
}

void require_current(const Json& owner, std::string_view name) {
  if (owner.find(name) != nullptr) return;
  owner.fail(fmt::format("\"{}\" is missing; save the project with LDtk 0.8 or later", name));
}

Label entity_label(const Json& entity, const std::string& layer) {
  Label label{.layer = layer, .class_name = std::string(entity.word("__identifier"))};
  if (const Json* tags = entity.find("__tags"); tags != nullptr && !tags->items.empty()) {
    set_property(label, tags_property, *tags);
  }
  for (const Json& field : listed(entity, "fieldInstances")) {
    if (const Json* value = field.find("__value")) {
      set_property(label, std::string(field.word("__identifier")), *value);
    }
  }
  return label;
}

}  // namespace

LayerReader::LayerReader(const Json* definitions, LevelBuilder& builder) : builder_(builder) {
  if (definitions == nullptr) return;
  for (const Json& layer : listed(*definitions, "layers")) define_layer(layer);
  for (const Json& tileset : listed(*definitions, "tilesets")) define_tileset(tileset);
}

void LayerReader::define_layer(const Json& layer) {
  const std::string uid(layer.word("uid"));
  const auto share = [&](std::string_view name) {
    return std::clamp(parse_float(layer.word(name)).value_or(0), 0.0F, 1.0F);
  };
  pivots_[uid] = {share("tilePivotX"), share("tilePivotY")};
  std::int64_t value = 0;
  for (const Json& known : listed(layer, "intGridValues")) {
    // The first versions numbered the values by their order.
    value = known.find("value") != nullptr ? known.whole("value", 0, INT32_MAX) : value + 1;
    value_names_[{uid, value}] = known.word("identifier");
  }
}

void LayerReader::define_tileset(const Json& tileset) {
  Tileset& defined = tilesets_[std::string(tileset.word("uid"))];
  if (tileset.find("tileGridSize") != nullptr) {
    defined.tile_size = tileset.whole("tileGridSize", 1, 1 << 20);
  }
  for (const Json& tag : listed(tileset, "enumTags")) {
    const std::string name(tag.word("enumValueId"));
    check_name_length(name, "tag", tag.place);
    for (const double tile : tag.member("tileIds", Json::Kind::array).numbers) {
      if (tile >= 0 && tile <= INT32_MAX) defined.tags[std::llround(tile)].insert(name);
    }
  }
  for (const Json& custom : listed(tileset, "customData")) {
    defined.data[custom.whole("tileId", 0, INT32_MAX)] = custom.word("data");
  }
}

void LayerReader::add(const LayerInstance& layer) {
  const Json& json = *layer.json;
  builder_.at = json.place;
  cell_size_ = json.whole("__gridSize", 1, 1 << 20);
  left_ = layer.left + layer_offset(json, "__pxTotalOffsetX");
  top_ = layer.top + layer_offset(json, "__pxTotalOffsetY");
  const std::string& type = json.member("__type", Json::Kind::string).text;
  // The tiles that rules draw on an IntGrid are only the picture of its cells.
  if (type == "IntGrid") return add_int_grid(layer);
  if (type == "Entities") return add_entities(layer);
  if (type == "Tiles") return add_tiles(layer, "gridTiles");
  if (type == "AutoLayer") return add_tiles(layer, "autoLayerTiles");
  builder_.layer().why_left_out = "of a type that graze does not know";
}

void LayerReader::add_int_grid(const LayerInstance& layer) {
  const Json& json = *layer.json;
  const std::int64_t width = json.whole("__cWid", 0, INT32_MAX);
  const std::int64_t height = json.whole("__cHei", 0, INT32_MAX);
  const auto count = static_cast<std::size_t>(width * height);
  builder_.expect_cells(count);
  require_current(json, "intGridCsv");
  const Json& cells = json.member("intGridCsv", Json::Kind::array);
  if (!cells.items.empty()) cells.fail("\"intGridCsv\" must list numbers");
  if (cells.numbers.size() != count) {
    cells.fail(fmt::format("layer {}: {}x{} cells need {} values, but the data has {}",
                           quote(layer.path), width, height, count, cells.numbers.size()));
  }
  builder_.expect_bodies(
      count - static_cast<std::size_t>(std::count(cells.numbers.begin(), cells.numbers.end(), 0)));
  builder_.layer().kind = LayerTally::Kind::cells;
  const auto side = static_cast<float>(cell_size_);
  std::map<std::int64_t, Identity> identities;
  for (std::int64_t i = 0; i < width * height; ++i) {
    const double given = cells.numbers[static_cast<std::size_t>(i)];
    if (given == 0) continue;
    if (given < 0 || given > INT32_MAX || given != std::floor(given)) {
      cells.fail(fmt::format("layer {}: {} is not a value of a cell", quote(layer.path), given));
    }
    const auto value = static_cast<std::int64_t>(given);
    const auto [known, is_new] = identities.try_emplace(value);
    if (is_new) {
      known->second = builder_.identify(
          {.layer = layer.path,
           .class_name = value_names_[{std::string(json.word("layerDefUid")), value}],
           .properties = {{"value", std::to_string(value)}}});
    }
    add_cell(layer, i % width * cell_size_, i / width * cell_size_, {0, 0, side, side},
             known->second);
  }
}

Label LayerReader::tile_label(const std::string& layer, const Tileset& tileset,
                              const std::vector<std::int64_t>& stack) {
  Label label{.layer = layer};
  std::set<std::string> tags;
  for (const std::int64_t tile : stack) {
    if (const auto own = tileset.tags.find(tile); own != tileset.tags.end()) {
      tags.insert(own->second.begin(), own->second.end());
    }
    if (const auto own = tileset.data.find(tile); own != tileset.data.end()) {
      label.properties["__data"] = own->second;
    }
  }
  Json list{.kind = Json::Kind::array};
  for (const std::string& tag : tags)
    list.items.push_back({.kind = Json::Kind::string, .text = tag});
  if (!tags.empty()) set_property(label, tags_property, list);
  return label;
}

void LayerReader::add_tiles(const LayerInstance& layer, const char* list) {
  const Json& json = *layer.json;
  const Tileset& tileset = tilesets_[std::string(json.word("__tilesetDefUid"))];
  const Vec2 pivot = pivots_[std::string(json.word("layerDefUid"))];
  const auto side = static_cast<float>(tileset.tile_size != 0 ? tileset.tile_size : cell_size_);
  const auto count = [&](std::string_view name) {
    return json.find(name) != nullptr ? static_cast<std::size_t>(json.whole(name, 0, INT32_MAX))
                                      : 0;
  };
  builder_.layer().cells = count("__cWid") * count("__cHei");

  // Tiles that are stacked in one place make one body, with the tags of them all.
  struct Stack {
    std::array<double, 2> corner;
    /// Bits 0 and 1 mirror the first tile within its cell, in x and in y.
    std::int64_t flips;
    std::vector<std::int64_t> tiles;
  };
  std::vector<Stack> stacks;
  std::map<std::array<double, 2>, std::size_t> stack_at;
  for (const Json& tile : json.objects(list)) {
    const std::array<double, 2> corner = number_pair(tile, "px");
    const auto [at, is_new] = stack_at.try_emplace(corner, stacks.size());
    if (is_new) stacks.push_back({corner, parse_integer(tile.word("f")).value_or(0), {}});
    stacks[at->second].tiles.push_back(parse_integer(tile.word("t")).value_or(-1));
  }
  std::map<std::vector<std::int64_t>, Identity> identities;
  const float spare = static_cast<float>(cell_size_) - side;
  for (const auto& [corner, flips, tiles] : stacks) {
    const auto [known, is_new] = identities.try_emplace(tiles);
    if (is_new) known->second = builder_.identify(tile_label(layer.path, tileset, tiles));
    if (!builder_.takes_tile(known->second, false)) continue;
    const float x = ((flips & 1) != 0 ? 1 - pivot.x : pivot.x) * spare + 0.0F;
    const float y = ((flips & 2) != 0 ? 1 - pivot.y : pivot.y) * spare + 0.0F;
    add_cell(layer, std::llround(corner[0]), std::llround(corner[1]), {x, y, x + side, y + side},
             known->second);
  }
}

void LayerReader::add_entities(const LayerInstance& layer) {
  builder_.layer().kind = LayerTally::Kind::objects;
  std::size_t number = 0;
  for (const Json& entity : layer.json->objects("entityInstances")) {
    builder_.at = entity.place;
    ++number;
    require_current(entity, "width");
    const auto width = static_cast<double>(entity.whole("width", 0, INT32_MAX));
    const auto height = static_cast<double>(entity.whole("height", 0, INT32_MAX));
    // An entity's position is that of its pivot, which is given as shares of its size.
    const auto [x, y] = number_pair(entity, "px");
    const auto [pivot_x, pivot_y] = number_pair(entity, "__pivot");
    const Box box{static_cast<float>(0 - pivot_x * width), static_cast<float>(0 - pivot_y * height),
                  static_cast<float>((1 - pivot_x) * width),
                  static_cast<float>((1 - pivot_y) * height)};
    const std::string_view iid = entity.word("iid");
    builder_.add_body(
        box_shape(box), {builder_.position(left_ + x, top_ + y)},
        layer.path + '#' + (iid.empty() ? std::to_string(number) : std::string(iid)),
        builder_.identify(builder_.wants_labels() ? entity_label(entity, layer.path) : Label{}));
  }
}

void LayerReader::add_cell(const LayerInstance& layer, std::int64_t x, std::int64_t y,
                           const Box& box, const Identity& identity) {
  const auto side = static_cast<float>(cell_size_);
  const auto pixel_x = static_cast<double>(x);
  const auto pixel_y = static_cast<double>(y);
  // A rule may shift a tile off the grid, and then its column and row have fractions.
  builder_.add_body(box_shape(box), {builder_.position(left_ + pixel_x, top_ + pixel_y)},
                    fmt::format("{}:{}:{}", layer.path, pixel_x / side, pixel_y / side), identity);
}

std::uint32_t LayerReader::box_shape(const Box& box) {
  const auto [known, is_new] = boxes_.try_emplace({box.min_x, box.min_y, box.max_x, box.max_y});
  if (is_new) known->second = builder_.add_shape(box);
  return known->second;
}

}  // namespace graze::io::ldtk
