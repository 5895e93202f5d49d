#pragma once

#include "step/candidates.hpp"
#include "step/courses.hpp"
#include "step/meetings.hpp"

namespace graze::detail {

/// Notes the bodies that touched in passing during a step: sensors, one-way bodies, and two of
/// which neither gives way. An entry into a sensor is a hit. The moving bodies must be at their
/// ends.
void note_passes(const Scene& scene, const MovingBodies& moving, const Courses& courses,
                 Candidates& candidates, Meetings& meetings);

}  // namespace graze::detail
