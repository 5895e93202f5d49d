#include "commands/run/provenance.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>
#if defined(__APPLE__)
#include <sys/sysctl.h>
#endif

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>

#include "graze/io/text/strings.hpp"

namespace graze::bench {
namespace {

std::string cpu_name() {
#if defined(__APPLE__)
  std::array<char, 256> brand{};
  std::size_t size = brand.size() - 1;
  if (sysctlbyname("machdep.cpu.brand_string", brand.data(), &size, nullptr, 0) == 0) {
    return brand.data();
  }
#endif
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with("model name")) {
      return std::string(io::trim(line.substr(line.find(':') + 1)));
    }
  }
  utsname system{};
  return uname(&system) == 0 ? system.machine : "";
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return io::is_letter(c) || io::is_digit(c) ||
           std::string_view("-_.,/=+:").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

/// It leaves out where the results went and how the work was split, which change no measurement.
std::string command_line(const RunArguments& given) {
  std::string line = "graze run";
  for (const std::string& scenario : given.scenarios) line += " " + shell_word(scenario);
  const auto list = [&](const char* flag, const std::vector<std::string>& values) {
    if (!values.empty()) line += fmt::format(" {} {}", flag, shell_word(io::join(values, ",")));
  };
  const auto single = [&](const char* flag, const std::optional<std::string>& value) {
    if (value) list(flag, {*value});
  };
  list("--sprites", given.sprites);
  list("--map-layers", given.map_layers);
  list("--roles", given.roles);
  single("--stage", given.stage);
  list("--counts", given.counts);
  list("--methods", given.methods);
  list("--isa", given.isas);
  list("--threads", given.threads);
  list("--cell-size", given.cell_sizes);
  list("--substeps", given.substeps);
  list("--iterations", given.iterations);
  list("--vertices", given.vertices);
  single("--origin", given.origin);
  single("--frame-time", given.frame_time);
  single("--frames", given.frames);
  single("--repetitions", given.repetitions);
  single("--seed", given.seed);
  single("--time-limit", given.time_limit);
  single("--row-limit", given.row_limit);
  single("--budget-ms", given.budget_ms);
  return line;
}

}  // namespace

Row blank_row(const RunArguments& given, const Plan& plan) {
  return {.budget_ms = plan.budget_ms,
          .seed = plan.seed,
          .cpu = cpu_name(),
          .compiler = GRAZE_COMPILER,
          .commit = built_commit,
          .command = command_line(given),
          .timing = std::string(timing_rule)};
}

std::string timestamp() {
  const std::time_t now = std::time(nullptr);
  std::tm utc{};
  std::array<char, 32> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc))};
}

}  // namespace graze::bench
