#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "graze/io/calls/call_table.hpp"
#include "ground/stopwatch.hpp"

namespace graze::bench {

/// A number for each kind of call, by its code.
using ByCall = std::array<double, io::call_kinds>;

/// Times stretches of calls that may be no longer than a reading of the clock, and so leaves the
/// readings' own time out.
class CallClock {
 public:
  CallClock() {
    std::array<double, 101> empty_laps{};
    for (double& lap : empty_laps) lap = watch_.lap();
    std::sort(empty_laps.begin(), empty_laps.end());
    reading_ = empty_laps[empty_laps.size() / 2];
  }

  /// The milliseconds since the last lap.
  double lap() { return 1e3 * std::max(0.0, watch_.lap() - reading_); }

 private:
  Stopwatch watch_;
  double reading_ = 0;
};

}  // namespace graze::bench
