// Scenarios that describe a whole frame, and pictures of them.

#include "bench/support.hpp"
#include "graze/world.hpp"
#include "harness/filming.hpp"
#include "harness/playback.hpp"
#include "harness/reference.hpp"
#include "methods/entries.hpp"

namespace graze::bench::test {
namespace {

using WholeFrames = InFolder;

scenarios::MovingScene stepped_scene(const std::string& name, std::size_t n) {
  return generate_scene(scenarios::builtin_scenario(name), n, 1, scenarios::Births::clear_of_walls);
}

TEST_F(WholeFrames, AreVerifiedAndSplitByCall) {
  const std::string verdict = graze(
      "run survivors platformer strategy hitboxes --counts 1,150 --threads 1 --frames 20 "
      "--repetitions 1 --verbose --out out");
  ASSERT_EQ(rows("out").size(), 8U);
  for (const Row& row : rows("out")) {
    EXPECT_TRUE(row.status == Status::ok && row.key.stage == "step" && row.walk_ms && row.query_ms)
        << describe(row.key);
  }
  EXPECT_TRUE(has(verdict, "Calls"));
  expect_refusal("run platformer --methods push-apart", "none of --methods");
}

TEST_F(WholeFrames, ARollbackGivesTheBitsOfAGameWithoutOne) {
  const std::string game = "settle = 12\n" + graze("list --show survivors");
  write("plain.toml", game);
  write("again.toml", "rollback = 3\n" + game);
  graze("run plain.toml again.toml --counts 300 --threads 1 --out out" + briefly);
  const std::vector<Row> all = rows("out");
  EXPECT_EQ(all.at(0).checksum, all.at(1).checksum);
  EXPECT_TRUE(!all.at(0).restore_ms && all.at(1).restore_ms && all.at(1).snapshot_ms);
  EXPECT_TRUE(
      has(graze("run rollback --counts 5k --threads 1" + briefly), "A snapshot and a restore"));
}

TEST(WholeFrameChecks, CatchAWrongRayOrQuery) {
  const scenarios::MovingScene scene = stepped_scene("strategy", 200);
  const Playback playback(scene, false);
  const Frame frame = playback.frame();
  const auto library = library_reference().step(playback.input(), frame, {.isa = Isa::best});
  library->load(frame);
  library->collect(library->find_pairs(frame));
  const Details right = library->details();
  const auto fault = [&](float factor, float added, std::uint32_t extra) {
    std::vector<float> lengths(right.ray_lengths.begin(), right.ray_lengths.end());
    std::vector<std::uint32_t> counts(right.found_counts.begin(), right.found_counts.end());
    for (float& share : lengths) share = std::min(1.0F, share * factor + added);
    counts.at(0) += extra;
    return answers_fault(playback.input(), frame, 0,
                         {.ray_lengths = lengths, .found_counts = counts});
  };
  EXPECT_EQ(fault(1, 0, 0), "");
  EXPECT_TRUE(has(fault(0.98F, 0, 0), "first hit"));
  EXPECT_TRUE(has(fault(1, 0.02F, 0), "first hit"));
  EXPECT_TRUE(has(fault(1, 0, 1), "bodies, not"));
}

TEST(Births, AreClearOfWallsWhenAndWhereverTheyHappen) {
  for (const char* name : {"survivors", "platformer", "strategy", "mostly-static"}) {
    const scenarios::MovingScene scene = stepped_scene(name, 400);
    World walls;
    for (std::size_t i = 0; i < scene.static_count; ++i) {
      walls.add_body(walls.add_shape(scene.scene.shapes[scene.scene.shape_of[i]]),
                     scene.scene.bodies[i]);
    }
    Playback playback(scene, false);
    const auto expect_clear = [&](std::size_t number) {
      const Body& body = playback.input().scene->bodies[number];
      const Shape& shape = scene.scene.shapes[scene.scene.shape_of[number]];
      std::vector<BodyId> found;
      walls.query_shape(place(shape, scenarios::transform_of(body)), found);
      EXPECT_TRUE(found.empty()) << name << " " << number;
    };
    for (std::size_t i = scene.static_count; i < scene.scene.bodies.size(); ++i) expect_clear(i);
    for (int frame = 0; frame < 60; ++frame) {
      playback.advance();
      for (const std::uint32_t number : playback.frame().added) expect_clear(number);
    }
  }
}

TEST(Films, ShowWalkersThatLandRunAndJump) {
  const Film film = film_scene(stepped_scene("platformer", 200), true, 200, 130);
  std::size_t jumpers = 0;
  for (const Track& track : film.tracks) {
    if (!track.body.is_kinematic) continue;
    const auto rises = [](Vec2 from, Vec2 to) { return to.y > from.y + 0.2F; };
    if (std::adjacent_find(track.positions.begin(), track.positions.end(), rises) !=
        track.positions.end())
      ++jumpers;
    EXPECT_NE(track.positions.at(0).x, track.positions.at(7).x);
  }
  EXPECT_GE(jumpers, 15U);
}

TEST_F(WholeFrames, AreDrawnAndAnimated) {
  EXPECT_TRUE(has(graze("draw survivors"), "305 bodies"));
  write("mine.toml", graze("list --show clouds"));
  EXPECT_TRUE(has(graze("draw mine.toml --count 20 --frame 5"), "20 bodies"));
  const std::string film = graze("draw mine.toml --count 20 --frames 30");
  EXPECT_TRUE(has(film, "30 frames") && has(film, "type=\"rotate\"") &&
              has(film, "dur=\"0.5000s\""));
  const std::string game = graze("draw " + recording + " --frames 100");
  EXPECT_TRUE(has(game, "5 frames") && has(game, "hidden;visible;hidden"));
  expect_refusal("draw survivor", "did you mean 'survivors'");
  expect_refusal("draw rays", "no scene to draw");
  expect_refusal("draw uniform --count 10k --frames 1000", "--frames 200 or fewer");
}

}  // namespace
}  // namespace graze::bench::test
