#pragma once

#define GRAZE_ARCHITECTURE neon64
#include "lanes/batches.hpp"

namespace graze::detail {
namespace {

inline unsigned bits(Mask mask) { return vaddvq_u32(vandq_u32(mask.data, uint32x4_t{1, 2, 4, 8})); }
inline unsigned sign_bits(Floats v) { return bits(Mask(vcltzq_s32(as_ints(v)))); }

template <class Address>
inline Records load_records(Address address) {
  const float32x4x2_t even = vzipq_f32(vld1q_f32(address(0)), vld1q_f32(address(2)));
  const float32x4x2_t odd = vzipq_f32(vld1q_f32(address(1)), vld1q_f32(address(3)));
  const float32x4x2_t front = vzipq_f32(even.val[0], odd.val[0]);
  const float32x4x2_t back = vzipq_f32(even.val[1], odd.val[1]);
  return {front.val[0], front.val[1], back.val[0], back.val[1]};
}

template <class Address>
inline void store_records(Address address, const Records& records) {
  const float32x4x4_t columns{{records.a, records.b, records.c, records.d}};
  vst4q_lane_f32(address(0), columns, 0);
  vst4q_lane_f32(address(1), columns, 1);
  vst4q_lane_f32(address(2), columns, 2);
  vst4q_lane_f32(address(3), columns, 3);
}

// Some versions of xsimd only approximate these two.
inline Floats divide(Floats a, Floats b) { return vdivq_f32(a, b); }
inline Floats sqrt(Floats v) { return vsqrtq_f32(v); }

inline float least(Floats v) { return vminvq_f32(v); }

}  // namespace
}  // namespace graze::detail
