// A world, its shapes and its bodies.

#include "shapes.hpp"
#include "world.hpp"

using namespace graze;
using namespace graze::c;

graze_body graze_default_body() { return to_c<graze_body>({}); }

graze_status graze_world_create(const graze_options* options, graze_world** world) {
  return create(world, "world",
                [&] { return options != nullptr ? *options : graze_default_options(); });
}

void graze_world_destroy(graze_world* world) { delete world; }

graze_status graze_world_clear(graze_world* world) {
  return guarded([&] {
    world_of(world).clear();
    world->unread_events.reset();
    world->ids.release();
    world->hits.release();
    world->matches.release();
  });
}

graze_status graze_world_stats(const graze_world* world, graze_stats* stats) {
  return answer_with(stats, "stats", [&] { return world_of(world).stats(); });
}

graze_status graze_world_add_shape(graze_world* world, const graze_shape* shape,
                                   graze_shape_id* id) {
  return answer_with(id, "id", [&] { return world_of(world).add_shape(shape_from(shape)); });
}

graze_status graze_world_remove_shape(graze_world* world, graze_shape_id id) {
  return guarded([&] { world_of(world).remove_shape(to_cpp(id)); });
}

graze_status graze_world_contains_shape(const graze_world* world, graze_shape_id id,
                                        bool* contains) {
  return answer_with(contains, "contains",
                     [&] { return world_of(world).contains_shape(to_cpp(id)); });
}

graze_status graze_world_geometry(const graze_world* world, graze_shape_id id,
                                  graze_geometry** geometry) {
  return create(geometry, "geometry", [&] { return world_of(world).geometry(to_cpp(id)); });
}

graze_status graze_world_geometry_of(const graze_world* world, graze_body_id id,
                                     graze_geometry** geometry) {
  return create(geometry, "geometry", [&] { return world_of(world).geometry_of(to_cpp(id)); });
}

graze_status graze_world_add_body(graze_world* world, graze_shape_id shape, const graze_body* body,
                                  graze_body_id* id) {
  return answer_with(id, "id", [&] {
    return world_of(world).add_body(to_cpp(shape), to_cpp(required(body, "body")));
  });
}

graze_status graze_world_remove_body(graze_world* world, graze_body_id id) {
  return guarded([&] { world_of(world).remove_body(to_cpp(id)); });
}

graze_status graze_world_contains(const graze_world* world, graze_body_id id, bool* contains) {
  return answer_with(contains, "contains", [&] { return world_of(world).contains(to_cpp(id)); });
}

graze_status graze_world_body_count(const graze_world* world, size_t* count) {
  return answer_with(count, "count", [&] { return world_of(world).body_count(); });
}

graze_status graze_world_get_body_ids(const graze_world* world, graze_body_id* ids, size_t capacity,
                                      size_t* count) {
  return guarded([&] {
    required(world, "world").ids.write({ids, capacity, count, "ids"}, [&](auto& list) {
      world->world.get_body_ids(list);
    });
  });
}

graze_status graze_world_get_body(const graze_world* world, graze_body_id id, graze_body* body) {
  return answer_with(body, "body", [&] { return world_of(world).body(to_cpp(id)); });
}

graze_status graze_world_get_shape(const graze_world* world, graze_body_id id,
                                   graze_shape_id* shape) {
  return answer_with(shape, "shape", [&] { return world_of(world).shape(to_cpp(id)); });
}

graze_status graze_world_set_body(graze_world* world, graze_body_id id, const graze_body* body) {
  return guarded([&] { world_of(world).set_body(to_cpp(id), to_cpp(required(body, "body"))); });
}

graze_status graze_world_set_shape(graze_world* world, graze_body_id id, graze_shape_id shape) {
  return guarded([&] { world_of(world).set_shape(to_cpp(id), to_cpp(shape)); });
}

graze_status graze_world_set_position(graze_world* world, graze_body_id id, graze_vec2 position) {
  return guarded([&] { world_of(world).set_position(to_cpp(id), to_cpp(position)); });
}

graze_status graze_world_set_angle(graze_world* world, graze_body_id id, float degrees) {
  return guarded([&] { world_of(world).set_angle(to_cpp(id), degrees); });
}

graze_status graze_world_set_velocity(graze_world* world, graze_body_id id, graze_vec2 velocity) {
  return guarded([&] { world_of(world).set_velocity(to_cpp(id), to_cpp(velocity)); });
}

graze_status graze_world_set_enabled(graze_world* world, graze_body_id id, bool enabled) {
  return guarded([&] { world_of(world).set_enabled(to_cpp(id), enabled); });
}

graze_status graze_world_attach(graze_world* world, graze_body_id child, graze_body_id parent,
                                const graze_transform* offset) {
  return guarded([&] {
    world_of(world).attach(to_cpp(child), to_cpp(parent), to_cpp(required(offset, "offset")));
  });
}

graze_status graze_world_detach(graze_world* world, graze_body_id child) {
  return guarded([&] { world_of(world).detach(to_cpp(child)); });
}

graze_status graze_world_parent(const graze_world* world, graze_body_id child,
                                graze_body_id* parent) {
  return answer_with(parent, "parent",
                     [&] { return world_of(world).parent(to_cpp(child)).value_or(BodyId{}); });
}

graze_status graze_world_add_bodies(graze_world* world, const graze_shape_id* shapes,
                                    const graze_body* bodies, size_t count, graze_body_id* ids) {
  return guarded([&] {
    world_of(world).add_bodies(twins(shapes, count, "shapes"), twins(bodies, count, "bodies"),
                               twins(ids, count, "ids"));
  });
}

graze_status graze_world_remove_bodies(graze_world* world, const graze_body_id* ids, size_t count) {
  return guarded([&] { world_of(world).remove_bodies(twins(ids, count, "ids")); });
}

graze_status graze_world_set_positions(graze_world* world, const graze_body_id* ids,
                                       const float* xs, const float* ys, size_t count) {
  return guarded([&] {
    world_of(world).set_positions(twins(ids, count, "ids"), array(xs, count, "xs"),
                                  array(ys, count, "ys"));
  });
}

graze_status graze_world_set_angles(graze_world* world, const graze_body_id* ids,
                                    const float* degrees, size_t count) {
  return guarded([&] {
    world_of(world).set_angles(twins(ids, count, "ids"), array(degrees, count, "degrees"));
  });
}

graze_status graze_world_set_velocities(graze_world* world, const graze_body_id* ids,
                                        const float* xs, const float* ys, size_t count) {
  return guarded([&] {
    world_of(world).set_velocities(twins(ids, count, "ids"), array(xs, count, "xs"),
                                   array(ys, count, "ys"));
  });
}

graze_status graze_world_set_enabled_each(graze_world* world, const graze_body_id* ids,
                                          size_t count, bool enabled) {
  return guarded([&] { world_of(world).set_enabled(twins(ids, count, "ids"), enabled); });
}

graze_status graze_world_get_positions(const graze_world* world, const graze_body_id* ids,
                                       size_t count, float* xs, float* ys) {
  return guarded([&] {
    world_of(world).get_positions(twins(ids, count, "ids"), array(xs, count, "xs"),
                                  array(ys, count, "ys"));
  });
}

graze_status graze_world_get_velocities(const graze_world* world, const graze_body_id* ids,
                                        size_t count, float* xs, float* ys) {
  return guarded([&] {
    world_of(world).get_velocities(twins(ids, count, "ids"), array(xs, count, "xs"),
                                   array(ys, count, "ys"));
  });
}

graze_status graze_world_set_active_region(graze_world* world, const graze_box* region) {
  return guarded([&] { world_of(world).set_active_region(to_cpp(required(region, "region"))); });
}

graze_status graze_world_clear_active_region(graze_world* world) {
  return guarded([&] { world_of(world).set_active_region(std::nullopt); });
}
