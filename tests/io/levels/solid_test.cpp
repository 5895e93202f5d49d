// What of a map is solid: by the map's own signs, and by the option `roles`.

#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

using BodyIds = std::vector<std::string>;

std::string two_cells(const std::string& name, const std::string& gids = "1,0",
                      const std::string& properties = "") {
  return "<layer name=\"" + name + R"(" width="2" height="1"><properties>)" + properties +
         R"(</properties><data encoding="csv">)" + gids + "</data></layer>";
}

/// Tile 1 is plain, 2 is marked solid, 3 has a shape, and 4 is a ladder that is marked not solid.
Level tile_map(const std::string& layers, const LoadOptions& options = {}) {
  const std::string tiles = R"(
    <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
    <tile id="3" type="ladder"><properties><property name="isSolid" value="false"/></properties></tile>)";
  return parse_map(tmx(tileset("", tiles) + layers), "m.tmx", options);
}

const std::string spawn_point = objects(R"(<object id="1" name="start"><point/></object>)");

TEST(PlainTiles, AreSolidWhereTheMapShowsIt) {
  const std::string solid = R"(<property name="solid" type="bool" value="true"/>)";
  for (
      const auto& [layers, ids] : std::vector<std::pair<std::string, BodyIds>>{
          {two_cells("Platforms", "1,1"), {"Platforms:0:0", "Platforms:1:0"}},
          {two_cells("Ground", "1,1") + two_cells("OuterWalls_2"), {"OuterWalls_2:0:0"}},
          {two_cells("Background walls") + two_cells("collision"), {"collision:0:0"}},
          {two_cells("Sky", "1,1") + two_cells("Ground"), {"Ground:0:0"}},
          {two_cells("Tile Layer 1") + spawn_point, {"Tile Layer 1:0:0", "a#1"}},
          {two_cells("A") + two_cells("B", "1,2"), {"B:1:0"}},
          {two_cells("A") + two_cells("B", "1,4", solid), {"B:0:0"}},
          {two_cells("Walls", "1,3"), {"Walls:1:0"}},
          {two_cells("Solid", "1,3"), {"Solid:0:0", "Solid:1:0"}},
          {two_cells("Walls") +
               R"(<objectgroup name="Colliders"><object id="1" width="4" height="4"/></objectgroup>)",
           {"Colliders#1"}}}) {
    const Level level = tile_map(layers);
    EXPECT_EQ(level.scene.ids, ids) << layers;
    EXPECT_EQ(level.warnings, Warnings{}) << layers;
  }
}

TEST(PlainTiles, OtherwiseTheErrorListsTheLayers) {
  const std::string unclear = two_cells("Ground", "1,1") + two_cells("Trees");
  const std::string advice = "option map_layers. The layers with tiles are 'Ground' (2)";
  EXPECT_TRUE(refuses([&] { return tile_map(unclear); }, advice + ", 'Trees' (1)"));
  EXPECT_TRUE(refuses([&] { return tile_map(two_cells("Ground", "1,1")); }, advice));
  EXPECT_TRUE(warns(tile_map(unclear + spawn_point).warnings, advice));
  EXPECT_EQ(tile_map(unclear, {{"Trees"}}).scene.ids, BodyIds{"Trees:0:0"});
  EXPECT_EQ(tile_map(unclear, {.roles = {{"trees", Role::solid}}}).scene.ids, BodyIds{"Trees:0:0"});
}

TEST(PlainTiles, ALayerWithoutDataIsEmpty) {
  for (const char* data :
       {"", "<data/>", "<data encoding=\"base64\" compression=\"zlib\">\n</data>"}) {
    const std::string empty =
        R"(<layer name="e" width="2" height="2">)" + std::string(data) + "</layer>";
    EXPECT_EQ(tile_map(empty + two_cells("Walls")).scene.ids, BodyIds{"Walls:0:0"});
  }
  for (const char* data : {"", R"("data": [], )", R"("data": null, )"}) {
    const std::string json = R"({"type": "map", "tilewidth": 8, "tileheight": 8, "layers": [{)" +
                             std::string(data) +
                             R"("type": "tilelayer", "width": 2, "height": 2}]})";
    EXPECT_TRUE(parse_map(json, "m.tmj").scene.bodies.empty());
  }
}

TEST(Roles, GoByNameThenTagThenClassThenLayer) {
  const std::string layers = "<group name=\"g\">" + two_cells("Ledges", "1,4") +
                             two_cells("Lava", "1,2") + "</group>" + two_cells("Walls") +
                             spawn_point;
  const Level level = tile_map(layers, {.with_labels = false,
                                        .roles = {{"g", Role::left_out},
                                                  {"ledges", Role::one_way},
                                                  {"class:ladder", Role::sensor},
                                                  {"collides", Role::sensor},
                                                  {"start", Role::left_out},
                                                  {"spikes?", Role::sensor}}});
  ASSERT_EQ(level.scene.ids, (BodyIds{"g/Ledges:0:0", "g/Ledges:1:0", "g/Lava:1:0", "Walls:0:0"}));
  const std::vector<Body>& bodies = level.scene.bodies;
  EXPECT_EQ(bodies[0].one_way, (Vec2{0, -1}));
  EXPECT_TRUE(!bodies[0].is_sensor && bodies[1].is_sensor && bodies[2].is_sensor &&
              !bodies[3].is_sensor && bodies[1].one_way == Vec2{});
  EXPECT_TRUE(mentions(level.summary, "2 bodies (2 whole tiles, 1 sensor, 1 one-way)"));
  EXPECT_EQ(
      tile_map(layers, {.map_layers = {"Walls"}, .roles = {{"Lava", Role::sensor}}}).scene.ids,
      (BodyIds{"g/Lava:0:0", "g/Lava:1:0", "Walls:0:0"}));
  EXPECT_TRUE(refuses(
      [&] {
        return tile_map(layers, {.roles = {{"ladders", Role::sensor}}});
      },
      "did you mean 'ladder'"));
}

TEST(Roles, WorkForEveryKindOfFile) {
  const Level ldtk = load_level(cases / "world.ldtk",
                                {.roles = {{"ladder", Role::sensor}, {"loot", Role::left_out}}});
  EXPECT_EQ(ldtk.scene.ids, (BodyIds{"Hall/Ground:2:0", "Hall/Ground:0:1", "Yard/Ground:0:0"}));
  EXPECT_TRUE(ldtk.scene.bodies[0].is_sensor && !ldtk.scene.bodies[2].is_sensor);

  const Level table =
      parse_map("id,x,y,class,property:kind\na,0,0,spawn,\nb,1,0,,ledge\n", "s.csv",
                {.roles = {{"spawn", Role::left_out}, {"kind=ledge", Role::one_way}}});
  ASSERT_EQ(table.scene.ids, BodyIds{"b"});
  EXPECT_EQ(table.scene.bodies[0].one_way, (Vec2{0, 1}));
  EXPECT_EQ(table.label(0).properties.at("kind"), "ledge");
}

TEST(Labels, KeepTiledsLists) {
  const Level xml = parse_map(tmx(objects(R"(<object><properties><property name="none" type="list"/>
    <property name="drops" type="list"><item type="int" value="3"/><item value="key"/>
      <item type="list"><item type="bool" value="true"/></item>
      <item type="class"><properties><property name="hp" type="float" value="1.5"/></properties></item>
    </property></properties></object>)")),
                              "m.tmx");
  const Level json = parse_map(R"({"type": "map", "tilewidth": 8, "tileheight": 8, "layers": [
    {"type": "objectgroup", "name": "a", "objects": [{"properties": [
      {"name": "none", "type": "list", "value": []},
      {"name": "drops", "type": "list", "value": [{"type": "int", "value": 3},
        {"type": "string", "value": "key"}, {"type": "list", "value": [{"type": "bool", "value": true}]},
        {"type": "class", "value": {"hp": 1.5}}]}]}]}]})",
                               "m.tmj");
  const Label expected{"a", "", "", {{"drops", R"([3,"key",[true],{"hp":1.5}])"}, {"none", "[]"}}};
  EXPECT_EQ(xml.label(0), expected);
  EXPECT_EQ(json.label(0), expected);
}

TEST(Labels, LdtksTilesKeepTheirSizeAndTags) {
  const Level level = parse_map(R"({"jsonVersion": "1.5.3", "defs": {
    "layers": [{"uid": 1, "tilePivotX": 0, "tilePivotY": 1}],
    "tilesets": [{"uid": 2, "tileGridSize": 32, "customData": [{"tileId": 0, "data": "wood"}],
      "enumTags": [{"enumValueId": "Solid", "tileIds": [0]}, {"enumValueId": "Wet", "tileIds": [1]}]}]},
    "levels": [{"identifier": "L", "worldX": 0, "worldY": 0, "pxWid": 64, "pxHei": 32,
      "layerInstances": [{"__identifier": "Crates", "__type": "Tiles", "__gridSize": 16,
        "layerDefUid": 1, "__tilesetDefUid": 2, "gridTiles": [{"px": [0, 16], "t": 0},
          {"px": [0, 16], "t": 1}, {"px": [48, 16], "t": 1}]}]}]})",
                                "p.ldtk");
  ASSERT_EQ(level.scene.ids, BodyIds{"L/Crates:0:1"});
  EXPECT_EQ(bounds(placed(level, 0)), (Box{0, 0, 32, 32}));
  EXPECT_EQ(level.label(0),
            (Label{"L/Crates", "", "", {{"__data", "wood"}, {"__tags", R"(["Solid","Wet"])"}}}));
}

}  // namespace
}  // namespace graze::io::test
