// Whatever graze writes, it reads back.

#include <unistd.h>

#include "graze/io/formats/scene_csv.hpp"
#include "graze/io/formats/shape_text.hpp"
#include "io/levels/support.hpp"

#ifdef GRAZE_HAS_GEOS
#include <geos_c.h>
#endif

namespace graze::io::test {
namespace {

const std::vector<Shape> every_kind_of_shape{
    Point{},
    Point{{0.1F, -1e-20F}},
    Circle{5},
    Circle{0.3F, {1.0000001F, 2}},
    Box{0, 0, 2, 3},
    Box{-2, -3, 0, 0},
    Box{-1, -0.1F, 2, 3},
    Capsule{{0, 0}, {4, 1}, 0.7F},
    Capsule{{0, 0}, {4, 1}, 0},
    Capsule{{1, 1}, {1, 1}, 2},
    Chain{{{{0, 0}, {4, 1}, {5, 5}}}, 0},
    Chain{{{{0, 0}, {4, 1}}, {{7, 7}, {8, 9}}}, 0.5F},
    Chain{{{{1, 2}}, {{3, 4}}}, 0.5F},
    Chain{{{{1, 2}}, {{0, 0}, {4, 1}}}, 0.25F},
    Polygon({{0, 0}, {5, 1}, {2, 2}, {1, 5}}),
    Polygon::from_parts(
        {{{{0, 0}, {9, 0}, {0, 9}}, {{1, 1}, {2, 1}, {1, 2}}}, {{{20, 0}, {21, 0}, {20, 1}}}})};

/// WKT has all of a shape but its radius, which its box shows.
void expect_same_shape(const Shape& read, const Shape& written) {
  EXPECT_EQ(to_wkt(read), to_wkt(written));
  EXPECT_EQ(bounds(read), bounds(written)) << to_wkt(written);
}

Scene scene_of_every_kind() {
  Scene scene{.shapes = every_kind_of_shape};
  for (std::uint32_t i = 0; i < scene.shapes.size(); ++i) {
    const auto step = static_cast<float>(i);
    scene.shape_of.push_back(i);
    scene.ids.push_back(std::to_string(i));
    scene.bodies.push_back({.position = {step / 3, -step},
                            .angle = 7 * step,
                            .restitution = 1 / (1 + step),
                            .is_sensor = i % 2 == 1,
                            .is_kinematic = i % 3 == 1,
                            .one_way = i % 4 == 2 ? Vec2{0.6F, -0.8F} : Vec2{}});
  }
  return scene;
}

void expect_same_scene(const Level& level, const Scene& written) {
  EXPECT_EQ(level.warnings, Warnings{});
  ASSERT_EQ(level.scene.bodies.size(), written.bodies.size());
  for (std::size_t i = 0; i < written.bodies.size(); ++i) {
    expect_same_shape(level.scene.shapes[level.scene.shape_of[i]], written.shapes[i]);
    const auto fields = [](const Body& body) {
      return std::tie(body.position, body.angle, body.restitution, body.is_sensor,
                      body.is_kinematic, body.one_way);
    };
    EXPECT_TRUE(fields(level.scene.bodies[i]) == fields(written.bodies[i])) << i;
  }
}

TEST(RoundTrip, ThroughASceneCsv) {
  Level level{.scene = scene_of_every_kind(), .labels = {{}}};
  level.label_of.resize(level.scene.bodies.size());
  expect_same_scene(parse_map(to_scene_csv(level), "back.csv"), level.scene);
}

TEST(RoundTrip, ThroughARecording) {
  const std::string path = testing::TempDir() + "/kinds-" + std::to_string(getpid()) + ".csv";
  const Scene scene = scene_of_every_kind();
  World world;
  // A body keeps a shape whose id is gone.
  world.remove_shape(world.shape(add_scene(world, scene)[2]));
  Recorder recorder(path);
  for (int frame = 0; frame < 2; ++frame) {
    ASSERT_TRUE(recorder.record(world));
    expect_same_scene(load_level(path, {.frame = frame}), scene);
  }
  std::filesystem::remove(path);
}

TEST(RoundTrip, ThroughWkt) {
  for (const Shape& shape : every_kind_of_shape) {
    Warnings warnings;
    EXPECT_EQ(to_wkt(parse_shape(to_wkt(shape), "shape", warnings)), to_wkt(shape));
  }
}

TEST(RoundTrip, GeosReadsEveryWkt) {
#ifdef GRAZE_HAS_GEOS
  GEOSContextHandle_t geos = GEOS_init_r();
  GEOSWKTReader* reader = GEOSWKTReader_create_r(geos);
  for (const Shape& shape : every_kind_of_shape) {
    GEOSGeometry* geometry = GEOSWKTReader_read_r(geos, reader, to_wkt(shape).c_str());
    EXPECT_NE(geometry, nullptr) << to_wkt(shape);
    GEOSGeom_destroy_r(geos, geometry);
  }
  GEOSWKTReader_destroy_r(geos, reader);
  GEOS_finish_r(geos);
#else
  GTEST_SKIP() << "GEOS was not found";
#endif
}

TEST(RoundTrip, GeoJsonKeepsARadius) {
  const std::string ball = R"({"type": "Point", "coordinates": [1, 2], "radius": 5})";
  const std::string rod = R"({"type": "LineString", "coordinates": [[0, 0], [4, 1]], "radius": 2})";
  const auto feature = [](const std::string& geometry) {
    return R"({"type": "Feature", "geometry": )" + geometry + "}";
  };
  const auto shape_of = [](const std::string& text) {
    Warnings warnings;
    return parse_shape(text, "g", warnings);
  };
  expect_same_shape(shape_of(ball), Circle{5, {1, 2}});
  expect_same_shape(shape_of(feature(rod)), Capsule{{0, 0}, {4, 1}, 2});
  const std::string both = R"({"type": "FeatureCollection", "features": [)" + feature(ball) + "," +
                           feature(R"({"type": "Point", "coordinates": [4, 2]})") + "]}";
  EXPECT_EQ(pairs_of(parse_map(both, "g.geojson")), std::vector<std::string>{"0,1"});
  EXPECT_TRUE(refuses([&] { return shape_of(both); }, "its members have 5 and 0"));
  EXPECT_TRUE(
      refuses([&] { return shape_of(R"({"type": "Point", "coordinates": [1, 2], "radius": -1})"); },
              "radius is -1"));
}

}  // namespace
}  // namespace graze::io::test
