#include "graze/io/text/files.hpp"
#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

using Ids = std::vector<std::string>;

/// A level of 32 by 16 pixels with one cell, at 5,7 in a free layout.
std::string ldtk_level(const std::string& name, const std::string& cells = "[1]",
                       const std::string& more = "") {
  return R"({"identifier": ")" + name +
         R"(", "worldX": 5, "worldY": 7, "pxWid": 32, "pxHei": 16, )" + more +
         R"("layerInstances": [{"__identifier": "a", "__type": "IntGrid", "__gridSize": 16,)"
         "\n"
         R"("__cWid": 1, "__cHei": 1, "intGridCsv": )" +
         cells + "}]}";
}

Level ldtk_project(const std::string& members, const LoadOptions& options = {}) {
  return parse_map(R"({"jsonVersion": "1.5.3", )" + members + "}", "p.ldtk", options);
}

TEST(Ldtk, CellsAndEntitiesLieWhereTheEditorShowsThem) {
  const Level level = load_level(cases / "world.ldtk");
  ASSERT_EQ(level.scene.ids,
            (Ids{"Hall/Things#c1", "Hall/Ground:2:0", "Hall/Ground:0:1", "Yard/Ground:0:0"}));
  EXPECT_EQ(bounds(placed(level, 0)), (Box{3, 10, 13, 16}));
  EXPECT_EQ(bounds(placed(level, 1)), (Box{32, 0, 48, 16}));
  EXPECT_EQ(bounds(placed(level, 3)), (Box{46, -13, 62, 3}));
  EXPECT_EQ(level.area, (Box{0, -16, 80, 32}));
  EXPECT_TRUE(level.y_down && level.scene.bodies[0].is_static && level.warnings.empty());
  EXPECT_TRUE(mentions(level.summary, "'Hall/Vines' (hidden): 0 bodies; left out 1 tile"));
}

TEST(Ldtk, LabelsHoldValuesAndFields) {
  const Level level = load_level(cases / "world.ldtk");
  EXPECT_EQ(
      level.label(0),
      (Label{"Hall/Things",
             "",
             "Chest",
             {{"__tags", R"(["loot"])"}, {"gold", "25"}, {"home.cx", "2"}, {"home.cy", "1"}}}));
  EXPECT_EQ(level.label(1), (Label{"Hall/Ground", "", "ladder", {{"value", "3"}}}));
  EXPECT_EQ(level.label(3).class_name, "wall");
}

TEST(Ldtk, LayersAndLevelsCanBePicked) {
  const auto ids = [](const Ids& picked) {
    return load_level(cases / "world.ldtk", {picked}).scene.ids;
  };
  EXPECT_EQ(ids({"ground"}), (Ids{"Hall/Ground:2:0", "Hall/Ground:0:1", "Yard/Ground:0:0"}));
  EXPECT_EQ(ids({"Hall"}), (Ids{"Hall/Things#c1", "Hall/Ground:2:0", "Hall/Ground:0:1"}));
  EXPECT_EQ(ids({"Vines", "Yard/Ground"}), (Ids{"Hall/Vines:3:1", "Yard/Ground:0:0"}));
  EXPECT_TRUE(refuses([&] { return ids({"Grund"}); }, "did you mean 'Ground'"));
  EXPECT_EQ(bounds(placed(load_level(cases / "world/Yard.ldtkl"), 0)), (Box{-2, 3, 14, 19}));
}

TEST(Ldtk, TheLayoutPlacesTheLevels) {
  const std::string levels = R"("levels": [)" + ldtk_level("A") + "," + ldtk_level("B") + "]";
  for (const auto& [layout, second] : std::vector<std::pair<std::string, Vec2>>{
           {"GridVania", {5, 7}}, {"LinearHorizontal", {32, 0}}, {"LinearVertical", {0, 16}}}) {
    const Level level = ldtk_project(R"("worldLayout": ")" + layout + "\", " + levels);
    EXPECT_EQ(level.scene.bodies.at(1).position, second) << layout;
  }
}

TEST(Ldtk, WorldsAndDepthsThatOverlapGetAWarning) {
  const std::string worlds = R"("levels": [], "worlds": [{"identifier": "Day", "levels": [)" +
                             ldtk_level("A") + R"(]}, {"identifier": "Night", "levels": [)" +
                             ldtk_level("A") + "]}]";
  EXPECT_TRUE(warns(ldtk_project(worlds).warnings, "different worlds"));
  const Level night = ldtk_project(worlds, {{"Night"}});
  EXPECT_EQ(night.scene.ids, Ids{"Night/A/a:0:0"});
  EXPECT_TRUE(night.warnings.empty());
  EXPECT_TRUE(warns(ldtk_project(R"("levels": [)" + ldtk_level("A") + "," +
                                 ldtk_level("B", "[1]", R"("worldDepth": 1, )") + "]")
                        .warnings,
                    "depths"));
}

TEST(Ldtk, DamageIsRefusedWithItsLineAndCause) {
  for (const auto& [cells, message] : std::vector<std::pair<std::string, std::string>>{
           {"[1, 1]", "p.ldtk:2: layer 'A/a': 1x1 cells need 1 values, but the data has 2"},
           {"[-1]", "-1 is not a value"},
           {"[1.5]", "1.5 is not a value"},
           {"[null]", "must list numbers"},
           {"null", "LDtk 0.8 or later"}}) {
    const std::string levels = R"("levels": [)" + ldtk_level("A", cells) + "]";
    EXPECT_TRUE(refuses([&] { return ldtk_project(levels); }, message)) << cells;
  }
  std::string vast = ldtk_level("A");
  vast.replace(vast.find(R"("__cWid": 1)"), 11, R"("__cWid": 2000000000)");
  EXPECT_TRUE(
      refuses([&] { return parse_map(vast, "a.ldtkl"); }, "cells in its layers, the limit"));
  const std::string project = read_text(cases / "world.ldtk");
  EXPECT_TRUE(refuses([&] { return parse_map(project, "w.ldtk"); }, "is in another file"));
  EXPECT_TRUE(refuses([&] { return parse_level(project, "w.ldtk", cases / "world"); },
                      "w.ldtk:22: cannot find the level"));
}

}  // namespace
}  // namespace graze::io::test
