#include "motion/first_courses.hpp"

#include <string>

#include "checks.hpp"
#include "motion/surroundings.hpp"
#include "narrowphase/buckets.hpp"
#include "runtime/stopwatch.hpp"

namespace graze::detail::motion {
namespace {

/// Looking up one body's new course takes about as long as searching this many from scratch.
constexpr std::size_t cost_of_a_new_course = 20;

}  // namespace

void FirstCourses::search(float dt) {
  Stopwatch watch;
  BodyIndex& index = scene_.index;
  const GroupTable& table = index.update();
  dt_ = dt;
  is_near_the_limit_ = false;
  has_grid_ = false;
  sociable_ = table.partners_of(table.movers()) & table.movers();
  layers_ = {};
  for_each_group(table.movers(), [&](std::size_t group) { layers_.add(table.layers(group)); });
  all_meet_ = all_meet(layers_, layers_);

  const GroupSet involved = table.partners_of(table.in_use());
  index.place_unshared(involved & table.statics());
  for_each_group(table.movers(), [&](std::size_t group) {
    // Bodies that meet nothing need only their range checked, and any shape will do for that.
    const bool as_circles =
        !has_group(involved, group) || index.has_only_centred_circles(only_group(group));
    if (!as_circles) index.place_unshared(only_group(group));
    BoxBuffers& boxes = index.lend_boxes(group);
    boxes_[group] = &boxes;
    scene_.context.team.share(boxes.size(), 16384,
                              [&](Range range) { bound(boxes, range, as_circles); });
  });
  require_motions();
  pipeline_.phases.place_seconds += watch.lap();

  find_candidates(involved);
  pipeline_.phases.broad_seconds += watch.lap();
  if (index.has_only_centred_circles(involved & table.movers())) drop_circles_that_miss();
  pipeline_.phases.narrow_seconds += watch.lap();
}

void FirstCourses::bound(BoxBuffers& boxes, Range range, bool are_circles) {
  if (!scene_.context.kernels.bound_courses(columns(), boxes.ids(), range, are_circles,
                                            max_coordinate / 2, boxes.columns())) {
    is_near_the_limit_ = true;
  }
}

void FirstCourses::require_motions() {
  if (!is_near_the_limit_) return;
  for (std::uint32_t body = 0; body < bodies_.slot_count(); ++body) {
    if (bodies_.roles[body] != Role::moving_body) continue;
    const Vec2 motion{bodies_.velocities[body].x * dt_, bodies_.velocities[body].y * dt_};
    if (in_range(motion.x) && in_range(motion.y)) continue;
    require_coordinate("the displacement of body " + std::to_string(body), motion);
  }
}

void FirstCourses::find_candidates(GroupSet groups) {
  BodyIndex& index = scene_.index;
  const GroupTable& table = index.groups();
  BoxGroups movers;
  if (scene_.region) active_.reset(bodies_.count());
  std::size_t active_count = 0;
  for_each_group(groups & table.movers(), [&](std::size_t group) {
    IndexView view = without_index(index.boxes(group));
    if (scene_.region) {
      const std::size_t first = active_count;
      for_items_in_box(
          scene_.context.kernels, view, *scene_.region,
          [&](std::uint32_t body, const Box& box) { active_.set(active_count++, box, body); });
      view.boxes = slice_of(active_.view(), {first, active_count});
    }
    movers.add({.index = view, .layers = table.layers(group)});
  });
  BoxGroups statics;
  for_each_group(groups & table.statics(), [&](std::size_t group) {
    statics.add({.index = index.view(group), .layers = table.layers(group), .is_static = true});
  });
  pipeline_.finder.find_pairs(
      {.fresh = movers.all(), .settled = statics.all(), .layers = bodies_.layers.data()},
      candidates_);
  if (!scene_.region) return;
  keep_pairs(candidates_, [&](Pair pair) {
    return scene_.is_active(index.box_of(pair.a)) && scene_.is_active(index.box_of(pair.b));
  });
}

void FirstCourses::drop_circles_that_miss() {
  const bool has_statics = scene_.index.groups().statics() != 0;
  flags_.reset(candidates_.size());
  scene_.context.team.share(candidates_.size(), 4096, [&](Range range) {
    scene_.context.kernels.circles_may_meet(columns(), candidates_.data(), range, flags_.data());
    for (std::size_t i = range.begin; has_statics && i < range.end; ++i) {
      const auto [a, b] = candidates_[i];
      if (bodies_.roles[a] == Role::static_body || bodies_.roles[b] == Role::static_body) {
        flags_[i] = 1;
      }
    }
  });
  keep_flagged(candidates_, flags_, candidates_);
}

void FirstCourses::find_touching(PairList& touching) {
  Stopwatch watch;
  const KernelTable& kernels = scene_.context.kernels;
  const Team& team = scene_.context.team;
  const PlacedBodies placed = scene_.index.placed();
  const std::size_t count = candidates_.size();
  flags_.reset(count);
  team.for_blocks(team.workers_for(count, 1024), count, max_candidates,
                  [&](Range range, std::size_t /*worker*/) {
                    test_candidates(kernels, placed,
                                    {&candidates_[range.begin], range.end - range.begin},
                                    &flags_[range.begin]);
                  });
  keep_flagged(candidates_, flags_, touching);
  if (scene_.region) {
    keep_pairs(touching, [&](Pair pair) {
      return scene_.is_active(placed[pair.a].bounds(kernels)) &&
             scene_.is_active(placed[pair.b].bounds(kernels));
    });
  }
  pipeline_.phases.narrow_seconds += watch.lap();
}

/// The candidates of the old courses stay, since a needless one does no harm.
void FirstCourses::follow(std::span<const std::uint32_t> changed) {
  if (changed.empty()) return;
  BodyIndex& index = scene_.index;
  std::size_t movers = 0;
  for_each_group(index.groups().movers(),
                 [&](std::size_t group) { movers += index.boxes(group).count; });
  if (changed.size() * cost_of_a_new_course > movers) return search(dt_);

  scene_.context.team.share(changed.size(), 1024, [&](Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i) bound_one(changed[i]);
  });
  require_motions();
  build_grid();
  for (Follower& follower : followers_.all()) follower.candidates.clear();
  followers_.run(changed.size(), 256, [&](Follower& follower, Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i) add_candidates_of(changed[i], follower);
  });
  for (const Follower& follower : followers_.all()) {
    storage_of(candidates_).append(follower.candidates.data(), follower.candidates.size());
  }
}

void FirstCourses::bound_one(std::uint32_t body) {
  BoxBuffers& boxes = *boxes_[scene_.index.group_of(body)];
  const std::size_t member = scene_.index.member_number(body);
  const PlacedShape shape = shape_at(scene_, body, bodies_.position(body));
  boxes.set_box(member, shape.bounds(scene_.context.kernels));
  bound(boxes, {member, member + 1}, false);
}

void FirstCourses::add_candidates_of(std::uint32_t body, Follower& follower) const {
  const Box box = scene_.index.box_of(body);
  if (!scene_.is_active(box)) return;
  const auto add = [&](std::uint32_t other) {
    follower.candidates.push_back({std::min(body, other), std::max(body, other)});
  };
  const GroupTable& table = scene_.index.groups();
  scene_.index.for_each_in(
      box, table.statics() & table.meeting(bodies_.layers[body]),
      [&](std::uint32_t other, const Box& bounds) {
        if (scene_.is_active(bounds) && meet(bodies_.layers[body], bodies_.layers[other]))
          add(other);
      });
  follower.found.clear();
  if (has_neighbours(body)) grid_.find(box, follower.found);
  for (const std::uint32_t other : follower.found) {
    if (other != body && can_pair(body, other)) add(other);
  }
}

void FirstCourses::build_grid() {
  if (!has_grid_) grid_.build(scene_, sociable_);
  has_grid_ = true;
}

}  // namespace graze::detail::motion
