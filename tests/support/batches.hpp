#pragma once

// One way to call every batch kernel, so that each property is written once.

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "graze/batch.hpp"
#include "support/samples.hpp"

namespace graze::test {

enum class Kernel { points, circles, boxes, capsules, convex, polygons, sweeps };

inline constexpr std::array<Kernel, 7> kernels{Kernel::points,   Kernel::circles, Kernel::boxes,
                                               Kernel::capsules, Kernel::convex,  Kernel::polygons,
                                               Kernel::sweeps};

const char* name_of(Kernel kernel);

/// For each pair, the time at which it first touches. A test without motion gives 0 or `miss`.
using Times = std::vector<float>;
inline constexpr float miss = std::numeric_limits<float>::infinity();

/// Pairs for a kernel. Those of `points` are a point, then the one polygon that all share.
std::vector<ItemPair> sample_batch(Kernel kernel, Sampler& sampler, std::size_t count);

/// Transforms are ignored. Every array ends at a page that cannot be touched, so that its alignment
/// varies with its length, and reading or writing past its end crashes the test.
Times run_batch(Kernel kernel, std::span<const ItemPair> pairs, BatchOptions options = {});

}  // namespace graze::test
