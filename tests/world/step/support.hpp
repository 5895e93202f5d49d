#pragma once

#include <cmath>

#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {

inline constexpr float frame_time = 1.0F / 60;

inline float length_of(Vec2 v) { return std::hypot(v.x, v.y); }
inline float distance_between(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// One of each kind, about 2 across and around the origin. The convex ones come first.
inline const std::vector<Shape> unit_shapes{
    Circle{1},
    Box{-0.9F, -0.9F, 0.9F, 0.9F},
    Capsule{{0, -0.4F}, {0, 0.4F}, 0.6F},
    Circle{0.8F, {0.2F, 0}},
    Polygon({{1, 0}, {0.3F, 0.95F}, {-0.8F, 0.6F}, {-0.8F, -0.6F}, {0.3F, -0.95F}}),
    Polygon(
        {{-0.9F, -0.9F}, {0.9F, -0.9F}, {0.9F, 0.2F}, {0.2F, 0.2F}, {0.2F, 0.9F}, {-0.9F, 0.9F}}),
    Chain{{{{-0.7F, 0.5F}, {0, -0.5F}, {0.7F, 0.5F}}}, 0.3F}};
inline constexpr std::size_t convex_shape_count = 5;

inline void accelerate(World& world, BodyId id, Vec2 change) {
  const Vec2 velocity = world.body(id).velocity;
  world.set_velocity(id, {velocity.x + change.x, velocity.y + change.y});
}

struct Overlaps {
  float among_movers = 0;
  float with_statics = 0;
};

/// Kinematic bodies are left out, since nothing stops them.
inline Overlaps deepest_overlaps(World& world) {
  Overlaps deepest;
  for (const Contact& contact : world.contacts()) {
    if (world.body(contact.a).is_kinematic || world.body(contact.b).is_kinematic) continue;
    const bool has_static = world.body(contact.a).is_static || world.body(contact.b).is_static;
    float& depth = has_static ? deepest.with_statics : deepest.among_movers;
    depth = std::max(depth, contact.depth);
  }
  return deepest;
}

}  // namespace graze::test
