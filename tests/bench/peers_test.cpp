// Labels of this file: peers

#include "bench/support.hpp"
#include "graze/io.hpp"
#include "graze/world.hpp"

namespace graze::bench::test {
namespace {

using Peers = InFolder;

TEST_F(Peers, ReplayTheCallsThatTheyHave) {
  World world;
  world.add_body(world.add_shape(Box{-50, -2, 50, 0}), {.is_static = true});
  const ShapeId ball = world.add_shape(Circle{1});
  const BodyId hero = world.add_body(ball, {.position = {0, 1.5F}, .layer = 1U << 20U});
  io::Recorder recorder(folder / "game.graze");
  BodyId shot = world.add_body(ball, {.position = {0, 20}});
  for (int frame = 0; frame < 5; ++frame) {
    recorder.record(world);
    const float x = world.move_and_slide(hero, {3, 0}).position.x;
    world.remove_body(shot);
    shot = world.add_body(ball, {.position = {x, 9}, .velocity = {0, 1}});
    world.step(1);
    static_cast<void>(world.cast_ray({{x, 30}, {x, -9}}, {.ignore = shot}));
    static_cast<void>(world.nearest({x, 14}, 9));
    world.query_box({x - 1, -1, x + 1, 12});
    world.query_point({x, 1}, 1U << 20U);
  }
  const std::string out = graze("run game.graze --counts 1x --repetitions 1 --out out");
  const std::string table = read("out/replay.csv");
  for (const char* row : {"box2d,1,step,", "box2d,1,cast_ray,", "chipmunk,1,nearest,"}) {
    EXPECT_TRUE(has(table, row));
  }
  EXPECT_FALSE(has(table, "box2d,1,nearest,") || has(table, "chipmunk,1,move_and_slide,"));
  const std::string page = read("out/replay.html");
  EXPECT_TRUE(has(page, "It has no character mover: move_and_slide."));
  const std::size_t first = page.find("It answered 100.0%");
  EXPECT_TRUE(first != std::string::npos && first != page.rfind("It answered 100.0%")) << out;
}

TEST_F(Peers, FindTheRightPairsOnEveryScene) {
  graze(
      "run uniform clouds crowded clustered mixed-sizes mostly-static corridor bullets zoo "
      "uniform-integer zoo-integer shooter bullet-hell resting destructible slivers terrain " +
      recording +
      " --stage broad --counts 1,40,1000 --frames 40 --repetitions 1 "
      "--methods box2d,chipmunk-hash,chipmunk-tree,boost-rtree,cgal --out out");
  EXPECT_EQ(rows("out").size(), 18U * 3 * 5);
  for (const Row& row : rows("out")) {
    EXPECT_TRUE(row.status == Status::ok && !row.version.empty() && !row.chosen.empty())
        << describe(row.key);
  }
}

// Their own tests are not exact, but an adapter that asked the wrong question would miss far more.
TEST_F(Peers, TheirShapeTestsDisagreeOnlyOnNearTies) {
  write("convex.toml",
        "format = 1\n[[bodies]]\nshapes = ['circle', 'box 2 1', '[(0, 0), (0, 2), (2, 0)]']\n"
        "angle = [0, 360]\nspeed = [0, 0.2]\nspin = 2\nrespawn = 0.1");
  for (const std::string stage : {"full", "contacts"}) {
    graze("run uniform bullets zoo shooter resting destructible terrain convex.toml " + recording +
          " --counts 1000 --frames 6 --repetitions 1 --methods box2d,chipmunk-tree,boost-rtree "
          "--stage " +
          stage + " --out " + stage);
    for (const Row& row : rows(stage)) {
      const bool has_the_shapes = row.key.method != "boost-rtree" && row.key.scenario != "zoo" &&
                                  row.key.scenario != "terrain";
      EXPECT_EQ(param(row.chosen, "shapes"), has_the_shapes ? "own" : "textbook")
          << describe(row.key);
      EXPECT_TRUE(has_the_shapes || row.status == Status::ok) << describe(row.key);
      // The recording is full of exact ties.
      if (row.key.scenario == "recording") continue;
      EXPECT_LE(row.missed.value_or(0) + row.extra.value_or(0), 1 + row.pairs.value_or(0) / 50)
          << describe(row.key);
    }
  }
}

TEST_F(Peers, PhysicsEnginesStepAndSayThatTheyDoMore) {
  const std::string verdict = graze(
      "run uniform bullets clouds shooter bullet-hell resting destructible terrain " + recording +
      " --stage step --counts 500 --frames 6 --repetitions 1 --threads 1 --methods "
      "auto,box2d,chipmunk-hash,chipmunk-tree --out out");
  EXPECT_TRUE(has(verdict, "†"));
  for (const Row& row : rows("out")) {
    if (row.role != Role::peer) continue;
    const bool is_concave = row.key.scenario == "clouds";
    // Chipmunk sweeps nothing, so the recording's fast bodies end inside its walls.
    if (row.key.scenario == "recording" && has(row.note, "ends inside")) continue;
    EXPECT_EQ(row.status, is_concave ? Status::skipped : Status::ok)
        << describe(row.key) << row.missed.value_or(0);
    EXPECT_TRUE(has(row.note, is_concave ? "concave" : "does more than graze"));
  }
}

// At their defaults they let such crowds collapse, which would be slow as well as soft.
TEST_F(Peers, HoldACrowdWithinWhatItAllows) {
  graze(
      "run horde pile-boxes horde-capsules --counts 150 --iterations 20 --methods "
      "box2d,chipmunk-hash,chipmunk-tree --out out" +
      briefly);
  for (const Row& row : rows("out")) {
    if (row.key.scenario == "horde-capsules" && row.key.method == "box2d") {
      EXPECT_TRUE(has(row.note, "capsule"));
      continue;
    }
    EXPECT_EQ(row.status, Status::ok) << describe(row.key);
    EXPECT_LT(row.deepest_overlap.value_or(1), row.allowed_overlap.value_or(0))
        << describe(row.key);
  }
}

// They are not exact, but an adapter that asked the wrong question would miss far more.
TEST_F(Peers, KernelsDisagreeOnlyOnNearTies) {
  graze(
      "run points-in-polygon circle-pairs box-pairs capsule-pairs convex-pairs polygon-pairs "
      "swept-circles --counts 2000 --methods geos,boost,box2d --out out" +
      briefly);
  EXPECT_EQ(rows("out").size(), 12U);
  for (const Row& row : rows("out")) {
    EXPECT_LE(row.missed.value_or(99) + row.extra.value_or(99), 4U) << describe(row.key);
  }
}

TEST_F(Peers, AnswerQueriesWithinTheirTolerance) {
  graze(
      "run rays line-of-sight shape-casts neighbours nearest move-and-query --counts 1,40,1000 "
      "--methods embree,nanoflann,boost-rtree,box2d,chipmunk-hash,chipmunk-tree --out out" +
      briefly);
  // Where graze has a batch call, a peer is asked in both orders.
  EXPECT_EQ(rows("out").size(), 3U * (2 * (4 + 4 + 5 + 5) + 1 + 3));
  for (const Row& row : rows("out")) {
    EXPECT_TRUE(row.status == Status::ok && !row.version.empty()) << describe(row.key);
  }
}

}  // namespace
}  // namespace graze::bench::test
