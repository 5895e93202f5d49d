#pragma once

#include "step/hit_log.hpp"
#include "step/impact_queue.hpp"
#include "step/links.hpp"
#include "step/pair_caster.hpp"
#include "step/trajectories.hpp"

namespace graze::detail {

/// Takes the impacts of bodies that bounce or are fast, two bodies at a time and in order of time.
/// Each keeps momentum, and with restitution 1 energy. Slow bodies that do not bounce, which is
/// most of a crowd, are left to the solver.
class Impacts {
 public:
  Impacts(Scene& scene, MovingBodies& moving, Candidates& candidates, Trajectories& trajectories,
          HitLog& hit_log);

  /// `findings` goes with the unsettled candidates. `at_walls` are the bodies that run into a wall.
  /// Afterwards, each struck body is at the end of its trajectory, and the candidates include the
  /// pairs that new trajectories made.
  void run(std::span<const PairFinding> findings, std::span<const std::uint32_t> at_walls);

  void release();
  [[nodiscard]] std::size_t bytes() const;

 private:
  using Event = ImpactQueue::Event;
  static constexpr std::uint32_t none = ImpactQueue::no_link;

  void prefetch_later_impacts() const;
  [[nodiscard]] bool is_current(const Event& event) const;

  /// Each of these pushes the next impact, if there is one.
  void predict_pair(std::uint32_t link, double now);
  void look_ahead(std::uint32_t body, double now);
  void look_again(std::uint32_t body, double now);
  void predict_all(std::uint32_t body, double now, std::uint32_t taken_link);

  void take_pair(const Event& event);
  void take_wall(const Event& event);
  /// Where a body is when another strikes it.
  Real2 position_at(std::uint32_t body, double time);

  Scene& scene_;
  MovingBodies& moving_;
  Candidates& candidates_;
  Trajectories& trajectories_;
  HitLog& hit_log_;
  Surroundings surroundings_;
  PairCaster caster_;
  Links links_;
  ImpactQueue events_;
  Buffer<std::uint32_t> neighbours_;
};

}  // namespace graze::detail
