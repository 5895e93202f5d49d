#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace graze::io {

/// What became of one layer's content.
struct LayerTally {
  /// `cells` is LDtk's IntGrid.
  enum class Kind { tiles, cells, objects };

  std::string path{};
  /// Without its groups or its level.
  std::string name{};
  Kind kind = Kind::tiles;
  bool hidden = false;
  /// Why the whole layer was left out, if it was.
  std::string_view why_left_out{};
  std::size_t bodies = 0;
  std::size_t sensors = 0;
  std::size_t one_way_bodies = 0;
  std::size_t left_out_by_role = 0;
  /// The objects that are drawn as shapes, and are more than points.
  std::size_t areas = 0;
  /// The places for tiles, whether they have one or not.
  std::size_t cells = 0;
  /// The tiles of which the map says whether they are solid, by a shape or by a mark.
  std::size_t judged_tiles = 0;
  std::size_t whole_tiles = 0;
  std::size_t shapeless_tiles = 0;
  std::size_t unknown_tiles = 0;
  std::size_t texts = 0;
  std::size_t empty_objects = 0;
};

/// The account of a map, as whole lines.
[[nodiscard]] std::string summarise(std::string_view source, std::span<const LayerTally> layers);

}  // namespace graze::io
