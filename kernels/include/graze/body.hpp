#pragma once

// The plain data that goes into and comes out of a World.

#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

#include "graze/pair_list.hpp"
#include "graze/shapes.hpp"

namespace graze {

/// A new shape takes the lowest free index. A freed index is reused under a new generation, so an
/// old id never names a new shape. The default id names none.
struct ShapeId {
  std::uint32_t index = UINT32_MAX;
  std::uint32_t generation = 0;
  friend auto operator<=>(const ShapeId&, const ShapeId&) = default;
};

/// A new body takes the lowest free index. A freed index is reused under a new generation, so an
/// old id never names a new body. The default id names none.
struct BodyId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;
  friend auto operator<=>(const BodyId&, const BodyId&) = default;
};

struct Body {
  Vec2 position{};
  /// Degrees, from +x toward +y.
  float angle = 0;
  /// A negative scale mirrors. A shape with a radius needs two scales of the same size.
  Vec2 scale{1, 1};
  /// The velocity is ignored while the body is static.
  Vec2 velocity{};
  /// The mass must be above 0. It is ignored while the body is static.
  float mass = 1;
  /// From 0 (no bounce) to 1 (elastic). When two bodies meet, the smaller of their two values
  /// applies.
  float restitution = 1;
  /// Two bodies pair only if `a.layer & b.mask` and `b.layer & a.mask` are both non-zero.
  std::uint32_t layer = 1;
  std::uint32_t mask = UINT32_MAX;
  /// Static bodies never pair with each other, and are not moved by `step`.
  bool is_static = false;
  /// A disabled body keeps its id and state, but neither collides nor moves.
  bool enabled = true;
  /// A sensor pairs and raises events, but never blocks or bounces. A query that takes a Filter
  /// skips it unless `Filter::sensors` is set.
  bool is_sensor = false;
  /// A kinematic body moves by its velocity, and nothing pushes it.
  bool is_kinematic = false;
  /// If it is not zero, the body is solid only to what comes from this side: {0, 1} makes a ledge
  /// that can be jumped through from below. It is in the world's axes, whatever the body's angle.
  Vec2 one_way{};
  /// The game's own value, such as the number of an entity. graze only keeps it.
  std::uint64_t user = 0;
  /// A pair raises events if either of its bodies does.
  bool raises_events = true;
};

/// Two bodies, with a.index < b.index.
struct BodyPair {
  BodyId a;
  BodyId b;
};

struct Contact {
  BodyId a;
  BodyId b;
  /// A point on both shapes, up to rounding.
  Vec2 point;
  /// A unit vector from a to b.
  Vec2 normal;
  /// How far b must move along the normal for the shapes only to touch.
  float depth = 0;
};

struct Impact {
  BodyId a;
  BodyId b;
  /// The time of first contact as a fraction of the sweep, in [0, 1].
  float t = 0;
};

/// An impact during a step, or an entry into a sensor. a.index < b.index.
struct Hit {
  BodyId a;
  BodyId b;
  /// When they met, as a fraction of the step, in [0, 1].
  float t = 0;
  /// Where they met.
  Vec2 point;
  /// A unit vector from a to b.
  Vec2 normal;
  /// How fast they were approaching along the normal.
  float speed = 0;
};

/// How far apart two bodies are, and the point of each that is nearest to the other.
struct Distance {
  float distance = 0;
  Vec2 on_a;
  Vec2 on_b;
};

/// The pairs that began and ended touching. Each list is sorted by a.index, then by b.index. An id
/// in them may be that of a body which has since been removed.
struct Events {
  std::span<const BodyPair> began;
  std::span<const BodyPair> ended;
  /// Events went unread for so long that the oldest touches during steps and moves were dropped.
  /// Only pairs that would have been in both lists can be missing.
  bool overflowed = false;
};

/// The colliding pairs of a World. The view lasts until the next `collide()`, and no change to the
/// world alters it, so a loop over it may add and remove bodies.
class BodyPairs {
 public:
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = BodyPair;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = BodyPair;

    Iterator() = default;
    Iterator(const Pair* pair, const std::uint32_t* generations)
        : pair_(pair), generations_(generations) {}
    BodyPair operator*() const {
      return {{pair_->a, generations_[pair_->a]}, {pair_->b, generations_[pair_->b]}};
    }
    Iterator& operator++() {
      ++pair_;
      return *this;
    }
    Iterator operator++(int) { return {pair_++, generations_}; }
    friend bool operator==(const Iterator&, const Iterator&) = default;

   private:
    const Pair* pair_ = nullptr;
    const std::uint32_t* generations_ = nullptr;
  };

  [[nodiscard]] std::size_t size() const { return pairs_->size(); }
  [[nodiscard]] bool empty() const { return pairs_->empty(); }
  [[nodiscard]] Iterator begin() const { return {pairs_->begin(), generations_}; }
  [[nodiscard]] Iterator end() const { return {pairs_->end(), generations_}; }
  [[nodiscard]] BodyPair operator[](std::size_t i) const {
    return *Iterator(pairs_->data() + i, generations_);
  }

  /// The same pairs as `BodyId::index` values.
  [[nodiscard]] std::span<const Pair> indices() const { return {pairs_->data(), size()}; }

  /// Puts the pairs in canonical order: by a.index, then by b.index.
  void sort() { pairs_->sort(); }

 private:
  friend class World;
  BodyPairs(PairList& pairs, const std::uint32_t* generations)
      : pairs_(&pairs), generations_(generations) {}

  PairList* pairs_;
  const std::uint32_t* generations_;
};

}  // namespace graze
