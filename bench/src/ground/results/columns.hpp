#pragma once

// The columns of results.csv after `format`, for both the writer and the reader.

namespace graze::bench {

/// Marks a field that is written as `h` and 16 hex digits.
struct AsHash {};

/// Calls `visit(heading, field)` for each column in order. A new column goes at the end.
template <class AnyRow, class Visitor>
void for_each_column(AnyRow& row, Visitor&& visit) {
  visit("scenario", row.key.scenario);
  visit("stage", row.key.stage);
  visit("n", row.key.n);
  visit("method", row.key.method);
  visit("params", row.key.params);
  visit("isa", row.key.isa);
  visit("threads", row.key.threads);
  visit("chosen", row.chosen);
  visit("role", row.role);
  visit("status", row.status);
  visit("note", row.note);
  visit("time_ms", row.time_ms);
  visit("ci_low_ms", row.ci_low_ms);
  visit("ci_high_ms", row.ci_high_ms);
  visit("samples_ms", row.samples_ms);
  visit("p99_ms", row.p99_ms);
  visit("max_ms", row.max_ms);
  visit("setup_ms", row.setup_ms);
  visit("broad_ms", row.broad_ms);
  visit("narrow_ms", row.narrow_ms);
  visit("tests", row.tests);
  visit("candidates", row.candidates);
  visit("pairs", row.pairs);
  visit("checksum", row.checksum, AsHash{});
  visit("bytes", row.bytes);
  visit("missed", row.missed);
  visit("extra", row.extra);
  visit("speedup", row.speedup);
  visit("budget_ms", row.budget_ms);
  visit("budget_search", row.budget_search);
  visit("seed", row.seed);
  visit("frames", row.frames);
  visit("scene_hash", row.scene_hash, AsHash{});
  visit("cpu", row.cpu);
  visit("compiler", row.compiler);
  visit("commit", row.commit);
  visit("timestamp", row.timestamp);
  visit("version", row.version);
  visit("command", row.command);
  visit("timing", row.timing);
  visit("steady_ms", row.steady_ms);
  visit("steady_max_ms", row.steady_max_ms);
  visit("update_ms", row.update_ms);
  visit("place_ms", row.place_ms);
  visit("contact_ms", row.contact_ms);
  visit("response_ms", row.response_ms);
  visit("groups", row.groups);
  visit("frame_numbers", row.frame_numbers);
  visit("frames_ms", row.frames_ms);
  visit("yardstick_ms", row.yardstick_ms);
  visit("deepest_overlap", row.deepest_overlap);
  visit("mean_overlap", row.mean_overlap);
  visit("allowed_overlap", row.allowed_overlap);
  visit("walk_ms", row.walk_ms);
  visit("query_ms", row.query_ms);
  visit("snapshot_ms", row.snapshot_ms);
  visit("restore_ms", row.restore_ms);
}

}  // namespace graze::bench
