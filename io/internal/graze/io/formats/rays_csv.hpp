#pragma once

// Rays as CSV. docs/formats.md describes the columns.

#include <string>
#include <string_view>
#include <vector>

#include "graze/io/formats/rounding.hpp"
#include "graze/io/text/files.hpp"
#include "graze/query.hpp"

namespace graze::io {

struct RayTable {
  std::vector<float> from_x, from_y, to_x, to_y;
  std::vector<std::string> ids;
  /// Whether the rays lie so far from their origin that float32 loses their detail.
  bool need_origin = false;

  [[nodiscard]] RayView view() const { return {from_x, from_y, to_x, to_y}; }
  [[nodiscard]] Ray ray(std::size_t i) const {
    return {{from_x[i], from_y[i]}, {to_x[i], to_y[i]}};
  }
};

/// The columns `from_x`, `from_y`, `to_x`, `to_y` and, if there is one, `id`; or four columns of
/// numbers with no header. The rays are measured from `origin`.
[[nodiscard]] RayTable parse_rays_csv(std::string_view text, std::string_view source, Origin origin,
                                      Warnings& warnings);

}  // namespace graze::io
