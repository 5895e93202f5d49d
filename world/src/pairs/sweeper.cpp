#include "pairs/sweeper.hpp"

#include <string>
#include <utility>

#include "checks.hpp"
#include "collide/buckets.hpp"
#include "compiler.hpp"
#include "pairs/touching_pairs.hpp"
#include "runtime/stopwatch.hpp"
#include "spatial/index/sample.hpp"

namespace graze::detail {
namespace {

/// A path is cut into steps of about this size, so that the box of each holds only a few bodies.
float path_step(const NumberedBoxes& boxes) {
  const Sample sample = take_sample(boxes);
  const double area = (sample.x.range + sample.x.size) * (sample.y.range + sample.y.size);
  const double spacing = std::sqrt(area / static_cast<double>(boxes.count));
  return static_cast<float>(2 * spacing + sample.x.size + sample.y.size + 0x1p-100);
}

/// A box around one of some equal parts of a box's motion.
Box box_of_step(const Box& start, Vec2 motion, std::size_t step, std::size_t steps) {
  const auto place = [&](std::size_t i) {
    const float t = static_cast<float>(i) / static_cast<float>(steps);
    return Box{start.min_x + motion.x * t, start.min_y + motion.y * t, start.max_x + motion.x * t,
               start.max_y + motion.y * t};
  };
  const float size = std::max({-start.min_x, -start.min_y, start.max_x, start.max_y}) +
                     std::fabs(motion.x) + std::fabs(motion.y);
  return grown(joined(place(step), place(step + 1)), size * 0x1p-21F);
}

/// Fills a column by body with `velocity * dt`. Throws for one that is out of range.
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

}  // namespace

void Sweeper::cut_long_paths(const Scene& scene, std::size_t first, float step,
                             std::size_t bodies) {
  const auto is_large = [=](BasicBoxColumns<float> boxes, std::size_t i) {
    return std::min(boxes.max_x[i] - boxes.min_x[i], boxes.max_y[i] - boxes.min_y[i]) > 3 * step;
  };
  const std::size_t end = swept_.size();
  const BasicBoxColumns<float> before = swept_.columns();
  std::uint32_t large = 0;
  for (std::size_t i = first; i < end; ++i) large += is_large(before, i) ? 1U : 0U;
  if (large == 0) return;

  // However many paths are long, their steps take no more memory than a few boxes for each body.
  const auto count = static_cast<float>(bodies);
  const float most_steps = std::min(4 * std::sqrt(count), 8 * count / static_cast<float>(large));
  for (std::size_t i = first; i < end; ++i) {
    if (!is_large(swept_.columns(), i)) continue;
    const std::uint32_t body = swept_.ids()[i];
    const Box start = scene.index.box_of(body);
    const Vec2 motion = motions_[body];
    const float size = std::max({step, start.max_x - start.min_x, start.max_y - start.min_y});
    const float slant = std::min(std::fabs(motion.x), std::fabs(motion.y));
    const auto steps = static_cast<std::size_t>(std::min(slant / size, most_steps));
    if (steps < 2) continue;
    const std::size_t last = swept_.size() - 1;
    swept_.resize(last + steps);
    for (std::size_t k = 0; k < steps; ++k)
      swept_.set(k == 0 ? i : last + k, box_of_step(start, motion, k, steps), body);
  }
}

void Sweeper::find_candidates(const Scene& scene, PairFinder& finder, Stats& phases) {
  Stopwatch watch;
  BodyIndex& index = scene.index;
  const GroupTable& table = index.update();
  const GroupSet involved = table.partners_of(table.in_use());
  index.place_unshared(involved);

  NumberedBoxes most{};
  std::size_t bodies = 0;
  for_each_group(involved, [&](std::size_t group) {
    bodies += index.boxes(group).count;
    if (index.boxes(group).count > most.count) most = index.boxes(group);
  });
  const float step = bodies > 2 * LazyIndex::most_without_index ? path_step(most) : INFINITY;

  constexpr std::size_t movers_per_worker = 16384;
  std::array<Range, max_groups> ranges;
  swept_.reset(0);
  for_each_group(involved & table.movers(), [&](std::size_t group) {
    const NumberedBoxes boxes = index.boxes(group);
    const std::size_t first = swept_.size();
    swept_.resize(first + boxes.count);
    const BasicBoxColumns<float> swept = swept_.columns_from(first);
    scene.context.team.share(boxes.count, movers_per_worker, [&](Range range) {
      scene.context.kernels.sweep_boxes(boxes, motions_.data(), range, swept);
      std::copy(boxes.ids + range.begin, boxes.ids + range.end, swept_.ids() + first + range.begin);
    });
    if (scene.region) {
      std::size_t kept = first;
      for (std::size_t i = first; i < swept_.size(); ++i) {
        if (scene.is_active(swept_.box(i))) swept_.set(kept++, swept_.box(i), swept_.ids()[i]);
      }
      swept_.resize(kept);
    }
    cut_long_paths(scene, first, step, bodies);
    ranges[group] = {first, swept_.size()};
  });
  BoxGroups movers;
  for_each_group(involved & table.movers(), [&](std::size_t group) {
    movers.add({.index = without_index(slice_of(swept_.view(), ranges[group])),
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
}

std::span<const Impact> Sweeper::sweep(const Scene& scene, float dt, PairFinder& finder,
                                       Stats& phases) {
  Stopwatch watch;
  work_out_motions(scene.bodies, dt, motions_);
  phases.place_seconds += watch.lap();
  find_candidates(scene, finder, phases);
  watch.lap();

  // Sorting first also lets the tests read the bodies nearly in the order of memory.
  candidates_.sort();
  Pair previous{};
  keep_pairs(candidates_, [&](Pair pair) {
    return (std::exchange(previous, pair) != pair) & (pair.a != pair.b);
  });
  phases.contact_seconds += watch.lap();

  const Team& team = scene.context.team;
  const PlacedBodies placed = scene.index.placed();
  const std::size_t count = candidates_.size();
  times_.reset(count);
  team.for_blocks(team.workers_for(count, 1024), count, max_candidates,
                  [&](Range range, std::size_t /*worker*/) {
                    sweep_candidates(scene.context.kernels, placed, motions_.data(),
                                     {&candidates_[range.begin], range.end - range.begin},
                                     &times_[range.begin]);
                  });

  const auto is_hit = [](float t) { return t <= 1; };
  impacts_.reset(static_cast<std::size_t>(std::count_if(times_.begin(), times_.end(), is_hit)));
  // Every candidate is written and only a hit is kept, which uses the slack at the buffer's end.
  Impact* next = impacts_.data();
  for (std::size_t i = 0; i < count; ++i) {
    *next = {.a = scene.bodies.id_of(candidates_[i].a),
             .b = scene.bodies.id_of(candidates_[i].b),
             .t = times_[i]};
    next += is_hit(times_[i]) ? 1 : 0;
  }
  phases.narrow_seconds += watch.lap();
  return {impacts_.data(), impacts_.size()};
}

}  // namespace graze::detail
