// Single casts, rays and distances against rational arithmetic, on every instruction set.

#include "collide/cast.hpp"

#include <bit>
#include <cmath>

#include "collide/distance.hpp"
#include "collide/overlap.hpp"
#include "support/expect.hpp"
#include "support/oracle.hpp"
#include "support/placed_items.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

using detail::KernelTable;
using detail::NearestPoint;
using detail::Path;
using detail::PlacedShape;
using detail::ShapeHit;
using detail::ShapeStore;

auto bits_of_hit(const ShapeHit& hit) { return std::bit_cast<std::array<std::uint32_t, 6>>(hit); }

ShapeHit hit_of(const Item& caster, const Item& target, float max_t = 1) {
  ShapeStore store;
  const PlacedShape a = placed_in(store, caster);
  const PlacedShape b = placed_in(store, target);
  const auto ask = [&](const KernelTable& kernels) {
    return detail::cast_shape(kernels, a, caster.motion, b, target.motion, max_t);
  };
  return agreed_answer(ask, bits_of_hit);
}

ShapeHit hit_of_ray(Vec2 from, Vec2 to, const Item& target) {
  ShapeStore store;
  const PlacedShape shape = placed_in(store, target);
  const Path ray = Path::of_ray(from, to);
  const auto ask = [&](const KernelTable& kernels) {
    return detail::cast_ray(kernels, ray, shape);
  };
  return agreed_answer(ask, bits_of_hit);
}

bool has_radius(const Shape& shape) {
  ShapeStore store;
  return store.at(store.add(shape)).extent.radius > 0;
}

bool touches_by(oracle::Sweep sweep, double t) {
  sweep.to = t;
  return oracle::touch(sweep);
}

/// Checks hit or miss, and that the time is the nearest float32 where no shape has a radius.
void expect_right_time(const ShapeHit& hit, const oracle::Sweep& sweep, bool is_sharp) {
  ASSERT_EQ(hit.is_hit(), oracle::touch(sweep)) << hit.t;
  if (!hit.is_hit()) return;
  EXPECT_NEAR(std::hypot(hit.normal.x, hit.normal.y), 1, 1e-6);
  if (oracle::touch(sweep.shape, sweep.other)) {
    EXPECT_EQ(hit.t, 0);
  } else if (is_sharp) {
    const double below = (double{hit.t} + std::nextafter(hit.t, 0.0F)) / 2;
    const double above = (double{hit.t} + std::nextafter(hit.t, 1.0F)) / 2;
    EXPECT_FALSE(touches_by(sweep, below)) << hit.t << " is late";
    EXPECT_TRUE(touches_by(sweep, above)) << hit.t << " is early";
  }
}

/// The end of one of a shape's edges.
Vec2 some_vertex(const Item& item, Random& random) {
  ShapeStore store;
  detail::OutlineScratch scratch;
  const detail::Outline outline =
      placed_in(store, item).outline(detail::kernels_for(Isa::best), scratch);
  return detail::edge_at(outline, random.below(outline.edge_count)).b;
}

/// Whether a ray starts within rounding of a shape, or lies exactly along one of its edges.
bool may_skim(const Ray& ray, const Item& item) {
  const auto [from, to] = ray;
  const float length = std::abs(to.x - from.x) + std::abs(to.y - from.y);
  const float size =
      std::max(std::abs(from.x), std::abs(from.y)) + std::min(length, 1.0F) / 16 + 0x1p-126F;
  if (oracle::touch(Circle{size * 0x1p-21F, from}, item.placed())) return true;
  ShapeStore store;
  detail::OutlineScratch scratch;
  const detail::Outline outline =
      placed_in(store, item).outline(detail::kernels_for(Isa::best), scratch);
  for (std::size_t i = 0; i < outline.edge_count; ++i) {
    const Capsule edge = detail::edge_at(outline, i);
    if (edge.a != edge.b && detail::exact::turn(from, to, edge.a, edge.b) == 0) return true;
  }
  return false;
}

class OneAtATime : public testing::TestWithParam<std::size_t> {
 protected:
  Sampler sampler{fields[GetParam()], 200 + GetParam()};
};

// Labels: slow
TEST_P(OneAtATime, CastsAgreeWithTheOracleOnEveryPairOfKinds) {
  int late_hits = 0;
  for (const Kind a : kinds) {
    for (const Kind b : kinds) {
      const int count = a == Kind::large ? int{b != Kind::large} : b == Kind::large ? 1 : 5;
      for (int i = 0; i < count && !HasFailure(); ++i) {
        ItemPair pair{sampler.item(a), sampler.item(b)};
        pair.a.motion = sampler.motion();
        pair.b.motion = sampler.motion();
        SCOPED_TRACE(describe(pair));
        const ShapeHit hit = hit_of(pair.a, pair.b);
        expect_right_time(hit, {pair.a.placed(), pair.a.motion, pair.b.placed(), pair.b.motion},
                          !has_radius(pair.a.shape) && !has_radius(pair.b.shape));

        ShapeStore store;
        const PlacedShape first = placed_in(store, pair.a);
        const PlacedShape second = placed_in(store, pair.b);
        EXPECT_EQ(
            agreed_answer([&](const KernelTable& k) { return detail::overlap(k, first, second); }),
            oracle::touch(pair.a.placed(), pair.b.placed()));
        if (!hit.is_hit() || hit.t == 0) continue;
        ++late_hits;
        EXPECT_EQ(bits_of_hit(hit_of(pair.a, pair.b, hit.t)), bits_of_hit(hit));
        EXPECT_FALSE(hit_of(pair.a, pair.b, std::nextafter(hit.t, 0.0F)).is_hit());
      }
    }
  }
  EXPECT_GT(late_hits, 5);
}

// Rays that end at vertices pass through corners and run along edges.
// Labels: slow
TEST_P(OneAtATime, RaysAgreeWithTheOracle) {
  int late_hits = 0;
  int misses = 0;
  for (const Kind kind : kinds) {
    for (int i = 0; i < (kind == Kind::large ? 8 : 60) && !HasFailure(); ++i) {
      const Item item = sampler.item(kind);
      const Vec2 from = sampler.point(12);
      Vec2 to = i % 3 == 0 ? some_vertex(item, sampler.random()) : sampler.point(12);
      if (i % 4 == 1) to.y = from.y;
      if (i % 20 == 2) to = from;
      SCOPED_TRACE(describe({{Capsule{from, to}}, item}));
      const ShapeHit hit = hit_of_ray(from, to, item);
      expect_right_time(hit, {Point{from}, to, item.placed(), from}, !has_radius(item.shape));
      World world;
      add(world, item.shape, body_of(item));
      if (world.cast_ray({from, to}).has_value() != hit.is_hit()) {
        EXPECT_TRUE(hit.is_hit() && may_skim({from, to}, item));
      }
      late_hits += int{hit.is_hit() && hit.t > 0};
      misses += int{!hit.is_hit()};
    }
  }
  EXPECT_GT(late_hits, 100);
  EXPECT_GT(misses, 100);
}

// Labels: slow
TEST_P(OneAtATime, DistancesAgreeWithTheOracle) {
  const auto bits_of = [](NearestPoint near) {
    return std::bit_cast<std::array<std::uint32_t, 3>>(near);
  };
  for (const Kind kind : kinds) {
    for (int i = 0; i < (kind == Kind::large ? 4 : 20) && !HasFailure(); ++i) {
      const Item item = sampler.item(kind);
      const Vec2 from = sampler.point(9);
      SCOPED_TRACE(describe({{Point{from}}, item}));
      ShapeStore store;
      const PlacedShape shape = placed_in(store, item);
      const auto nearest = [&](float limit) {
        return agreed_answer(
            [&](const KernelTable& k) { return detail::nearest_point(k, from, shape, limit); },
            bits_of);
      };
      const float distance = nearest(INFINITY).distance;
      ASSERT_EQ(distance == 0, oracle::touch(Point{from}, item.placed()));
      for (const float limit :
           {std::nextafter(distance, 0.0F), distance, std::nextafter(distance, INFINITY)}) {
        EXPECT_EQ(nearest(limit).distance <= limit,
                  oracle::touch(Circle{limit, from}, item.placed()));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Fields, OneAtATime, testing::Range<std::size_t>(0, fields.size()),
                         [](const auto& test) { return fields[test.param].name; });

Shape moved(const Shape& shape, Vec2 way, float share) {
  return place(shape, {{way.x * share, way.y * share}});
}

TEST(Casts, StopAtTheFirstContactWithAPointOnBothShapes) {
  constexpr double near = 1e-3;
  Sampler sampler(fields[0], 20);
  int late_hits = 0;
  for (std::size_t i = 0; i < 1500 && !HasFailure(); ++i) {
    ItemPair pair{sampler.item(kinds[i % 10]), sampler.item(kinds[i / 10 % 10])};
    pair.a.motion = sampler.motion();
    pair.b.motion = sampler.motion();
    SCOPED_TRACE(describe(pair));
    const ShapeHit hit = hit_of(pair.a, pair.b);
    if (!hit.is_hit()) continue;
    const Shape caster = moved(pair.a.placed(), pair.a.motion, hit.t);
    const Shape target = moved(pair.b.placed(), pair.b.motion, hit.t);
    EXPECT_LT(oracle::gap(Point{hit.point}, caster), near) << hit.point;
    EXPECT_LT(oracle::gap(Point{hit.point}, target), near) << hit.point;
    if (hit.t == 0) continue;
    ++late_hits;
    const Vec2 way{pair.a.motion.x - pair.b.motion.x, pair.a.motion.y - pair.b.motion.y};
    EXPECT_LT(hit.normal.x * way.x + hit.normal.y * way.y, near) << hit.normal;
    const double before = hit.t - 0.01;
    if (before < 0) continue;
    EXPECT_FALSE(
        touches_by({pair.a.placed(), pair.a.motion, pair.b.placed(), pair.b.motion}, before));
  }
  EXPECT_GT(late_hits, 100);
}

TEST(Casts, FindTheNearestPointOfAShape) {
  Sampler sampler(fields[0], 21);
  for (std::size_t i = 0; i < 330; ++i) {
    const Item item = sampler.item(kinds[i % kinds.size()]);
    const Vec2 from = sampler.point(12);
    ShapeStore store;
    const NearestPoint nearest = detail::nearest_point(detail::kernels_for(Isa::best), from,
                                                       placed_in(store, item), INFINITY);
    EXPECT_NEAR(nearest.distance, std::max(oracle::gap(Point{from}, item.placed()), 0.0), 1e-4);
    EXPECT_NEAR(nearest.distance, std::hypot(nearest.point.x - from.x, nearest.point.y - from.y),
                1e-4);
    EXPECT_LT(oracle::gap(Point{nearest.point}, item.placed()), 1e-4);
  }
}

TEST(Casts, FindTheDistanceBetweenTwoShapes) {
  Sampler sampler(fields[0], 23);
  for (std::size_t i = 0; i < 240 && !HasFailure(); ++i) {
    const ItemPair pair{sampler.item(kinds[i % kinds.size()]), sampler.item(kinds[i / 12 % 10])};
    SCOPED_TRACE(describe(pair));
    World world;
    const BodyId a = add(world, pair.a.shape, body_of(pair.a));
    const Distance gap = world.distance(a, add(world, pair.b.shape, body_of(pair.b)));
    EXPECT_EQ(gap.distance == 0, oracle::touch(pair.a.placed(), pair.b.placed()));
    EXPECT_NEAR(gap.distance, std::max(oracle::gap(pair.a.placed(), pair.b.placed()), 0.0), 1e-4);
    EXPECT_NEAR(gap.distance, std::hypot(gap.on_a.x - gap.on_b.x, gap.on_a.y - gap.on_b.y), 1e-4);
    EXPECT_LT(oracle::gap(Point{gap.on_a}, pair.a.placed()), 1e-4);
    EXPECT_LT(oracle::gap(Point{gap.on_b}, pair.b.placed()), 1e-4);
  }
}

// A World may pass a body that a cast touches only if the cast would miss it from a few slops
// aside.
TEST(Casts, AWorldHitsAllThatIsTouchedButForWhatIsSkimmed) {
  Sampler sampler(fields[0], 24);
  int hits = 0;
  int skims = 0;
  for (std::size_t i = 0; i < 2500 && !HasFailure(); ++i) {
    ItemPair pair{sampler.item(kinds[i % 10]), sampler.item(kinds[i / 10 % 10])};
    pair.a.motion = sampler.motion();
    SCOPED_TRACE(describe(pair));
    World world;
    add(world, pair.b.shape, body_of(pair.b));
    const std::optional<CastHit> hit = world.cast_shape(
        world.add_shape(pair.a.shape), transform_of(body_of(pair.a)), pair.a.motion);
    const Shape caster = pair.a.placed();
    const Shape target = pair.b.placed();
    const bool touches = oracle::touch({caster, pair.a.motion, target, {}});
    ASSERT_TRUE(touches || !hit);
    hits += int{hit.has_value()};
    if (hit || !touches) continue;
    ++skims;
    const Vec2 way = detail::rounded(detail::unit(detail::widen(pair.a.motion)));
    const auto misses_from = [&](float side) {
      const Vec2 shift{4 * way.x - side * way.y, 4 * way.y + side * way.x};
      return !oracle::touch({moved(caster, shift, 3e-4F), pair.a.motion, target, {}});
    };
    EXPECT_TRUE(misses_from(1) || misses_from(-1));
  }
  EXPECT_GT(hits, 500);
  EXPECT_GT(skims, 3);
}

Polygon polygon_of(const Box& box) {
  const std::array<Vec2, 4> corners = detail::corners_of(box);
  return Polygon({corners.begin(), corners.end()});
}

TEST(Casts, GiveAbuttingTilesOneTime) {
  Random random(22);
  for (int i = 0; i < 300; ++i) {
    const float seam = i % 2 == 0 ? 3 : 1'000'003;
    const Vec2 step{static_cast<float>(random.between(-9, 9)),
                    static_cast<float>(random.between(1, 9))};
    const Vec2 from{seam + 3 * step.x, 3 * step.y};
    const Vec2 to{seam - 4 * step.x, -4 * step.y};
    const Box left{seam - 1, -1, seam, 0};
    const Box right{seam, -5, seam + 7, 0};
    for (const Shape& tile :
         {Shape{left}, Shape{right}, Shape{polygon_of(left)}, Shape{polygon_of(right)}}) {
      const ShapeHit ray = hit_of_ray(from, to, {tile});
      EXPECT_EQ(ray.t, 3.0F / 7);
      EXPECT_EQ(ray.point, (Vec2{seam, 0}));
      const ShapeHit ball =
          hit_of({Circle{0.5F}, {{from.x, from.y + 0.5F}}, {to.x - from.x, to.y - from.y}}, {tile});
      EXPECT_EQ(ball.t, 3.0F / 7);
      EXPECT_EQ(ball.normal, (Vec2{0, 1}));
    }
  }
}

TEST(Casts, GiveTheNormalOfTheSurfaceThatWasHit) {
  const Box block{0, 0, 2, 2};
  for (const Shape& shape : {Shape{block}, Shape{polygon_of(block)}}) {
    EXPECT_EQ(hit_of_ray({-2, 1}, {2, 1.5F}, {shape}).normal, (Vec2{-1, 0}));
    EXPECT_EQ(hit_of_ray({1, -2}, {1, 9}, {shape}).normal, (Vec2{0, -1}));
    // A ray along the top meets the side.
    EXPECT_EQ(hit_of_ray({5, 2}, {-5, 2}, {shape}).normal, (Vec2{1, 0}));
    // The corners line up, and the motion is mostly sideways, but it is the top that stops it.
    const ShapeHit landing = hit_of({shape, {{-8, 3}}, {16, -2}}, {shape});
    EXPECT_EQ(landing.t, 0.5F);
    EXPECT_EQ(landing.normal, (Vec2{0, 1}));
    const ShapeHit inside = hit_of_ray({1, 1}, {1, 5}, {shape});
    EXPECT_EQ(inside.t, 0);
    EXPECT_EQ(inside.point, (Vec2{1, 1}));
    EXPECT_EQ(inside.normal, (Vec2{0, -1}));
  }
  for (const Shape& round : {Shape{Circle{5}}, Shape{Capsule{{0, 0}, {9, 0}, 5}}}) {
    const ShapeHit hit = hit_of_ray({-1e6F, 3}, {1e6F, 3}, {round});
    EXPECT_EQ(hit.point, (Vec2{std::nextafter(-4.0F, -5.0F), std::nextafter(3.0F, 4.0F)}));
    EXPECT_EQ(hit.normal, (Vec2{-0.8F, 0.6F}));
  }
  const ShapeHit on_spike =
      hit_of({block, {{-1, 5}}, {0, -8}}, {Polygon({{-1, 0}, {1, 0}, {0, 1}})});
  EXPECT_EQ(on_spike.point, (Vec2{0, 1}));
  EXPECT_EQ(on_spike.normal, (Vec2{0, 1}));
}

}  // namespace
}  // namespace graze::test
