#pragma once

// Exact tests of one pair at a time. Many pairs go faster through collide/buckets.hpp.

#include "collide/placed_bodies.hpp"

namespace graze::detail {

bool overlap(const KernelTable& kernels, const PlacedShape& a, const PlacedShape& b);

// These take a first shape that is already in world coordinates, and needs no ShapeStore.
bool overlap(const KernelTable& kernels, const Circle& a, const PlacedShape& b);
bool overlap(const KernelTable& kernels, const Circle& a, const Outline& b);
bool overlap(const KernelTable& kernels, const Box& a, const PlacedShape& b);
bool overlap(const KernelTable& kernels, const Outline& a, const PlacedShape& b);

}  // namespace graze::detail
