#pragma once

// The bounce of some bodies that meet at one moment. All contacts act together: the impulses are
// the least that stop every one of them from closing, and restitution then scales them up.

#include "graze/detail/buffer.hpp"
#include "narrowphase/plane.hpp"

namespace graze::detail::motion {

class ImpulseSolver {
 public:
  /// The member that stands for every static body.
  static constexpr std::uint32_t ground = 0;

  /// Leaves only the ground.
  void clear();
  /// An inverse mass of 0 is for a body that nothing pushes. Returns the member's number.
  std::uint32_t add_member(Real2 velocity, double inverse_mass);
  /// The normal points from `from` to `to`. Returns false for a contact that is already there.
  bool add_contact(std::uint32_t from, std::uint32_t to, Real2 normal, double restitution);
  [[nodiscard]] std::size_t contact_count() const { return contacts_.size(); }

  /// Finds the impulses that stop the contacts. Returns false if there are none, as when a
  /// kinematic body crushes another against a wall.
  bool solve();
  /// Adds the rebound to the impulses that `solve` found. With none, it only mends their rounding.
  void rebound(bool is_elastic);

  [[nodiscard]] Real2 velocity_before(std::uint32_t member) const {
    return members_[member].before;
  }
  /// What lies within the rounding of the sum is taken as zero.
  [[nodiscard]] Real2 velocity(std::uint32_t member) const;

  [[nodiscard]] std::size_t bytes() const { return bytes_of(members_, contacts_); }

 private:
  struct Member {
    Real2 before;
    Real2 change;
    /// The change for one unit of the direction that is being searched.
    Real2 trial;
    double inverse_mass;
    std::uint32_t last_contact;
  };

  struct Constraint {
    std::uint32_t from;
    std::uint32_t to;
    /// The one before it with the same `to`.
    std::uint32_t previous;
    Real2 normal;
    double restitution;
    /// The impulse that would stop a closing speed of 1, were the contact alone.
    double mass;
    double impulse;
    double direction;
  };

  [[nodiscard]] double closing_speed(const Constraint& contact) const;
  /// The same, but 0 for a contact that is opening and carries no impulse.
  [[nodiscard]] double residual(const Constraint& contact) const;
  /// Sets the members' `trial`, and returns twice its kinetic energy.
  double try_direction();

  Buffer<Member> members_;
  Buffer<Constraint> contacts_;
  /// The greatest speed of a member.
  double speed_ = 0;
};

}  // namespace graze::detail::motion
