#pragma once

#include "commands/run/plan.hpp"
#include "harness/calls/call_study.hpp"

namespace graze::bench {

/// Whether the arguments name a recording of calls, which is replayed and not swept.
[[nodiscard]] bool asks_for_replay(const RunArguments& given);

/// Throws Error for bad arguments, and for those that mean nothing to a replay.
[[nodiscard]] CallPlan make_call_plan(const RunArguments& given);

}  // namespace graze::bench
