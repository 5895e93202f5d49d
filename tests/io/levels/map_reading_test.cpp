// The forms that a map is saved in, the files that it names, and what is refused.

#include <unistd.h>

#include <fstream>

#include "graze/io/formats/shape_text.hpp"
#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

namespace fs = std::filesystem;

/// Each body's id, outline and box.
std::vector<std::string> describe(const Level& level) {
  std::vector<std::string> bodies;
  for (std::size_t i = 0; i < level.scene.bodies.size(); ++i) {
    const Shape shape = placed(level, i);
    bodies.push_back(level.scene.ids[i] + ' ' + to_wkt(shape) + ' ' + to_wkt(bounds(shape)));
  }
  return bodies;
}

std::string layer(const std::string& attributes, const std::string& data) {
  return tmx(tileset() + R"(<layer name="a" width="2" height="2"><data )" + attributes + '>' +
             data + "</data></layer>");
}

std::string packed(const std::string& compression, const std::string& data) {
  return layer(R"(encoding="base64" compression=")" + compression + '"', data);
}

Level load_layer_a(const std::string& text) { return parse_map(text, "test.tmx", {{"a"}}); }

testing::AssertionResult refused(const std::string& text, const std::string& expected) {
  return refuses([&] { return parse_map(text, "test.tmx"); }, expected);
}

std::string repeat(const std::string& text, int times) {
  std::string repeated;
  for (int i = 0; i < times; ++i) repeated += text;
  return repeated;
}

// The cells 1, 0, 3 flipped horizontally, and 2.
constexpr const char* zlib_cells = "eJxjZIAAZgaGBiYgDQACwACH";
constexpr const char* gzip_cells = "H4sIAAAAAAAAA2NkgABmBoYGJiAbAD6ls9cQAAAA";
constexpr const char* zstd_cells = "KLUv/QRYgQAAAQAAAAAAAAADAACAAgAAANLI17E=";

TEST(MapReading, EveryEncodingGivesTheSameBodies) {
  const Level csv = load_layer_a(layer(R"(encoding="csv")", "\r\n1,0,\r\n2147483651,2\r\n"));
  ASSERT_EQ(csv.scene.ids, (std::vector<std::string>{"a:0:0", "a:0:1", "a:1:1"}));
  for (const std::string& text :
       {layer("", R"(<tile gid="1"/><tile/><tile gid="2147483651"/><tile gid="2"/>)"),
        packed("", "\n  AQAAAAAAAAADAACAAgAAAA==\n"), packed("zlib", zlib_cells),
        packed("gzip", gzip_cells), packed("zstd", zstd_cells)}) {
    EXPECT_EQ(describe(load_layer_a(text)), describe(csv)) << text;
  }
}

TEST(MapReading, JsonGivesTheSameBodiesAsXml) {
  const Level xml = load_layer_a(tmx(
      tileset("",
              R"(<tile id="9"><image width="8" height="40"/></tile><tileoffset x="1" y="2"/>)") +
      R"(<group name="a" offsetx="0.1">)" + one_cell("2147483651", "b") +
      R"(<layer name="c"><data encoding="csv"><chunk x="-2" y="4" width="2" height="2">
         1,0,2147483651,2</chunk></data></layer>)" +
      objects(R"(<object id="1" x="3.3" y="4" width="9" height="5" rotation="30"><ellipse/></object>
                 <object id="2" x="1e1"><polyline points="0,0 2.5,-1"/></object>
                 <object id="3" gid="10" y="7"/><object id="4"><text/></object>)") +
      "</group>"));
  const std::string tile = R"("objectgroup": {"objects": [{"x": 1, "y": 2,
      "polygon": [{"x": 0, "y": 0}, {"y": 0, "x": 6}, {"x": 0, "y": 3}]}]})";
  const std::string image = R"("image": "a.png", "imagewidth": 8, "imageheight": 40)";
  for (const std::string& tiles : {"[{\"id\": 2, " + tile + "}, {\"id\": 9, " + image + "}]",
                                   "{\"2\": {" + tile + "}, \"9\": {" + image + "}}"}) {
    const Level json = load_layer_a(R"({"layers": [{"name": "a", "offsetx": 0.1, "layers": [
        {"data": [2147483651], "name": "b", "width": 1, "height": 1, "type": "tilelayer"},
        {"chunks": [{"data": ")" + std::string(zstd_cells) +
                                    R"(", "x": -2, "y": 4, "width": 2,
         "height": 2}], "compression": "zstd", "encoding": "base64", "name": "c", "type": "tilelayer"},
        {"name": "a", "type": "objectgroup", "properties": [{"value": {"data": [1]}}], "objects": [
         {"id": 1, "x": 3.3, "y": 4, "width": 9, "height": 5, "rotation": 30, "ellipse": true},
         {"id": 2, "x": 1e1, "point": false, "polyline": [{"x": 0, "y": 0}, {"x": 2.5, "y": -1}]},
         {"id": 3, "gid": 10, "y": 7, "name": null}, {"id": 4, "text": {"text": "Hello"}}]}],
        "type": "group"}], "tilewidth": 16, "tileheight": 16, "orientation": "orthogonal",
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tilecount": 4,
        "tileoffset": {"x": 1, "y": 2}, "tiles": )" +
                                    tiles + "}]}");
    EXPECT_EQ(json.scene.bodies.size(), 7U);
    EXPECT_EQ(describe(json), describe(xml));
    EXPECT_EQ(json.summary, xml.summary);
  }
}

TEST(MapReading, PickedLayersAreSolidAndTheSummarySaysWhatWasLeftOut) {
  const std::string text =
      tmx(tileset() + one_cell("1", "Ground") + R"(<group name="More" visible="0">)" +
          one_cell("3", "Ramps") + one_cell("9", "Ramps") + R"(</group><imagelayer name="Sky"/>)");
  EXPECT_EQ(parse_map(text, "m.tmx").summary,
            "m.tmx: 1 static body\n"
            "  'Ground': 0 bodies; left out 1 tile without a shape\n"
            "  'More/Ramps' (hidden): 1 body\n"
            "  'More/Ramps (2)' (hidden): 0 bodies; left out 1 tile that no tileset has\n"
            "  'Sky': left out, an image layer\n"
            "  Name the solid layers with --map-layers, and their tiles without a shape count "
            "whole.\n");
  const auto ids = [&](const char* name) { return parse_map(text, "m.tmx", {{name}}).scene.ids; };
  EXPECT_EQ(ids("ground"), std::vector<std::string>{"Ground:0:0"});
  for (const char* name : {"More", "Ramps", "More/Ramps"}) {
    EXPECT_EQ(ids(name), std::vector<std::string>{"More/Ramps:0:0"});
  }
  EXPECT_TRUE(refuses([&] { return ids("Gruond"); }, "did you mean 'Ground'"));
}

TEST(MapReading, TilesetsAndTemplatesAreFoundBesideTheFileThatNamesThem) {
  const fs::path folder = fs::path(testing::TempDir()) / ("graze-maps-" + std::to_string(getpid()));
  fs::create_directories(folder / "parts");
  std::ofstream(folder / "parts/set.tsx") << "\xEF\xBB\xBF" << tileset();
  std::ofstream(folder / "parts/ramp.tx") << R"(<template><tileset firstgid="1" source="set.tsx"/>
      <object gid="3" width="32" height="32"/></template>)";
  std::ofstream(folder / "parts/ball.tj")
      << R"({"type": "template", "object": {"ellipse": true, "width": 4, "height": 4}})";
  const std::string text = tmx(R"(<tileset firstgid="11" source="parts\set.tsx"/>)" + objects(R"(
      <object template="parts/ramp.tx" y="32"/>
      <object template="parts/ramp.tx" y="32" gid="2147483661" width="32" height="16"/>
      <object template="parts/ball.tj" x="10"/>)"));
  const Level level = parse_level(text, "m.tmx", folder);
  EXPECT_EQ(ring_of(level, 0), (Polygon::Ring{{2, 4}, {14, 4}, {2, 10}}));
  EXPECT_EQ(ring_of(level, 1), (Polygon::Ring{{30, 18}, {18, 18}, {30, 21}}));
  EXPECT_EQ(std::get<Circle>(placed(level, 2)).centre, (Vec2{12, 2}));
  EXPECT_TRUE(refused(text, "is in another file"));
  const auto naming = [&](const std::string& source) {
    return [&folder, source] {
      return parse_level(tmx(R"(<tileset firstgid="1" source=")" + source + "\"/>"), "m.tmx",
                         folder);
    };
  };
  EXPECT_TRUE(refuses(naming("gone.tsx"), "m.tmx:2: cannot find the tileset"));
  EXPECT_TRUE(refuses(naming("parts"), "cannot find the tileset"));
  EXPECT_TRUE(refuses(naming("parts/ramp.tx"), "ramp.tx:1: not a Tiled tileset"));
  fs::remove_all(folder);
}

TEST(MapReading, DamageIsRefusedWithItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {" ", "test.tmx: not a Tiled map, an LDtk project or GeoJSON: it is empty"},
      {"// note\n{}", "or GeoJSON: it is neither XML nor a JSON object"},
      {"<map>\r\n\r\n<layer></map>", "test.tmx:3: bad XML"},
      {"<map/>\n<map/>", "test.tmx:2: bad XML: a second root"},
      {"{\n\"a\": 1,\n}", "test.tmx:3: bad JSON"},
      {"{\"a\": 1e999}", "bad JSON"},
      {R"({"type": "Topology"})", "or GeoJSON: it holds a 'Topology'"},
      {R"(<map orientation="hexagonal"/>)", "orientation is 'hexagonal'"},
      {R"(<map tilewidth="0"/>)", "tilewidth is '0'"},
      {tmx(one_cell("1")), "test.tmx:2: tile 1 belongs to no tileset"},
      {layer("", "1"), "2x2 cells need 4 tiles, but the data has 1"},
      {layer(R"(encoding="csv")", "1,1,1,1,1"), "the data has more"},
      {layer(R"(encoding="csv")", "1,,1,1"), "'' is not a tile id"},
      {layer(R"(encoding="csv")", "1,1,1,4294967296"), "is not a tile id"},
      {layer(R"(encoding="hex")", "00"), "encoding 'hex'"},
      {packed("", "AA*A"), "not base64"},
      {packed("", "AAAA"), "middle of a tile"},
      {packed("lzma", "AAAA"), "compression 'lzma'"},
      {packed("zlib", zstd_cells), "zlib data is damaged"},
      {packed("zstd", zlib_cells), "zstd data is damaged"},
      {packed("gzip", std::string(gzip_cells, 24)), "cut short"},
      {packed("zstd", std::string(zstd_cells, 24)), "cut short"},
      {tmx(objects("\n<object x=\"1,5\"/>")), "test.tmx:3: the object's x is '1,5'"},
      {tmx(objects(R"(<object x="nan"/>)")), "x is 'nan'"},
      {tmx(objects(R"(<object x="1e12" width="1e12"/>)")), "test.tmx:2: "},
      {tmx(objects(R"(<object><polygon points="0,0 1 2,2"/></object>)")), "point '1' is not x,y"},
      {tmx(tileset("", R"(<grid orientation="isometric"/>)") + one_cell("3")), "is isometric"},
  };
  for (const auto& [text, expected] : cases) EXPECT_TRUE(refused(text, expected)) << text;
}

TEST(MapReading, Limits) {
  EXPECT_TRUE(refused(tmx(repeat("<group>", 100000) + repeat("</group>", 100000)), "nesting"));
  EXPECT_TRUE(refused("{\"a\":" + repeat("[", 100000), "nesting"));
  EXPECT_TRUE(
      refused(tmx(R"(<layer width="2000000000" height="2000000000"><data>1</data></layer>)"),
              "more than 67108864 cells"));
  const std::string a_million_zeros =
      "KLUv/QRoTAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAxIKAMyuyjk=";
  EXPECT_TRUE(refused(packed("zstd", a_million_zeros), "the data has more"));
}

TEST(MapReading, MapsAreToldFromOtherFiles) {
  EXPECT_TRUE(is_map("LEVEL.TMX"));
  EXPECT_TRUE(is_map("-", "\n<?xml version=\"1.0\"?>"));
  EXPECT_TRUE(is_map("level", "{ \"height\": 1"));
  EXPECT_FALSE(is_map("scene.csv", "x,y\n1,2"));
  EXPECT_FALSE(is_map("shape.txt", "{{0, 0}, {1, 0}, {0, 1}}"));
}

TEST(MapReading, TheExampleLevelLoads) {
  const Level level = read_map(GRAZE_EXAMPLES "/level/level.tmx");
  EXPECT_GT(level.scene.bodies.size(), 100U);
  EXPECT_LT(level.scene.shapes.size(), 30U);
}

TEST(RealMaps, LoadOrAreRefusedForAReason) {
  const auto maps = real_files("maps", {".tmx", ".json"});
  if (maps.empty()) GTEST_SKIP() << "GRAZE_TEST_DATA is not set";
  for (const fs::path& map : maps) {
    if (map.filename() == "iso.tmx") {
      EXPECT_TRUE(refuses([&] { return read_map(map); }, "orientation is 'isometric'"));
      continue;
    }
    const Level level = read_map(map);
    EXPECT_FALSE(level.scene.bodies.empty()) << map;
    EXPECT_EQ(level.summary.find("no tileset has"), std::string::npos) << level.summary;
    if (map.filename() != "level.tmx") continue;
    for (const LoadOptions& options : {LoadOptions{}, LoadOptions{{"Ground", "Lava", "Crates"}}}) {
      EXPECT_EQ(describe(read_map(map.parent_path() / "level.json", options)),
                describe(read_map(map, options)));
    }
  }
}

}  // namespace
}  // namespace graze::io::test
