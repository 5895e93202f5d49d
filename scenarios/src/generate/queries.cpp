#include "graze/scenarios/queries.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "generate/random.hpp"
#include "graze/scenarios/outline.hpp"

namespace graze::scenarios {
namespace {

constexpr double query_cover = 0.2;
constexpr Range obstacle_sides{1, 2};

/// A cast starts at least this far from every box, which is more than any peer's tolerance.
constexpr float start_clearance = 0.05F;

float side_for(std::size_t n, double body_area) {
  return static_cast<float>(std::sqrt(static_cast<double>(n) * body_area / query_cover));
}

/// Enough rounds that neither the caches nor the branch predictor can learn the questions.
std::size_t round_count(std::size_t n) { return std::clamp<std::size_t>(65'536 / n, 2, 256); }

/// Finds places that no box covers.
class FreeSpots {
 public:
  explicit FreeSpots(const QueryScene& scene)
      : side_(scene.side),
        columns_(static_cast<std::size_t>(scene.side / cell_side) + 1),
        cells_(columns_ * columns_) {
    for (const Box& box : scene.boxes) {
      for_cells(box, [&](std::vector<Box>& cell) { cell.push_back(box); });
    }
  }

  /// A position at which a shape with these bounds is clear.
  Vec2 draw(const Box& bounds, Random& random) {
    for (int tries = 0;; ++tries) {
      // A tiny square may have no room, so the search slowly spreads beyond it.
      const int margin = tries / 32;
      const auto beyond = static_cast<float>(margin);
      const Vec2 at = random.in(Box{-beyond, -beyond, side_ + beyond, side_ + beyond}).rounded();
      const Box room{at.x + bounds.min_x - start_clearance, at.y + bounds.min_y - start_clearance,
                     at.x + bounds.max_x + start_clearance, at.y + bounds.max_y + start_clearance};
      if (is_free(room)) return at;
    }
  }

 private:
  static constexpr float cell_side = 8;

  [[nodiscard]] std::size_t cell_of(float coordinate) const {
    return static_cast<std::size_t>(std::clamp(coordinate, 0.0F, side_) / cell_side);
  }

  template <class Visit>
  void for_cells(const Box& box, Visit visit) {
    for (std::size_t row = cell_of(box.min_y); row <= cell_of(box.max_y); ++row) {
      for (std::size_t column = cell_of(box.min_x); column <= cell_of(box.max_x); ++column) {
        visit(cells_[row * columns_ + column]);
      }
    }
  }

  bool is_free(const Box& room) {
    bool is_taken = false;
    for_cells(room, [&](const std::vector<Box>& cell) {
      for (const Box& box : cell) {
        is_taken = is_taken || (box.min_x <= room.max_x && room.min_x <= box.max_x &&
                                box.min_y <= room.max_y && room.min_y <= box.max_y);
      }
    });
    return !is_taken;
  }

  float side_;
  std::size_t columns_;
  std::vector<std::vector<Box>> cells_;
};

Box draw_box(Spot centre, Random& random) {
  const double half_width = random.in(obstacle_sides) / 2;
  const double half_height = random.in(obstacle_sides) / 2;
  const Vec2 low = Spot{centre.x - half_width, centre.y - half_height}.rounded();
  const Vec2 high = Spot{centre.x + half_width, centre.y + half_height}.rounded();
  return {low.x, low.y, high.x, high.y};
}

Capsule draw_capsule(Random& random) {
  const float radius = random.real(0.25, 0.45);
  const Vec2 end = random.vector(random.between(0.25, 0.5)).rounded();
  return {{-end.x, -end.y}, end, radius};
}

/// Its vertices lie on a circle, one in each of some equal sectors.
Polygon draw_convex_polygon(Random& random) {
  const std::size_t count = 3 + random.below(6);
  const float radius = random.real(0.5, 0.99);
  const double start = random.between(0, 360);
  Polygon::Ring ring;
  for (std::size_t i = 0; i < count; ++i) {
    const double sectors = static_cast<double>(i) + random.between(0, 0.4);
    const Vec2 way =
        direction(static_cast<float>(start + 360 * sectors / static_cast<double>(count)));
    ring.push_back({way.x * radius, way.y * radius});
  }
  return Polygon(std::move(ring));
}

void add_obstacles(QueryScene& scene, Random& random) {
  const double mean_side = (obstacle_sides.low + obstacle_sides.high) / 2;
  scene.side = side_for(scene.size, mean_side * mean_side);
  for (std::size_t i = 0; i < scene.size; ++i) {
    const Spot centre = random.in(Box{0, 0, scene.side, scene.side});
    scene.boxes.push_back(draw_box(centre, random));
  }
}

/// Each has about the area of a box, and stays within 1 of its origin.
Shape obstacle_for(Query query) {
  if (query == Query::rays_capsules) return Capsule{{-0.4F, 0}, {0.4F, 0}, 0.6F};
  if (query == Query::rays_turned_boxes) return Box{-0.7F, -0.7F, 0.7F, 0.7F};
  if (query == Query::rays_off_centre) return Circle{0.85F, {0.1F, 0}};
  Polygon::Ring ring;
  for (const float angle : {0.0F, 72.0F, 144.0F, 216.0F, 288.0F}) ring.push_back(direction(angle));
  return Polygon(std::move(ring));
}

void shape_obstacles(QueryScene& scene, Random& random) {
  scene.obstacle = obstacle_for(scene.query);
  for (Box& box : scene.boxes) {
    const Vec2 centre{(box.min_x + box.max_x) / 2, (box.min_y + box.max_y) / 2};
    box = box_around(centre, 1);
    scene.obstacle_poses.push_back({.position = centre, .angle = random.real(0, 360)});
  }
}

void add_question(Questions& round, Vec2 at, Vec2 uv) {
  round.x.push_back(at.x);
  round.y.push_back(at.y);
  round.u.push_back(uv.x);
  round.v.push_back(uv.y);
}

void add_rays(QueryScene& scene, Random& random) {
  FreeSpots spots(scene);
  scene.rounds.resize(round_count(scene.size));
  for (Questions& round : scene.rounds) {
    for (std::size_t i = 0; i < scene.size; ++i) {
      const Vec2 from = spots.draw({}, random);
      const Spot way = random.vector(ray_length);
      add_question(round, from, Spot{from.x + way.x, from.y + way.y}.rounded());
    }
  }
}

void add_shape_casts(QueryScene& scene, Random& random) {
  constexpr int casters_of_each_kind = 16;
  for (int i = 0; i < casters_of_each_kind; ++i) {
    scene.casters.emplace_back(draw_box({}, random));
    scene.casters.emplace_back(draw_capsule(random));
    scene.casters.emplace_back(draw_convex_polygon(random));
  }
  std::vector<Box> extents;
  extents.reserve(scene.casters.size());
  for (const Shape& caster : scene.casters) extents.push_back(bounds(caster));

  FreeSpots spots(scene);
  scene.rounds.resize(round_count(scene.size));
  for (Questions& round : scene.rounds) {
    for (std::size_t i = 0; i < scene.size; ++i) {
      const std::size_t caster = random.below(scene.casters.size());
      const Vec2 from = spots.draw(extents[caster], random);
      add_question(round, from, random.vector(cast_length).rounded());
      round.caster.push_back(static_cast<std::uint32_t>(caster));
    }
  }
}

void add_member(Crowd& crowd, Vec2 at, Vec2 velocity) {
  crowd.x.push_back(at.x);
  crowd.y.push_back(at.y);
  crowd.vx.push_back(velocity.x);
  crowd.vy.push_back(velocity.y);
}

void add_circles(QueryScene& scene, Random& random) {
  scene.side = side_for(scene.size, std::numbers::pi * crowd_radius * crowd_radius);
  for (std::size_t i = 0; i < scene.size; ++i) {
    const Vec2 at = random.in(Box{0, 0, scene.side, scene.side}).rounded();
    add_member(scene.crowd, at, random.vector(random.between(0, 0.25)).rounded());
  }
}

void add_random_points(QueryScene& scene, Random& random) {
  scene.rounds.resize(round_count(scene.size));
  for (Questions& round : scene.rounds) {
    for (std::size_t i = 0; i < scene.size; ++i) {
      round.x.push_back(random.real(0, scene.side));
      round.y.push_back(random.real(0, scene.side));
    }
  }
}

/// Circles that stand still, and leave a lane clear along the square's diagonal. The last stands
/// beyond the end of that lane.
void add_posts(QueryScene& scene, Random& random) {
  constexpr float half_lane = 4;
  scene.side = 4 * half_lane + side_for(scene.size, std::numbers::pi * crowd_radius * crowd_radius);
  while (scene.crowd.size() + 1 < scene.size) {
    const Vec2 at = random.in(Box{0, 0, scene.side, scene.side}).rounded();
    if (std::fabs(at.x - at.y) > half_lane) add_member(scene.crowd, at, {});
  }
  add_member(scene.crowd, {scene.side + 3, scene.side + 3}, {});
}

void add_awkward_question(const QueryScene& scene, Questions& round, Random& random) {
  const float side = scene.side;
  if (scene.query == Query::heap || scene.query == Query::masked_nearest) {
    add_question(round, random.in(Box{0, 0, side, side}).rounded(), {});
  } else if (scene.query == Query::far_nearest) {
    const Spot way = random.vector(2 * side);
    add_question(round, Spot{side / 2 + way.x, side / 2 + way.y}.rounded(), {});
  } else {
    // About half of the beams reach the last post.
    const float across = random.real(-1, 1);
    const float end = scene.query == Query::long_beams ? side + random.real(0, 4) : side - 1;
    add_question(round, {across, 0}, {end, end});
  }
}

void add_awkward(QueryScene& scene, Random& random) {
  constexpr std::size_t questions = 64;
  if (scene.query == Query::heap) {
    scene.side = 10;
    while (scene.crowd.size() < scene.size) add_member(scene.crowd, {}, {});
  } else {
    add_posts(scene, random);
  }
  // This is the body that comes and goes.
  if (scene.query == Query::far_nearest) scene.crowd.x[0] = 100 * scene.side;
  scene.rounds.resize(8);
  for (Questions& round : scene.rounds) {
    while (round.size() < (scene.query == Query::heap ? scene.size : questions)) {
      add_awkward_question(scene, round, random);
    }
  }
}

/// Floors six tiles apart, with holes to fall through, and blocks to run into or hills to run over.
TileLevel draw_level(std::size_t side, bool has_slopes, Random& random) {
  constexpr std::size_t storey = 6;
  TileLevel level{side, std::vector<std::uint8_t>(side * side)};
  const auto tile = [&](std::size_t column, std::size_t row) -> std::uint8_t& {
    return level.tiles[row * side + column];
  };
  for (std::size_t row = 0; row + storey < side; row += storey) {
    for (std::size_t column = 0; column < side;) {
      const std::size_t end = std::min(side, column + 8 + random.below(24));
      for (std::size_t height = 0; column < end; ++column) {
        std::size_t squares = height;
        if (!has_slopes) {
          squares = random.below(10) == 0 ? 1 + random.below(2) : 0;
        } else if (random.below(5) != 0) {
          const bool rises = height == 0 || (height == 1 && random.below(2) == 0);
          squares = rises ? height++ : --height;
          tile(column, row + squares + 1) = rises ? TileLevel::rising : TileLevel::falling;
        }
        for (std::size_t above = 0; above <= squares; ++above)
          tile(column, row + above) = TileLevel::square;
      }
      column += 1 + random.below(3);
    }
  }
  for (std::size_t i = 0; i < side; ++i) {
    tile(i, 0) = tile(i, side - 1) = tile(0, i) = tile(side - 1, i) = TileLevel::square;
  }
  return level;
}

/// Each starts on its feet, so that even a short replay is mostly walking.
void add_walkers(QueryScene& scene, Random& random) {
  const TileLevel& level = scene.level;
  scene.side = static_cast<float>(level.side);
  while (scene.crowd.size() < scene.size) {
    const auto column = static_cast<int>(1 + random.below(level.side - 2));
    const auto row = static_cast<int>(1 + random.below(level.side - 3));
    const auto is_empty = [&](int above) {
      return level.at(column, row + above) == TileLevel::empty;
    };
    if (!is_empty(0) || !is_empty(1) || is_empty(-1)) continue;
    const Vec2 at{static_cast<float>(column) + 0.5F, static_cast<float>(row) + walker_half_size.y};
    const float speed = random.real(0.05, 0.2);
    add_member(scene.crowd, at, {random.below(2) == 0 ? speed : -speed, 0});
  }
}

void advance_axis(std::vector<float>& positions, std::vector<float>& velocities, float side) {
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const float next = positions[i] + velocities[i];
    if (next < 0 || next > side) velocities[i] = -velocities[i];
    positions[i] += velocities[i];
  }
}

}  // namespace

Shape walker_shape(WalkerShape shape) {
  const auto [x, y] = walker_half_size;
  switch (shape) {
    case WalkerShape::circle:
      return Circle{x, {0, x - y}};
    case WalkerShape::capsule:
      return Capsule{{0, x - y}, {0, y - x}, x};
    case WalkerShape::polygon:
      return Polygon({{-x / 2, -y}, {x / 2, -y}, {x, x - y}, {x, y}, {-x, y}, {-x, x - y}});
    default:
      return Box{-x, -y, x, y};
  }
}

void Crowd::advance(float side) {
  advance_axis(x, vx, side);
  advance_axis(y, vy, side);
}

QueryScene generate_queries(Query query, std::size_t n, std::uint64_t seed, std::size_t level_side,
                            WalkerStyle walkers) {
  QueryScene scene{.query = query, .size = n, .walkers = walkers};
  Random random(seed);
  switch (query) {
    case Query::rays:
    case Query::line_of_sight:
      add_obstacles(scene, random);
      add_rays(scene, random);
      break;
    case Query::rays_capsules:
    case Query::rays_turned_boxes:
    case Query::rays_pentagons:
    case Query::rays_off_centre:
      add_obstacles(scene, random);
      shape_obstacles(scene, random);
      add_rays(scene, random);
      break;
    case Query::shape_casts:
      add_obstacles(scene, random);
      add_shape_casts(scene, random);
      break;
    case Query::neighbours:
    case Query::move_and_query:
      add_circles(scene, random);
      break;
    case Query::nearest:
      add_circles(scene, random);
      add_random_points(scene, random);
      break;
    case Query::walkers:
      scene.level = draw_level(level_side, walkers.has_slopes, random);
      add_walkers(scene, random);
      break;
    case Query::long_beams:
    case Query::long_moves:
    case Query::heap:
    case Query::far_nearest:
    case Query::masked_nearest:
      add_awkward(scene, random);
      break;
  }
  return scene;
}

}  // namespace graze::scenarios
