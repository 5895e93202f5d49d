#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/scene_cells.hpp"
#include "graze/error.hpp"
#include "graze/io/formats/scene_csv.hpp"
#include "graze/io/formats/shape_text.hpp"
#include "graze/io/text/csv.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::io {
namespace {

/// The side of a box that has one of its ends at 0, measured from there.
std::optional<float> side_from_zero(float a, float b) {
  return a == 0 || b == 0 ? std::optional(a + b) : std::nullopt;
}

/// The headers of all labels, and then each label's cells under them.
class LabelCells {
 public:
  explicit LabelCells(const std::vector<Label>& labels) {
    for (const Label& label : labels) {
      for (const auto& property : label.properties) column_of_.emplace(property.first, 0);
    }
    for (auto& [key, column] : column_of_) {
      column = headers.size();
      headers.push_back(csv_field(std::string(property_prefix) + key));
    }
  }

  void append(const Label& label, std::vector<std::string>& row) const {
    const std::size_t first = row.size();
    row.insert(row.end(),
               {csv_field(label.layer), csv_field(label.name), csv_field(label.class_name)});
    row.resize(first + headers.size());
    for (const auto& [key, value] : label.properties) {
      row[first + column_of_.at(key)] = csv_field(value);
    }
  }

  std::vector<std::string> headers{"layer_name", "name", "class"};

 private:
  std::map<std::string, std::size_t> column_of_;
};

}  // namespace

std::array<std::string, 4> shape_cells(const Shape& shape, Origin origin) {
  std::string radius;
  bool needs_geometry = true;
  if (const auto* point = std::get_if<Point>(&shape)) {
    needs_geometry = point->at != Vec2{};
  } else if (const auto* circle = std::get_if<Circle>(&shape)) {
    radius = format_float(circle->radius);
    needs_geometry = circle->centre != Vec2{};
  } else if (const auto* box = std::get_if<Box>(&shape)) {
    const std::optional<float> width = side_from_zero(box->min_x, box->max_x);
    const std::optional<float> height = side_from_zero(box->min_y, box->max_y);
    if (width && height) return {"", format_float(*width), format_float(*height), ""};
  } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    radius = format_float(capsule->radius);
  } else if (const auto* chain = std::get_if<Chain>(&shape)) {
    if (chain->radius > 0) radius = format_float(chain->radius);
  }
  return {radius, "", "", needs_geometry ? csv_field(to_wkt(shape, origin)) : ""};
}

std::array<std::string, 16> body_cells(const Body& body, Origin origin) {
  const Body usual;
  const auto number = [](float value, float usual_value) {
    return value == usual_value ? std::string() : format_float(value);
  };
  // In hexadecimal, a spreadsheet leaves bits alone.
  const auto bits = [](std::uint32_t value, std::uint32_t usual_value) {
    if (value == usual_value) return std::string();
    return value <= UINT16_MAX ? std::to_string(value) : fmt::format("0x{:X}", value);
  };
  return {format_coordinate(body.position.x, origin.x),
          format_coordinate(body.position.y, origin.y),
          number(body.angle, usual.angle),
          number(body.scale.x, usual.scale.x),
          number(body.scale.y, usual.scale.y),
          number(body.velocity.x, usual.velocity.x),
          number(body.velocity.y, usual.velocity.y),
          number(body.is_static ? usual.mass : body.mass, usual.mass),
          body.is_static ? "1" : "",
          bits(body.layer, usual.layer),
          bits(body.mask, usual.mask),
          number(body.restitution, usual.restitution),
          body.is_sensor ? "1" : "",
          body.is_kinematic ? "1" : "",
          number(body.one_way.x, usual.one_way.x),
          number(body.one_way.y, usual.one_way.y)};
}

std::string to_scene_csv(const Level& level) {
  const Scene& scene = level.scene;
  const LabelCells label_cells(level.labels);
  std::vector<std::string> headers{"id"};
  headers.insert(headers.end(), body_headers.begin(), body_headers.end());
  headers.insert(headers.end(), shape_headers.begin(), shape_headers.end());
  headers.insert(headers.end(), label_cells.headers.begin(), label_cells.headers.end());
  if (headers.size() > limits::columns) {
    throw Error(fmt::format("the properties would need more than {} columns, the limit of a CSV",
                            limits::columns));
  }
  const auto cells_of = [&](std::size_t i) {
    const Body& state = scene.bodies[i];
    const bool is_unmoved =
        state.position == Vec2{} && state.angle == 0 && state.scale == Vec2{1, 1};
    const auto shape =
        shape_cells(scene.shapes[scene.shape_of[i]], is_unmoved ? level.origin : Origin{});
    const bool geometry_has_origin = is_unmoved && !shape.back().empty();
    const auto body = body_cells(state, geometry_has_origin ? Origin{} : level.origin);
    std::vector<std::string> row{csv_field(scene.ids[i])};
    row.insert(row.end(), body.begin(), body.end());
    row.insert(row.end(), shape.begin(), shape.end());
    label_cells.append(level.label(i), row);
    return row;
  };

  // The first pass finds the columns that some row fills. The id, x and y are always written.
  std::vector<bool> is_used(headers.size());
  std::fill_n(is_used.begin(), 3, true);
  std::size_t bytes = 0;
  const auto spend = [&](std::size_t more) {
    bytes += more;
    if (bytes <= limits::file_bytes) return;
    throw Error(fmt::format("the scene CSV would be larger than the limit of {} bytes",
                            limits::file_bytes));
  };
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const std::vector<std::string> row = cells_of(i);
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (!row[column].empty()) is_used[column] = true;
      spend(row[column].size() + (column > body_headers.size() + shape_headers.size() ? 1 : 0));
    }
  }

  std::string text;
  const auto write = [&](const std::vector<std::string>& row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (is_used[column]) text.append(row[column]).push_back(',');
    }
    text.back() = '\n';
  };
  write(headers);
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) write(cells_of(i));
  bytes = 0;
  spend(text.size());
  return text;
}

}  // namespace graze::io
