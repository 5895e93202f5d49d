#include "graze/io/formats/shape_text.hpp"

#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

std::string wkt_of(const std::string& text) {
  Warnings warnings;
  return to_wkt(parse_shape(text, "shape", warnings));
}

TEST(ShapeText, EveryFormGivesTheSameTriangle) {
  for (const char* text :
       {"POLYGON ((0 85, 70 170, 118 172.5, 0 85))", "polygon((0 85,70 170,118 172.5))",
        "[(0, 85), (70, 170), (118, 172.5)]", "[[0,85],\n [70,170],\n [118,172.5],]",
        "x,y\n0,85\n70,170\n118,172.5\n", "0;85\n70;170\n118;172,5\n", "0 85\n70 170\n118 172.5"}) {
    EXPECT_EQ(wkt_of(text), "POLYGON ((0 85, 70 170, 118 172.5, 0 85))") << text;
  }
}

TEST(ShapeText, WktComesBackBitForBit) {
  for (const char* text : {"POINT (0.1 -16777216)", "LINESTRING (0 0, 1.0000001 2)",
                           "MULTILINESTRING ((0 0, 1 1), (2 2, 3 3))",
                           "POLYGON ((0 0, 9 0, 0 9, 0 0), (1 1, 2 1, 1 2, 1 1))",
                           "MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)), ((5 5, 6 5, 5 6, 5 5)))"}) {
    EXPECT_EQ(wkt_of(text), text);
  }
}

TEST(ShapeText, ReadsTheWktThatGeosReads) {
  for (const auto& [text, plain] : std::vector<std::pair<std::string, std::string>>{
           {"POLYGON\r\n  ((0 0, 1 0, 0 1, 0 0))", "POLYGON ((0 0, 1 0, 0 1, 0 0))"},
           {"POINT(1 1 5 6)", "POINT (1 1)"},
           {"POINT Z (1 1 NaN)", "POINT (1 1)"},
           {"POINT\tZM\n(1 1 -inf -1.8e308)", "POINT (1 1)"},
           {"MULTIPOINT (EMPTY, (1 1))", "MULTIPOINT ((1 1))"},
           {"MULTIPOLYGON (EMPTY, ((0 0, 1 0, 0 1, 0 0), EMPTY))",
            "POLYGON ((0 0, 1 0, 0 1, 0 0))"},
           {"LINEARRING (0 0, 1 0, 0 1, 0 0)", "LINESTRING (0 0, 1 0, 0 1, 0 0)"},
           {"GEOMETRYCOLLECTION (POINT EMPTY, GEOMETRYCOLLECTION (POINT (1 1), LINESTRING (2 2, 3 "
            "3)))",
            "GEOMETRYCOLLECTION (POINT (1 1), LINESTRING (2 2, 3 3))"},
           {"GEOMETRYCOLLECTION (POINT (5 5), POLYGON ((0 0, 1 0, 0 1, 0 0)))",
            "MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)), ((5 5, 5 5, 5 5, 5 5)))"}}) {
    EXPECT_EQ(wkt_of(text), plain);
  }
  for (const char* text : {"LINESTRING (0 0 1 1)", "LINESTRING (0 0 1 1, 2 2)"}) {
    EXPECT_TRUE(refuses([&] { wkt_of(text); }, "check the commas")) << text;
  }
  EXPECT_TRUE(refuses([] { wkt_of("POINT (NaN 1)"); }, "expected a number"));
  EXPECT_TRUE(refuses([] { wkt_of("POLYGON EMPTY"); }, "the geometry is empty"));
}

TEST(ShapeText, RefusesWithTheLine) {
  for (const std::string& text : std::vector<std::string>{
           "POLYGON (\n(0 0, 1 0))", "POLYGON (\n(0 0, 1 0, 0 x))", "POINT (1 2)\nrest",
           "POINT (\n1 1e30)", "[(0, 0),\n(1, 0), (0)]", "\n" + std::string(100000, '[')}) {
    EXPECT_TRUE(refuses([&] { wkt_of(text); }, "shape:2")) << text.substr(0, 40);
  }
}

TEST(ShapeText, EveryRealOutlineLoads) {
  const auto files = real_files("outlines", {".wkt"});
  if (files.empty()) GTEST_SKIP() << "GRAZE_TEST_DATA is not set";
  for (const auto& file : files) {
    Warnings warnings;
    const std::string text = to_wkt(read_shape(file.string(), warnings));
    EXPECT_TRUE(wkt_of(text) == text) << file;
  }
}

}  // namespace
}  // namespace graze::io::test
