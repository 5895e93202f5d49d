#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "maps/level_builder.hpp"
#include "text/json.hpp"

namespace graze::io::ldtk {

/// One layer of one level.
struct LayerInstance {
  const Json* json = nullptr;
  std::string path{};
  /// The level's top left corner in the world.
  double left = 0;
  double top = 0;
};

/// Turns the cells, tiles and entities of layers into bodies.
class LayerReader {
 public:
  /// `definitions` is the project's "defs", which a level file on its own lacks.
  LayerReader(const Json* definitions, LevelBuilder& builder);

  void add(const LayerInstance& layer);

 private:
  struct Tileset {
    std::int64_t tile_size = 0;
    /// These two are by the tile's id.
    std::map<std::int64_t, std::set<std::string>> tags{};
    std::map<std::int64_t, std::string> data{};
  };

  void define_layer(const Json& layer);
  void define_tileset(const Json& tileset);
  [[nodiscard]] static Label tile_label(const std::string& layer, const Tileset& tileset,
                                        const std::vector<std::int64_t>& stack);
  void add_int_grid(const LayerInstance& layer);
  void add_tiles(const LayerInstance& layer, const char* list);
  void add_entities(const LayerInstance& layer);
  void add_cell(const LayerInstance& layer, std::int64_t x, std::int64_t y, const Box& box,
                const Identity& identity);
  [[nodiscard]] std::uint32_t box_shape(const Box& box);

  LevelBuilder& builder_;
  /// The names of IntGrid values, by the layer's definition and the value.
  std::map<std::pair<std::string, std::int64_t>, std::string> value_names_;
  /// These two are by the definition's uid. A pivot is where a tile that is not of its cell's size
  /// is pinned to the cell, as shares of both.
  std::map<std::string, Tileset, std::less<>> tilesets_;
  std::map<std::string, Vec2, std::less<>> pivots_;
  std::map<std::tuple<float, float, float, float>, std::uint32_t> boxes_;
  // Of the layer being read.
  std::int64_t cell_size_ = 1;
  double left_ = 0;
  double top_ = 0;
};

}  // namespace graze::io::ldtk
