#include "maps/plain_tiles.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>

#include "formats/roles.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::io {
namespace {

using Words = std::span<const std::string_view>;

// "Ground" is in none of these lists: it is solid in a platformer, and the floor of any other game.
// The first few can mean nothing else, whereas a layer of walls may have its ornaments in it.
constexpr std::size_t sure_solid_words = 6;
constexpr std::array<std::string_view, 16> solid_words{
    "solid",   "collision", "collide",    "collider",  "collidable", "colliding",
    "wall",    "platform",  "obstacle",   "block",     "blocked",    "blocking",
    "blocker", "barrier",   "unwalkable", "impassable"};
constexpr std::array<std::string_view, 20> scenery_words{
    "background", "bg",     "back",    "foreground", "fg",     "deco",     "decor",
    "decoration", "detail", "sky",     "cloud",      "shadow", "parallax", "overlay",
    "above",      "top",    "scenery", "backdrop",   "no",     "non"};

/// "SolidTiles_2" gives "solid" and "tile".
std::vector<std::string> singular_words(std::string_view name) {
  std::string spaced;
  unsigned char previous = ' ';
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (absl::ascii_islower(previous) && absl::ascii_isupper(byte)) spaced += ' ';
    spaced += is_letter(c) ? c : ' ';
    previous = byte;
  }
  spaced = lower(spaced);
  std::vector<std::string> words;
  for (std::string_view word : split(spaced, ' ')) {
    if (word.size() > 2 && word.ends_with('s')) word.remove_suffix(1);
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

bool has_word(const std::vector<std::string>& words, Words list) {
  return std::find_first_of(words.begin(), words.end(), list.begin(), list.end()) != words.end();
}

/// "solid" or "isWall", but not "wall_torch".
bool means_solid(std::string_view name) {
  std::vector<std::string> words = singular_words(name);
  std::erase_if(words, [](const std::string& word) { return word == "is" || word == "has"; });
  return words.size() == 1 && has_word(words, solid_words);
}

bool is_named_scenery(const LayerTally& layer) {
  return has_word(singular_words(layer.name), scenery_words);
}

bool is_named_solid(const LayerTally& layer) {
  // Where some tiles have shapes or marks, the others most likely lack them on purpose.
  const Words words =
      Words(solid_words).first(layer.judged_tiles > 0 ? sure_solid_words : solid_words.size());
  return has_word(singular_words(layer.name), words) && !is_named_scenery(layer);
}

/// Where the map has a layer just for its collisions, its tiles are only the picture.
bool is_collision_layer(const LayerTally& layer) {
  if (layer.kind == LayerTally::Kind::cells) return layer.bodies > 0;
  return layer.areas > 0 && is_named_solid(layer);
}

}  // namespace

std::optional<bool> marked_solid(const Label& label) {
  for (const auto& [key, value] : label.properties) {
    if (!means_solid(key)) continue;
    if (const std::optional<bool> flag = parse_flag(value)) return flag;
  }
  const std::vector<std::string> tags = tags_of(label);
  if (means_solid(label.class_name) || std::any_of(tags.begin(), tags.end(), means_solid)) {
    return true;
  }
  return std::nullopt;
}

bool shows_what_is_solid(std::span<const LayerTally> layers) {
  return std::any_of(layers.begin(), layers.end(), [](const LayerTally& layer) {
    return is_collision_layer(layer) ||
           (layer.judged_tiles > 0 && layer.bodies + layer.left_out_by_role > 0);
  });
}

std::set<std::string> solid_layers(std::span<const LayerTally> layers) {
  std::set<std::string> named;
  std::set<std::string> unnamed;
  std::set<std::string> names;
  bool has_other_shapes = false;
  bool has_gaps = false;
  for (const LayerTally& layer : layers) {
    if (is_collision_layer(layer)) return {};
    has_other_shapes |= layer.areas > 0 || layer.judged_tiles > 0;
    if (layer.shapeless_tiles == 0) continue;
    if (is_named_solid(layer)) named.insert(layer.path);
    if (layer.kind != LayerTally::Kind::tiles || is_named_scenery(layer)) continue;
    unnamed.insert(layer.path);
    names.insert(layer.name);
    has_gaps |= layer.shapeless_tiles < layer.cells;
  }
  // A layer that fills the map has its floor in it too.
  const bool is_the_only_one = names.size() == 1 && has_gaps && !has_other_shapes;
  return named.empty() && is_the_only_one ? unnamed : named;
}

}  // namespace graze::io
