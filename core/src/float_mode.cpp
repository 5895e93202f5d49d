#include "float_mode.hpp"

namespace graze::detail {

// A compiler does not know that arithmetic depends on the mode. If it could inline these, as it can
// at link time, it would move arithmetic across them.
#if defined(GRAZE_STANDARD_FLOAT_MODE)
GRAZE_NOINLINE DefaultFloatMode::DefaultFloatMode() {
  std::fegetenv(&callers_state_);
  std::fesetenv(FE_DFL_ENV);
}

GRAZE_NOINLINE DefaultFloatMode::~DefaultFloatMode() { std::fesetenv(&callers_state_); }
#else
GRAZE_NOINLINE DefaultFloatMode::DefaultFloatMode() : callers_state_(read_float_state()) {
  const std::uint64_t mode = callers_state_ & ~float_exception_flags;
  if (mode != default_float_state) write_float_state(default_float_state);
}

GRAZE_NOINLINE DefaultFloatMode::~DefaultFloatMode() { write_float_state(callers_state_); }
#endif

}  // namespace graze::detail
