#pragma once

// The inner loops of the broadphases.

#include "simd/outline_search.hpp"

namespace graze::detail {
namespace {

/// Boxes that span rows meet in each of them. Only the row where the higher box starts reports.
inline void emit_once(const Boxes& a, Ints a_ids, const Boxes& b, Ints b_ids, Emitter& out) {
  const Floats higher = select(a.min.y >= b.min.y, as_floats(a_ids), as_floats(b_ids));
  out.emit(a_ids, b_ids, bits(overlap(a, b)) & ~sign_bits(higher));
  out.count_tests(width);
}

/// Each lane holds a box, and steps along the boxes after it: the first step pairs every box with
/// its next neighbour, the second with the one after, and so on. Lanes stay full even though a box
/// has only a few neighbours. The few wide boxes that outlast the rest go on one at a time.
[[gnu::flatten]] inline void sweep_sorted(SortedBoxes row, Range range, PairSink& sink) {
  Emitter out(sink);
  for (std::size_t i = range.begin; i < range.end; i += width) {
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

[[gnu::flatten]] inline void pair_ranges(const NumberedBoxes& input, Range first, Range second,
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

/// Walks a tree for many queries at once, a level at a time. No branch depends on a box, so the
/// cache misses of different queries overlap.
class TreeWalk {
 public:
  static constexpr std::size_t batch = 256;

  /// Queries, each with the node that it is to visit.
  struct Visits {
    std::uint32_t queries[batch + 2 * fan_out];
    std::uint32_t nodes[batch + 2 * fan_out];
  };

  TreeWalk(const BoxTreeView& tree, const std::uint32_t* item_ids, const NumberedBoxes& queries,
           PairSink& sink)
      : tree_(tree), item_ids_(item_ids), queries_(queries), sink_(sink) {}

  void descend(std::size_t level, const Visits& visits, std::size_t count) const {
    sink_.tests += count * fan_out;
    if (level + 1 == tree_.depth) return report(level, visits, count);
    Visits next;
    std::size_t queued = 0;
    const BoxNode* nodes = tree_.levels[level];
    const BoxColumns boxes = queries_.boxes;
    for (std::size_t v = 0; v < count; ++v) {
      const std::size_t query = visits.queries[v];
      const std::size_t node = visits.nodes[v];
      for_each_hit(nodes[node], read(boxes, Only{query}), [&](std::size_t slot, unsigned hits) {
        store(next.queries + queued, splat(query));
        compress(next.nodes + queued, counting_from(node * fan_out + slot), hits);
        queued += count_lanes(hits);
      });
      if (queued >= batch) {
        descend(level + 1, next, queued);
        queued = 0;
      }
    }
    if (queued != 0) descend(level + 1, next, queued);
  }

 private:
  template <class Visit>
  static void for_each_hit(const BoxNode& node, const Boxes& box, Visit visit) {
    for (std::size_t slot = 0; slot < fan_out; slot += width) {
      visit(slot, bits(overlap(box, read(columns_of(node), Whole{slot}))));
    }
  }

  void report(std::size_t level, const Visits& visits, std::size_t count) const {
    Emitter out(sink_);
    const BoxNode* nodes = tree_.levels[level];
    const NumberedBoxes queries = queries_;
    const std::uint32_t* item_ids = item_ids_;
    for (std::size_t v = 0; v < count; ++v) {
      const std::size_t query = visits.queries[v];
      const std::size_t node = visits.nodes[v];
      const Ints id = splat(queries.ids == nullptr ? queries.first_id + query : queries.ids[query]);
      for_each_hit(nodes[node], read(queries.boxes, Only{query}),
                   [&](std::size_t slot, unsigned hits) {
                     out.emit(id, load(item_ids + node * fan_out + slot), hits);
                   });
    }
    out.finish();
  }

  const BoxTreeView& tree_;
  const std::uint32_t* item_ids_;
  const NumberedBoxes& queries_;
  PairSink& sink_;
};

inline void query_tree(const BoxTreeView& tree, const std::uint32_t* item_ids,
                       const NumberedBoxes& queries, Range range, PairSink& sink) {
  const TreeWalk walk(tree, item_ids, queries, sink);
  for_each_block(range, TreeWalk::batch, [&](Range block) {
    TreeWalk::Visits roots;
    const std::size_t count = block.end - block.begin;
    for (std::size_t i = 0; i < count; i += width) {
      store(roots.queries + i, counting_from(block.begin + i));
      store(roots.nodes + i, Ints(0));
    }
    walk.descend(0, roots, count);
  });
}

inline std::size_t boxes_in_region(BoxColumns boxes, Range range, const Box& region,
                                   std::uint32_t* found) {
  std::size_t count = 0;
  for_each_vector(range, [&, window = splat(region)](auto at) {
    const unsigned hits = bits(overlap(read(boxes, at), window)) & at.live();
    compress(found + count, counting_from(at.first), hits);
    count += count_lanes(hits);
  });
  return count;
}

}  // namespace
}  // namespace graze::detail
