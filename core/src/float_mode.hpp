#pragma once

#include <cfenv>
#include <cstdint>

#include "compiler.hpp"

namespace graze::detail {

/// While it lives, this thread rounds to nearest, keeps denormals and traps nothing. The error
/// bounds rest on that, and games often run with denormals flushed. Afterwards the caller's mode
/// and exception flags are as they were.
class DefaultFloatMode {
 public:
  DefaultFloatMode();
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
  ~DefaultFloatMode();

 private:
#if defined(GRAZE_STANDARD_FLOAT_MODE)
  std::fenv_t callers_state_{};
#else
  std::uint64_t callers_state_;
#endif
};

}  // namespace graze::detail
