#pragma once

#include <deque>

#include "solver/solver.hpp"
#include "step/candidates.hpp"
#include "step/surroundings.hpp"
#include "step/trajectories.hpp"

namespace graze::detail {

/// The contacts that the lanes do not measure: those with static and kinematic bodies, which have
/// seams to hide and may be vast, and those of irregular pairs.
class WallContacts {
 public:
  WallContacts(const Scene& scene, MovingBodies& moving) : scene_(scene), moving_(moving) {}

  /// Frees the bodies that start inside a static one, and measures the rest. It sorts `walls`.
  void measure(PairList& walls, const StepMemory& memory);
  /// The bodies that have an impact with a wall, in order.
  [[nodiscard]] std::span<const std::uint32_t> struck() const {
    return {all_.struck.data(), all_.struck.size()};
  }
  /// After the impacts, this measures the struck bodies afresh, and adds the irregular pairs.
  void finish_list(PairList& irregular, const Trajectories& trajectories);

  [[nodiscard]] std::span<MeasuredContact> contacts() {
    return {all_.contacts.data(), all_.contacts.size()};
  }
  /// Calls visit(body, pusher) for the contacts with kinematic bodies that the solver gave an
  /// impulse.
  template <class Visit>
  void for_each_kinematic_push(Visit visit) const {
    for (std::size_t i = first_wall_; i < all_.contacts.size(); ++i) {
      const bool is_moving = scene_.bodies.roles[other_of(i)] == Role::moving_body;
      if (is_moving && all_.contacts[i].impulse > 0) visit(all_.contacts[i].a, other_of(i));
    }
  }
  /// The body that contact i is with.
  [[nodiscard]] std::uint32_t other_of(std::size_t i) const { return all_.planes[i].body; }
  [[nodiscard]] double gap_of(std::size_t i) const { return all_.planes[i].gap; }

  /// Puts a body that the solver has displaced on the static planes that it ends on or behind, and
  /// returns that position. It fails if the body has left their reach, or is still behind one.
  [[nodiscard]] std::optional<Vec2> rest_on_planes(std::uint32_t body, Real2 displacement) const;

  /// There must be room for all the contacts.
  void remember(Buffer<WallImpulse>& impulses) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Found {
    Buffer<MeasuredContact> contacts;
    /// Each contact in double precision, with the normal reversed.
    Buffer<motion::ContactPlane> planes;
    Buffer<std::uint32_t> struck;

    void keep_first(std::size_t count) {
      contacts.resize(count);
      planes.resize(count);
    }
    [[nodiscard]] std::size_t bytes() const { return bytes_of(contacts, planes, struck); }
  };

  struct Worker {
    explicit Worker(const Scene& scene) : surroundings(scene) {}

    Surroundings surroundings;
    Buffer<std::uint32_t> others;
    Buffer<std::uint32_t> clear_of;
    Found found;
  };

  /// What a body's contacts with one platform, or with one other body, have in common.
  struct RelativeMotion {
    BodyAt at;
    /// That of the other side.
    Real2 velocity;
    /// The body's own, relative to the other side.
    Real2 motion;
    /// The relative motion that is already part of the position.
    Real2 skipped{};
  };

  void measure_body(std::span<const Pair> walls, const StepMemory& memory, Worker& worker);
  /// Each of these returns whether the body has an impact.
  bool collide_with_statics(std::uint32_t body, Worker& worker);
  bool collide_with_movers(const RelativeMotion& relative, std::span<const std::uint32_t> others,
                           Worker& worker);
  bool add_contact(const RelativeMotion& relative, const motion::ContactPlane& plane, double push,
                   Found& found) const;

  const Scene& scene_;
  MovingBodies& moving_;
  /// They cannot be moved, and a deque does not move them.
  std::deque<Worker> workers_;
  /// Those of irregular pairs and of struck bodies come first. The rest are with walls, in order of
  /// body.
  Found all_;
  std::size_t first_wall_ = 0;
};

/// How much of a remembered impulse a step starts from.
inline float warm_share_for(float dt, float last_dt) {
  return dt >= last_dt ? warm_share : warm_share * dt / last_dt;
}

}  // namespace graze::detail
