#include <cmath>
#include <numbers>

#include "support/expect.hpp"
#include "support/samples.hpp"

namespace graze::test {
namespace {

Vec2 placed(Vec2 at, const Transform& transform) {
  return std::get<Point>(place(Point{at}, transform)).at;
}

TEST(Shapes, AreScaledThenRotatedThenMoved) {
  EXPECT_EQ(placed({1, 2}, {.position = {10, 20}, .angle = 90, .scale = {2, -3}}), (Vec2{16, 22}));
}

TEST(Shapes, QuarterTurnsAreExact) {
  const Vec2 at{0.1F, 1e9F};
  for (const float turns : {-720.0F, 0.0F, 360.0F, 360000.0F}) {
    EXPECT_EQ(placed(at, {.angle = turns}), at);
    EXPECT_EQ(placed(at, {.angle = turns + 90}), (Vec2{-at.y, at.x}));
    EXPECT_EQ(placed(at, {.angle = turns + 180}), (Vec2{-at.x, -at.y}));
    EXPECT_EQ(placed(at, {.angle = turns - 90}), (Vec2{at.y, -at.x}));
  }
}

TEST(Shapes, OtherAnglesAreWithinAFewUlps) {
  Random random(1);
  for (int i = 0; i < 10000; ++i) {
    const float angle = random.real(-1, 1) * random.pick({1.0F, 400.0F, 1e6F});
    const double radians = std::fmod(double{angle}, 360) * std::numbers::pi / 180;
    const Vec2 at = placed({1, 0}, {.angle = angle});
    ASSERT_NEAR(at.x, std::cos(radians), 2e-7) << angle;
    ASSERT_NEAR(at.y, std::sin(radians), 2e-7) << angle;
  }
}

TEST(Shapes, TheIdentityChangesNoCoordinate) {
  for (const Field& field : fields) {
    Sampler sampler(field, 2);
    for (int i = 0; i < 100; ++i) {
      const Vec2 at = sampler.point(50);
      ASSERT_EQ(placed(at, {}), at) << field.name;
    }
  }
}

TEST(Shapes, ABoxStaysABoxOnlyAtQuarterTurns) {
  const Box box{0, 0, 12, 4};
  EXPECT_EQ(std::get<Box>(place(box, {{40, 24}, 90})), (Box{36, 24, 40, 36}));
  EXPECT_EQ(std::get<Box>(place(box, {.scale = {-1, 2}})), (Box{-12, 0, 0, 8}));
  EXPECT_EQ(std::get<Polygon>(place(box, {.angle = 30})).parts()[0][0].size(), 4U);
}

TEST(Shapes, ARadiusScalesAndMirrors) {
  const auto circle = std::get<Circle>(place(Circle{2, {1, 0}}, {.scale = {-3, 3}}));
  EXPECT_EQ(circle.radius, 6);
  EXPECT_EQ(circle.centre, (Vec2{-3, 0}));
}

TEST(Shapes, BoundsHoldEveryPartAndTheRadius) {
  EXPECT_EQ(bounds(Point{{1, 2}}), (Box{1, 2, 1, 2}));
  EXPECT_EQ(bounds(Circle{2, {1, 5}}), (Box{-1, 3, 3, 7}));
  EXPECT_EQ(bounds(Capsule{{4, 0}, {0, 3}, 1}), (Box{-1, -1, 5, 4}));
  EXPECT_EQ(bounds(Chain{{{{0, 0}, {1, 1}}, {{-5, 9}}}, 1}), (Box{-6, -1, 2, 10}));
  EXPECT_EQ(bounds(Polygon::from_parts({{{{0, 0}, {1, 0}, {0, 1}}}, {{{5, 5}, {6, 5}, {5, 7}}}})),
            (Box{0, 0, 6, 7}));
}

TEST(Shapes, APolygonNeedsThreeVerticesInEveryRing) {
  const Polygon::Ring triangle{{0, 0}, {1, 0}, {0, 1}};
  const Polygon::Ring line{{0, 0}, {1, 0}};
  EXPECT_TRUE(refused([&] { static_cast<void>(Polygon(line)); }));
  EXPECT_TRUE(refused([&] { Polygon::from_parts({{triangle, line}}); }));
  EXPECT_TRUE(refused([&] { Polygon::from_parts({{triangle}, {}}); }));
  EXPECT_TRUE(refused([&] { Polygon::from_parts({}); }));
}

TEST(Shapes, BadShapesAreRefused) {
  std::vector<Shape> shapes{Circle{-1}, Capsule{{}, {}, -1}, Chain{{{{0, 0}}}, -1}, Chain{},
                            Chain{{{{0, 0}}, {}}, 1}};
  for (const float bad : bad_numbers) {
    shapes.insert(shapes.end(),
                  {Point{{0, bad}}, Circle{bad}, Circle{1, {bad, 0}}, Box{0, 0, 1, bad},
                   Capsule{{}, {bad, 0}, 1}, Capsule{{}, {}, bad}, Chain{{{{0, 0}, {bad, 0}}}, 0}});
    EXPECT_TRUE(refused([&] { Polygon({{0, 0}, {1, 0}, {0, bad}}); }));
  }
  for (const Shape& shape : shapes) {
    EXPECT_TRUE(refused([&] { static_cast<void>(place(shape, {})); })) << describe(shape);
  }
  for (const Shape& shape : std::vector<Shape>{Circle{-1}, Chain{}, Point{{0, bad_numbers[0]}}}) {
    EXPECT_TRUE(refused([&] { static_cast<void>(bounds(shape)); })) << describe(shape);
  }
}

TEST(Shapes, AShapePlacedPastTheLimitStillHasBounds) {
  const Vec2 corner{max_coordinate, 0};
  EXPECT_EQ(bounds(place(Point{corner}, {.position = corner})).max_x, 2 * max_coordinate);
}

TEST(Shapes, BadTransformsAreRefused) {
  const auto refuses = [](const Shape& shape, const Transform& transform) {
    return refused([&] { static_cast<void>(place(shape, transform)); });
  };
  for (const float bad : bad_numbers) {
    EXPECT_TRUE(refuses(Point{}, {.position = {bad, 0}}));
    EXPECT_TRUE(refuses(Point{{1, 1}}, {.scale = {1, bad}}));
  }
  EXPECT_TRUE(refuses(Point{}, {.angle = bad_numbers[0]}));
  EXPECT_TRUE(refuses(Circle{1}, {.scale = {1, 2}}));
  EXPECT_TRUE(refuses(Capsule{{}, {1, 1}, 1}, {.scale = {-2, 1}}));
  EXPECT_TRUE(refuses(Point{{0x1p39F, 0}}, {.scale = {64, 64}}));
  EXPECT_EQ(placed({}, {{max_coordinate, -max_coordinate}}).x, max_coordinate);
}

}  // namespace
}  // namespace graze::test
