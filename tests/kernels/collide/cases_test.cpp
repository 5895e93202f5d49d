// One small case for each kind of fault that users of other collision libraries have reported.
// The answers were checked in rational arithmetic.

// Labels of this file: processor

#include <algorithm>
#include <optional>

#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

Polygon polygon(Polygon::Ring ring) { return Polygon(std::move(ring)); }
Polygon square(float low, float high) {
  return polygon({{low, low}, {high, low}, {high, high}, {low, high}});
}

// A polygon from every start vertex and in both directions; any other shape as it is.
std::vector<Shape> spellings(const Shape& shape) {
  const auto* held = std::get_if<Polygon>(&shape);
  if (held == nullptr) return {shape};
  std::vector<Shape> all;
  std::vector<Polygon::Part> parts = held->parts();
  Polygon::Ring& ring = parts[0][0];
  for (std::size_t i = 0; i < 2 * ring.size(); ++i) {
    if (i == ring.size()) std::reverse(ring.begin(), ring.end());
    std::rotate(ring.begin(), ring.begin() + 1, ring.end());
    all.emplace_back(Polygon::from_parts(parts));
  }
  return all;
}

std::optional<Kernel> kernel_for(const Shape& a, const Shape& b) {
  const auto one_ring = [](const Shape& shape) {
    return std::holds_alternative<Polygon>(shape) &&
           std::get<Polygon>(shape).parts()[0].size() == 1;
  };
  if (std::holds_alternative<Point>(a) && std::holds_alternative<Polygon>(b)) return Kernel::points;
  if (one_ring(a) && one_ring(b)) return Kernel::polygons;
  if (a.index() != b.index()) return std::nullopt;
  if (std::holds_alternative<Circle>(a)) return Kernel::circles;
  if (std::holds_alternative<Capsule>(a)) return Kernel::capsules;
  return std::nullopt;
}

// Checks every spelling, in both orders, on every instruction set, in a World and in a batch.
testing::AssertionResult answer_is(float right, const Shape& a, const Shape& b) {
  std::vector<ItemPair> pairs;
  for (const Shape& first : spellings(a)) {
    for (const Shape& second : spellings(b)) {
      pairs.push_back({{first}, {second}});
      pairs.push_back({{second}, {first}});
    }
  }
  for (const Isa isa : supported_isas()) {
    const Times times = run_in_world(Call::collide, pairs, {.isa = isa});
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto kernel = kernel_for(pairs[i].a.shape, pairs[i].b.shape);
      const bool batch_wrong = kernel && run_batch(*kernel, {&pairs[i], 1}, {isa})[0] != right;
      if (times[i] != right || batch_wrong) {
        return testing::AssertionFailure()
               << (batch_wrong ? "batch, " : "world, ") << name(isa) << describe(pairs[i]);
      }
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult hits(const Shape& a, const Shape& b) { return answer_is(0, a, b); }
testing::AssertionResult misses(const Shape& a, const Shape& b) { return answer_is(miss, a, b); }

struct Points {
  std::vector<Vec2> inside_or_on;
  std::vector<Vec2> outside;
};

void expect_points(const Shape& shape, const Points& points) {
  for (const Vec2 at : points.inside_or_on) EXPECT_TRUE(hits(Point{at}, shape));
  for (const Vec2 at : points.outside) EXPECT_TRUE(misses(Point{at}, shape));
}

// Two circles, each with its motion, and the time at which they first touch.
void expect_sweep(Circle a, Vec2 a_motion, Circle b, Vec2 b_motion, float right) {
  const std::vector<ItemPair> pairs{{{a, {}, a_motion}, {b, {}, b_motion}},
                                    {{b, {}, b_motion}, {a, {}, a_motion}}};
  for (const Isa isa : supported_isas()) {
    SCOPED_TRACE(std::string(name(isa)) + describe(pairs[0]));
    EXPECT_EQ(run_batch(Kernel::sweeps, pairs, {isa}), Times(2, right));
    EXPECT_EQ(run_in_world(Call::sweep, pairs, {.isa = isa}), Times(2, right));
  }
}

// From Davideddu's article on polygon collisions in Kivy games.
Polygon cloud20() {
  return polygon({{0, 85},    {70, 170},  {118, 172}, {160, 135}, {204, 204},
                  {255, 204}, {296, 135}, {306, 153}, {340, 153}, {391, 82},
                  {391, 50},  {306, 0},   {272, 0},   {252, 33},  {220, 33},
                  {200, 0},   {170, 0},   {125, 50},  {66, 15},   {0, 50}});
}

TEST(Cases, RayThroughAVertex) {
  expect_points(polygon({{3, -5}, {11, 2}, {3, 9}, {-6, 2}}),
                {{{4, 2}}, {{-7, 2}, {-2, 9}, {-2, -5}}});
  expect_points(polygon({{0, 0}, {14, 0}, {14, 9}, {7, 3}, {0, 9}}), {{{2, 3}, {7, 3}}, {{7, 9}}});
}

TEST(Cases, HorizontalEdges) {
  expect_points(polygon({{0, 0}, {13, 0}, {13, 3}, {6, 3}, {6, 7}, {0, 7}}),
                {{{2, 3}, {9, 3}, {3, 7}, {3, 0}}, {{-1, 3}, {9, 7}}});
}

TEST(Cases, BoundaryPointsAndWinding) {
  expect_points(polygon({{1, 1}, {13, 1}, {1, 10}}),
                {{{1, 4}, {5, 1}, {5, 7}, {13, 1}, {5, 6.9999995F}}, {{5, 7.0000005F}}});
  EXPECT_TRUE(hits(square(0, 3), square(3, 7)));
  EXPECT_TRUE(misses(square(0, 3), polygon({{3.0000002F, 0}, {7, 0}, {7, 3}, {3.0000002F, 3}})));
  EXPECT_TRUE(hits(Circle{6}, Circle{7, {5, 12}}));
}

TEST(Cases, ContainmentWithoutCrossing) {
  EXPECT_TRUE(hits(square(-9, 9), polygon({{1, 1}, {3, 1}, {2, 4}})));
  EXPECT_TRUE(hits(Circle{0.5F, {1, 2}}, square(-9, 9)));
  const Polygon cup = polygon({{0, 0}, {11, 0}, {11, 9}, {8, 9}, {8, 2}, {3, 2}, {3, 9}, {0, 9}});
  EXPECT_TRUE(misses(cup, square(4, 7)));
}

TEST(Cases, CrossingWithoutContainment) {
  EXPECT_TRUE(hits(polygon({{-7, 2}, {15, 2}, {15, 3}, {-7, 3}}),
                   polygon({{9, -1}, {10, -1}, {10, 19}, {9, 19}})));
  EXPECT_TRUE(hits(polygon({{0, 0}, {12, 0}, {6, 9}}), polygon({{0, 6}, {12, 6}, {6, -3}})));
}

TEST(Cases, RepeatedAndCollinearVertices) {
  const Polygon repeats = polygon({{0, 0}, {3, 0}, {3, 0}, {7, 0}, {7, 5}, {0, 5}, {0, 0}});
  expect_points(repeats, {{{3, 2}, {3, 0}}, {{9, 0}}});
  EXPECT_TRUE(misses(Circle{3, {40, 40}}, repeats));
  EXPECT_TRUE(misses(Circle{3, {30, 2}}, polygon({{1, 2}, {9, 2}, {9, 2}, {1, 2}})));
  EXPECT_TRUE(misses(polygon({{0, 0}, {1, 1}, {2, 2}}), polygon({{4, 4}, {5, 5}, {7, 7}})));
}

TEST(Cases, Holes) {
  const Polygon frame =
      Polygon::from_parts({{square(0, 18).parts()[0][0], square(5, 13).parts()[0][0]}});
  expect_points(frame, {{{5, 9}, {2, 5}}, {{9, 9}}});
  EXPECT_TRUE(misses(frame, Box{7, 7, 11, 11}));
  EXPECT_TRUE(hits(frame, Box{7, 7, 13, 11}));
}

TEST(Cases, OverlappingPartsAreAUnion) {
  expect_points(Polygon::from_parts({square(0, 6).parts()[0], square(3, 9).parts()[0]}),
                {{{1, 1}, {4, 5}, {8, 8}}, {{1, 8}}});
}

TEST(Cases, FarFromTheOrigin) {
  expect_points(
      polygon({{65536, 65536}, {65536.5F, 65536}, {65536, 65536.5F}}),
      {{{65536.125F, 65536.125F}, {65536.25F, 65536.25F}}, {{65536.25F, 65536.2578125F}}});
  EXPECT_TRUE(misses(Point{{8192, 8191}}, polygon({{0, 0}, {8193, 8192}, {0, 8192}})));
  EXPECT_TRUE(misses(Circle{2048}, Circle{2048, {4096, 1}}));
}

TEST(Cases, BeyondDoublePrecision) {
  constexpr float far = 0x1p30F;
  EXPECT_TRUE(misses(Point{{0x1p-30F, 0}}, polygon({{-far, -far}, {far, far}, {-far, far}})));
}

TEST(Cases, ZeroSizeShapes) {
  EXPECT_TRUE(hits(Circle{0, {3, 4}}, Circle{5}));
  EXPECT_TRUE(hits(Circle{0, {3, 4}}, Circle{0, {3, 4}}));
  EXPECT_TRUE(hits(Box{2, 2, 2, 2}, Point{{2, 2}}));
}

TEST(Cases, NegativeSizeBoxes) {
  EXPECT_EQ(bounds(Box{9, 7, 3, 3}), (Box{3, 3, 9, 7}));
  EXPECT_TRUE(hits(Box{9, 7, 3, 3}, Box{4, 4, 5, 5}));
  EXPECT_TRUE(misses(Box{9, 7, 3, 3}, Box{10, 8, 12, 9}));
}

TEST(Cases, SweepStartingInOverlap) {
  expect_sweep({2}, {8, 0}, {2, {3, 0}}, {}, 0);
  expect_sweep({2}, {-8, 0}, {2, {3, 0}}, {}, 0);
  expect_sweep({2}, {0, 8}, {2, {4, 0}}, {}, 0);
}

TEST(Cases, SweepsThatTunnelGrazeOrFallShort) {
  expect_sweep({0.5F}, {64, 0}, {0.5F, {17, 0}}, {}, 0.25F);
  expect_sweep({1}, {16, 0}, {2, {8, 3}}, {}, 0.5F);
  expect_sweep({1}, {6, 0}, {1, {8, 0}}, {}, 1);
  expect_sweep({1}, {-16, 0}, {1, {8, 0}}, {}, miss);
  expect_sweep({1}, {5, 0}, {1, {8, 0}}, {}, miss);
  expect_sweep({0.5F}, {16384, 0}, {0.5F, {8192, 2}}, {}, miss);
}

TEST(Cases, ZeroRelativeVelocity) {
  expect_sweep({1}, {5, 3}, {1, {7, 0}}, {5, 3}, miss);
  expect_sweep({1}, {5, 3}, {1, {2, 0}}, {5, 3}, 0);
  expect_sweep({1}, {}, {1, {7, 0}}, {}, miss);
}

TEST(Cases, ParallelOrPointCapsuleAxes) {
  const Capsule bar{{0, 0}, {10, 0}, 1};
  EXPECT_TRUE(hits(bar, Capsule{{2, 3}, {7, 3}, 2}));
  EXPECT_TRUE(misses(bar, Capsule{{2, 3.25F}, {7, 3.25F}, 2}));
  EXPECT_TRUE(hits(Capsule{{0, 0}, {10, 0}, 2}, Capsule{{13, 4}, {20, 4}, 3}));
  EXPECT_TRUE(misses(bar, Capsule{{13, 0}, {20, 0}, 1}));
  EXPECT_TRUE(hits(bar, Capsule{{4, 3}, {4, 3}, 2}));
}

TEST(Cases, NegativeScale) {
  const Shape mirrored = place(polygon({{1, 0}, {7, 0}, {1, 4}}), {.scale = {-1, 1}});
  EXPECT_EQ(std::get<Polygon>(mirrored).parts()[0][0], (Polygon::Ring{{-1, 0}, {-7, 0}, {-1, 4}}));
  expect_points(mirrored, {{{-2, 1}, {-4, 2}}, {{2, 1}}});
}

TEST(Cases, CloudHoldsItsIntegerPoints) {
  std::vector<float> xs;
  std::vector<float> ys;
  for (int y = 0; y <= 204; ++y) {
    for (int x = 0; x <= 391; ++x) {
      xs.push_back(static_cast<float>(x));
      ys.push_back(static_cast<float>(y));
    }
  }
  std::vector<std::uint8_t> inside(80360);
  for (const Isa isa : supported_isas()) {
    points_in_polygon(cloud20(), xs, ys, inside, {isa});
    EXPECT_EQ(std::count(inside.begin(), inside.end(), 1), 51861 + 275) << name(isa);
  }
}

// Labels: soak
TEST(Cases, CloudAgainstOtherShapes) {
  expect_points(cloud20(), {{{100, 153}, {200, 82}, {200, 50}, {180, 0}, {0, 60}, {14, 102}},
                            {{100, 33}, {50, 170}}});
  EXPECT_TRUE(hits(cloud20(), Box{-10, 100, 400, 101}));
  EXPECT_TRUE(hits(cloud20(), Box{-8, 60, 0, 70}));
  EXPECT_TRUE(misses(cloud20(), Box{10, 170, 20, 171}));
  for (const float x : {0.0F, 300.0F, 390.0F}) {
    EXPECT_TRUE(hits(cloud20(), place(cloud20(), {{x, 0}})));
  }
}

}  // namespace
}  // namespace graze::test
