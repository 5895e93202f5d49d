#include <algorithm>

#include "graze/io/formats/shape_text.hpp"

namespace graze::io {
namespace {

using Vertices = std::vector<Vec2>;

Vertices closed_ring(Polygon::Ring ring) {
  ring.push_back(ring.front());
  return ring;
}

template <class Item, class ItemText>
std::string list_text(const std::vector<Item>& items, const ItemText& item_text) {
  std::string text = "(";
  for (const Item& item : items) {
    if (text.size() > 1) text += ", ";
    text += item_text(item);
  }
  return text + ")";
}

struct WktWriter {
  [[nodiscard]] std::string path(const Vertices& vertices) const {
    return list_text(vertices, [&](Vec2 vertex) {
      return format_coordinate(vertex.x, origin.x) + " " + format_coordinate(vertex.y, origin.y);
    });
  }

  [[nodiscard]] std::string part(const Polygon::Part& rings) const {
    return list_text(rings, [&](const Polygon::Ring& ring) { return path(closed_ring(ring)); });
  }

  [[nodiscard]] std::string point_or_line(const Vertices& vertices) const {
    return (vertices.size() == 1 ? "POINT " : "LINESTRING ") + path(vertices);
  }

  std::string operator()(const Point& point) const { return point_or_line({point.at}); }
  std::string operator()(const Circle& circle) const { return point_or_line({circle.centre}); }
  std::string operator()(const Capsule& capsule) const {
    return point_or_line({capsule.a, capsule.b});
  }

  std::string operator()(const Box& box) const {
    return "POLYGON " + part({{{box.min_x, box.min_y},
                               {box.max_x, box.min_y},
                               {box.max_x, box.max_y},
                               {box.min_x, box.max_y}}});
  }

  std::string operator()(const Chain& chain) const {
    const std::vector<Vertices>& paths = chain.paths;
    const auto is_point = [](const Vertices& vertices) { return vertices.size() == 1; };
    const auto bare = [&](const Vertices& vertices) { return path(vertices); };
    const auto named = [&](const Vertices& vertices) { return point_or_line(vertices); };
    if (std::all_of(paths.begin(), paths.end(), is_point)) {
      return "MULTIPOINT " + list_text(paths, bare);
    }
    // A line of WKT needs two points.
    if (std::any_of(paths.begin(), paths.end(), is_point)) {
      return "GEOMETRYCOLLECTION " + list_text(paths, named);
    }
    return paths.size() == 1 ? named(paths[0]) : "MULTILINESTRING " + list_text(paths, bare);
  }

  std::string operator()(const Polygon& polygon) const {
    if (polygon.parts().size() == 1) return "POLYGON " + part(polygon.parts()[0]);
    return "MULTIPOLYGON " +
           list_text(polygon.parts(), [&](const Polygon::Part& rings) { return part(rings); });
  }

  Origin origin;
};

}  // namespace

std::string to_wkt(const Shape& shape, Origin origin) {
  return std::visit(WktWriter{origin}, shape);
}

}  // namespace graze::io
