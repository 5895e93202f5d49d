#include "support/every_call.hpp"

#include "graze/graze.hpp"
#include "support/layouts.hpp"

namespace graze::test {
namespace {

Hash& operator<<(Hash& hash, const CastHit& hit) {
  return hash << hit.body.index << hit.t << hit.point << hit.normal;
}

/// The bodies' positions and velocities as columns.
struct CrowdColumns {
  std::vector<float> x, y, vx, vy, ones;

  explicit CrowdColumns(const Crowd& crowd) : ones(crowd.bodies.size(), 1) {
    for (const Body& body : crowd.bodies) {
      x.push_back(body.position.x);
      y.push_back(body.position.y);
      vx.push_back(body.velocity.x);
      vy.push_back(body.velocity.y);
    }
  }
};

void watch_edits(World& world, std::span<const BodyId> ids, const CrowdColumns& columns,
                 const Watcher& watch) {
  watch("set_positions", [&] { world.set_positions(ids, columns.y, columns.x); });
  watch("set_velocities", [&] { world.set_velocities(ids, columns.vx, columns.vy); });
  watch("set_position", [&] { world.set_position(ids[0], {1e-45F, 0}); });
  watch("set_velocity", [&] { world.set_velocity(ids[0], {1e-45F, 0}); });
  watch("set_angle", [&] { world.set_angle(ids[0], 1e-45F); });
  watch("set_body", [&] { world.set_body(ids[1], world.body(ids[0])); });
  watch("set_shape", [&] { world.set_shape(ids[1], world.shape(ids[2])); });
  watch("set_enabled", [&] { world.set_enabled(ids.first(8), true); });
  watch("remove_body", [&] { world.remove_body(world.add_body(world.shape(ids[0]))); });
  watch("set_active_region", [&] { world.set_active_region(Box{-9000, -9000, 9000, 9000}); });
}

void watch_families_and_snapshots(World& world, std::span<const BodyId> ids, Hash& hash,
                                  const Watcher& watch) {
  Snapshot snapshot;
  watch("attach", [&] {
    world.attach(ids[4], ids[5], {.position = {0.1F, 1e-45F}, .angle = 0.1F});
  });
  watch("snapshot", [&] { snapshot = world.snapshot(); });
  watch("set_position of a parent", [&] { world.set_position(ids[5], {0.7F, 0}); });
  watch("detach", [&] { world.detach(ids[4]); });
  watch("reading a child", [&] { hash << world.body(ids[4]).position; });
  watch("remove_shape", [&] { world.remove_shape(world.shape(ids[4])); });
  watch("clear", [&] { world.clear(); });
  watch("bytes and from_bytes", [&] { snapshot = Snapshot::from_bytes(snapshot.bytes()); });
  watch("restore", [&] { world.restore(snapshot); });
  watch("reading a child", [&] { hash << world.body(ids[4]).position; });
}

void watch_frame(World& world, std::span<const BodyId> ids, Hash& hash, const Watcher& watch) {
  watch("collide", [&] {
    BodyPairs pairs = world.collide();
    pairs.sort();
    for (const Pair pair : pairs.indices()) hash << pair.a << pair.b;
  });
  watch("contacts", [&] {
    for (const Contact& contact : world.contacts()) hash << contact.point << contact.depth;
  });
  watch("events", [&] {
    for (const BodyPair pair : world.events().began) hash << pair.a.index << pair.b.index;
  });
  watch("sweep", [&] {
    for (const Impact& impact : world.sweep(0.25F)) hash << impact.a.index << impact.t;
  });
  watch("step", [&] {
    world.step(0.25F);
    for (const BodyId id : ids) hash << world.body(id).position;
  });
  watch("stats", [&] { static_cast<void>(world.stats()); });
}

/// Asks about some bodies, each with its own shape and from its own place.
void watch_single_queries(World& world, std::span<const BodyId> ids, Hash& hash,
                          const Watcher& watch) {
  const auto watch_each = [&](const char* name, const std::function<void(BodyId, Body)>& call) {
    watch(name, [&] {
      for (const BodyId id : ids) call(id, world.body(id));
    });
  };
  std::vector<BodyId> found;
  std::vector<CastHit> hits;
  watch_each("query_point, query_box and query_shape", [&](BodyId id, Body body) {
    const Shape placed = place(world.geometry(world.shape(id)), transform_of(body));
    for (const BodyId other : world.query_point(body.position)) hash << other.index;
    for (const BodyId other : world.query_box(bounds(placed))) hash << other.index;
    world.query_shape(placed, found);
    for (const BodyId other : found)
      hash << other.index << std::uint32_t{world.touching(id, other)};
  });
  watch_each("cast_ray and cast_ray_all", [&](BodyId id, Body body) {
    const Ray ray{body.position, {body.position.x, body.velocity.y}};
    hash << world.cast_ray(ray, {.ignore = id}).value_or(CastHit{});
    world.cast_ray_all(ray, hits);
    for (const CastHit& hit : hits) hash << hit;
  });
  watch_each("cast_shape", [&](BodyId id, Body body) {
    hash << world.cast_shape(world.shape(id), transform_of(body), body.velocity, {.ignore = id})
                .value_or(CastHit{});
  });
  watch_each("nearest", [&](BodyId id, Body body) {
    hash << world.nearest(body.position, miss, {.ignore = id}).value_or(Nearest{}).distance;
  });
  watch_each("move_and_slide", [&](BodyId id, Body body) {
    if (body.enabled) hash << world.move_and_slide(id, body.velocity, {.snap = 1}).position;
  });
}

void watch_batch_queries(const World& world, const CrowdColumns& columns, Hash& hash,
                         const Watcher& watch) {
  const std::size_t count = columns.x.size();
  std::vector<float> to_x;
  to_x.reserve(count);
  for (const float x : columns.x) to_x.push_back(x + 9);
  const RayView rays{columns.x, columns.y, to_x, columns.y};
  std::vector<CastHit> hits(count);
  std::vector<std::uint8_t> blocked(count);
  std::vector<Nearest> nearest(count);
  std::vector<Match> matches;
  watch("cast_rays", [&] { world.cast_rays(rays, hits); });
  watch("rays_blocked", [&] { world.rays_blocked(rays, blocked); });
  watch("nearest_each", [&] { world.nearest_each(columns.x, columns.y, 9, nearest); });
  watch("query_circles", [&] {
    world.query_circles({columns.x, columns.y, columns.ones}, matches);
  });
  for (std::size_t i = 0; i < count; ++i) {
    hash << hits[i].t << std::uint32_t{blocked[i]} << nearest[i].distance;
  }
  for (const Match& match : matches) hash << match.query << match.body.index;
}

void watch_broadphase(std::size_t count, const Options& options, Hash& hash, const Watcher& watch) {
  const Boxes statics = make_layout("mixed_sizes", count, 1);
  const Boxes moving = make_layout("clustered", count, 2);
  Broadphase broadphase(options);
  PairList pairs;
  const auto add_pairs = [&] {
    pairs.sort();
    for (const Pair pair : pairs) hash << pair.a << pair.b;
  };
  watch("set_static", [&] { broadphase.set_static(statics.view()); });
  watch("find_pairs", [&] { broadphase.find_pairs(moving.view(), pairs); });
  watch("PairList::sort", add_pairs);
  watch("find_pairs_between",
        [&] { broadphase.find_pairs_between(statics.view(), moving.view(), pairs); });
  add_pairs();
}

}  // namespace

std::uint64_t watch_world_calls(const Crowd& crowd, const Options& options, const Watcher& watch) {
  const CrowdColumns columns(crowd);
  World world(options);
  std::vector<BodyId> ids;
  Hash hash;
  watch("add_shape and add_bodies", [&] { ids = crowd.add_to(world); });
  watch_frame(world, ids, hash, watch);
  watch_edits(world, ids, columns, watch);
  watch_batch_queries(world, columns, hash, watch);
  watch_single_queries(world, std::span(ids).first(40), hash, watch);
  watch_families_and_snapshots(world, ids, hash, watch);
  watch_frame(world, ids, hash, watch);
  watch_broadphase(ids.size(), options, hash, watch);
  return hash.value();
}

void watch_shape_calls(const Field& field, Isa isa, const Watcher& watch) {
  Sampler sampler(field, 1);
  for (const Kernel kernel : kernels) {
    const std::vector<ItemPair> pairs = sample_batch(kernel, sampler, 200);
    watch(name_of(kernel), [&] { run_batch(kernel, pairs, {isa}); });
  }
  std::vector<ItemPair> pairs;
  for (const Kind a : kinds) {
    for (const Kind b : kinds) {
      pairs.push_back({sampler.item(a), sampler.item(b)});
      pairs.back().a.motion = sampler.motion();
    }
  }
  watch("collide", [&] { run_in_world(Call::collide, pairs, {.isa = isa}); });
  watch("sweep", [&] { run_in_world(Call::sweep, pairs, {.isa = isa}); });
  watch("contacts", [&] {
    for (const ItemPair& pair : pairs) {
      World world({.isa = isa});
      add(world, pair.a.shape, body_of(pair.a));
      add(world, pair.b.shape, body_of(pair.b));
      world.contacts();
    }
  });
}

}  // namespace graze::test
