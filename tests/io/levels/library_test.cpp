// graze::io as a game calls it.

#include <unistd.h>
#include <algorithm>

#include "graze/io/formats/recording.hpp"
#include "graze/io/formats/scene_csv.hpp"
#include "graze/io/text/strings.hpp"
#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

std::filesystem::path scratch_file(const std::string& name) {
  return std::filesystem::path(testing::TempDir()) / (std::to_string(getpid()) + name);
}

TEST(Labels, AnObjectOverridesItsTileAndItsLayer) {
  const Level xml = parse_map(
      tmx(R"(<tileset firstgid="1" tilewidth="16" tileheight="16">
    <tile id="0" type="coin"><properties><property name="worth" type="int" value="1"/></properties>
      <objectgroup><object width="4" height="4"/><object class="glow"><point/></object></objectgroup></tile></tileset>
    <group name="g"><properties><property name="zone" value="cave"/></properties>)" +
          one_cell("1") +
          R"(<objectgroup name="b" class="pickup"><object id="1" gid="1" name="prize"><properties>
      <property name="worth" value="50"/><property name="text">one
two</property><property name="stats" type="class"><properties><property name="hp" value="3"/>
      </properties></property></properties></object><object id="2"/></objectgroup></group>)"),
      "m.tmx");
  ASSERT_EQ(xml.scene.bodies.size(), 5U);
  EXPECT_EQ(xml.label(0), (Label{"g/a", "", "coin", {{"worth", "1"}, {"zone", "cave"}}}));
  EXPECT_EQ(xml.label(1).class_name, "glow");
  EXPECT_EQ(xml.label(2),
            (Label{"g/b",
                   "prize",
                   "coin",
                   {{"stats.hp", "3"}, {"text", "one\ntwo"}, {"worth", "50"}, {"zone", "cave"}}}));
  EXPECT_EQ(xml.label(4), (Label{"g/b", "", "pickup", {{"zone", "cave"}}}));

  const Level json = parse_map(R"({"type": "map", "tilewidth": 16, "tileheight": 16, "tilesets": [
    {"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0, "type": "coin", "properties": {"worth": 1},
      "objectgroup": {"objects": [{"width": 4, "height": 4}, {"class": "glow", "point": true}]}}]}],
    "layers": [{"type": "group", "name": "g", "properties": [{"name": "zone", "value": "cave"}], "layers": [
      {"type": "tilelayer", "name": "a", "width": 1, "height": 1, "data": [1]},
      {"type": "objectgroup", "name": "b", "class": "pickup", "objects": [
        {"id": 1, "gid": 1, "name": "prize", "type": "", "properties": [{"name": "worth", "value": 50},
          {"name": "text", "value": "one\ntwo"}, {"name": "stats", "value": {"hp": 3}}]}, {"id": 2}]}]}]})",
                               "m.tmj");
  for (std::size_t i = 0; i < 5; ++i) EXPECT_EQ(json.label(i), xml.label(i)) << i;
}

void expect_same_after_converting(const Level& level) {
  const Level back = parse_level(to_scene_csv(level), "back.csv", std::nullopt);
  ASSERT_EQ(back.scene.ids, level.scene.ids);
  EXPECT_EQ(back.warnings, Warnings{});
  EXPECT_EQ(pairs_of(back), pairs_of(level));
  for (std::size_t i = 0; i < level.scene.ids.size(); ++i) {
    Label filled = level.label(i);
    std::erase_if(filled.properties, [](const auto& property) { return property.second.empty(); });
    ASSERT_EQ(back.label(i), filled) << level.scene.ids[i];
    ASSERT_EQ(bounds(placed(back, i)), bounds(placed(level, i))) << level.scene.ids[i];
    ASSERT_EQ(back.scene.bodies[i].is_static, level.scene.bodies[i].is_static);
  }
}

TEST(Converting, ChangesNothing) {
  for (const std::filesystem::path& file :
       {std::filesystem::path(GRAZE_EXAMPLES "/level/level.tmx"), cases / "world.ldtk",
        cases / "parcels.geojson"}) {
    SCOPED_TRACE(file);
    expect_same_after_converting(load_level(file));
  }
  const std::string all_columns =
      "id,x,y,angle,scale_x,scale_y,vx,vy,mass,static,layer,mask,radius,width,height,geometry\n"
      "'=a,1.234,0.1,30,-2,2,1e-20,4,5,,0xFFFF0000,3,0.5,,,\"LINESTRING (0 0, 1 1, 2 0)\"\n"
      "b,0,0,,,,,,,1,,,,-3,4,\n";
  EXPECT_EQ(to_scene_csv(parse_level(all_columns, "a.csv", std::nullopt)), all_columns);
}

TEST(RealMaps, ConvertingChangesNoPair) {
  const auto maps = real_files("maps", {".tmx", ".json"});
  if (maps.empty()) GTEST_SKIP() << "GRAZE_TEST_DATA is not set";
  for (const std::filesystem::path& map : maps) {
    SCOPED_TRACE(map);
    if (map.filename() == "iso.tmx") continue;
    const Level drawn_shapes = load_level(map);
    expect_same_after_converting(drawn_shapes);
    // With every layer solid, each tile is a body. The summary has the layers' names in quotes.
    LoadOptions all;
    const std::vector<std::string_view> pieces = split(drawn_shapes.summary, '\'');
    for (std::size_t i = 1; i < pieces.size(); i += 2) all.map_layers.emplace_back(pieces[i]);
    expect_same_after_converting(load_level(map, all));
  }
}

TEST(Library, TracesAlphaBytes) {
  const std::vector<std::uint8_t> alpha{0, 200, 200, 0, 200, 100};
  EXPECT_EQ(bounds(trace_alpha(alpha, 3, 2, {.tolerance = 0})), (Box{1, 0, 3, 2}));
  EXPECT_TRUE(refuses([&] { return trace_alpha(alpha, 2, 2); }, "but has 6"));
  EXPECT_TRUE(refuses([&] { return trace_alpha(alpha, -3, -2); }, "-3x-2"));
  EXPECT_TRUE(refuses([&] { return trace_alpha(alpha, 3, 2, {.alpha = 0}); }, "from 1 to 255"));
  EXPECT_TRUE(refuses([&] { return trace_alpha(alpha, 3, 2, {.alpha = 201}); }, "no solid pixel"));
}

TEST(Library, ASceneJoinsWhatTheWorldHolds) {
  World world;
  const BodyId hero = world.add_body(world.add_shape(Circle{1}), {.position = {8, 12}});
  const Level level = load_level(cases / "world.ldtk");
  const std::vector<BodyId> ids = add_scene(world, level.scene);
  EXPECT_TRUE(world.collide().size() == 1 && world.collide()[0].a == hero &&
              world.collide()[0].b == ids[0]);
  EXPECT_TRUE(refuses([&] { return add_scene(world, {{}, {0}, {Body{}}, {}}); }, "shape_of"));
}

TEST(Recorder, EveryFrameOfAGameCollidesAsItDid) {
  const std::filesystem::path path = scratch_file("game.csv");
  World world;
  add_scene(world, load_level(cases / "world.ldtk").scene);
  const std::vector<ShapeId> shapes{world.add_shape(Circle{1.5F}),
                                    world.add_shape(Capsule{{0, 0}, {4, 0}, 1}),
                                    world.add_shape(Polygon({{0, 0}, {5, 1}, {2, 2}, {1, 5}})),
                                    world.add_shape(Box{-1, -1, 2, 2})};
  Recorder recorder(path);
  std::vector<BodyId> shots;
  std::vector<std::vector<Vec2>> touching;
  const auto places_of_pairs = [](World& of) {
    BodyPairs pairs = of.collide();
    pairs.sort();
    std::vector<Vec2> places;
    for (const auto [a, b] : pairs)
      places.insert(places.end(), {of.body(a).position, of.body(b).position});
    return places;
  };
  for (int frame = 0; frame < 40; ++frame) {
    if (frame >= 12) world.remove_body(shots[frame - 12]);
    const float aim = 0.37F * frame;
    shots.push_back(world.add_body(shapes[frame % 4], {.position = {20, aim},
                                                       .angle = 11 * aim,
                                                       .velocity = {7 - aim, 1},
                                                       .layer = 1U << (frame % 2),
                                                       .mask = 1}));
    if (frame == 20) world.set_shape(shots[18], shapes[1]);
    if (frame == 25 || frame == 27) world.set_enabled(shots[22], frame == 27);
    world.step(0.1F);
    ASSERT_TRUE(recorder.record(world));
    touching.push_back(places_of_pairs(world));
  }

  // The recorder is still open, and its file is whole already.
  Warnings warnings;
  const Recording recording = parse_recording(read_text(path), "game.csv", warnings);
  EXPECT_EQ(warnings, Warnings{});
  ASSERT_EQ(recording.frames.size(), 40U);
  // The level, the shots, the one that changed its shape and the one that came back.
  EXPECT_EQ(recording.lives.bodies.size(), 4U + 40 + 2);
  EXPECT_LT(std::count(touching.begin(), touching.end(), std::vector<Vec2>{}), 30);
  for (std::size_t frame = 0; frame < 40; ++frame) {
    World replay;
    add_scene(replay, recording.scene_at(frame));
    EXPECT_EQ(places_of_pairs(replay), touching[frame]) << frame;
  }
  EXPECT_EQ(load_level(path, {.frame = 39}).scene.bodies.size(), world.body_count());
  std::filesystem::remove(path);
}

TEST(Recorder, SaysWhenItCannotWrite) {
  EXPECT_TRUE(refuses([] { Recorder recorder(scratch_file("none/a.csv")); }, "cannot write"));
}

}  // namespace
}  // namespace graze::io::test
