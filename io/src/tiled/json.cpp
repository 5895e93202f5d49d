// Reads Tiled's JSON into the layout of TMX. A scalar member becomes an attribute, and each object
// or array is rearranged in its turn.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/labels.hpp"
#include "text/repeated_warning.hpp"
#include "tiled/element.hpp"

namespace graze::io::tiled {
namespace {

/// The lists whose items are children of their owner in TMX, with what TMX calls an item.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> lists{{
    {"layers", "layer"},
    {"tilesets", "tileset"},
    {"tiles", "tile"},
    {"objects", "object"},
    {"chunks", "chunk"},
}};

std::string_view item_name(std::string_view list) {
  const auto* found =
      std::find_if(lists.begin(), lists.end(), [&](const auto& row) { return row.first == list; });
  return found == lists.end() ? "" : found->second;
}

Element new_child(const Element& parent, std::string name) {
  return {std::move(name), parent.source, parent.line};
}

/// Tiled before 1.0 wrote no type.
std::string root_name(const Element& root) {
  if (root.has("type")) return std::string(root.word("type"));
  if (root.has("orientation")) return "map";
  return root.has("tilewidth") ? "tileset" : "JSON object";
}

void arrange_layer(Element& layer) {
  if (layer.word("type") != "tilelayer") {
    if (!layer.has("type")) layer.fail("the layer has no type");
    layer.name = layer.word("type");
    return;
  }
  Element data = new_child(layer, "data");
  data.attributes = {{"encoding", std::string(layer.word("encoding"))},
                     {"compression", std::string(layer.word("compression"))}};
  data.text.swap(layer.text);
  data.children.swap(layer.children);
  layer.children.push_back(std::move(data));
}

void arrange_object(Element& object) {
  for (const char* kind : {"point", "ellipse", "capsule"}) {
    if (object.word(kind) == "true") object.children.push_back(new_child(object, kind));
  }
}

void arrange_points(Element& list) {
  std::string points = std::move(list.text);
  for (const Element& point : list.children) {
    points += fmt::format("{},{} ", point.word("x"), point.word("y"));
  }
  list = new_child(list, list.name);
  list.attributes.emplace_back("points", std::move(points));
}

/// A tile and a tileset both have their image as attributes in JSON.
void arrange_image(Element& owner) {
  Element image = new_child(owner, "image");
  if (!owner.word("image").empty()) image.attributes.emplace_back("source", owner.word("image"));
  if (owner.has("imagewidth") && owner.has("imageheight")) {
    image.attributes.emplace_back("width", owner.word("imagewidth"));
    image.attributes.emplace_back("height", owner.word("imageheight"));
  }
  if (!image.attributes.empty()) owner.children.push_back(std::move(image));
}

/// Tiled wraps each item of a list in an object with its type.
Json without_item_types(Json value) {
  for (Json& item : value.items) {
    const Json* wrapped = item.find("value");
    const bool is_wrapped =
        value.kind == Json::Kind::array && wrapped != nullptr && item.find("type") != nullptr;
    item = is_wrapped ? without_item_types(*wrapped) : without_item_types(std::move(item));
  }
  return value;
}

/// Before 1.2, properties were an object and not a list.
void add_json_properties(Element& owner, const Json& properties) {
  Label label;
  for (const Json& property : properties.items) {
    if (properties.kind == Json::Kind::object) {
      set_property(label, property.key, property);
    } else if (const Json* value = property.find("value")) {
      set_property(label, std::string(property.word("name")), without_item_types(*value));
    }
  }
  owner.properties = std::move(label.properties);
}

bool places_or_sizes(std::string_view key) {
  constexpr std::array<std::string_view, 7> keys{"x",        "y",       "width",  "height",
                                                 "rotation", "offsetx", "offsety"};
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

void attach(Element element, Element& parent) {
  if (element.name == "data") {
    parent.text = std::move(element.text);
  } else if (!item_name(element.name).empty()) {
    if (!element.text.empty()) element.fail(fmt::format("{} must list objects", element.name));
    for (Element& item : element.children) parent.children.push_back(std::move(item));
  } else {
    if (element.name == "object") arrange_object(element);
    if (element.name == "tile" || element.name == "tileset") arrange_image(element);
    if (element.name == "polygon" || element.name == "polyline") arrange_points(element);
    if (element.name == "layer" && parent.name == "layers") arrange_layer(element);
    parent.children.push_back(std::move(element));
  }
}

class JsonArranger {
 public:
  explicit JsonArranger(std::string_view source)
      : source_(std::make_shared<const std::string>(source)) {}

  Element convert(const Json& value, std::string_view name) {
    Element element{std::string(name), source_, value.place.line};
    for (const double number : value.numbers) {
      fmt::format_to(std::back_inserter(element.text), "{},", number);
    }
    for (const Json& item : value.items) {
      if (value.kind == Json::Kind::object) {
        add_member(item, element);
      } else if (is_scalar(item)) {
        element.text.append(item.text).push_back(',');
      } else {
        attach(convert(item, item_name(name)), element);
      }
    }
    return element;
  }

  RepeatedWarning nulls;

 private:
  static bool is_scalar(const Json& value) {
    return value.kind != Json::Kind::array && value.kind != Json::Kind::object;
  }

  void add_member(const Json& member, Element& owner) {
    if (member.kind == Json::Kind::null) {
      add_null(member, owner);
    } else if (member.key == "properties") {
      add_json_properties(owner, member);
    } else if (is_scalar(member) && member.key == "data") {
      owner.text = member.text;
    } else if (is_scalar(member) || places_or_sizes(member.key)) {
      owner.attributes.emplace_back(member.key, is_scalar(member) ? member.text : member.dump());
    } else if (owner.name == "tiles") {
      // Before 1.2, a tileset's tiles were an object whose keys are their ids.
      Element tile = convert(member, "tile");
      tile.attributes.emplace(tile.attributes.begin(), "id", member.key);
      attach(std::move(tile), owner);
    } else {
      attach(convert(member, member.key), owner);
    }
  }

  /// JavaScript writes NaN as null, and other exporters write null for what does not apply. A
  /// position always applies to an object, so there the null is kept, to be refused as a number.
  void add_null(const Json& member, Element& owner) {
    if (owner.name == "object" && (member.key == "x" || member.key == "y")) {
      owner.attributes.emplace_back(member.key, member.text);
    } else if (places_or_sizes(member.key)) {
      nulls.add(
          [&] { return member.place.says(member.key + " is null, and counts as not given"); });
    }
  }

  Source source_;
};

}  // namespace

Element from_json(const Json& root, Warnings& warnings) {
  JsonArranger arranger(root.place.source);
  Element element = arranger.convert(root, "");
  element.name = root_name(element);
  if (element.name == "tileset") arrange_image(element);
  arranger.nulls.report(warnings);
  return element;
}

}  // namespace graze::io::tiled
