// graze's C API: exact 2D collision in batches. docs/c.md describes it. A call or a field means
// what its namesake in the C++ headers does.
//
// - A call that can fail returns a status. If that is not GRAZE_OK, graze_last_error() says why,
//   and no shape or body has changed.
// - A null pointer is an error, except for an array of no items, and for an argument called
//   `options` or `filter`, where it stands for the defaults.
// - graze keeps no pointer to the caller's arrays.
// - A list comes back through (items, capacity, count). `*count` is always its whole length. If
//   that is above `capacity`, the call writes the items that fit and returns GRAZE_TOO_SMALL.
//   Nothing is lost: call again with more room.
// - Text is UTF-8.
//
// The declarations use no macro, union or bit field, so that other languages can bind them.

#ifndef GRAZE_H
#define GRAZE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Errors and the library ----

typedef int32_t graze_status;
enum {
  GRAZE_OK = 0,
  /// A null pointer, a stale id, a bad value or file, or a passed limit.
  GRAZE_BAD_INPUT = 1,
  /// A list is longer than the array that was given for it.
  GRAZE_TOO_SMALL = 2,
  GRAZE_OUT_OF_MEMORY = 3,
  /// Any other failure, such as one of the system's.
  GRAZE_FAILED = 4
};

/// The message of this thread's latest failure, or "". It lasts until the thread's next one.
const char* graze_last_error(void);

/// The library's version, such as "1.2.3".
const char* graze_version(void);

/// An instruction set. Answers are the same on all of them; only the speed differs.
typedef int32_t graze_isa;
enum {
  GRAZE_ISA_BEST = 0,
  GRAZE_ISA_SCALAR = 1,
  GRAZE_ISA_SSE2 = 2,
  GRAZE_ISA_AVX2 = 3,
  GRAZE_ISA_AVX512 = 4,
  GRAZE_ISA_NEON = 5,
  GRAZE_ISA_WASM = 6
};

/// What this build can run on this CPU, from the slowest to the fastest.
graze_status graze_supported_isas(graze_isa* isas, size_t capacity, size_t* count);
/// Such as "avx2".
const char* graze_isa_name(graze_isa isa);
/// How many threads `threads = 0` stands for.
int32_t graze_available_threads(void);

/// A share of one of graze's loops.
typedef void (*graze_job)(void* data);

/// Your own threads, to use in place of OpenMP's. It is ignored while `run` is null.
typedef struct graze_parallel_for {
  /// Calls `job(data)` up to `count` times, on any threads, and returns once those calls have.
  void (*run)(void* context, int32_t count, graze_job job, void* data);
  void* context;
  /// The most threads that a loop may use, counting the calling one.
  int32_t thread_count;
} graze_parallel_for;

/// How to search for pairs. Every method finds the same ones.
typedef int32_t graze_method;
enum {
  GRAZE_METHOD_AUTO = 0,
  GRAZE_METHOD_NAIVE = 1,
  GRAZE_METHOD_GRID = 2,
  GRAZE_METHOD_SWEEP = 3,
  GRAZE_METHOD_QUADTREE = 4
};

/// The options of a world or a broadphase.
typedef struct graze_options {
  graze_method method;
  graze_isa isa;
  /// The most threads to use, or 0 for all.
  int32_t threads;
  /// The height of the grid's rows, or 0 to choose it from the boxes.
  float cell_size;
  /// How many parts a step is cut into, from 1 to 64. More make a crowd firmer.
  int32_t substeps;
  /// A search that finds more pairs of overlapping boxes than this fails.
  size_t max_pairs;
  graze_parallel_for parallel_for;
} graze_options;

graze_options graze_default_options(void);

/// What the latest search did.
typedef struct graze_stats {
  graze_method method;
  float cell_size;
  uint64_t tests;
  uint64_t candidates;
  size_t bytes;
  double place_seconds;
  double broad_seconds;
  double narrow_seconds;
  double contact_seconds;
  double response_seconds;
} graze_stats;

// ---- Shapes ----

typedef struct graze_vec2 {
  float x;
  float y;
} graze_vec2;

typedef struct graze_box {
  float min_x;
  float min_y;
  float max_x;
  float max_y;
} graze_box;

/// A shape is scaled, then rotated, then moved.
typedef struct graze_transform {
  graze_vec2 position;
  /// Degrees, from +x toward +y.
  float angle;
  graze_vec2 scale;
} graze_transform;

graze_transform graze_default_transform(void);

typedef int32_t graze_shape_kind;
enum {
  /// The point `a`.
  GRAZE_POINT = 0,
  /// Everything within `radius` of `a`.
  GRAZE_CIRCLE = 1,
  /// The box with the corners `a` and `b`.
  GRAZE_BOX = 2,
  /// Everything within `radius` of the segment from `a` to `b`.
  GRAZE_CAPSULE = 3,
  /// Everything within `radius` of some open paths.
  GRAZE_CHAIN = 4,
  /// Closed paths, which may be concave, holed or in several parts.
  GRAZE_POLYGON = 5
};

/// Start from all zeros, and set what the kind uses.
typedef struct graze_shape {
  graze_shape_kind kind;
  float radius;
  graze_vec2 a;
  graze_vec2 b;
  /// The vertices of a chain or a polygon, path after path.
  const graze_vec2* vertices;
  size_t vertex_count;
  /// How many vertices each path has. With none, all of the vertices are one path.
  const uint32_t* path_sizes;
  size_t path_count;
  /// How many paths each part of a polygon has: a shell, then its holes. With none, all of the
  /// paths are one part.
  const uint32_t* part_sizes;
  size_t part_count;
} graze_shape;

graze_status graze_shape_bounds(const graze_shape* shape, graze_box* bounds);

/// A shape whose arrays graze holds. It never changes, and needs no world.
typedef struct graze_geometry graze_geometry;

graze_status graze_geometry_create(const graze_shape* shape, graze_geometry** geometry);
/// Like every call that destroys, it does nothing with a null pointer.
void graze_geometry_destroy(graze_geometry* geometry);
/// The shape's arrays last as long as the geometry.
graze_status graze_geometry_shape(const graze_geometry* geometry, graze_shape* shape);
/// A new geometry, with the very coordinates that a world tests.
graze_status graze_shape_place(const graze_shape* shape, const graze_transform* transform,
                               graze_geometry** placed);

// ---- A world, its shapes and its bodies ----

/// Any number of threads may make calls on a `const graze_world*` at once, while nobody changes it.
typedef struct graze_world graze_world;

/// A freed index is reused under a new generation, so an old id never names a new shape.
typedef struct graze_shape_id {
  uint32_t index;
  uint32_t generation;
} graze_shape_id;

/// The same for a body. An id of all zeros names none.
typedef struct graze_body_id {
  uint32_t index;
  uint32_t generation;
} graze_body_id;

typedef struct graze_body {
  graze_vec2 position;
  /// Degrees, from +x toward +y.
  float angle;
  graze_vec2 scale;
  graze_vec2 velocity;
  float mass;
  /// From 0 (no bounce) to 1 (elastic).
  float restitution;
  /// Two bodies pair only if `a.layer & b.mask` and `b.layer & a.mask` are both non-zero.
  uint32_t layer;
  uint32_t mask;
  bool is_static;
  bool enabled;
  bool is_sensor;
  bool is_kinematic;
  /// If it is not zero, the body is solid only to what comes from this side.
  graze_vec2 one_way;
  /// The game's own value. graze only keeps it.
  uint64_t user;
  bool raises_events;
} graze_body;

graze_body graze_default_body(void);

graze_status graze_world_create(const graze_options* options, graze_world** world);
void graze_world_destroy(graze_world* world);
/// Removes all shapes and bodies, and forgets their events. Every id is stale.
graze_status graze_world_clear(graze_world* world);
graze_status graze_world_stats(const graze_world* world, graze_stats* stats);

graze_status graze_world_add_shape(graze_world* world, const graze_shape* shape,
                                   graze_shape_id* id);
/// The id is stale at once. Bodies that have the shape keep it.
graze_status graze_world_remove_shape(graze_world* world, graze_shape_id id);
graze_status graze_world_contains_shape(const graze_world* world, graze_shape_id id,
                                        bool* contains);
/// A new geometry that holds a shape, or a body's shape, as it was added.
graze_status graze_world_geometry(const graze_world* world, graze_shape_id id,
                                  graze_geometry** geometry);
graze_status graze_world_geometry_of(const graze_world* world, graze_body_id id,
                                     graze_geometry** geometry);

graze_status graze_world_add_body(graze_world* world, graze_shape_id shape, const graze_body* body,
                                  graze_body_id* id);
/// Its children are removed with it.
graze_status graze_world_remove_body(graze_world* world, graze_body_id id);
graze_status graze_world_contains(const graze_world* world, graze_body_id id, bool* contains);
graze_status graze_world_body_count(const graze_world* world, size_t* count);
/// In order of index.
graze_status graze_world_get_body_ids(const graze_world* world, graze_body_id* ids, size_t capacity,
                                      size_t* count);
graze_status graze_world_get_body(const graze_world* world, graze_body_id id, graze_body* body);
graze_status graze_world_get_shape(const graze_world* world, graze_body_id id,
                                   graze_shape_id* shape);
graze_status graze_world_set_body(graze_world* world, graze_body_id id, const graze_body* body);
graze_status graze_world_set_shape(graze_world* world, graze_body_id id, graze_shape_id shape);
graze_status graze_world_set_position(graze_world* world, graze_body_id id, graze_vec2 position);
graze_status graze_world_set_angle(graze_world* world, graze_body_id id, float degrees);
graze_status graze_world_set_velocity(graze_world* world, graze_body_id id, graze_vec2 velocity);
graze_status graze_world_set_enabled(graze_world* world, graze_body_id id, bool enabled);

/// Makes `child` follow `parent`, at an offset in the parent's own coordinates.
graze_status graze_world_attach(graze_world* world, graze_body_id child, graze_body_id parent,
                                const graze_transform* offset);
graze_status graze_world_detach(graze_world* world, graze_body_id child);
/// The id is all zeros if the body has no parent.
graze_status graze_world_parent(const graze_world* world, graze_body_id child,
                                graze_body_id* parent);

// The same for many bodies. Every array has `count` items.
graze_status graze_world_add_bodies(graze_world* world, const graze_shape_id* shapes,
                                    const graze_body* bodies, size_t count, graze_body_id* ids);
graze_status graze_world_remove_bodies(graze_world* world, const graze_body_id* ids, size_t count);
graze_status graze_world_set_positions(graze_world* world, const graze_body_id* ids,
                                       const float* xs, const float* ys, size_t count);
graze_status graze_world_set_angles(graze_world* world, const graze_body_id* ids,
                                    const float* degrees, size_t count);
graze_status graze_world_set_velocities(graze_world* world, const graze_body_id* ids,
                                        const float* xs, const float* ys, size_t count);
graze_status graze_world_set_enabled_each(graze_world* world, const graze_body_id* ids,
                                          size_t count, bool enabled);
graze_status graze_world_get_positions(const graze_world* world, const graze_body_id* ids,
                                       size_t count, float* xs, float* ys);
graze_status graze_world_get_velocities(const graze_world* world, const graze_body_id* ids,
                                        size_t count, float* xs, float* ys);

/// Bodies that lie wholly outside the region pair with nothing.
graze_status graze_world_set_active_region(graze_world* world, const graze_box* region);
graze_status graze_world_clear_active_region(graze_world* world);

// ---- Pairs, events and steps. In each record, a.index < b.index. ----

typedef struct graze_body_pair {
  graze_body_id a;
  graze_body_id b;
} graze_body_pair;

/// Two indices, with a < b.
typedef struct graze_pair {
  uint32_t a;
  uint32_t b;
} graze_pair;

typedef struct graze_contact {
  graze_body_id a;
  graze_body_id b;
  graze_vec2 point;
  /// A unit vector from a to b.
  graze_vec2 normal;
  /// How far b must move along the normal for the shapes only to touch.
  float depth;
} graze_contact;

typedef struct graze_impact {
  graze_body_id a;
  graze_body_id b;
  /// The time of first contact, as a fraction of the sweep.
  float t;
} graze_impact;

/// An impact during a step, or an entry into a sensor.
typedef struct graze_hit {
  graze_body_id a;
  graze_body_id b;
  /// When they met, as a fraction of the step.
  float t;
  graze_vec2 point;
  /// A unit vector from a to b.
  graze_vec2 normal;
  /// How fast they were approaching along the normal.
  float speed;
} graze_hit;

typedef struct graze_event_counts {
  size_t began;
  size_t ended;
  /// Events went unread for so long that the oldest passing touches were dropped.
  bool overflowed;
} graze_event_counts;

/// Every pair of bodies that touch. If `sorted`, they are in order of a.index and then of b.index.
graze_status graze_world_collide(graze_world* world, bool sorted, graze_body_pair* pairs,
                                 size_t capacity, size_t* count);
/// The same pairs as the bodies' indices, which are quicker to write.
graze_status graze_world_collide_indices(graze_world* world, bool sorted, graze_pair* pairs,
                                         size_t capacity, size_t* count);
/// The same pairs, sorted, with where and how deeply they touch.
graze_status graze_world_contacts(graze_world* world, graze_contact* contacts, size_t capacity,
                                  size_t* count);
/// The pairs that began and ended touching since events were last read. After GRAZE_TOO_SMALL, the
/// next call gives both of these lists again, and what has happened since comes in the call after.
graze_status graze_world_events(graze_world* world, graze_body_pair* began, size_t began_capacity,
                                graze_body_pair* ended, size_t ended_capacity,
                                graze_event_counts* counts);
/// The pairs that would touch if every body moved by `velocity * dt`. Nothing moves.
graze_status graze_world_sweep(graze_world* world, float dt, graze_impact* impacts, size_t capacity,
                               size_t* count);
/// Pushes apart the bodies that overlap, moves all of them for `dt`, and bounces those that meet.
graze_status graze_world_step(graze_world* world, float dt);
/// The last step's hits, in order of t.
graze_status graze_world_hits(graze_world* world, graze_hit* hits, size_t capacity, size_t* count);

// ---- The mover ----

/// What a body stands on. All zeros is no floor.
typedef struct graze_floor {
  graze_body_id body;
  graze_vec2 normal;
  graze_vec2 body_position;
  float body_angle;
} graze_floor;

typedef struct graze_move_options {
  /// The direction that floors face. If it is zero, every surface is a wall.
  graze_vec2 up;
  /// The steepest floor or ceiling, in degrees.
  float max_slope;
  /// How far the body follows its floor down a slope or a step.
  float snap;
  /// How far a rising one-way platform may have entered the body, and still lift it.
  float max_lift;
  /// The highest step that the body walks up.
  float step_height;
  /// The `floor` of the body's previous move, to ride on a moving platform.
  graze_floor previous_floor;
  /// If `has_mask`, it takes the place of the body's own mask.
  uint32_t mask;
  bool has_mask;
  /// One-way bodies block nothing during this move.
  bool drop_through;
} graze_move_options;

graze_move_options graze_default_move_options(void);

/// A surface that stopped or deflected a move, and where the moving body then was.
typedef struct graze_move_hit {
  graze_body_id body;
  graze_vec2 normal;
  graze_vec2 position;
} graze_move_hit;

typedef struct graze_move {
  graze_vec2 position;
  bool on_floor;
  bool on_wall;
  bool on_ceiling;
  graze_floor floor;
  graze_move_hit hits[6];
  size_t hit_count;
  /// Something presses the body, and it has nowhere to go.
  bool crushed;
} graze_move;

/// Moves one body by `motion`, and slides it along whatever is solid to it.
graze_status graze_world_move_and_slide(graze_world* world, graze_body_id id, graze_vec2 motion,
                                        const graze_move_options* options, graze_move* move);
/// The same answer, but nothing moves.
graze_status graze_world_test_move(const graze_world* world, graze_body_id id, graze_vec2 motion,
                                   const graze_move_options* options, graze_move* move);
/// Moves many bodies that are not solid to each other. The `floor` that each move holds on entry is
/// that body's previous floor, so start with moves of all zeros.
graze_status graze_world_move_each(graze_world* world, const graze_body_id* ids, const float* xs,
                                   const float* ys, size_t count, const graze_move_options* options,
                                   graze_move* moves);

// ---- Casts and queries ----

/// Which of the enabled bodies a query may find.
typedef struct graze_filter {
  /// A body is found only if its layer shares a bit with this.
  uint32_t mask;
  /// A body to pass over, such as the one that shoots.
  graze_body_id ignore;
  bool sensors;
  /// Whether a cast passes a one-way body as a mover would.
  bool pass_one_ways;
  const graze_body_id* also_ignore;
  size_t also_ignore_count;
} graze_filter;

graze_filter graze_default_filter(void);

/// For a miss, `body` is all zeros and `t` is infinity.
typedef struct graze_cast_hit {
  graze_body_id body;
  /// The fraction of the ray or the motion that lies before the hit.
  float t;
  graze_vec2 point;
  graze_vec2 normal;
} graze_cast_hit;

/// If no body is near enough, `body` is all zeros and `distance` is infinity.
typedef struct graze_nearest {
  graze_body_id body;
  float distance;
  graze_vec2 point;
} graze_nearest;

/// The gap between two bodies, and the point of each that is nearest to the other.
typedef struct graze_distance {
  float distance;
  graze_vec2 on_a;
  graze_vec2 on_b;
} graze_distance;

/// A body that one of a batch of queries found.
typedef struct graze_match {
  uint32_t query;
  graze_body_id body;
} graze_match;

typedef struct graze_rays {
  const float* from_x;
  const float* from_y;
  const float* to_x;
  const float* to_y;
  size_t count;
} graze_rays;

typedef struct graze_circles {
  const float* x;
  const float* y;
  const float* radius;
  size_t count;
} graze_circles;

/// The bodies with a layer in `mask` that touch a point or a box, sensors too, in order of index.
graze_status graze_world_query_point(graze_world* world, graze_vec2 point, uint32_t mask,
                                     graze_body_id* ids, size_t capacity, size_t* count);
graze_status graze_world_query_box(graze_world* world, const graze_box* box, uint32_t mask,
                                   graze_body_id* ids, size_t capacity, size_t* count);
/// The bodies that touch a shape in the world's coordinates, in order of index.
graze_status graze_world_query_shape(const graze_world* world, const graze_shape* shape,
                                     const graze_filter* filter, graze_body_id* ids,
                                     size_t capacity, size_t* count);
graze_status graze_world_cast_ray(const graze_world* world, graze_vec2 from, graze_vec2 to,
                                  const graze_filter* filter, graze_cast_hit* hit);
/// Where the ray first touches each body, in order of t.
graze_status graze_world_cast_ray_all(const graze_world* world, graze_vec2 from, graze_vec2 to,
                                      const graze_filter* filter, graze_cast_hit* hits,
                                      size_t capacity, size_t* count);
graze_status graze_world_cast_shape(const graze_world* world, graze_shape_id shape,
                                    const graze_transform* transform, graze_vec2 motion,
                                    const graze_filter* filter, graze_cast_hit* hit);
graze_status graze_world_cast_shape_all(const graze_world* world, graze_shape_id shape,
                                        const graze_transform* transform, graze_vec2 motion,
                                        const graze_filter* filter, graze_cast_hit* hits,
                                        size_t capacity, size_t* count);
graze_status graze_world_nearest(const graze_world* world, graze_vec2 point, float max_distance,
                                 const graze_filter* filter, graze_nearest* nearest);
graze_status graze_world_touching(const graze_world* world, graze_body_id a, graze_body_id b,
                                  bool* touching);
graze_status graze_world_distance(const graze_world* world, graze_body_id a, graze_body_id b,
                                  graze_distance* distance);

// The same in batches. An output without a capacity has one item for each ray or point.
graze_status graze_world_cast_rays(const graze_world* world, const graze_rays* rays,
                                   const graze_filter* filter, graze_cast_hit* hits);
graze_status graze_world_rays_blocked(const graze_world* world, const graze_rays* rays,
                                      const graze_filter* filter, uint8_t* blocked);
/// Sorted by circle, and then by body index.
graze_status graze_world_query_circles(const graze_world* world, const graze_circles* circles,
                                       const graze_filter* filter, graze_match* matches,
                                       size_t capacity, size_t* count);
graze_status graze_world_nearest_each(const graze_world* world, const float* xs, const float* ys,
                                      size_t count, float max_distance, const graze_filter* filter,
                                      graze_nearest* nearest);

// ---- Snapshots ----

/// All that a world held at one moment. It never changes, and may outlive its world.
typedef struct graze_snapshot graze_snapshot;

/// It fails while events that did not fit their arrays are waiting to be read.
graze_status graze_world_snapshot(const graze_world* world, graze_snapshot** snapshot);
/// Goes back to a snapshot of this world or any other.
graze_status graze_world_restore(graze_world* world, const graze_snapshot* snapshot);
void graze_snapshot_destroy(graze_snapshot* snapshot);
/// The stored form, which is the same on every machine and in every language.
graze_status graze_snapshot_bytes(const graze_snapshot* snapshot, uint8_t* bytes, size_t capacity,
                                  size_t* count);
graze_status graze_snapshot_from_bytes(const uint8_t* bytes, size_t count,
                                       graze_snapshot** snapshot);

// ---- The broadphase alone ----

typedef struct graze_boxes {
  const float* min_x;
  const float* min_y;
  const float* max_x;
  const float* max_y;
  /// Null puts every box on layer 1.
  const uint32_t* layer;
  /// Null lets every box meet every layer.
  const uint32_t* mask;
  size_t count;
} graze_boxes;

typedef struct graze_broadphase graze_broadphase;

graze_status graze_broadphase_create(const graze_options* options, graze_broadphase** broadphase);
void graze_broadphase_destroy(graze_broadphase* broadphase);
/// Copies boxes that stay put. They are numbered from 0, and the moving boxes after them.
graze_status graze_broadphase_set_static(graze_broadphase* broadphase, const graze_boxes* boxes);
graze_status graze_broadphase_find_pairs(graze_broadphase* broadphase, const graze_boxes* moving,
                                         bool sorted, graze_pair* pairs, size_t capacity,
                                         size_t* count);
/// The pairs of one box from each set. The first is numbered from 0, and the second after it.
graze_status graze_broadphase_find_pairs_between(graze_broadphase* broadphase,
                                                 const graze_boxes* first,
                                                 const graze_boxes* second, bool sorted,
                                                 graze_pair* pairs, size_t capacity, size_t* count);
graze_status graze_broadphase_stats(const graze_broadphase* broadphase, graze_stats* stats);

// ---- Batch kernels. Item i of `first` meets item i of `second`, for item i of the output. ----

typedef struct graze_batch_options {
  graze_isa isa;
  /// The most threads to use, or 0 for all.
  int32_t threads;
  graze_parallel_for parallel_for;
} graze_batch_options;

graze_batch_options graze_default_batch_options(void);

typedef struct graze_moving_circles {
  const float* x;
  const float* y;
  const float* radius;
  const float* dx;
  const float* dy;
  size_t count;
} graze_moving_circles;

typedef struct graze_capsules {
  const float* ax;
  const float* ay;
  const float* bx;
  const float* by;
  const float* radius;
  size_t count;
} graze_capsules;

/// Polygons of one ring each, in one pool of vertices.
typedef struct graze_polygons {
  const float* x;
  const float* y;
  size_t vertex_count;
  /// `count + 1` of them: polygon i has the vertices from offsets[i] to below offsets[i + 1].
  const uint32_t* offsets;
  size_t count;
} graze_polygons;

/// The polygon indexes itself on first use, and keeps the index.
graze_status graze_points_in_polygon(const graze_geometry* polygon, const float* xs,
                                     const float* ys, size_t count,
                                     const graze_batch_options* options, uint8_t* inside);
graze_status graze_circles_overlap(const graze_circles* first, const graze_circles* second,
                                   const graze_batch_options* options, uint8_t* hits);
graze_status graze_boxes_overlap(const graze_boxes* first, const graze_boxes* second,
                                 const graze_batch_options* options, uint8_t* hits);
graze_status graze_capsules_overlap(const graze_capsules* first, const graze_capsules* second,
                                    const graze_batch_options* options, uint8_t* hits);
graze_status graze_polygons_overlap(const graze_polygons* first, const graze_polygons* second,
                                    const graze_batch_options* options, uint8_t* hits);
/// Writes the time of first contact in [0, 1], or infinity for a miss.
graze_status graze_sweep_circles(const graze_moving_circles* first,
                                 const graze_moving_circles* second,
                                 const graze_batch_options* options, float* times);

// ---- Levels. A library that was built without graze::io lacks the calls from here on. ----

/// A Tiled map, an LDtk project or level, GeoJSON or a scene CSV, loaded. The text that it gives
/// lasts as long as it does.
typedef struct graze_level graze_level;

/// The role of the bodies that have a certain name, tag, class or layer.
typedef struct graze_role {
  const char* key;
  /// "solid", "sensor", "one-way" or "left-out".
  const char* role;
} graze_role;

typedef struct graze_load_options {
  /// The solid layers of a map. With none, every layer is loaded.
  const char* const* map_layers;
  size_t map_layer_count;
  const graze_role* roles;
  size_t role_count;
  /// This point is subtracted from every coordinate before it is rounded to float32.
  double origin_x;
  double origin_y;
  /// If `has_frame`, the one frame to take from a recording.
  int64_t frame;
  bool has_frame;
  bool auto_origin;
  bool fixed_origin;
  bool with_labels;
} graze_load_options;

graze_load_options graze_default_load_options(void);

typedef struct graze_level_info {
  size_t shape_count;
  size_t body_count;
  size_t warning_count;
  /// Lines that say what was loaded from each layer, and what was left out.
  const char* summary;
  /// The point, in the file's coordinates, that became 0,0.
  double origin_x;
  double origin_y;
  graze_box area;
  bool y_down;
} graze_level_info;

/// A body of a level, and what the editor says about it. Text that the file lacks is "".
typedef struct graze_level_body {
  graze_body body;
  /// The number of its shape in the level.
  size_t shape;
  const char* id;
  const char* layer;
  const char* name;
  const char* class_name;
  size_t property_count;
} graze_level_body;

typedef struct graze_property {
  const char* key;
  const char* value;
} graze_property;

graze_status graze_level_load(const char* path, const graze_load_options* options,
                              graze_level** level);
void graze_level_destroy(graze_level* level);
graze_status graze_level_get_info(const graze_level* level, graze_level_info* info);
graze_status graze_level_get_body(const graze_level* level, size_t index, graze_level_body* body);
/// A body's custom properties, in order of key.
graze_status graze_level_get_properties(const graze_level* level, size_t index,
                                        graze_property* properties, size_t capacity, size_t* count);
/// A new geometry that holds one of the level's shapes.
graze_status graze_level_geometry(const graze_level* level, size_t index,
                                  graze_geometry** geometry);
/// The problems that did not stop the file from being read.
graze_status graze_level_get_warnings(const graze_level* level, const char** warnings,
                                      size_t capacity, size_t* count);
/// Adds the level's shapes and bodies, and gives the bodies' ids in the level's order. If those do
/// not fit, it adds nothing.
graze_status graze_world_add_level(graze_world* world, const graze_level* level, graze_body_id* ids,
                                   size_t capacity, size_t* count);

#ifdef __cplusplus
}
#endif

#endif
