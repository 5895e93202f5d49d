#include "support/expect.hpp"
#include "support/layouts.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

constexpr std::array methods{Method::automatic, Method::naive, Method::grid, Method::sweep,
                             Method::quadtree};

void expect_pairs(const std::vector<Options>& all, const Boxes& statics, const Boxes& moving,
                  const Pairs& right) {
  for (const Options& options : all) {
    Broadphase broadphase(options);
    if (statics.size() != 0) broadphase.set_static(statics.view());
    EXPECT_TRUE(same_pairs(pairs_of(broadphase, moving), right))
        << describe(options) << "; " << statics.size() << " static, " << moving.size() << " moving";
    EXPECT_EQ(broadphase.stats().candidates, right.size());
  }
}

void expect_brute_force(const std::vector<Options>& all, const Boxes& statics,
                        const Boxes& moving) {
  expect_pairs(all, statics, moving, right_pairs(statics, moving));
}

void expect_case(const Boxes& boxes, const Pairs& right) {
  for (const float cell_size : {0.0F, 1.0F, 8.0F}) {
    std::vector<Options> all = every_isa_and_method();
    for (Options& options : all) options.cell_size = cell_size;
    expect_pairs(all, {}, boxes, right);
  }
}

// Labels: processor
TEST(BroadphaseCases, NegativeCoordinates) {
  expect_case({{-9, -3, -7, -1}, {-7, -1, 1, 1}, {0.5F, 0.5F, 2, 2}, {-20, -20, -17, -17}},
              {{0, 1}, {1, 2}});
}

// Labels: processor
TEST(BroadphaseCases, ObjectsLargerThanACell) {
  expect_case({{0, 0, 100, 100}, {20, 70, 21, 71}, {100, 40, 101, 41}, {102, 40, 103, 41}},
              {{0, 1}, {0, 2}});
  expect_case({{-0x1p20F, -0x1p20F, 0x1p20F, 0x1p20F}, {3, 3, 4, 4}}, {{0, 1}});
}

// Labels: processor
TEST(BroadphaseCases, EachPairComesOnce) {
  expect_case({{5, 5, 27, 27}, {6, 6, 26, 26}, {16, 16, 16, 16}}, {{0, 1}, {0, 2}, {1, 2}});
  expect_case({{1, 1, 8, 7}, {8, 1, 15, 7}}, {{0, 1}});
}

// Labels: processor
TEST(BroadphaseCases, CoincidentObjects) {
  for (const Box box : {Box{3, 3, 3, 3}, Box{0, 0, 32, 32}}) {
    Boxes copies;
    for (int i = 0; i < 100; ++i) copies.add(box);
    const Pairs right = right_pairs({}, copies);
    ASSERT_EQ(right.size(), 4950U);
    expect_case(copies, right);
  }
}

// Labels: processor
TEST(BroadphaseCases, ZeroSizeBoxes) {
  expect_case({{0, 0, 6, 6}, {2, 2, 2, 2}, {6, 1, 6, 9}, {7, 7, 7, 7}}, {{0, 1}, {0, 2}});
  expect_case({{-1, -1, -0.0F, -0.0F}, {0, 0, 1, 1}}, {{0, 1}});
}

// Labels: processor
TEST(BroadphaseCases, ALongFirstBoxAndTiedEnds) {
  expect_case({{0, 0, 50, 1}, {1, 5, 2, 6}, {2, 5, 3, 6}, {48, 1, 49, 2}}, {{0, 3}, {1, 2}});
}

class BroadphaseOn : public testing::TestWithParam<std::string_view> {
 protected:
  static Boxes boxes(std::size_t count, std::uint64_t seed) {
    return make_layout(GetParam(), GetParam() == "pile" ? count % 150 : count, seed);
  }
};

// Labels: processor
TEST_P(BroadphaseOn, EveryMethodMatchesBruteForce) {
  const std::vector<Options> all = every_isa_and_method();
  for (const std::size_t count : {2, 17, 100, 1900}) {
    expect_brute_force(all, {}, boxes(count, 1));
    expect_brute_force(all, {}, boxes(count, 2).filtered(3));
    expect_brute_force(all, boxes(count, 4), boxes(count / 2, 5));
    expect_brute_force(all, boxes(count / 2, 6).filtered(7), boxes(count, 8).filtered(9));
  }
}

TEST_P(BroadphaseOn, StaticAndMovingBoxesMayDiffer) {
  const std::vector<Options> all = every_isa_and_method();
  expect_brute_force(all, boxes(700, 1), make_layout("uniform", 700, 2).filtered(3));
  expect_brute_force(all, make_layout("tiles", 700, 4).filtered(5), boxes(700, 6));
}

TEST_P(BroadphaseOn, OneSetPairsWithAnother) {
  for (const auto& [first, second] :
       {std::pair{boxes(20, 1), make_layout("uniform", 900, 2)},
        std::pair{boxes(1200, 3), boxes(700, 4)},
        std::pair{make_layout("uniform", 900, 5).filtered(6), boxes(400, 7).filtered(8)}}) {
    Pairs right = right_pairs(first, second);
    std::erase_if(right, [count = first.size()](Pair pair) { return pair.a >= count; });
    for (const Isa isa : supported_isas()) {
      for (const Method method : {Method::automatic, Method::naive}) {
        Broadphase broadphase({.method = method, .isa = isa});
        broadphase.set_static(Boxes{{-9, -9, 9, 9}}.view());
        PairList pairs;
        broadphase.find_pairs_between(first.view(), second.view(), pairs);
        pairs.sort();
        EXPECT_TRUE(same_pairs({pairs.begin(), pairs.end()}, right)) << name(isa) << name(method);
      }
    }
  }
}

TEST_P(BroadphaseOn, AnyCellSizeWorks) {
  std::vector<Options> all;
  for (const float size : {1e-44F, 1e-6F, 0.3F, 1.0F, 2.0F, 50.0F, 1e12F}) {
    all.push_back({.method = Method::grid, .cell_size = size});
  }
  expect_brute_force(all, {}, boxes(1900, 1));
  expect_brute_force(all, boxes(700, 2), boxes(700, 3));
}

// Labels: slow threads
TEST_P(BroadphaseOn, ThreadsFindTheSamePairs) {
  std::vector<Options> all;
  for (const Method method : methods) {
    if (method == Method::naive) continue;
    for (const int threads : {1, 2, 5}) all.push_back({.method = method, .threads = threads});
  }
  // Brute force is quadratic where many boxes share their x range.
  const bool narrow = GetParam() == "column" || GetParam() == "corridor" ||
                      GetParam() == "extremes" || GetParam() == "denormal";
  const std::size_t count = narrow ? 12100 : 40000;
  expect_brute_force(all, {}, boxes(count, 1));
  expect_brute_force(all, boxes(count / 4, 2), boxes(count, 3).filtered(4));
  expect_brute_force({{.method = Method::naive, .threads = 3}}, boxes(1000, 5), boxes(4000, 6));
}

INSTANTIATE_TEST_SUITE_P(Layouts, BroadphaseOn, testing::ValuesIn(layouts),
                         [](const auto& test) { return std::string(test.param); });

class BroadphaseWith : public testing::TestWithParam<Method> {
 protected:
  Broadphase broadphase{{.method = GetParam()}};
};

TEST_P(BroadphaseWith, EveryCountUpToSeventy) {
  std::vector<Options> all;
  for (const Isa isa : supported_isas()) all.push_back({.method = GetParam(), .isa = isa});
  for (std::size_t count = 0; count <= 70; ++count) {
    expect_brute_force(all, {}, make_layout("tiles", count, count));
    expect_brute_force(all, make_layout("pile", 70 - count, 1), make_layout("pile", count, 1));
  }
}

TEST_P(BroadphaseWith, NothingLingersFromEarlierFrames) {
  Random random(1);
  const auto some_boxes = [&] {
    const std::string_view layout = layouts[random.below(layouts.size() - 1)];
    Boxes boxes = make_layout(layout, random.pick<std::size_t>({0, 1, 40, 900, 900, 900}), 2);
    return random.one_in(3) ? boxes.filtered(3) : boxes;
  };
  Boxes statics;
  for (int frame = 0; frame < 120; ++frame) {
    if (random.one_in(4)) {
      statics = some_boxes();
      broadphase.set_static(Boxes(statics).view());
    }
    const Boxes moving = some_boxes();
    ASSERT_TRUE(same_pairs(pairs_of(broadphase, moving), right_pairs(statics, moving))) << frame;
  }
}

// Labels: slow
TEST_P(BroadphaseWith, FiveThousandObjectsOnOnePoint) {
  constexpr std::uint64_t count = 5000;
  Broadphase threaded({.method = GetParam(), .threads = 2});
  PairList pairs;
  threaded.find_pairs(make_layout("pile", count, 1).view(), pairs);
  ASSERT_EQ(pairs.size(), count * (count - 1) / 2);
  // With the right count, a pair can be missing only if another is repeated or out of order.
  std::vector<char> seen(count * count);
  char* const flags = seen.data();
  for (const Pair& pair : pairs) {
    if (pair.a >= pair.b || pair.b >= count || flags[pair.a * count + pair.b]++ != 0)
      FAIL() << pair;
  }
}

TEST_P(BroadphaseWith, MaxPairsIsTheLastCountAllowed) {
  const Boxes pile = make_layout("pile", 100, 1);
  PairList pairs;
  Broadphase({.method = GetParam(), .max_pairs = 4950}).find_pairs(pile.view(), pairs);
  EXPECT_EQ(pairs.size(), 4950U);
  Broadphase tight({.method = GetParam(), .max_pairs = 4949});
  EXPECT_TRUE(refused([&] { tight.find_pairs(pile.view(), pairs); }, "max_pairs"));
  EXPECT_TRUE(pairs.empty());
  EXPECT_EQ(pairs_of(tight, make_layout("pile", 99, 1)).size(), 4851U);
}

// Finding all 5e11 pairs would take hours, so finishing at all shows that the search gave up.
// Labels: slow
TEST_P(BroadphaseWith, AMillionCoincidentObjectsAreRefused) {
  const Boxes pile = make_layout("pile", 1000000, 1);
  for (const int threads : {1, 3}) {
    Broadphase limited({.method = GetParam(), .threads = threads, .max_pairs = 100000});
    PairList pairs;
    EXPECT_TRUE(refused([&] { limited.find_pairs(pile.view(), pairs); }, "max_pairs"));
    EXPECT_LT(limited.stats().bytes, std::size_t{300} << 20U);
  }
}

TEST_P(BroadphaseWith, BadBoxesChangeNothing) {
  const Boxes good = make_layout("uniform", 37, 1);
  std::vector<Boxes> spoilt;
  for (const auto column : {&Boxes::min_x, &Boxes::min_y, &Boxes::max_x, &Boxes::max_y}) {
    for (const float bad : bad_numbers) {
      (spoilt.emplace_back(good).*column).front() = bad;
      (spoilt.emplace_back(good).*column).back() = bad;
    }
    (spoilt.emplace_back(good).*column).pop_back();
  }
  spoilt.emplace_back(good).min_x[20] = 100;
  spoilt.emplace_back(good).max_y[36] = -100;
  spoilt.emplace_back(good).layer = {1, 1};
  spoilt.emplace_back(good).mask = {1, 1};

  const Pairs right = right_pairs(good, good);
  PairList pairs;
  broadphase.set_static(good.view());
  broadphase.find_pairs(good.view(), pairs);
  pairs.sort();
  for (const Boxes& bad : spoilt) {
    EXPECT_TRUE(refused([&] { broadphase.find_pairs(bad.view(), pairs); }));
    EXPECT_TRUE(refused([&] { broadphase.set_static(bad.view()); }));
    ASSERT_TRUE(same_pairs({pairs.begin(), pairs.end()}, right));
    ASSERT_TRUE(same_pairs(pairs_of(broadphase, good), right));
  }
}

TEST_P(BroadphaseWith, StatsSayWhatRan) {
  const Pairs pairs = pairs_of(broadphase, make_layout("uniform", 3000, 1));
  const Stats stats = Broadphase(std::move(broadphase)).stats();
  EXPECT_NE(stats.method, Method::automatic);
  EXPECT_TRUE(GetParam() == Method::automatic || stats.method == GetParam());
  EXPECT_EQ(stats.cell_size > 0, stats.method == Method::grid);
  EXPECT_GE(stats.tests, pairs.size());
  EXPECT_EQ(stats.tests > 1000000, stats.method == Method::naive);
}

INSTANTIATE_TEST_SUITE_P(Methods, BroadphaseWith, testing::ValuesIn(methods),
                         [](const auto& test) { return std::string(name(test.param)); });

TEST(BroadphaseOptions, AutomaticIsAllPairsForTinyInputs) {
  Broadphase broadphase;
  pairs_of(broadphase, make_layout("uniform", 12, 1));
  EXPECT_EQ(broadphase.stats().method, Method::naive);
}

TEST(BroadphaseOptions, AutomaticGivesUpAGridThatDoesBadly) {
  constexpr int count = 20000;
  Boxes slivers;
  Boxes column;
  for (int i = 0; i < count; ++i) {
    const auto at = static_cast<float>(2 * i);
    slivers.add(i % 2 == 1 ? Box{0, at, count, at + 1}
                           : Box{2 * count + at, 0, 2 * count + at + 1, count});
    column.add(i % 20 == 0 ? Box{10 + at, 0, 11 + at, 2 * count} : Box{0, at, 1, at + 1});
  }
  for (Boxes* boxes : {&slivers, &column}) {
    boxes->add({0, 2, 1, 2});
    for (const int threads : {1, 2}) {
      Broadphase broadphase({.threads = threads});
      EXPECT_EQ(pairs_of(broadphase, *boxes), (Pairs{{1, count}}));
      EXPECT_EQ(broadphase.stats().method, Method::quadtree);
      EXPECT_LT(broadphase.stats().tests, 500U * count);
    }
  }
}

TEST(BroadphaseOptions, BadOnesAreRefused) {
  for (const Options& bad :
       {Options{.threads = -1}, Options{.cell_size = -1}, Options{.cell_size = bad_numbers[0]},
        Options{.cell_size = bad_numbers[1]}}) {
    EXPECT_TRUE(refused([&] { Broadphase{bad}; })) << describe(bad);
    EXPECT_TRUE(refused([&] { World{bad}; })) << describe(bad);
  }
}

}  // namespace
}  // namespace graze::test
