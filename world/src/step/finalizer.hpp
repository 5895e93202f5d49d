#pragma once

#include <deque>

#include "spatial/index/box_index.hpp"
#include "step/wall_contacts.hpp"

namespace graze::detail {

/// Takes the solver's bodies to the end of the step. Whatever the solver has made of their
/// contacts, none ends inside a static body, or much faster than any began.
class Finalizer {
 public:
  Finalizer(const Scene& scene, MovingBodies& moving) : scene_(scene), moving_(moving) {}

  void finish(std::span<const std::uint32_t> members, const Solver& solver,
              const WallContacts& walls);

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Worker {
    explicit Worker(const Scene& scene) : surroundings(scene) {}

    Surroundings surroundings;
    Buffer<std::uint32_t> others;
  };

  void find_limits(const Solver& solver, const WallContacts& walls);
  void slow_pushed_bodies(const WallContacts& walls);
  void index_kinematic_bodies();
  Real2 end_of(std::uint32_t body, Real2 displacement, const WallContacts& walls,
               Worker& worker) const;
  Real2 stop_at_kinematic_bodies(std::uint32_t body, Real2 displacement, Worker& worker) const;

  const Scene& scene_;
  MovingBodies& moving_;
  double speed_limit_ = 0;
  double distance_limit_ = 0;

  /// The trajectories of the kinematic bodies that are solid.
  BoxBuffers kinematic_boxes_;
  BoxIndex kinematic_index_;
  TreeBuilder builder_;
  IndexView kinematic_{};
  /// They cannot be moved, and a deque does not move them.
  std::deque<Worker> workers_;
};

}  // namespace graze::detail
