#pragma once

// Polygons of one ring. Small ones take the separating axis test with one pair a lane; whatever it
// cannot prove, convexity included, goes to the general test.

#include "simd/outline_pairs.hpp"

namespace graze::detail {
namespace {

constexpr std::size_t max_convex = 16;

/// One small ring a lane. Past its own size, a ring repeats its first vertex.
struct Rings {
  Points vertices[max_convex + 1];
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
  rings.most = 0;
  rings.loaded = 0;
  for (std::size_t lane = 0; lane < width; ++lane) {
    const std::uint32_t start = from.offsets[at.item(lane)];
    const std::uint32_t size = from.offsets[at.item(lane) + 1] - start;
    // Vertices are read in blocks, which must not run off the end of the pool.
    const bool fits = (size <= max_convex) & (start + max_convex <= from.vertex_count);
    starts[lane] = fits ? start : 0;
    sizes[lane] = fits ? size : 0;
    rings.most = rings.most > sizes[lane] ? rings.most : sizes[lane];
    rings.loaded |= unsigned{fits} << lane;
  }
  rings.sizes = to_floats(load(sizes));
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

/// Yes where a ring is surely convex and anticlockwise, no where surely convex and clockwise: every
/// turn goes one way, and the edges start to rise only once.
inline Verdict convex_winding(const Rings& rings) {
  const Points first = rings.vertices[1] - rings.vertices[0];
  Points edge = first;
  Floats rises(0);
  Verdict left{Floats(0) == rises, Floats(0) == rises};
  for (std::size_t k = 1; k <= rings.most; ++k) {
    const Floats index(static_cast<float>(k));
    const Points next = k == rings.most ? first
                                        : select(index < rings.sizes,
                                                 rings.vertices[k + 1] - rings.vertices[k], first);
    const Verdict turn = positive(rounded_cross(edge, next));
    const Mask spare = index > rings.sizes;
    left = {left.yes & (turn.yes | spare), left.no & (turn.no | spare)};
    rises = rises + select((edge.y <= Floats(0)) & (next.y > Floats(0)), Floats(1), Floats(0));
    edge = next;
  }
  const Mask once = rises == Floats(1);
  return {left.yes & once, left.no & once};
}

/// Whether some edge of `a` has all of `b` strictly outside it.
inline Verdict has_separating_edge(const Rings& a, Mask anticlockwise, const Rings& b) {
  // Near their own origin the products are small, and so is their error.
  const Points origin = a.vertices[0];
  Points others[max_convex];
  Floats span(0);
  for (std::size_t j = 0; j < b.most; ++j) {
    others[j] = b.vertices[j] - origin;
    span = max(span, taxicab_length(others[j]));
  }
  const Floats sense = select(anticlockwise, Floats(1), Floats(-1));
  Verdict separated{span < Floats(0), span >= Floats(0)};
  for (std::size_t k = 0; k < a.most; ++k) {
    const Points edge = a.vertices[k + 1] - a.vertices[k];
    const Points outward{edge.y * sense, -edge.x * sense};
    const Points corner = a.vertices[k] - origin;
    Floats nearest = dot(outward, others[0]);
    for (std::size_t j = 1; j < b.most; ++j) nearest = min(nearest, dot(outward, others[j]));
    const Floats size = taxicab_length(edge);
    const Verdict gap = positive(
        {nearest - dot(outward, corner), size * (span + taxicab_length(corner)) * slack + tiny});
    separated = either(separated, {gap.yes, gap.no | (size == Floats(0))});
  }
  return separated;
}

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
    unsigned sure = a.loaded & b.loaded;
    if (sure != 0) {
      const Verdict a_winding = convex_winding(a);
      const Verdict b_winding = convex_winding(b);
      const Verdict separated = either(has_separating_edge(a, a_winding.yes, b),
                                       has_separating_edge(b, b_winding.yes, a));
      sure &= bits((a_winding.yes | a_winding.no) & (b_winding.yes | b_winding.no) &
                   (separated.yes | separated.no));
      at.write(hits, bits(separated.no));
    }
    for_each_lane(~sure & at.live(), [&](std::size_t lane) {
      hits[at.item(lane)] = any_rings_overlap(first, second, at.item(lane));
    });
  });
}

}  // namespace
}  // namespace graze::detail
