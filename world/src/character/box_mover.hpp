#pragma once

#include "character/nearby_boxes.hpp"
#include "graze/motion.hpp"

namespace graze::detail::motion {

inline Box shifted(const Box& box, Vec2 by) {
  return {box.min_x + by.x, box.min_y + by.y, box.max_x + by.x, box.max_y + by.y};
}

/// The commonest move of all, that of an upright box among upright boxes. It follows the same rules
/// as Mover, with one look at its surroundings and then plain arithmetic.
class BoxMover {
 public:
  /// Fills in a move that holds only its starting position. `sides` is the body's box when it is at
  /// the origin. Returns false, and leaves the move so, if it needs the general way.
  bool move(const Surroundings& solids, const Box& sides, Vec2 motion, const MoveOptions& options,
            Move& move);

  [[nodiscard]] std::size_t bytes() const { return nearby_.bytes(); }

 private:
  bool look_and_move(const Surroundings& solids, Patch& patch, const Box& sides, Vec2 motion,
                     float up, float snap, Move& move);

  NearbyBoxes nearby_;
};

}  // namespace graze::detail::motion
