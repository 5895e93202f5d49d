#pragma once

#include <cstdint>
#include <vector>

#include "graze/bench/scene_method.hpp"
#include "graze/scenarios/generate.hpp"
#include "graze/scenarios/outline.hpp"

namespace graze::bench {

/// Moves a scene from frame to frame. Bodies pass through each other, so every method gets the same
/// frames.
class Playback {
 public:
  /// Without `keep_boxes`, only the first frame has boxes.
  Playback(const scenarios::MovingScene& scene, bool keep_boxes);

  void advance();

  [[nodiscard]] const SceneInput& input() const { return input_; }
  [[nodiscard]] Frame frame() const;

 private:
  struct Boxes {
    std::vector<float> min_x, min_y, max_x, max_y;
    std::vector<std::uint32_t> layer, mask;

    [[nodiscard]] BoxView view() const { return {min_x, min_y, max_x, max_y, layer, mask}; }
  };

  void make_columns(Boxes& boxes, std::size_t first, std::size_t count, bool layered) const;
  Box bound(std::size_t body, Vec2 position, float angle);
  void bound_movers();

  const scenarios::MovingScene& scene_;
  bool keep_boxes_;
  std::vector<scenarios::Outline> outlines_;
  std::vector<Vec2> placed_;
  Boxes statics_;
  Boxes movers_;
  std::vector<float> x_, y_, angle_, vx_, vy_;
  SceneInput input_;
};

}  // namespace graze::bench
