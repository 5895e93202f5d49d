#pragma once

#include <string>
#include <vector>

#include "tiled/element.hpp"

namespace graze::io::tiled {

/// A tile, object or image layer, with what it inherits from its groups.
struct Layer {
  enum class Use {
    /// Other layers were picked.
    none,
    /// No layer was picked: a tile without a shape counts only if the map shows that it is solid.
    shapes,
    /// It was picked: a tile without a shape counts whole.
    solid,
  };

  const Element* element = nullptr;
  /// Its groups from the outermost, and then itself.
  std::vector<const Element*> lineage{};
  /// "group/layer", made unique in the map.
  std::string path{};
  /// Its own part of that.
  std::string name{};
  double offset_x = 0;
  double offset_y = 0;
  bool hidden = false;
  Use use = Use::shapes;
};

/// The map's layers in file order. A picked name that matches no layer or group is an error.
[[nodiscard]] std::vector<Layer> list_layers(const Element& map,
                                             const std::vector<std::string>& picked);

}  // namespace graze::io::tiled
