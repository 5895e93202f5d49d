#pragma once

// Polygons of one ring. Small ones go one pair a lane through the separating axis test, and then
// through a search for quick proofs. Whatever those leave goes to the general test.

#include "simd/outline_pairs.hpp"
#include "simd/placing.hpp"
#include "simd/ring_proofs.hpp"

namespace graze::detail {
namespace {

/// A small ring as an Outline. The starts of its edges are copied too, so that whole vectors may be
/// read.
class RingOutline {
 public:
  RingOutline(const RingColumns& from, std::size_t item) {
    const std::size_t start = from.offsets[item];
    const std::size_t size = from.offsets[item + 1] - start;
    Boxes bounds = no_boxes();
    const auto copy = [&](const float* ring, std::size_t i, float* starts, float* ends) {
      const Floats v = load_first(ring + i, fewer(size - i, width), ring[0]);
      store(starts + i, v);
      store(ends + i, load_first(ring + i + 1, fewer(size - i - 1, width), ring[0]));
      return v;
    };
    for (std::size_t i = 0; i < size; i += width) {
      const Points p{copy(from.x + start, i, ax_, bx_), copy(from.y + start, i, ay_, by_)};
      bounds = joined(bounds, {p, p});
    }
    static constexpr std::uint32_t anchor = 0;
    outline_ = {{ax_, ay_, bx_, by_}, size,   &anchor, 1, nullptr, 0, true,
                merge_lanes(bounds),  nullptr};
  }

  [[nodiscard]] const Outline& outline() const { return outline_; }

 private:
  float ax_[max_small_outline], ay_[max_small_outline];
  float bx_[max_small_outline], by_[max_small_outline];
  Outline outline_;
};

[[gnu::noinline]] inline std::uint8_t any_rings_overlap(const RingColumns& first,
                                                        const RingColumns& second, std::size_t i) {
  if (first.offsets[i + 1] - first.offsets[i] > max_small_outline ||
      second.offsets[i + 1] - second.offsets[i] > max_small_outline) {
    return needs_tree;
  }
  return std::uint8_t{
      outlines_touch(RingOutline(first, i).outline(), RingOutline(second, i).outline())};
}

inline void rings_overlap(RingColumns first, RingColumns second, Range range, std::uint8_t* hits) {
  for_each_vector(range, [&](auto at) {
    Rings a;
    Rings b;
    load_rings(first, at, a);
    load_rings(second, at, b);
    const unsigned loaded = a.loaded & b.loaded;
    Proof proof{0, 0};
    if (loaded != 0 && a.most <= max_convex && b.most <= max_convex)
      proof = convex_rings_touch(a, b);
    // Lanes cost the same full or empty, so a few pairs are better off in the general test.
    if (4 * count_lanes(loaded & ~proof.decided()) > width) proof.add(rings_clearly_touch(a, b));
    at.write(hits, proof.hits);
    for_each_lane(~(loaded & proof.decided()) & at.live(), [&](std::size_t lane) {
      hits[at.item(lane)] = any_rings_overlap(first, second, at.item(lane));
    });
  });
}

}  // namespace
}  // namespace graze::detail
