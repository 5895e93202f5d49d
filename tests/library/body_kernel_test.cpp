// The quick forms that a frame uses, against the plain ones that they stand in for.

#include <bit>

#include "angle.hpp"
#include "library/support/placed_items.hpp"
#include "library/support/random.hpp"
#include "narrowphase/outline_cast.hpp"
#include "pairs/sweeper.hpp"

namespace graze::test {
namespace {

std::uint64_t bits_of_vector(Vec2 v) { return std::bit_cast<std::uint64_t>(v); }

TEST(BodyKernels, TurnAsDirectionDoesToTheLastBit) {
  Random random(71);
  std::vector<float> angles{-0.0F, 1e-42F, -1e-42F};
  for (int eighth = -16; eighth <= 16; ++eighth) {
    const float angle = 45 * static_cast<float>(eighth);
    angles.insert(angles.end(), {angle, std::nextafter(angle, 0.0F)});
  }
  while (angles.size() < 4096) {
    angles.push_back(random.real(-detail::max_small_angle, detail::max_small_angle));
  }
  std::vector<float> cosines(angles.size());
  std::vector<float> sines(angles.size());
  for (const Isa isa : supported_isas()) {
    detail::kernels_for(isa).directions(angles.data(), angles.size(), cosines.data(), sines.data());
    for (std::size_t i = 0; i < angles.size(); ++i) {
      ASSERT_EQ(bits_of_vector({cosines[i], sines[i]}),
                bits_of_vector(detail::direction(angles[i])))
          << angles[i] << " degrees on " << name(isa);
    }
  }
}

TEST(BodyKernels, StretchBoxesAsSweptBoxDoes) {
  constexpr std::uint32_t count = 203;
  Random random(72);
  const auto number = [&] { return random.real(-9, 9) * random.pick({0.0F, 1e-40F, 1.0F, 1e9F}); };
  detail::BoxBuffers boxes;
  detail::BoxBuffers swept;
  boxes.reset(count);
  swept.reset(count);
  std::vector<Vec2> motions(count + 1);
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::array<Vec2, 2> corners{{{number(), number()}, {number(), number()}}};
    boxes.set(i, detail::box_around(corners[0], corners[1]), count - 1 - i);
    motions[i] = {number(), number()};
  }
  for (const Isa isa : supported_isas()) {
    detail::kernels_for(isa).sweep_boxes(boxes.view(), motions.data(), {0, count}, swept.columns());
    for (std::uint32_t i = 0; i < count; ++i) {
      ASSERT_EQ(swept.box(i), detail::swept_box(boxes.box(i), motions[count - 1 - i])) << name(isa);
    }
  }
}

// Whole numbers make the close calls: paths along a side, and through the point where it ends.
TEST(BodyKernels, CastACircleAtABoxAsTheOutlinesDo) {
  Random random(73);
  const detail::KernelTable& kernels = detail::kernels_for(Isa::best);
  int corner_hits = 0;
  int answers = 0;
  constexpr int trials = 20000;
  for (int trial = 0; trial < trials; ++trial) {
    const auto number = [&](int low, int high) {
      return trial % 2 == 0 ? static_cast<float>(random.between(low, high))
                            : random.real(static_cast<float>(low), static_cast<float>(high));
    };
    const Circle circle{number(0, 3), {number(-7, 7), number(-7, 7)}};
    const Box box{number(-2, 0), number(-2, 0), number(0, 2), number(0, 2)};
    const detail::Path path({number(-9, 9), number(-9, 9)}, {});
    const std::optional<detail::ShapeHit> hit = detail::try_cast_circle(circle, path, box);
    if (!hit) continue;
    ++answers;
    detail::OutlineScratch for_circle;
    detail::OutlineScratch for_box;
    const Capsule disc{circle.centre, circle.centre, circle.radius};
    const float t = detail::time_of_impact(kernels, detail::outline_of(disc, for_circle), path,
                                           detail::outline_of(box, for_box));
    ASSERT_EQ(hit->is_hit(), t <= 1) << "trial " << trial;
    ASSERT_EQ(hit->t == 0, t == 0) << "trial " << trial;
    if (!hit->is_hit() || t == 0) continue;
    EXPECT_NEAR(hit->t, t, 1e-6) << "trial " << trial;
    EXPECT_NEAR(circle.centre.x + path.motion.x * t, hit->point.x + hit->normal.x * circle.radius,
                1e-4);
    EXPECT_NEAR(circle.centre.y + path.motion.y * t, hit->point.y + hit->normal.y * circle.radius,
                1e-4);
    corner_hits += hit->normal.x != 0 && hit->normal.y != 0 ? 1 : 0;
  }
  EXPECT_GT(answers, trials * 9 / 10);
  EXPECT_GT(corner_hits, 500);
}

}  // namespace
}  // namespace graze::test
