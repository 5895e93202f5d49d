// The verdict on made-up rows, whose right reading is known.

#include "graze/bench/report.hpp"

#include <regex>

#include "bench/support.hpp"

namespace graze::bench::test {
namespace {

// All pairs take n^2 / 100,000 ms and the grid n / 200, so they cross at 500.
std::vector<Row> sweep() {
  std::vector<Row> rows;
  for (const double n : {100, 1000, 10000}) {
    rows.push_back(timed_row("naive", static_cast<std::uint64_t>(n), {n * n / 1e5}));
    rows.push_back(timed_row("grid", static_cast<std::uint64_t>(n), {n / 200}));
  }
  return rows;
}

std::string verdict_on(const std::vector<Row>& rows, const ReportOptions& options = {}) {
  return std::regex_replace(terminal_report(rows, options), std::regex("\\s+"), " ");
}

TEST(Verdict, NamesWinnersCrossoverGrowthAndCapacity) {
  const std::string text = verdict_on(sweep(), {.budget_ms = 20});
  EXPECT_TRUE(has(text, "naive at 100; grid from 1k to 10k"));
  EXPECT_TRUE(has(text, "grid takes over at about 500 objects"));
  EXPECT_TRUE(has(text, "n^2.00"));
  EXPECT_TRUE(has(text, "n^1.00"));
  EXPECT_TRUE(has(text, "fits 1k objects in 20 ms (mean frame 5 ms); the limit is near 4k"));
}

// Two counts on either side of 2 ms, whose median repetition is slower than their best by a factor.
std::vector<Row> around_the_budget(double disturbance) {
  std::vector<Row> rows;
  for (const std::uint64_t n : {20'000U, 21'000U}) {
    const double steady = static_cast<double>(n) / 10'100;
    Row& row = rows.emplace_back(timed_row("auto", n, {steady, disturbance * steady, 3 * steady}));
    row.steady_ms = row.steady_max_ms = steady;
    row.p99_ms = row.max_ms = 30;
    row.groups = "boss=1 bullets=" + std::to_string(n);
    row.timing = "every-call";
  }
  return rows;
}

TEST(Verdict, SaysWhenTheMachineWasTooBusyForALimit) {
  const std::string text = verdict_on(around_the_budget(2), {.budget_ms = 2});
  EXPECT_TRUE(has(text, "fits 20k objects in 2 ms"));
  EXPECT_TRUE(has(text, "too busy to find the limit"));
}

TEST(Verdict, GivesOneCountByGroupAndIgnoresAStrayFrame) {
  const std::string text = verdict_on(around_the_budget(1.25), {.budget_ms = 2});
  EXPECT_TRUE(has(
      text, "fits 20k objects in 2 ms (slowest frame 1.98 ms). That is 1 boss and 20k bullets."));
  EXPECT_FALSE(has(text, "too busy"));
  EXPECT_TRUE(has(text, "A frame of 30 ms did not recur"));
  EXPECT_TRUE(has(text, "Timed Adding, removing and moving bodies"));
  EXPECT_TRUE(has(verdict_on(sweep()), "No moving of bodies"));
}

TEST(Verdict, LeadsOverAnyRivalAndOverOtherLibraries) {
  std::vector<Row> rows{timed_row("auto", 10, {1}), timed_row("cell-list", 10, {4}),
                        timed_row("box2d", 10, {19})};
  rows[1].role = Role::baseline;
  rows[2].role = Role::peer;
  rows[2].version = "Box2D 2.4.1";
  const std::string text = verdict_on(rows);
  EXPECT_TRUE(has(text, "4.00× as fast as cell-list, the fastest rival of any kind"));
  EXPECT_TRUE(has(text, "19× as fast as box2d, the fastest other library (Box2D 2.4.1)"));
}

TEST(Verdict, CallsNoiseATie) {
  EXPECT_TRUE(
      has(verdict_on({timed_row("grid", 10, {1, 2, 3}), timed_row("sweep", 10, {2.5, 3, 4})}),
          "grid and sweep tie"));
}

TEST(Verdict, SaysWhereWeLose) {
  std::vector<Row> rows = sweep();
  rows.push_back(timed_row("cgal", 1000, {2.5}));
  rows.back().role = Role::peer;
  EXPECT_TRUE(has(verdict_on(rows), "cgal beats graze's best by 2.00× at 1k"));
}

TEST(Verdict, ComparesTheAutomaticCellSizeWithTheBest) {
  std::vector<Row> rows{timed_row("grid", 10, {3}), timed_row("grid", 10, {2}),
                        timed_row("grid", 10, {9})};
  rows[0].chosen = "cell_size=12";
  rows[1].key.params = "cell_size=4";
  rows[2].key.params = "cell_size=64";
  EXPECT_TRUE(has(verdict_on(rows), "is 4. Its own choice, 12, is 1.50× slower"));
}

using Report = InFolder;

TEST_F(Report, AChartSaysWhatItsBandsAre) {
  for (const auto& [repetitions, words] :
       {std::pair{1U, "no bands"}, {3U, "range of 3"}, {9U, "95% interval"}}) {
    std::vector<Row> all = sweep();
    for (Row& row : all) set_samples(row, std::vector(repetitions, row.time_ms.value_or(0)));
    write_report(folder, all);
    const std::string text =
        std::regex_replace(read("headline.svg"), std::regex("(<[^>]*>|\\s)+"), " ");
    EXPECT_TRUE(has(text, words));
    EXPECT_EQ(static_cast<bool>(has(text, "95%")), repetitions == 9);
  }
}

TEST_F(Report, NamesStayTextAndOnlyChartsWithDataAppear) {
  std::vector<Row> all = sweep();
  for (Row& row : all) row.key.scenario = "<i>&";
  write_report(folder, all);
  for (const char* file : {"report.html", "headline.svg", "summary.md"}) {
    EXPECT_FALSE(has(read(file), "<i>&")) << file;
  }
  EXPECT_TRUE(has(read("report.html"), "&lt;i&gt;&amp;"));
  EXPECT_TRUE(has(read("report.html"), "Time per object"));
  EXPECT_FALSE(has(read("report.html"), "Memory per object"));
}

}  // namespace
}  // namespace graze::bench::test
