#pragma once

// One measurement: a row of results.csv. Each field is named after its column.

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace graze::bench {

/// A `shortcut` is knowingly inexact, and a `limit` (such as `memory-floor`) finds nothing itself:
/// neither ever wins a comparison.
enum class Role { graze, baseline, peer, shortcut, limit };
enum class Status { ok, inexact, skipped, wrong };

[[nodiscard]] std::string_view name(Role role);
[[nodiscard]] std::string_view name(Status status);

/// What was measured. No two rows of one run have the same key.
struct RowKey {
  std::string scenario{};
  /// "broad", "full", "contacts" or "step" for a scene, and "kernel" for a kernel scenario.
  std::string stage{};
  std::uint64_t n = 0;
  std::string method{};
  /// What was asked for, as sorted `name=value` words. The report knows `cell_size`, a setting of
  /// the method, and `vertices`, a setting of the scenario that every method's row carries.
  std::string params{};
  /// The instruction set that ran, never "best". Code without lanes has "scalar".
  std::string isa{};
  /// How many threads ran, never 0.
  int threads = 1;

  friend auto operator<=>(const RowKey&, const RowKey&) = default;
};

/// The key in words, such as "uniform full n=1000 grid cell_size=2 avx2 1 thread".
[[nodiscard]] std::string describe(const RowKey& key);

/// The value of `name` among `name=value` words, or nothing.
[[nodiscard]] std::optional<std::string> param(std::string_view words, std::string_view name);

/// A value that was not measured is left empty, and so is its cell.
struct Row {
  RowKey key{};
  /// What the method chose or was tuned to, in the form of `params`: `cell_size=2.5 method=grid`.
  std::string chosen{};
  Role role = Role::graze;
  Status status = Status::ok;
  /// Why the row was skipped, what was wrong, or what a peer's step does beyond graze's.
  std::string note{};

  std::optional<double> time_ms{}, ci_low_ms{}, ci_high_ms{};
  std::vector<double> samples_ms{};
  std::optional<double> p99_ms{}, max_ms{}, setup_ms{}, broad_ms{}, narrow_ms{};

  std::optional<std::uint64_t> tests{}, candidates{}, pairs{}, bytes{};
  std::optional<std::uint64_t> checksum{};
  std::optional<std::uint64_t> missed{}, extra{};
  /// Filled in by ResultsFile.
  std::optional<double> speedup{};

  /// The run's frame budget, on every row.
  std::optional<double> budget_ms{};
  /// Whether the search for the largest n within the budget asked for this row, and not the sweep.
  bool budget_search = false;

  std::optional<std::uint64_t> seed{}, frames{};
  std::optional<std::uint64_t> scene_hash{};
  std::string cpu{};
  /// With the build type, such as "GCC 12.2.0 Release".
  std::string compiler{};
  std::string commit{};
  /// ISO 8601, in UTC.
  std::string timestamp{};
  /// A peer's library and version, with whatever else bears on its speed.
  std::string version{};
  /// The command line that repeats the run, quoted for a shell.
  std::string command{};

  /// Cells of columns that graze does not know, by heading, so that --resume keeps them.
  std::vector<std::pair<std::string, std::string>> foreign{};

  /// What was inside the timer: "every-call", or empty where only the search was.
  std::string timing{};
  /// The mean frame and the slowest frame, when each frame counts at its fastest repetition. What
  /// is slow even there is slow of itself, and was not disturbed by the machine.
  std::optional<double> steady_ms{}, steady_max_ms{};
  std::optional<double> update_ms{}, place_ms{}, contact_ms{}, response_ms{};
  /// How many bodies of each kind there were, as `name=count` words.
  std::string groups{};
  /// For a user's own scene: frames as its file numbers them, and the steady time of each.
  std::vector<std::int64_t> frame_numbers{};
  std::vector<double> frames_ms{};
  /// What a fixed loop took between the frames of the calmest repetition. It tells how busy the
  /// machine was.
  std::optional<double> yardstick_ms{};
  /// How far bodies are in each other after a step, and how far the scenario lets them be, in
  /// diameters of the smaller body.
  std::optional<double> deepest_overlap{}, mean_overlap{}, allowed_overlap{};
  std::optional<double> walk_ms{}, query_ms{}, snapshot_ms{}, restore_ms{};
};

/// Whether the row has a time that may be shown: it was neither skipped nor wrong.
[[nodiscard]] bool is_timed(const Row& row);

/// Sets `samples_ms`, and from them `time_ms` and its interval.
void set_samples(Row& row, std::vector<double> samples_ms);

/// Sets `max_ms`, and `p99_ms` from 100 frames up, from every frame of every repetition.
void set_slow_frames(Row& row, std::span<const double> frames_ms);

/// Sets `steady_ms` and `steady_max_ms` from the repetitions of `frames` frames, one after another,
/// and gives each frame's fastest time.
std::vector<double> set_steady_frames(Row& row, std::span<const double> frames_ms,
                                      std::size_t frames);

/// Sets `frame_numbers` and `frames_ms`. To fit a spreadsheet's cell, a long run is cut into 1,000
/// stretches, and the slowest frame stands for each.
void set_frame_series(Row& row, std::span<const std::int64_t> numbers,
                      std::span<const double> steady_ms);

/// The frame that has to fit a budget: `steady_max_ms`, or else the first that the row has of
/// `p99_ms`, `max_ms` and `time_ms`.
[[nodiscard]] std::optional<double> slow_frame_ms(const Row& row);

/// Sets each row's `speedup` over `naive` or `textbook` at the same scenario, stage and n: the one
/// with the same threads and instruction set if there is one, and else the fastest.
void fill_speedups(std::span<Row> rows);

}  // namespace graze::bench
