#include "spatial/broadphase/pair_finder.hpp"

#include <string>

#include "checks.hpp"

namespace graze::detail {
namespace {

/// Up to about here, testing every pair of one group takes less time than building anything.
constexpr std::size_t max_naive = 40;

/// Up to about here, one row takes less time than a grid of them.
constexpr std::size_t max_sweep = 256;

/// Up to about here, the smaller of two groups is tested against all of the larger.
constexpr std::size_t max_naive_side = 32;

/// Searching groups apart takes a search for each two of them. With more groups than this, one
/// search of them all is tried first.
constexpr std::size_t max_groups_apart = 3;

constexpr std::size_t searches_before_retrying_the_grid = 30;

constexpr std::size_t queries_per_worker = 2048;

bool may_pair(const BoxGroup& a, const BoxGroup& b) {
  return !(a.is_static && b.is_static) && any_may_meet(a.layers, b.layers);
}

}  // namespace

PairFinder::PairFinder(const Context& context, const Options& options)
    : context_(context), options_(options) {
  require_coordinate("cell_size", options.cell_size);
  if (options.cell_size < 0) refuse("cell_size", options.cell_size, "it must not be negative");
  if (options.method < Method::automatic || options.method > Method::quadtree) {
    throw Error("method is " + std::to_string(static_cast<int>(options.method)) +
                ", but it must be one of the enumerators of Method");
  }
}

template <class Body>
void PairFinder::collect(const Layers* layers, std::size_t known_pairs, PairList& pairs,
                         Body search) {
  layers_ = layers;
  most_boxes_searched_ = 0;
  stats_ = {.method = options_.method == Method::automatic ? Method::naive : options_.method};
  collector_.collect(pairs, options_.max_pairs, known_pairs, search);
  stats_.tests = collector_.tests();
  stats_.candidates = pairs.size();
}

void PairFinder::find_pairs(const PairRequest& request, PairList& pairs) {
  collect(request.layers, request.known_pairs, pairs, [&] {
    pair_among(request.fresh);
    for (const BoxGroup& settled : request.settled) {
      for (const BoxGroup& fresh : request.fresh) pair_between(fresh, settled);
      for (const BoxGroup& changed : request.changed) {
        pair_changed(changed, settled, request.is_changed);
      }
    }
  });
}

void PairFinder::find_pairs_between(std::span<const BoxGroup> first,
                                    std::span<const BoxGroup> second, const Layers* layers,
                                    PairList& pairs) {
  collect(layers, 0, pairs, [&] {
    for (const BoxGroup& a : first) {
      for (const BoxGroup& b : second) pair_between(a, b);
    }
  });
}

void PairFinder::filter_for(const BoxGroup& a, const BoxGroup& b, const std::uint8_t* is_query) {
  collector_.filter_by({.layers = all_meet(a.layers, b.layers) ? nullptr : layers_,
                        .is_query = is_query,
                        .roots = roots_ != nullptr && roots_->size() != 0 ? roots_ : nullptr});
}

void PairFinder::pair_among(std::span<const BoxGroup> groups) {
  const bool movers_are_done = pair_as_one(groups);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (!movers_are_done) pair_within(groups[i]);
    for (const BoxGroup& later : groups.subspan(i + 1)) {
      if (!movers_are_done || groups[i].is_static || later.is_static)
        pair_between(groups[i], later);
    }
  }
}

bool PairFinder::pair_as_one(std::span<const BoxGroup> groups) {
  std::array<NumberedBoxes, max_groups> movers;
  std::size_t count = 0;
  BoxGroup merged{};
  bool all_pair = true;
  for (const BoxGroup& group : groups) {
    if (group.is_static) continue;
    movers[count++] = group.index.boxes;
    merged.layers.add(group.layers);
    for (const BoxGroup& other : groups) {
      all_pair = all_pair && (other.is_static || all_meet(group.layers, other.layers));
    }
  }
  const bool is_worth_a_try = count > max_groups_apart && options_.method == Method::automatic;
  if (count < 2 || !(all_pair || is_worth_a_try)) return false;

  merged_.assign({movers.data(), count});
  merged.index = without_index(merged_.view());
  if (all_pair) {
    // The summaries of several groups can hide that all of their members meet.
    merged.layers = LayerSummary::of({.layer = 1, .mask = 1});
  }
  if (all_pair || merged.size() <= max_sweep) {
    pair_within(merged);
    return true;
  }
  filter_for(merged, merged);
  return try_grid({context_, merged.index.boxes, collector_});
}

void PairFinder::pair_within(const BoxGroup& group) {
  const std::size_t count = group.size();
  if (count < 2 || !may_pair(group, group)) return;
  filter_for(group, group);
  const Search search(context_, group.index.boxes, collector_);
  Method method = options_.method;
  if (method == Method::automatic) {
    if (count > max_sweep && try_grid(search)) return;
    method = count > max_sweep   ? Method::quadtree
             : count > max_naive ? Method::sweep
                                 : Method::naive;
  }
  float cell_size = 0;
  if (method == Method::naive) {
    naive_.find_pairs(search);
  } else if (method == Method::sweep) {
    sweep_.find_pairs(search);
  } else if (method == Method::quadtree) {
    quadtree_.find_pairs(search);
  } else {
    WorkLimit no_limit;
    cell_size = grid_.find_pairs(search, options_.cell_size, no_limit);
  }
  note_method(method, cell_size, count);
}

bool PairFinder::try_grid(const Search& search) {
  const std::size_t count = search.boxes.count;
  const bool is_alike =
      count < 2 * boxes_that_beat_the_grid_ && boxes_that_beat_the_grid_ < 2 * count;
  if (searches_without_grid_ > 0 && is_alike) {
    --searches_without_grid_;
    return false;
  }
  WorkLimit limit(collector_, count);
  const float cell_size = grid_.find_pairs(search, options_.cell_size, limit);
  if (limit.finish()) {
    note_method(Method::grid, cell_size, count);
    return true;
  }
  searches_without_grid_ = searches_before_retrying_the_grid;
  boxes_that_beat_the_grid_ = count;
  return false;
}

void PairFinder::note_method(Method method, float cell_size, std::size_t boxes) {
  if (boxes < most_boxes_searched_) return;
  most_boxes_searched_ = boxes;
  stats_.method = method;
  stats_.cell_size = cell_size;
}

/// One group is indexed and the other is streamed past it. Building costs more for each box than
/// asking does, so the smaller is indexed, unless the larger has an index already.
void PairFinder::pair_between(const BoxGroup& a, const BoxGroup& b) {
  if (!may_pair(a, b)) return;
  filter_for(a, b);
  const IndexView& smaller = a.size() < b.size() ? a.index : b.index;
  const IndexView& larger = a.size() < b.size() ? b.index : a.index;
  if (is_indexed(larger) && !is_naive()) {
    pair_with_index(smaller.boxes, larger);
  } else if (smaller.boxes.count <= max_naive_side || is_naive()) {
    Naive::find_pairs_with({context_, larger.boxes, collector_}, smaller.boxes);
  } else if (is_indexed(smaller)) {
    pair_with_index(larger.boxes, smaller);
  } else {
    pair_with_index(larger.boxes, index_.build(context_, smaller.boxes, builder_));
  }
}

void PairFinder::pair_changed(const BoxGroup& changed, const BoxGroup& settled,
                              const std::uint8_t* is_changed) {
  if (!is_indexed(settled.index)) return pair_between(changed, settled);
  if (!may_pair(changed, settled)) return;
  filter_for(changed, settled, is_changed);
  pair_with_index(changed.index.boxes, settled.index);
}

void PairFinder::pair_with_index(const NumberedBoxes& queries, const IndexView& index) {
  const Search search(context_, queries, collector_);
  const std::size_t workers = search.open(queries.count, queries_per_worker);
  search.team.for_blocks(
      workers, queries.count, queries_per_worker, [&](Range range, std::size_t worker) {
        if (index.grid != nullptr) {
          search.kernels.query_grid(*index.grid, queries, range, collector_.sink(worker));
        } else {
          search.kernels.query_tree(index.tree, queries, range, collector_.sink(worker));
        }
      });
  if (options_.method == Method::automatic && index.grid != nullptr) {
    note_method(Method::grid, 0, queries.count);
  }
}

Stats PairFinder::stats() const {
  Stats stats = stats_;
  stats.bytes = bytes_of(collector_, merged_, naive_, grid_, sweep_, quadtree_, builder_, index_);
  return stats;
}

}  // namespace graze::detail
