#pragma once

#define GRAZE_ARCHITECTURE wasm
#include "lanes/batches.hpp"

namespace graze::detail {
namespace {

inline unsigned bits(Mask mask) { return wasm_i32x4_bitmask(mask.data); }
inline unsigned sign_bits(Floats v) { return wasm_i32x4_bitmask(v); }

inline Records transposed(const Records& rows) {
  const v128_t front_ab = wasm_i32x4_shuffle(rows.a, rows.b, 0, 4, 1, 5);
  const v128_t front_cd = wasm_i32x4_shuffle(rows.c, rows.d, 0, 4, 1, 5);
  const v128_t back_ab = wasm_i32x4_shuffle(rows.a, rows.b, 2, 6, 3, 7);
  const v128_t back_cd = wasm_i32x4_shuffle(rows.c, rows.d, 2, 6, 3, 7);
  return {wasm_i64x2_shuffle(front_ab, front_cd, 0, 2),
          wasm_i64x2_shuffle(front_ab, front_cd, 1, 3), wasm_i64x2_shuffle(back_ab, back_cd, 0, 2),
          wasm_i64x2_shuffle(back_ab, back_cd, 1, 3)};
}

template <class Address>
inline Records load_records(Address address) {
  return transposed({load(address(0)), load(address(1)), load(address(2)), load(address(3))});
}

template <class Address>
inline void store_records(Address address, const Records& records) {
  const Records rows = transposed(records);
  store(address(0), rows.a);
  store(address(1), rows.b);
  store(address(2), rows.c);
  store(address(3), rows.d);
}

template <class Item, class Vector>
inline void compress(Item* out, Vector v, unsigned lanes) {
  struct Table {
    std::uint8_t bytes[16][16];
  };
  static constexpr Table table = [] {
    Table shuffles{};
    for (unsigned set = 0; set < 16; ++set) {
      std::size_t end = 0;
      for (std::uint8_t byte = 0; byte < 16; ++byte) {
        if (((set >> (byte / 4U)) & 1U) != 0) shuffles.bytes[set][end++] = byte;
      }
    }
    return shuffles;
  }();
  wasm_v128_store(out, wasm_i8x16_swizzle(v, wasm_v128_load(table.bytes[lanes])));
}

inline float least(Floats v) {
  const v128_t two = wasm_f32x4_pmin(v, wasm_i64x2_shuffle(v, v, 1, 1));
  return wasm_f32x4_extract_lane(wasm_f32x4_pmin(two, wasm_i32x4_shuffle(two, two, 1, 1, 3, 3)), 0);
}

}  // namespace
}  // namespace graze::detail
