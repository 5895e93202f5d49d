#pragma once

// Filling a World, and reading its answers in forms that can be compared.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "graze/world.hpp"
#include "support/batches.hpp"
#include "support/samples.hpp"

namespace graze::test {

/// Every supported instruction set with every method, on one thread.
std::vector<Options> every_isa_and_method();
std::string describe(const Options& options);

BodyId add(World& world, const Shape& shape, const Body& body = {});
/// The item's motion becomes the velocity.
Body body_of(const Item& item);
Transform transform_of(const Body& body);

/// The colliding pairs, in canonical order.
std::vector<Pair> pairs_of(World& world);

enum class Call { collide, sweep };

/// Tests pairs in a World, 32 at a time so that lanes fill, each pair on a layer of its own. The
/// second item of every third pair is static, unless it moves.
Times run_in_world(Call call, std::span<const ItemPair> pairs, const Options& options = {});

/// Bodies of every kind on a half-unit lattice, some of them static, disabled or filtered.
struct Crowd {
  std::vector<Shape> shapes;
  std::vector<ShapeId> shape_ids;
  std::vector<Body> bodies;

  Crowd(std::size_t count, std::uint64_t seed, std::span<const Kind> of_kinds = kinds);
  /// The world must be empty.
  std::vector<BodyId> add_to(World& world) const;
  [[nodiscard]] Shape placed(std::size_t i) const;
};

/// An order-sensitive hash of every bit that it is given.
class Hash {
 public:
  Hash& operator<<(std::uint32_t word);
  Hash& operator<<(float value);
  Hash& operator<<(Vec2 v) { return *this << v.x << v.y; }
  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

/// Hashes the pairs, contacts, impacts and a query, then steps and hashes the bodies.
std::uint64_t play(World& world, std::span<const BodyId> ids, int frames);

}  // namespace graze::test
