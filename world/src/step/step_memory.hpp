#pragma once

// All that one step hands on to the next. A snapshot holds it, so each record is plain 32-bit
// words.

#include "graze/body.hpp"
#include "graze/detail/buffer.hpp"

namespace graze::detail {

struct BodyMemory {
  BodyId id;
  /// As the step left it. Whatever the game then adds is the effect of a force.
  Vec2 velocity;
  /// A running mean of what the game added before each step. A step with nothing added clears it.
  Vec2 force;
  /// It is 1 if the body had a contact with another that gives way, and otherwise 0.
  std::uint32_t was_crowded;
};

/// A wall is known by its normal, so that the impulse carries over from one tile to the next.
struct WallImpulse {
  std::uint32_t body;
  Vec2 normal;
  float impulse;
};

struct StepMemory {
  float dt = 0;
  /// The bodies that the step moved, in order of index.
  Buffer<BodyMemory> bodies;
  /// The pairs that had a contact, in canonical order, and the impulse of each.
  Buffer<Pair> pairs;
  Buffer<float> impulses;
  /// In order of body.
  Buffer<WallImpulse> walls;
  /// In order of t.
  Buffer<Hit> hits;

  [[nodiscard]] std::size_t bytes() const { return bytes_of(bodies, pairs, impulses, walls, hits); }
};

}  // namespace graze::detail
