// The quick forms that a frame uses, against the plain ones that they stand in for.

#include <bit>

#include "angle.hpp"
#include "collide/convex_cast.hpp"
#include "collide/outline_cast.hpp"
#include "pairs/sweeper.hpp"
#include "support/placed_items.hpp"
#include "support/random.hpp"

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
TEST(BodyKernels, CastConvexShapesAsTheOutlinesDo) {
  Random random(73);
  const detail::KernelTable& kernels = detail::kernels_for(Isa::best);
  detail::ShapeStore store;
  std::vector<std::uint32_t> shapes;
  for (const Shape& shape :
       {Shape{Point{}}, Shape{Circle{2, {1, 0}}}, Shape{Capsule{{0, -2}, {0, 2}, 1}},
        Shape{Capsule{{-2, -1}, {2, 1}, 0}}, Shape{Box{-2, -1, 2, 1}},
        Shape{Polygon({{-2, -2}, {2, -2}, {3, 1}, {0, 3}, {-3, 1}})}}) {
    shapes.push_back(store.add(shape).index);
  }
  int late_hits = 0;
  int answers = 0;
  constexpr int trials = 20000;
  for (int trial = 0; trial < trials; ++trial) {
    const bool is_whole = trial % 2 == 0;
    const auto number = [&](int most) {
      return is_whole ? static_cast<float>(random.between(-most, most))
                      : random.real(static_cast<float>(-most), static_cast<float>(most));
    };
    const auto any_shape = [&](int reach) {
      const Transform pose{.position = {number(reach), number(reach)},
                           .angle = 90 * number(2),
                           .scale = {random.pick({-1.0F, 1.0F}), 1}};
      return detail::PlacedShape::of(store, shapes[random.below(shapes.size())],
                                     detail::pose_of(pose));
    };
    const detail::PlacedShape a = any_shape(7);
    const detail::PlacedShape b = any_shape(1);
    const detail::Path path({number(12), number(12)}, {});
    detail::Silhouette caster;
    detail::Silhouette target;
    ASSERT_TRUE(caster.set(kernels, a, path.way) && target.set(kernels, b, path.way));
    const detail::ShapeHit hit = detail::try_cast_convex(caster, path.way, target);
    if (hit.t < 0) continue;
    ++answers;
    detail::OutlineScratch for_a;
    detail::OutlineScratch for_b;
    const detail::ShapeHit right = detail::cast_outline(kernels, a.outline(kernels, for_a), path,
                                                        b.outline(kernels, for_b), 1);
    ASSERT_EQ(hit.t, right.t) << "trial " << trial;
    if (!hit.is_hit() || hit.t == 0) continue;
    ++late_hits;
    EXPECT_NEAR(hit.normal.x, right.normal.x, 1e-3) << "trial " << trial;
    EXPECT_NEAR(hit.normal.y, right.normal.y, 1e-3) << "trial " << trial;
  }
  EXPECT_GT(answers, trials * 9 / 10);
  EXPECT_GT(late_hits, 2000);
}

}  // namespace
}  // namespace graze::test
