#pragma once

#define GRAZE_ARCHITECTURE avx2
#include <cstring>

#include "lanes/batches.hpp"

namespace graze::detail {
namespace {

inline unsigned bits(Mask mask) { return static_cast<unsigned>(_mm256_movemask_ps(mask.data)); }
inline unsigned sign_bits(Floats v) { return static_cast<unsigned>(_mm256_movemask_ps(v)); }

inline Floats load_first(const float* from, std::size_t count, float fill) {
  // A masked load that reaches into the next page is slow on a real CPU, and may fault under qemu.
  if ((reinterpret_cast<std::uintptr_t>(from) - 1) % 4096 >= 4096 - sizeof(Floats)) [[unlikely]] {
    float items[width];
    store(items, Floats(fill));
    std::memcpy(items, from, count * sizeof(float));
    return load(items);
  }
  const __m256i wanted = _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(count)),
                                            _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
  return _mm256_blendv_ps(Floats(fill), _mm256_maskload_ps(from, wanted),
                          _mm256_castsi256_ps(wanted));
}

template <class Address>
inline Records load_records(Address address) {
  const auto row = [&](std::size_t lane) {
    return _mm256_loadu2_m128(address(lane + 4), address(lane));
  };
  const __m256 rows[] = {row(0), row(1), row(2), row(3)};
  const __m256 ab01 = _mm256_unpacklo_ps(rows[0], rows[1]);
  const __m256 cd01 = _mm256_unpackhi_ps(rows[0], rows[1]);
  const __m256 ab23 = _mm256_unpacklo_ps(rows[2], rows[3]);
  const __m256 cd23 = _mm256_unpackhi_ps(rows[2], rows[3]);
  return {_mm256_shuffle_ps(ab01, ab23, 0x44), _mm256_shuffle_ps(ab01, ab23, 0xEE),
          _mm256_shuffle_ps(cd01, cd23, 0x44), _mm256_shuffle_ps(cd01, cd23, 0xEE)};
}

template <class Address>
inline void store_records(Address address, const Records& records) {
  const __m256 ab01 = _mm256_unpacklo_ps(records.a, records.b);
  const __m256 ab23 = _mm256_unpackhi_ps(records.a, records.b);
  const __m256 cd01 = _mm256_unpacklo_ps(records.c, records.d);
  const __m256 cd23 = _mm256_unpackhi_ps(records.c, records.d);
  const auto write_row = [&](std::size_t lane, __m256 two) {
    _mm256_storeu2_m128(address(lane + 4), address(lane), two);
  };
  write_row(0, _mm256_shuffle_ps(ab01, cd01, 0x44));
  write_row(1, _mm256_shuffle_ps(ab01, cd01, 0xEE));
  write_row(2, _mm256_shuffle_ps(ab23, cd23, 0x44));
  write_row(3, _mm256_shuffle_ps(ab23, cd23, 0xEE));
}

/// For each set of lanes, their numbers in rising order, a byte each.
struct Permutations {
  std::uint64_t of[256];
};

constexpr Permutations permutations = [] {
  Permutations table{};
  for (unsigned lanes = 0; lanes < 256; ++lanes) {
    for (unsigned lane = 8; lane-- > 0;) {
      if (((lanes >> lane) & 1U) != 0) table.of[lanes] = table.of[lanes] << 8U | lane;
    }
  }
  return table;
}();

inline void compress(std::uint32_t* out, Ints v, unsigned lanes) {
  const __m128i order = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(&permutations.of[lanes]));
  store(out, Ints(_mm256_permutevar8x32_epi32(v, _mm256_cvtepu8_epi32(order))));
}

inline void compress(float* out, Floats v, unsigned lanes) {
  const __m128i order = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(&permutations.of[lanes]));
  store(out, Floats(_mm256_permutevar8x32_ps(v, _mm256_cvtepu8_epi32(order))));
}

inline float least(Floats v) {
  __m256 folded = _mm256_min_ps(v, _mm256_permute2f128_ps(v, v, 1));
  folded = _mm256_min_ps(folded, _mm256_permute_ps(folded, 0x4E));
  return _mm256_cvtss_f32(_mm256_min_ps(folded, _mm256_permute_ps(folded, 0xB1)));
}

}  // namespace
}  // namespace graze::detail
