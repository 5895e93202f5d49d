#pragma once

// Point in polygon, by counting the edges that a ray crosses.

#include "simd/outline_search.hpp"

namespace graze::detail {
namespace {

/// One bit a point: even-odd within a part, and the union over parts.
class Parity {
 public:
  explicit Parity(const Outline& outline) : leaf_parts_(outline.leaf_parts) {}

  /// Leaves must come in rising order.
  void enter(Range leaf) {
    if (leaf_parts_ == nullptr || leaf_parts_[leaf.begin / fan_out] == part_) return;
    part_ = leaf_parts_[leaf.begin / fan_out];
    in_earlier_part_ |= odd_;
    odd_ = 0;
  }
  void flip(unsigned points) { odd_ ^= points; }
  [[nodiscard]] unsigned inside() const { return in_earlier_part_ | odd_; }

 private:
  const std::uint32_t* leaf_parts_;
  std::uint32_t part_ = 0;
  unsigned odd_ = 0;
  unsigned in_earlier_part_ = 0;
};

/// One point against many edges. The outline must be solid.
[[gnu::noinline]] inline bool outline_contains(const Outline& outline, Vec2 point) {
  const Points p = splat(point);
  Parity parity(outline);
  const bool on_boundary = any_leaf(outline, {p, {Floats(infinity), p.y}}, [&](Range leaf) {
    parity.enter(leaf);
    return any_vector(leaf, [&](Padded at) {
      const Crossing ray = ray_crosses(p, read(outline.edges, at));
      parity.flip(count_lanes(ray.crosses & ~ray.unsure & at.live()) & 1U);
      return any_lane(ray.unsure & at.live(), [&](std::size_t lane) {
        const Capsule edge = capsule_at(outline.edges, at.item(lane), 0);
        const int side = exact::orientation(edge.a, edge.b, point);
        const bool rises = edge.a.y < edge.b.y;
        parity.flip(unsigned{(side > 0) == rises && point.y < (rises ? edge.b.y : edge.a.y)});
        return side == 0;
      });
    });
  });
  return on_boundary || parity.inside() != 0;
}

/// Many points against one edge at a time, unless the outline's tree can skip most edges.
inline void count_crossings(const Outline& outline, const float* xs, const float* ys, Range range,
                            std::uint8_t* inside) {
  for_each_vector(range, [&](auto at) {
    const Points p{at(xs), at(ys)};
    Parity parity(outline);
    unsigned unsure = all_lanes;
    if (outline.edge_count <= 8 * width) {
      unsure = 0;
      for_each_block({0, outline.edge_count}, fan_out, [&](Range leaf) {
        parity.enter(leaf);
        for (std::size_t i = leaf.begin; i < leaf.end; ++i) {
          const Crossing ray = ray_crosses(p, read(outline.edges, Only{i}));
          parity.flip(ray.crosses);
          unsure |= ray.unsure;
        }
      });
    }
    at.write(inside, parity.inside());
    for_each_lane(unsure & at.live(), [&](std::size_t lane) {
      const std::size_t i = at.item(lane);
      inside[i] = std::uint8_t{outline_contains(outline, {xs[i], ys[i]})};
    });
  });
}

constexpr std::size_t point_block = 1024;

/// Reads most answers off the raster, and counts crossings for points in cells on the boundary.
inline bool look_up_points(const Outline& outline, const RasterView& raster, const float* xs,
                           const float* ys, std::size_t count, float limit, std::uint8_t* inside) {
  const Floats last = Floats(static_cast<float>((1 << raster.log_side) - 1));
  const auto cell = [&](Floats v, float origin, float scale) {
    return truncate(min(max((v - origin) * scale + RasterView::margin, Floats(0)), last));
  };
  std::uint32_t indices[point_block + width];
  const bool is_valid = all_vectors({0, count}, [&, view = raster](auto at) {
    const Points p{at(xs), at(ys)};
    if (!all(valid(p, Floats(limit)))) return false;
    store(indices + at.first, (cell(p.y, view.origin.y, view.scale.y) << view.log_side) +
                                  cell(p.x, view.origin.x, view.scale.x));
    return true;
  });
  if (!is_valid) return false;

  const std::uint8_t* cells = raster.cells;
  std::uint32_t doubtful[point_block + width];
  std::size_t doubts = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t answer = cells[indices[i]];
    inside[i] = answer;
    doubtful[doubts] = static_cast<std::uint32_t>(i);
    doubts += answer / boundary_cell;
  }

  float doubtful_xs[point_block];
  float doubtful_ys[point_block];
  std::uint8_t answers[point_block];
  for (std::size_t i = 0; i < doubts; ++i) {
    doubtful_xs[i] = xs[doubtful[i]];
    doubtful_ys[i] = ys[doubtful[i]];
  }
  count_crossings(outline, doubtful_xs, doubtful_ys, {0, doubts}, answers);
  for (std::size_t i = 0; i < doubts; ++i) inside[doubtful[i]] = answers[i];
  return true;
}

inline bool points_in_outline(const Outline& outline, const RasterView* raster, const float* xs,
                              const float* ys, Range range, float limit, std::uint8_t* inside) {
  if (raster == nullptr) {
    if (!all_vectors(range, [&](auto at) {
          return all(valid(Points{at(xs), at(ys)}, Floats(limit)));
        })) {
      return false;
    }
    count_crossings(outline, xs, ys, range, inside);
    return true;
  }
  for (std::size_t i = range.begin; i < range.end; i += point_block) {
    const std::size_t count = fewer(point_block, range.end - i);
    if (!look_up_points(outline, *raster, xs + i, ys + i, count, limit, inside + i)) return false;
  }
  return true;
}

}  // namespace
}  // namespace graze::detail
