#pragma once

// The rows of a scene CSV as shapes and bodies, for both scenes and recordings.

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "formats/table_cells.hpp"
#include "graze/io/formats/rounding.hpp"
#include "text/repeated_warning.hpp"

namespace graze::io {

enum SceneColumn : std::size_t {
  column_radius = common_columns,
  column_width,
  column_height,
  column_angle,
  column_scale,
  column_scale_x,
  column_scale_y,
  column_vx,
  column_vy,
  column_mass,
  column_static,
  column_layer,
  column_mask,
  column_restitution,
  column_sensor,
  column_kinematic,
  column_one_way_x,
  column_one_way_y,
  /// Only a recording knows this one.
  column_frame,
};

/// In a `geometry` cell, this stands for the shape of the last row with the same id.
inline constexpr std::string_view same_shape = "same";

/// In the order of SceneColumn.
[[nodiscard]] std::vector<CsvColumn> scene_columns(bool with_frame);

class SceneRows {
 public:
  struct Row {
    /// An index into the shapes.
    std::uint32_t shape = 0;
    Body body;
  };

  SceneRows(std::string_view text, std::string_view source, bool is_recording, Origin origin,
            Rounding& rounding);

  [[nodiscard]] bool next() { return table_.next(); }
  [[nodiscard]] const CsvReader& table() const { return table_; }

  /// Whether this row's geometry is `same_shape`.
  [[nodiscard]] bool repeats_shape() const;
  /// The name in the `layer` cell, where a GIS export has one in place of bits.
  [[nodiscard]] std::string_view layer_name() const;

  /// This row's body, which a World accepts, or nothing if its geometry is empty. `earlier` is the
  /// shape of the last row with its id.
  [[nodiscard]] std::optional<Row> read(std::optional<std::uint32_t> earlier);

  /// The box around the bodies so far.
  [[nodiscard]] Box area() const { return area_.value_or(Box{}); }

  /// Gives the shapes, and adds the warnings. `unread` are the headers that nothing has used.
  [[nodiscard]] std::vector<Shape> finish(const std::vector<std::string>& unread,
                                          Warnings& warnings);

 private:
  /// The cells that decide a row's shape.
  struct ShapeCells {
    std::string geometry;
    std::optional<float> radius;
    std::optional<std::pair<float, float>> size;
    /// Whether the geometry has the file's coordinates, and not the body's own.
    bool is_placed = false;

    [[nodiscard]] auto tied() const { return std::tie(radius, size, is_placed, geometry); }
    bool operator<(const ShapeCells& other) const { return tied() < other.tied(); }
  };

  [[nodiscard]] ShapeCells read_shape_cells();
  [[nodiscard]] std::optional<std::uint32_t> find_shape(ShapeCells cells);
  [[nodiscard]] std::optional<Shape> make_shape(const ShapeCells& cells);
  [[nodiscard]] Body read_body();
  [[nodiscard]] Vec2 read_scale() const;
  [[nodiscard]] std::optional<std::uint32_t> read_bits(std::size_t column) const;
  void check_placed(const Shape& shape, const Body& body);
  void watch_for_double_shift(const Shape& shape, const WrittenPoint& position);

  std::string_view source_;
  bool is_recording_;
  Origin origin_;
  Rounding& rounding_;
  CsvReader table_;
  std::vector<Shape> shapes_;
  /// `ShapeCells::is_placed`, for each shape.
  std::vector<bool> is_placed_;
  /// In a scene, runs of one shape are the rule, and only they share it. A recording repeats each
  /// shape in every frame, so it remembers all of them.
  std::map<ShapeCells, std::uint32_t> known_shapes_;
  ShapeCells last_cells_;
  std::optional<Box> area_;
  MergeWatch positions_;
  RepeatedWarning empty_rows_;
  RepeatedWarning unused_sizes_;
  RepeatedWarning named_layers_;
  RepeatedWarning double_shifts_;
  /// The rows with both an x,y and a geometry that lies away from 0,0.
  std::size_t shifted_rows_ = 0;
};

}  // namespace graze::io
