#pragma once

// The short lists of bodies that one query finds, with one body a lane.

#include "graze/detail/exact.hpp"
#include "lanes/filters.hpp"

namespace graze::detail {
namespace {

/// A circle touches a rounded box if it comes within the radius of the box's nearest point.
GRAZE_FLATTEN inline std::size_t keep_circles_near_box(const Origin* origins, const Box& box,
                                                       float radius, std::uint32_t* ids,
                                                       std::size_t count) {
  if (count == 0) return 0;
  store(ids + count, splat(std::size_t{ids[0]}));
  const Boxes core = splat(box);
  std::size_t kept = 0;
  any_vector({0, count}, [&](Padded at) {
    const Records found =
        load_records([&](std::size_t lane) { return &origins[ids[at.item(lane)]].x; });
    const Circles circles{.centre = {found.a, found.b}, .radius = found.c};
    const Circles nearest{.centre = min(max(circles.centre, core.min), core.max),
                          .radius = Floats(radius)};
    const unsigned hits = settle(circles_touch(nearest, circles), at, [&](std::size_t i) {
      const Origin& circle = origins[ids[i]];
      const auto clamp = [](float v, float low, float high) {
        return v < low ? low : v > high ? high : v;
      };
      const Vec2 point{clamp(circle.x, box.min_x, box.max_x),
                       clamp(circle.y, box.min_y, box.max_y)};
      return exact::touch(Circle{radius, point}, Circle{circle.radius, {circle.x, circle.y}});
    });
    compress(ids + kept, as_ints(found.d), hits);
    kept += count_lanes(hits);
    return false;
  });
  return kept;
}

/// Sorts by counting, for each id, the ids below it. That has no branch to mispredict.
template <std::size_t Size>
inline void sort_by_rank(std::uint32_t* ids, std::size_t count) {
  constexpr std::size_t lanes = Size < width ? width : Size;
  std::uint32_t values[lanes];
  std::uint32_t ranks[lanes];
  for (std::size_t i = 0; i < lanes; i += width) {
    // Spare lanes get the greatest value, and so all go to the place after the last id.
    const Ints is_spare = (splat(count) - counting_from(i + 1)) >> 31;
    store(values + i, (load(ids + i) | is_spare) & Ints(0x7FFFFFFF));
  }
  for (std::size_t i = 0; i < lanes; i += width) {
    const Ints own = load(values + i);
    Ints rank(0);
    GRAZE_UNROLL(16)
    for (std::size_t other = 0; other < Size; ++other) {
      rank = rank - ((splat(std::size_t{values[other]}) - own) >> 31);
    }
    store(ranks + i, rank);
  }
  GRAZE_UNROLL(16)
  for (std::size_t i = 0; i < Size; ++i) ids[ranks[i]] = values[i];
}

inline void sort_few_ids(std::uint32_t* ids, std::size_t count) {
  if (count <= max_few_ids / 2) return sort_by_rank<max_few_ids / 2>(ids, count);
  sort_by_rank<max_few_ids>(ids, count);
}

}  // namespace
}  // namespace graze::detail
