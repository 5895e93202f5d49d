#pragma once

#include "graze/isa.hpp"
#include "runtime/kernel_table.hpp"

namespace graze::detail {

/// Throws for an instruction set that this build or this CPU lacks.
const KernelTable& kernels_for(Isa isa);

/// The limit for coordinates that were placed from valid ones, which can only have grown so much.
inline constexpr float max_placed_coordinate = 0x1p43F;

}  // namespace graze::detail
