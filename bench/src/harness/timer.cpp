#include "harness/timer.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <sstream>
#include <string>
#include <vector>

namespace graze::bench {
namespace {

/// Google Benchmark reads its BENCHMARK_* variables as it is loaded, and they could drop rows or
/// repetitions, write files or end the program. A flag overrides its variable, so each of those is
/// given here. The filter, the repetitions and the iterations are set where a trial is run.
void set_benchmark_flags() {
  // The library keeps the program's name by its address.
  static std::vector<std::string> words{"graze",
                                        "--benchmark_enable_random_interleaving=true",
                                        "--benchmark_list_tests=false",
                                        "--benchmark_dry_run=false",
                                        "--benchmark_min_warmup_time=0",
                                        "--benchmark_report_aggregates_only=false",
                                        "--benchmark_display_aggregates_only=false",
                                        "--benchmark_perf_counters=",
                                        "--benchmark_out=",
                                        "--benchmark_out_format=json",
                                        "--benchmark_format=console",
                                        "--benchmark_color=false",
                                        "--benchmark_time_unit=ms"};
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  int argc = static_cast<int>(words.size());
  benchmark::Initialize(&argc, argv.data());
}

std::string benchmark_name(const RowKey& key) {
  std::string params = key.params.empty() ? "" : "/" + key.params;
  std::replace(params.begin(), params.end(), ' ', '/');
  return fmt::format("{}/{}/{}{}/{}/threads={}/{}", key.scenario, key.stage, key.method, params,
                     key.isa, key.threads, key.n);
}

/// An iteration is a frame. An exception must not pass through Google Benchmark, so it is kept in
/// `failure`, and from then on the iterations do nothing.
void repeat(benchmark::State& state, Trial& trial, bool measures_cpu_time,
            std::exception_ptr& failure) {
  const auto guarded = [&](auto step) {
    try {
      if (!failure) step();
    } catch (...) {
      failure = std::current_exception();
    }
  };
  guarded([&] { trial.begin_repetition(); });
  const auto untimed = [&](auto step) {
    if (measures_cpu_time) state.PauseTiming();
    guarded(step);
    if (measures_cpu_time) state.ResumeTiming();
  };
  while (state.KeepRunning()) {
    untimed([&] { trial.prepare_frame(); });
    guarded([&] { state.SetIterationTime(trial.run_frame()); });
    untimed([&] { trial.check_frame(); });
  }
  guarded([&] { trial.end_repetition(); });
}

}  // namespace

/// Keeps the runs of one point. The library's CSV reporter is deprecated, and fixes its columns at
/// the first row.
class Timer::Reporter : public benchmark::BenchmarkReporter {
 public:
  Reporter() { json.SetOutputStream(&text); }

  bool ReportContext(const Context& context) override {
    if (text.view().empty()) json.ReportContext(context);
    return true;
  }

  void ReportRuns(const std::vector<Run>& reported) override {
    for (const Run& run : reported)
      runs.at(static_cast<std::size_t>(run.family_index)).push_back(run);
  }

  /// Gives the repetitions' times, and adds them to the JSON.
  std::vector<double> take(std::size_t trial) {
    std::vector<double> samples_ms;
    for (Run& run : runs[trial]) {
      run.family_index = families;
      if (run.run_type == Run::RT_Iteration) samples_ms.push_back(run.GetAdjustedRealTime());
    }
    ++families;
    json.ReportRuns(runs[trial]);
    return samples_ms;
  }

  std::vector<std::vector<Run>> runs;
  std::ostringstream text;
  benchmark::JSONReporter json;
  int families = 0;
};

Timer::Timer(bool measures_cpu_time)
    : reporter_(std::make_unique<Reporter>()), measures_cpu_time_(measures_cpu_time) {
  set_benchmark_flags();
}

Timer::~Timer() = default;

std::vector<Row> Timer::run(std::span<Trial> trials, std::size_t frames, std::size_t repetitions) {
  if (trials.empty()) return {};
  std::exception_ptr failure;
  benchmark::ClearRegisteredBenchmarks();
  for (Trial& trial : trials) {
    const std::string name = benchmark_name(trial.key());
    benchmark::RegisterBenchmark(
        name.c_str(),
        [&](benchmark::State& state) { repeat(state, trial, measures_cpu_time_, failure); })
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond)
        ->Iterations(static_cast<benchmark::IterationCount>(frames))
        ->Repetitions(static_cast<int>(repetitions));
  }
  reporter_->runs.assign(trials.size(), {});
  benchmark::RunSpecifiedBenchmarks(reporter_.get(), ".");
  if (failure) std::rethrow_exception(failure);

  std::vector<Row> rows;
  rows.reserve(trials.size());
  for (std::size_t i = 0; i < trials.size(); ++i) {
    rows.push_back(
        trials[i].finish(trials[i].is_wrong() ? std::vector<double>{} : reporter_->take(i)));
  }
  return rows;
}

std::string Timer::json() const {
  if (reporter_->text.view().empty()) return "{\"benchmarks\": []}\n";
  std::ostringstream ending;
  benchmark::JSONReporter closer;
  closer.SetOutputStream(&ending);
  closer.Finalize();
  return reporter_->text.str() + ending.str();
}

}  // namespace graze::bench
