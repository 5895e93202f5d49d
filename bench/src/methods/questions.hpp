#pragma once

// The rays and queries of a whole frame, for the method that asks them and the check of its
// answers.

#include <cstdint>
#include <vector>

#include "graze/bench/scene_method.hpp"

namespace graze::bench {

/// Those of one group, as batch calls take them. A ray goes the way that its body moves, and a
/// query is a circle about its body.
struct GroupQuestions {
  std::uint32_t mask = 0;
  std::vector<float> from_x{}, from_y{}, to_x{}, to_y{};
  std::vector<float> x{}, y{}, radius{};
};

/// They are asked before anything moves. Frames are numbered from 0.
[[nodiscard]] std::vector<GroupQuestions> questions_of(const SceneInput& input, const Frame& frame,
                                                       std::size_t number);

}  // namespace graze::bench
