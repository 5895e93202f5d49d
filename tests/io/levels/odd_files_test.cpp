// Files that an editor saves rarely, or that were changed after it saved them.

#include "graze/io/text/files.hpp"
#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

using Pairs = std::vector<std::string>;

Level case_map(const char* name, const std::vector<std::string>& layers = {}) {
  return load_level(cases / name, {layers});
}

TEST(OddSprites, SixteenBitsInterlaced) {
  const Polygon outline = trace_sprite(cases / "interlaced-16-bit.png", {.tolerance = 0});
  EXPECT_EQ(bounds(outline), (Box{2, 3, 8, 7}));
  EXPECT_TRUE(outline.parts().size() == 1 && outline.parts()[0].size() == 1 &&
              outline.parts()[0][0].size() == 4);
}

TEST(OddSprites, TheDecodersWarningIsPassedOn) {
  Warnings warnings;
  static_cast<void>(trace_sprite(cases / "damaged-transparency.png", {}, &warnings));
  EXPECT_TRUE(warns(warnings, "tRNS"));
}

TEST(OddMaps, ATilesSizeIsInItsImage) {
  EXPECT_EQ(pairs_of(case_map("collection-no-size.tmx")), Pairs{"L:0:0,P#1"});
  const Level without_images = parse_map(read_text(cases / "collection-no-size.tmx"), "m.tmx");
  EXPECT_TRUE(warns(without_images.warnings, "the tile's size is not given"));
}

TEST(OddMaps, ATileRemovedFromACollectionIsReported) {
  const Level level = case_map("collection-removed-tile.tmx", {"L", "P"});
  EXPECT_EQ(pairs_of(level), Pairs{});
  EXPECT_TRUE(mentions(level.summary, "1 tile that no tileset has"));
}

TEST(OddMaps, ACollisionShapeMayComeFromATemplate) {
  EXPECT_EQ(pairs_of(case_map("collision-template.tmx")), Pairs{"L:0:0,P#1"});
}

TEST(OddMaps, TheImageDecidesHowManyTilesThereAre) {
  EXPECT_EQ(pairs_of(case_map("stale-tilecount.tmx", {"L", "P"})), Pairs{"L:0:0,P#1"});
}

TEST(OddMaps, ALayerWithoutChunksMayStartAnywhere) {
  EXPECT_EQ(pairs_of(case_map("startx.tmj", {"L", "P"})), Pairs{"L:0:0,P#2"});
}

TEST(OddMaps, OneSideDoesNotOverrideATemplatesSize) {
  EXPECT_EQ(bounds(placed(case_map("template-one-side.tmx"), 0)), (Box{0, 0, 16, 8}));
}

TEST(OddMaps, ALayersNameMayHaveAComma) {
  for (const Pairs& picked :
       {Pairs{"walls, floor", "P"}, Pairs{"P", "walls", " floor"}, Pairs{"walls", "floor", "P"}}) {
    EXPECT_EQ(pairs_of(case_map("comma-in-layer.tmx", picked)), Pairs{"walls, floor#3,P#1"});
  }
}

TEST(OddMaps, AShapeWithoutPointsIsReported) {
  const Level level = case_map("empty-polygon.tmx");
  EXPECT_EQ(pairs_of(level), Pairs{"O#3,P#1"});
  EXPECT_TRUE(mentions(level.summary, "left out 1 shape with no points"));
  const std::string tile =
      R"(<tile id="0"><objectgroup><object><polyline points=""/></object></objectgroup></tile>)";
  EXPECT_TRUE(
      warns(parse_map(tmx(tileset("", tile) + one_cell("1")), "m.tmx").warnings, "no points"));
}

TEST(OddMaps, NullIsNotZero) {
  const auto with_object = [](const std::string& members) {
    return parse_map(
        R"({"type": "map", "tilewidth": 1, "tileheight": 1, "layers": [{"type": "objectgroup", "objects": [)"
        "\n{" +
            members + "}]}]}",
        "m.tmj");
  };
  EXPECT_TRUE(
      refuses([&] { return with_object(R"("x": null)"); }, "m.tmj:2: the object's x is 'null'"));
  EXPECT_TRUE(refuses([&] { return with_object(R"("y": [4])"); }, "y is '[4]'"));
  EXPECT_TRUE(warns(with_object(R"("width": null)").warnings, "m.tmj:2: width is null"));
}

}  // namespace
}  // namespace graze::io::test
