#include "graze/io/formats/shape_text.hpp"
#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

std::string geojson_as_wkt(const std::string& type, const std::string& coordinates) {
  Warnings warnings;
  return to_wkt(parse_shape(R"({"type": ")" + type + "\",\n\"coordinates\": " + coordinates + "}",
                            "g", warnings));
}

TEST(GeoJson, EveryGeometryIsAShape) {
  EXPECT_EQ(geojson_as_wkt("Point", "[1.5, -2, 30]"), "POINT (1.5 -2)");
  EXPECT_EQ(geojson_as_wkt("Point", "[1, 2, null]"), "POINT (1 2)");
  EXPECT_EQ(geojson_as_wkt("MultiPoint", "[[1, 2], [3, 4]]"), "MULTIPOINT ((1 2), (3 4))");
  EXPECT_EQ(geojson_as_wkt("LineString", "[[1, 2], [3, 4]]"), "LINESTRING (1 2, 3 4)");
  EXPECT_EQ(geojson_as_wkt("MultiLineString", "[[[1, 2], [3, 4]], [], [[5, 6], [7, 8]]]"),
            "MULTILINESTRING ((1 2, 3 4), (5 6, 7 8))");
  EXPECT_EQ(geojson_as_wkt("MultiPolygon",
                           "[[[[0, 0], [1, 0], [0, 1], [0, 0]]], [[[5, 5], [6, 5], [5, 6]]]]"),
            "MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)), ((5 5, 6 5, 5 6, 5 5)))");
}

TEST(GeoJson, EachFeatureIsABody) {
  const Level level = load_level(cases / "parcels.geojson");
  EXPECT_EQ(level.scene.ids, (std::vector<std::string>{"field", "7", "3"}));
  EXPECT_EQ(pairs_of(level), std::vector<std::string>{"field,3"});
  EXPECT_TRUE(warns(level.warnings, "parcels.geojson:7: the feature '2' has no points"));
  EXPECT_TRUE(level.scene.bodies[0].is_static && !level.scene.bodies[1].is_static && !level.y_down);
  EXPECT_EQ(level.label(0), (Label{"parcels",
                                   "Long Acre",
                                   "farm",
                                   {{"class", "farm"},
                                    {"crops", R"(["oats",2])"},
                                    {"name", "Long Acre"},
                                    {"owner.since", "1990"},
                                    {"static", "true"}}}));
  EXPECT_TRUE(read_map(cases / "parcels.geojson").scene.bodies[1].is_static);
}

TEST(GeoJson, AsAShapeACollectionIsItsUnion) {
  World world;
  world.add_body(world.add_shape(load_shape(cases / "parcels.geojson")));
  for (const Vec2 inside : {Vec2{1, 1}, Vec2{3, 3}, Vec2{11, 4}})
    EXPECT_EQ(world.query_point(inside).size(), 1U) << inside;
  for (const Vec2 outside : {Vec2{3, 3.5F}, Vec2{11, 4.01F}})
    EXPECT_EQ(world.query_point(outside).size(), 0U) << outside;
}

TEST(GeoJson, RefusesWithTheLineAndTheCause) {
  for (const auto& [type, coordinates, message] : std::vector<std::array<std::string, 3>>{
           {"Polygon", "[[0, 0], [1, 0], [0, 1]]",
            "g:2: the coordinates of a Polygon need another level"},
           {"Polygon", "[[[0, 0], [1, 0]]]", "g:2: a ring needs 3"},
           {"Point", "[1]", "g:2: a position of a Point needs two numbers"},
           {"Point", R"(["1", "2"])", "needs two numbers"},
           {"Point", "[null, 2]", "needs two numbers"},
           {"Point", "[1, 1e300]", "at most 2^40"},
           {"Point", "[]", "empty"},
           {"Point", "7", "\"coordinates\" must be an array"},
           {"Polygone", "[]", "did you mean 'Polygon'"},
           {"Point", std::string(100000, '['), "nesting"}}) {
    EXPECT_TRUE(refuses(
        [&type = type, &coordinates = coordinates] { return geojson_as_wkt(type, coordinates); },
        message))
        << message;
  }
}

}  // namespace
}  // namespace graze::io::test
