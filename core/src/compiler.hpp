#pragma once

// All of the library's code that depends on the compiler. The flags are in cmake/compiler.cmake.
//
//   GRAZE_FLATTEN                 before a function: inline all that it calls
//   GRAZE_NOINLINE                before a function: keep it out of its callers
//   GRAZE_ALWAYS_INLINE           before a function: put it into its callers
//   GRAZE_RESTRICT                after a `*`: nothing else points to the same memory
//   GRAZE_UNROLL(n)               before a loop: unroll it n times
//   GRAZE_PREFETCH(p)             start to load the cache line at p
//   GRAZE_PREFETCH_FOR_WRITE(p)   the same for a line that is about to be written
//
// The functions are static, because this header is compiled for several instruction sets, and the
// linker must not let one copy stand in for another. Clang's clang-cl takes the GNU forms, except
// where it asks the CPU what it supports.

#include <cfloat>
#include <cstdint>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(_M_FP_CONTRACT)
#error "graze is exact only if each operation is rounded on its own. Turn fast math off for it."
#endif

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define GRAZE_X86_64
#include <xmmintrin.h>
#elif !defined(__aarch64__) && !defined(__wasm__)
// The floating-point mode is set through <cfenv>, which is slower than a register.
#define GRAZE_STANDARD_FLOAT_MODE
#endif

#if FLT_EVAL_METHOD > 0 && FLT_EVAL_METHOD <= 2
#error "graze is exact only if floats have no extra precision. On x86, add -msse2 -mfpmath=sse."
#endif

#if defined(_MSC_VER)
#include <intrin.h>
#endif

#if defined(__GNUC__) || defined(__clang__)
#define GRAZE_PRAGMA(words) _Pragma(#words)
#define GRAZE_FLATTEN [[gnu::flatten]]
#define GRAZE_NOINLINE [[gnu::noinline]]
#define GRAZE_ALWAYS_INLINE [[gnu::always_inline]]
#define GRAZE_UNROLL(times) GRAZE_PRAGMA(GCC unroll times)
// GCC drops the calls of a function that only prefetches, unless it also has the empty `asm`.
#define GRAZE_PREFETCH_TO(address, is_for_write) \
  do {                                           \
    __builtin_prefetch(address, is_for_write);   \
    __asm__ volatile("");                        \
  } while (false)
#define GRAZE_PREFETCH(address) GRAZE_PREFETCH_TO(address, 0)
#define GRAZE_PREFETCH_FOR_WRITE(address) GRAZE_PREFETCH_TO(address, 1)
#elif defined(_MSC_VER)
// [[msvc::flatten]] is for a statement or a block, and not for a function.
#define GRAZE_FLATTEN
#define GRAZE_NOINLINE [[msvc::noinline]]
#define GRAZE_ALWAYS_INLINE [[msvc::forceinline]]
#define GRAZE_UNROLL(times)
#if defined(GRAZE_X86_64)
#define GRAZE_PREFETCH(address) _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0)
#else
#define GRAZE_PREFETCH(address) static_cast<void>(address)
#endif
#define GRAZE_PREFETCH_FOR_WRITE(address) GRAZE_PREFETCH(address)
#else
#error "graze needs GCC, Clang or MSVC."
#endif

#define GRAZE_RESTRICT __restrict

namespace graze::detail {

/// The number of the lowest set bit. There must be one, which spares std::countr_zero's test.
static inline unsigned lowest_set_bit(unsigned bits) {
#if defined(__GNUC__) || defined(__clang__)
  return static_cast<unsigned>(__builtin_ctz(bits));
#else
  unsigned long number = 0;
  _BitScanForward(&number, bits);
  return number;
#endif
}

// A thread's floating-point state: how it rounds, whether it flushes denormals, what it traps, and
// which exception flags are raised. The default rounds to nearest, flushes nothing, traps nothing
// and has no flag raised.
#if defined(GRAZE_X86_64)
constexpr std::uint64_t default_float_state = 0x1F80;
constexpr std::uint64_t float_exception_flags = 0x3F;

static inline std::uint64_t read_float_state() { return _mm_getcsr(); }
static inline void write_float_state(std::uint64_t state) {
  _mm_setcsr(static_cast<unsigned>(state));
}
#elif defined(__wasm__)
// WebAssembly has only the default mode, and no flags.
constexpr std::uint64_t default_float_state = 0;
constexpr std::uint64_t float_exception_flags = 0;

static inline std::uint64_t read_float_state() { return default_float_state; }
static inline void write_float_state(std::uint64_t /*state*/) {}
#elif !defined(GRAZE_STANDARD_FLOAT_MODE)
// The mode is in the register FPCR, and makes the low half. The flags are in FPSR.
constexpr std::uint64_t default_float_state = 0;
constexpr std::uint64_t float_exception_flags = 0xFFFFFFFF00000000;

static inline std::uint64_t read_float_state() {
  std::uint64_t mode = 0;
  std::uint64_t flags = 0;
  __asm__ volatile("mrs %0, fpcr\n\tmrs %1, fpsr" : "=r"(mode), "=r"(flags));
  return flags << 32U | mode;
}
static inline void write_float_state(std::uint64_t state) {
  const std::uint64_t mode = state & ~float_exception_flags;
  const std::uint64_t flags = state >> 32U;
  __asm__ volatile("msr fpcr, %0\n\tmsr fpsr, %1" : : "r"(mode), "r"(flags) : "memory");
}
#endif

// Whether the CPU and the operating system support all that cmake/compiler.cmake turns on for an
// instruction set. xsimd's own detection is wrong in several ways before 14.2.
#if defined(GRAZE_X86_64) && !defined(_MSC_VER)
static inline bool cpu_has_avx2() {
  __builtin_cpu_init();  // The caller may be a static initialiser.
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

static inline bool cpu_has_avx512() {
  return cpu_has_avx2() && __builtin_cpu_supports("avx512f") &&
         __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
}
#elif defined(GRAZE_X86_64)
/// Whether the CPU has AVX and the `features` of CPUID's leaf 7, and the operating system saves the
/// `registers`, given as bits of XCR0.
#if defined(__clang__)
[[gnu::target("xsave")]]
#endif
static inline bool
cpu_has(std::uint32_t features, std::uint64_t registers) {
  // MSVC's /arch:AVX2 allows FMA too.
  constexpr std::uint32_t fma_popcnt_osxsave_avx = 1U << 12U | 1U << 23U | 1U << 27U | 1U << 28U;
  const auto has_all = [](auto bits, auto wanted) { return (bits & wanted) == wanted; };
  int answer[4] = {};
  __cpuid(answer, 0);
  if (answer[0] < 7) return false;
  __cpuid(answer, 1);
  if (!has_all(static_cast<std::uint32_t>(answer[2]), fma_popcnt_osxsave_avx)) return false;
  __cpuidex(answer, 7, 0);
  return has_all(static_cast<std::uint32_t>(answer[1]), features) && has_all(_xgetbv(0), registers);
}

// The answers are kept, since CPUID takes microseconds in a virtual machine.
static inline bool cpu_has_avx2() {
  constexpr std::uint32_t bmi_avx2_bmi2 = 1U << 3U | 1U << 5U | 1U << 8U;
  static const bool has = cpu_has(bmi_avx2_bmi2, 0x06);
  return has;
}

static inline bool cpu_has_avx512() {
  constexpr std::uint32_t f_dq_cd_bw_vl = 1U << 16U | 1U << 17U | 1U << 28U | 1U << 30U | 1U << 31U;
  static const bool has = cpu_has_avx2() && cpu_has(f_dq_cd_bw_vl, 0xE6);
  return has;
}
#endif

}  // namespace graze::detail
