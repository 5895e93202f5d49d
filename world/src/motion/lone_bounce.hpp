#pragma once

#include "motion/bounce.hpp"

namespace graze::detail::motion {

/// The commonest impact of all: two circles that meet with no wall near and no third body touching.
/// It follows the same rules as Bounce, with one search for neighbours and a closed formula.
class LoneBounce {
 public:
  LoneBounce(const Scene& scene, Courses& courses, Encounter& encounter)
      : scene_(scene), bodies_(scene.bodies), courses_(courses), encounter_(encounter) {}

  /// Works out an impact without changing any course. Returns false if it is of another kind.
  bool prepare(const Appointment& impact);
  /// Puts the two circles on their new courses.
  void apply();
  /// Each circle with the other bodies that it may run into on its new course.
  [[nodiscard]] const Buffer<Pair>& prospects() const { return prospects_; }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(found_, prospects_); }

 private:
  /// One of the two circles, at the impact.
  struct Side {
    std::uint32_t body;
    Vec2 position;
    Real2 velocity_before;
    Vec2 velocity;
    Box reach;
  };

  [[nodiscard]] bool is_plain_circle(std::uint32_t body) const;
  void arrive(Side& side, std::uint32_t body) const;
  void leave(Side& side, Real2 change, double speed) const;
  [[nodiscard]] bool is_near_wall(const Box& reach) const;
  // These two return false if a neighbour touches either circle.
  bool find_prospects(const Box& reach);
  bool add_shaped_prospect(std::uint32_t other);

  const Scene& scene_;
  const BodyStore& bodies_;
  Courses& courses_;
  Encounter& encounter_;
  double now_ = 0;
  Side a_{};
  Side b_{};
  Buffer<std::uint32_t> found_;
  Buffer<Pair> prospects_;
};

}  // namespace graze::detail::motion
