#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tiled/element.hpp"

namespace graze::io::tiled {

/// A rectangle of a tile layer: all of a finite one, or a chunk of an infinite one.
struct TileBlock {
  const Element* element = nullptr;
  std::int64_t left = 0;
  std::int64_t top = 0;
  std::size_t width = 0;
  std::size_t height = 0;
  /// The cells by which JSON shifts a layer that it saves without chunks.
  std::int64_t start_x = 0;
  std::int64_t start_y = 0;
};

/// Refuses a layer that is too large, before anything is decoded.
[[nodiscard]] std::vector<TileBlock> blocks_of(const Element& layer);

/// The block's global tile ids, with their flip flags, row by row.
[[nodiscard]] std::vector<std::uint32_t> decode_block(const Element& layer, const TileBlock& block);

}  // namespace graze::io::tiled
