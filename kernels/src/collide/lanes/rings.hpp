#pragma once

// Small rings, turned so that each lane holds one.

#include "lanes/geometry.hpp"

namespace graze::detail {
namespace {

/// One small ring a lane. Past its own size, a ring repeats its first vertex.
struct Rings {
  Points vertices[max_lane_ring + 1];
  Floats sizes;
  /// The largest size.
  std::size_t most;
  /// The lanes that hold a ring.
  unsigned loaded;
};

template <class At>
inline void load_rings(const RingColumns& from, At at, Rings& rings) {
  std::uint32_t starts[width];
  std::uint32_t sizes[width];
  const auto pool = static_cast<std::uint32_t>(fewer(from.vertex_count, UINT32_MAX));
  for (std::size_t lane = 0; lane < width; ++lane) {
    const std::uint32_t start = from.offsets[at.item(lane)];
    const std::uint32_t size = from.offsets[at.item(lane) + 1] - start;
    // Vertices are read in blocks, which must not run off the end of the pool.
    const bool fits = (size <= max_lane_ring) & (pool - start >= max_lane_ring);
    starts[lane] = fits ? start : 0;
    sizes[lane] = fits ? size : 0;
  }
  rings.sizes = to_floats(load(sizes));
  rings.most = static_cast<std::size_t>(greatest(rings.sizes));
  rings.loaded = bits(rings.sizes > Floats(0));
  for (std::size_t k = 0; k < rings.most; k += 4) {
    const Records x = load_records([&](std::size_t lane) { return from.x + starts[lane] + k; });
    const Records y = load_records([&](std::size_t lane) { return from.y + starts[lane] + k; });
    rings.vertices[k] = {x.a, y.a};
    rings.vertices[k + 1] = {x.b, y.b};
    rings.vertices[k + 2] = {x.c, y.c};
    rings.vertices[k + 3] = {x.d, y.d};
  }
  if (rings.most == 0) return;
  for (std::size_t k = 3; k < rings.most; ++k) {
    const Mask listed = Floats(static_cast<float>(k)) < rings.sizes;
    rings.vertices[k] = select(listed, rings.vertices[k], rings.vertices[0]);
  }
  rings.vertices[rings.most] = rings.vertices[0];
}

}  // namespace
}  // namespace graze::detail
