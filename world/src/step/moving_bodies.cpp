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

/// A force is steady if the game added it before this step and before the last as well, as it does
/// with gravity or steering. A single blow is not.
SteadyForce steady_force(Vec2 before, Vec2 added) {
  const Vec2 mean = mean_force(before, added);
  const float length = std::sqrt(square_of(mean));
  const float size =
      std::sqrt(std::min(square_of(added), square_of(before) / (latest_share * latest_share)));
  if (length == 0 || size == 0) return {};
  return {{mean.x / length, mean.y / length}, size};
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

void MovingBodies::gather(float dt) {
  BodyIndex& index = scene_.index;
  const GroupTable& table = index.update();
  const Team& team = scene_.context.team;
  dt_ = dt;
  is_near_the_limit_ = false;
  bodies_.reset(scene_.bodies.slot_count());
  flags_.reset(scene_.bodies.slot_count());
  add_history_slots();

  std::size_t count = 0;
  for_each_group(table.movers(), [&](std::size_t group) {
    ranges_[group] = {count, count + index.boxes(group).count};
    count = ranges_[group].end;
  });
  boxes_.reset(count);
  remembered_.reserve(count);
  chunks_.resize(1);
  chunks_[0] = {};

  const GroupSet involved = table.partners_of(table.in_use());
  index.place_unshared(involved & table.statics());
  for_each_group(table.movers(), [&](std::size_t group) {
    // Bodies that meet nothing need only their range checked, and any shape will do for that.
    const bool as_circles =
        !has_group(involved, group) || index.has_only_centred_circles(only_group(group));
    if (as_circles) {
      index.lend_boxes(group);
    } else {
      index.place_unshared(only_group(group));
    }
    const auto [first, end] = ranges_[group];
    chunk_starts_.reset((end - first + bodies_per_task - 1) / bodies_per_task);
    team.share(end - first, bodies_per_task, [&](Range members) {
      chunk_starts_[members.begin / bodies_per_task] = copy_members(group, members, as_circles);
    });
    if (as_circles) return;
    chunks_.resize(counts_to_starts(chunk_starts_.data(), chunk_starts_.size(),
                                    static_cast<std::uint32_t>(chunks_.size())));
    team.share(end - first, bodies_per_task, [&, start = first](Range members) {
      copy_vertices({start + members.begin, start + members.end},
                    chunk_starts_[members.begin / bodies_per_task]);
    });
  });

  if (!is_near_the_limit_) return;
  for (const std::uint32_t body : all()) {
    const Vec2 motion{bodies_[body].velocity.x * dt, bodies_[body].velocity.y * dt};
    if (in_range(motion.x) && in_range(motion.y)) continue;
    require_coordinate("the displacement of body " + std::to_string(body), motion);
  }
}

std::uint32_t MovingBodies::copy_members(std::size_t group, Range members, bool as_circles) {
  // A store of a byte could change any pointer, so they are all copied first.
  const BodyStore& store = scene_.bodies;
  const NumberedBoxes placed = scene_.index.boxes(group);
  const Form* const forms = scene_.index.placed().forms;
  const Origin* const origins = store.origins.data();
  const Vec2* const velocities = store.velocities.data();
  const BodyStore::Traits* const all_traits = store.traits.data();
  const std::uint32_t* const generations = store.generations.data();
  const History* const histories = history_.data();
  StepBody* const bodies = bodies_.data();
  std::uint8_t* const all_flags = flags_.data();
  const BasicBoxColumns<float> courses = boxes_.columns_from(ranges_[group].begin);
  const float dt = dt_;
  const std::uint32_t last_stamp = 2 * steps_;

  std::uint32_t chunks = 0;
  float largest = 0;
  for (std::size_t member = members.begin; member < members.end; ++member) {
    const std::uint32_t index = placed.ids[member];
    const float x = origins[index].x;
    const float y = origins[index].y;
    const float radius = origins[index].radius;
    const Vec2 velocity = velocities[index];
    const BodyStore::Traits& traits = all_traits[index];
    const Box box = as_circles ? grown({x, y, x, y}, radius) : box_at(placed.boxes, member);
    const float thickness = std::min(box.max_x - box.min_x, box.max_y - box.min_y);
    const float slop = slop_of(box, {x, y});
    const bool has_vertices = !as_circles && forms[index] != Form::centred_circle;
    const std::uint32_t vertex_count =
        has_vertices ? vertex_count_of(scene_.shapes[traits.shape]) : 1;
    chunks += has_vertices ? chunks_for(vertex_count) : 0;

    const History& history = histories[index];
    const bool is_dynamic = store.is_dynamic(index);
    const bool is_plain = is_dynamic && vertex_count != 0 && !traits.is_one_way;
    const bool is_known = is_dynamic && (history.stamp & ~1U) == last_stamp &&
                          history.generation == generations[index];
    const bool was_crowded = is_known && history.stamp % 2 != 0;
    const Vec2 added{velocity.x - history.velocity.x, velocity.y - history.velocity.y};
    const SteadyForce force =
        is_known && added != Vec2{} ? steady_force(history.force, added) : SteadyForce{};
    const float margin = was_crowded ? thickness * margin_share : 0;

    StepBody& body = bodies[index];
    body.position = {x, y};
    body.velocity = velocity;
    body.duration = dt;
    // Two shapes with no area could cross without ever being a slop deep in each other.
    body.radius = vertex_count <= 2 || thickness == 0 ? std::max(radius, 2 * slop) : radius;
    body.thickness = thickness;
    body.slop = slop;
    body.margin = margin;
    body.restitution = traits.restitution;
    body.rest_speed = steps_to_rest * force.size;
    body.mass = traits.mass;
    body.force = force.direction;
    body.first_chunk = 0;
    body.vertex_count = vertex_count;
    const bool is_calm = was_crowded && is_plain && is_settled(body);
    all_flags[index] =
        static_cast<std::uint8_t>((is_dynamic ? dynamic : 0) | (is_plain ? plain : 0) |
                                  (is_known ? known : 0) | (is_calm ? settled | in_contact : 0));

    const Vec2 motion{velocity.x * dt, velocity.y * dt};
    const float travel = std::fabs(motion.x) + std::fabs(motion.y);
    const float room = margin + 4 * slop + travel * 0x1p-20F;
    // There is no branch on the motion's sign, which is a coin toss.
    const Vec2 half{motion.x / 2, motion.y / 2};
    courses.min_x[member] = box.min_x + ((half.x - std::fabs(half.x)) - room);
    courses.min_y[member] = box.min_y + ((half.y - std::fabs(half.y)) - room);
    courses.max_x[member] = box.max_x + ((half.x + std::fabs(half.x)) + room);
    courses.max_y[member] = box.max_y + ((half.y + std::fabs(half.y)) + room);
    largest = std::max(largest, slop * 0x1p21F + travel);
  }
  std::copy(placed.ids + members.begin, placed.ids + members.end,
            boxes_.ids() + ranges_[group].begin + members.begin);
  if (largest > max_coordinate / 2) is_near_the_limit_ = true;
  return chunks;
}

void MovingBodies::copy_vertices(Range places, std::uint32_t first_chunk) {
  const PlacedBodies placed = scene_.index.placed();
  for (const std::uint32_t index : all().subspan(places.begin, places.end - places.begin)) {
    StepBody& body = bodies_[index];
    if (placed.forms[index] == Form::centred_circle || body.vertex_count == 0) continue;
    const Placement& placement = placed.placements[index];
    const EdgeColumns edges = scene_.shapes.outline(placement.shape).edges;
    const Pose pose{.position = {}, .turn = placement.pose.turn, .scale = placement.pose.scale};
    const bool is_capsule = placed.forms[index] == Form::capsule;
    body.first_chunk = first_chunk;
    first_chunk += chunks_for(body.vertex_count);
    std::uint32_t vertex = 0;
    for (VertexChunk* chunk = &chunks_[body.first_chunk]; vertex < body.vertex_count; ++chunk) {
      for (std::uint32_t k = 0; k < VertexChunk::size; ++k, ++vertex) {
        const std::uint32_t i = std::min(vertex, body.vertex_count - 1);
        const Vec2 local =
            is_capsule && i == 1 ? Vec2{edges.bx[0], edges.by[0]} : Vec2{edges.ax[i], edges.ay[i]};
        const Vec2 turned = place(local, pose);
        chunk->x[k] = turned.x;
        chunk->y[k] = turned.y;
      }
    }
  }
}

void MovingBodies::require_ends() const {
  if (!is_near_the_limit_) return;
  for (const std::uint32_t body : all())
    motion::require_result("position", body, rounded(end_of(body)));
}

void MovingBodies::commit() {
  BodyStore& store = scene_.bodies;
  const std::span<const std::uint32_t> moved = all();
  const std::uint32_t stamp = 2 * ++steps_;
  remembered_.clear();
  remembered_.append(moved.data(), moved.size());
  scene_.context.team.share(moved.size(), 2 * bodies_per_task, [&](Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i) {
      const std::uint32_t body = moved[i];
      Origin& origin = store.origins[body];
      const Vec2 given = store.velocities[body];
      // A body that met nothing is not read from its copy, which saves a cache miss.
      Real2 end = widen({origin.x, origin.y}) + widen(given) * dt_;
      Vec2 velocity = given;
      if ((flags_[body] & (in_contact | near_wall | struck)) != 0) {
        // Adding zero turns -0 into 0, since the lanes of processors differ in which they give.
        end = end_of(body) + Real2{};
        velocity = {bodies_[body].velocity.x + 0.0F, bodies_[body].velocity.y + 0.0F};
      }
      History& history = history_[body];
      const Vec2 added{given.x - history.velocity.x, given.y - history.velocity.y};
      history.force = is(body, known) ? mean_force(history.force, added) : Vec2{};
      history.velocity = velocity;
      history.generation = store.generations[body];
      history.stamp = stamp + std::uint32_t{is(body, crowded)};
      store.velocities[body] = velocity;
      origin.x = static_cast<float>(end.x);
      origin.y = static_cast<float>(end.y);
    }
  });
  store.mark_all_moved();
}

void MovingBodies::add_history_slots() {
  const std::size_t before = history_.size();
  history_.resize(scene_.bodies.slot_count());
  if (history_.size() > before) std::fill(history_.begin() + before, history_.end(), History{});
}

void MovingBodies::get_memory(Buffer<BodyMemory>& memory) const {
  memory.reset(remembered_.size());
  std::transform(remembered_.begin(), remembered_.end(), memory.begin(), [&](std::uint32_t body) {
    const History& history = history_[body];
    return BodyMemory{
        {body, history.generation}, history.velocity, history.force, history.stamp % 2};
  });
  const auto by_index = [](const BodyMemory& p, const BodyMemory& q) { return p.id < q.id; };
  if (!std::is_sorted(memory.begin(), memory.end(), by_index)) {
    std::sort(memory.begin(), memory.end(), by_index);
  }
}

void MovingBodies::reserve_for(const Buffer<BodyMemory>& memory) {
  remembered_.reserve(memory.size());
  add_history_slots();
}

void MovingBodies::set_memory(const Buffer<BodyMemory>& memory) {
  const std::uint32_t stamp = 2 * ++steps_;
  remembered_.clear();
  for (const BodyMemory& body : memory) {
    history_[body.id.index] = {body.velocity, body.force, body.id.generation,
                               stamp + body.was_crowded % 2};
    remembered_.push_back(body.id.index);
  }
}

}  // namespace graze::detail
