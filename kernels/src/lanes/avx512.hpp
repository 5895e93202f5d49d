#pragma once

#define GRAZE_ARCHITECTURE avx512bw
#include "lanes/batches.hpp"

namespace graze::detail {
namespace {

inline unsigned bits(Mask mask) { return mask.data; }
inline unsigned sign_bits(Floats v) { return _mm512_movepi32_mask(as_ints(v)); }

inline Floats load_first(const float* from, std::size_t count, float fill) {
  return _mm512_mask_loadu_ps(Floats(fill), static_cast<__mmask16>((1U << count) - 1), from);
}

template <class Address>
inline Records load_records(Address address) {
  const auto row = [&](std::size_t lane) {
    __m512 four = _mm512_castps128_ps512(_mm_loadu_ps(address(lane)));
    four = _mm512_insertf32x4(four, _mm_loadu_ps(address(lane + 4)), 1);
    four = _mm512_insertf32x4(four, _mm_loadu_ps(address(lane + 8)), 2);
    return _mm512_insertf32x4(four, _mm_loadu_ps(address(lane + 12)), 3);
  };
  const __m512 rows[] = {row(0), row(1), row(2), row(3)};
  const __m512 front[] = {_mm512_unpacklo_ps(rows[0], rows[1]),
                          _mm512_unpacklo_ps(rows[2], rows[3])};
  const __m512 back[] = {_mm512_unpackhi_ps(rows[0], rows[1]),
                         _mm512_unpackhi_ps(rows[2], rows[3])};
  return {_mm512_shuffle_ps(front[0], front[1], 0x44), _mm512_shuffle_ps(front[0], front[1], 0xEE),
          _mm512_shuffle_ps(back[0], back[1], 0x44), _mm512_shuffle_ps(back[0], back[1], 0xEE)};
}

template <class Address>
inline void store_records(Address address, const Records& records) {
  const __m512 ab01 = _mm512_unpacklo_ps(records.a, records.b);
  const __m512 ab23 = _mm512_unpackhi_ps(records.a, records.b);
  const __m512 cd01 = _mm512_unpacklo_ps(records.c, records.d);
  const __m512 cd23 = _mm512_unpackhi_ps(records.c, records.d);
  const auto write_row = [&](std::size_t lane, __m512 four) {
    _mm_storeu_ps(address(lane), _mm512_castps512_ps128(four));
    _mm_storeu_ps(address(lane + 4), _mm512_extractf32x4_ps(four, 1));
    _mm_storeu_ps(address(lane + 8), _mm512_extractf32x4_ps(four, 2));
    _mm_storeu_ps(address(lane + 12), _mm512_extractf32x4_ps(four, 3));
  };
  write_row(0, _mm512_shuffle_ps(ab01, cd01, 0x44));
  write_row(1, _mm512_shuffle_ps(ab01, cd01, 0xEE));
  write_row(2, _mm512_shuffle_ps(ab23, cd23, 0x44));
  write_row(3, _mm512_shuffle_ps(ab23, cd23, 0xEE));
}

// Compressing straight to memory is microcoded on Zen 4, and many times slower than this.
inline void compress(std::uint32_t* out, Ints v, unsigned lanes) {
  store(out, Ints(_mm512_mask_compress_epi32(v, static_cast<__mmask16>(lanes), v)));
}

inline void compress(float* out, Floats v, unsigned lanes) {
  store(out, Floats(_mm512_mask_compress_ps(v, static_cast<__mmask16>(lanes), v)));
}

inline float least(Floats v) { return _mm512_reduce_min_ps(v); }

}  // namespace
}  // namespace graze::detail
