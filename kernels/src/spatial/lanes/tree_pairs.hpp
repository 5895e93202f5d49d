#pragma once

// Pairing many boxes with the items of a tree.

#include "spatial/lanes/tree_walk.hpp"

namespace graze::detail {
namespace {

/// Walks a tree for many queries at once, a level at a time. No branch depends on a single box, so
/// the cache misses of different queries overlap.
class TreeWalk {
 public:
  static constexpr std::size_t batch = 256;

  TreeWalk(const BoxTreeView& tree, const NumberedBoxes& queries, PairSink& sink)
      : tree_(tree), queries_(queries), sink_(sink) {}

  /// All queries visit the root, so there the lanes hold queries, and empty slots cost nothing.
  void start(Range block) const {
    const BoxNode& root = tree_.nodes[tree_.root];
    std::size_t slots = fan_out;
    while (root.children[slots - 1] == no_child) --slots;
    Visits visits;
    visits.count = block.end - block.begin;
    sink_.tests += visits.count * slots;
    for_each_vector(block, [&](auto at) {
      const Boxes boxes = read(queries_.boxes, at);
      Floats hits(0);
      for (std::size_t slot = slots; slot-- > 0;) {
        const Mask hit = overlap(boxes, read(columns_of(root), Only{slot}));
        hits = hits + hits + select(hit, Floats(1), Floats(0));
      }
      const std::size_t v = at.first - block.begin;
      store(visits.queries + v, counting_from(at.first));
      store(visits.nodes + v, splat(std::size_t{tree_.root}));
      store(visits.hits + v, truncate(hits));
    });
    follow_hits(0, visits);
  }

 private:
  /// Queries, each with a node to visit, and then with a bit for each slot that it hits there.
  struct Visits {
    static constexpr std::size_t room = batch + (fan_out + 1) * width;
    std::uint32_t queries[room];
    std::uint32_t nodes[room];
    std::uint32_t hits[room];
    std::size_t count = 0;
  };

  /// The visits arrive with the slots that were hit, each as `fan_out * node + slot`. Below the
  /// lowest level, those slots hold items.
  void visit(std::size_t level, Visits& visits) const {
    const BoxNode* nodes = tree_.nodes;
    const std::size_t count = visits.count;
    for (std::size_t v = 0; v < count; ++v) {
      visits.nodes[v] = nodes[visits.nodes[v] / fan_out].children[visits.nodes[v] % fan_out];
    }
    if (level == tree_.depth) return report(visits);
    sink_.tests += count * fan_out;
    const BoxColumns boxes = queries_.boxes;
    for (std::size_t v = 0; v < count; ++v) {
      const Boxes box = read(boxes, Only{visits.queries[v]});
      visits.hits[v] = slots_that_pass(
          nodes[visits.nodes[v]], [&](const Boxes& children) { return overlap(box, children); });
    }
    follow_hits(level, visits);
  }

  /// Turns each hit into a visit to the next level: every lane's lowest hit, then its second, and
  /// so on. Most visits have just one.
  void follow_hits(std::size_t level, Visits& visits) const {
    static_assert(fan_out == 1U << 4U);
    store(visits.hits + visits.count, Ints(0));
    Visits next;
    std::size_t queued = 0;
    const auto go_down = [&] {
      next.count = queued;
      queued = 0;
      visit(level + 1, next);
    };
    for (std::size_t v = 0; v < visits.count; v += width) {
      const Ints queries = load(visits.queries + v);
      const Ints first_child = load(visits.nodes + v) << 4;
      Ints rest = load(visits.hits + v);
      unsigned lanes = bits(to_floats(rest) > Floats(0));
      do {
        const Ints lowest = rest & (Ints(0) - rest);
        const Ints slot = (as_ints(to_floats(lowest)) >> 23) - Ints(127);  // Its exponent.
        compress(next.queries + queued, queries, lanes);
        compress(next.nodes + queued, first_child + slot, lanes);
        queued += count_lanes(lanes);
        rest = rest - lowest;
        lanes = bits(to_floats(rest) > Floats(0));
      } while (lanes != 0);
      if (queued >= batch) go_down();
    }
    if (queued != 0) go_down();
  }

  void report(Visits& found) const {
    for (std::size_t v = 0; v < found.count; ++v) {
      found.queries[v] = id_of(queries_, found.queries[v]);
    }
    Emitter out(sink_);
    for (std::size_t v = 0; v < found.count; v += width) {
      out.emit(load(found.queries + v), load(found.nodes + v), first_lanes(found.count - v));
    }
    out.finish();
  }

  const BoxTreeView& tree_;
  const NumberedBoxes& queries_;
  PairSink& sink_;
};

/// The tree must not be empty.
inline void query_tree(const BoxTreeView& tree, const NumberedBoxes& queries, Range range,
                       PairSink& sink) {
  const TreeWalk walk(tree, queries, sink);
  for_each_block(range, TreeWalk::batch, [&](Range block) { walk.start(block); });
}

}  // namespace
}  // namespace graze::detail
