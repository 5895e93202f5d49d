#pragma once

#include "step/moving_bodies.hpp"

namespace graze::detail {

/// A straight part of a body's course. Time runs from 0 to 1 over the step.
struct Leg {
  static constexpr std::uint32_t none = UINT32_MAX;

  double start = 0;
  Real2 position;
  /// How far it would go in a whole step.
  Real2 motion;
  /// The number of the leg before it.
  std::uint32_t previous = none;

  [[nodiscard]] Real2 at(double time) const { return position + motion * (time - start); }
};

/// The way that a body takes through its impacts.
struct Course {
  std::uint32_t body;
  /// The number of its latest leg.
  std::uint32_t leg;
  Real2 velocity;
  std::uint32_t impacts = 0;
  /// How many of its latest impacts with walls in a row left it no room to move.
  std::uint32_t stalls = 0;
};

/// The courses of the bodies that are struck in a step. Any other body flies straight.
class Courses {
 public:
  /// A body stops where it is after so many impacts in one step, and keeps its velocity.
  static constexpr std::uint32_t most_impacts = 64;

  explicit Courses(MovingBodies& moving) : moving_(moving) {}

  /// It must come before any body is struck.
  void make_room(std::size_t body_count) { numbers_.reset(body_count); }
  void clear() {
    courses_.clear();
    legs_.clear();
  }

  /// Gives a body a course if it has none. The reference lasts until the next body gets one.
  Course& strike(std::uint32_t body) {
    if (!is_struck(body)) {
      numbers_[body] = static_cast<std::uint32_t>(courses_.size());
      courses_.push_back({body, add_leg(leg_of(body)), widen(moving_[body].velocity)});
      moving_.mark(body, MovingBodies::struck);
    }
    return courses_[numbers_[body]];
  }

  /// Starts a new leg, after an impact.
  void turn(Course& course, double time, Real2 position, Real2 velocity) {
    course.velocity = velocity;
    const Real2 motion = ++course.impacts < most_impacts ? velocity * moving_.dt() : Real2{};
    course.leg = add_leg({time, position, motion, course.leg});
  }

  [[nodiscard]] bool is_struck(std::uint32_t body) const {
    return moving_.is(body, MovingBodies::struck);
  }
  [[nodiscard]] std::uint32_t impacts_of(std::uint32_t body) const {
    return is_struck(body) ? courses_[numbers_[body]].impacts : 0;
  }
  [[nodiscard]] bool has_stopped(std::uint32_t body) const {
    return impacts_of(body) >= most_impacts;
  }

  /// The latest leg of a moving body.
  [[nodiscard]] Leg leg_of(std::uint32_t body) const {
    if (is_struck(body)) return legs_[courses_[numbers_[body]].leg];
    return {.position = widen(moving_[body].position), .motion = moving_.motion_of(body)};
  }
  [[nodiscard]] const Leg& leg(std::uint32_t number) const { return legs_[number]; }
  /// How fast a moving body goes along that leg.
  [[nodiscard]] Real2 velocity_of(std::uint32_t body) const {
    if (!is_struck(body)) return widen(moving_[body].velocity);
    return has_stopped(body) ? Real2{} : courses_[numbers_[body]].velocity;
  }

  void prefetch(std::uint32_t body) const { GRAZE_PREFETCH_FOR_WRITE(&numbers_[body]); }

  [[nodiscard]] std::span<const Course> all() const { return {courses_.data(), courses_.size()}; }

  void release() {
    courses_ = {};
    legs_ = {};
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(numbers_, courses_, legs_); }

 private:
  std::uint32_t add_leg(const Leg& leg) {
    legs_.push_back(leg);
    return static_cast<std::uint32_t>(legs_.size() - 1);
  }

  MovingBodies& moving_;
  /// By body, the place of its course.
  Buffer<std::uint32_t> numbers_;
  Buffer<Course> courses_;
  Buffer<Leg> legs_;
};

}  // namespace graze::detail
