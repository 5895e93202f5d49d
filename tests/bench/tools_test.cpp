// graze pairs, inside, trace and draw, as a user calls them.

#include "bench/support.hpp"

namespace graze::bench::test {
namespace {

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
