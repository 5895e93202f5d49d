// Large batches of questions about circles, which a grid of centres answers without an index.

#include <algorithm>
#include <cmath>
#include <thread>
#include <tuple>

#include "queries/circle_matcher.hpp"
#include "queries/nearest.hpp"
#include "support/expect.hpp"
#include "support/layouts.hpp"
#include "support/random.hpp"

namespace graze::test {
namespace {

/// The circles that have the corner and the width of each box of a layout.
struct LaidCircles {
  std::vector<float> x, y, radius;

  LaidCircles(std::string_view layout, std::size_t count, std::uint64_t seed) {
    const Boxes boxes = make_layout(layout, count, seed);
    for (std::size_t i = 0; i < count; ++i) {
      // Half of the range leaves room for the radius.
      x.push_back(boxes.min_x[i] / 2);
      y.push_back(boxes.min_y[i] / 2);
      radius.push_back((boxes.max_x[i] - boxes.min_x[i]) / 4);
    }
  }
  [[nodiscard]] CircleView view() const { return {x, y, radius}; }
};

/// The bodies have more layers than there are groups. Some are in a slot's second generation.
BodyId add_laid_circles(World& world, const LaidCircles& circles) {
  Random random(5);
  BodyId id;
  for (std::size_t i = 0; i < circles.x.size(); ++i) {
    const ShapeId shape = world.add_shape(Circle{circles.radius[i]});
    if (random.one_in(5)) world.remove_body(world.add_body(shape));
    id = world.add_body(shape, {.position = {circles.x[i], circles.y[i]},
                                .layer = random.one_in(2) ? 1U : 2 + std::uint32_t(i % 40),
                                .is_static = random.one_in(9),
                                .enabled = !random.one_in(30),
                                .is_sensor = random.one_in(9)});
  }
  return id;
}

struct BatchAnswers {
  std::vector<Match> matches;
  std::vector<Nearest> nearest;
};

BatchAnswers ask_singly(const World& world, const LaidCircles& questions, float max_distance,
                        const Filter& filter) {
  BatchAnswers answers;
  std::vector<BodyId> found;
  for (std::uint32_t i = 0; i < questions.x.size(); ++i) {
    const Vec2 at{questions.x[i], questions.y[i]};
    world.query_shape(Circle{questions.radius[i], at}, found, filter);
    for (const BodyId body : found) answers.matches.push_back({i, body});
    const Nearest none{.body = {}, .distance = INFINITY, .point = {}};
    answers.nearest.push_back(world.nearest(at, max_distance, filter).value_or(none));
  }
  return answers;
}

void expect_batches_to_give(const BatchAnswers& right, const World& world,
                            const LaidCircles& questions, float max_distance,
                            const Filter& filter) {
  BatchAnswers found{.matches = {{}}, .nearest = std::vector<Nearest>(questions.x.size())};
  world.query_circles(questions.view(), found.matches, filter);
  world.nearest_each(questions.x, questions.y, max_distance, found.nearest, filter);
  EXPECT_TRUE(found.matches == right.matches);
  const auto fields_of = [](const Nearest& n) { return std::tie(n.body, n.distance, n.point); };
  for (std::size_t i = 0; i < right.nearest.size(); ++i) {
    ASSERT_TRUE(fields_of(found.nearest[i]) == fields_of(right.nearest[i])) << "point " << i;
  }
}

// Labels: soak
TEST(CentreGrid, BatchesAgreeWithSingleCallsOnEveryLayout) {
  for (const std::string_view layout : layouts) {
    SCOPED_TRACE(layout);
    const LaidCircles circles(layout, layout == "pile" ? 100 : 700, 1);
    LaidCircles questions(layout, 1101, 2);
    // Some lists are too long to sort in lanes.
    for (std::size_t i = 0; i < questions.x.size(); i += 7) {
      questions.radius[i] = std::min(8 * questions.radius[i], max_coordinate);
    }
    World naive({.method = Method::naive});
    const BodyId last = add_laid_circles(naive, circles);
    std::vector<World> worlds;
    for (const Isa isa : supported_isas()) worlds.emplace_back(Options{.isa = isa});
    worlds.emplace_back(Options{.threads = 3});
    for (World& world : worlds) add_laid_circles(world, circles);

    for (const auto& [max_distance, filter] :
         {std::pair{INFINITY, Filter{.sensors = true}}, std::pair{0.5F, Filter{.ignore = last}},
          std::pair{3.0F, Filter{.mask = 6}}}) {
      const BatchAnswers right = ask_singly(naive, questions, max_distance, filter);
      for (const World& world : worlds) {
        expect_batches_to_give(right, world, questions, max_distance, filter);
      }
    }
  }
}

// Labels: threads
TEST(CentreGrid, ThreadsShareTheSortingOfManyBodies) {
  World world({.threads = 3});
  add_laid_circles(world, LaidCircles("uniform", 33000, 1));
  LaidCircles questions("uniform", 33000, 2);
  for (auto* column : {&questions.x, &questions.y, &questions.radius}) column->resize(4200);
  questions.radius[9] = 1000;
  expect_batches_to_give(ask_singly(world, questions, INFINITY, {}), world, questions, INFINITY,
                         {});
}

// Labels: threads
TEST(CentreGrid, ThreadsMayAskAtOnce) {
  const LaidCircles circles("uniform", 2000, 1);
  World alone;
  World shared({.threads = 2});
  for (World* world : {&alone, &shared}) add_laid_circles(*world, circles);
  const LaidCircles questions("uniform", 2000, 2);
  const BatchAnswers right = ask_singly(alone, questions, 9, {});
  const auto ask = [&] { expect_batches_to_give(right, shared, questions, 9, {}); };
  std::array threads{std::thread(ask), std::thread(ask), std::thread(ask)};
  for (std::thread& thread : threads) thread.join();
}

TEST(CentreGrid, TooManyMatchesAreRefused) {
  const std::vector<float> zeros(200);
  World world({.max_pairs = 19999});
  const ShapeId ball = world.add_shape(Circle{1});
  const BodyId first = world.add_body(ball);
  for (int i = 1; i < 100; ++i) world.add_body(ball);
  std::vector<Match> matches;
  EXPECT_TRUE(refused([&] { world.query_circles({zeros, zeros, zeros}, matches); }, "max_pairs"));
  EXPECT_EQ(matches.capacity(), 0U);
  world.query_circles({zeros, zeros, zeros}, matches, {.ignore = first});
  EXPECT_EQ(matches.size(), 19800U);
}

/// Whether the grid answers query_circles, and whether it answers nearest_each.
std::pair<bool, bool> grid_answers(std::string_view layout, std::size_t question_count) {
  constexpr std::size_t count = 3000;
  detail::Scene scene({});
  const LaidCircles circles(layout, count, 1);
  for (std::size_t i = 0; i < count; ++i) {
    const ShapeId shape = scene.shapes.add(Circle{circles.radius[i]});
    const Body body{.position = {circles.x[i], circles.y[i]}};
    scene.bodies.make_room({&body, 1});
    scene.bodies.add(body, shape.index);
  }
  const detail::Targets targets(scene, {}, 0);
  const LaidCircles questions(layout, question_count, 2);
  detail::CentreJoin join(scene.context.team);
  detail::CircleMatcher matcher(scene.context.team, SIZE_MAX);
  BatchAnswers found{.matches = {}, .nearest = std::vector<Nearest>(question_count)};
  return {matcher.try_match(targets, join, questions.view(), found.matches),
          try_find_nearest_each(targets, join, questions.x.data(), questions.y.data(), INFINITY,
                                found.nearest)};
}

TEST(CentreGrid, IsUsedOnlyWhereItPays) {
  for (const std::string_view layout : {"uniform", "tiles", "points", "row", "column", "far"}) {
    EXPECT_EQ(grid_answers(layout, 3000), std::pair(true, true)) << layout;
  }
  EXPECT_EQ(grid_answers("uniform", 300), std::pair(false, false));
  EXPECT_EQ(grid_answers("giant", 3000), std::pair(false, false));
  EXPECT_EQ(grid_answers("clustered", 3000), std::pair(false, false));
}

}  // namespace
}  // namespace graze::test
