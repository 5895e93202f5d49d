// graze run and graze list, as a user calls them.

#include <algorithm>
#include <map>
#include <set>

#include "bench/support.hpp"

namespace graze::bench::test {
namespace {

using Sweeps = InFolder;

std::set<RowKey> keys_of(const std::vector<Row>& rows) {
  std::set<RowKey> keys;
  for (const Row& row : rows) keys.insert(row.key);
  return keys;
}

class EveryScene : public InFolder, public testing::WithParamInterface<const char*> {};

// Labels: soak
TEST_P(EveryScene, GivesOneAnswerWithEveryMethod) {
  graze(std::string("run --counts 1,2,700 --isa all --threads 1 --stage ") + GetParam() + briefly +
        "--out out uniform clouds crowded clustered mixed-sizes mostly-static corridor bullets zoo "
        "uniform-integer zoo-integer points-in-polygon circle-pairs box-pairs capsule-pairs "
        "convex-pairs polygon-pairs swept-circles");
  std::map<std::string, std::set<std::uint64_t>> answers;
  for (const Row& row : rows("out")) {
    if (row.role == Role::shortcut || row.key.n != 700) continue;
    EXPECT_EQ(row.status, Status::ok) << describe(row.key);
    EXPECT_TRUE(row.key.stage == "step" || row.pairs > 0U) << describe(row.key);
    answers[row.key.scenario].insert(row.checksum.value_or(0));
  }
  EXPECT_EQ(answers.size(), 18U);
  for (const auto& [scenario, checksums] : answers) EXPECT_EQ(checksums.size(), 1U) << scenario;
}

// Labels: slow
TEST_P(EveryScene, OfAGameGivesOneAnswerToo) {
  graze(std::string("run --counts 1,2,700 --threads 1 --frames 12 --repetitions 1 --stage ") +
        GetParam() + " --out out shooter bullet-hell resting destructible slivers terrain");
  for (const Row& row : rows("out")) {
    EXPECT_EQ(row.status, Status::ok) << describe(row.key);
    EXPECT_EQ(row.timing, "every-call");
    if (row.key.n == 700 && row.key.stage != "step") {
      EXPECT_GT(row.pairs, 0U) << describe(row.key);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Stages, EveryScene, testing::Values("full", "broad", "contacts", "step"),
                         [](const auto& test) { return test.param; });

TEST_F(Sweeps, EveryKindOfShapeIsSweptAndRespawnsOverATerrain) {
  const std::string zoo = graze("list --show zoo");
  write("swept.toml", "swept = true\n" + zoo + "respawn = 0.1\n");
  write("hills.toml",
        "swept = true\nformat = 1\n[region]\nlayout = 'terrain'\nvertices_per_body = 2\n" +
            zoo.substr(zoo.find("[[bodies]]")));
  for (const std::string stage : {"full", "contacts"}) {
    graze("run swept.toml hills.toml --counts 500 --methods auto,cell-list --threads 1 --stage " +
          stage + " --out " + stage + briefly);
    for (const Row& row : rows(stage)) EXPECT_GT(row.pairs, 10U) << describe(row.key);
  }
}

TEST_F(Sweeps, ShortcutsHaveTheirMistakesCounted) {
  graze("run bullets polygon-pairs --counts 1k --methods discrete,box-only --threads 1 --out out" +
        briefly);
  const std::vector<Row> all = rows("out");
  ASSERT_EQ(all.size(), 2U);
  EXPECT_TRUE(all[0].status == Status::inexact && all[0].missed > 0U && all[0].extra == 0U);
  EXPECT_TRUE(all[1].status == Status::inexact && all[1].missed == 0U && all[1].extra > 0U);
}

TEST_F(Sweeps, BadInputIsRefusedBeforeAnyTiming) {
  write("file", "");
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"unifrom", "did you mean 'uniform'"},
           {"uniform --counts 0", "not a count"},
           {"uniform --counts 200M", "not a count"},
           {"uniform --methods gird", "did you mean 'grid'"},
           {"uniform --methods simd", "none of --methods"},
           {"uniform --isa avx2,neon", "lacks"},
           {"uniform --threads -1", "--threads"},
           {"uniform --cell-size nan", "--cell-size"},
           {"uniform --budget-ms 0", "--budget-ms"},
           {"uniform --frames 0", "--frames"},
           {"uniform --stage narrow", "broad"},
           {"uniform --vertices 100", "points-in-polygon"},
           {"uniform --shard 3/2", "--shard"},
           {"uniform --counts 2x", "not a scene file"},
           {"uniform --frame-time 0.1", "scene CSV"},
           {"uniform --stage step --methods cell-list", "none of --methods"},
           {"uniform uniform", "two scenarios"},
           {"uniform --out file/out", "file"},
           {"missing.toml", "missing.toml"}}) {
    expect_refusal("run " + arguments, message);
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "results"));
}

TEST_F(Sweeps, ARowPastTheTimeLimitIsSkipped) {
  graze("run uniform --counts 100 --methods naive --threads 1 --time-limit 1e-9 --out out");
  const Row row = rows("out").at(0);
  EXPECT_TRUE(row.status == Status::skipped && !row.time_ms);
  EXPECT_TRUE(has(row.note, "time limit"));
}

TEST_F(Sweeps, ARunPrintsOneScreenThatEndsWithTheVerdict) {
  const auto lines = [](const std::string& text) {
    return std::count(text.begin(), text.end(), '\n');
  };
  const std::string rest = " --counts 10..300 --threads 1" + briefly;
  const std::string one = graze("run uniform" + rest);
  EXPECT_LE(lines(one), 40);
  EXPECT_LE(lines(one.substr(one.rfind("Budget"))), 4);
  const std::string several = graze("run uniform clouds zoo circle-pairs" + rest);
  EXPECT_LE(lines(several), 40);
  EXPECT_LE(lines(several.substr(several.rfind("The verdict"))), 12);
  EXPECT_TRUE(has(graze("run uniform --verbose" + rest), "over all-pairs"));
}

TEST_F(Sweeps, AnEarlierRunIsNeverOverwritten) {
  const std::string run = "run uniform --counts 10 --methods grid" + briefly;
  graze(run);
  const std::string first = read("results/latest/results.csv");
  expect_refusal(run + "--out results/latest", "earlier run");
  expect_refusal(run + "--resume --seed 2", "cannot resume");
  graze(run);
  EXPECT_EQ(read("results/run-1/results.csv"), first);
}

TEST_F(Sweeps, AKilledRunKeepsWholeRowsAndResumes) {
  // The second row would take minutes, so the run is still going when it is killed.
  const std::string run =
      "graze run uniform --methods naive-aos --counts 10,100k --repetitions 1 --out out";
  const Outcome killed =
      shell(run +
            " --time-limit 1e6 & for i in $(seq 3000); do grep -qs naive-aos out/results.csv && "
            "break; sleep 0.01; done; kill -9 $!; wait $!");
  ASSERT_EQ(killed.status, 128 + 9);
  ASSERT_EQ(rows("out").size(), 1U);
  const Row first = rows("out").at(0);
  EXPECT_EQ(shell(run + " --resume --time-limit 1e-9").status, 0);
  ASSERT_EQ(rows("out").size(), 2U);
  EXPECT_EQ(rows("out")[0].samples_ms, first.samples_ms);
}

TEST_F(Sweeps, AFullDiskKeepsWholeRowsAndResumes) {
  const std::string run =
      "graze run uniform --counts 1..100 --methods grid,naive --threads 1 --out out" + briefly;
  const Outcome full = shell("trap '' XFSZ; ulimit -f 4; " + run);
  EXPECT_EQ(full.status, 2);
  EXPECT_TRUE(has(full.errors, "results.csv"));
  const std::size_t saved = rows("out").size();
  EXPECT_TRUE(saved > 0 && saved < 10) << saved;
  EXPECT_EQ(shell(run + "--resume").status, 0);
  EXPECT_EQ(rows("out").size(), 10U);
}

TEST_F(Sweeps, ResumingWithAnotherSceneKeepsTheFirstOnesPicture) {
  const std::string rest = " --counts 10 --methods grid --threads 1 --out out" + briefly;
  graze("run uniform" + rest);
  graze("run clouds" + rest + "--resume");
  EXPECT_TRUE(has(read("out/report.html"), "alt=\"The scene uniform\""));
  EXPECT_TRUE(has(read("out/report.html"), "alt=\"The scene clouds\""));
}

TEST_F(Sweeps, ShardsAddUpToTheWholeRun) {
  const std::string run = "run uniform circle-pairs --counts 1..100 --threads 1" + briefly;
  graze(run + "--out whole");
  std::size_t total = 0;
  for (const std::string shard : {"1", "2", "3"}) {
    graze(run + "--shard " + shard + "/3 --out " + shard);
    total += rows(shard).size();
  }
  graze("report 1 2 3 --out merged");
  EXPECT_EQ(total, rows("whole").size());
  EXPECT_TRUE(keys_of(rows("merged")) == keys_of(rows("whole")));
}

TEST_F(Sweeps, ABudgetAddsRowsOfItsSearch) {
  graze("run uniform --counts 100 --methods grid --threads 1 --budget-ms 1e-7 --out out" + briefly);
  EXPECT_TRUE(rows("out").back().budget_search);
  EXPECT_EQ(rows("out").back().key.n, 1U);
}

TEST_F(Sweeps, JsonIsGoogleBenchmarksOwn) {
  graze("run uniform --counts 10,20 --methods naive-aos --json b.json --out out" + briefly);
  const std::string json = read("b.json");
  EXPECT_TRUE(json.starts_with("{\n  \"context\"") && json.ends_with("]\n}\n")) << json;
  EXPECT_TRUE(has(json, "\"name\": \"uniform/full/naive-aos/scalar/threads=1/20/"));
}

TEST_F(Sweeps, GoogleBenchmarksVariablesChangeNothing) {
  const Outcome outcome = shell(
      "BENCHMARK_LIST_TESTS=true BENCHMARK_REPORT_AGGREGATES_ONLY=true BENCHMARK_OUT=stray.json "
      "BENCHMARK_MIN_WARMUP_TIME=1 BENCHMARK_FORMAT=none BENCHMARK_REPETITIONS=7 "
      "BENCHMARK_DRY_RUN=true BENCHMARK_DISPLAY_AGGREGATES_ONLY=true BENCHMARK_FILTER=none "
      "BENCHMARK_OUT_FORMAT=none BENCHMARK_TIME_UNIT=none BENCHMARK_PERF_COUNTERS=none "
      "graze run uniform --counts 10 --methods naive-aos --frames 2 --repetitions 3 --out out");
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_FALSE(has(outcome.out + outcome.errors, "BENCHMARK"));
  EXPECT_EQ(rows("out").at(0).samples_ms.size(), 3U);
  EXPECT_FALSE(std::filesystem::exists(folder / "stray.json"));
}

TEST_F(Sweeps, RowsRecordTheThreadsObtained) {
  const Outcome outcome = shell(
      "OMP_THREAD_LIMIT=1 graze run uniform --counts 10 --methods grid --threads 1,8 --out out" +
      briefly);
  EXPECT_TRUE(has(outcome.errors, "asks for 8, but only 1"));
  ASSERT_EQ(rows("out").size(), 1U);
  EXPECT_EQ(rows("out")[0].key.threads, 1);
}

TEST_F(Sweeps, ThePictureIsOfTheCountThatWasTimed) {
  graze("run uniform --counts 3k --methods grid --threads 1 --out out" + briefly);
  EXPECT_TRUE(has(read("out/charts/uniform.scene.svg"), "3k bodies"));
  EXPECT_TRUE(has(read("out/charts/uniform.scene.svg"), "a part of it"));
}

TEST_F(Sweeps, ALevelIsStaticAndItsSpritesMove) {
  const std::string level = examples + "/level/";
  graze("run " + level + "level.tmx --sprites " + level + "ship.png," + level +
        "rock.png --counts 30 --methods auto,cell-list --threads 1 --out out" + briefly);
  EXPECT_GT(rows("out").at(1).pairs, 0U);
  EXPECT_TRUE(has(read("out/charts/level.scene.svg"), "class=\"static\""));
}

TEST_F(Sweeps, ADamagedSpriteGetsAWarning) {
  const Outcome outcome = shell(
      "graze run --sprites " GRAZE_SOURCE
      "/tests/io/levels/cases/damaged-transparency.png --counts 10 --methods grid --threads 1" +
      briefly);
  EXPECT_TRUE(has(outcome.errors, "warning: "));
}

TEST_F(Sweeps, AShownScenarioRunsAsTheBuiltInOne) {
  write("mine.toml", graze("list --show zoo"));
  graze("run zoo mine.toml --counts 50 --methods naive-aos --out out" + briefly);
  EXPECT_EQ(rows("out").at(0).scene_hash, rows("out").at(1).scene_hash);
}

TEST_F(Sweeps, EveryHelpHasAnExample) {
  EXPECT_TRUE(graze("list isas").starts_with("scalar\n"));
  for (const std::string command :
       {"run", "list", "report", "diff", "pairs", "inside", "trace", "draw"}) {
    const std::string help = graze(command + " --help");
    EXPECT_TRUE(has(help.substr(help.find("Examples")), "graze " + command));
  }
}

}  // namespace
}  // namespace graze::bench::test
