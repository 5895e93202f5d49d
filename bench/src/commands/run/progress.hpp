#pragma once

#include <optional>
#include <string>

#include "ground/stopwatch.hpp"

namespace graze::bench {

/// Progress on standard error: one line that is rewritten on a terminal, and elsewhere a plain line
/// now and then.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(const std::string& text);
  /// A line that stays.
  void say(const std::string& text);

 private:
  void clear();

  bool is_terminal_;
  bool is_showing_ = false;
  std::optional<Stopwatch> since_line_;
};

/// "40 s", "12 min" or "3.5 h".
[[nodiscard]] std::string duration_text(double seconds);

}  // namespace graze::bench
