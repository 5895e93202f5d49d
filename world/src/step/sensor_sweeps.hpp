#pragma once

#include "character/move_history.hpp"
#include "step/candidates.hpp"
#include "step/hit_log.hpp"
#include "step/trajectories.hpp"

namespace graze::detail {

/// Notes the bodies that touch in passing during a step: sensors, one-way bodies, and two of which
/// neither gives way. An entry into a sensor is a hit.
class SensorSweeps {
 public:
  SensorSweeps(const Scene& scene, const MovingBodies& moving, Candidates& candidates,
               HitLog& hit_log, const motion::MoveHistory& history)
      : scene_(scene),
        history_(history),
        moving_(moving),
        candidates_(candidates),
        hit_log_(hit_log) {}

  /// Takes the pairs that the lanes can measure out of the candidates, before any trajectory
  /// changes.
  void screen();
  /// The moving bodies must be at their ends.
  void note(const Trajectories& trajectories);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(screened_, findings_); }

 private:
  [[nodiscard]] bool rides_with(std::uint32_t character, std::uint32_t piece) const;

  const Scene& scene_;
  const motion::MoveHistory& history_;
  const MovingBodies& moving_;
  Candidates& candidates_;
  HitLog& hit_log_;
  Buffer<Pair> screened_;
  Buffer<PairFinding> findings_;
};

}  // namespace graze::detail
