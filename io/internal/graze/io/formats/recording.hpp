#pragma once

// A scene CSV with a `frame` column. docs/formats.md describes it.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "graze/io.hpp"

namespace graze::io {

/// The bodies of one frame. A body is named by its index in `Recording::lives`.
struct RecordedFrame {
  /// As the file numbers it. Numbers rise, but may start anywhere and skip.
  std::int64_t number = 0;
  /// The bodies of the frame before that this one lacks, in that frame's order.
  std::vector<std::uint32_t> removed{};
  /// The bodies that first appear here are those from `first_spawned` up to `end_spawned`.
  std::uint32_t first_spawned = 0;
  std::uint32_t end_spawned = 0;
  /// Every body of the frame, new ones included, in the order of the rows.
  std::vector<std::uint32_t> bodies{};
  // Each of these has one item for each of `bodies`.
  std::vector<float> x{}, y{}, angle{}, vx{}, vy{};
};

struct Recording {
  /// Every body that ever exists, as it first appears, in that order. An id that comes back after a
  /// gap is a new body. So is one that changes anything but its position, angle and velocity.
  Scene lives{};
  /// At least one.
  std::vector<RecordedFrame> frames{};
  /// The box around all bodies in all frames.
  Box area{};
  /// Whether the bodies lie so far from their origin that float32 loses digits of the file.
  bool needs_origin = false;

  /// The bodies of `frames[index]`.
  [[nodiscard]] Scene scene_at(std::size_t index) const;
};

/// Whether the header of a scene CSV has a `frame` column.
[[nodiscard]] bool is_recording(std::string_view text, std::string_view source);

[[nodiscard]] Recording parse_recording(std::string_view text, std::string_view source,
                                        Warnings& warnings, Origin origin = {});

}  // namespace graze::io
