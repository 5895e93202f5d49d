#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace graze::detail {
namespace {

using Floats = float;
using Ints = std::int32_t;
using Mask = int;
constexpr std::size_t width = 1;

struct Records {
  Floats a, b, c, d;
};

inline Floats load(const float* from) { return *from; }
inline Ints load(const std::uint32_t* from) { return static_cast<Ints>(*from); }
inline void store(float* to, Floats v) { *to = v; }
inline void store(std::uint32_t* to, Ints v) { *to = static_cast<std::uint32_t>(v); }
inline Floats load_first(const float* from, std::size_t count, float fill) {
  return count == 0 ? fill : *from;
}

template <class Address>
inline Records load_records(Address address) {
  Records records;
  std::memcpy(&records, address(0), sizeof records);
  return records;
}

template <class Address>
inline void store_records(Address address, const Records& records) {
  std::memcpy(address(0), &records, sizeof records);
}

inline Floats as_floats(Ints v) { return std::bit_cast<Floats>(v); }
inline Ints as_ints(Floats v) { return std::bit_cast<Ints>(v); }
inline Floats to_floats(Ints v) { return static_cast<Floats>(v); }
inline Ints truncate(Floats v) { return static_cast<Ints>(v); }

inline unsigned bits(Mask mask) { return static_cast<unsigned>(mask); }
inline unsigned sign_bits(Floats v) { return unsigned{as_ints(v) < 0}; }
inline void compress(std::uint32_t* out, Ints v, unsigned /*lanes*/) { store(out, v); }
inline void compress(float* out, Floats v, unsigned /*lanes*/) { store(out, v); }
inline float least(Floats v) { return v; }

inline Floats abs(Floats v) { return std::fabs(v); }
inline Floats min(Floats a, Floats b) { return a < b ? a : b; }
inline Floats max(Floats a, Floats b) { return a > b ? a : b; }
inline Floats sqrt(Floats v) { return std::sqrt(v); }
inline Floats select(Mask mask, Floats a, Floats b) { return mask != 0 ? a : b; }

}  // namespace
}  // namespace graze::detail
