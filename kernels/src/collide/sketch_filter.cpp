#include "collide/sketch_filter.hpp"

#include <array>

#include "compiler.hpp"
#include "shapes/sketch.hpp"

namespace graze::detail {
namespace {

constexpr std::size_t sketch_block = 64;

PlacedSketch placed_sketch(const PlacedBodies& bodies, std::uint32_t body) {
  if (is_circle(bodies.forms[body])) {
    const auto [radius, centre] = bodies[body].circle();
    return {centre.x, centre.y, 1, 0, radius, radius, &unit_circle_sketch};
  }
  const Placement& placement = bodies.placements[body];
  const auto& [position, turn, scale] = placement.pose;
  return {position.x,
          position.y,
          turn.x,
          turn.y,
          scale.x,
          scale.y,
          (*bodies.shapes)[placement.shape].sketch};
}

/// If one shape's boundary is clear of the other, they touch only if it holds a piece of the other.
constexpr std::uint8_t verdict_of(unsigned one_way, unsigned other_way) {
  const auto proves_apart = [](unsigned first, unsigned second) {
    return (first & boundary_is_clear) != 0 && (second & pieces_are_outside) != 0;
  };
  if (((one_way | other_way) & shapes_touch) != 0) return 1;
  return proves_apart(one_way, other_way) || proves_apart(other_way, one_way) ? 0
                                                                              : too_close_to_call;
}

/// The same by table, since branches on findings cannot be predicted.
constexpr auto verdicts = [] {
  std::array<std::array<std::uint8_t, 8>, 8> table{};
  for (unsigned i = 0; i < 8; ++i) {
    for (unsigned j = 0; j < 8; ++j) table[i][j] = verdict_of(i, j);
  }
  return table;
}();

GRAZE_FLATTEN void filter_block(const KernelTable& kernels, const PlacedBodies& bodies,
                                std::span<const Pair> pairs, std::uint8_t* hits) {
  std::array<std::array<PlacedSketch, 2>, sketch_block> placed;
  std::array<ProbeTest, sketch_block> tests;
  std::array<std::uint8_t, sketch_block> pair_of_test;
  std::size_t count = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    placed[i][0] = placed_sketch(bodies, pairs[i].a);
    placed[i][1] = placed_sketch(bodies, pairs[i].b);
    // A circle has no field, and so must be the one that probes.
    const std::size_t probing = placed[i][1].sketch == &unit_circle_sketch ? 1 : 0;
    tests[count] = {.probing = &placed[i][probing], .probed = &placed[i][1 - probing]};
    pair_of_test[count] = static_cast<std::uint8_t>(i);
    count +=
        std::size_t{placed[i][0].sketch != nullptr} & std::size_t{placed[i][1].sketch != nullptr};
    hits[i] = lacks_a_sketch;
  }
  if (count == 0) return;
  std::array<std::uint8_t, sketch_block> first_findings;
  kernels.run_probe_tests(tests.data(), count, first_findings.data());

  // The pairs that are still open are tested the other way round. A circle's outer disc covers all
  // of it, so it can hold nothing that the first test did not see.
  std::size_t open_count = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const ProbeTest test = tests[i];
    const bool has_circle = test.probing->sketch == &unit_circle_sketch;
    const std::uint8_t verdict = verdicts[first_findings[i]][has_circle ? pieces_are_outside : 0];
    hits[pair_of_test[i]] = verdict;
    tests[open_count] = {.probing = test.probed, .probed = test.probing};
    pair_of_test[open_count] = pair_of_test[i];
    first_findings[open_count] = first_findings[i];
    open_count += std::size_t{verdict == too_close_to_call} & std::size_t{!has_circle};
  }
  std::array<std::uint8_t, sketch_block> second_findings;
  kernels.run_probe_tests(tests.data(), open_count, second_findings.data());
  for (std::size_t i = 0; i < open_count; ++i) {
    hits[pair_of_test[i]] = verdicts[first_findings[i]][second_findings[i]];
  }
}

}  // namespace

void filter_by_sketches(const KernelTable& kernels, const PlacedBodies& bodies,
                        std::span<const Pair> pairs, std::uint8_t* hits) {
  for (std::size_t first = 0; first < pairs.size(); first += sketch_block) {
    filter_block(kernels, bodies,
                 pairs.subspan(first, std::min(sketch_block, pairs.size() - first)), hits + first);
  }
}

}  // namespace graze::detail
