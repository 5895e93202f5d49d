#pragma once

// The input of a query scenario: n bodies, and some questions about them in each frame.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "graze/shapes.hpp"

namespace graze::scenarios {

enum class Query {
  rays,
  line_of_sight,
  shape_casts,
  neighbours,
  nearest,
  move_and_query,
  walkers,
  rays_capsules,
  rays_turned_boxes,
  rays_pentagons,
  rays_off_centre,
  long_beams,
  long_moves,
  heap,
  far_nearest,
  masked_nearest
};

/// Whether it asks for the first hit of each ray.
[[nodiscard]] inline bool asks_for_ray_hits(Query query) {
  return query == Query::rays || (query >= Query::rays_capsules && query <= Query::rays_off_centre);
}

/// Whether it asks a few questions that are hard on an index, among bodies that stand still.
[[nodiscard]] inline bool is_awkward(Query query) { return query >= Query::long_beams; }

/// Whether the answer to each question is where a body ends.
[[nodiscard]] inline bool asks_for_positions(Query query) {
  return query == Query::walkers || query == Query::long_moves || query == Query::heap;
}

inline constexpr float ray_length = 40;
inline constexpr float cast_length = 10;
/// No part of a shape that is cast lies further than this from its origin, along either axis.
inline constexpr float caster_reach = 1;
inline constexpr float crowd_radius = 0.75F;
/// A neighbour is a body whose shape comes within this distance of the point asked about.
inline constexpr float neighbour_distance = 3;
/// Half the side of the box that a body asks about after it has moved.
inline constexpr float look_around = 2;
inline constexpr float heap_radius = 6;
/// Half the width and half the height of a walker, in tiles.
inline constexpr Vec2 walker_half_size{0.375F, 0.875F};

/// Each has its feet at the bottom of the walker's box, and is as wide as that.
enum class WalkerShape { box, circle, capsule, polygon };

struct WalkerStyle {
  WalkerShape shape = WalkerShape::box;
  /// The floors are hills of 45-degree tiles.
  bool has_slopes = false;

  [[nodiscard]] bool is_box_on_squares() const { return shape == WalkerShape::box && !has_slopes; }
  /// How far a walker follows the floor down, in tiles.
  [[nodiscard]] float snap() const { return has_slopes ? 0.25F : 0; }
};

[[nodiscard]] Shape walker_shape(WalkerShape shape);

/// One frame's questions. Columns that a scenario does not need are empty.
struct Questions {
  /// Where each is asked from.
  std::vector<float> x, y;
  /// The far end of a ray or a beam, or the motion of a shape or a walker.
  std::vector<float> u, v;
  /// Which of the casters is cast.
  std::vector<std::uint32_t> caster;

  [[nodiscard]] std::size_t size() const { return x.size(); }
  [[nodiscard]] Vec2 at(std::size_t i) const { return {x[i], y[i]}; }
  [[nodiscard]] Vec2 uv(std::size_t i) const { return {u[i], v[i]}; }
};

/// Bodies that move: equal circles, or walkers. Velocities are in units a frame.
struct Crowd {
  std::vector<float> x, y, vx, vy;

  [[nodiscard]] std::size_t size() const { return x.size(); }
  [[nodiscard]] Vec2 at(std::size_t i) const { return {x[i], y[i]}; }

  /// Moves every body by its velocity, and turns it back at the edges of a square.
  void advance(float side);
};

/// A square of unit tiles, whose border is solid.
struct TileLevel {
  /// A slope is the lower half of a square, and rises or falls toward +x.
  enum Tile : std::uint8_t { empty, square, rising, falling };
  std::size_t side = 0;
  /// Row by row from y = 0 upward.
  std::vector<std::uint8_t> tiles;

  [[nodiscard]] std::uint8_t at(int column, int row) const {
    return tiles[static_cast<std::size_t>(row) * side + static_cast<std::size_t>(column)];
  }
  [[nodiscard]] bool is_square(int column, int row) const { return at(column, row) == square; }
};

struct QueryScene {
  Query query = Query::rays;
  std::size_t size = 0;
  /// The bodies stand in the square from (0, 0) to (side, side), in random order.
  float side = 0;
  /// What rays and shapes are cast at. Every cast starts clear of them.
  std::vector<Box> boxes{};
  /// If there is such a shape, it stands inside each of those boxes, and takes the box's place.
  std::optional<Shape> obstacle{};
  std::vector<Transform> obstacle_poses{};
  /// Upright boxes, capsules, and convex polygons wound from +x toward +y.
  std::vector<Shape> casters{};
  Crowd crowd{};
  TileLevel level{};
  WalkerStyle walkers{};
  /// The frames ask these in turn. There are none where each body asks from where it is.
  std::vector<Questions> rounds{};

  /// In masked-nearest, 30 bodies have a layer each, and one in 1,000 of the rest is sought.
  [[nodiscard]] std::uint32_t layer_of(std::size_t body) const {
    if (query != Query::masked_nearest) return 1;
    if (body + 1 == size || body % 1000 == 999) return sought_layer();
    return 1U << std::min<std::size_t>(body, 30);
  }
  [[nodiscard]] std::uint32_t sought_layer() const {
    return query == Query::masked_nearest ? 1U << 31U : 1;
  }
};

[[nodiscard]] inline Box box_around(Vec2 centre, float half_side) {
  return {centre.x - half_side, centre.y - half_side, centre.x + half_side, centre.y + half_side};
}

/// `level_side` is the side of the walkers' level in tiles, whatever n is.
[[nodiscard]] QueryScene generate_queries(Query query, std::size_t n, std::uint64_t seed,
                                          std::size_t level_side, WalkerStyle walkers = {});

[[nodiscard]] std::uint64_t hash(const QueryScene& scene);

}  // namespace graze::scenarios
