#pragma once

// The passes over all of a World's bodies that start a frame, with one body a lane.

#include "angle.hpp"
#include "lanes/geometry.hpp"

namespace graze::detail {
namespace {

/// This gives the same bits as `direction`. The series needs doubles, which the lane types lack, so
/// it is in a loop that the compiler vectorises.
inline void directions(const float* GRAZE_RESTRICT degrees, std::size_t count,
                       float* GRAZE_RESTRICT cosines, float* GRAZE_RESTRICT sines) {
  for (std::size_t first = 0; first < count; first += width) {
    float near_cosines[width];
    float near_sines[width];
    std::uint32_t quarter_turns[width];
    for (std::size_t lane = 0; lane < width; ++lane) {
      const ReducedAngle reduced = reduce_angle(degrees[first + lane]);
      near_cosines[lane] = static_cast<float>(reduced.cosine);
      near_sines[lane] = static_cast<float>(reduced.sine);
      quarter_turns[lane] = static_cast<std::uint32_t>(reduced.quarter_turns);
    }
    const Floats cosine = load(near_cosines);
    const Floats sine = load(near_sines);
    const auto cosine_after = [&](Ints quarters) {
      const Floats quadrant = to_floats(quarters & Ints(3));
      const Floats first_half = select(quadrant == Floats(0), cosine, Floats(0) - sine);
      const Floats second_half = select(quadrant == Floats(2), -cosine, sine);
      return select(quadrant < Floats(2), first_half, second_half);
    };
    store(cosines + first, cosine_after(load(quarter_turns)));
    store(sines + first, cosine_after(load(quarter_turns) + Ints(3)));
  }
}

/// The formula of `swept_box`, operation for operation.
GRAZE_FLATTEN inline void sweep_boxes(const NumberedBoxes& from, const Vec2* motions, Range range,
                                      BasicBoxColumns<float> swept) {
  const auto reach = [](Floats at, Floats by) {
    const Floats margin = select(by == Floats(0), Floats(0), (abs(at) + abs(by)) * 0x1p-21F);
    return at + (by + abs(by)) * 0.5F + margin;
  };
  for_each_vector(range, [=, columns = from.boxes, ids = from.ids](auto at) {
    const Boxes boxes = read(columns, at);
    const Records motion =
        load_records([&](std::size_t lane) { return &motions[ids[at.item(lane)]].x; });
    write(swept, at,
          {.min = {-reach(-boxes.min.x, -motion.a), -reach(-boxes.min.y, -motion.b)},
           .max = {reach(boxes.max.x, motion.a), reach(boxes.max.y, motion.b)}});
  });
}

}  // namespace
}  // namespace graze::detail
