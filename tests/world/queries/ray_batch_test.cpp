// Batches of rays take their own way through a grid, and must give the same bits as single rays in
// a world that only scans.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "support/expect.hpp"
#include "support/samples.hpp"

namespace graze::test {
namespace {

/// Tiles on a lattice, with a heap of them that fills a chain of blocks, and a clearing of empty
/// cells. Rays between lattice points run along their edges, through their corners and between
/// them.
class TileYard {
 public:
  /// An odd number of rays leaves the last lot, and its last vector, partly empty.
  explicit TileYard(const Field& field, int rays = 701, int threads = 1) : field_(field) {
    worlds_.emplace_back(Options{.method = Method::naive});
    for (const Isa isa : supported_isas())
      worlds_.emplace_back(Options{.isa = isa, .threads = threads});
    const float unit = field.unit;
    for (World& world : worlds_) {
      for (const Box& box : {Box{0, 0, unit, unit}, Box{0, 0, 2 * unit, unit}, Box{0, 0, 0, unit},
                             Box{0, 0, 70 * unit, 70 * unit}}) {
        world.add_shape(box);
      }
      world.add_shape(Circle{unit});
    }
    for (int i = 0; i < 1200; ++i) {
      const Vec2 at = i < 40 ? spot(-22, -18) : spot(-50, 50);
      if (std::min(at.x, at.y) > field.origin + 10 * unit) continue;
      add({random_.pick({0U, 0U, 1U, 1U, 2U})}, {.position = at, .is_static = true});
    }
    for (int i = 0; i < rays; ++i) add_ray();
  }

  BodyId add(ShapeId shape, const Body& body) {
    BodyId id;
    for (World& world : worlds_) id = world.add_body(shape, body);
    return id;
  }

  Vec2 spot(int low, int high) {
    return {field_.origin + field_.unit * static_cast<float>(random_.between(low, high)),
            field_.origin + field_.unit * static_cast<float>(random_.between(low, high))};
  }

  void expect_batches_to_match(const Filter& filter = {}) const {
    const std::size_t count = from_x_.size();
    std::vector<CastHit> right(count);
    for (std::size_t i = 0; i < count; ++i) {
      right[i] = worlds_.front()
                     .cast_ray(ray(i), filter)
                     .value_or(CastHit{.body = {}, .t = INFINITY, .point = {}, .normal = {}});
    }
    using Bits = std::array<std::uint32_t, sizeof(CastHit) / sizeof(std::uint32_t)>;
    for (const World& world : std::span(worlds_).subspan(1)) {
      std::vector<CastHit> hits(count);
      std::vector<std::uint8_t> blocked(count);
      world.cast_rays({from_x_, from_y_, to_x_, to_y_}, hits, filter);
      world.rays_blocked({from_x_, from_y_, to_x_, to_y_}, blocked, filter);
      for (std::size_t i = 0; i < count; ++i) {
        ASSERT_EQ(std::bit_cast<Bits>(hits[i]), std::bit_cast<Bits>(right[i])) << "ray " << i;
        ASSERT_EQ(blocked[i], right[i].t <= 1 ? 1 : 0) << "ray " << i;
      }
    }
  }

 private:
  [[nodiscard]] Ray ray(std::size_t i) const {
    return {{from_x_[i], from_y_[i]}, {to_x_[i], to_y_[i]}};
  }

  /// The least step aside turns a ray that grazes a tile into one that barely hits or misses it.
  float nudged(float value) {
    return random_.one_in(3) ? std::nextafter(value, random_.pick({-INFINITY, INFINITY})) : value;
  }

  void add_ray() {
    const int reach = random_.pick({50, 50, 90});
    const Vec2 from = spot(-reach, reach);
    Vec2 to = spot(-reach, reach);
    if (random_.one_in(3)) {
      const float step = field_.unit * static_cast<float>(random_.between(-6, 6));
      to = {from.x + step, from.y + random_.pick({-step, step})};
    }
    if (random_.one_in(5)) to.x = from.x;
    if (random_.one_in(5)) to.y = from.y;
    from_x_.push_back(nudged(from.x));
    from_y_.push_back(nudged(from.y));
    to_x_.push_back(nudged(to.x));
    to_y_.push_back(nudged(to.y));
  }

  Field field_;
  Random random_{7};
  /// The first only scans, and the rest have an instruction set each.
  std::vector<World> worlds_;
  std::vector<float> from_x_, from_y_, to_x_, to_y_;
};

// Labels: slow
TEST(RayBatches, MatchSingleRaysAmongTilesAtAnyScale) {
  for (const Field& field : fields) {
    if (field.mixed) continue;
    SCOPED_TRACE(field.name);
    TileYard(field).expect_batches_to_match();
  }
}

// Here the margins are a fifth of a cell, so many rays may be in two cells at once.
// Labels: processor
TEST(RayBatches, MissNoCellBesideACorner) {
  TileYard({.name = "wide_margins", .origin = 0x1p20F, .unit = 1}, 12001).expect_batches_to_match();
}

// Three threads each sort a share of the rays, and the shares are not equal.
// Labels: threads
TEST(RayBatches, ThreadsShareTheSortingOfManyRays) {
  TileYard(fields[0], 25001, 3).expect_batches_to_match();
}

TEST(RayBatches, MatchSingleRaysWhereTheFirstBoxIsNotTheAnswer) {
  const Field& field = fields[0];
  TileYard yard(field);
  // This one is too large for the cells, so it lies in the chain that every ray reads.
  const BodyId slab = yard.add({3}, {.position = yard.spot(-30, -30), .is_static = true});
  yard.expect_batches_to_match();
  yard.expect_batches_to_match({.ignore = slab});

  // Circles and turned tiles do not fill their boxes.
  for (int i = 0; i < 60; ++i) {
    yard.add({4}, {.position = yard.spot(-50, 50), .is_static = true});
    yard.add({1}, {.position = yard.spot(-50, 50), .angle = 45, .is_static = true});
  }
  yard.expect_batches_to_match({.ignore = slab});

  // Bodies that may move are in a second index.
  for (int i = 0; i < 100; ++i) yard.add({0}, {.position = yard.spot(-50, 50)});
  yard.expect_batches_to_match();
}

}  // namespace
}  // namespace graze::test
