#pragma once

// Rows sorted into what can be compared. Everything here points into the rows it was given.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graze/bench/row.hpp"

namespace graze::bench {

/// A CPU and a build. Times from two machines never share a curve.
struct Machine {
  std::string cpu;
  std::string compiler;
  std::string commit;

  friend auto operator<=>(const Machine&, const Machine&) = default;
};

[[nodiscard]] Machine machine_of(const Row& row);
[[nodiscard]] std::string describe(const Machine& machine);

/// One method's rows at growing n.
struct Curve {
  std::string method;
  /// The method's own settings, without the scenario's.
  std::string params;
  std::string isa;
  int threads = 1;
  Role role = Role::graze;
  /// The rows of the sweep, skipped and wrong ones too, at most one at each n.
  std::vector<const Row*> rows{};
  /// The rows that the budget search added.
  std::vector<const Row*> searched{};

  [[nodiscard]] const Row* at(std::uint64_t n) const;
  [[nodiscard]] const Row* timed_at(std::uint64_t n) const;
  [[nodiscard]] std::vector<const Row*> timed() const;
  /// The same with those of the budget search, by rising n.
  [[nodiscard]] std::vector<const Row*> all_timed() const;
};

/// One scenario at one stage on one machine.
struct Study {
  std::string scenario;
  std::string stage;
  /// From --vertices, or empty.
  std::string vertices;
  /// "A", "B" and so on, or empty when there is only one machine.
  std::string machine;
  /// A name of its own among the studies, for files and links.
  std::string slug{};
  double budget_ms = 0;
  /// The timing rule of its first row.
  std::string timing{};
  /// Only a crowd has one.
  std::optional<double> allowed_overlap{};

  /// The counts of the sweep, rising.
  std::vector<std::uint64_t> counts{};
  /// A curve for each method, setting, instruction set and thread count.
  std::vector<Curve> variants{};
  /// A curve for each method, like for like: on its fewest threads and its widest instruction set,
  /// with its automatic cell size if that was measured and else its best. In a crowd, graze has its
  /// default substeps, and a rival the fewest iterations that make it firm enough.
  std::vector<Curve> curves{};
  /// The same on the most threads, for the methods that ran on more than their fewest.
  std::vector<Curve> threaded{};

  [[nodiscard]] bool is_kernel() const;
  /// "object" or "item".
  [[nodiscard]] std::string_view unit() const;
  /// "100k objects".
  [[nodiscard]] std::string count_phrase(std::uint64_t n) const;
  /// "uniform, broad phase".
  [[nodiscard]] std::string title() const;
  /// What is inside the timer, in sentences.
  [[nodiscard]] std::string includes() const;
  /// What `curves` ran on: "1 thread, avx2".
  [[nodiscard]] std::string conditions() const;
  /// The member of `curves`, or null.
  [[nodiscard]] const Curve* curve(std::string_view method) const;
};

struct Survey {
  std::span<const Row> rows;
  /// In the order of their letters.
  std::vector<Machine> machines{};
  /// Scenes before kernels, and otherwise in the order of the rows.
  std::vector<Study> studies{};
};

/// `budget_ms` overrides the rows' own.
[[nodiscard]] Survey make_survey(std::span<const Row> rows, std::optional<double> budget_ms);

/// A warning if the rows were not all timed by one rule, or else nothing.
[[nodiscard]] std::string timing_warning(std::span<const Row> rows);

[[nodiscard]] std::string machine_letter(std::size_t index);

/// Letters, digits and hyphens only.
[[nodiscard]] std::string slug_of(std::string_view name);

[[nodiscard]] bool is_all_pairs(std::string_view method);
/// The substeps or iterations that some `params` name, or 0.
[[nodiscard]] std::int64_t passes_of(std::string_view params);
/// The size that --cell-size asked for, or nothing when the method chose.
[[nodiscard]] std::optional<double> asked_cell_size(const Row& row);

}  // namespace graze::bench
