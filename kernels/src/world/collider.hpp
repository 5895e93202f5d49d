#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/layout.hpp"

namespace graze::detail {

/// A box around all of a box's motion, with room for the rounding of its own sums.
inline Box swept_box(const Box& box, Vec2 motion) {
  // Without a branch on the motion's sign, which is a coin toss.
  const auto reach = [](float at, float by) {
    const float slack = by == 0 ? 0 : (std::fabs(at) + std::fabs(by)) * 0x1p-21F;
    return at + (by + std::fabs(by)) / 2 + slack;
  };
  return {-reach(-box.min_x, -motion.x), -reach(-box.min_y, -motion.y), reach(box.max_x, motion.x),
          reach(box.max_y, motion.y)};
}

/// Runs a frame from placing to contacts. Each call keeps its own output.
class Collider {
 public:
  Collider(const ShapeStore& shapes, BodyStore& bodies, const Options& options)
      : finder(options), layout(shapes, bodies, finder), bodies_(bodies) {}

  PairList& collide();
  std::span<const Contact> contacts();
  std::span<const Impact> sweep(float dt);

  /// Those of the latest call.
  [[nodiscard]] const PairList& candidates() const { return candidates_; }
  /// How far a body moves in the latest sweep.
  [[nodiscard]] Vec2 motion(std::uint32_t body) const { return motions_[body]; }
  [[nodiscard]] bool is_active(const Box& box) const { return !region || overlap(box, *region); }
  [[nodiscard]] Stats stats() const;

  PairFinder finder;
  Layout layout;
  std::optional<Box> region;

 private:
  void find_touching(PairList& pairs);
  void find_candidates(bool swept);
  NumberedBoxes boxes_to_search(bool swept);
  void work_out_motions(float dt);
  void test_discs();
  void test_shapes();

  BodyStore& bodies_;
  BoxBuffers searched_;
  PairList candidates_;
  PairCollector collector_;
  PairList pairs_;
  PairList contact_pairs_;
  Buffer<Contact> contacts_;
  std::vector<EdgeBuffers> contact_scratch_;
  Buffer<Vec2> motions_;
  Buffer<float> times_;
  Buffer<Impact> impacts_;
  Stats phases_;
};

}  // namespace graze::detail
