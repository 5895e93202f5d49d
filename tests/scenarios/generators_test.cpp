// Every way of drawing a scene or a batch, against hashes that were taken on x86-64.

#include <gtest/gtest.h>

#include "graze/scenarios/generate.hpp"

namespace graze::scenarios {
namespace {

// Labels: processor
TEST(Golden, ScenesAreTheSameOnEveryPlatform) {
  Scenario scenario;
  scenario.groups = {{.shapes = {Circle{1}},
                      .size = Range{1, 1000},
                      .size_distribution = SizeDistribution::inverse_cube,
                      .speed = {0, 1}},
                     {.shapes = {Polygon({{0, 0}, {2, 0}, {0, 1}}), Capsule{{}, {1, 0}, 1}},
                      .size = Range{1, 2},
                      .angle = {0, 360},
                      .spin = 2},
                     {.shapes = {Box{0, 0, 1, 1}}, .is_static = true, .row = 16}};
  std::uint64_t all = 0;
  for (const Layout layout : {Layout::square, Layout::clusters, Layout::corridors}) {
    for (const bool integer : {false, true}) {
      scenario.region.layout = layout;
      scenario.integer = integer;
      all = mix(all + hash(generate_scene(scenario, 3000, 1)));
    }
  }
  EXPECT_EQ(all, 3296209656626218273U);
}

// Labels: processor
TEST(Golden, BatchesAreTheSameOnEveryPlatform) {
  std::uint64_t all = hash(generate_batch(Kernel::points_in_polygon, 500, 1, 3000));
  for (int kernel = 0; kernel <= static_cast<int>(Kernel::swept_circles); ++kernel) {
    all = mix(all + hash(generate_batch(static_cast<Kernel>(kernel), 500, 1)));
  }
  EXPECT_EQ(all, 17007554965893076159U);
}

}  // namespace
}  // namespace graze::scenarios
