#include "formats/geojson.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "formats/labels.hpp"
#include "formats/table_cells.hpp"
#include "graze/io/text/limits.hpp"
#include "graze/io/text/names.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"
#include "text/repeated_warning.hpp"

namespace graze::io {
namespace {

const std::array<std::string, 9> geojson_types{
    "Point",        "MultiPoint",         "LineString", "MultiLineString",  "Polygon",
    "MultiPolygon", "GeometryCollection", "Feature",    "FeatureCollection"};

std::string_view geojson_type(const Json& object) {
  const Json& type = object.member("type", Json::Kind::string);
  try {
    return geojson_types[find_name("GeoJSON type", type.text, geojson_types)];
  } catch (const Error& error) {
    type.fail(error.what());
  }
}

/// Reads the nested arrays of one geometry's "coordinates".
class CoordinateReader {
 public:
  CoordinateReader(std::string_view type, GeometryParts& parts) : type_(type), parts_(parts) {}

  void read(const Json& coordinates) {
    if (coordinates.items.empty() && coordinates.numbers.empty()) return;
    if (type_ == "Point") {
      parts_.add_point(position(coordinates));
    } else if (type_ == "LineString") {
      parts_.add_path(path(coordinates));
    } else if (type_ == "Polygon") {
      parts_.add_part(part(coordinates));
    } else {
      for (const Json& member : arrays(coordinates)) {
        if (member.items.empty() && member.numbers.empty()) continue;
        if (type_ == "MultiPoint") parts_.add_path({position(member)});
        if (type_ == "MultiLineString") parts_.add_path(path(member));
        if (type_ == "MultiPolygon") parts_.add_part(part(member));
      }
    }
  }

 private:
  [[nodiscard]] const std::vector<Json>& arrays(const Json& list) const {
    const auto is_array = [](const Json& item) { return item.kind == Json::Kind::array; };
    if (!list.numbers.empty() || !std::all_of(list.items.begin(), list.items.end(), is_array)) {
      list.fail(fmt::format("the coordinates of a {} need another level of brackets here", type_));
    }
    return list.items;
  }

  Vec2 position(const Json& list) {
    std::array<double, 2> xy{};
    for (std::size_t i = 0; i < 2; ++i) {
      if (i < list.numbers.size()) {
        xy[i] = list.numbers[i];
      } else if (i < list.items.size() && list.items[i].kind == Json::Kind::number) {
        // Some exporters write a missing height as null.
        xy[i] = parse_double(list.items[i].text).value_or(0);
      } else {
        list.fail(fmt::format("a position of a {} needs two numbers, but is {}", type_,
                              quote(list.dump())));
      }
    }
    return parts_.vertex(Written::from(xy[0]), Written::from(xy[1]), list.place);
  }

  std::vector<Vec2> path(const Json& list) {
    std::vector<Vec2> vertices;
    for (const Json& item : arrays(list)) vertices.push_back(position(item));
    return vertices;
  }

  Polygon::Part part(const Json& list) {
    Polygon::Part rings;
    for (const Json& item : arrays(list)) {
      Polygon::Ring ring = path(item);
      if (!ring.empty()) rings.push_back(checked_ring(std::move(ring), item.place));
    }
    return rings;
  }

  std::string_view type_;
  GeometryParts& parts_;
};

float radius_of(const Json& object, float inherited) {
  if (object.find("radius") == nullptr) return inherited;
  const Json& radius = object.member("radius", Json::Kind::number);
  const std::optional<float> value = parse_float(radius.text);
  if (!value) radius.fail("radius is " + radius.text + ", which is too large for float32");
  return *value;
}

/// GDAL and QGIS name the collection after its layer.
Label feature_label(const Json& properties, std::string_view layer) {
  Label label{std::string(layer), std::string(properties.word("name")),
              std::string(properties.word("class"))};
  for (const Json& property : properties.items) set_property(label, property.key, property);
  return label;
}

}  // namespace

bool is_geojson(const Json& root) {
  const std::string type = lower(root.word("type"));
  return std::any_of(geojson_types.begin(), geojson_types.end(),
                     [&](const std::string& known) { return lower(known) == type; });
}

void read_geojson_geometry(const Json& object, GeometryParts& parts, float radius) {
  const std::string_view type = geojson_type(object);
  radius = radius_of(object, radius);
  if (type == "Feature") {
    if (object.find("geometry") == nullptr) return;
    read_geojson_geometry(object.member("geometry", Json::Kind::object), parts, radius);
  } else if (type == "FeatureCollection" || type == "GeometryCollection") {
    for (const Json& member : object.objects(type[0] == 'F' ? "features" : "geometries")) {
      read_geojson_geometry(member, parts, radius);
    }
  } else {
    parts.note_radius(radius, object.place);
    CoordinateReader(type, parts).read(object.member("coordinates", Json::Kind::array));
  }
}

Level read_geojson_level(const Json& root, const LoadOptions& options, Rounding& rounding) {
  const bool is_collection = geojson_type(root) == "FeatureCollection";
  const std::span<const Json> features =
      is_collection ? std::span(root.objects("features")) : std::span(&root, 1);
  if (features.size() > limits::rows) {
    root.fail(fmt::format("more than the limit of {} features", limits::rows));
  }
  Level level;
  Scene& scene = level.scene;
  LabelList labels(options.with_labels);
  RepeatedWarning empty;
  const Json no_properties;
  const float shared_radius = radius_of(root, 0);
  for (std::size_t number = 0; number < features.size(); ++number) {
    const Json& feature = features[number];
    const Json* given = feature.find("properties");
    const Json& properties =
        given != nullptr && given->kind == Json::Kind::object ? *given : no_properties;
    std::string id(feature.word("id").empty() ? properties.word("id") : feature.word("id"));
    if (id.empty()) id = std::to_string(number);
    GeometryParts parts(options.origin, rounding);
    read_geojson_geometry(feature, parts, shared_radius);
    std::optional<Shape> shape = parts.finish();
    if (!shape) {
      empty.add([&] {
        return feature.place.says("the feature " + quote(id) + " has no points, and is left out");
      });
      continue;
    }
    const Box box = bounds(*shape);
    if (std::max({-box.min_x, -box.min_y, box.max_x, box.max_y}) > max_coordinate) {
      feature.fail("the feature reaches more than 2^40 from the origin");
    }
    rounding.end_body(box, feature.place.source, feature.place.line);
    level.area = scene.bodies.empty() ? box : box_around(level.area, box);
    scene.shape_of.push_back(static_cast<std::uint32_t>(scene.shapes.size()));
    scene.shapes.push_back(std::move(*shape));
    scene.bodies.push_back({.is_static = parse_flag(properties.word("static")).value_or(false)});
    scene.ids.push_back(std::move(id));
    const std::string_view layer = is_collection ? root.word("name") : "";
    level.label_of.push_back(
        labels.add(labels.wanted() ? feature_label(properties, layer) : Label{}, feature.place));
  }
  level.labels = labels.take();
  empty.report(level.warnings);
  warn_of_repeated_id(scene.ids, root.place.source, "features", level.warnings);
  return level;
}

}  // namespace graze::io
