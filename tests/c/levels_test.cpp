#include <array>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string>

#include "c/support.hpp"
#include "graze/graze.hpp"
#include "graze/io.hpp"

namespace graze::test {
namespace {

using CLevel = Owner<graze_level, graze_level_destroy>;

constexpr const char* cave = GRAZE_SOURCE_DIR "/examples/level/level.tmx";

TEST(CLevels, GiveTheSameWorld) {
  const std::array layers{"Cave", "Props"};
  const graze_role role{"moon", "sensor"};
  graze_load_options options = graze_default_load_options();
  options.map_layers = layers.data();
  options.map_layer_count = layers.size();
  options.roles = &role;
  options.role_count = 1;
  options.origin_x = 100;
  CLevel level;
  CWorld world;
  EXPECT_OK(graze_level_load(cave, &options, &level));
  EXPECT_OK(graze_world_create(nullptr, &world));
  // The two tries with too little room must add nothing.
  const auto ids = list_of<graze_body_id>(graze_world_add_level, world, level);

  const io::Level same = io::load_level(
      cave,
      {.map_layers = {"Cave", "Props"}, .origin = {100, 0}, .roles = {{"moon", io::Role::sensor}}});
  World theirs;
  EXPECT_EQ(ids.size(), io::add_scene(theirs, same.scene).size());
  CSnapshot snapshot;
  EXPECT_OK(graze_world_snapshot(world, &snapshot));
  const auto bytes = list_of<std::uint8_t>(graze_snapshot_bytes, snapshot);
  const auto* first = reinterpret_cast<const std::byte*>(bytes.data());
  EXPECT_TRUE(std::vector(first, first + bytes.size()) == theirs.snapshot().bytes());

  graze_level_info info{};
  EXPECT_OK(graze_level_get_info(level, &info));
  EXPECT_EQ(info.summary, same.summary);
  EXPECT_EQ(info.shape_count, same.scene.shapes.size());
  EXPECT_TRUE(info.y_down && info.origin_x == 100 && info.area.max_x == same.area.max_x);
  for (std::size_t i = 0; i < info.body_count; ++i) {
    graze_level_body body{};
    EXPECT_OK(graze_level_get_body(level, i, &body));
    EXPECT_EQ(body.id, same.scene.ids[i]);
    EXPECT_EQ(body.layer, same.label(i).layer);
    EXPECT_EQ(body.shape, same.scene.shape_of[i]);
    EXPECT_EQ(body.body.is_sensor, body.name == std::string("moon"));
  }
}

TEST(CLevels, GiveTextAsUtf8) {
  const std::string path = testing::TempDir() + "graze-c-h\xC3\xB6hle.geojson";
  std::ofstream(path)
      << R"({"type": "Feature", "geometry": {"type": "Point", "coordinates": [1, 2]},)"
         "\"properties\": {\"owner\": \"Zo\xEB\"}}";
  CLevel level;
  EXPECT_OK(graze_level_load(path.c_str(), nullptr, &level));
  std::filesystem::remove(path);
  const auto properties = list_of<graze_property>(graze_level_get_properties, level, 0U);
  EXPECT_STREQ(properties.at(0).key, "owner");
  EXPECT_STREQ(properties.at(0).value, "Zo\xC3\xAB");
  const std::string warning = list_of<const char*>(graze_level_get_warnings, level).at(0);
  EXPECT_NE(warning.find("h\xC3\xB6hle.geojson"), std::string::npos) << warning;
}

TEST(CLevels, RefuseBadInput) {
  CLevel level;
  EXPECT_TRUE(fails_with(graze_level_load("no-such.tmx", nullptr, &level), "no-such.tmx"));
  EXPECT_TRUE(fails_with(graze_level_load(nullptr, nullptr, &level), "path is a null pointer"));
  EXPECT_TRUE(fails_with(graze_level_load(cave, nullptr, nullptr), "level is a null pointer"));
  graze_role role{"moon", "cheese"};
  const graze_load_options options{.roles = &role, .role_count = 1};
  EXPECT_TRUE(fails_with(graze_level_load(cave, &options, &level), "cheese"));
  role.role = nullptr;
  EXPECT_TRUE(fails_with(graze_level_load(cave, &options, &level), "null pointer"));

  graze_level_info info{};
  graze_level_body body{};
  CGeometry geometry;
  std::size_t count = 0;
  EXPECT_TRUE(fails_with(graze_level_get_info(level, &info), "level is a null pointer"));
  EXPECT_OK(graze_level_load(cave, nullptr, &level));
  EXPECT_OK(graze_level_get_info(level, &info));
  EXPECT_TRUE(fails_with(graze_level_get_body(level, info.body_count, &body), "bodies"));
  EXPECT_TRUE(fails_with(graze_level_geometry(level, info.shape_count, &geometry), "shapes"));
  EXPECT_OK(graze_level_geometry(level, 0, &geometry));
  EXPECT_TRUE(fails_with(graze_world_add_level(nullptr, level, nullptr, 0, &count), "world"));
}

}  // namespace
}  // namespace graze::test
