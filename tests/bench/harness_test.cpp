// The harness must catch every kind of wrong answer, so these tests plant some.

#include <algorithm>
#include <functional>
#include <set>
#include <thread>

#include "bench/support.hpp"
#include "commands/run/budget_search.hpp"
#include "commands/run/run.hpp"
#include "graze/broadphase.hpp"
#include "harness/playback.hpp"
#include "harness/reference.hpp"
#include "methods/entries.hpp"

graze::bench::SceneEntry sorted_sweep();

namespace graze::bench::test {
namespace {

using Spoil = std::function<void(std::vector<Pair>&)>;

/// Right until its fourth frame, which is neither the first nor the last that is timed.
class Planted : public SceneMethod {
 public:
  explicit Planted(Spoil spoil) : spoil_(std::move(spoil)) {}

  std::span<const Pair> find_pairs(const Frame& frame) override {
    broadphase_.find_pairs(frame.boxes, found_);
    pairs_.assign(found_.begin(), found_.end());
    if (frame_++ == 3) spoil_(pairs_);
    return pairs_;
  }

 private:
  Spoil spoil_;
  Broadphase broadphase_;
  PairList found_;
  std::vector<Pair> pairs_;
  int frame_ = 0;
};

/// It stands still in the frames of two objects, as it might on a busy machine.
class Paused : public Planted {
 public:
  Paused() : Planted([](auto&) {}) {}

  std::span<const Pair> find_pairs(const Frame& frame) override {
    if (frame.boxes.min_x.size() == 2) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return Planted::find_pairs(frame);
  }
};

/// What the later stages give, in a form that can be spoilt.
struct Output {
  std::vector<Contact> contacts;
  std::vector<Impact> impacts;
  std::vector<float> x, y, vx, vy;

  explicit Output(const Details& from = {})
      : contacts(from.contacts.begin(), from.contacts.end()),
        impacts(from.impacts.begin(), from.impacts.end()),
        x(from.x.begin(), from.x.end()),
        y(from.y.begin(), from.y.end()),
        vx(from.vx.begin(), from.vx.end()),
        vy(from.vy.begin(), from.vy.end()) {}

  [[nodiscard]] Details view() const { return {contacts, impacts, x, y, vx, vy}; }
};

using SpoilOutput = std::function<void(Output&)>;

/// The library, with the output of its fourth frame spoilt.
class Spoilt : public SceneMethod {
 public:
  Spoilt(std::unique_ptr<SceneMethod> method, SpoilOutput spoil)
      : method_(std::move(method)), spoil_(std::move(spoil)) {}

  void load(const Frame& frame) override { method_->load(frame); }
  std::span<const Pair> find_pairs(const Frame& frame) override {
    const std::span<const Pair> pairs = method_->collect(method_->find_pairs(frame));
    output_ = Output(method_->details());
    if (frame_++ == 3) spoil_(output_);
    return pairs;
  }
  [[nodiscard]] Details details() const override { return output_.view(); }

 private:
  std::unique_ptr<SceneMethod> method_;
  SpoilOutput spoil_;
  Output output_;
  int frame_ = 0;
};

class Lazy : public KernelMethod {
  void run(std::span<std::uint8_t> /*hits*/) override {}
};

class Harness : public InFolder {
 protected:
  ExitStatus run(const std::string& scenario, const MethodRecord& method,
                 const std::string& stage = "broad") {
    std::filesystem::remove_all(folder / "out");
    const RunArguments given{.scenarios = {scenario},
                             .counts = {"300"},
                             .methods = {"all"},
                             .stage = stage,
                             .frames = "4",
                             .repetitions = "2",
                             .out = folder / "out"};
    return run_sweep(given, {method});
  }

  /// Gives the note of the row.
  std::string run_spoilt(const std::string& scenario, Stage stage, const SpoilOutput& spoil) {
    const SceneEntry library = library_method(Method::grid, "");
    SceneEntry entry{"spoilt", ""};
    entry.full = entry.contacts = entry.step = [&](const auto&... arguments) {
      return std::make_unique<Spoilt>(maker_of(library, stage)(arguments...), spoil);
    };
    const ExitStatus status = run(scenario, {Role::baseline, entry}, std::string(name(stage)));
    std::string note = rows("out").at(0).note;
    EXPECT_EQ(status, note.empty() ? exit_success : exit_wrong_answer);
    return note;
  }

  ExitStatus run_planted(const Spoil& spoil) {
    const auto make = [spoil](const auto&...) { return std::make_unique<Planted>(spoil); };
    return run("uniform", {Role::peer, SceneEntry{"planted", "", make}});
  }
};

TEST_F(Harness, CatchesAPlantedWrongMethodAndNamesThePair) {
  ASSERT_EQ(run_planted([](auto&) {}), exit_success);
  for (const auto& [spoil, words] : std::vector<std::pair<Spoil, std::string>>{
           {[](auto& pairs) { pairs.pop_back(); }, "in frame 3, it misses the pair ("},
           {[](auto& pairs) {
              pairs.push_back({0, 299});
            },
            "(0, 299), which does not touch"},
           {[](auto& pairs) { pairs.push_back(pairs[0]); }, "more than once"},
           {[](auto& pairs) { std::swap(pairs[0].b, pairs.back().b); }, "misses the pair"},
           {[](auto& pairs) { std::swap(pairs[0].a, pairs[0].b); }, "misses the pair"}}) {
    EXPECT_EQ(run_planted(spoil), exit_wrong_answer);
    const Row row = rows("out").at(0);
    EXPECT_TRUE(row.status == Status::wrong && !row.time_ms);
    EXPECT_TRUE(has(row.note, words));
  }
}

TEST_F(Harness, CatchesAWrongContactImpactOrStep) {
  const auto expect = [&](const char* scenario, Stage stage, const char* words,
                          const SpoilOutput& spoil) {
    EXPECT_TRUE(has(run_spoilt(scenario, stage, spoil), words));
  };
  const auto reverse = [](Output& out) {
    for (Contact& contact : out.contacts) contact.normal = {-contact.normal.x, -contact.normal.y};
  };
  EXPECT_EQ(run_spoilt("uniform", Stage::contacts, [](Output&) {}), "");
  expect("uniform", Stage::contacts, "has the depth",
         [](Output& out) { out.contacts[0].depth += 0.01F; });
  expect("uniform", Stage::contacts, "not on both",
         [](Output& out) { out.contacts[0].point.x += 2; });
  expect("uniform", Stage::contacts, "no unit normal",
         [](Output& out) { out.contacts[0].normal.x = NAN; });
  expect("uniform", Stage::contacts, "misses the pair",
         [](Output& out) { out.contacts.pop_back(); });
  expect("uniform", Stage::contacts, "does not part", reverse);
  expect("terrain", Stage::contacts, "misses the nearest edge", reverse);
  expect("bullets", Stage::full, "does not touch at its time", [](Output& out) {
    for (Impact& impact : out.impacts) impact.t *= 0.99F;
  });
  expect("bullets", Stage::full, "touches before its time", [](Output& out) {
    for (Impact& impact : out.impacts) impact.t += impact.t > 0 && impact.t < 0.9F ? 0.002F : 0;
  });
  expect("bullets", Stage::full, "misses the pair", [](Output& out) { out.impacts.clear(); });
  expect("uniform", Stage::step, "elsewhere than auto",
         [](Output& out) { out.x[7] = std::nextafter(out.x[7], 0.0F); });
}

TEST(StepInvariants, CatchEachKindOfBadStep) {
  // The first two overlap and close on each other, and the third flies free.
  scenarios::MovingScene scene;
  scene.scene = {
      {Circle{1}},
      {0, 0, 0},
      {{.velocity = {1, 0}}, {.position = {1.5F, 0}}, {.position = {50, 0}, .velocity = {0, 1}}},
      {}};
  const Playback playback(scene, true);
  const Frame before = playback.frame();
  const auto faults = [&](const SpoilOutput& spoil) {
    Output after;
    after.x = {-0.25F, 2.75F, 50};
    after.y = {0, 0, 1};
    after.vx = {0, 1, 0};
    after.vy = {0, 0, 1};
    spoil(after);
    std::string all;
    const Details details = after.view();
    for (const std::string& fault : StepCheck(playback.input(), before, details, false).faults()) {
      all += fault;
    }
    return all;
  };
  EXPECT_EQ(faults([](Output&) {}), "");
  EXPECT_TRUE(has(faults([](Output& out) { out.x[0] = NAN; }), "finite"));
  EXPECT_TRUE(has(faults([](Output& out) { out.y[2] = 0; }), "did not move by its velocity"));
  EXPECT_TRUE(has(faults([](Output& out) { out.vx = {1, 0, 0}; }), "did not bounce"));
  EXPECT_TRUE(has(faults([](Output& out) { out.vx = {-1, 2, 0}; }), "gained kinetic energy"));
  EXPECT_TRUE(has(faults([](Output& out) { out.vx = {0, 0.5F, 0}; }), "momentum"));
  EXPECT_TRUE(has(faults([](Output& out) { out.vx = {0.4F, 0.6F, 0}; }), "lost kinetic energy"));
}

// 40,000 objects fit on this made-up machine, but for its first ten rows it takes 60% longer.
TEST(BudgetSearches, OutlastASlowSpell) {
  const MethodTable methods = method_table();
  const Plan plan =
      make_plan({.scenarios = {"uniform"}, .methods = {"grid"}, .threads = {"1"}}, methods);
  const Course& course = plan.courses.at(0);
  BudgetSearch search(course, 2, 1e9);
  std::vector<Row> measured;
  std::size_t most = 0;
  for (std::optional<BudgetSearch::Probe> probe{{course.variants.data(), 1000}}; probe;
       probe = search.next(measured)) {
    const double ms = static_cast<double>(probe->n) / 20'000 * (measured.size() < 10 ? 1.6 : 1);
    Row& row = measured.emplace_back(timed_row("grid", probe->n, {ms}));
    row.key = course.key(*probe->variant, probe->n);
    row.budget_search = measured.size() > 1;
    if (ms <= 2) most = std::max(most, probe->n);
  }
  EXPECT_TRUE(most >= 38'000 && most <= 40'000) << most;
}

TEST(Playbacks, ListWhatTheScenesPromise) {
  struct Promise {
    const char* scenario;
    std::size_t respawned;
    std::size_t moved;
  };
  for (const Promise& promise :
       {Promise{"shooter", 40, 960}, {"resting", 0, 10}, {"destructible", 10, 100}}) {
    const auto scene =
        scenarios::generate_scene(scenarios::builtin_scenario(promise.scenario), 1000, 1);
    Playback playback(scene, true);
    std::set<std::uint32_t> had_a_turn;
    for (int i = 0; i < 5; ++i) {
      playback.advance();
      const Frame frame = playback.frame();
      EXPECT_EQ(frame.removed.size(), promise.respawned) << promise.scenario;
      EXPECT_EQ(frame.added.size(), promise.respawned) << promise.scenario;
      EXPECT_EQ(frame.moved.size(), promise.moved) << promise.scenario;
      for (const std::uint32_t body : frame.added.empty() ? frame.moved : frame.added) {
        EXPECT_TRUE(had_a_turn.insert(body).second) << promise.scenario;
      }
    }
  }
}

TEST_F(Harness, AMethodThatCannotFollowChangesIsSkippedWhereBodiesComeAndGo) {
  SceneEntry entry = sorted_sweep();
  entry.follows_changes = false;
  EXPECT_EQ(run("destructible", {Role::peer, entry}), exit_success);
  EXPECT_TRUE(has(rows("out").at(0).note, "follows_changes"));
  EXPECT_EQ(run("shooter", {Role::peer, entry}), exit_success);
  EXPECT_EQ(rows("out").at(0).status, Status::ok);
}

TEST_F(Harness, CatchesAKernelThatWritesNothing) {
  const KernelEntry lazy{"lazy", "", {scenarios::Kernel::circle_pairs}, [](const auto&...) {
                           return std::make_unique<Lazy>();
                         }};
  EXPECT_EQ(run("circle-pairs", {Role::graze, lazy}), exit_wrong_answer);
  // A peer's kernel may be inexact, and is only counted.
  EXPECT_EQ(run("circle-pairs", {Role::peer, lazy}), exit_success);
  const Row row = rows("out").at(0);
  EXPECT_EQ(row.status, Status::inexact);
  EXPECT_EQ(row.missed.value_or(0) + row.extra.value_or(0), 300U);
}

TEST_F(Harness, APauseAtASmallCountSkipsNoLaterRow) {
  const auto make = [](const auto&...) { return std::make_unique<Paused>(); };
  const RunArguments given{.scenarios = {"uniform"},
                           .counts = {"1", "2", "700"},
                           .methods = {"all"},
                           .stage = "broad",
                           .frames = "2",
                           .repetitions = "1",
                           .out = folder / "out"};
  ASSERT_EQ(run_sweep(given, {{Role::peer, SceneEntry{"paused", "", make}}}), exit_success);
  EXPECT_EQ(rows("out").at(2).status, Status::ok) << rows("out").at(2).note;
}

TEST_F(Harness, AMethodsExceptionReachesTheCaller) {
  EXPECT_THROW(run_planted([](auto&) { throw std::bad_alloc(); }), std::bad_alloc);
}

TEST_F(Harness, TheWorkedExampleOfOwnBroadphaseIsRight) {
  for (const std::string scenario :
       {"uniform", "mostly-static", "bullets", "destructible", recording.c_str()}) {
    run(scenario, {Role::peer, sorted_sweep()});
    EXPECT_EQ(rows("out").at(0).status, Status::ok) << scenario;
  }
}

}  // namespace
}  // namespace graze::bench::test
