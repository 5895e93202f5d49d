#pragma once

#include "motion/circle_pair.hpp"
#include "motion/courses.hpp"
#include "motion/traveller.hpp"

namespace graze::detail::motion {

/// Two moving bodies at one moment of a step, each as seen from the other. Two circles take a
/// closed formula. Of any others, one becomes a Traveller and the other its only obstacle.
class Encounter {
 public:
  Encounter(const Scene& scene, const Courses& courses)
      : scene_(scene), courses_(courses), traveller_(scene.context.kernels) {}

  /// Whether a body takes the closed formula with another of its kind.
  [[nodiscard]] bool is_circle(std::uint32_t body) const {
    const BodyStore& bodies = scene_.bodies;
    return scene_.index.placed().forms[body] == Form::centred_circle &&
           !(bodies.has_one_ways() && bodies.traits[body].is_one_way);
  }
  [[nodiscard]] MovingCircle circle_at(std::uint32_t body, double time) const {
    const Moment moment = courses_.at(body, time);
    return {moment.position, moment.velocity, scene_.bodies.origins[body].radius};
  }

  /// When their courses bring them together, counted from `now`.
  TimeOfImpact time_of_impact(std::uint32_t a, std::uint32_t b, double now);

  /// Looks at two bodies, and returns whether they touch. The calls below need that they do.
  bool touch(std::uint32_t a, std::uint32_t b, double now);
  /// The normals point from b to a.
  [[nodiscard]] const Buffer<Real2>& normals() const { return normals_; }
  /// Whether they overlap by more than rounding explains.
  [[nodiscard]] bool is_overlap() const { return is_overlap_; }
  /// Keeps only the normals that stop a's velocity relative to b.
  void keep_blocking(Real2 velocity);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(traveller_, normals_); }

 private:
  [[nodiscard]] bool surely_miss(std::uint32_t a, std::uint32_t b, double now) const;
  [[nodiscard]] bool may_stay_overlapped(std::uint32_t a, std::uint32_t b) const;
  TimeOfImpact time_of_shapes(std::uint32_t a, std::uint32_t b, double now);
  void start_traveller(std::uint32_t a, std::uint32_t b, double now);

  const Scene& scene_;
  const Courses& courses_;
  std::optional<CirclePair> circles_;
  Traveller traveller_;
  /// It is -1 if the traveller is b.
  double sense_ = 1;
  OutlineScratch scratch_;
  Outline outline_{};
  std::optional<OneObstacle> obstacle_;
  double slack_ = 0;
  Buffer<Real2> normals_;
  bool is_overlap_ = false;
};

}  // namespace graze::detail::motion
