#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "graze/io.hpp"
#include "graze/io/formats/rays_csv.hpp"

namespace graze::bench {

struct PictureOptions {
  /// The width of the drawing in pixels, and the most that it is high.
  double size = 960;
  /// Whether y grows downward, as in a Tiled map.
  bool y_down = false;
  /// Whether two static bodies that touch are marked too.
  bool include_static = false;
  std::string title{};
  /// Rays to cast at the scene, and to draw over it.
  const io::RayTable* rays = nullptr;
  /// Of a scene with more bodies than this, it shows a square near the middle that holds so many.
  std::size_t most_bodies = SIZE_MAX;
};

/// An SVG file that shows the bodies, and marks those that collide and where. It follows the
/// reader's light or dark scheme.
[[nodiscard]] std::string scene_picture(const io::Scene& scene, const PictureOptions& options = {});

/// A body from the frame in which it appears to the last that it is in.
struct Track {
  std::uint32_t shape = 0;
  Body body{};
  std::size_t first_frame = 0;
  /// One for each of those frames, or none if it is static.
  std::vector<Vec2> positions{};
  std::vector<float> angles{};
  std::size_t frames = 0;
  /// The index of its group, which gives it its colour.
  std::size_t group = 0;
};

struct Film {
  std::vector<Shape> shapes{};
  std::vector<Track> tracks{};
  std::size_t frames = 0;
  /// The names of the groups.
  std::vector<std::string> groups{};
};

/// An SVG file that a browser plays in a loop, at 60 frames a second.
[[nodiscard]] std::string scene_animation(const Film& film, const PictureOptions& options = {});

}  // namespace graze::bench
