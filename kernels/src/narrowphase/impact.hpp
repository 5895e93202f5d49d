#pragma once

// When a moving circle first touches something. Hit or miss is exact; the time is worked out in
// double precision by code that every instruction set shares.

#include "simd/kernel_data.hpp"

namespace graze::detail {

struct KernelTable;

/// A time in [0, 1], or infinity for a miss.
float impact_time(const Flight& flight, const Circle& target);
float impact_time(const KernelTable& kernels, const Flight& flight, const Outline& target);

}  // namespace graze::detail
