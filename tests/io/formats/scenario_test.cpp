#include <cmath>
#include <numbers>
#include <set>

#include "graze/scenarios/generate.hpp"
#include "graze/scenarios/outline.hpp"
#include "graze/world.hpp"
#include "io/levels/support.hpp"

namespace graze::scenarios::test {
namespace {

using io::test::refuses;

Scenario parse(const std::string& text) {
  io::Warnings warnings;
  return parse_scenario(text, "mine.toml", warnings);
}

std::uint64_t hash_of(const Scenario& scenario, std::uint64_t seed) {
  if (scenario.query)
    return hash(
        generate_queries(*scenario.query, 300, seed, scenario.level_side, scenario.walkers));
  return scenario.kernel ? hash(generate_batch(*scenario.kernel, 300, seed))
                         : hash(generate_scene(scenario, 300, seed));
}

// Stored results name their scenes by such hashes, so a change here breaks `graze diff` for them.
// Labels: processor
TEST(Golden, BuiltInScenariosNeverChange) {
  const std::set<std::string> games{"shooter",      "bullet-hell", "resting",
                                    "destructible", "slivers",     "terrain"};
  const std::set<std::string> convex{"turned-boxes", "convex-polygons"};
  const std::set<std::string> awkward{"capsules",          "pentagons",      "off-centre",
                                      "long-shots",        "late-layers",    "rays-capsules",
                                      "rays-turned-boxes", "rays-pentagons", "rays-off-centre"};
  std::uint64_t of_awkward = 0;
  std::uint64_t of_few_questions = 0;
  std::uint64_t of_games = 0;
  std::uint64_t of_convex = 0;
  std::uint64_t of_queries = 0;
  std::uint64_t of_walkers = 0;
  std::uint64_t of_crowds = 0;
  std::uint64_t of_others = 0;
  for (const std::string& name : builtin_names()) {
    const Scenario scenario = builtin_scenario(name);
    std::uint64_t& all = awkward.contains(name)                          ? of_awkward
                         : scenario.query && is_awkward(*scenario.query) ? of_few_questions
                         : !scenario.walkers.is_box_on_squares()         ? of_walkers
                         : scenario.query                                ? of_queries
                         : scenario.is_stepped()                         ? of_crowds
                         : games.contains(name)                          ? of_games
                         : convex.contains(name)                         ? of_convex
                                                                         : of_others;
    all = mix(all + hash_of(scenario, 1));
    EXPECT_NE(hash_of(scenario, 1), hash_of(scenario, 2)) << name;
  }
  EXPECT_EQ(of_awkward, 9976313141295993656U);
  EXPECT_EQ(of_few_questions, 12175219669174558414U);
  EXPECT_EQ(of_others, 12009106758124554912U);
  EXPECT_EQ(of_games, 6057801226523144862U);
  EXPECT_EQ(of_convex, 15879650844176569291U);
  EXPECT_EQ(of_crowds, 3973134596005279440U);
  EXPECT_EQ(of_walkers, 10941142123286972968U);
  EXPECT_EQ(of_queries, 13052645568594607814U);
}

TEST(Scenes, UniformCoversAFifthOfItsSquare) {
  const MovingScene scene = generate_scene(builtin_scenario("uniform"), 2000, 1);
  double covered = 0;
  for (const Body& body : scene.scene.bodies) {
    const double radius = std::get<Circle>(scene.scene.shapes[0]).radius * body.scale.x;
    EXPECT_TRUE(radius >= 0.5 && radius <= 1);
    EXPECT_LE(std::hypot(body.velocity.x, body.velocity.y), 0.250001);
    covered += std::numbers::pi * radius * radius;
  }
  EXPECT_NEAR(covered / (scene.limits[0].max_x * scene.limits[0].max_y), 0.2, 1e-4);
}

TEST(Scenes, StaticBodiesComeFirstInTheirShare) {
  for (const auto& [name, fixed] : {std::pair{"mostly-static", 900U}, std::pair{"bullets", 100U}}) {
    const MovingScene scene = generate_scene(builtin_scenario(name), 1000, 1);
    ASSERT_EQ(scene.static_count, fixed);
    for (std::size_t i = 0; i < 1000; ++i) ASSERT_EQ(scene.scene.bodies.at(i).is_static, i < fixed);
  }
}

TEST(Scenes, AFixedCountIsNotPartOfN) {
  const MovingScene scene = generate_scene(builtin_scenario("bullet-hell"), 500, 1);
  EXPECT_EQ(scene.scene.bodies.size(), 517U);
  EXPECT_TRUE(scene.groups.at(1).name == "targets" && scene.groups.at(1).count == 17);
  EXPECT_EQ(scene.limits.at(0), (Box{0, 0, 1920, 1080}));
}

TEST(Scenes, ATerrainHasNVerticesAndATenthAsManyBodies) {
  const MovingScene scene = generate_scene(builtin_scenario("terrain"), 500, 1);
  EXPECT_EQ(std::get<Polygon>(scene.scene.shapes.at(0)).parts()[0][0].size(), 500U);
  EXPECT_TRUE(scene.static_count == 1 && scene.scene.bodies.size() == 51);
}

TEST(Scenes, ACrowdStandsNearTheCentreAndHeadsForIt) {
  const MovingScene scene = generate_scene(builtin_scenario("shooter"), 8000, 1);
  // The square has a side of 200, so its middle quarter would hold 400 of 1,600 spread evenly.
  std::size_t in_the_middle = 0;
  for (const Body& body : scene.scene.bodies) {
    if (body.layer != 1) continue;
    const Vec2 way{100 - body.position.x, 100 - body.position.y};
    EXPECT_GT(way.x * body.velocity.x + way.y * body.velocity.y, 0);
    if (std::fabs(way.x) < 50 && std::fabs(way.y) < 50) ++in_the_middle;
  }
  EXPECT_GT(in_the_middle, 800U);
}

TEST(Scenes, AHeapIsDenseAndClearOfItselfAndTheWalls) {
  for (const std::string& name : builtin_names()) {
    const Scenario scenario = builtin_scenario(name);
    if (!scenario.is_crowd() || !scenario.groups[0].is_packed) continue;
    for (const std::size_t n : {1U, 2U, 7U, 900U}) {
      const MovingScene heap = generate_scene(scenario, n, 1);
      ASSERT_EQ(heap.static_count, wall_count);
      World world;
      for (std::size_t i = 0; i < heap.scene.bodies.size(); ++i) {
        world.add_body(world.add_shape(heap.scene.shapes[heap.scene.shape_of[i]]),
                       heap.scene.bodies[i]);
      }
      EXPECT_EQ(world.collide().size(), 0U) << name << " " << n;
      const Box room = heap.room.value_or(Box{});
      Box taken{INFINITY, INFINITY, -INFINITY, -INFINITY};
      double covered = 0;
      const std::vector<Box> boxes = body_boxes(heap.scene);
      for (const Box& box : std::span(boxes).subspan(wall_count)) {
        taken = {std::min(taken.min_x, box.min_x), std::min(taken.min_y, box.min_y),
                 std::max(taken.max_x, box.max_x), std::max(taken.max_y, box.max_y)};
        covered += (box.max_x - box.min_x) * (box.max_y - box.min_y);
      }
      EXPECT_TRUE(taken.min_x > room.min_x && taken.max_x < room.max_x &&
                  taken.min_y > room.min_y && taken.max_y < room.max_y)
          << name << " " << n;
      if (n < 900) continue;
      EXPECT_EQ(room, (Box{0, 0, 37.5F, 37.5F})) << name;
      EXPECT_GT(covered / ((taken.max_x - taken.min_x) * (taken.max_y - taken.min_y)), 0.8) << name;
    }
  }
}

TEST(Scenes, ClustersStayOnALevel) {
  Scenario scenario = parse(
      "format = 1\n[region]\nlayout = 'clusters'\nclusters = 1\n[[bodies]]\nshapes = ['circle']");
  scenario.level = io::Level{.area = {5000, 0, 6000, 1000}};
  Box taken{INFINITY, 0, -INFINITY, 0};
  for (const Body& body : generate_scene(scenario, 100, 1).scene.bodies) {
    taken.min_x = std::min(taken.min_x, body.position.x);
    taken.max_x = std::max(taken.max_x, body.position.x);
  }
  EXPECT_TRUE(taken.min_x >= 5000 && taken.max_x <= 6000 && taken.max_x - taken.min_x < 100);
}

TEST(Scripts, ASpawnTakesTheSlotOfWhatHasGone) {
  io::Warnings warnings;
  const Script script = script_of(io::parse_recording(
      "frame,id,x,y,radius\n1,a,0,0,1\n1,b,5,0,1\n2,a,1,0,1\n2,c,9,9,2\n3,a,90,0,1\n", "game.csv",
      warnings));
  EXPECT_EQ(script.start.bodies.size(), 2U);
  ASSERT_EQ(script.frames.size(), 2U);
  EXPECT_EQ(script.frames[0].removed, std::vector<std::uint32_t>{1});
  EXPECT_EQ(script.frames[0].spawned.at(0).slot, 1U);
  EXPECT_EQ(script.start.bodies[0].velocity, (Vec2{1, 0}));
  EXPECT_EQ(script.frames[1].motions.at(0).position, (Vec2{90, 0}));
}

TEST(ScenarioFiles, Format1HasTheseKeys) {
  const Scenario scenario = parse(R"toml(
format = 1
summary = "mine"
counts = "10,1k..10k"
swept = true
integer = false
[region]
layout = "clusters"
clusters = 3
spread = 50
box_cover = 0.1
[[bodies]]
share = 2
shapes = ["capsule 2 1", "[(0, 0), (1, 0), (0, 1)]"]
size = [1, 4]
size_distribution = "inverse-cube"
angle = [0, 90]
speed = [1, 2]
spin = 3
layer = 2
mask = 5
[[bodies]]
shapes = ["box 1 1"]
static = true
row = 4
)toml");
  EXPECT_EQ(scenario.name, "mine");
  EXPECT_EQ(scenario.counts, (std::vector<std::size_t>{10, 1000, 3000, 10000}));
  EXPECT_TRUE(scenario.swept && scenario.region.clusters == 3 && scenario.region.amount == 0.1);
  const MovingScene scene = generate_scene(scenario, 30, 1);
  EXPECT_EQ(scene.static_count, 10U);
  EXPECT_EQ(scene.scene.bodies.back().mask, 5U);
}

TEST(ScenarioFiles, MistakesNameTheLineAndTheNearestKey) {
  const std::string start = "format = 1\n[[bodies]]\nshapes = [\"circle\"]\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {start + "sped = 1", "mine.toml:4"},
           {start + "sped = 1", "did you mean 'speed'"},
           {start + "speed = [2, 1]", "mine.toml:4"},
           {start + "speed = nan", "mine.toml:4"},
           {start + "static = true", "not static"},
           {start + "size = ", "mine.toml:4"},
           {start + "count = 5", "must have no count"},
           {start + "count = 5\nshare = 1", "only one of share and count"},
           {start + "respawn = 5", "mine.toml:4"},
           {start + "name = 'a=b'", "mine.toml:4"},
           {start + "[region]\nheight = 5", "both width and height"},
           {start + "[region]\nlayout = 'lanes'", "only boxes"},
           {start + "crowd = 1\n[region]\nlayout = 'terrain'", "crowd needs"},
           {start + "motion = 'chace'", "did you mean 'chase'"},
           {start + "motion = 'chase'", "need a speed"},
           {start + "motion = 'chase'\nspeed = 1\ntarget = 'hero'", "mine.toml:6"},
           {start + "motion = 'chase'\nspeed = 1\ntarget = 'group-1'", "cannot chase itself"},
           {start + "gravity = 1", "gravity needs"},
           {start + "packed = true\n[region]\nlayout = 'terrain'", "packed needs"},
           {start + "[region]\nlayout = 'clusters'\nwalls = true", "walls needs"},
           {"overlap = 0.1\n" + start, "overlap needs"},
           {start + "rays = 1", "both rays and ray_length"},
           {start + "rays = 1\nray_length = 2\nsees = 1", "hit its own body"},
           {start + "jump = 1", "jump needs"},
           {start + "moves_by = 'move_and_slid'", "did you mean 'move_and_slide'"},
           {"format = 2", "newer"},
           {"format = 1\n[[bodies]]\nshapes = [\"circel\"]", "did you mean 'circle'"}}) {
    EXPECT_TRUE(refuses([&text = text] { parse(text); }, message)) << text;
  }
}

TEST(Counts, AreListsAndRanges) {
  EXPECT_EQ(parse_counts("1.5M, 10k,100..1000"),
            (std::vector<std::size_t>{100, 300, 1000, 10000, 1500000}));
  for (const char* bad : {"0", "-1", "1,000", "1.000", "10..1", "1G", "nan", "999M", ""}) {
    EXPECT_TRUE(refuses([&] { static_cast<void>(parse_counts(bad)); }, "")) << bad;
  }
}

}  // namespace
}  // namespace graze::scenarios::test
