#include "tiled/layer_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "graze/error.hpp"
#include "graze/io/text/limits.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"
#include "tiled/compression.hpp"

namespace graze::io::tiled {
namespace {

constexpr std::size_t gid_bytes = 4;

using Gids = std::vector<std::uint32_t>;

std::uint32_t parse_gid(std::string_view text) {
  std::uint32_t gid = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), gid);
  if (error == std::errc() && end == text.data() + text.size()) return gid;
  // Some exporters write 3.0, or a flipped tile as a negative 32-bit number.
  const auto value = parse_integer(text);
  if (!value || *value < INT32_MIN || *value > UINT32_MAX) {
    throw Error(fmt::format("{} is not a tile id", quote(text)));
  }
  return static_cast<std::uint32_t>(*value);
}

Gids parse_csv(std::string_view text, std::size_t enough) {
  Gids gids;
  for (text = trim(text); !text.empty() && gids.size() <= enough;) {
    const std::size_t comma = std::min(text.find(','), text.size());
    gids.push_back(parse_gid(trim(text.substr(0, comma))));
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
  return gids;
}

Gids parse_base64(std::string_view text, std::string_view compression, std::size_t enough) {
  std::string bytes;
  if (!from_base64(trim(text), bytes)) throw Error("the data is not base64, or is cut short");
  if (!compression.empty()) bytes = decompress(bytes, compression, (enough + 1) * gid_bytes);
  if (bytes.size() % gid_bytes != 0) throw Error("the data ends in the middle of a tile");
  Gids gids(bytes.size() / gid_bytes);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    gids[i / gid_bytes] |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])}
                           << (i % gid_bytes * 8);
  }
  return gids;
}

Gids parse_gids(const Element& data, const TileBlock& block) {
  const std::size_t count = block.width * block.height;
  const std::string_view encoding = data.word("encoding");
  if (encoding != "base64" && encoding != "csv" && !encoding.empty()) {
    throw Error(fmt::format("the encoding {} is neither csv nor base64", quote(encoding)));
  }
  const std::string& text = block.element->text;
  Gids gids = encoding == "base64" ? parse_base64(text, data.word("compression"), count)
                                   : parse_csv(text, count);
  if (gids.size() != count) {
    throw Error(fmt::format("{}x{} cells need {} tiles, but the data has {}", block.width,
                            block.height, count,
                            gids.size() > count ? "more" : std::to_string(gids.size())));
  }
  return gids;
}

TileBlock block_of(const Element& sized, const Element& holder) {
  const auto place = [&](std::string_view key) {
    return sized.has(key) ? sized.whole(key, INT32_MIN, INT32_MAX) : 0;
  };
  return {&holder,
          place("x"),
          place("y"),
          static_cast<std::size_t>(sized.whole("width", 0, INT32_MAX)),
          static_cast<std::size_t>(sized.whole("height", 0, INT32_MAX)),
          place("startx"),
          place("starty")};
}

}  // namespace

std::vector<TileBlock> blocks_of(const Element& layer) {
  const Element* data = layer.child("data");
  if (data == nullptr) return {};
  std::vector<TileBlock> blocks;
  std::size_t cells = 0;
  const auto add = [&](const TileBlock& block) {
    blocks.push_back(block);
    cells += block.width * block.height;
    if (cells > limits::layer_bytes / gid_bytes) {
      layer.fail(fmt::format("layer {} has more than {} cells, the limit",
                             quote(layer.word("name")), limits::layer_bytes / gid_bytes));
    }
  };
  for (const Element& chunk : data->children) {
    if (chunk.name == "chunk") add(block_of(chunk, chunk));
  }
  // A layer with nothing painted may have neither chunks nor text.
  if (blocks.empty() && !trim(data->text).empty()) add(block_of(layer, *data));
  return blocks;
}

std::vector<std::uint32_t> decode_block(const Element& layer, const TileBlock& block) {
  try {
    return parse_gids(*layer.child("data"), block);
  } catch (const Error& error) {
    block.element->fail(fmt::format("layer {}: {}", quote(layer.word("name")), error.what()));
  }
}

}  // namespace graze::io::tiled
