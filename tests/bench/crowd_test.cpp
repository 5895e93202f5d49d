// Crowds: how they are steered, judged and reported.

#include <cmath>
#include <map>

#include "bench/support.hpp"
#include "harness/playback.hpp"
#include "harness/reference.hpp"
#include "report/analysis/study.hpp"

namespace graze::bench::test {
namespace {

using Crowds = InFolder;

scenarios::MovingScene scene_of(const std::string& text, std::size_t n) {
  io::Warnings warnings;
  return generate_scene(scenarios::parse_scenario("format = 1\n" + text, "mine.toml", warnings), n,
                        1);
}

TEST(CrowdPlayback, ChasersHeadForTheirTargetAndFallersGainSpeed) {
  const scenarios::MovingScene scene = scene_of(
      "[region]\nside = 1000\n"
      "[[bodies]]\nshapes = ['circle']\nmotion = 'chase'\nspeed = 2\ntarget = 'the hero'\n"
      "[[bodies]]\nname = 'the hero'\ncount = 1\nshapes = ['circle']\nmotion = 'fall'\ngravity = "
      "0.25",
      20);
  Playback playback(scene, false);
  for (int i = 0; i < 3; ++i) playback.advance();
  const Frame frame = playback.frame();
  const std::uint32_t hero = scene.groups[1].turns.at(0);
  EXPECT_EQ(frame.vy[hero], -0.75F);
  for (const std::uint32_t i : scene.groups[0].turns) {
    const Vec2 way{frame.x[hero] - frame.x[i], frame.y[hero] - frame.y[i]};
    EXPECT_NEAR(frame.vx[i], 2 * way.x / std::hypot(way.x, way.y), 1e-5);
    EXPECT_NEAR(frame.vy[i], 2 * way.y / std::hypot(way.x, way.y), 1e-5);
  }
}

TEST(CrowdChecks, MeasureOverlapsAndCatchABodyInAWall) {
  const scenarios::MovingScene scene = scene_of(
      "[region]\nside = 10\nwalls = true\n"
      "[[bodies]]\nshapes = ['circle 1', 'box 4 2']\nmotion = 'fall'\npacked = true",
      2);
  const Playback playback(scene, true);
  const Frame before = playback.frame();
  const std::vector<float> still{0, 0};
  const auto judged = [&](std::vector<float> y, bool is_lenient) {
    const std::vector<float> x{5, 5};
    const Details after{.x = x, .y = y, .vx = still, .vy = still};
    const StepCheck check(playback.input(), before, after, is_lenient);
    return std::pair(check.faults().empty() ? "" : check.faults().front(), check.overlaps());
  };
  EXPECT_EQ(judged({1, 3}, false).first, "");
  EXPECT_EQ(judged({1, 3}, false).second.pairs, 0U);
  EXPECT_TRUE(has(judged({0.9F, 2.4F}, false).first, "ends inside the static body"));
  const auto [fault, overlaps] = judged({0.9F, 2.4F}, true);
  EXPECT_EQ(fault, "");
  EXPECT_EQ(overlaps.pairs, 2U);
  EXPECT_NEAR(overlaps.deepest, 0.25, 1e-6);
  EXPECT_NEAR(overlaps.sum, 0.3, 1e-6);
  for (const bool is_lenient : {false, true}) {
    EXPECT_TRUE(has(judged({-50, 3}, is_lenient).first, "beyond a wall"));
  }
}

TEST(CrowdReports, ARivalIsComparedAtItsFastestThatIsFirmEnough) {
  const auto chosen = [](double ours, const std::vector<double>& theirs) {
    std::vector<Row> rows;
    const auto add = [&](const char* method, const std::string& params, double ms, double overlap) {
      Row& row = rows.emplace_back(timed_row(method, 100, {ms}));
      row.key.params = params;
      row.role = rows.size() <= 2 ? Role::graze : Role::peer;
      row.deepest_overlap = overlap;
      row.allowed_overlap = 0.3;
    };
    add("auto", "substeps=2", 1, 0.01);
    add("auto", "substeps=4", 2, ours);
    for (std::size_t i = 1; i <= theirs.size(); ++i) {
      add("rival", "iterations=" + std::to_string(i), static_cast<double>(i), theirs[i - 1]);
    }
    const Study study = make_survey(rows, std::nullopt).studies.at(0);
    EXPECT_EQ(study.curve("auto")->at(100)->key.params, "substeps=4");
    return study.curve("rival")->at(100)->key.params;
  };
  EXPECT_EQ(chosen(0.1, {0.9, 0.29, 0.1}), "iterations=2");
  EXPECT_EQ(chosen(0.1, {0.9, 0.55, 0.5}), "iterations=2");
  EXPECT_EQ(chosen(0.95, {0.9, 0.29, 0.1}), "iterations=1");
}

TEST_F(Crowds, RunAtStageStepWithTheirRivalAndTheirChart) {
  const std::string verdict = graze(
      "run horde horde-boxes horde-capsules horde-mixed pile pile-boxes pile-capsules pile-mixed "
      "--counts 1,12 --methods auto,push-apart --substeps 4 --iterations 4,16 --threads 1 --out "
      "out" +
      briefly);
  ASSERT_EQ(rows("out").size(), 8U * 2 * 3);
  for (const Row& row : rows("out")) {
    EXPECT_TRUE(row.status == Status::ok && row.key.stage == "step") << describe(row.key);
    EXPECT_LT(row.deepest_overlap.value_or(1), row.allowed_overlap.value_or(0))
        << describe(row.key);
    EXPECT_LE(row.mean_overlap, row.deepest_overlap);
  }
  EXPECT_TRUE(has(read("out/charts/pile-step.overlap.svg"), "Time against overlap"));
}

TEST_F(Crowds, AreTriedAtSeveralStrengthsAndMoreIsFirmer) {
  graze("run horde --counts 200 --methods push-apart --out out" + briefly);
  std::map<std::int64_t, double> overlaps;
  for (const Row& row : rows("out")) {
    overlaps[passes_of(row.key.params)] = row.deepest_overlap.value_or(0);
  }
  EXPECT_GT(overlaps.at(2), 3 * overlaps.at(8));
  EXPECT_GT(overlaps.at(8), 3 * overlaps.at(32));
  expect_refusal("run horde --substeps 65", "--substeps");
  expect_refusal("run uniform --substeps 2", "at stage step");
  expect_refusal("run uniform --stage step --methods push-apart", "none of --methods");
}

}  // namespace
}  // namespace graze::bench::test
