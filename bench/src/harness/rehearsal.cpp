#include "harness/rehearsal.hpp"

#include <algorithm>

#include "ground/stopwatch.hpp"

namespace graze::bench {
namespace {

double unchecked_frame(Replay& replay) {
  replay.prepare_frame();
  const Stopwatch watch;
  replay.run_frame();
  const double seconds = watch.seconds();
  replay.finish_frame();
  return seconds;
}

/// The mean of `frames` after the warm-up, or of as many as fit in `patience` seconds.
Cost try_out(Workload& workload, const MethodRecord& method, const MethodOptions& options,
             std::size_t frames, double patience) {
  const Stopwatch watch;
  std::unique_ptr<Replay> replay = workload.start(method, options);
  Cost cost{.frame = unchecked_frame(*replay)};
  cost.start = watch.seconds();
  double timed = 0;
  for (std::size_t i = 1;
       i < warm_up_frames + frames && (i == 1 ? cost.frame : watch.seconds()) < patience; ++i) {
    const Stopwatch whole;
    const double seconds = unchecked_frame(*replay);
    cost.upkeep =
        i == 1 ? whole.seconds() - seconds : std::min(cost.upkeep, whole.seconds() - seconds);
    if (i >= warm_up_frames) timed += seconds;
    cost.frame = i < warm_up_frames ? seconds : timed / static_cast<double>(i + 1 - warm_up_frames);
  }
  const Stopwatch ending;
  replay.reset();
  cost.start += ending.seconds();
  return cost;
}

}  // namespace

Cost rehearse(Workload& workload, const MethodRecord& method, MethodOptions& options,
              std::size_t frames, double time_limit) {
  const std::vector<double> settings =
      options.cell_size > 0 ? std::vector<double>{} : workload.settings(method);
  if (settings.empty()) return try_out(workload, method, options, 1, time_limit);

  const Stopwatch watch;
  const auto cost_with = [&](std::ptrdiff_t index) {
    options.setting = settings[static_cast<std::size_t>(index)];
    return try_out(workload, method, options, std::min<std::size_t>(frames, 32), time_limit / 2);
  };
  const std::ptrdiff_t middle = std::ssize(settings) / 2;
  std::ptrdiff_t best = middle;
  Cost least = cost_with(middle);
  for (const std::ptrdiff_t step : {1, -1}) {
    for (std::ptrdiff_t next = middle + step;
         next >= 0 && next < std::ssize(settings) && watch.seconds() < time_limit; next += step) {
      const Cost cost = cost_with(next);
      // A little worse may be noise, or a plateau before a better setting.
      if (cost.frame > 1.15 * least.frame) break;
      if (cost.frame >= least.frame) continue;
      least = cost;
      best = next;
    }
  }
  options.setting = settings[static_cast<std::size_t>(best)];
  return least;
}

}  // namespace graze::bench
