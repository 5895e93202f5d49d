#include "float_mode.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#elif !defined(__aarch64__)
#include <cfenv>
#endif

namespace graze::detail {
namespace {

#if defined(__x86_64__)
constexpr std::uint64_t default_mode = 0x1F80;
constexpr std::uint64_t status_flags = 0x3F;
std::uint64_t read_mode() { return _mm_getcsr(); }
void write_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr std::uint64_t default_mode = 0;
constexpr std::uint64_t status_flags = 0;
std::uint64_t read_mode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void write_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
constexpr std::uint64_t default_mode = FE_TONEAREST;
constexpr std::uint64_t status_flags = 0;
std::uint64_t read_mode() { return static_cast<std::uint64_t>(std::fegetround()); }
void write_mode(std::uint64_t mode) { std::fesetround(static_cast<int>(mode)); }
#endif

bool is_default(std::uint64_t mode) { return (mode & ~status_flags) == default_mode; }

}  // namespace

// A compiler does not know that arithmetic depends on the mode. If it could inline these, as it can
// at link time, it would move arithmetic across them.
[[gnu::noinline]] DefaultFloatMode::DefaultFloatMode() : callers_mode_(read_mode()) {
  if (!is_default(callers_mode_)) write_mode(default_mode);
}

[[gnu::noinline]] DefaultFloatMode::~DefaultFloatMode() {
  if (!is_default(callers_mode_)) write_mode(callers_mode_);
}

}  // namespace graze::detail
