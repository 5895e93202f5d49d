#include "step/moving_bodies.hpp"

#include "checks.hpp"
#include "collide/convex.hpp"
#include "counting_sort.hpp"

namespace graze::detail {
namespace {

constexpr std::size_t bodies_per_task = 4096;
/// A crowded body's margin, as a share of its thickness.
constexpr float margin_share = 1.0F / 16;
/// The weight of the latest step in the running mean of a force.
constexpr float latest_share = 0.25F;

float square_of(Vec2 v) { return v.x * v.x + v.y * v.y; }

Vec2 change_of(Vec2 from, Vec2 to) { return {to.x - from.x, to.y - from.y}; }

Vec2 mean_force(Vec2 before, Vec2 added) {
  if (added == Vec2{}) return {};
  return {before.x + (added.x - before.x) * latest_share,
          before.y + (added.y - before.y) * latest_share};
}

struct SteadyForce {
  /// A unit vector, or zero.
  Vec2 direction{};
  /// The speed that it adds in a step.
  float size = 0;
};

/// A force is steady if the game added it before this step, and added some the same way before, as
/// it does with gravity or steering. A single blow is not.
SteadyForce steady_force(Vec2 before, Vec2 added) {
  const float agreement = added.x * before.x + added.y * before.y;
  const Vec2 mean = mean_force(before, added);
  const float length = std::sqrt(square_of(mean));
  const float size = std::sqrt(square_of(added));
  if (agreement <= 0 || length == 0 || size == 0) return {};
  return {{mean.x / length, mean.y / length}, std::min(size, agreement / size / latest_share)};
}

bool is_settled(const StepBody& body) {
  const float square = square_of(body.velocity);
  const float slow = fast_share * body.thickness;
  return square * body.duration * body.duration <= slow * slow &&
         (body.restitution == 0 || square <= body.rest_speed * body.rest_speed);
}

std::uint32_t vertex_count_of(const ShapeInfo& shape) {
  const std::uint32_t edges = shape.outline.edge_count;
  if (!shape.convex || edges > max_convex_vertices) return 0;
  if (shape.outline.solid) return edges;
  return is_circle(shape.form) ? 1 : 2;
}

std::uint32_t chunks_for(std::uint32_t vertices) {
  return (vertices + VertexChunk::size - 1) / VertexChunk::size;
}

}  // namespace

void MovingBodies::start(float dt) {
  BodyIndex& index = scene_.index;
  const GroupTable& table = index.update();
  dt_ = dt;
  extremes_.clear();
  bodies_.reset(scene_.bodies.slot_count());
  flags_.reset(scene_.bodies.slot_count());
  history_.resize(scene_.bodies.slot_count());

  std::size_t count = 0;
  for_each_group(table.movers(), [&](std::size_t group) {
    ranges_[group] = {count, count + index.boxes(group).count};
    count = ranges_[group].end;
  });
  boxes_.reset(count);
  remembered_.reserve(count);
  chosen_.reset(count);
  copied_.clear();
  chunks_.resize(1);
  chunks_[0] = {};

  const GroupSet involved = table.partners_of(table.in_use());
  index.place_unshared(involved & table.statics());
  for_each_group(table.movers(), [&](std::size_t group) {
    // Bodies that meet nothing need only their range checked, and any shape will do for that.
    bound_trajectories(
        group, !has_group(involved, group) || index.has_only_centred_circles(only_group(group)));
  });
  TrajectoryExtremes extremes{.bounds = no_box, .size = 0, .area = 0};
  for (const auto& [bounds, size, area] : extremes_) {
    extremes = {joined(extremes.bounds, bounds), std::max(extremes.size, size),
                std::max(extremes.area, area)};
  }
  is_near_the_limit_ = extremes.size > max_coordinate / 2;
  for (const std::uint32_t body : is_near_the_limit_ ? all() : all().first(0)) {
    const Vec2 motion{scene_.bodies.velocities[body].x * dt, scene_.bodies.velocities[body].y * dt};
    if (in_range(motion.x) && in_range(motion.y)) continue;
    require_coordinate("the displacement of body " + std::to_string(body), motion);
  }

  const auto is_still_there = [&](std::uint32_t body) {
    return body < history_.size() && scene_.bodies.roles[body] == Role::moving_body &&
           has_group(involved, index.group_of(body)) &&
           history_[body].generation == scene_.bodies.generations[body];
  };
  std::uint32_t* const end =
      std::copy_if(remembered_.begin(), remembered_.end(), chosen_.begin(), is_still_there);
  for (const std::uint32_t body : std::span(chosen_.begin(), end)) flags_[body] = known;
  copy_all({chosen_.begin(), end});
  find_far_flyers(extremes, involved);
}

void MovingBodies::find_far_flyers(const TrajectoryExtremes& extremes, GroupSet involved) {
  // If the bodies were spread evenly, a box of this area would hold so many.
  constexpr double bodies_in_box = 256;
  const BodyStore& store = scene_.bodies;
  const Box& all_bounds = extremes.bounds;
  const double least_area = (double{all_bounds.max_x} - all_bounds.min_x) *
                            (double{all_bounds.max_y} - all_bounds.min_y) * bodies_in_box /
                            static_cast<double>(store.count());
  far_flyers_.clear();
  if (!(extremes.area > least_area)) return;
  for (const std::uint32_t body : all()) {
    const Vec2 motion{store.velocities[body].x * dt_, store.velocities[body].y * dt_};
    // It is the dynamic bodies that look out for a kinematic one, so that keeps its box.
    const bool looks_ahead = store.is_dynamic(body) || store.traits[body].is_sensor;
    if (std::fabs(motion.x * motion.y) <= least_area || !looks_ahead ||
        !has_group(involved, scene_.index.group_of(body)))
      continue;
    const Box start = scene_.index.placed()[body].bounds(scene_.context.kernels);
    if (taxicab_length(widen(motion)) <=
        4 * ((start.max_x - start.min_x) + (start.max_y - start.min_y)))
      continue;
    copy(body);
    mark(body, far_flying);
    boxes_.set_box(place_of(body), grown(start, 4 * bodies_[body].slop));
    far_flyers_.push_back(body);
  }
  std::sort(far_flyers_.begin(), far_flyers_.end());
}

void MovingBodies::bound_trajectories(std::size_t group, bool are_circles) {
  BodyIndex& index = scene_.index;
  if (are_circles) {
    index.order_circles(group);
  } else {
    index.place_unshared(only_group(group));
  }
  const NumberedBoxes placed = index.boxes(group);
  const std::size_t first = ranges_[group].begin;
  constexpr std::size_t grain = 4 * bodies_per_task;
  const std::size_t first_task = extremes_.size();
  extremes_.resize(first_task + (placed.count + grain - 1) / grain);
  scene_.context.team.share(placed.count, grain, [&](Range range) {
    extremes_[first_task + range.begin / grain] = scene_.context.kernels.bound_trajectories(
        columns(are_circles), placed, range, boxes_.columns_from(first));
    std::copy(placed.ids + range.begin, placed.ids + range.end, boxes_.ids() + first + range.begin);
    for (std::size_t i = range.begin; i < range.end; ++i) flags_[placed.ids[i]] = 0;
  });
}

template <class Choose>
std::span<const std::uint32_t> MovingBodies::choose(std::span<const std::uint32_t> bodies,
                                                    Choose is_chosen) {
  std::uint32_t* next = chosen_.data();
  for (const std::uint32_t body : bodies) {
    *next = body;
    next += std::size_t{is_chosen(body)};
  }
  return {chosen_.data(), next};
}

std::span<const std::uint32_t> MovingBodies::list(Flag flag) {
  return choose({copied_.data(), copied_.size()}, [=, flags = flags_.data()](std::uint32_t body) {
    return (flags[body] & flag) != 0;
  });
}

void MovingBodies::copy_wanted() {
  copy_all(
      choose(all(), [flags = flags_.data()](std::uint32_t body) { return flags[body] == wanted; }));
}

void MovingBodies::copy(std::uint32_t body) {
  if (is(body, copied)) return;
  copied_.push_back(body);
  const auto first_chunk = static_cast<std::uint32_t>(chunks_.size());
  chunks_.resize(first_chunk + copy_fields({&body, 1}));
  if (chunks_.size() != first_chunk) copy_vertices({&body, 1}, first_chunk);
}

void MovingBodies::copy_all(std::span<const std::uint32_t> bodies) {
  const Team& team = scene_.context.team;
  const auto some = [=](Range range) {
    return bodies.subspan(range.begin, range.end - range.begin);
  };
  copied_.append(bodies.data(), bodies.size());
  chunk_starts_.reset((bodies.size() + bodies_per_task - 1) / bodies_per_task);
  team.share(bodies.size(), bodies_per_task, [&](Range range) {
    chunk_starts_[range.begin / bodies_per_task] = copy_fields(some(range));
  });
  const auto before = static_cast<std::uint32_t>(chunks_.size());
  chunks_.resize(counts_to_starts(chunk_starts_.data(), chunk_starts_.size(), before));
  if (chunks_.size() == before) return;
  team.share(bodies.size(), bodies_per_task, [&](Range range) {
    copy_vertices(some(range), chunk_starts_[range.begin / bodies_per_task]);
  });
}

std::uint32_t MovingBodies::copy_fields(std::span<const std::uint32_t> bodies) {
  const BodyStore& store = scene_.bodies;
  const Form* const forms = scene_.index.placed().forms;
  std::uint32_t chunks = 0;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const std::uint32_t later = bodies[std::min(i + 12, bodies.size() - 1)];
    prefetch(later);
    if (is(later, known)) GRAZE_PREFETCH(&history_[later]);
    const std::uint32_t index = bodies[i];
    const auto [x, y, radius, unused] = store.origins[index];
    const Vec2 velocity = store.velocities[index];
    const BodyStore::Traits& traits = store.traits[index];
    const bool has_vertices = forms[index] != Form::centred_circle;
    const Box box = has_vertices ? scene_.index.box_of(index) : grown({x, y, x, y}, radius);
    const float thickness = std::min(box.max_x - box.min_x, box.max_y - box.min_y);
    const float slop = slop_of(box, {x, y});
    const std::uint32_t vertex_count =
        has_vertices ? vertex_count_of(scene_.shapes[traits.shape]) : 1;
    chunks += has_vertices ? chunks_for(vertex_count) : 0;

    const History& history = history_[index];
    const bool is_dynamic = store.is_dynamic(index);
    const bool is_plain = is_dynamic && vertex_count != 0 && !traits.is_one_way;
    const bool is_known = is(index, known);
    const bool was_crowded = is_known && is_dynamic && history.was_crowded != 0;
    const SteadyForce force =
        is_known && is_dynamic ? steady_force(history.force, change_of(history.velocity, velocity))
                               : SteadyForce{};

    // A whole StepBody would be built on the stack, and copying that stalls.
    StepBody& body = bodies_[index];
    body.position = {x, y};
    body.velocity = velocity;
    body.duration = dt_;
    // Two shapes with no area could cross without ever being a slop deep in each other.
    body.radius = vertex_count <= 2 || thickness == 0 ? std::max(radius, 2 * slop) : radius;
    body.thickness = thickness;
    body.slop = slop;
    body.margin = was_crowded ? thickness * margin_share : 0;
    body.restitution = traits.restitution;
    body.rest_speed = steps_to_rest * force.size;
    body.mass = traits.mass;
    body.force = force.direction;
    body.first_chunk = 0;
    body.vertex_count = vertex_count;

    const bool is_calm = was_crowded && is_plain && is_settled(body);
    flags_[index] = static_cast<std::uint16_t>(
        copied | (is_dynamic ? dynamic : 0) | (is_plain ? plain : 0) | (is_known ? known : 0) |
        (was_crowded ? has_margin : 0) | (is_calm ? settled | in_contact : 0));
    if (!was_crowded) continue;
    const std::size_t place = place_of(index);
    boxes_.set_box(place, grown(boxes_.box(place), body.margin));
  }
  return chunks;
}

void MovingBodies::copy_vertices(std::span<const std::uint32_t> bodies, std::uint32_t first_chunk) {
  const PlacedBodies placed = scene_.index.placed();
  for (const std::uint32_t index : bodies) {
    StepBody& body = bodies_[index];
    if (placed.forms[index] == Form::centred_circle || body.vertex_count == 0) continue;
    const Placement& placement = placed.placements[index];
    const EdgeColumns edges = scene_.shapes.outline(placement.shape).edges;
    const Pose pose{.position = {}, .turn = placement.pose.turn, .scale = placement.pose.scale};
    const std::uint32_t last = body.vertex_count - 1;
    const std::uint32_t count = chunks_for(body.vertex_count);
    body.first_chunk = first_chunk;
    for (std::uint32_t number = 0; number < count; ++number) {
      VertexChunk& chunk = chunks_[first_chunk++];
      Vec2 turned;
      for (std::uint32_t k = 0; k < VertexChunk::size; ++k) {
        const std::uint32_t i = number * VertexChunk::size + k;
        // The last vertex of a capsule is the only one that starts no edge.
        if (i <= last) {
          turned = place(
              last == 1 && i == 1 ? Vec2{edges.bx[0], edges.by[0]} : Vec2{edges.ax[i], edges.ay[i]},
              pose);
        }
        chunk.x[k] = turned.x;
        chunk.y[k] = turned.y;
      }
    }
  }
}

void MovingBodies::classify(std::span<const Pair> pairs, Buffer<PairFinding>& findings) const {
  findings.reset(pairs.size());
  scene_.context.team.share(pairs.size(), 2048, [&](Range range) {
    scene_.context.kernels.classify_pairs(view(), pairs.data(), range, findings.data());
  });
}

/// Where a body ends that meets nothing.
Vec2 MovingBodies::free_end_of(std::uint32_t body) const {
  const Vec2 start = scene_.bodies.position(body);
  const Vec2 velocity = scene_.bodies.velocities[body];
  return {start.x + velocity.x * dt_, start.y + velocity.y * dt_};
}

void MovingBodies::require_ends() const {
  if (!is_near_the_limit_) return;
  for (const std::uint32_t body : all())
    motion::require_result("position", body,
                           is(body, has_met) ? rounded(end_of(body)) : free_end_of(body));
}

void MovingBodies::commit() {
  BodyStore& store = scene_.bodies;
  const Team& team = scene_.context.team;
  // Every body is moved as if it had met nothing, and those that may have are then put right.
  team.share(all().size(), 8 * bodies_per_task, [&, moved = all()](Range range) {
    for (const std::uint32_t body : moved.subspan(range.begin, range.end - range.begin)) {
      const Vec2 end = free_end_of(body);
      store.origins[body].x = end.x;
      store.origins[body].y = end.y;
    }
  });
  const std::span<const std::uint32_t> bodies = list(static_cast<Flag>(has_met | known));
  team.share(bodies.size(), bodies_per_task, [&](Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i) {
      const std::uint32_t later = bodies[std::min(i + 12, range.end - 1)];
      GRAZE_PREFETCH(&bodies_[later]);
      GRAZE_PREFETCH_FOR_WRITE(&store.velocities[later]);
      if (is(later, is_watched)) GRAZE_PREFETCH_FOR_WRITE(&history_[later]);
      commit_copy(bodies[i]);
    }
  });
  remembered_.resize(bodies.size());
  const auto is_of_interest = [&](std::uint32_t body) {
    return is(body, dynamic) && is(body, is_watched) &&
           ((flags_[body] & (in_contact | hit_wall)) != 0 || history_[body].force != Vec2{});
  };
  const std::uint32_t* const end =
      std::copy_if(bodies.begin(), bodies.end(), remembered_.begin(), is_of_interest);
  remembered_.resize(static_cast<std::size_t>(end - remembered_.begin()));
  store.mark_all_moved();
}

void MovingBodies::commit_copy(std::uint32_t body) {
  BodyStore& store = scene_.bodies;
  // Adding zero turns -0 into 0, since the lanes of processors differ in which they give.
  const Vec2 velocity{bodies_[body].velocity.x + 0.0F, bodies_[body].velocity.y + 0.0F};
  const Vec2 given = std::exchange(store.velocities[body], velocity);
  if (is(body, has_met)) {
    const Vec2 end = rounded(end_of(body) + Real2{});
    store.origins[body].x = end.x;
    store.origins[body].y = end.y;
  }
  if (!is(body, is_watched)) return;
  History& history = history_[body];
  history.force =
      is(body, known) ? mean_force(history.force, change_of(history.velocity, given)) : Vec2{};
  history.velocity = velocity;
  history.generation = store.generations[body];
  history.was_crowded = std::uint32_t{is(body, crowded)};
}

void MovingBodies::get_memory(Buffer<BodyMemory>& memory) const {
  memory.reset(remembered_.size());
  std::transform(remembered_.begin(), remembered_.end(), memory.begin(), [&](std::uint32_t body) {
    const History& history = history_[body];
    return BodyMemory{
        {body, history.generation}, history.velocity, history.force, history.was_crowded};
  });
  const auto by_index = [](const BodyMemory& p, const BodyMemory& q) { return p.id < q.id; };
  if (!std::is_sorted(memory.begin(), memory.end(), by_index)) {
    std::sort(memory.begin(), memory.end(), by_index);
  }
}

void MovingBodies::reserve_for(const Buffer<BodyMemory>& memory) {
  remembered_.reserve(memory.size());
  history_.resize(scene_.bodies.slot_count());
}

void MovingBodies::set_memory(const Buffer<BodyMemory>& memory) {
  remembered_.clear();
  for (const BodyMemory& body : memory) {
    history_[body.id.index] = {body.velocity, body.force, body.id.generation, body.was_crowded};
    remembered_.push_back(body.id.index);
  }
}

}  // namespace graze::detail
