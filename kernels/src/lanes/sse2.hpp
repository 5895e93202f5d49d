#pragma once

#define GRAZE_ARCHITECTURE sse2
#include "lanes/batches.hpp"

namespace graze::detail {
namespace {

inline unsigned bits(Mask mask) { return static_cast<unsigned>(_mm_movemask_ps(mask.data)); }
inline unsigned sign_bits(Floats v) { return static_cast<unsigned>(_mm_movemask_ps(v)); }

template <class Address>
inline Records load_records(Address address) {
  const auto record = [&](std::size_t lane) { return _mm_loadu_ps(address(lane)); };
  __m128 rows[] = {record(0), record(1), record(2), record(3)};
  _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
  return {rows[0], rows[1], rows[2], rows[3]};
}

template <class Address>
inline void store_records(Address address, const Records& records) {
  __m128 rows[] = {records.a, records.b, records.c, records.d};
  _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
  for (std::size_t lane = 0; lane < width; ++lane) _mm_storeu_ps(address(lane), rows[lane]);
}

inline float least(Floats v) {
  const __m128 two = _mm_min_ps(v, _mm_movehl_ps(v, v));
  return _mm_cvtss_f32(_mm_min_ss(two, _mm_shuffle_ps(two, two, 1)));
}

}  // namespace
}  // namespace graze::detail
