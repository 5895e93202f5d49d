#pragma once

// Polygons of one ring. Small ones go one pair a lane through a search for quick proofs, and the
// pairs that it leaves through the separating axis test. What is left then goes to the general
// test.

#include "collide/lanes/outline_pairs.hpp"
#include "collide/lanes/ring_proofs.hpp"

namespace graze::detail {
namespace {

/// A larger ring is worth an index, which a kernel cannot allocate.
constexpr std::size_t max_copied_ring = 512;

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
    static constexpr std::uint32_t first_edge = 0;
    outline_ = {.edges = {ax_, ay_, bx_, by_},
                .edge_count = size,
                .anchors = &first_edge,
                .anchor_count = 1,
                .part_starts = &first_edge,
                .part_count = 1,
                .radius = 0,
                .solid = true,
                .bounds = merge_lanes(bounds),
                .index = nullptr,
                .pose = {}};
  }

  [[nodiscard]] const Outline& outline() const { return outline_; }

 private:
  float ax_[max_copied_ring + max_width], ay_[max_copied_ring + max_width];
  float bx_[max_copied_ring + max_width], by_[max_copied_ring + max_width];
  Outline outline_;
};

GRAZE_NOINLINE inline std::uint8_t any_rings_overlap(const RingColumns& first,
                                                     const RingColumns& second, std::size_t i) {
  if (first.offsets[i + 1] - first.offsets[i] > max_copied_ring ||
      second.offsets[i + 1] - second.offsets[i] > max_copied_ring) {
    return needs_tree;
  }
  const RingOutline a(first, i);
  const RingOutline b(second, i);
  return std::uint8_t{outlines_touch(a.outline(), b.outline())};
}

/// For `load_rings`: a vector of the items in a list.
template <class At>
struct Listed {
  const std::uint32_t* items;
  At at;
  [[nodiscard]] std::size_t item(std::size_t lane) const { return items[at.item(lane)]; }
};

/// Whether all of these rings are small enough for the separating axis test.
template <class At>
inline bool are_few_sided(const RingColumns& from, At at) {
  return !any_lane(all_lanes, [&](std::size_t lane) {
    return from.offsets[at.item(lane) + 1] - from.offsets[at.item(lane)] > max_convex;
  });
}

/// Answers the pairs that have a quick proof. Lists the others in `open`, and returns their number.
/// Neither this nor the next is inlined, so that their rings leave the stack before outlines are
/// tested.
GRAZE_NOINLINE inline std::size_t try_quick_proofs(const RingColumns& first,
                                                   const RingColumns& second, Range range,
                                                   std::uint8_t* hits, std::uint32_t* open) {
  std::size_t count = 0;
  for_each_vector(range, [&](auto at) {
    Rings a;
    Rings b;
    load_rings(first, at, a);
    load_rings(second, at, b);
    const unsigned loaded = a.loaded & b.loaded;
    const Proof proof = loaded == 0 ? Proof{0, 0} : rings_clearly_touch(a, b);
    at.write(hits, proof.hits);
    const unsigned left = ~(loaded & proof.decided()) & at.live();
    compress(open + count, counting_from(at.first), left);
    count += count_lanes(left);
  });
  return count;
}

/// What the separating axis test proves of some listed pairs.
template <class At>
GRAZE_NOINLINE Proof try_separating_axes(const RingColumns& first, const RingColumns& second,
                                         Listed<At> listed) {
  if (!are_few_sided(first, listed) || !are_few_sided(second, listed)) return {0, 0};
  Rings a;
  Rings b;
  load_rings(first, listed, a);
  load_rings(second, listed, b);
  const unsigned loaded = a.loaded & b.loaded;
  if (loaded == 0) return {0, 0};
  const Proof proof = convex_rings_touch(a, b);
  return {proof.hits & loaded, proof.misses & loaded};
}

inline void settle_open_pairs(const RingColumns& first, const RingColumns& second,
                              const std::uint32_t* open, std::size_t count, std::uint8_t* hits) {
  for_each_vector({0, count}, [&](auto at) {
    const Listed<decltype(at)> listed{open, at};
    const Proof proof = try_separating_axes(first, second, listed);
    for_each_lane(at.live(), [&](std::size_t lane) {
      const std::size_t i = listed.item(lane);
      const bool is_proved = has_lane(proof.decided(), lane);
      hits[i] = is_proved ? std::uint8_t{has_lane(proof.hits, lane)}
                          : any_rings_overlap(first, second, i);
    });
  });
}

inline void rings_overlap(RingColumns first, RingColumns second, Range range, std::uint8_t* hits) {
  constexpr std::size_t block = 512;
  for_each_block(range, block, [&](Range some) {
    std::uint32_t open[block + width];
    const std::size_t open_count = try_quick_proofs(first, second, some, hits, open);
    settle_open_pairs(first, second, open, open_count, hits);
  });
}

}  // namespace
}  // namespace graze::detail
