// Tables with one point a row: the points to test, and the vertices of a ring.

#include "formats/geometry_text.hpp"
#include "formats/table_cells.hpp"
#include "graze/io/formats/scene_csv.hpp"
#include "text/repeated_warning.hpp"

namespace graze::io {
namespace {

/// Calls `take_position(table, x, y)` or `take_geometry(table)` for each row.
template <class TakePosition, class TakeGeometry>
void read_point_rows(std::string_view text, std::string_view source, Warnings& warnings,
                     const TakePosition& take_position, const TakeGeometry& take_geometry) {
  const std::vector<CsvColumn> columns = common_column_list();
  CsvReader table(text, std::string(source), columns, 2);
  if (!table.has(column_geometry) && !(table.has(column_x) && table.has(column_y))) {
    table.fail("the header needs the columns x and y");
  }
  while (table.next()) {
    const std::optional<WrittenPoint> position = read_position(table);
    const bool has_geometry = !table.blank(column_geometry);
    if (position && has_geometry) table.fail("the row has both x,y and a geometry; keep one");
    if (position) {
      take_position(table, position->x, position->y);
    } else if (has_geometry || !table.has(column_x)) {
      take_geometry(table);
    } else {
      table.fail("the row has no x and y");
    }
  }
  add_table_warnings(table, source, columns, table.other_headers(), warnings);
}

}  // namespace

PointTable parse_points_csv(std::string_view text, std::string_view source, Origin origin,
                            Rounding& rounding, Warnings& warnings) {
  PointTable points;
  MergeWatch merges;
  RepeatedWarning empty;
  const auto add = [&](const CsvReader& table, Vec2 point) {
    points.x.push_back(point.x);
    points.y.push_back(point.y);
    points.ids.push_back(read_id(table, points.ids.size() + empty.count(), warnings));
  };
  const auto take_position = [&](const CsvReader& table, Written x, Written y) {
    const Vec2 point = rounding.round(x, y, origin, source, table.line());
    merges.add({point, x.precise, y.precise, table.line()});
    add(table, point);
  };
  const auto take_geometry = [&](const CsvReader& table) {
    GeometryParts parts(origin, rounding);
    if (!table.blank(column_geometry)) {
      read_geometry_cell(table.text(column_geometry), {source, table.line()}, parts);
    }
    const std::optional<Shape> shape = parts.finish();
    if (!shape) return empty.add([&] { return empty_geometry_warning(table); });
    if (!std::holds_alternative<Point>(*shape)) table.fail("the geometry must be a POINT");
    add(table, std::get<Point>(*shape).at);
  };
  read_point_rows(text, source, warnings, take_position, take_geometry);
  empty.report(warnings);
  rounding.note_merge(merges.take(source, "points"));
  return points;
}

void read_vertex_table(std::string_view text, std::string_view source, GeometryParts& parts,
                       Warnings& warnings) {
  Polygon::Ring ring;
  TextPlace place{source};
  const auto take_position = [&](const CsvReader& table, Written x, Written y) {
    place.line = table.line();
    ring.push_back(parts.vertex(x, y, place));
  };
  read_point_rows(text, source, warnings, take_position,
                  [](const CsvReader& table) { table.fail("the row has no x and y"); });
  parts.add_part({checked_ring(std::move(ring), place)});
}

}  // namespace graze::io
