// Tells the forms of a shape file apart.

#include <fmt/format.h>

#include <algorithm>

#include "formats/geojson.hpp"
#include "formats/geometry_text.hpp"
#include "formats/shape_cursor.hpp"
#include "formats/table_cells.hpp"
#include "graze/error.hpp"
#include "graze/io/formats/scene_csv.hpp"
#include "graze/io/formats/shape_text.hpp"
#include "graze/io/text/strings.hpp"
#include "text/csv_scanner.hpp"

namespace graze::io {
namespace {

enum class Form { wkt, geojson, list, table };

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// Broken WKT and lists should reach their own readers too, which can say what is wrong.
Form detect_form(std::string_view text) {
  if (starts_as_json(text)) return Form::geojson;
  ShapeCursor cursor(text, {});
  if (is_one_of(cursor.peek(), "([{")) return Form::list;
  if (!cursor.take('"')) cursor.take('\'');
  const std::string_view start = cursor.rest();
  const std::string word = lower(cursor.peek_word());
  if (word.empty()) return Form::table;
  if (word == "srid" || starts_as_wkt(start)) return Form::wkt;
  cursor.advance(word.size());
  if (lower(cursor.peek_word()) == "empty") return Form::wkt;

  const std::string_view first_line = start.substr(0, start.find_first_of("\r\n"));
  const std::size_t equals = first_line.find('=');
  if (equals != std::string_view::npos) {
    const std::string_view value = trim(first_line.substr(equals + 1));
    if (!value.empty() && is_one_of(value[0], "([{")) return Form::list;
  }
  // A title or a header may have brackets, but a table does not end in one.
  const std::size_t last = text.find_last_not_of(" \t\r\n;,");
  const bool ends_in_bracket = is_one_of(text[last], ")]}");
  if (!ends_in_bracket || first_line.find_first_of("([{") == std::string_view::npos) {
    return Form::table;
  }
  const bool keyword = std::all_of(word.begin(), word.end(), is_letter) && cursor.take('(');
  return keyword && cursor.peek() != '[' ? Form::wkt : Form::list;
}

/// Whether a table's rows are bodies, whose sizes must not be dropped as if they were vertices.
bool is_scene_table(std::string_view text, std::string_view source) {
  std::vector<CsvColumn> columns = common_column_list();
  columns.push_back({"radius", CsvColumn::number, {"r"}});
  columns.push_back({"width", CsvColumn::number, {"w"}});
  const CsvReader table(text, std::string(source), columns, 2);
  return table.has(column_geometry) || table.has(table.column("radius")) ||
         table.has(table.column("width"));
}

Shape parse_only_body(std::string_view text, std::string_view source, Origin origin,
                      Rounding& rounding, Warnings& warnings) {
  const Level level =
      parse_scene_csv(text, source, {.origin = origin, .with_labels = false}, rounding);
  warnings.insert(warnings.end(), level.warnings.begin(), level.warnings.end());
  const Scene& scene = level.scene;
  if (scene.bodies.size() != 1) {
    throw Error(fmt::format("{}: a scene of {} bodies, where one shape is needed", source,
                            scene.bodies.size()));
  }
  const Body& body = scene.bodies[0];
  return place(scene.shapes[scene.shape_of[0]], {body.position, body.angle, body.scale});
}

}  // namespace

void read_geometry_cell(std::string_view text, TextPlace start, GeometryParts& parts) {
  if (text.starts_with('[')) return read_vertex_list(text, start, parts);
  if (!starts_as_json(text)) return read_wkt(text, start, parts);
  read_geojson_geometry(parse_json(text, start), parts);
}

Shape parse_shape(std::string_view text, std::string_view source, Origin origin, Rounding& rounding,
                  Warnings& warnings) {
  const Form form = detect_form(text);
  if (form == Form::table && is_scene_table(text, source)) {
    return parse_only_body(text, source, origin, rounding, warnings);
  }
  GeometryParts parts(origin, rounding);
  if (form == Form::wkt) read_wkt(text, {source}, parts);
  if (form == Form::geojson) read_geojson_geometry(parse_json(text, {source}), parts);
  if (form == Form::list) read_vertex_list(text, {source}, parts);
  if (form == Form::table) read_vertex_table(text, source, parts, warnings);
  std::optional<Shape> shape = parts.finish();
  if (!shape) throw Error(fmt::format("{}: the geometry is empty, so it is not a shape", source));
  rounding.end_body(bounds(*shape), source, 1);
  return std::move(*shape);
}

Shape parse_shape(std::string_view text, std::string_view source, Warnings& warnings) {
  Rounding rounding;
  Shape shape = parse_shape(text, source, {}, rounding, warnings);
  rounding.require_detail("so far from 0,0; give an origin near the shape");
  rounding.report(bounds(shape), warnings);
  return shape;
}

Shape read_shape(const std::string& path, Warnings& warnings) {
  return parse_shape(read_text(path, &warnings), source_name(path), warnings);
}

}  // namespace graze::io
