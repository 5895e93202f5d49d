#include "commands/run/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "ground/text/table.hpp"

namespace graze::bench {

Progress::Progress() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::show(const std::string& text) {
  if (!is_terminal_) {
    constexpr double seconds_between_lines = 15;
    if (since_line_ && since_line_->seconds() < seconds_between_lines) return;
    since_line_.emplace();
    return say(text);
  }
  clear();
  // Wrapping is off for the line, since a wrapped one could not be rewritten.
  std::fprintf(stderr, "\x1b[?7l%s\x1b[?7h", plain_text(text).c_str());
  is_showing_ = true;
}

void Progress::say(const std::string& text) {
  clear();
  std::fprintf(stderr, "%s\n", plain_text(text).c_str());
}

void Progress::clear() {
  if (is_showing_) std::fputs("\r\x1b[K", stderr);
  is_showing_ = false;
}

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::max(seconds, 1.0));
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace graze::bench
