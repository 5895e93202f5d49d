#pragma once

// The lane types that the kernels are written on. Every folder named `lanes` is compiled once for
// each target, inside an unnamed namespace, so that no code for one CPU can stand in for another's.
//
// Each target's header defines:
//   Floats, Ints, Mask, width   `width` floats or 32-bit integers, and the result of a comparison.
//                               Masks combine with & and | only.
//   load, store                 `width` items at any alignment
//   load_first(p, n, fill)      n items, then `fill`; it reads no further
//   load_records(address)       the four floats at address(lane), as four vectors
//   store_records(address, r)   the reverse
//   bits(mask), sign_bits(v)    one bit a lane
//   compress(out, v, bits)      stores the chosen lanes side by side; it may write a whole vector
//   least(v)                    the smallest lane
//   as_floats, as_ints          the same bits; to_floats and truncate convert
//   divide, sqrt                correctly rounded; the operator / may not be
//   abs, min, max, select

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "compiler.hpp"

#if defined(GRAZE_TARGET_scalar)
#include "lanes/scalar.hpp"
#elif defined(GRAZE_TARGET_sse2)
#include "lanes/sse2.hpp"
#elif defined(GRAZE_TARGET_avx2)
#include "lanes/avx2.hpp"
#elif defined(GRAZE_TARGET_avx512)
#include "lanes/avx512.hpp"
#elif defined(GRAZE_TARGET_neon)
#include "lanes/neon.hpp"
#elif defined(GRAZE_TARGET_wasm)
#include "lanes/wasm.hpp"
#endif

namespace graze::detail {
namespace {

constexpr unsigned all_lanes = (1U << width) - 1;
constexpr float infinity = std::numeric_limits<float>::infinity();

constexpr std::size_t fewer(std::size_t a, std::size_t b) { return a < b ? a : b; }

inline unsigned first_lanes(std::size_t count) { return (1U << fewer(count, width)) - 1; }

inline std::size_t count_lanes(unsigned lanes) {
  if constexpr (width <= 4) {
    // These CPUs may lack a popcount instruction.
    return (0x4332322132212110U >> (4 * lanes)) & 0xFU;
  } else {
    return static_cast<std::size_t>(std::popcount(lanes));
  }
}

inline bool has_lane(unsigned lanes, std::size_t lane) { return ((lanes >> lane) & 1U) != 0; }

/// Starts to load a cache line.
inline void prefetch(const void* address) { GRAZE_PREFETCH(address); }

/// There must be one.
inline std::size_t lowest_lane(unsigned lanes) { return lowest_set_bit(lanes); }

template <class Visit>
inline void for_each_lane(unsigned lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(lowest_lane(lanes));
}

template <class Test>
inline bool any_lane(unsigned lanes, Test test) {
  for (; lanes != 0; lanes &= lanes - 1) {
    if (test(lowest_lane(lanes))) return true;
  }
  return false;
}

#if !defined(GRAZE_TARGET_neon)
inline Floats divide(Floats a, Floats b) { return a / b; }
#endif

inline float greatest(Floats v) { return -least(-v); }

inline Ints splat(std::size_t value) { return Ints(static_cast<std::int32_t>(value)); }

/// `first`, `first + 1` and so on.
inline Ints counting_from(std::size_t first) {
  static constexpr std::uint32_t steps[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return load(steps) + splat(first);
}

/// Writes one byte a lane, 1 or 0.
inline void store_bits(std::uint8_t* out, unsigned lanes) {
#if defined(GRAZE_TARGET_avx512)
  _mm_storeu_si128(reinterpret_cast<__m128i*>(out),
                   _mm_maskz_set1_epi8(static_cast<__mmask16>(lanes), 1));
#else
  struct Table {
    std::uint8_t bytes[all_lanes + 1][width];
  };
  static constexpr Table table = [] {
    Table spread{};
    for (unsigned set = 0; set <= all_lanes; ++set) {
      for (std::size_t lane = 0; lane < width; ++lane) spread.bytes[set][lane] = (set >> lane) & 1U;
    }
    return spread;
  }();
  std::memcpy(out, table.bytes[lanes], width);
#endif
}

}  // namespace
}  // namespace graze::detail
