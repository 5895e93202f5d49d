#include <CLI/CLI.hpp>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include "graze/bench/command.hpp"
#include "graze/error.hpp"

namespace graze::bench {
namespace {

std::vector<Command> all_commands() {
  return {run_command(),    list_command(), report_command(), diff_command(), pairs_command(),
          inside_command(), cast_command(), trace_command(),  draw_command(), convert_command()};
}

CLI::Option* bind(CLI::App& app, const Argument& argument, std::string* text) {
  return app.add_option(argument.name, *text, argument.help)->required();
}

CLI::Option* bind(CLI::App& app, const Argument& argument, std::optional<std::string>* text) {
  return app.add_option_function<std::string>(
      argument.name, [text](const std::string& value) { *text = value; }, argument.help);
}

CLI::Option* bind(CLI::App& app, const Argument& argument, std::vector<std::string>* list) {
  CLI::Option* option = app.add_option(argument.name, *list, argument.help);
  // A list flag takes one word, so that it does not swallow the positional arguments after it.
  return option->nonpositional() ? option->delimiter(',')->allow_extra_args(false) : option;
}

CLI::Option* bind(CLI::App& app, const Argument& argument, bool* on) {
  return app.add_flag(argument.name, *on, argument.help);
}

void declare(CLI::App& app, const Command& command) {
  CLI::App& sub = *app.add_subcommand(command.name, command.summary);
  sub.footer("Examples:\n" + command.examples);
  for (const Argument& argument : command.arguments) {
    std::visit([&](auto* target) { bind(sub, argument, target); }, argument.target);
    sub.get_option(argument.name)->type_name(argument.value_name);
  }
}

int dispatch(int argc, char** argv) {
  CLI::App app("Exact, vectorised 2D collision, and the benchmarks that measure it.", "graze");
  app.set_version_flag("--version", "graze " GRAZE_VERSION);
  app.footer("Examples:\n  graze run\n  graze run uniform --counts 1k,100k --methods all");
  app.require_subcommand(0, 1);
  const std::vector<Command> commands = all_commands();
  std::string names;
  for (const Command& command : commands) {
    declare(app, command);
    names += (names.empty() ? "" : ", ") + command.name;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    if (app.get_subcommands().empty()) {
      throw Error(std::string(error.what()) + "; the commands are " + names);
    }
    throw Error(std::string(error.what()) + "; see graze " +
                app.get_subcommands().front()->get_name() + " --help");
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return command.run();
  }
  std::fputs(app.help().c_str(), stderr);
  return exit_bad_input;
}

int run_and_report(int argc, char** argv) {
  try {
    const int status = dispatch(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw graze::Error("cannot write to standard output");
    }
    return status;
  } catch (const std::bad_alloc&) {
    std::fputs("graze: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "graze: %s\n", error.what());
  }
  return exit_bad_input;
}

}  // namespace
}  // namespace graze::bench

int main(int argc, char** argv) {
  // When a thread cannot start, GCC's OpenMP says so and exits with 1, which here would mean a
  // wrong answer.
  static bool has_finished = false;
  std::atexit([] {
    if (!has_finished) std::_Exit(graze::bench::exit_bad_input);
  });
  const int status = graze::bench::run_and_report(argc, argv);
  has_finished = true;
  return status;
}
