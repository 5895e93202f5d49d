// Where a map's tiles and objects end up.

#include <cmath>

#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

Level load(const std::string& content) { return parse_map(tmx(content), "test.tmx"); }
Level load_solid(const std::string& content) {
  return parse_map(tmx(content), "test.tmx", {{"a"}});
}
Box box_of(const Level& level, std::size_t index = 0) { return bounds(placed(level, index)); }

TEST(MapGeometry, ObjectsTurnAboutTheirOwnOrigin) {
  const Level level = load_solid(tileset() + objects(R"(
      <object x="40" y="24" width="12" height="4" rotation="90"/>
      <object gid="1" x="40" y="24" width="12" height="4" rotation="90"/>
      <object x="40" y="24" rotation="90"><polygon points="0,0 6,0 0,2"/></object>)"));
  EXPECT_EQ(std::get<Box>(placed(level, 0)), (Box{36, 24, 40, 36}));
  EXPECT_EQ(std::get<Box>(placed(level, 1)), (Box{40, 24, 44, 36}));
  EXPECT_EQ(ring_of(level, 2), (Polygon::Ring{{40, 24}, {40, 30}, {38, 24}}));
  EXPECT_TRUE(level.scene.bodies[0].is_static);
}

TEST(MapGeometry, AnEllipseIsAPolygonWithinTheTolerance) {
  const auto ellipse = [](int width, int height) {
    return ring_of(
        load(objects(R"(<object x="10" y="20" width=")" + std::to_string(width) + R"(" height=")" +
                     std::to_string(height) + R"("><ellipse/></object>)")),
        0);
  };
  EXPECT_TRUE(encloses(ellipse(20, 10), 29, 25));
  EXPECT_FALSE(encloses(ellipse(20, 10), 20, 31));
  EXPECT_FALSE(encloses(ellipse(20, 10), 11, 21));
  for (const auto& [a, b] : {std::pair{10, 5}, {3, 40}, {2000, 1500}}) {
    const Polygon::Ring ring = ellipse(2 * a, 2 * b);
    for (double t = 0.001; t < 6.283; t += 0.013) {
      const double length = std::hypot(b * std::cos(t), a * std::sin(t));
      const auto along_normal = [&, a = a, b = b](double distance) {
        return encloses(ring, 10 + a + (a + distance * b / length) * std::cos(t),
                        20 + b + (b + distance * a / length) * std::sin(t));
      };
      ASSERT_TRUE(along_normal(-0.101)) << a << ' ' << t;
      ASSERT_FALSE(along_normal(0.001)) << a << ' ' << t;
    }
  }
}

TEST(MapGeometry, EachKindOfObjectHasItsShape) {
  const Level level = load(objects(R"(
      <object x="2" y="4" width="6" height="6"><ellipse/></object>
      <object x="2" y="4" width="10" height="4"><capsule/></object>
      <object x="2" y="4"><point/></object>
      <object x="2" y="4"><polyline points="0,0 5,1 9,0"/></object>
      <object x="2" y="4"><polygon points="0,0 5,1"/></object>
      <object x="9" y="7" width="-6" height="-4"/>
      <object width="9" height="9"><text>Hello</text></object>)"));
  ASSERT_EQ(level.scene.bodies.size(), 6U);
  EXPECT_EQ(std::get<Circle>(placed(level, 0)).centre, (Vec2{5, 7}));
  EXPECT_EQ(std::get<Circle>(placed(level, 0)).radius, 3);
  EXPECT_EQ(std::get<Capsule>(placed(level, 1)).b, (Vec2{10, 6}));
  EXPECT_EQ(box_of(level, 1), (Box{2, 4, 12, 8}));
  EXPECT_EQ(std::get<Point>(placed(level, 2)).at, (Vec2{2, 4}));
  EXPECT_EQ(std::get<Chain>(placed(level, 3)).paths[0], (Polygon::Ring{{2, 4}, {7, 5}, {11, 4}}));
  EXPECT_EQ(std::get<Chain>(placed(level, 4)).paths[0], (Polygon::Ring{{2, 4}, {7, 5}}));
  EXPECT_EQ(box_of(level, 5), (Box{3, 3, 9, 7}));
  EXPECT_NE(level.summary.find("left out 1 text object"), std::string::npos);
}

TEST(MapGeometry, FlipFlags) {
  const std::vector<std::pair<std::string, Polygon::Ring>> cases{
      {"3", {{1, 2}, {7, 2}, {1, 5}}},
      {"2147483651", {{15, 2}, {9, 2}, {15, 5}}},
      {"1073741827", {{1, 14}, {7, 14}, {1, 11}}},
      {"536870915", {{2, 1}, {2, 7}, {5, 1}}},
      {"3221225475", {{15, 14}, {9, 14}, {15, 11}}},
      {"2684354563", {{14, 1}, {14, 7}, {11, 1}}},
      {"1610612739", {{2, 15}, {2, 9}, {5, 15}}},
      {"3758096387", {{14, 15}, {14, 9}, {11, 15}}},
      {"268435459", {{1, 2}, {7, 2}, {1, 5}}},
      {"-2147483645", {{15, 2}, {9, 2}, {15, 5}}},
  };
  for (const auto& [gid, ring] : cases) {
    EXPECT_EQ(ring_of(load(tileset() + one_cell(gid)), 0), ring) << gid;
    EXPECT_EQ(ring_of(load(tileset() + objects("<object y=\"16\" gid=\"" + gid + "\"/>")), 0),
              ring);
  }
}

TEST(MapGeometry, ALargeTileStandsOnItsCellsBottomLeftCorner) {
  const auto tall = [](const std::string& attributes, const std::string& gid) {
    return box_of(
        load_solid(tileset(attributes, R"(<tile id="7"><image width="32" height="64"/></tile>)") +
                   one_cell(gid)));
  };
  EXPECT_EQ(tall("", "8"), (Box{0, -48, 32, 16}));
  EXPECT_EQ(tall("", "536870920"), (Box{0, -16, 64, 16}));
  EXPECT_EQ(tall(R"(tilerendersize="grid")", "8"), (Box{0, 0, 16, 16}));
  EXPECT_EQ(tall(R"(tilerendersize="grid" fillmode="preserve-aspect-fit")", "8"),
            (Box{4, 0, 12, 16}));
}

TEST(MapGeometry, TileObjectsAreScaledAndAligned) {
  const std::string object = objects(R"(<object gid="3" x="100" y="100" width="32" height="48"/>)");
  EXPECT_EQ(ring_of(load(tileset() + object), 0), (Polygon::Ring{{102, 58}, {114, 58}, {102, 67}}));
  EXPECT_EQ(box_of(load(tileset(R"(objectalignment="center")") + object)), (Box{86, 82, 98, 91}));
  EXPECT_EQ(box_of(load(tileset(R"(objectalignment="topright")") + object)),
            (Box{70, 106, 82, 115}));
  EXPECT_EQ(box_of(load(tileset("", R"(<tileoffset x="1" y="-2"/>)") + object)),
            (Box{104, 52, 116, 61}));
}

TEST(MapGeometry, AStretchedCircleBecomesAnEllipse) {
  const Level level = load(tileset("", R"(<tile id="0"><objectgroup>
      <object width="16" height="16"><ellipse/></object></objectgroup></tile>)") +
                           objects(R"(<object gid="1" y="32" width="32" height="32"/>
                                      <object gid="1" y="16" width="64" height="16"/>)"));
  EXPECT_EQ(std::get<Circle>(placed(level, 0)).radius, 16);
  EXPECT_EQ(box_of(level, 1), (Box{0, 0, 64, 16}));
  EXPECT_FALSE(encloses(ring_of(level, 1), 3, 3));
}

TEST(MapGeometry, ATilesShapeTurnsBeforeTheTileIsFlipped) {
  const Level level = load(tileset("", R"(<tile id="0"><objectgroup>
      <object x="6" y="1" width="8" height="2" rotation="90"/><object x="1" y="1"/>
      </objectgroup></tile>)") +
                           one_cell("2147483649"));
  EXPECT_EQ(box_of(level), (Box{10, 1, 12, 9}));
  EXPECT_EQ(level.scene.ids, (std::vector<std::string>{"a:0:0:0", "a:0:0:1"}));
}

TEST(MapGeometry, GroupsAddTheirOffsets) {
  const Level level = load_solid(tileset() + R"(<group name="a" offsetx="100" offsety="0.5">
      <group name="b" offsetx="10">)" +
                                 one_cell("1", "c") + R"(
      <objectgroup name="d" offsety="-3"><object id="7" x="1" y="1"/></objectgroup></group></group>)");
  EXPECT_EQ(box_of(level, 0), (Box{110, 0.5, 126, 16.5}));
  EXPECT_EQ(box_of(level, 1), (Box{111, -1.5, 111, -1.5}));
  EXPECT_EQ(level.scene.ids, (std::vector<std::string>{"a/b/c:0:0", "a/b/d#7"}));
  EXPECT_EQ(level.area, (Box{0, -1.5, 126, 32}));
}

TEST(MapGeometry, ChunksMayLieAtNegativeCells) {
  const Level level = parse_map(
      R"(<map infinite="1" width="9" height="9" tilewidth="16" tileheight="16">)" + tileset() +
          R"(<layer name="a"><data encoding="csv"><chunk x="-16" y="-2" width="2" height="1">0,1
      </chunk></data></layer><layer name="unpainted"><data encoding="csv"/></layer></map>)",
      "test.tmx", {{"a", "unpainted"}});
  EXPECT_EQ(level.scene.ids, std::vector<std::string>{"a:-15:-2"});
  EXPECT_EQ(level.area, (Box{-240, -32, -224, -16}));
}

}  // namespace
}  // namespace graze::io::test
