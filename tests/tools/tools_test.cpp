// graze pairs, inside, cast, trace, draw and convert, as a user calls them.

#include "bench/support.hpp"
#include "graze/io.hpp"
#include "graze/world.hpp"

namespace graze::bench::test {
namespace {

const std::string cases = GRAZE_SOURCE "/tests/io/levels/cases/";

class Tools : public InFolder {
 protected:
  Tools() {
    write("scene.csv",
          "id,x,y,radius,width,height,vx,static\n"
          "=ball,0,0,2,,,,\n"
          "<b>,3,0,2,,,,\n"
          "wall,16.5,-1,,1,20,,1\n"
          "floor,10,-2,,9,1,,1\n"
          "bullet,0,10,0.5,,,32,\n");
  }
};

TEST_F(Tools, PairsPrintsIdsAsText) {
  EXPECT_EQ(graze("pairs scene.csv"), "a,b\n'=ball,<b>\n");
  EXPECT_EQ(graze("pairs - --include-static --method sweep --isa scalar --threads 2 < scene.csv"),
            "a,b\n'=ball,<b>\nwall,floor\n");
}

TEST_F(Tools, PairsAddsContactsOrTimes) {
  EXPECT_EQ(graze("pairs scene.csv --contacts"),
            "a,b,x,y,normal_x,normal_y,depth\n'=ball,<b>,1.5,0,1,0,1\n");
  EXPECT_EQ(graze("pairs scene.csv --sweep 2"), "a,b,t\n'=ball,<b>,0\nwall,bullet,0.25\n");
}

TEST_F(Tools, InsideTakesAnyOneShape) {
  write("points.csv", "id,x,y\nin,1,1\nedge,2,2\nout,3,3\n");
  write("list.txt", "[(0, 0), (4, 0), (0, 4)]");
  write("line.wkt", "LINESTRING (0 4, 4 0)");
  EXPECT_EQ(graze("inside list.txt points.csv"), "id,inside\nin,1\nedge,1\nout,0\n");
  EXPECT_EQ(graze("inside - points.csv < line.wkt"), "id,inside\nin,0\nedge,1\nout,0\n");
}

TEST_F(Tools, CastPrintsTheFirstHitOfEachRay) {
  write("rays.csv",
        "id,from_x,from_y,to_x,to_y\n"
        "=left,-6,0,10,0\ndown,12,3,12,-5\ninside,17,5,21,5\nsky,0,30,5,30\n");
  const std::string hits =
      "id,body,t,x,y,normal_x,normal_y\n"
      "'=left,'=ball,0.25,-2,0,-1,0\ndown,floor,0.5,12,-1,0,1\ninside,wall,0,17,5,-1,0\nsky,,,,,,"
      "\n";
  EXPECT_EQ(graze("cast scene.csv rays.csv"), hits);
  EXPECT_EQ(graze("cast - rays.csv --origin 8,4 --threads 2 < scene.csv"), hits);
}

TEST_F(Tools, CastReadsRaysAsPeopleWriteThem) {
  for (const std::string text : {"12,3,12,-5", "X1;Y1;X2;Y2\r\n12,0;3,0;12,0;-5,0\r\n",
                                 "Shots\n\nEnd X\tEnd Y\tStart X\tStart Y\n12\t-5\t12\t3\n"}) {
    write("rays.csv", text);
    EXPECT_EQ(graze("cast scene.csv - < rays.csv"),
              "id,body,t,x,y,normal_x,normal_y\n0,floor,0.5,12,-1,0,1\n");
  }
}

TEST_F(Tools, CastNamesWhatIsWrongWithTheRays) {
  for (const auto& [text, message] :
       {std::pair{"x,y,dx,dy\n0,0,1,1\n", "rays.csv:1: the header needs the columns from_x"},
        {"from_x,from_y,to_x,to_y\n0,0,,\n", "rays.csv:2: the row has no to_x and to_y"},
        {"from_x,from_y,to_x,to_y\n0,0,1,1e30\n", "at most 2^40"}}) {
    write("rays.csv", text);
    expect_refusal("cast scene.csv rays.csv", message);
  }
  expect_refusal("cast - - < scene.csv", "standard input");
}

TEST_F(Tools, DrawShowsRaysAndWhatTheyHit) {
  write("rays.csv", "id,from_x,from_y,to_x,to_y\n<a>,3,8,3,0\nsky,0,40,5,40\n");
  const std::string picture = graze("draw scene.csv --rays rays.csv");
  EXPECT_TRUE(has(picture, "ray &lt;a&gt; hits &lt;b&gt;"));
  EXPECT_TRUE(has(picture, "ray sky misses"));
  EXPECT_TRUE(has(picture, "by 42 units, 1 colliding pair; 2 rays, 1 hit<"));
  expect_refusal("draw scene.csv --rays rays.csv --out rays.csv", "would replace");
}

TEST_F(Tools, TraceWritesWhatInsideReads) {
  const std::string trace = "trace " + examples + "/level/rock.png --max-vertices 6";
  write("rock.wkt", graze(trace + " --preview rock.svg"));
  write("rock.py", graze(trace + " --format python"));
  write("points.csv", "12,12\n-1,0\n");
  EXPECT_EQ(graze("inside rock.wkt points.csv"), "id,inside\n0,1\n1,0\n");
  EXPECT_EQ(graze("inside rock.py points.csv"), "id,inside\n0,1\n1,0\n");
  EXPECT_TRUE(has(read("rock.svg"), "data:image/png"));
}

TEST_F(Tools, DrawMarksCollisionsAndEscapesIds) {
  const std::string svg = graze("draw scene.csv");
  EXPECT_TRUE(has(svg, "&lt;b&gt;"));
  EXPECT_TRUE(has(svg, "5 bodies"));
  EXPECT_TRUE(has(svg, "1 colliding pair"));
}

TEST_F(Tools, TraceWritesCpp) {
  EXPECT_EQ(graze("trace " + cases + "interlaced-16-bit.png --tolerance 0 --format cpp"),
            "graze::Polygon({{8, 3}, {8, 7}, {2, 7}, {2, 3}})\n");
  EXPECT_TRUE(has(shell("graze trace " + cases + "damaged-transparency.png").errors, "tRNS"));
}

TEST_F(Tools, TheLibraryAndAConvertedFileGiveTheCommandsPairs) {
  const std::string map = examples + "/level/level.tmx";
  io::Scene scene = io::load_level(map).scene;
  for (Body& body : scene.bodies) body.is_static = false;
  World world;
  io::add_scene(world, scene);
  BodyPairs pairs = world.collide();
  pairs.sort();
  std::string expected = "a,b\n";
  for (const auto [a, b] : pairs) expected += scene.ids[a.index] + ',' + scene.ids[b.index] + '\n';
  EXPECT_GT(pairs.size(), 100U);
  EXPECT_EQ(graze("pairs --include-static " + map), expected);
  EXPECT_EQ(graze("convert " + map + " | graze pairs - --include-static"), expected);
}

TEST_F(Tools, AnOriginIsSubtractedFirst) {
  write(
      "plot.wkt",
      "POLYGON ((431200.1 5411000.1, 431220.1 5411000.1, 431220.1 5411020.1, 431200.1 5411020.1))");
  write("peg.csv", "x,y\n431210,5410999.9\n");
  EXPECT_TRUE(has(shell("graze inside plot.wkt peg.csv --origin 0,0").errors, "float32"));
  EXPECT_EQ(graze("inside plot.wkt peg.csv --origin auto"), "id,inside\n0,0\n");
  EXPECT_EQ(graze("convert peg.csv --origin 431200,5411000"), "id,x,y\n0,10,-0.1\n");
  write("far.csv", "x,y,r\n5411000.125,0,1\n5411001.125,0,1\n");
  EXPECT_TRUE(has(graze("pairs far.csv --contacts --origin auto"), "0,1,5411000.625,0,1,0,1\n"));
  EXPECT_EQ(graze("convert peg.csv --origin -5,5411000"), "id,x,y\n0,431215,-0.1\n");
  expect_refusal("pairs far.csv --origin 1,5,2,5", "--origin");
}

TEST_F(Tools, MapMetresNeedNoFlag) {
  const std::string far = "id,x,y,radius\n0,5411000.125,0,1\n1,5411001.125,0,1\n";
  write("far.csv", far);
  EXPECT_TRUE(has(graze("pairs far.csv --contacts"), "0,1,5411000.625,0,1,0,1\n"));
  EXPECT_EQ(graze("convert far.csv"), far);
  // Here only the points and the rays have digits to lose.
  write("plot.wkt", "POLYGON ((0 5411000, 20 5411000, 20 5411020, 0 5411020))");
  write("peg.csv", "x,y\n10,5410999.9\n10,5411000.1\n");
  EXPECT_EQ(graze("inside plot.wkt - < peg.csv"), "id,inside\n0,0\n1,1\n");
  write("plot.csv", "x,y,w,h\n0,5411000,20,20\n");
  write("rays.csv", "-4,5410999.9,4,5410999.9\n-4,5411000.1,4,5411000.1\n");
  EXPECT_TRUE(has(graze("cast plot.csv rays.csv"), "\n0,,,,,,\n1,0,0.5,0,5411000.1,-1,0\n"));
}

TEST_F(Tools, RolesReachTheConvertedFile) {
  const std::string convert = "convert " + cases + "world.ldtk --roles ";
  const std::string text = graze(convert + "ladder=sensor,wall=one-way,Chest=left-out");
  EXPECT_TRUE(has(text, "id,x,y,static,is_sensor,one_way_y,"));
  EXPECT_TRUE(has(text, "Hall/Ground:2:0,32,0,1,1,,"));
  EXPECT_FALSE(has(text, "Chest"));
  expect_refusal(convert + "ladder", "NAME=ROLE");
  expect_refusal(convert + "ladder=sensr", "did you mean 'sensor'");
}

TEST_F(Tools, AFrameIsTakenFromARecording) {
  write("game.csv", "frame,id,x,y,r\n0,a,0,0,1\n0,b,5,0,1\n1,a,0,0,1\n1,b,2,0,1\n");
  EXPECT_EQ(graze("pairs game.csv --frame 0"), "a,b\n");
  EXPECT_EQ(graze("pairs game.csv --frame 1"), "a,b\na,b\n");
  EXPECT_EQ(graze("pairs game.csv"), "a,b\na,a\na,b\na,b\n");
  EXPECT_TRUE(has(graze("draw game.csv --frame 1"), "2 bodies"));
  expect_refusal("pairs scene.csv --frame 1", "needs the column 'frame'");
}

TEST_F(Tools, ALayerWithACommaCanBeNamed) {
  EXPECT_EQ(
      graze("pairs " + cases + "comma-in-layer.tmx --include-static --map-layers 'walls, floor,P'"),
      "a,b\n\"walls, floor#3\",P#1\n");
}

TEST_F(Tools, BadInputIsRefused) {
  write("bad.csv", "x,y\n1,2\n3,NaN\n");
  expect_refusal("pairs bad.csv", "bad.csv:3");
  expect_refusal("pairs none.csv", "none.csv");
  expect_refusal("pairs scene.csv --sweep -1", "--sweep");
  expect_refusal("pairs scene.csv --sweep 1e20", "displacement");
  expect_refusal("pairs scene.csv --map-layers walls", "Tiled map");
  expect_refusal("draw scene.csv --out ./scene.csv", "the scene itself");
  expect_refusal("trace scene.csv", "scene.csv");
  expect_refusal("paris", "pairs");
}

}  // namespace
}  // namespace graze::bench::test
