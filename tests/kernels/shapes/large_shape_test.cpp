// Shapes that have an index, against rational arithmetic. They are shaped to defeat a tree of
// boxes.

#include <cmath>

#include "collide/cast.hpp"
#include "collide/overlap.hpp"
#include "graze/batch.hpp"
#include "support/expect.hpp"
#include "support/oracle.hpp"
#include "support/placed_items.hpp"

namespace graze::test {
namespace {

Vec2 lattice_point(Random& random, int low, int high) {
  return {static_cast<float>(random.between(low, high)),
          static_cast<float>(random.between(low, high))};
}

Polygon::Ring comb_ring(Random& random) {
  Polygon::Ring ring{{240, -2}, {0, -2}};
  for (int tooth = 0; tooth < 120; ++tooth) {
    const auto x = static_cast<float>(2 * tooth);
    const auto top = static_cast<float>(random.between(100, 240));
    ring.insert(ring.end(), {{x, top}, {x + 1, top}, {x + 1, 0}, {x + 2, 0}});
  }
  return ring;
}

Polygon::Ring spiral_ring() {
  Polygon::Ring ring(600);
  for (std::size_t i = 0; i < 300; ++i) {
    const double angle = 0.5 * static_cast<double>(i);
    const auto at = [&](double radius) {
      return Vec2{static_cast<float>(std::round(120 + radius * std::cos(angle))),
                  static_cast<float>(std::round(120 + radius * std::sin(angle)))};
    };
    ring[i] = at(4 + 0.75 * angle);
    ring[599 - i] = at(2 + 0.75 * angle);
  }
  return ring;
}

Polygon::Ring small_ring(Random& random) {
  const Vec2 at = lattice_point(random, 0, 240);
  Polygon::Ring ring;
  for (int i = 0; i < 3; ++i) {
    const Vec2 offset = lattice_point(random, -30, 30);
    ring.push_back({at.x + offset.x, at.y + offset.y});
  }
  return ring;
}

Polygon awkward_polygon(std::string_view kind, Random& random) {
  if (kind == "comb") return Polygon(comb_ring(random));
  if (kind == "crossed_combs") {
    Polygon::Ring lying = comb_ring(random);
    for (Vec2& vertex : lying) std::swap(vertex.x, vertex.y);
    return Polygon::from_parts({{comb_ring(random), lying}});
  }
  if (kind == "spiral") return Polygon(spiral_ring());
  Polygon::Ring scribble;
  for (int i = 0; i < 450; ++i) scribble.push_back(lattice_point(random, 0, 240));
  if (kind == "scribble") return Polygon(scribble);
  std::vector<Polygon::Part> parts{{{{0, 0}, {240, 0}, {240, 240}, {0, 240}}}};
  if (kind == "parts") parts = {{comb_ring(random)}, {spiral_ring()}};
  for (int i = 0; i < 200; ++i) {
    if (kind == "parts" && i % 4 == 0) parts.push_back({small_ring(random)});
    if (kind == "holes") parts[0].push_back(small_ring(random));
  }
  return Polygon::from_parts(parts);
}

class LargeShape : public testing::TestWithParam<std::string_view> {
 protected:
  /// A lattice point, a vertex, or the middle of an edge.
  Vec2 hard_point() {
    if (random.one_in(2)) return lattice_point(random, -3, 243);
    const Polygon::Part& part = polygon.parts()[random.below(polygon.parts().size())];
    const Polygon::Ring& ring = part[random.below(part.size())];
    const std::size_t i = random.below(ring.size());
    const Vec2 next = ring[(i + random.below(2)) % ring.size()];
    const Vec2 point{(ring[i].x + next.x) / 2, (ring[i].y + next.y) / 2};
    return random.one_in(2) ? point : Vec2{point.x + random.pick({-1.0F, 1e-5F}), point.y};
  }

  Random random{30};
  Polygon polygon = awkward_polygon(GetParam(), random);
  const std::vector<Transform> transforms{{},
                                          {{7, -3}, 90, {-1, 2}},
                                          {{1e5F, 0.3F}, 33, {0.7F, -1.3F}},
                                          {{-4e6F, 4e6F}, 200, {1, 1}},
                                          {{1, 1}, 10, {0, 1}}};
};

// Labels: slow
TEST_P(LargeShape, HoldsTheRightPointsAtAnyPose) {
  std::size_t held = 0;
  constexpr std::size_t per_pose = 50;
  for (const Transform& transform : transforms) {
    detail::ShapeStore store;
    const detail::PlacedShape shape = placed_in(store, {polygon, transform});
    const Shape placed = place(polygon, transform);
    for (std::size_t i = 0; i < per_pose; ++i) {
      const Vec2 point = detail::place(hard_point(), shape.pose);
      const bool inside = agreed_answer([&](const detail::KernelTable& kernels) {
        detail::OutlineScratch scratch;
        return kernels.outline_contains(shape.outline(kernels, scratch), point);
      });
      ASSERT_EQ(inside, oracle::touch(Point{point}, placed)) << point << " at " << transform.angle;
      held += std::size_t{inside};
    }
  }
  EXPECT_GT(held, per_pose);
  EXPECT_LT(held, (transforms.size() - 1) * per_pose + per_pose / 2);
}

/// A point, a circle, a capsule, a box or two triangles, at about a spot.
Shape small_shape_at(Vec2 at, Random& random) {
  const auto nearby = [&] {
    const Vec2 way = lattice_point(random, -3, 3);
    return Vec2{at.x + way.x, at.y + way.y};
  };
  switch (random.below(4)) {
    case 0:
      return Circle{random.pick({0.0F, 1.0F, 2.0F}), at};
    case 1:
      return Capsule{at, nearby(), random.pick({0.0F, 1.0F})};
    case 2:
      return detail::box_around(at, nearby());
    default:
      return Polygon::from_parts(
          {{{at, {at.x + 1, at.y}, {at.x, at.y + 1}}},
           {{{at.x + 4, at.y - 5}, {at.x + 5, at.y - 5}, {at.x + 4, at.y - 4}}}});
  }
}

// Its strips are 6 wide, so many of the points lie where two of them meet. Its sides and bottom are
// long enough to get runs of their own.
TEST(Landscape, TouchesTheRightSmallShapes) {
  Random random(31);
  Polygon::Ring ring{{198, -40}, {0, -40}};
  for (int x = 0; x <= 198; ++x) {
    ring.push_back({static_cast<float>(x), static_cast<float>(random.between(0, 2))});
  }
  const std::vector<Transform> transforms{
      {}, {{0.1F, 3}}, {{-5e6F, 1e6F}}, {{7, -3}, 90, {-1, 1}}, {{1e4F, 0.3F}, 200}};
  for (const Shape& landscape : {Shape(Polygon(ring)), Shape(Chain{{ring}, 1})}) {
    std::size_t hits = 0;
    constexpr std::size_t per_pose = 100;
    for (const Transform& transform : transforms) {
      detail::ShapeStore store;
      const detail::PlacedShape ground = placed_in(store, {landscape, transform});
      ASSERT_NE(store[0].index->strips.starts, nullptr);
      const Shape placed = place(landscape, transform);
      for (std::size_t i = 0; i < per_pose; ++i) {
        const Vec2 side{random.pick({0.0F, 102.0F, 198.0F}), random.pick({0.0F, 0.0F, -40.0F})};
        const Vec2 offset = lattice_point(random, -6, 6);
        const Vec2 at = detail::place({side.x + offset.x, side.y + offset.y}, ground.pose);
        const Shape shape = small_shape_at(at, random);
        detail::ShapeStore other_store;
        const detail::PlacedShape other = placed_in(other_store, {shape, {}});
        const bool touch = agreed_answer([&](const detail::KernelTable& kernels) {
          const auto* circle = std::get_if<Circle>(&shape);
          return circle != nullptr ? detail::overlap(kernels, *circle, ground)
                                   : detail::overlap(kernels, other, ground);
        });
        ASSERT_EQ(touch, oracle::touch(shape, placed)) << at << " at " << transform.angle;
        hits += std::size_t{touch};
      }
    }
    EXPECT_GT(hits, per_pose);
    EXPECT_LT(hits, (transforms.size() - 1) * per_pose);
  }
}

// The plain crossing count has been checked against the oracle, and is quick enough for many
// points.
TEST_P(LargeShape, GivesABatchOfPointsTheAnswersOfAPlainCount) {
  std::vector<float> xs;
  std::vector<float> ys;
  for (int i = 0; i < 10'000; ++i) {
    const Vec2 point = hard_point();
    xs.push_back(point.x);
    ys.push_back(point.y);
  }
  detail::OutlineStore store;
  const detail::Outline plain = store.view(store.add(polygon));
  for (const Isa isa : supported_isas()) {
    std::vector<std::uint8_t> inside(xs.size());
    points_in_polygon(polygon, xs, ys, inside, {isa});
    for (std::size_t i = 0; i < xs.size(); ++i) {
      const Vec2 point{xs[i], ys[i]};
      ASSERT_EQ(inside[i] != 0, detail::kernels_for(Isa::best).outline_contains(plain, point))
          << point;
    }
  }
}

TEST_P(LargeShape, HasTightBoundsAtAnyPose) {
  for (const Transform& transform : transforms) {
    detail::ShapeStore store;
    const detail::PlacedShape shape = placed_in(store, {polygon, transform});
    const Box box =
        agreed_answer([&](const detail::KernelTable& kernels) { return shape.bounds(kernels); });
    EXPECT_EQ(box, bounds(place(polygon, transform)));
  }
}

TEST_P(LargeShape, IsCastAgainstItsLike) {
  const Item target{polygon, transforms[1]};
  const Item caster{awkward_polygon("spiral", random), {{600, -250}, 20}, {-900, 50}};
  detail::ShapeStore store;
  const detail::PlacedShape a = placed_in(store, caster);
  const detail::PlacedShape b = placed_in(store, target);
  const float t = agreed_answer([&](const detail::KernelTable& kernels) {
    return detail::cast_shape(kernels, a, caster.motion, b).t;
  });
  ASSERT_TRUE(t > 0 && t < 1);
  for (const float share : {0.9999F, 1.0001F}) {
    Item stopped = caster;
    stopped.transform.position = {600 - 900 * t * share, -250 + 50 * t * share};
    const detail::PlacedShape there = placed_in(store, stopped);
    EXPECT_EQ(oracle::touch(stopped.placed(), target.placed()), share > 1);
    EXPECT_EQ(
        agreed_answer([&](const detail::KernelTable& k) { return detail::overlap(k, there, b); }),
        share > 1);
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, LargeShape,
                         testing::Values("comb", "crossed_combs", "spiral", "scribble", "holes",
                                         "parts"),
                         [](const auto& test) { return std::string(test.param); });

}  // namespace
}  // namespace graze::test
