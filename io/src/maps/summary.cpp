#include "maps/summary.hpp"

#include <fmt/format.h>

#include <utility>

#include "graze/io/text/strings.hpp"

namespace graze::io {
namespace {

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string describe(const LayerTally& tally) {
  if (!tally.why_left_out.empty()) return fmt::format("left out, {}", tally.why_left_out);
  std::string text = counted(tally.bodies, "body", "bodies");
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, std::string_view one, std::string_view many) {
    if (count > 0) parts.push_back(counted(count, one, many));
  };
  add(tally.whole_tiles, "whole tile", "whole tiles");
  add(tally.sensors, "sensor", "sensors");
  add(tally.one_way_bodies, "one-way", "one-way");
  if (!parts.empty()) text += " (" + join(std::exchange(parts, {})) + ')';
  add(tally.left_out_by_role, "by its role", "by their roles");
  add(tally.shapeless_tiles, "tile without a shape", "tiles without a shape");
  add(tally.unknown_tiles, "tile that no tileset has", "tiles that no tileset has");
  add(tally.texts, "text object", "text objects");
  add(tally.empty_objects, "shape with no points", "shapes with no points");
  return parts.empty() ? text : text + "; left out " + join(parts);
}

}  // namespace

std::string summarise(std::string_view source, std::span<const LayerTally> layers) {
  std::string lines;
  std::size_t bodies = 0;
  std::size_t shapeless_tiles = 0;
  for (const LayerTally& layer : layers) {
    lines += fmt::format("  {}{}: {}\n", quote(layer.path), layer.hidden ? " (hidden)" : "",
                         describe(layer));
    bodies += layer.bodies;
    shapeless_tiles += layer.shapeless_tiles;
  }
  if (shapeless_tiles > 0) {
    lines +=
        "  Name the solid layers with --map-layers, and their tiles without a shape count whole.\n";
  }
  return fmt::format("{}: {}\n{}", source, counted(bodies, "static body", "static bodies"), lines);
}

}  // namespace graze::io
