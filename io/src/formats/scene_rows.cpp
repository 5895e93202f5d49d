#include "formats/scene_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/geometry_text.hpp"
#include "graze/error.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::io {
namespace {

/// Refuses headers that match a column but plainly mean something else.
void check_header(const CsvReader& table) {
  if (lower(table.header(column_angle)).find("rad") != std::string::npos) {
    table.fail(fmt::format("the column {} must be in degrees", quote(table.header(column_angle))));
  }
  const auto has_other = [&](std::string_view name) {
    const std::vector<std::string>& others = table.other_headers();
    return std::any_of(others.begin(), others.end(),
                       [&](const std::string& header) { return lower(header) == name; });
  };
  if (lower(table.header(column_radius)) == "r" && has_other("g") && has_other("b")) {
    table.fail("beside g and b, the column r may be red or a radius; name it red or radius");
  }
  const std::initializer_list<std::size_t> shaping = {column_x,      column_y,     column_geometry,
                                                      column_radius, column_width, column_height};
  if (std::none_of(shaping.begin(), shaping.end(), [&](std::size_t c) { return table.has(c); })) {
    table.fail("the header needs the columns x and y, or geometry");
  }
}

Vec2 size_of(const Box& box) { return {box.max_x - box.min_x, box.max_y - box.min_y}; }

bool keeps_axes(const Body& body) { return body.angle == 0 && body.scale == Vec2{1, 1}; }

bool holds(const Box& box, double x, double y, double margin) {
  return x >= box.min_x - margin && x <= box.max_x + margin && y >= box.min_y - margin &&
         y <= box.max_y + margin;
}

}  // namespace

std::vector<CsvColumn> scene_columns(bool with_frame) {
  constexpr CsvColumn::Kind number = CsvColumn::number;
  std::vector<CsvColumn> columns = common_column_list();
  columns.insert(columns.end(), {{"radius", number, {"r"}},
                                 {"width", number, {"w"}},
                                 {"height", number, {"h"}},
                                 {"angle", number, {"rotation", "angle_deg"}},
                                 {"scale"},
                                 {"scale_x", number, {"sx"}},
                                 {"scale_y", number, {"sy"}},
                                 {"vx", number, {"vel_x", "velocity_x"}},
                                 {"vy", number, {"vel_y", "velocity_y"}},
                                 {"mass"},
                                 {"static", number, {"is_static"}},
                                 {"layer"},
                                 {"mask"},
                                 {"restitution"},
                                 {"is_sensor"},
                                 {"is_kinematic"},
                                 {"one_way_x"},
                                 {"one_way_y"}});
  if (with_frame) columns.push_back({"frame"});
  return columns;
}

SceneRows::SceneRows(std::string_view text, std::string_view source, bool is_recording,
                     Origin origin, Rounding& rounding)
    : source_(source),
      is_recording_(is_recording),
      origin_(origin),
      rounding_(rounding),
      table_(text, std::string(source), scene_columns(is_recording)) {
  check_header(table_);
}

bool SceneRows::repeats_shape() const {
  const std::string_view geometry = table_.text(column_geometry);
  return geometry.size() == same_shape.size() && lower(geometry) == same_shape;
}

std::string_view SceneRows::layer_name() const {
  if (table_.blank(column_layer) || table_.blank(column_geometry)) return {};
  const std::string_view cell = table_.text(column_layer);
  const bool is_number = is_digit(cell[0]) || cell[0] == '.' || sign_length(cell) > 0;
  return is_number ? std::string_view() : cell;
}

std::optional<SceneRows::Row> SceneRows::read(std::optional<std::uint32_t> earlier) {
  const std::optional<WrittenPoint> position = read_position(table_);
  ShapeCells cells = read_shape_cells();
  const bool has_geometry = !cells.geometry.empty();
  // A GIS export has no x and y, and leaves the cell of a feature without a geometry blank.
  const bool is_null = !has_geometry && table_.has(column_geometry) && !table_.has(column_x) &&
                       !cells.radius && !cells.size;
  if (!is_null && !position && !has_geometry && !cells.radius && !cells.size) {
    table_.fail("the row has no shape; fill x and y, or geometry");
  }
  Body body = read_body();
  const WrittenPoint at = position.value_or(WrittenPoint{});
  const bool is_moved = at.x.precise != 0 || at.y.precise != 0;
  cells.is_placed = has_geometry && !is_moved && keeps_axes(body) && origin_ != Origin{};

  std::optional<std::uint32_t> shape = earlier;
  if (!repeats_shape()) {
    shape = is_null ? std::nullopt : find_shape(std::move(cells));
  } else if (!earlier) {
    table_.fail("the geometry is 'same', but no earlier row has this id");
  } else if (cells.radius) {
    table_.fail("the geometry is 'same', which includes the radius; empty one of them");
  } else if (is_placed_[*earlier] && !keeps_axes(body)) {
    table_.fail("with an origin, a geometry that lay at 0,0 cannot turn or grow as 'same'");
  }
  if (!shape) {
    empty_rows_.add([&] { return empty_geometry_warning(table_); });
    return std::nullopt;
  }

  // The origin is subtracted once: from the geometry if that says where the body is, or else from
  // x,y.
  body.position =
      rounding_.round(at.x, at.y, is_placed_[*shape] ? Origin{} : origin_, source_, table_.line());
  if (position && !is_recording_) {
    positions_.add({body.position, at.x.precise, at.y.precise, table_.line()});
  }
  check_placed(shapes_[*shape], body);
  if (!is_recording_) {
    const Box own = bounds(shapes_[*shape]);
    const float scale = std::max(std::abs(body.scale.x), std::abs(body.scale.y));
    rounding_.end_body({0, 0, scale * size_of(own).x, scale * size_of(own).y}, source_,
                       table_.line());
  }
  if (has_geometry && is_moved && !repeats_shape()) watch_for_double_shift(shapes_[*shape], at);
  return Row{*shape, body};
}

std::vector<Shape> SceneRows::finish(const std::vector<std::string>& unread, Warnings& warnings) {
  add_table_warnings(table_, source_, scene_columns(is_recording_), unread, warnings);
  rounding_.note_merge(positions_.take(source_, "positions"));
  empty_rows_.report(warnings);
  unused_sizes_.report(warnings);
  named_layers_.report(warnings);
  // Now and then a body's own coordinates happen to cover its position, but not on most rows.
  if (2 * double_shifts_.count() > shifted_rows_) double_shifts_.report(warnings);
  return std::move(shapes_);
}

SceneRows::ShapeCells SceneRows::read_shape_cells() {
  ShapeCells cells{std::string(table_.blank(column_geometry) ? "" : table_.text(column_geometry)),
                   read_coordinate(table_, column_radius), std::nullopt};
  if (table_.blank(column_width) && table_.blank(column_height)) return cells;
  const bool is_export =
      table_.has(column_geometry) && !(table_.has(column_width) && table_.has(column_height));
  if (!cells.geometry.empty() || (is_export && !table_.has(column_x))) {
    unused_sizes_.add([&] {
      return table_.where() +
             ": the geometry is the shape, so a width or height beside it is not read";
    });
  } else if (const std::optional<Vec2> size = read_both(table_, column_width, column_height)) {
    if (cells.radius)
      table_.fail("the row has both a radius and a width and height; empty one of them");
    cells.size = {size->x, size->y};
  }
  return cells;
}

std::optional<std::uint32_t> SceneRows::find_shape(ShapeCells cells) {
  const auto count = static_cast<std::uint32_t>(shapes_.size());
  if (count > 0 && cells.tied() == last_cells_.tied()) return count - 1;
  if (const auto known = known_shapes_.find(cells); known != known_shapes_.end())
    return known->second;
  std::optional<Shape> shape = make_shape(cells);
  if (!shape) return std::nullopt;
  shapes_.push_back(std::move(*shape));
  is_placed_.push_back(cells.is_placed);
  if (is_recording_) known_shapes_.emplace(cells, count);
  last_cells_ = std::move(cells);
  return count;
}

std::optional<Shape> SceneRows::make_shape(const ShapeCells& cells) {
  if (cells.size) {
    const auto [width, height] = *cells.size;
    return box_around({}, {width, height, width, height});
  }
  std::optional<Shape> shape = Point{};
  if (!cells.geometry.empty()) {
    GeometryParts parts(cells.is_placed ? origin_ : Origin{}, rounding_);
    read_geometry_cell(cells.geometry, {source_, table_.line()}, parts);
    shape = parts.finish();
  }
  if (!shape || !cells.radius) return shape;
  return with_radius(std::move(*shape), *cells.radius, {source_, table_.line()});
}

Body SceneRows::read_body() {
  Body body;
  body.angle = table_.float32(column_angle).value_or(0);
  body.scale = read_scale();
  body.velocity = {read_coordinate(table_, column_vx).value_or(0),
                   read_coordinate(table_, column_vy).value_or(0)};
  body.is_static = table_.flag(column_static).value_or(false);
  if (layer_name().empty()) {
    body.layer = read_bits(column_layer).value_or(body.layer);
  } else {
    named_layers_.add([&] {
      return fmt::format("{}: the layer {} is a name and not bits, so the body is on layer 1",
                         table_.where(), quote(layer_name()));
    });
  }
  body.mask = read_bits(column_mask).value_or(body.mask);
  // Engines give static bodies a mass of 0 or infinity, and a World ignores it.
  if (!body.is_static) body.mass = read_coordinate(table_, column_mass).value_or(1);
  if (body.mass <= 0) {
    table_.fail("mass is " + format_float(body.mass) + ", but a moving body's must be above 0");
  }
  body.restitution = table_.float32(column_restitution).value_or(body.restitution);
  if (body.restitution < 0 || body.restitution > 1) {
    table_.fail("restitution is " + format_float(body.restitution) +
                ", but it must be from 0 to 1");
  }
  body.is_sensor = table_.flag(column_sensor).value_or(false);
  body.is_kinematic = table_.flag(column_kinematic).value_or(false);
  body.one_way = {read_coordinate(table_, column_one_way_x).value_or(0),
                  read_coordinate(table_, column_one_way_y).value_or(0)};
  return body;
}

Vec2 SceneRows::read_scale() const {
  const std::optional<float> both = read_coordinate(table_, column_scale);
  const std::optional<float> x = read_coordinate(table_, column_scale_x);
  const std::optional<float> y = read_coordinate(table_, column_scale_y);
  if (both && (x || y)) table_.fail("the row has both scale and scale_x or scale_y; keep one");
  return both ? Vec2{*both, *both} : Vec2{x.value_or(1), y.value_or(1)};
}

/// 32 bits. Languages without unsigned numbers write them all as -1.
std::optional<std::uint32_t> SceneRows::read_bits(std::size_t column) const {
  if (table_.blank(column)) return std::nullopt;
  const std::string cell = lower(table_.text(column));
  const auto refuse = [&](std::string_view cause) {
    table_.fail(fmt::format("{} is {}, {}", quote(table_.header(column)), quote(cell), cause));
  };
  if (cell.starts_with('-')) {
    const std::int64_t value = table_.integer(column).value_or(0);
    if (value < INT32_MIN) refuse("which does not fit in 32 bits");
    return static_cast<std::uint32_t>(value);
  }
  const std::uint64_t value = table_.unsigned_integer(column).value_or(0);
  const std::size_t exponent = cell.starts_with("0x") ? std::string::npos : cell.find('e');
  if (exponent != std::string::npos) {
    const std::string_view mantissa = std::string_view(cell).substr(0, exponent);
    const auto written = std::count_if(mantissa.begin(), mantissa.end(), is_digit);
    if (value > UINT16_MAX && static_cast<std::size_t>(written) < std::to_string(value).size()) {
      refuse("so a spreadsheet has rounded its bits away; write it in full, or as 0xFFFFFFFF");
    }
  }
  if (value > UINT32_MAX) refuse("which does not fit in 32 bits");
  return static_cast<std::uint32_t>(value);
}

/// Asks the library now, while the line is known.
void SceneRows::check_placed(const Shape& shape, const Body& body) {
  Box placed;
  try {
    placed = bounds(place(shape, {body.position, body.angle, body.scale}));
  } catch (const Error& error) {
    table_.fail(error.what());
  }
  if (std::max({-placed.min_x, -placed.min_y, placed.max_x, placed.max_y}) > max_coordinate) {
    table_.fail("the body reaches more than 2^40 from the origin");
  }
  area_ = box_around(area_.value_or(placed), placed);
  // A circle keeps its radius wherever it is, but corners and vertices are rounded.
  if (std::holds_alternative<Circle>(shape) || body.position == Vec2{}) return;
  const Vec2 size = size_of(placed);
  const bool is_flat = size.x == 0 || size.y == 0;
  if (!keeps_axes(body) && !is_flat) return;
  const Box unmoved =
      keeps_axes(body) ? bounds(shape) : bounds(place(shape, {{}, body.angle, body.scale}));
  const double x = body.position.x;
  const double y = body.position.y;
  rounding_.note_error(
      std::max(
          {std::abs(x + unmoved.min_x - placed.min_x), std::abs(x + unmoved.max_x - placed.max_x),
           std::abs(y + unmoved.min_y - placed.min_y), std::abs(y + unmoved.max_y - placed.max_y)}),
      source_, table_.line());
  const Vec2 meant = size_of(unmoved);
  if ((size.x == 0 && meant.x > 0) || (size.y == 0 && meant.y > 0)) {
    rounding_.note_merge(table_.where() +
                         ": this far from the origin, rounding to float32 merges the distinct "
                         "vertices of the shape");
  }
}

/// A GIS export often has a feature's centre as x,y beside its geometry, which is there already.
void SceneRows::watch_for_double_shift(const Shape& shape, const WrittenPoint& position) {
  const Box box = bounds(shape);
  const double x = position.x.precise;
  const double y = position.y.precise;
  // The margin allows for x,y written with fewer digits than the geometry.
  const double margin = std::max(std::abs(x), std::abs(y)) / 100;
  if (holds(box, 0, 0, 0)) return;
  ++shifted_rows_;
  if (!holds(box, x, y, margin)) return;
  double_shifts_.add([&] {
    return table_.where() +
           ": x,y shift a geometry that already lies there, to twice as far from 0,0; if they only "
           "describe it, rename or remove those columns";
  });
}

}  // namespace graze::io
