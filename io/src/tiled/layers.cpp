#include "tiled/layers.hpp"

#include <algorithm>

#include "graze/io/text/strings.hpp"
#include "maps/layer_names.hpp"

namespace graze::io::tiled {
namespace {

bool is_layer(const Element& element) {
  return element.name == "layer" || element.name == "objectgroup" || element.name == "imagelayer" ||
         element.name == "group";
}

class LayerLister {
 public:
  LayerLister(const Element& map, std::set<std::string> picked) : picked_(std::move(picked)) {
    add_children(map, {.use = picked_.empty() ? Layer::Use::shapes : Layer::Use::none});
  }

  std::vector<Layer> layers;
  LayerNames names;

 private:
  void add_children(const Element& group, const Layer& inherited) {
    for (const Element& child : group.children) {
      if (!is_layer(child)) continue;
      Layer layer = inherited;
      layer.element = &child;
      layer.lineage.push_back(&child);
      layer.offset_x += child.number("offsetx");
      layer.offset_y += child.number("offsety");
      layer.hidden |= child.word("visible") == "0" || child.word("visible") == "false";
      const std::string_view given = trim(child.word("name"));
      layer.name = given.empty() ? "unnamed" : given;
      layer.path = names.add(inherited.path, layer.name, child.place());
      if (picked_.contains(layer.path) || picked_.contains(layer.name)) {
        layer.use = Layer::Use::solid;
      }
      if (child.name == "group") {
        add_children(child, layer);
      } else {
        layers.push_back(std::move(layer));
      }
    }
  }

  std::set<std::string> picked_;
};

}  // namespace

std::vector<Layer> list_layers(const Element& map, const std::vector<std::string>& picked) {
  return LayerLister(map, LayerLister(map, {}).names.spell(picked, *map.source)).layers;
}

}  // namespace graze::io::tiled
