#pragma once

// What scene methods and kernel methods have in common.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "graze/isa.hpp"

namespace graze::bench {

/// One point on the axes of a sweep. A method sees only the axes that its entry says it has.
struct MethodOptions {
  Isa isa = Isa::scalar;
  int threads = 1;
  /// From --cell-size, or 0 when the method should choose.
  float cell_size = 0;
  /// One of the values that the entry's `settings` offered, or 0 when it has none.
  double setting = 0;
  /// The substeps or iterations of a step, or 0 when the method should choose.
  int passes = 0;
};

/// What a method says of its latest frame or batch. Whatever it cannot know stays empty.
struct Work {
  /// Box against box comparisons.
  std::optional<std::uint64_t> tests{};
  /// Pairs that went on to the exact tests.
  std::optional<std::uint64_t> candidates{};
  /// Memory held, without the output.
  std::optional<std::size_t> bytes{};
  std::optional<double> broad_seconds{};
  std::optional<double> narrow_seconds{};
  /// What it chose or was tuned to, as `name=value` words in any order.
  std::string chosen{};
  /// A peer's library and version, with whatever else bears on its speed.
  std::string version{};
  /// The calls that tell a library what changed, and that read its bodies back.
  std::optional<double> update_seconds{};
  std::optional<double> place_seconds{};
  std::optional<double> contact_seconds{};
  std::optional<double> response_seconds{};
  /// The other calls of a whole frame: moving characters, rays and queries, and rollback.
  std::optional<double> walk_seconds{};
  std::optional<double> query_seconds{};
  std::optional<double> snapshot_seconds{};
  std::optional<double> restore_seconds{};
};

/// The axes of a sweep that a method responds to.
struct Axes {
  bool isa = false;
  bool threads = false;
  bool cell_size = false;
};

}  // namespace graze::bench
