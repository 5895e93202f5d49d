#pragma once

// Asking an index one question: what lies in a box, along a path, or near a point. A grid, a tree
// and a plain scan all apply the same test to the boxes that they come to.

#include <cmath>

#include "lanes/filters.hpp"
#include "spatial/lanes/grid_walk.hpp"

namespace graze::detail {
namespace {

inline Box box_of(const BoxColumns& boxes, std::size_t i) {
  return {boxes.min_x[i], boxes.min_y[i], boxes.max_x[i], boxes.max_y[i]};
}

template <class Visitor>
inline auto visit_slot(Visitor visitor, const BoxNode& node, std::size_t slot) {
  return visitor.visit(visitor.owner, node.children[slot] & ~entry_flags,
                       box_of(columns_of(node), slot));
}

/// Calls found(boxes, ids, first, lanes) for vectors of items from `first`, of which `lanes`
/// overlap a box. The ids may have `entry_flags`.
template <class Found>
inline void search_box(const IndexView& index, const Box& box, Found found) {
  const Boxes window = splat(box);
  const auto overlaps = [&](const Boxes& boxes) { return overlap(boxes, window); };
  const auto search_block = [&](const BoxNode& block, std::uint32_t flags) {
    GRAZE_UNROLL(4)
    for (std::size_t slot = 0; slot < fan_out; slot += width) {
      const unsigned hits = bits(overlaps(read(columns_of(block), Whole{slot})));
      found(columns_of(block), block.children, slot,
            hits & ~met_before(load(block.children + slot), flags));
    }
  };
  if (index.grid != nullptr) {
    walk_cells_in_box(*index.grid, box, search_block);
  } else if (index.tree.depth != 0) {
    any_leaf_of(index.tree, overlaps, [&](const BoxNode& leaf) {
      search_block(leaf, 0);
      return false;
    });
  } else {
    const NumberedBoxes all = index.boxes;
    any_vector({0, all.count}, [&](Padded at) {
      const unsigned hits = bits(overlaps(read(all.boxes, at))) & at.live();
      if (hits != 0) found(all.boxes, all.ids, at.first, hits);
      return false;
    });
  }
}

GRAZE_FLATTEN inline void items_in_box(const IndexView& index, const Box& box,
                                       ItemVisitor visitor) {
  search_box(index, box,
             [&](BoxColumns boxes, const std::uint32_t* ids, std::size_t first, unsigned lanes) {
               for_each_lane(lanes, [&](std::size_t lane) {
                 visitor.visit(visitor.owner, ids[first + lane] & ~entry_flags,
                               box_of(boxes, first + lane));
               });
             });
}

GRAZE_FLATTEN inline std::size_t list_items_in_box(const IndexView& index, const Box& box,
                                                   std::uint32_t* list, std::size_t count,
                                                   std::size_t room) {
  search_box(index, box,
             [&](BoxColumns, const std::uint32_t* ids, std::size_t first, unsigned lanes) {
               compress(list + fewer(count, room),
                        load(ids + first) & splat(std::size_t{~entry_flags}), lanes);
               count += count_lanes(lanes);
             });
  return count;
}

// A circle's box gives its centre and radius to within 2u of the box's coordinates, which settles
// nearly all without the cache miss of looking each up.
GRAZE_FLATTEN inline std::size_t list_circles_near_box(const IndexView& index, const Box& box,
                                                       float radius, std::uint32_t* list,
                                                       std::size_t count, std::size_t room,
                                                       bool& is_sure) {
  const Boxes core = splat(box);
  unsigned unsure = 0;
  const auto list_near = [&](BoxColumns columns, const std::uint32_t* ids, std::size_t first,
                             unsigned lanes) {
    const Boxes boxes = read(columns, Whole{first});
    const Points centre{(boxes.min.x + boxes.max.x) * 0.5F, (boxes.min.y + boxes.max.y) * 0.5F};
    const Floats own_radius = (boxes.max.x - boxes.min.x) * 0.5F;
    const Floats drift = (taxicab_length(centre) + own_radius) * (2 * slack) + tiny;
    const Verdict touch =
        within(centre - min(max(centre, core.min), core.max), reach_of(own_radius + radius, drift));
    lanes &= ~bits(touch.no);
    unsure |= lanes & ~bits(touch.yes);
    compress(list + fewer(count, room), load(ids + first) & splat(std::size_t{~entry_flags}),
             lanes);
    count += count_lanes(lanes);
  };
  search_box(index,
             {box.min_x - radius, box.min_y - radius, box.max_x + radius, box.max_y + radius},
             list_near);
  is_sure = is_sure && unsure == 0;
  return count;
}

/// Visits the items whose keys are within a limit, which each visit may lower. `key` is as for
/// walk_nearest_first, and `Key::of_limit` turns the visitor's limit into a key.
template <class Key>
class KeySearch {
 public:
  KeySearch(const Key& key, float limit, NearestVisitor visitor)
      : key_(key), visitor_(visitor), limit_(limit), most_(Key::of_limit(limit)) {}

  [[nodiscard]] float limit() const { return limit_; }

  /// The item with the least key goes first, and as a rule it leaves no other within the limit.
  void search_block(const BoxNode& block) {
    ChildKeys keys;
    keys.set(block, key_);
    unsigned slots = keys.slots_within(most_);
    if (slots == 0) return;
    for (std::size_t slot = keys.least_slot();; slot = lowest_lane(slots)) {
      lower_to(visit_slot(visitor_, block, slot));
      slots &= keys.slots_within(most_) & ~(1U << slot);
      if (slots == 0) return;
    }
  }

  void search_without_grid(const IndexView& index) {
    if (index.tree.depth == 0) return scan(index.boxes);
    walk_nearest_first(index.tree, key_, most_, [&](const BoxNode& leaf, std::size_t slot) {
      lower_to(visit_slot(visitor_, leaf, slot));
      return most_;
    });
  }

 private:
  void lower_to(float limit) {
    limit_ = limit;
    most_ = Key::of_limit(limit);
  }

  void scan(const NumberedBoxes all) {
    any_vector({0, all.count}, [&](Padded at) {
      const Floats keys = key_(read(all.boxes, at));
      unsigned lanes = bits(keys <= Floats(most_)) & at.live();
      while (lanes != 0) {
        const std::size_t i = at.item(lowest_lane(lanes));
        lower_to(visitor_.visit(visitor_.owner, all.ids[i], box_of(all.boxes, i)));
        lanes &= (lanes - 1) & bits(keys <= Floats(most_));
      }
      return limit_ < 0;
    });
  }

  Key key_;
  NearestVisitor visitor_;
  float limit_;
  float most_;
};

/// The slab test along one axis, for an interval that moves. The interval is widened by 2^-19 of
/// the largest coordinate that it reaches. That is over four times what can be lost in rounding the
/// motion, its inverse, the times, and the boxes of shapes with a radius, so no true hit is missed
/// and no entry comes too late.
class Slab {
 public:
  Slab(float low, float high, float motion) : motion_(motion) {
    const float size = std::fabs(motion);
    const float reach = (-low > high ? -low : high) + size;
    const float padding = reach * 0x1p-19F + 0x1p-100F;
    low_ = low - padding;
    high_ = high + padding;
    // The inverse stays finite, so that no product is NaN.
    const Floats inverse(1 / (size > 0x1p-120F ? size : 0x1p-120F));
    forward_ = Floats(motion) >= Floats(0);
    inverse_ = select(forward_, inverse, -inverse);
    front_ = select(forward_, Floats(high_), Floats(low_));
    back_ = select(forward_, Floats(low_), Floats(high_));
  }

  [[nodiscard]] Floats entry(Floats low, Floats high) const {
    return (select(forward_, low, high) - front_) * inverse_;
  }
  [[nodiscard]] Floats exit(Floats low, Floats high) const {
    return (select(forward_, high, low) - back_) * inverse_;
  }
  [[nodiscard]] AxisWalk through(const CellAxis& axis, std::uint32_t stride, float time) const {
    return {axis, low_, high_, motion_, stride, time};
  }

 private:
  Mask forward_;
  Floats inverse_, front_, back_;
  float low_, high_, motion_;
};

/// The key of a search along a path.
struct TimeOfEntry {
  TimeOfEntry(const Box& start, Vec2 motion)
      : x(start.min_x, start.max_x, motion.x), y(start.min_y, start.max_y, motion.y) {}

  Floats operator()(const Boxes& boxes) const {
    const Floats entry =
        max(max(x.entry(boxes.min.x, boxes.max.x), Floats(0)), y.entry(boxes.min.y, boxes.max.y));
    const Floats exit = min(x.exit(boxes.min.x, boxes.max.x), y.exit(boxes.min.y, boxes.max.y));
    return select(entry <= exit, entry, Floats(infinity));
  }
  static float of_limit(float time) { return time; }

  Slab x, y;
};

/// The key of a search around a point. The point is widened, and the limit raised, by more than the
/// rounding of the boxes and of the squares.
struct SquaredDistance {
  explicit SquaredDistance(Vec2 point)
      : around(grown({splat(point), splat(point)}, taxicab_length(splat(point)) * 0x1p-21F)) {}

  Floats operator()(const Boxes& boxes) const {
    return length_squared(max(max(boxes.min - around.max, around.min - boxes.max), splat(Vec2{})));
  }
  static float of_limit(float distance) {
    return distance < 0x1p50F ? distance * distance * (1 + 0x1p-18F) + 0x1p-120F : 0x1p100F;
  }

  Boxes around;
};

/// It is kept out of line so that a search of a grid need not share its registers.
template <class Key, class... Arguments>
GRAZE_NOINLINE GRAZE_FLATTEN void search_without_grid(const IndexView& index, float limit,
                                                      NearestVisitor visitor,
                                                      Arguments... arguments) {
  KeySearch(Key(arguments...), limit, visitor).search_without_grid(index);
}

GRAZE_FLATTEN inline void items_along_path(const IndexView& index, const Box& start, Vec2 motion,
                                           float limit, NearestVisitor visitor) {
  if (index.grid == nullptr)
    return search_without_grid<TimeOfEntry>(index, limit, visitor, start, motion);
  const BlockGridView& grid = *index.grid;
  const TimeOfEntry key(start, motion);
  // Most casts start among the boxes, and then the first cell need not wait for a division.
  float first_time = 0;
  if (bits(overlap(splat(start), splat(grid.bounds))) == 0) [[unlikely]] {
    first_time = least(key(splat(grid.bounds)));
    if (first_time > limit) return;
  }
  KeySearch search(key, limit, visitor);
  walk_cells_along(grid, key.x.through(grid.x, 1, first_time),
                   key.y.through(grid.y, grid.columns, first_time), first_time, search);
}

GRAZE_FLATTEN inline void items_near_point(const IndexView& index, Vec2 point, float limit,
                                           NearestVisitor visitor) {
  if (index.grid == nullptr)
    return search_without_grid<SquaredDistance>(index, limit, visitor, point);
  const BlockGridView& grid = *index.grid;
  const SquaredDistance key(point);
  KeySearch search(key, limit, visitor);
  const auto visit = [&](const BoxNode& block) { search.search_block(block); };
  for_blocks_of_cell(grid, grid.cell_count, visit);
  walk_nearest_first(grid.cells, key, SquaredDistance::of_limit(search.limit()),
                     [&](const BoxNode& leaf, std::size_t slot) {
                       for_blocks_of_cell(grid, leaf.children[slot], visit);
                       return SquaredDistance::of_limit(search.limit());
                     });
}

}  // namespace
}  // namespace graze::detail
