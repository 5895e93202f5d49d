#include "pairs/touching_pairs.hpp"

#include <algorithm>

#include "collide/buckets.hpp"
#include "runtime/stopwatch.hpp"

namespace graze::detail {
namespace {

/// Following one body through an index takes about as long as searching this many from scratch.
constexpr std::size_t cost_of_a_change = 10;

/// A search from scratch takes nearly as long as building an index, so one is built at once.
constexpr std::size_t scans_for_a_search = LazyIndex::scans_per_build;

BoxGroup group_of(const GroupTable& table, std::size_t group, const IndexView& view) {
  return {
      .index = view, .layers = table.layers(group), .is_static = has_group(table.statics(), group)};
}

/// Few pairs go, so the last takes the place of each, and the rest are only read.
void drop_marked_pairs(Buffer<Pair>& pairs, const std::uint8_t* marks) {
  if (pairs.size() == 0) return;
  const auto is_marked = [=](Pair pair) { return (marks[pair.a] | marks[pair.b]) != 0; };
  Pair* end = pairs.end();
  Pair* marked = std::find_if(pairs.begin(), end, is_marked);
  while (marked != end) {
    *marked = *--end;
    marked = std::find_if(marked, end, is_marked);
  }
  pairs.resize(static_cast<std::size_t>(end - pairs.begin()));
}

}  // namespace

const PairList& TouchingPairs::update(const Scene& scene, PairFinder& finder, Stats& phases) {
  Stopwatch watch;
  BodyIndex& index = scene.index;
  const GroupTable& table = index.update();
  const Plan plan = make_plan(scene, finder.is_naive());
  const GroupSet involved = table.partners_of(plan.fresh | plan.changed | plan.settled) &
                            (plan.fresh | plan.changed | plan.settled);
  index.place_unshared(involved);
  phases.place_seconds += watch.lap();

  drop_stale_pairs(scene, plan.fresh);
  // If the search throws, the next one starts from nothing.
  index.stale_pairs.everything = true;
  find_candidates(scene, plan, finder);
  phases.broad_seconds += watch.lap();

  const bool only_centred_circles = index.has_only_centred_circles(involved);
  if (pairs_.empty()) {
    test_candidates_into(scene, only_centred_circles, pairs_);
  } else {
    test_candidates_into(scene, only_centred_circles, new_pairs_);
    storage_of(pairs_).append(new_pairs_.data(), new_pairs_.size());
  }
  index.stale_pairs.everything = false;
  index.stale_pairs.groups = 0;
  index.stale_pairs.bodies.clear();
  phases.narrow_seconds += watch.lap();
  return pairs_;
}

TouchingPairs::Plan TouchingPairs::make_plan(const Scene& scene, bool keeps_nothing) {
  BodyIndex& index = scene.index;
  const GroupTable& table = index.update();
  const StalePairs& stale = index.stale_pairs;
  Plan plan;
  plan.fresh = table.in_use();
  if (keeps_nothing || stale.everything) return plan;

  plan.fresh &= stale.groups;
  for (const std::uint32_t body : stale.bodies.bodies())
    ++plan.changed_counts[index.group_of(body)];
  for_each_group(table.in_use() & ~plan.fresh, [&](std::size_t group) {
    const std::size_t changes = plan.changed_counts[group];
    if (changes == 0 || table.partners_of(only_group(group)) == 0) return;
    const bool are_few = changes * cost_of_a_change < index.boxes(group).count;
    if (are_few && is_indexed(index.view(group, scans_for_a_search))) {
      plan.changed |= only_group(group);
    } else {
      plan.fresh |= only_group(group);
    }
  });
  plan.settled = table.partners_of(plan.fresh | plan.changed) & ~plan.fresh;
  return plan;
}

void TouchingPairs::drop_stale_pairs(const Scene& scene, GroupSet fresh) {
  BodyIndex& index = scene.index;
  const StalePairs& stale = index.stale_pairs;
  // Every pair has a body that is not static.
  if ((index.update().movers() & ~fresh) == 0) return storage_of(pairs_).clear();
  if (!stale.bodies.bodies().empty()) drop_marked_pairs(storage_of(pairs_), stale.bodies.marks());
  if (fresh != 0) {
    keep_pairs(pairs_, [&](Pair pair) {
      return ((only_group(index.group_of(pair.a)) | only_group(index.group_of(pair.b))) & fresh) ==
             0;
    });
  }
}

void TouchingPairs::find_candidates(const Scene& scene, const Plan& plan, PairFinder& finder) {
  BodyIndex& index = scene.index;
  const GroupTable& table = index.update();
  BoxGroups fresh;
  BoxGroups settled;
  BoxGroups changed;
  add_fresh_groups(scene, plan.fresh & table.partners_of(table.in_use()), fresh);
  for_each_group(plan.settled, [&](std::size_t group) {
    settled.add(group_of(table, group, index.view(group, scans_for_a_search)));
  });
  add_changed_bodies(scene, plan, changed);
  finder.find_pairs({.fresh = fresh.all(),
                     .settled = settled.all(),
                     .changed = changed.all(),
                     .is_changed = index.stale_pairs.bodies.marks(),
                     .layers = scene.bodies.layers.data(),
                     .known_pairs = pairs_.size()},
                    candidates_);
  if (!scene.region) return;
  keep_pairs(candidates_, [&](Pair pair) {
    return scene.is_active(index.box_of(pair.a)) && scene.is_active(index.box_of(pair.b));
  });
}

/// Moving bodies outside the active region are left out of the search.
void TouchingPairs::add_fresh_groups(const Scene& scene, GroupSet fresh, BoxGroups& groups) {
  BodyIndex& index = scene.index;
  const GroupTable& table = index.update();
  if (scene.region) active_boxes_.reset(scene.bodies.count());
  std::size_t active_count = 0;
  for_each_group(fresh, [&](std::size_t group) {
    IndexView view = without_index(index.boxes(group));
    if (has_group(table.statics(), group)) {
      view = index.view(group);
    } else if (scene.region) {
      const std::size_t first = active_count;
      for_items_in_box(scene.context.kernels, view, *scene.region,
                       [&](std::uint32_t body, const Box& box) {
                         active_boxes_.set(active_count++, box, body);
                       });
      view.boxes = slice_of(active_boxes_.view(), {first, active_count});
    }
    groups.add(group_of(table, group, view));
  });
}

void TouchingPairs::add_changed_bodies(const Scene& scene, const Plan& plan, BoxGroups& groups) {
  if (plan.changed == 0) return;
  BodyIndex& index = scene.index;
  const GroupTable& table = index.update();
  const std::span<const std::uint32_t> bodies = index.stale_pairs.bodies.bodies();
  changed_boxes_.reset(bodies.size());
  std::array<std::size_t, max_groups> cursors{};
  std::size_t start = 0;
  for_each_group(plan.changed, [&](std::size_t group) {
    const Range range{start, start + plan.changed_counts[group]};
    groups.add(group_of(table, group, without_index(slice_of(changed_boxes_.view(), range))));
    cursors[group] = range.begin;
    start = range.end;
  });
  for (const std::uint32_t body : bodies) {
    const std::size_t group = index.group_of(body);
    if (group == BodyIndex::no_group || !has_group(plan.changed, group)) continue;
    changed_boxes_.set(cursors[group]++, index.box_of(body), body);
  }
}

void TouchingPairs::test_candidates_into(const Scene& scene, bool only_centred_circles,
                                         PairList& pairs) {
  const KernelTable& kernels = scene.context.kernels;
  const Team& team = scene.context.team;
  const PlacedBodies placed = scene.index.placed();
  const std::size_t count = candidates_.size();
  const auto test_circles = [&](Range range, std::size_t worker) {
    kernels.circle_candidates_touch(placed.origins, candidates_.data(), range,
                                    collector_.sink(worker));
  };
  const auto test_shapes = [&](Range range, std::size_t worker) {
    const std::span<const Pair> block(candidates_.data() + range.begin, range.end - range.begin);
    std::array<std::uint8_t, max_candidates> hits;
    test_candidates(kernels, placed, block, hits.data());
    PairSink& sink = collector_.sink(worker);
    for (std::size_t i = 0; i < block.size(); ++i) {
      sink.a[sink.count] = block[i].a;
      sink.b[sink.count] = block[i].b;
      sink.count += hits[i];
      if (sink.count == PairSink::capacity) sink.drain(sink);
    }
  };

  constexpr std::size_t circles_per_worker = 8192;
  constexpr std::size_t shapes_per_worker = 1024;
  const std::size_t workers =
      team.workers_for(count, only_centred_circles ? circles_per_worker : shapes_per_worker);
  collector_.open(workers);
  storage_of(pairs).reset(count);
  collector_.collect(pairs, SIZE_MAX, 0, [&] {
    if (only_centred_circles) {
      team.for_blocks(workers, count, circles_per_worker, test_circles);
    } else {
      team.for_blocks(workers, count, max_candidates, test_shapes);
    }
  });
}

std::size_t TouchingPairs::bytes() const {
  return bytes_held(pairs_) + bytes_held(candidates_) + bytes_held(new_pairs_) +
         bytes_of(collector_, active_boxes_, changed_boxes_);
}

}  // namespace graze::detail
