#pragma once

#include <vector>

#include "step/moving_bodies.hpp"

namespace graze::detail {

/// A straight part of a body's trajectory. Time runs from 0 to 1 over the step.
struct Leg {
  static constexpr std::uint32_t none = UINT32_MAX;

  double start = 0;
  Real2 position;
  /// How far it would go in a whole step.
  Real2 motion;
  /// The number of the leg before it. A body's first leg has none.
  std::uint32_t previous = none;

  [[nodiscard]] Real2 at(double time) const { return position + motion * (time - start); }
};

/// The way that a body takes through its impacts.
struct Trajectory {
  std::uint32_t body = 0;
  /// The number of its latest leg, which is none until it has had an impact.
  std::uint32_t leg = Leg::none;
  Real2 velocity;
  std::uint32_t impacts = 0;
  /// How many of its latest impacts with walls in a row left it no room to move.
  std::uint32_t stalls = 0;
};

/// The trajectories of the bodies that are struck in a step. Any other body flies straight.
class Trajectories {
 public:
  /// A body stops where it is after so many impacts in one step, and keeps its velocity.
  static constexpr std::uint32_t most_impacts = 64;

  explicit Trajectories(MovingBodies& moving) : moving_(moving) {}

  /// It must come before any body is struck.
  void make_room(std::size_t body_count) { numbers_.reset(body_count); }
  void clear() {
    trajectories_.clear();
    legs_.clear();
  }

  /// Gives a body a trajectory if it has none. The reference lasts until the next body gets one.
  Trajectory& strike(std::uint32_t body) {
    if (!is_struck(body)) {
      numbers_[body] = static_cast<std::uint32_t>(trajectories_.size());
      Trajectory& trajectory = trajectories_.emplace_back();
      trajectory.body = body;
      trajectory.velocity = widen(moving_[body].velocity);
      moving_.mark(body, MovingBodies::struck);
    }
    return trajectories_[numbers_[body]];
  }

  /// Starts a new leg, after an impact.
  void deflect(Trajectory& trajectory, double time, Real2 position, Real2 velocity) {
    trajectory.velocity = velocity;
    Leg& leg = legs_.emplace_back();
    leg.start = time;
    leg.position = position;
    leg.motion = velocity * (++trajectory.impacts < most_impacts ? moving_.dt() : 0);
    leg.previous = std::exchange(trajectory.leg, static_cast<std::uint32_t>(legs_.size() - 1));
  }

  [[nodiscard]] bool is_struck(std::uint32_t body) const {
    return moving_.is(body, MovingBodies::struck);
  }
  [[nodiscard]] std::uint32_t impacts_of(std::uint32_t body) const {
    return is_struck(body) ? trajectories_[numbers_[body]].impacts : 0;
  }
  [[nodiscard]] bool has_stopped(std::uint32_t body) const {
    return impacts_of(body) >= most_impacts;
  }

  /// Where a moving body is at a time on its latest leg.
  [[nodiscard]] Real2 position_at(std::uint32_t body, double time) const {
    if (const Leg* const leg = latest_leg(body)) return leg->at(time);
    return widen(moving_[body].position) + moving_.motion_of(body) * time;
  }
  /// How far it would go along that leg in a whole step.
  [[nodiscard]] Real2 motion_of(std::uint32_t body) const {
    const Leg* const leg = latest_leg(body);
    return leg != nullptr ? leg->motion : moving_.motion_of(body);
  }
  /// It is null for a body that has had no impact.
  [[nodiscard]] const Leg* latest_leg(std::uint32_t body) const {
    return is_struck(body) ? leg(trajectories_[numbers_[body]].leg) : nullptr;
  }
  [[nodiscard]] const Leg* leg(std::uint32_t number) const {
    return number == Leg::none ? nullptr : &legs_[number];
  }
  /// How fast a moving body goes along that leg.
  [[nodiscard]] Real2 velocity_of(std::uint32_t body) const {
    if (!is_struck(body)) return widen(moving_[body].velocity);
    return has_stopped(body) ? Real2{} : trajectories_[numbers_[body]].velocity;
  }

  void prefetch(std::uint32_t body) const { GRAZE_PREFETCH_FOR_WRITE(&numbers_[body]); }

  [[nodiscard]] std::span<const Trajectory> all() const {
    return {trajectories_.data(), trajectories_.size()};
  }

  void release() {
    trajectories_ = std::vector<Trajectory>();
    legs_ = std::vector<Leg>();
  }
  [[nodiscard]] std::size_t bytes() const {
    return numbers_.bytes() + trajectories_.capacity() * sizeof(Trajectory) +
           legs_.capacity() * sizeof(Leg);
  }

 private:
  MovingBodies& moving_;
  /// By body, the place of its trajectory.
  Buffer<std::uint32_t> numbers_;
  std::vector<Trajectory> trajectories_;
  std::vector<Leg> legs_;
};

}  // namespace graze::detail
