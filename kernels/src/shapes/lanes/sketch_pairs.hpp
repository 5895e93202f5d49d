#pragma once

// Looks up the probes of one shape in the distance field of another, with one probe a lane.
// docs/routines.md derives the margin.

#include "lanes/placing.hpp"
#include "shapes/lanes/sketch_data.hpp"

namespace graze::detail {
namespace {

/// One placed sketch a lane.
struct PlacedSketches {
  Poses pose;
  Points origin;
  Floats cells_per_unit;
  Floats reach;
};

template <class SketchIn>
inline PlacedSketches load_sketches(SketchIn sketch_in) {
  const Records front = load_records([&](std::size_t lane) { return &sketch_in(lane)->x; });
  const Records back = load_records([&](std::size_t lane) { return &sketch_in(lane)->cosine; });
  const Records grid =
      load_records([&](std::size_t lane) { return &sketch_in(lane)->sketch->field.origin.x; });
  return {.pose = {.position = {front.a, front.b},
                   .turn = {front.c, front.d},
                   .scale = {back.c, back.d}},
          .origin = {grid.a, grid.b},
          .cells_per_unit = grid.c,
          .reach = grid.d};
}

/// For a vector of tests, the affine maps from the probing shapes' own coordinates to the cells of
/// the probed ones' fields. They are stored by lane, since each is then used on its own.
struct ProbeMaps {
  ProbeMaps(const PlacedSketches& from, const PlacedSketches& to) {
    const auto smaller = [](Points v) { return min(abs(v.x), abs(v.y)); };
    const auto larger = [](Points v) { return max(abs(v.x), abs(v.y)); };
    // These are the cells that one unit of the world spans, along each of the field's axes.
    const Points zoom{divide(to.cells_per_unit, to.pose.scale.x),
                      divide(to.cells_per_unit, to.pose.scale.y)};
    const Floats cosine = dot(to.pose.turn, from.pose.turn);
    const Floats sine = cross(to.pose.turn, from.pose.turn);
    const Points apart = from.pose.position - to.pose.position;
    const Floats extent = larger(from.pose.position) + from.reach * larger(from.pose.scale) +
                          larger(to.pose.position) + to.reach * larger(to.pose.scale);
    store(x_from_x, cosine * from.pose.scale.x * zoom.x);
    store(y_from_x, sine * from.pose.scale.x * zoom.y);
    store(x_from_y, -sine * from.pose.scale.y * zoom.x);
    store(y_from_y, cosine * from.pose.scale.y * zoom.y);
    store(x_offset, dot(to.pose.turn, apart) * zoom.x - to.origin.x * to.cells_per_unit);
    store(y_offset, cross(to.pose.turn, apart) * zoom.y - to.origin.y * to.cells_per_unit);
    store(least_stretch, smaller(from.pose.scale) * smaller(zoom));
    store(most_stretch, larger(from.pose.scale) * larger(zoom));
    store(margin, (extent * 0x1p-17F + 0x1p-100F) * larger(zoom) + 0x1p-8F);
  }

  float x_from_x[width], x_from_y[width], x_offset[width];
  float y_from_x[width], y_from_y[width], y_offset[width];
  /// A map stretches no length by less or more than these.
  float least_stretch[width], most_stretch[width];
  /// In cells, more than all the roundings of placing and of the map can add up to.
  float margin[width];
};

/// Where the probes of one test lie in the probed field.
struct ProbePlaces {
  std::uint32_t cells[Probes::count];
  /// The squared distance from each probe to the grid.
  float off_grid_squared[Probes::count];
  /// The byte that each probe's cell holds.
  std::uint32_t steps[Probes::count];
};

inline void place_probes(const Probes& probes, const ProbeMaps& maps, std::size_t lane,
                         ProbePlaces& places) {
  const Points last_cell =
      splat(Vec2{DistanceField::side - 0x1p-12F, DistanceField::side - 0x1p-12F});
  GRAZE_UNROLL(2)
  for (std::size_t i = 0; i < Probes::count; i += width) {
    const Floats x = load(probes.x + i);
    const Floats y = load(probes.y + i);
    const Points centre{x * maps.x_from_x[lane] + y * maps.x_from_y[lane] + maps.x_offset[lane],
                        x * maps.y_from_x[lane] + y * maps.y_from_y[lane] + maps.y_offset[lane]};
    const Points on_grid = min(max(centre, splat(Vec2{})), last_cell);
    store(places.cells + i, (truncate(on_grid.y) << DistanceField::log_side) + truncate(on_grid.x));
    store(places.off_grid_squared + i, length_squared(centre - on_grid));
  }
}

/// Plain loads take a third of the time of AMD's gather instruction.
inline void look_up_probes(const DistanceField& field, ProbePlaces& places) {
  GRAZE_UNROLL(16)
  for (std::size_t i = 0; i < Probes::count; ++i) places.steps[i] = field.cells[places.cells[i]];
}

inline std::uint8_t findings_of(const Probes& probes, const ProbeMaps& maps, std::size_t lane,
                                const ProbePlaces& places) {
  const Floats margin(maps.margin[lane]);
  const Floats doubt = margin + DistanceField::error;
  Mask touching = no_lane();
  Mask clear = every_lane();
  Mask outside = every_lane();
  GRAZE_UNROLL(2)
  for (std::size_t i = 0; i < Probes::count; i += width) {
    const Floats stored =
        to_floats(load(places.steps + i)) * DistanceField::step + DistanceField::least;
    const Floats off_grid_squared = load(places.off_grid_squared + i);

    // The distance is at most the way to the grid and then on from there.
    const Floats to_spare =
        load(probes.inner_radius + i) * maps.least_stretch[lane] - stored - doubt;
    touching = touching | (off_grid_squared < to_spare * abs(to_spare));

    // The shape lies in the grid, so those two ways meet at a right angle or more.
    const Floats least_on_grid = max(stored - DistanceField::error, Floats(0));
    const Floats least_squared = least_on_grid * least_on_grid + off_grid_squared;
    const Floats outer = load(probes.outer_radius + i) * maps.most_stretch[lane] + margin;
    clear = clear & (least_squared > outer * outer);
    outside = outside & (least_squared > margin * margin);
  }
  return static_cast<std::uint8_t>(unsigned{bits(touching) != 0} * shapes_touch +
                                   unsigned{all(clear)} * boundary_is_clear +
                                   unsigned{all(outside)} * pieces_are_outside);
}

/// One test is a long chain of steps that wait for each other. So each step is taken for a whole
/// vector of tests before the next, which lets the processor overlap them.
GRAZE_FLATTEN inline void run_probe_tests(const ProbeTest* tests, std::size_t count,
                                          std::uint8_t* findings) {
  for_each_vector({0, count}, [&](auto at) {
    const ProbeMaps maps(
        load_sketches([&](std::size_t lane) { return tests[at.item(lane)].probing; }),
        load_sketches([&](std::size_t lane) { return tests[at.item(lane)].probed; }));
    // Nothing can be proved with a wider margin. This also keeps out infinities and NaN.
    const unsigned lanes = bits(load(maps.margin) < Floats(DistanceField::side)) & at.live();
    const ProbeTest* const test = tests + at.first;
    ProbePlaces places[width];
    for_each_lane(lanes, [&](std::size_t lane) {
      place_probes(test[lane].probing->sketch->probes, maps, lane, places[lane]);
    });
    for_each_lane(lanes, [&](std::size_t lane) {
      look_up_probes(test[lane].probed->sketch->field, places[lane]);
    });
    at.write(findings, 0U);
    for_each_lane(lanes, [&](std::size_t lane) {
      findings[at.first + lane] =
          findings_of(test[lane].probing->sketch->probes, maps, lane, places[lane]);
    });
  });
}

}  // namespace
}  // namespace graze::detail
