#pragma once

// A random level of tiles, slopes, stairs, cliffs, one-way ledges and lifts, between two thin
// walls.

#include <algorithm>

#include "world/character/hero.hpp"

namespace graze::test {

class Playground {
 public:
  static constexpr float tile = 16;
  static constexpr int columns = 40;
  /// No step is higher than this, and no cliff is as low.
  static constexpr float riser = 4;

  /// The level is on layer 1.
  Playground(std::uint64_t seed, Vec2 at, const Options& options = {})
      : world(options), origin(at) {
    Random random(seed);
    float y = 0;
    for (float x = 0; x < tile * columns; x += tile) {
      const float before = y;
      const float sign = y > 40 || (y > -40 && random.one_in(2)) ? -1 : 1;
      const std::size_t kind = random.below(10);
      if (kind < 3) {
        y += sign * random.pick({tile, tile / 2, 5.0F});
        put(Polygon({{0, 0}, {tile, 0}, {sign > 0 ? tile : 0, std::fabs(y - before)}}),
            {x, std::min(y, before)});
      } else if (kind < 5) {
        y += sign * tile;
        for (float i = 0; i < tile; i += riser) {
          put(Box{sign > 0 ? i : 0, i, sign > 0 ? tile : tile - i, i + riser},
              {x, std::min(y, before)});
        }
      } else if (kind == 5) {
        y += sign * 2 * tile;
        cliffs_.push_back(x);
      }
      const float base = kind == 5 ? y : std::min(y, before);
      for (float top = base; top > base - 4 * tile; top -= tile) {
        put(Box{0, -tile, tile, 0}, {x, top});
      }
      if (random.one_in(5)) put(Box{0, -2, tile, 0}, {x, y + 40}, true);
      if (random.one_in(12)) add_lift({x, y + 30}, random);
    }
    for (const float x : {0.0F, tile * columns}) {
      put(Capsule{{0, -999}, {0, 999}, 0}, {x, 0});
      cliffs_.push_back(x);
    }
  }

  void step() {
    for (Lift& lift : lifts_) {
      if (frames_ % 50 == 0) lift.way = {-lift.way.x, -lift.way.y};
      const Vec2 at = world.body(lift.id).position;
      if (lift.has_velocity) world.set_velocity(lift.id, lift.way);
      if (!lift.has_velocity) world.set_position(lift.id, {at.x + lift.way.x, at.y + lift.way.y});
    }
    world.step(1);
    ++frames_;
  }

  /// Whether a cliff or a lift could stop a walker here, or take its floor away.
  [[nodiscard]] bool is_near_obstacle(Vec2 at) const {
    const auto is_near = [&](float x) { return std::fabs(origin.x + x - at.x) < 12; };
    return std::any_of(cliffs_.begin(), cliffs_.end(), is_near) ||
           std::any_of(lifts_.begin(), lifts_.end(), [&](const Lift& lift) {
             const Vec2 to = world.body(lift.id).position;
             return std::fabs(to.x - at.x) < 32 && std::fabs(to.y - at.y) < 40;
           });
  }

  World world;
  Vec2 origin;

 private:
  struct Lift {
    BodyId id;
    Vec2 way;
    bool has_velocity;
  };

  void put(const Shape& shape, Vec2 at, bool is_one_way = false) {
    add(world, shape,
        {.position = {origin.x + at.x, origin.y + at.y},
         .is_static = true,
         .one_way = {0, is_one_way ? 1.0F : 0.0F}});
  }
  void add_lift(Vec2 at, Random& random) {
    const Body body{.position = {origin.x + at.x, origin.y + at.y},
                    .is_kinematic = true,
                    .one_way = {0, random.pick({0.0F, 1.0F})}};
    lifts_.push_back({add(world, Box{-16, -4, 16, 0}, body),
                      {random.real(-1, 1), random.real(-1, 1)},
                      random.one_in(2)});
  }

  std::vector<float> cliffs_;
  std::vector<Lift> lifts_;
  int frames_ = 0;
};

}  // namespace graze::test
