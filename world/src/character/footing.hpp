#pragma once

#include "motion/tolerance.hpp"
#include "placement.hpp"

namespace graze::detail::motion {

/// A stretch of floor on which an upright box has one tile under its middle, and nothing in its
/// way. Every walk within it has the same outcome but for the distance, so none need look around.
class Footing {
 public:
  /// It covers no move.
  Footing() = default;

  /// For a box that rests on `floor` at `position`. Nothing is known outside `window`, and every
  /// other block inside it must then be passed to `avoid`.
  Footing(const Box& sides, Vec2 position, float up, const Box& floor, const Box& window)
      : sides_(sides),
        position_(position),
        up_(up),
        top_(up > 0 ? floor.max_y : floor.min_y),
        margin_(4 * tolerance_of(grown(window, extent_of(sides)), position)) {
    const Box inner = grown(window, -margin_);
    const float below = position.y + sides.min_y - inner.min_y;
    const float above = inner.max_y - (position.y + sides.max_y);
    const float thickness = std::min(sides.max_x - sides.min_x, sides.max_y - sides.min_y);
    if (std::min(below, above) < 0 || thickness <= 4 * margin_) return;
    most_drop_ = up > 0 ? below : above;
    left_ = std::max(floor.min_x - middle() + margin_, inner.min_x - sides.min_x);
    right_ = std::min(floor.max_x - middle() - margin_, inner.max_x - sides.max_x);
  }

  /// A block that is level with the floor matters once it is under the middle of the box, and any
  /// other once it is beside the box.
  void avoid(const Box& block) {
    const bool is_level = (up_ > 0 ? block.max_y : block.min_y) == top_;
    const float gap = std::max(block.min_y - (position_.y + sides_.max_y),
                               (position_.y + sides_.min_y) - block.max_y);
    if (gap > margin_) return;
    const float from = block.min_x - (is_level ? middle() : sides_.max_x) - margin_;
    const float to = block.max_x - (is_level ? middle() : sides_.min_x) + margin_;
    if (to < position_.x) {
      left_ = std::max(left_, to);
    } else {
      right_ = std::min(right_, from);
    }
  }

  [[nodiscard]] bool covers(const Box& sides, Vec2 start, Vec2 motion, float up, float snap) const {
    const float end = start.x + motion.x;
    const float drop = -motion.y * up;
    return start.y == position_.y && std::min(start.x, end) >= left_ &&
           std::max(start.x, end) <= right_ && drop > 0 && drop + snap <= most_drop_ && up == up_ &&
           sides == sides_;
  }

 private:
  /// How far the box's position may lie outside the box.
  static float extent_of(const Box& sides) {
    return std::max({sides.min_x, sides.min_y, -sides.max_x, -sides.max_y, 0.0F});
  }
  [[nodiscard]] float middle() const { return (sides_.min_x + sides_.max_x) / 2; }

  Box sides_{};
  Vec2 position_{};
  float up_ = 0;
  float top_ = 0;
  float margin_ = 0;
  /// The positions that it covers.
  float left_ = INFINITY;
  float right_ = -INFINITY;
  /// How far below the box the blocks are known.
  float most_drop_ = 0;
};

}  // namespace graze::detail::motion
