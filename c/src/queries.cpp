// A world's casts and queries.

#include <limits>

#include "shapes.hpp"
#include "views.hpp"
#include "world.hpp"

using namespace graze;
using namespace graze::c;

namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr CastHit no_hit{{}, infinity, {}, {}};
constexpr Nearest nothing_near{{}, infinity, {}};

Filter filter_from(const graze_filter* filter) {
  if (filter == nullptr) return {};
  return {.mask = filter->mask,
          .ignore = to_cpp(filter->ignore),
          .sensors = filter->sensors,
          .also_ignore = twins(filter->also_ignore, filter->also_ignore_count, "also_ignore"),
          .pass_one_ways = filter->pass_one_ways};
}

}  // namespace

graze_filter graze_default_filter() {
  const Filter filter;
  return {.mask = filter.mask,
          .ignore = to_c<graze_body_id>(filter.ignore),
          .sensors = filter.sensors,
          .pass_one_ways = filter.pass_one_ways,
          .also_ignore = nullptr,
          .also_ignore_count = 0};
}

graze_status graze_world_query_point(graze_world* world, graze_vec2 point, uint32_t mask,
                                     graze_body_id* ids, size_t capacity, size_t* count) {
  return guarded([&] {
    ListOut(ids, capacity, count, "ids").write(world_of(world).query_point(to_cpp(point), mask));
  });
}

graze_status graze_world_query_box(graze_world* world, const graze_box* box, uint32_t mask,
                                   graze_body_id* ids, size_t capacity, size_t* count) {
  return guarded([&] {
    ListOut(ids, capacity, count, "ids")
        .write(world_of(world).query_box(to_cpp(required(box, "box")), mask));
  });
}

graze_status graze_world_query_shape(const graze_world* world, const graze_shape* shape,
                                     const graze_filter* filter, graze_body_id* ids,
                                     size_t capacity, size_t* count) {
  return guarded([&] {
    required(world, "world").ids.write({ids, capacity, count, "ids"}, [&](auto& list) {
      world->world.query_shape(shape_from(shape), list, filter_from(filter));
    });
  });
}

graze_status graze_world_cast_ray(const graze_world* world, graze_vec2 from, graze_vec2 to,
                                  const graze_filter* filter, graze_cast_hit* hit) {
  return answer_with(hit, "hit", [&] {
    const Ray ray{to_cpp(from), to_cpp(to)};
    return world_of(world).cast_ray(ray, filter_from(filter)).value_or(no_hit);
  });
}

graze_status graze_world_cast_ray_all(const graze_world* world, graze_vec2 from, graze_vec2 to,
                                      const graze_filter* filter, graze_cast_hit* hits,
                                      size_t capacity, size_t* count) {
  return guarded([&] {
    required(world, "world").hits.write({hits, capacity, count, "hits"}, [&](auto& list) {
      world->world.cast_ray_all({to_cpp(from), to_cpp(to)}, list, filter_from(filter));
    });
  });
}

graze_status graze_world_cast_shape(const graze_world* world, graze_shape_id shape,
                                    const graze_transform* transform, graze_vec2 motion,
                                    const graze_filter* filter, graze_cast_hit* hit) {
  return answer_with(hit, "hit", [&] {
    const Transform start = to_cpp(required(transform, "transform"));
    return world_of(world)
        .cast_shape(to_cpp(shape), start, to_cpp(motion), filter_from(filter))
        .value_or(no_hit);
  });
}

graze_status graze_world_cast_shape_all(const graze_world* world, graze_shape_id shape,
                                        const graze_transform* transform, graze_vec2 motion,
                                        const graze_filter* filter, graze_cast_hit* hits,
                                        size_t capacity, size_t* count) {
  return guarded([&] {
    required(world, "world").hits.write({hits, capacity, count, "hits"}, [&](auto& list) {
      const Transform start = to_cpp(required(transform, "transform"));
      world->world.cast_shape_all(to_cpp(shape), start, to_cpp(motion), list, filter_from(filter));
    });
  });
}

graze_status graze_world_nearest(const graze_world* world, graze_vec2 point, float max_distance,
                                 const graze_filter* filter, graze_nearest* nearest) {
  return answer_with(nearest, "nearest", [&] {
    return world_of(world)
        .nearest(to_cpp(point), max_distance, filter_from(filter))
        .value_or(nothing_near);
  });
}

graze_status graze_world_touching(const graze_world* world, graze_body_id a, graze_body_id b,
                                  bool* touching) {
  return answer_with(touching, "touching",
                     [&] { return world_of(world).touching(to_cpp(a), to_cpp(b)); });
}

graze_status graze_world_distance(const graze_world* world, graze_body_id a, graze_body_id b,
                                  graze_distance* distance) {
  return answer_with(distance, "distance",
                     [&] { return world_of(world).distance(to_cpp(a), to_cpp(b)); });
}

graze_status graze_world_cast_rays(const graze_world* world, const graze_rays* rays,
                                   const graze_filter* filter, graze_cast_hit* hits) {
  return guarded([&] {
    const RayView view = view_of(required(rays, "rays"));
    world_of(world).cast_rays(view, twins(hits, rays->count, "hits"), filter_from(filter));
  });
}

graze_status graze_world_rays_blocked(const graze_world* world, const graze_rays* rays,
                                      const graze_filter* filter, uint8_t* blocked) {
  return guarded([&] {
    const RayView view = view_of(required(rays, "rays"));
    world_of(world).rays_blocked(view, array(blocked, rays->count, "blocked"), filter_from(filter));
  });
}

graze_status graze_world_query_circles(const graze_world* world, const graze_circles* circles,
                                       const graze_filter* filter, graze_match* matches,
                                       size_t capacity, size_t* count) {
  return guarded([&] {
    required(world, "world").matches.write({matches, capacity, count, "matches"}, [&](auto& list) {
      world->world.query_circles(view_of(required(circles, "circles")), list, filter_from(filter));
    });
  });
}

graze_status graze_world_nearest_each(const graze_world* world, const float* xs, const float* ys,
                                      size_t count, float max_distance, const graze_filter* filter,
                                      graze_nearest* nearest) {
  return guarded([&] {
    world_of(world).nearest_each(array(xs, count, "xs"), array(ys, count, "ys"), max_distance,
                                 twins(nearest, count, "nearest"), filter_from(filter));
  });
}
