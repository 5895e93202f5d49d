#include "commands/run/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "commands/options.hpp"
#include "commands/run/pictures.hpp"
#include "commands/run/provenance.hpp"
#include "commands/run/replay.hpp"
#include "commands/run/sweeper.hpp"
#include "commands/scene_file.hpp"
#include "graze/bench/report.hpp"
#include "graze/error.hpp"
#include "report/output/call_report.hpp"

namespace graze::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* default_folder = "results/latest";

/// Only the default folder makes way for a new run. One that the user named is never moved.
void set_earlier_run_aside(const fs::path& folder) {
  // Opening it shows that no other run is still writing there.
  const bool has_rows =
      fs::exists(folder / "results.csv") &&
      !ResultsFile(folder / "results.csv", ResultsFile::Mode::resume).rows().empty();
  if (!has_rows && !fs::exists(folder / "replay.csv")) return;
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(aside); ++number) {
    aside = folder.parent_path() / fmt::format("run-{}", number);
  }
  fs::rename(folder, aside);
  fmt::print(stderr, "The earlier run in {} is now in {}.\n", folder.string(), aside.string());
}

fs::path out_folder(const RunArguments& given) {
  if (given.out == "") throw Error("--out is empty; it must name a folder");
  return given.out.value_or(default_folder);
}

ExitStatus run_replay(const RunArguments& given) {
  const CallPlan plan = make_call_plan(given);
  const fs::path folder = out_folder(given);
  for (const char* name : {"replay.csv", "frames.csv", "replay.html"}) {
    if (!given.out || !fs::exists(folder / name)) continue;
    throw Error(fmt::format("{} exists; give --out another folder", (folder / name).string()));
  }
  const std::string& path = given.scenarios[0];
  io::Warnings warnings;
  const io::CallFile file(io::read_bytes(path), path, warnings);
  print_warnings(warnings);
  io::make_folder(folder);
  fmt::print(stderr, "Replaying {}.\n", path);
  const CallStudy study = study_calls(file, plan);
  if (!plan.copies.empty() && study.copies.back().copies < plan.copies.back()) {
    print_warnings({fmt::format("more copies than {}x would pass the time limit or the memory",
                                study.copies.back().copies)});
  }

  if (!given.out) set_earlier_run_aside(folder);
  io::make_folder(folder);
  write_report(folder, study, describe(machine_of(blank_row(given, {}))));
  fmt::print(stderr, "The results are in {}: replay.csv, frames.csv and replay.html.\n\n",
             folder.string());
  fmt::print("{}", terminal_report(study, given.verbose));
  return study.wrong.count == 0 ? exit_success : exit_wrong_answer;
}

}  // namespace

ExitStatus run_sweep(const RunArguments& given, const MethodTable& methods) {
  if (asks_for_replay(given)) return run_replay(given);
  const Plan plan = make_plan(given, methods);
  if (given.json == "-")
    throw Error("--json needs a file, since the table goes to standard output");
  if (given.json && given.resume && fs::exists(*given.json)) {
    throw Error(fmt::format(
        "{} would lose the earlier rows, since only the CSV is resumed; give --json another file",
        *given.json));
  }
  const fs::path folder = out_folder(given);
  if (!given.out && !given.resume) set_earlier_run_aside(folder);
  ResultsFile results(folder / "results.csv",
                      given.resume ? ResultsFile::Mode::resume : ResultsFile::Mode::create);

  Sweeper(plan, blank_row(given, plan), results, given.json).run();

  const std::vector<Row>& rows = results.rows();
  ReportOptions options{.pictures = pictures_of(plan, rows)};
  add_saved_pictures(folder, rows, options);
  write_report(folder, rows, options);
  fmt::print(stderr, "The results are in {}: results.csv, report.html and charts/.\n\n",
             folder.string());
  fmt::print("{}", given.verbose ? terminal_report(rows, options) : brief_report(rows, options));
  const auto is_wrong = [](const Row& row) { return row.status == Status::wrong; };
  return std::any_of(rows.begin(), rows.end(), is_wrong) ? exit_wrong_answer : exit_success;
}

Command run_command() {
  const auto given = std::make_shared<RunArguments>();
  return {
      "run",
      "Time scenarios over rising counts, and write results.csv, charts and a report",
      "  graze run                                    # a tour of about a minute\n"
      "  graze run uniform --counts 1k..100k --methods naive,grid --budget-ms 2\n"
      "  graze run horde pile --counts 1k,10k --substeps 2,4,8\n"
      "  graze run game.graze --budget-ms 4           # replay the calls of your own game\n"
      "  graze run recording.csv --stage contacts --counts 1x,10x\n"
      "  graze run level.tmx --sprites ship.png,rock.png --out results/my-game",
      {
          {"SCENARIO", "", "Names from graze list, TOML files, maps, scene CSVs or recordings",
           &given->scenarios},
          {"--counts", "LIST",
           "Object counts, such as 1000,10k,1M or 100..1M; for a scene file, also 10x",
           &given->counts},
          {"--methods", "LIST", "Names from graze list, or all (default: all but peers)",
           &given->methods},
          {"--isa", "LIST", "Instruction sets, or all (default: best)", &given->isas},
          {"--threads", "LIST", "Thread counts (default: 1,all)", &given->threads},
          {"--cell-size", "LIST", "Cell sizes to try beside the automatic one", &given->cell_sizes},
          {"--substeps", "LIST", "Substeps of graze's step; more make a crowd firmer",
           &given->substeps},
          {"--iterations", "LIST", "The same for the solvers of its rivals", &given->iterations},
          {"--vertices", "LIST", "Sizes of the outline of points-in-polygon", &given->vertices},
          {"--stage", "NAME",
           "How far a frame goes: broad, full, contacts or step (default: full, or a crowd's step)",
           &given->stage},
          {"--sprites", "LIST", "PNG files to trace and scatter, over a map if one is named",
           &given->sprites},
          {"--map-layers", "LIST", "The solid layers of a map", &given->map_layers},
          roles_argument(given->roles),
          origin_argument(given->origin),
          {"--frame-time", "T",
           "A frame of a scene file, in its velocities' unit of time (default 1)",
           &given->frame_time},
          {"--frames", "N", "Timed frames (default: 128 to 10k objects, 32 to 100k, then 8)",
           &given->frames},
          {"--repetitions", "N", "Replays of those frames (default 5)", &given->repetitions},
          {"--seed", "N", "The scenes' seed (default 1)", &given->seed},
          {"--time-limit", "SECONDS",
           "The most that one count may take, all told; rows that do not fit are skipped",
           &given->time_limit},
          {"--row-limit", "SECONDS", "Skip a row that would take longer (default 60)",
           &given->row_limit},
          {"--budget-ms", "MS", "Search for the most objects that fit this frame time",
           &given->budget_ms},
          {"--out", "DIR", "Where the results go (default results/latest)", &given->out},
          {"--resume", "", "Keep the rows in DIR, and measure the rest", &given->resume},
          {"--shard", "K/N", "Run only the Kth of N shares of the points", &given->shard},
          {"--verbose", "", "Print every table and finding, as graze report does", &given->verbose},
          {"--json", "FILE", "Also write Google Benchmark's JSON", &given->json},
      },
      [given] { return run_sweep(*given, method_table()); },
  };
}

}  // namespace graze::bench
