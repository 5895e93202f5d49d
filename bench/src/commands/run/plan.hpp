#pragma once

// What `graze run` is to measure, worked out and checked before any timing.

#include <cmath>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graze/scenarios/scenario.hpp"
#include "harness/workload.hpp"

namespace graze::bench {

/// The command line, as it was typed.
struct RunArguments {
  std::vector<std::string> scenarios, sprites, map_layers;
  std::vector<std::string> counts, methods, isas, threads, cell_sizes, vertices;
  std::optional<std::string> stage, frames, repetitions, seed, time_limit, budget_ms;
  std::optional<std::string> out, json, shard;
  bool resume = false;
  std::optional<std::string> frame_time, origin;
  std::vector<std::string> substeps{}, iterations{}, roles{};
  std::optional<std::string> row_limit{};
  bool verbose = false;
};

/// A method at one point of its axes.
struct Variant {
  const MethodRecord* method;
  MethodOptions options;
  /// The largest count that it runs at.
  std::size_t most = SIZE_MAX;
};

/// One scenario at rising counts.
struct Course {
  std::shared_ptr<const scenarios::Scenario> scenario;
  Stage stage;
  /// From --vertices, or 0.
  std::size_t vertices;
  /// Those that fall to this shard.
  std::vector<std::size_t> counts;
  std::vector<Variant> variants;
  /// Whether this shard searches for the largest count within the budget.
  bool searches_budget = false;

  /// The untimed frames of a repetition that follow its warm-up.
  [[nodiscard]] std::size_t settling_frames(std::size_t n) const {
    return stage == Stage::step ? scenario->settling_frames(n) : 0;
  }
  [[nodiscard]] RowKey key(const Variant& variant, std::size_t n) const;
  [[nodiscard]] std::unique_ptr<Workload> workload(std::size_t n, std::uint64_t seed) const;
  /// That of a workload of pairs or steps.
  [[nodiscard]] scenarios::MovingScene scene(std::size_t n, std::uint64_t seed) const;
};

struct Plan {
  std::vector<Course> courses;
  bool is_tour = false;
  /// Nothing leaves it to the count.
  std::optional<std::size_t> frames;
  std::size_t repetitions = 5;
  std::uint64_t seed = 1;
  /// Whether a count may have fewer, rather than no row at all.
  bool may_repeat_less = false;
  /// The most seconds for one row, and for all the work at one count of one scenario.
  double row_limit = 60;
  double time_limit = INFINITY;
  double budget_ms = 0;

  [[nodiscard]] std::size_t frames_at(const Course& course, std::size_t n) const;
};

/// The plan points into `methods`. Throws Error for bad arguments.
[[nodiscard]] Plan make_plan(const RunArguments& given, const MethodTable& methods);

/// The largest count that this machine's memory is likely to hold.
[[nodiscard]] std::size_t most_objects();

}  // namespace graze::bench
