#pragma once

// From the first touch of one body to the hit that a game wants. A cast that leaves a surface, or
// slides along it, does not hit it, and bodies that touch form one surface.
//
// Nearly every touch is plain, and stands as it is. The others are settled by casting again from a
// few units in the last place to either side, which is past anything that rounding has made.

#include "collide/cast.hpp"
#include "motion/slop.hpp"
#include "queries/targets.hpp"

namespace graze::detail {

/// The distance that counts as no gap and no overlap. It grows with the coordinates along a cast.
class CastSlop {
 public:
  CastSlop(const PlacedShape& shape, const Box& start, Vec2 way)
      : way_(way),
        share_(share_for(shape)),
        speed_(std::fabs(way.x) + std::fabs(way.y)),
        size_(std::max(std::max(-start.min_x, start.max_x), std::max(-start.min_y, start.max_y)) +
              std::min(speed_, 1.0F) / 16 + 0x1p-126F) {}

  [[nodiscard]] float at(float t) const { return (size_ + speed_ * t) * share_; }

  /// Whether a touch goes well into the middle of a side, so that no neighbour can change it.
  [[nodiscard]] bool is_plain(const ShapeHit& touch) const {
    const float closing = -(touch.normal.x * way_.x + touch.normal.y * way_.y);
    return touch.room * closing > 4 * at(touch.t) * speed_ && closing > 4 * at(1);
  }

 private:
  /// A point is off a surface only by its own rounding. The mover may leave a shape further in.
  static float share_for(const PlacedShape& shape) {
    constexpr auto share = static_cast<float>(motion::slop_share);
    if (shape.is_circle() && shape.radius == 0) return share / 4;
    return shape.is_convex() ? share : 8 * share;
  }

  Vec2 way_;
  float share_;
  float speed_;
  float size_;
};

/// The hit that comes of a touch, which is no earlier, or a miss. It is slow.
ShapeHit settle_touch(const Targets& targets, const PlacedShape& shape, const Path& path,
                      std::uint32_t body, const ShapeHit& touch);

}  // namespace graze::detail
