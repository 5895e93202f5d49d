// The query scenarios: that their methods are right, and that the references would notice if not.

#include <algorithm>
#include <map>

#include "bench/support.hpp"
#include "commands/run/run.hpp"
#include "methods/table.hpp"

namespace graze::bench::test {
namespace {

using SpoilAnswers = std::function<void(QueryAnswers&)>;

/// Another method, with the answers of its fourth frame spoilt.
class SpoiltAnswers : public QueryMethod {
 public:
  SpoiltAnswers(std::unique_ptr<QueryMethod> method, SpoilAnswers spoil)
      : method_(std::move(method)), spoil_(std::move(spoil)) {}

  void run(const scenarios::Crowd& crowd, const scenarios::Questions& questions,
           QueryAnswers& answers) override {
    method_->run(crowd, questions, answers);
    method_->collect(answers);
    if (frame_++ == 3) spoil_(answers);
  }

 private:
  std::unique_ptr<QueryMethod> method_;
  SpoilAnswers spoil_;
  int frame_ = 0;
};

/// The first hit or miss that does not start in or at a body.
Found& first_found(QueryAnswers& answers, bool is_hit) {
  return *std::find_if(answers.found.begin(), answers.found.end(), [&](const Found& found) {
    return found.is_hit() == is_hit && found.measure > 0.1F;
  });
}

class QueryScenarios : public InFolder {
 protected:
  /// Spoils the scenario's first method of a role that is not all against all, and gives its row.
  Row run_spoilt(const std::string& scenario, Role role, const SpoilAnswers& spoil) {
    const std::optional<scenarios::Query> query = scenarios::builtin_scenario(scenario).query;
    const MethodTable table = method_table();
    MethodRecord method = *std::find_if(table.begin(), table.end(), [&](const MethodRecord& any) {
      const QueryEntry* entry = any.query();
      return entry != nullptr && any.role == role && !entry->quadratic &&
             std::count(entry->queries.begin(), entry->queries.end(), query) != 0;
    });
    auto& entry = std::get<QueryEntry>(method.entry);
    entry.make = [make = entry.make, spoil](const auto&... arguments) {
      return std::make_unique<SpoiltAnswers>(make(arguments...), spoil);
    };
    std::filesystem::remove_all(folder / "out");
    const RunArguments given{.scenarios = {scenario},
                             .counts = {"300"},
                             .threads = {"1"},
                             .frames = "4",
                             .repetitions = "1",
                             .out = folder / "out"};
    const ExitStatus status = run_sweep(given, {method});
    Row row = rows("out").at(0);
    EXPECT_EQ(status, row.status == Status::wrong ? exit_wrong_answer : exit_success);
    return row;
  }

  void expect_caught(const std::string& scenario, const std::vector<SpoilAnswers>& spoils) {
    for (const Role role : {Role::graze, Role::baseline}) {
      EXPECT_EQ(run_spoilt(scenario, role, [](QueryAnswers&) {}).status, Status::ok) << scenario;
      for (std::size_t i = 0; i < spoils.size(); ++i) {
        const Row row = run_spoilt(scenario, role, spoils[i]);
        EXPECT_TRUE(has(row.note, "in frame 3, ")) << describe(row.key) << ", fault " << i;
      }
    }
  }
};

TEST_F(QueryScenarios, EveryMethodIsRightAtEveryCount) {
  const std::string verdict = graze(
      "run rays line-of-sight shape-casts neighbours nearest move-and-query walkers "
      "--counts 1,3,40,600 --threads 1 --frames 3 --repetitions 1 --verbose --out out");
  EXPECT_TRUE(has(verdict, "one for each body"));
  std::map<std::string, std::map<std::string, Row>> largest;
  for (const Row& row : rows("out")) {
    EXPECT_EQ(row.status, Status::ok) << describe(row.key) << row.note;
    if (row.key.n == 600) largest[row.key.scenario][row.key.method] = row;
  }
  ASSERT_EQ(largest.size(), 7U);
  for (auto& [scenario, methods] : largest) {
    if (scenario == "walkers") continue;
    EXPECT_GT(methods.at("cell-list").pairs, 300U) << scenario;
    EXPECT_EQ(methods.at("auto").checksum.value_or(0), methods.at("naive").checksum) << scenario;
  }
  EXPECT_EQ(largest["rays"].at("auto-single").checksum, largest["rays"].at("auto").checksum);
}

// Labels: slow
TEST_F(QueryScenarios, AWrongAwkwardAnswerIsCaught) {
  const auto shift_first = [](QueryAnswers& all) { all.positions[0].x += 0.5F; };
  const auto rename_first = [](QueryAnswers& all) { all.found[0].body ^= 1U; };
  const std::map<std::string, SpoilAnswers> spoils{
      {"long-beams", [](QueryAnswers& all) { all.sightings.pop_back(); }},
      {"long-moves", shift_first},
      {"heap",
       [](QueryAnswers& all) {
         all.positions[0] = {5, 5};
       }},
      {"far-nearest", rename_first},
      {"masked-nearest", rename_first}};
  for (const auto& [scenario, spoil] : spoils) {
    EXPECT_TRUE(has(run_spoilt(scenario, Role::graze, spoil).note, "in frame 3, ")) << scenario;
  }
}

// A square this large has coordinates too coarse for a test that is made in the world's own.
// Labels: soak
TEST_F(QueryScenarios, TheGridCastsCapsulesFarFromTheOrigin) {
  graze("run shape-casts --counts 20k --methods cell-list --frames 1 --repetitions 1 --out out");
  EXPECT_EQ(rows("out").at(0).status, Status::ok);
}

// Labels: soak
TEST_F(QueryScenarios, AWrongCastIsCaught) {
  for (const std::string scenario : {"rays", "shape-casts"}) {
    expect_caught(scenario, {[](auto& all) { first_found(all, true) = {}; },
                             [](auto& all) {
                               first_found(all, false) = {0, 0.5};
                             },
                             [](auto& all) { first_found(all, true).body ^= 1U; },
                             [](auto& all) { first_found(all, true).measure += 0.001F; },
                             [](auto& all) { first_found(all, true).measure -= 0.001F; },
                             [](auto& all) { all.found[5].measure = NAN; }});
  }
  const auto flip_first = [](std::uint8_t value) {
    return
        [=](QueryAnswers& all) { *std::find(all.blocked.begin(), all.blocked.end(), value) ^= 1U; };
  };
  expect_caught("line-of-sight", {flip_first(0), flip_first(1)});
}

TEST_F(QueryScenarios, AWrongNeighbourIsCaught) {
  for (const std::string scenario : {"neighbours", "move-and-query"}) {
    expect_caught(scenario, {[](auto& all) { all.sightings.pop_back(); },
                             [](auto& all) { all.sightings.push_back(all.sightings.front()); },
                             [](auto& all) { all.sightings.back().body = 5000; }});
  }
  expect_caught("nearest", {[](auto& all) { first_found(all, true).body ^= 1U; },
                            [](auto& all) { first_found(all, true).measure += 0.001F; },
                            [](auto& all) { all.found[0] = {}; }});
}

TEST_F(QueryScenarios, OnlyGrazeGetsNoTolerance) {
  const auto nudge = [](QueryAnswers& all) { first_found(all, true).measure += 2e-5F; };
  EXPECT_EQ(run_spoilt("nearest", Role::graze, nudge).status, Status::wrong);
  EXPECT_EQ(run_spoilt("nearest", Role::baseline, nudge).status, Status::ok);
}

TEST_F(QueryScenarios, AWrongWalkIsCaught) {
  expect_caught("walkers", {[](auto& all) { all.positions[0].x += 0.01F; },
                            [](auto& all) { all.positions[0].y -= 0.01F; }});
}

TEST_F(QueryScenarios, AWrongWalkOfAnyShapeIsCaught) {
  const auto shifting = [](Vec2 by) {
    return [by](QueryAnswers& all) {
      for (Vec2& at : all.positions) at = {at.x + by.x, at.y + by.y};
    };
  };
  for (const char* scenario : {"walkers-capsules", "walkers-slopes-polygons"}) {
    expect_caught(scenario, {shifting({0.01F, 0}), shifting({0, -0.01F}), shifting({0, 0.01F})});
  }
}

TEST_F(QueryScenarios, WalkersOfEveryShapeAreRight) {
  for (const std::string shape : {"box", "circle", "capsule", "polygon"}) {
    for (const std::string slopes : {"false", "true"}) {
      write("shaped.toml", "format = 1\nquery = 'walkers'\nlevel_side = 32\nwalker = '" + shape +
                               "'\nslopes = " + slopes);
      std::filesystem::remove_all(folder / "out");
      graze(
          "run shaped.toml --counts 30 --methods auto,auto-each,tile-mover --threads 1 --frames "
          "100 --repetitions 1 --out out");
      ASSERT_EQ(rows("out").size(), 3U);
      for (const Row& row : rows("out")) EXPECT_EQ(row.status, Status::ok) << shape << row.note;
    }
  }
  write("bad.toml", "format = 1\nquery = 'rays'\nslopes = true");
  expect_refusal("run bad.toml", "slopes needs query = \"walkers\"");
}

TEST_F(QueryScenarios, WalkersKeepToLevelsOfAnySize) {
  write("small.toml", "format = 1\nquery = 'walkers'\nlevel_side = 16");
  graze("run small.toml walkers --counts 100 --frames 300 --repetitions 1 --out out");
  EXPECT_NE(rows("out").front().scene_hash, rows("out").back().scene_hash);
  write("bad.toml", "format = 1\nquery = 'rays'\nlevel_side = 16");
  expect_refusal("run bad.toml", "level_side needs query = \"walkers\"");
  write("bad.toml", "format = 1\nquery = 'rays'\nswept = true");
  expect_refusal("run bad.toml", "a query scenario has no swept");
}

TEST_F(QueryScenarios, EventsAddUpToThePairsThatTouch) {
  graze(
      "run uniform shooter destructible --counts 500 --methods auto,auto-events --threads 1 "
      "--frames 20 --repetitions 1 --out out");
  const std::vector<Row> all = rows("out");
  ASSERT_EQ(all.size(), 6U);
  for (std::size_t i = 0; i < all.size(); i += 2) {
    EXPECT_EQ(all[i + 1].key.method, "auto-events");
    EXPECT_EQ(all[i + 1].checksum.value_or(0), all[i].checksum);
  }
}

// Labels: slow
TEST_F(QueryScenarios, TheCApiPlaysTheSameFrames) {
  graze(
      "run uniform bullets horde survivors platformer rollback --counts 200 --methods auto,auto-c "
      "--substeps 4 --threads 1 --frames 4 --repetitions 1 --out out");
  const std::vector<Row> all = rows("out");
  ASSERT_EQ(all.size(), 12U);
  for (std::size_t i = 0; i < all.size(); i += 2) {
    EXPECT_EQ(all[i + 1].key.method, "auto-c");
    EXPECT_EQ(all[i + 1].checksum.value_or(0), all[i].checksum);
  }
}

}  // namespace
}  // namespace graze::bench::test
