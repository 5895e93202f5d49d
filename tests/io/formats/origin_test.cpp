// Coordinates far from 0,0, with no origin given.

#include <fmt/format.h>

#include "graze/io/formats/scene_csv.hpp"
#include "graze/io/formats/shape_text.hpp"
#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

std::string building(const char* west, const char* east) {
  return fmt::format("POLYGON (({0} 37.77, {1} 37.77, {1} 37.7701, {0} 37.7701, {0} 37.77))", west,
                     east);
}

/// Two buildings half a metre apart, in degrees, and a third feature.
std::string two_buildings(const std::string& third) {
  return fmt::format("id,x,y,geometry\nwest,0,0,\"{}\"\neast,0,0,\"{}\"\nfar,{},\n",
                     building("-122.4195", "-122.419406"), building("-122.4194", "-122.4193"),
                     third);
}

TEST(Origins, DegreesKeepAGapOfHalfAMetre) {
  for (const char* third : {"-122.35,37.8", "-122,37", "-119.5,35.25"}) {
    const Level level = parse_map(two_buildings(third), "s.csv");
    EXPECT_TRUE(pairs_of(level).empty()) << third;
    EXPECT_NEAR(level.origin.x + bounds(placed(level, 0)).max_x, -122.419406, 2e-7);
  }
  EXPECT_EQ(pairs_of(parse_map(two_buildings("-122,37"), "s.csv", {.fixed_origin = true})).size(),
            1U);
}

TEST(Origins, OutputIsInTheFilesCoordinates) {
  const std::string text = two_buildings("-122.35,37.8");
  EXPECT_EQ(to_scene_csv(parse_map(text, "s.csv")), text);
  const std::string metres = "id,x,y,radius\na,431200.125,5411000.1,1\nb,431210.5,5411003.7,1\n";
  EXPECT_EQ(to_scene_csv(parse_map(metres, "s.csv")), metres);
}

TEST(Origins, DetailThatNoOriginKeepsIsAnError) {
  const std::string points = "x,y\n-122.419401,37.77\n-122.419402,37.77\n139.7,35.7\n";
  for (const std::string& text : {two_buildings("139.7,35.7"), points}) {
    EXPECT_TRUE(
        refuses([&] { return parse_map(text, "s.csv"); }, "cannot hold this file's detail"));
    EXPECT_TRUE(pairs_of(parse_map(text, "s.csv", {.origin = {-122.4, 37.8}})).empty());
  }
  Warnings warnings;
  EXPECT_TRUE(
      refuses([&] { return parse_shape(building("-122.4195", "-122.419406"), "s", warnings); },
              "give an origin"));
}

TEST(Origins, AGamesCoordinatesStayAsTheyAre) {
  for (const char* text :
       {"x,y,r\n200.1,100,1\n", "x,y\n0.123456789,0.1\n", "x,y,w,h\n5411000,0,16,16\n",
        "x,y,r\n1000.123456789,900,1\n1200,950.3333333333,1\n",
        "x,y\n0.3,0\n0.30000000000000004,0\n-1,1\n", "x,y,r\n0,0,0.001\n90000.01,0,0.001\n"}) {
    EXPECT_EQ(parse_map(text, "s.csv").origin, Origin{}) << text;
  }
}

TEST(Origins, AFrameOfARecordingGetsOneToo) {
  const char* text = "frame,id,x,y,r\n0,a,0,5411000.01,0.05\n0,b,0,5411000.21,0.05\n";
  EXPECT_TRUE(pairs_of(parse_map(text, "r.csv", {.frame = 0})).empty());
}

}  // namespace
}  // namespace graze::io::test
