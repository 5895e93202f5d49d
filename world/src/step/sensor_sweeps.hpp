#pragma once

#include "character/move_history.hpp"
#include "step/candidates.hpp"
#include "step/courses.hpp"
#include "step/meetings.hpp"

namespace graze::detail {

/// Notes the bodies that touch in passing during a step: sensors, one-way bodies, and two of which
/// neither gives way. An entry into a sensor is a hit.
class Passes {
 public:
  Passes(const Scene& scene, const MovingBodies& moving, Candidates& candidates, Meetings& meetings,
         const motion::MoveHistory& history)
      : scene_(scene),
        history_(history),
        moving_(moving),
        candidates_(candidates),
        meetings_(meetings) {}

  /// Takes the pairs that the lanes can measure out of the candidates, before any course changes.
  void screen();
  /// The moving bodies must be at their ends.
  void note(const Courses& courses);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(screened_, findings_); }

 private:
  [[nodiscard]] bool rides_with(std::uint32_t character, std::uint32_t piece) const;

  const Scene& scene_;
  const motion::MoveHistory& history_;
  const MovingBodies& moving_;
  Candidates& candidates_;
  Meetings& meetings_;
  Buffer<Pair> screened_;
  Buffer<PairFinding> findings_;
};

}  // namespace graze::detail
