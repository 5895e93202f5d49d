#include "graze/io/formats/scene_csv.hpp"

#include "graze/io/formats/shape_text.hpp"
#include "graze/io/text/csv.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/scenarios/generate.hpp"
#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

Scene scene_of(const std::string& bytes, Warnings* seen = nullptr) {
  const Level level = parse_level(decode_text(bytes, "s.csv"), "s.csv", std::nullopt);
  if (seen != nullptr) *seen = level.warnings;
  return level.scene;
}

Level table_of(const std::string& text, const LoadOptions& options = {}) {
  return parse_level(text, "s.csv", std::nullopt, options);
}

using Names = std::vector<std::string>;

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit & 0xFFU);
    bytes += static_cast<char>(big_endian ? unit & 0xFFU : unit >> 8U);
  }
  return bytes;
}

TEST(SceneCsv, TheFilledColumnsDecideTheShape) {
  const Scene scene = scene_of(
      "x,y,radius,width,height,geometry\n"
      "1,2,,,,\n1,2,3,,,\n9,7,,-6,-4,\n"
      ",,2,,,POINT (1 1)\n,,2,,,\"LINESTRING (0 0, 4 0)\"\n"
      ",,2,,,\"LINESTRING (0 0, 4 0, 4 4)\"\n,,,,,\"POLYGON ((0 0, 4 0, 0 4, 0 0))\"\n");
  std::vector<std::size_t> kinds;
  for (const std::uint32_t shape : scene.shape_of) kinds.push_back(scene.shapes[shape].index());
  EXPECT_EQ(kinds, (std::vector<std::size_t>{0, 1, 2, 1, 3, 4, 5}));
  EXPECT_EQ(bounds(place(scene.shapes[2], {scene.bodies[2].position})), (Box{3, 3, 9, 7}));
  EXPECT_EQ(scene.ids.back(), "6");
}

TEST(SceneCsv, OptionalColumnsReachTheBody) {
  const Body body = scene_of(
                        "x,y,angle,scale_x,scale_y,vx,vy,mass,static,layer,mask\n"
                        "1,2,30,-1,2,3,4,5,no,0x10,-1\n")
                        .bodies.at(0);
  EXPECT_EQ((std::vector{body.position, body.scale, body.velocity, Vec2{body.angle, body.mass}}),
            (std::vector<Vec2>{{1, 2}, {-1, 2}, {3, 4}, {30, 5}}));
  EXPECT_TRUE(!body.is_static && body.layer == 16 && body.mask == UINT32_MAX);
}

TEST(SceneCsv, ReadsAsPeopleSaveIt) {
  const std::u16string wide = u"id,x,y,radius,static\r\nZoë,1.5,-2,0.25,1\r\nb,1200,4,3,0\r\n";
  const Scene clean = scene_of("id,x,y,radius,static\nZoë,1.5,-2,0.25,1\nb,1200,4,3,0\n");
  for (const std::string& bytes : std::vector<std::string>{
           "id;x;y;radius;static\nZoë;1,5;-2;0,25;1\nb;1200;4;3;0\n",
           "id\tx\ty\tradius\tstatic\nZoë\t1,5\t-2\t0,25\tTRUE\nb\t1200\t4\t3\tFALSE",
           "\xEF\xBB\xBFid,x,y,radius,static\r\nZoë,1.5,-2,0.25,yes\r\nb,1200,4,3,no\r\n",
           "Static, R ,Y,X,ID\n1, .25 ,-2,+1.5,Zoë\n\n,,,,\n0,3,4,1.2E+03,b\n",
           "My level\n\nid,x,y,note,r,static\nZoë,1.5,-2,\"a, b\",0.25,1\nb,1200,4,,3,0\n",
           "id,x,y,radius,static\rZo\xEB,\"1,5\",-2,\"0,25\",1\rb,1200,4,3,0\r",
           "```csv\nid,x,y,r,static\nZoë,1.5,-2,0.25,1\nb,1200,4,3,0\n```\n",
           utf16(u"\uFEFF" + wide, false), utf16(u"\uFEFF" + wide, true), utf16(wide, false)}) {
    const Scene scene = scene_of(bytes);
    EXPECT_EQ(scenarios::hash(scenarios::MovingScene{scene}),
              scenarios::hash(scenarios::MovingScene{clean}))
        << bytes;
    EXPECT_EQ(scene.ids, clean.ids) << bytes;
    EXPECT_TRUE(scene.bodies.at(0).is_static && !scene.bodies.at(1).is_static) << bytes;
  }
}

TEST(SceneCsv, RefusesWithTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"x,y\n1,2\n1,nan\n", "s.csv:3: y is 'nan'"},
           {"x,y\n1,2e13\n", "s.csv:2"},
           {"x,y\n1,5,2,5\n", "s.csv:2: 4 cells"},
           {"x\ty\n1,234\t5\n", "decimals or thousands"},
           {"x,y,radius\n1,2,-3\n", "s.csv:2: radius is -3"},
           {"x,y,radius,width,height\n1,2,3,4,5\n", "both a radius"},
           {"x,y,r,scale_x,scale_y\n1,2,3,1,2\n", "same size"},
           {"x,y,mask\n1,2,4.29E+09\n", "rounded its bits"},
           {"x,y,r,g,b\n1,2,3,4,5\n", "red or a radius"},
           {"x,y,angle (rad)\n1,2,3\n", "degrees"},
           {"x,y\n\"1,2\n", "s.csv:2"},
           {"geometry\n\"POLYGON ((0 0, 1 1))\"\n", "s.csv:2"},
           {"a,b\n1,2\n", "s.csv"},
           {"", "s.csv"}}) {
    EXPECT_TRUE(refuses([&text = text] { scene_of(text); }, message)) << text;
  }
}

TEST(SceneCsv, WarnsWhenRoundingMergesVertices) {
  Warnings warnings;
  scene_of("geometry\n\"POLYGON ((16777216 0, 16777217 0, 0 9))\"\n", &warnings);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].find("float32"), std::string::npos);
}

TEST(SceneCsv, APositionIsRoundedOnce) {
  // By way of a double, the first would round down and the second up.
  EXPECT_EQ(scene_of("x,y\n16777217.0000000000001,16777218.9999999999999\n").bodies.at(0).position,
            (Vec2{16777218, 16777218}));
}

TEST(SceneCsv, WarnsOfARowOfTotals) {
  Warnings warnings;
  scene_of("id,x,y\na,1,2\nb,3,4\nTotal,4,6\n", &warnings);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].starts_with("s.csv:4: the row 'Total'"));
}

TEST(SceneCsv, IdsStayTextAndComeBackWhole) {
  EXPECT_EQ(csv_field("=1+1"), "'=1+1");
  EXPECT_EQ(csv_field("-12.5"), "-12.5");
  for (const std::string id : {"=1+1", "+a", "-b", "@c", "'=d", "e,\"f\"", "-12.5"}) {
    EXPECT_EQ(scene_of("id,x,y\n" + csv_field(id) + ",1,2\n").ids.at(0), id);
  }
}

TEST(PointsCsv, NeedsNoHeader) {
  Warnings warnings;
  Rounding rounding;
  const PointTable points = parse_points_csv("1,2\n3,4\n", "p.csv", {}, rounding, warnings);
  EXPECT_EQ((std::vector{points.x, points.y}), (std::vector<std::vector<float>>{{1, 3}, {2, 4}}));
}

TEST(SceneCsv, AnIdMayBeginWithAHash) {
  EXPECT_EQ(pairs_of(load_level(cases / "hash-id.csv")), Names{"#1,b"});
  for (const char* row :
       {"#1,0,0,", "#1,0,0", "#1,,,POINT(0 0)", "#1,,,\"[(0, 0), (1, 0), (0, 1)]\""}) {
    const Level level = table_of("id,x,y,geometry\nb,0,0,\n" + std::string(row));
    EXPECT_EQ(pairs_of(level), Names{"b,#1"}) << row;
  }
  EXPECT_TRUE(refuses([] { table_of("id,x,y,r\n# a,1,2,big\n"); }, "begins with # but has values"));
}

TEST(SceneCsv, ACommentMayHoldAnything) {
  EXPECT_EQ(pairs_of(load_level(cases / "comment-with-quote.csv")), Names{"a,b"});
  for (const char* comment :
       {"# note", "# note, 1.5", "# 1, 2, 3, 4, 5, 6", "  # say,\"hi", "\"# two\nlines\",,,"}) {
    const std::string text =
        "id,x,y,radius\n" + std::string(comment) + "\na,0,0,1\nb,1,0,1\n# bye\"\n";
    EXPECT_EQ(pairs_of(table_of(text)), Names{"a,b"}) << comment;
  }
  EXPECT_TRUE(warns(table_of("x,y\n#1,2\n3,4\n#5,6\n").warnings,
                    "s.csv:2: this line begins with #, and is left out as a comment (and 1 more"));
}

TEST(SceneCsv, ARowWithoutPointsIsLeftOutAndReported) {
  const Level level = load_level(cases / "empty-geometry.csv");
  EXPECT_EQ(pairs_of(level), Names{"a,b"});
  EXPECT_TRUE(warns(level.warnings, ":4: the geometry is empty, so the row 'c' is left out"));
  EXPECT_EQ(table_of("WKT,property:n\nPOINT EMPTY,1\n,2\nPOINT (1 1),3\n").scene.ids, Names{"2"});
}

TEST(SceneCsv, ReadsTheExportsOfAGis) {
  for (const char* text :
       {"wkt_geom\tfid\nPolygon ((0 0, 4 0, 0 3, 0 0))\t1\n",
        "WKT,width\n\"POLYGON ((0 0, 4 0, 0 3))\",3 m\n",
        "WKT,width,height,layer\n\"POLYGON ((0 0, 4 0, 0 3))\",7,9,roads\n",
        "geom\n\"{\"\"type\"\": \"\"LineString\"\", \"\"coordinates\"\": [[0, 0], [4, 3]]}\"\n"}) {
    EXPECT_EQ(bounds(placed(table_of(text), 0)), (Box{0, 0, 4, 3})) << text;
  }
  EXPECT_TRUE(warns(table_of("WKT,width\nPOINT (1 1),3\n").warnings, "beside it is not read"));
}

TEST(SceneCsv, OtherColumnsAreLabels) {
  const Level level = table_of("id,x,y,Class,layer name,property:x,team\na,1,2,coin,top,3,red\n");
  EXPECT_EQ(level.label(0), (Label{"top", "", "coin", {{"team", "red"}, {"x", "3"}}}));
  EXPECT_TRUE(warns(level.warnings, "columns that are not read: 'team'"));
}

TEST(SceneCsv, WarnsWhenAPositionShiftsAPlacedGeometry) {
  const std::string square = "\"POLYGON ((100 200, 110 200, 110 210))\"\n";
  EXPECT_TRUE(warns(table_of("x,y,wkt\n105,205," + square).warnings, "already lies there"));
  EXPECT_TRUE(warns(table_of("x,y,wkt\n13.41,52.52,POINT (13.4051 52.5201)\n").warnings,
                    "already lies there"));
  EXPECT_EQ(table_of("x,y,wkt\n0,0," + square + "5,5," + square).warnings, Warnings{});
}

TEST(SceneCsv, AnOriginKeepsWhatFloat32Loses) {
  const std::string square =
      "\"POLYGON ((431200.1 5411000.1, 431220.1 5411000.1, 431220.1 5411020.1))\"";
  for (const std::string& row :
       {",,,," + square, "0,0,,," + square, std::string("431200.1,5411000.1,20,20,")}) {
    const std::string text = "x,y,width,height,geometry\n" + row + "\n431210,5410999.9,,,\n";
    EXPECT_EQ(pairs_of(table_of(text, {.fixed_origin = true})), Names{"0,1"});
    EXPECT_TRUE(warns(table_of(text, {.fixed_origin = true}).warnings,
                      "float32 moves a coordinate by up to 0.1, in a scene 20 across"));
    for (const LoadOptions& options : {LoadOptions{}, LoadOptions{.origin = {431000, 5411000}},
                                       LoadOptions{.auto_origin = true}}) {
      const Level level = table_of(text, options);
      EXPECT_EQ(pairs_of(level), Names{});
      EXPECT_EQ(level.warnings, Warnings{});
      EXPECT_NEAR(level.area.min_y + level.origin.y, 5410999.9, 1e-5);
    }
  }
  EXPECT_EQ(table_of("x,y\n0.1,0.1\n").warnings, Warnings{});
  EXPECT_TRUE(warns(table_of("x,y,w,h\n5411000,0,1.2,1\n", {.fixed_origin = true}).warnings,
                    "by up to 0.2"));
}

}  // namespace
}  // namespace graze::io::test
