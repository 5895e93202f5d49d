#pragma once

// Every primitive of the lane layer, applied to one input. probe.cpp is compiled once a target.

#include <cstddef>
#include <cstdint>

namespace graze::test {

struct ProbeInput {
  float a[16], b[16];
  float records[64];
  std::uint32_t whole[16];
  unsigned lanes;
  std::size_t count;
};

struct ProbeOutput {
  std::size_t width, lane_count;
  unsigned less, both, either, signs, first_lanes;
  float least, greatest;
  float first[16], absolute[16], lesser[16], greater[16], root[16], thirds[16], chosen[16],
      converted[16];
  float records[4][16];
  std::uint32_t compressed[16], truncated[16], counted[16], raw[16];
  std::uint8_t bytes[17];
};

using Probe = void(const ProbeInput&, ProbeOutput&);
Probe scalar_kernels, sse2_kernels, avx2_kernels, avx512_kernels, neon_kernels, wasm_kernels;

}  // namespace graze::test
