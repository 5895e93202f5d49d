#pragma once

// What xsimd gives alike from 8.1 to 14. A target's own header adds what is missing or slow in some
// of those versions.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <xsimd/xsimd.hpp>

namespace graze::detail {
namespace {

using Floats = xsimd::batch<float, xsimd::GRAZE_ARCHITECTURE>;
using Ints = xsimd::batch<std::int32_t, xsimd::GRAZE_ARCHITECTURE>;
using Mask = Floats::batch_bool_type;
constexpr std::size_t width = Floats::size;

struct Records {
  Floats a, b, c, d;
};

inline Floats load(const float* from) { return Floats::load_unaligned(from); }
inline Ints load(const std::uint32_t* from) {
  return Ints::load_unaligned(reinterpret_cast<const std::int32_t*>(from));
}
inline void store(float* to, Floats v) { v.store_unaligned(to); }
inline void store(std::uint32_t* to, Ints v) {
  v.store_unaligned(reinterpret_cast<std::int32_t*>(to));
}

inline Floats as_floats(Ints v) { return std::bit_cast<Floats>(v); }
inline Ints as_ints(Floats v) { return std::bit_cast<Ints>(v); }
inline Floats to_floats(Ints v) { return xsimd::to_float(v); }
#if defined(GRAZE_TARGET_wasm)
// xsimd converts one lane at a time.
inline Ints truncate(Floats v) { return wasm_i32x4_trunc_sat_f32x4(v); }
#else
inline Ints truncate(Floats v) { return xsimd::to_int(v); }
#endif

#if defined(GRAZE_TARGET_sse2) || defined(GRAZE_TARGET_neon) || defined(GRAZE_TARGET_wasm)
// These have no masked load, and SSE2 has no variable shuffle.

inline Floats load_first(const float* from, std::size_t count, float fill) {
  const auto item = [&](std::size_t i) { return i < count ? from[i] : fill; };
  const float items[] = {item(0), item(1), item(2), item(3)};
  return load(items);
}
#endif

#if defined(GRAZE_TARGET_sse2) || defined(GRAZE_TARGET_neon)
template <class Item, class Vector>
inline void compress(Item* out, Vector v, unsigned lanes) {
  Item items[width];
  store(items, v);
  const unsigned first = lanes & 1U;
  const unsigned second = first + ((lanes >> 1U) & 1U);
  out[0] = items[0];
  out[first] = items[1];
  out[second] = items[2];
  out[second + ((lanes >> 2U) & 1U)] = items[3];
}
#endif

}  // namespace
}  // namespace graze::detail
