#include "commands/run/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "commands/options.hpp"
#include "commands/run/threads.hpp"
#include "graze/bench/report.hpp"
#include "graze/error.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::bench {
namespace {

void refuse_other_flags(const RunArguments& given) {
  if (given.scenarios.size() > 1) {
    throw Error("a recording of calls has a report of its own, so run it alone");
  }
  const std::initializer_list<std::pair<const char*, bool>> flags{
      {"--cell-size", !given.cell_sizes.empty()},
      {"--substeps", !given.substeps.empty()},
      {"--iterations", !given.iterations.empty()},
      {"--vertices", !given.vertices.empty()},
      {"--sprites", !given.sprites.empty()},
      {"--map-layers", !given.map_layers.empty()},
      {"--roles", !given.roles.empty()},
      {"--stage", given.stage.has_value()},
      {"--origin", given.origin.has_value()},
      {"--frame-time", given.frame_time.has_value()},
      {"--seed", given.seed.has_value()},
      {"--row-limit", given.row_limit.has_value()},
      {"--shard", given.shard.has_value()},
      {"--json", given.json.has_value()},
      {"--resume", given.resume}};
  for (const auto& [flag, is_given] : flags) {
    if (!is_given) continue;
    throw Error(fmt::format("{} does not apply to {}, whose calls are replayed as they were made",
                            flag, given.scenarios[0]));
  }
  if (given.isas.size() > 1 || given.threads.size() > 1) {
    throw Error("a replay takes one value for --isa, and one for --threads");
  }
}

std::vector<std::size_t> copies_in(const std::vector<std::string>& words) {
  std::set<std::size_t> copies;
  for (const std::string& word : words) {
    if (!io::lower(word).ends_with('x')) {
      throw Error(fmt::format(
          "--counts is {}, but a recording of calls takes copies, such as 1x,4x", io::quote(word)));
    }
    copies.insert(parse_whole("--counts' copies", word.substr(0, word.size() - 1), 1, 1000));
  }
  return {copies.begin(), copies.end()};
}

std::vector<CallRival> rivals_in(const std::vector<std::string>& words) {
  std::vector<CallRival> rivals = call_rivals();
  std::vector<std::string> names{"auto", "all"};
  for (const CallRival& rival : rivals) names.push_back(rival.name);
  for (const std::string& word : words) {
    if (std::find(names.begin(), names.end(), word) != names.end()) continue;
    throw Error(fmt::format("--methods is {}, but a replay in this build takes only {}",
                            io::quote(word), io::join(names)));
  }
  const auto is_named = [&](const std::string& name) {
    return std::find(words.begin(), words.end(), name) != words.end();
  };
  if (words.empty() || is_named("all")) return rivals;
  std::erase_if(rivals, [&](const CallRival& rival) { return !is_named(rival.name); });
  return rivals;
}

}  // namespace

bool asks_for_replay(const RunArguments& given) {
  return std::any_of(given.scenarios.begin(), given.scenarios.end(), io::is_call_file);
}

CallPlan make_call_plan(const RunArguments& given) {
  refuse_other_flags(given);
  CallPlan plan{
      .copies = copies_in(given.counts),
      // A copy holds a snapshot and a block of calls beside its bodies.
      .most_bodies = most_objects() / 4,
      .rivals = rivals_in(given.methods),
      .budget_ms =
          given.budget_ms ? parse_positive("--budget-ms", *given.budget_ms) : default_budget_ms,
      .time_limit = given.time_limit ? parse_positive("--time-limit", *given.time_limit) : 60,
      .may_cut_check = given.time_limit.has_value()};
  if (!given.isas.empty()) plan.options.isa = parse_isa(given.isas[0]);
  if (!given.threads.empty())
    plan.options.threads = threads_obtained(parse_threads(given.threads[0]));
  if (given.frames) plan.frames = parse_whole("--frames", *given.frames, 1, 1'000'000);
  if (given.repetitions) {
    plan.repetitions = parse_whole("--repetitions", *given.repetitions, 1, 1000);
  }
  return plan;
}

}  // namespace graze::bench
