#include "graze/io/formats/rays_csv.hpp"

#include "formats/table_cells.hpp"

namespace graze::io {
namespace {

enum RayColumn : std::size_t { ray_from_x, ray_from_y, ray_to_x, ray_to_y, ray_id };

std::vector<CsvColumn> ray_columns() {
  return {{"from_x", CsvColumn::number, {"start_x", "x_from", "x_start", "x1", "x"}},
          {"from_y", CsvColumn::number, {"start_y", "y_from", "y_start", "y1", "y"}},
          {"to_x", CsvColumn::number, {"end_x", "x_to", "x_end", "x2"}},
          {"to_y", CsvColumn::number, {"end_y", "y_to", "y_end", "y2"}},
          {"id", CsvColumn::text}};
}

}  // namespace

RayTable parse_rays_csv(std::string_view text, std::string_view source, Origin origin,
                        Warnings& warnings) {
  const std::vector<CsvColumn> columns = ray_columns();
  CsvReader table(text, std::string(source), columns, 4);
  for (const std::size_t column : {ray_from_x, ray_from_y, ray_to_x, ray_to_y}) {
    if (!table.has(column))
      table.fail("the header needs the columns from_x, from_y, to_x and to_y");
  }
  RayTable rays;
  Rounding rounding;
  std::optional<Box> area;
  const auto read_end = [&](std::size_t x, std::size_t y, const char* complaint) {
    const std::optional<WrittenPoint> written = read_position(table, x, y);
    if (!written) table.fail(complaint);
    const Vec2 end = rounding.round(written->x, written->y, origin, source, table.line());
    const Box spot{end.x, end.y, end.x, end.y};
    area = box_around(area.value_or(spot), spot);
    return end;
  };
  while (table.next()) {
    const Vec2 from = read_end(ray_from_x, ray_from_y, "the row has no from_x and from_y");
    const Vec2 to = read_end(ray_to_x, ray_to_y, "the row has no to_x and to_y");
    rays.from_x.push_back(from.x);
    rays.from_y.push_back(from.y);
    rays.to_x.push_back(to.x);
    rays.to_y.push_back(to.y);
    rays.ids.push_back(read_id(table, rays.ids.size(), warnings, ray_id));
  }
  add_table_warnings(table, source, columns, table.other_headers(), warnings);
  rays.need_origin = rounding.needs_origin(area.value_or(Box{}));
  rounding.report(area.value_or(Box{}), warnings);
  return rays;
}

}  // namespace graze::io
