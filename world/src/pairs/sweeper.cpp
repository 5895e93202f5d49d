#include "pairs/sweeper.hpp"

#include <string>

#include "checks.hpp"
#include "compiler.hpp"
#include "narrowphase/buckets.hpp"
#include "pairs/touching_pairs.hpp"
#include "runtime/stopwatch.hpp"

namespace graze::detail {

void work_out_motions(const BodyStore& bodies, float dt, Buffer<Vec2>& motions) {
  motions.reset(bodies.slot_count());
  const Role* const roles = bodies.roles.data();
  const Vec2* const velocities = bodies.velocities.data();
  Vec2* GRAZE_RESTRICT const out = motions.data();
  // This loop has no branch, so that the compiler vectorises it.
  unsigned too_far = 0;
  for (std::size_t body = 0, count = motions.size(); body < count; ++body) {
    const float time = roles[body] == Role::moving_body ? dt : 0;
    const Vec2 motion{velocities[body].x * time, velocities[body].y * time};
    out[body] = motion;
    too_far |= unsigned{!in_range(motion.x)} | unsigned{!in_range(motion.y)};
  }
  for (std::size_t body = 0; too_far != 0 && body < motions.size(); ++body) {
    require_coordinate("the displacement of body " + std::to_string(body), motions[body]);
  }
}

PairList& SweptSearch::find_candidates(const Scene& scene, const Vec2* motions, PairFinder& finder,
                                       Stats& phases) {
  Stopwatch watch;
  BodyIndex& index = scene.index;
  const GroupTable& table = index.update();
  const GroupSet involved = table.partners_of(table.in_use());
  index.place_unshared(involved);

  std::size_t mover_count = 0;
  for_each_group(involved & table.movers(),
                 [&](std::size_t group) { mover_count += index.boxes(group).count; });
  swept_.reset(mover_count);
  constexpr std::size_t movers_per_worker = 16384;
  BoxGroups movers;
  std::size_t kept = 0;
  for_each_group(involved & table.movers(), [&](std::size_t group) {
    const NumberedBoxes boxes = index.boxes(group);
    const std::size_t first = kept;
    const BasicBoxColumns<float> swept = swept_.columns_from(first);
    scene.context.team.share(boxes.count, movers_per_worker, [&](Range range) {
      scene.context.kernels.sweep_boxes(boxes, motions, range, swept);
      std::copy(boxes.ids + range.begin, boxes.ids + range.end, swept_.ids() + first + range.begin);
    });
    kept += scene.region ? 0 : boxes.count;
    for (std::size_t i = first; scene.region && i < first + boxes.count; ++i) {
      if (scene.is_active(swept_.box(i))) swept_.set(kept++, swept_.box(i), swept_.ids()[i]);
    }
    movers.add({.index = without_index(slice_of(swept_.view(), {first, kept})),
                .layers = table.layers(group)});
  });
  phases.place_seconds += watch.lap();

  BoxGroups statics;
  for_each_group(involved & table.statics(), [&](std::size_t group) {
    statics.add({.index = index.view(group), .layers = table.layers(group), .is_static = true});
  });
  finder.find_pairs(
      {.fresh = movers.all(), .settled = statics.all(), .layers = scene.bodies.layers.data()},
      candidates_);
  if (scene.region) {
    const auto counts = [&](std::uint32_t body) {
      return scene.bodies.roles[body] == Role::moving_body || scene.is_active(index.box_of(body));
    };
    keep_pairs(candidates_, [&](Pair pair) { return counts(pair.a) && counts(pair.b); });
  }
  phases.broad_seconds += watch.lap();
  return candidates_;
}

std::span<const Impact> Sweeper::sweep(const Scene& scene, float dt, SweptSearch& search,
                                       PairFinder& finder, Stats& phases) {
  Stopwatch watch;
  work_out_motions(scene.bodies, dt, motions_);
  phases.place_seconds += watch.lap();
  PairList& candidates = search.find_candidates(scene, motions_.data(), finder, phases);
  watch.lap();

  // Sorting first also lets the tests read the bodies nearly in the order of memory.
  candidates.sort();
  phases.contact_seconds += watch.lap();

  const Team& team = scene.context.team;
  const PlacedBodies placed = scene.index.placed();
  const std::size_t count = candidates.size();
  times_.reset(count);
  team.for_blocks(team.workers_for(count, 1024), count, max_candidates,
                  [&](Range range, std::size_t /*worker*/) {
                    sweep_candidates(scene.context.kernels, placed, motions_.data(),
                                     {&candidates[range.begin], range.end - range.begin},
                                     &times_[range.begin]);
                  });

  const auto is_hit = [](float t) { return t <= 1; };
  impacts_.reset(static_cast<std::size_t>(std::count_if(times_.begin(), times_.end(), is_hit)));
  // Every candidate is written and only a hit is kept, which uses the slack at the buffer's end.
  Impact* next = impacts_.data();
  for (std::size_t i = 0; i < count; ++i) {
    *next = {.a = scene.bodies.id_of(candidates[i].a),
             .b = scene.bodies.id_of(candidates[i].b),
             .t = times_[i]};
    next += is_hit(times_[i]) ? 1 : 0;
  }
  phases.narrow_seconds += watch.lap();
  return {impacts_.data(), impacts_.size()};
}

}  // namespace graze::detail
