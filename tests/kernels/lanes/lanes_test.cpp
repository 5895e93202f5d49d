// Labels of this file: processor

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "graze/isa.hpp"
#include "probe.hpp"
#include "support/random.hpp"

namespace graze::test {
namespace {

Probe* probe_of(Isa isa) {
#if defined(GRAZE_HAS_scalar)
  if (isa == Isa::scalar) return scalar_kernels;
#endif
#if defined(GRAZE_HAS_sse2)
  if (isa == Isa::sse2) return sse2_kernels;
#endif
#if defined(GRAZE_HAS_avx2)
  if (isa == Isa::avx2) return avx2_kernels;
#endif
#if defined(GRAZE_HAS_avx512)
  if (isa == Isa::avx512) return avx512_kernels;
#endif
#if defined(GRAZE_HAS_wasm)
  if (isa == Isa::wasm) return wasm_kernels;
#endif
#if defined(GRAZE_HAS_neon)
  if (isa == Isa::neon) return neon_kernels;
#endif
  return nullptr;
}

void expect_lane(const ProbeInput& in, const ProbeOutput& out, std::size_t i) {
  const float a = in.a[i];
  const float b = in.b[i];
  const auto bit = [i](unsigned lanes) { return ((lanes >> i) & 1U) != 0; };
  EXPECT_EQ(bit(out.less), a < b);
  EXPECT_EQ(bit(out.both), a <= b && a > 0);
  EXPECT_EQ(bit(out.either), a <= b || a > 0);
  EXPECT_EQ(bit(out.signs), std::signbit(a));
  EXPECT_EQ(bit(out.first_lanes), i < in.count);
  EXPECT_EQ(out.bytes[i], bit(in.lanes) ? 1 : 0);
  EXPECT_EQ(out.first[i], i < in.count ? a : 99);
  EXPECT_EQ(out.absolute[i], std::fabs(a));
  EXPECT_EQ(out.lesser[i], std::min(a, b));
  EXPECT_EQ(out.greater[i], std::max(a, b));
  EXPECT_EQ(out.root[i], std::sqrt(std::fabs(a)));
  EXPECT_EQ(out.thirds[i], a / 3);
  EXPECT_EQ(out.chosen[i], a < b ? b : -a);
  EXPECT_EQ(out.converted[i], static_cast<float>(in.whole[i]));
  EXPECT_EQ(static_cast<std::int32_t>(out.truncated[i]), static_cast<std::int32_t>(a));
  EXPECT_EQ(out.counted[i], in.count + i);
  EXPECT_EQ(out.raw[i], std::bit_cast<std::uint32_t>(a));
  for (std::size_t k = 0; k < 4; ++k) EXPECT_EQ(out.records[k][i], in.records[in.whole[i] + k]);
}

class Lanes : public testing::TestWithParam<Isa> {};

TEST_P(Lanes, EveryPrimitiveMatchesItsScalarMeaning) {
  Random random(1);
  const auto some_float = [&] { return random.pick({0.0F, -0.0F, 1.0F, random.real(-9, 9)}); };
  for (unsigned round = 0; round < 512 && !HasFailure(); ++round) {
    ProbeInput in{};
    std::generate_n(in.a, 16, some_float);
    std::generate_n(in.b, 16, some_float);
    std::generate_n(in.records, 64, some_float);
    std::generate_n(in.whole, 16, [&] { return random.below(61); });
    in.lanes = round % 256 + 256 * random.below(256);
    in.count = round % 18;
    ProbeOutput out{};
    probe_of(GetParam())(in, out);

    std::size_t kept = 0;
    for (std::size_t i = 0; i < out.width; ++i) {
      expect_lane(in, out, i);
      if (((in.lanes >> i) & 1U) == 0) continue;
      EXPECT_EQ(out.compressed[kept++], in.whole[i]);
    }
    EXPECT_EQ(out.lane_count, kept);
    EXPECT_EQ(out.bytes[out.width], 0);
    EXPECT_EQ(out.least, *std::min_element(in.a, in.a + out.width));
    EXPECT_EQ(out.greatest, *std::max_element(in.a, in.a + out.width));
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, Lanes, testing::ValuesIn(supported_isas()),
                         [](const auto& test) { return std::string(name(test.param)); });

}  // namespace
}  // namespace graze::test
