#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>

#include "formats/labels.hpp"
#include "graze/io/text/limits.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"
#include "tiled/element.hpp"

namespace graze::io::tiled {
namespace {

/// A property, an item of a list or a member of a class, as Tiled would save its value in JSON.
Json property_value(const Element& property) {
  Json value{.place = property.place(), .key = std::string(property.word("name"))};
  const std::string_view type = property.word("type");
  if (type == "list" || type == "class") {
    value.kind = type == "list" ? Json::Kind::array : Json::Kind::object;
    const Element* members = type == "list" ? &property : property.child("properties");
    if (members == nullptr) return value;
    for (const Element& member : members->children) value.items.push_back(property_value(member));
    return value;
  }
  // A value of several lines is the element's text.
  value.text = property.has("value") ? property.word("value") : property.text;
  value.kind = Json::Kind::string;
  if (type == "bool" && (value.text == "true" || value.text == "false")) {
    value.kind = Json::Kind::boolean;
  } else if ((type == "int" || type == "float" || type == "object") &&
             is_plain_number(value.text)) {
    value.kind = Json::Kind::number;
  }
  return value;
}

void add_properties(Element& owner, const Element& list) {
  Label label{.properties = std::move(owner.properties)};
  for (const Element& property : list.children) {
    const Json value = property_value(property);
    set_property(label, value.key, value);
  }
  owner.properties = std::move(label.properties);
}

class XmlReader {
 public:
  XmlReader(std::string_view text, Source source) : lines_{text}, source_(std::move(source)) {}

  Element start(const char* name, std::ptrdiff_t offset) {
    return {name, source_,
            lines_.line_at(static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)))};
  }

  Element convert(pugi::xml_node node, std::size_t depth) {
    Element element = start(node.name(), node.offset_debug());
    if (depth > limits::nesting) {
      element.fail(fmt::format("nesting is more than {} levels deep, the limit", limits::nesting));
    }
    for (const pugi::xml_attribute attribute : node.attributes()) {
      element.attributes.emplace_back(attribute.name(), attribute.value());
    }
    const bool is_value = element.name == "property" || element.name == "item";
    const bool holds_tiles = element.name == "data" || element.name == "chunk";
    for (const pugi::xml_node child : node.children()) {
      if (child.type() != pugi::node_element) {
        element.text += child.value();
      } else if (holds_tiles && std::string_view(child.name()) == "tile") {
        // The oldest layer format has an element a tile. As CSV, it takes far less memory.
        element.text.append(child.attribute("gid").as_string("0")).push_back(',');
      } else if (std::string_view(child.name()) == "properties" && !is_value) {
        add_properties(element, convert(child, depth + 1));
      } else {
        element.children.push_back(convert(child, depth + 1));
      }
    }
    return element;
  }

 private:
  LineCounter lines_;
  Source source_;
};

}  // namespace

// pugixml expands no entity of a DOCTYPE, and opens no other file.
Element parse_xml(std::string_view text, const Source& source) {
  XmlReader reader(text, source);
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    reader.start("", result.offset).fail(fmt::format("bad XML: {}", lower(result.description())));
  }
  const pugi::xml_node root = document.document_element();
  for (pugi::xml_node after = root.next_sibling(); after; after = after.next_sibling()) {
    if (after.type() == pugi::node_element) {
      reader.start("", after.offset_debug()).fail("bad XML: a second root element");
    }
  }
  return reader.convert(root, 1);
}

}  // namespace graze::io::tiled
