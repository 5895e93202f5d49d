#pragma once

// What the tables of scenes, points and vertices share.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graze/io/formats/rounding.hpp"
#include "graze/io/text/csv.hpp"
#include "graze/shapes.hpp"

namespace graze::io {

/// Every such table starts with these columns.
enum CommonColumn : std::size_t { column_x, column_y, column_id, column_geometry, common_columns };

[[nodiscard]] std::vector<CsvColumn> common_column_list();

/// A number that the library takes as a coordinate.
[[nodiscard]] std::optional<float> read_coordinate(const CsvReader& table, std::size_t column);

struct WrittenPoint {
  Written x;
  Written y;
};

/// Two coordinates, both filled or both blank.
[[nodiscard]] std::optional<Vec2> read_both(const CsvReader& table, std::size_t first,
                                            std::size_t second);

/// The row's `x,y`, or the point in two other columns.
[[nodiscard]] std::optional<WrittenPoint> read_position(const CsvReader& table,
                                                        std::size_t first = column_x,
                                                        std::size_t second = column_y);

/// The row's id, or else its number.
[[nodiscard]] std::string read_id(const CsvReader& table, std::size_t row, Warnings& warnings,
                                  std::size_t column = column_id);

[[nodiscard]] std::string empty_geometry_warning(const CsvReader& table);

/// Adds the reader's own warnings, and one for the `unread` headers.
void add_table_warnings(const CsvReader& table, std::string_view source,
                        std::span<const CsvColumn> columns, std::span<const std::string> unread,
                        Warnings& warnings);

/// `what` is "rows" or "features".
void warn_of_repeated_id(std::span<const std::string> ids, std::string_view source,
                         std::string_view what, Warnings& warnings);

}  // namespace graze::io
