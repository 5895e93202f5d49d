#pragma once

// The cast that suits all shapes.

#include "collide/primitive_casts.hpp"
#include "runtime/kernel_table.hpp"

namespace graze::detail {

/// The point is given where the target starts. A hit later than `max_t` is reported as a miss.
ShapeHit cast_outline(const KernelTable& kernels, const Outline& caster, const Path& path,
                      const Outline& target, float max_t);

}  // namespace graze::detail
