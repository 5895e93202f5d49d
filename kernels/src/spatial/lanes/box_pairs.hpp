#pragma once

// The inner loops of the broadphases.

#include "spatial/lanes/tree_walk.hpp"

namespace graze::detail {
namespace {

constexpr std::size_t entries_per_line = 64 / sizeof(Entry);

/// Boxes that span rows meet in each of them. Only the row where the higher box starts reports.
inline void emit_once(const Boxes& a, Ints a_ids, const Boxes& b, Ints b_ids, Emitter& out) {
  const Floats higher = select(a.min.y >= b.min.y, as_floats(a_ids), as_floats(b_ids));
  out.emit(a_ids, b_ids, bits(overlap(a, b)) & ~sign_bits(higher));
  out.count_tests(width);
}

/// Each lane holds a box, and steps along the boxes after it: the first step pairs every box with
/// its next neighbour, the second with the one after, and so on. Lanes stay full even though a box
/// has only a few neighbours. The few wide boxes that outlast the rest go on one at a time.
GRAZE_FLATTEN inline void sweep_sorted(SortedBoxes row, Range range, PairSink& sink) {
  Emitter out(sink);
  for (std::size_t i = range.begin; i < range.end; i += width) {
    for (std::size_t k = 0; k < width; k += entries_per_line) prefetch(row.next_row + i + k);
    const Boxes boxes = read(row.boxes, Whole{i});
    const Ints ids = load(row.ids + i);
    std::size_t step = 1;
    unsigned going = 0;
    for (;; ++step) {
      going = bits(load(row.floor_x + i + step) <= boxes.max.x);
      if (8 * count_lanes(going) < step) break;
      emit_once(boxes, ids, read(row.boxes, Whole{i + step}), load(row.ids + i + step), out);
    }
    for_each_lane(going, [&](std::size_t lane) {
      const std::size_t wide = i + lane;
      const Boxes box = read(row.boxes, Only{wide});
      const Ints id = splat(row.ids[wide]);
      const float max_x = row.boxes.max_x[wide];
      for (std::size_t j = wide + step; row.floor_x[j] <= max_x; j += width) {
        emit_once(box, id, read(row.boxes, Whole{j}), load(row.ids + j), out);
      }
    });
  }
  out.finish();
}

GRAZE_FLATTEN inline void pair_ranges(const NumberedBoxes& input, Range first, Range second,
                                      const Box& second_bounds, PairSink& sink) {
  Emitter out(sink);
  const BoxColumns boxes = input.boxes;
  const std::uint32_t* ids = input.ids;
  const Boxes window = splat(second_bounds);
  any_vector(first, [&](Padded from) {
    for_each_lane(bits(overlap(read(boxes, from), window)) & from.live(), [&](std::size_t lane) {
      const std::size_t i = from.item(lane);
      const Boxes box = read(boxes, Only{i});
      const Ints id = splat(ids[i]);
      std::size_t j = second.begin <= i && i < second.end ? i + 1 : second.begin;
      out.count_tests(second.end - j);
      // In a long run hits are rare, and worth a branch. In a short one they are not.
      for (; j + 4 * width <= second.end; j += width) {
        const unsigned hits = bits(overlap(box, read(boxes, Whole{j})));
        if (hits != 0) out.emit(id, load(ids + j), hits);
      }
      any_vector({j, second.end}, [&](Padded at) {
        out.emit(id, load(ids + at.first), bits(overlap(box, read(boxes, at))) & at.live());
        return false;
      });
    });
    return false;
  });
  out.finish();
}

/// The lanes hold boxes of the range. Hits are taken to be rare, as they are when a few boxes meet
/// very many.
GRAZE_FLATTEN inline void pair_all(const NumberedBoxes& many, Range range, const NumberedBoxes& few,
                                   PairSink& sink) {
  Emitter out(sink);
  out.count_tests((range.end - range.begin) * few.count);
  const BoxColumns columns = many.boxes;
  for (std::size_t i = 0; i < few.count; ++i) {
    const Boxes box = read(few.boxes, Only{i});
    const std::uint32_t id = id_of(few, i);
    for_each_vector(range, [&](auto at) {
      const unsigned hits = bits(overlap(box, read(columns, at))) & at.live();
      if (hits == 0) return;
      // Columns of ids belong to the library, and have room for a whole vector at their end.
      const Ints ids =
          many.ids == nullptr ? counting_from(many.first_id + at.first) : load(many.ids + at.first);
      out.emit_one_with_many(id, ids, hits);
    });
  }
  out.finish();
}

GRAZE_FLATTEN inline void query_tree(const BoxTreeView& tree, const NumberedBoxes& queries,
                                     Range range, PairSink& sink) {
  Emitter out(sink);
  for (std::size_t i = range.begin; i < range.end; ++i) {
    const Boxes box = read(queries.boxes, Only{i});
    const auto overlaps = [&](const Boxes& others) {
      out.count_tests(width);
      return overlap(box, others);
    };
    any_item(tree, overlaps, [&](const BoxNode& leaf, std::size_t slot) {
      out.emit_one_with_many(id_of(queries, i), splat(std::size_t{leaf.children[slot]}), 1);
      return false;
    });
  }
  out.finish();
}

}  // namespace
}  // namespace graze::detail
