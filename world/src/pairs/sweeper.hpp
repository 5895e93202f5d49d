#pragma once

#include "bodies/scene.hpp"
#include "spatial/broadphase/pair_finder.hpp"

namespace graze::detail {

/// A box around all of a box's motion, with room for the rounding of its own sums.
inline Box swept_box(const Box& box, Vec2 motion) {
  // There is no branch on the motion's sign, which is a coin toss.
  const auto reach = [](float at, float by) {
    const float slack = by == 0 ? 0 : (std::fabs(at) + std::fabs(by)) * 0x1p-21F;
    return at + (by + std::fabs(by)) / 2 + slack;
  };
  return {.min_x = -reach(-box.min_x, -motion.x),
          .min_y = -reach(-box.min_y, -motion.y),
          .max_x = reach(box.max_x, motion.x),
          .max_y = reach(box.max_y, motion.y)};
}

/// World::sweep. It keeps nothing but its buffers.
class Sweeper {
 public:
  /// The impacts are in canonical order, and last until the next call.
  std::span<const Impact> sweep(const Scene& scene, float dt, PairFinder& finder, Stats& phases);

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(motions_, swept_, times_, impacts_) + bytes_held(candidates_);
  }

 private:
  /// Finds the pairs whose paths come near each other, in no order, and places their bodies. A body
  /// on a long path may be paired with itself, or twice with another.
  void find_candidates(const Scene& scene, PairFinder& finder, Stats& phases);
  /// Replaces the swept boxes of long diagonal paths, from `first` on, with chains of small ones.
  void cut_long_paths(const Scene& scene, std::size_t first, float step, std::size_t bodies);

  /// By body.
  Buffer<Vec2> motions_;
  BoxBuffers swept_;
  PairList candidates_;
  Buffer<float> times_;
  Buffer<Impact> impacts_;
};

}  // namespace graze::detail
