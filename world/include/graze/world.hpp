#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "graze/body.hpp"
#include "graze/broadphase.hpp"
#include "graze/motion.hpp"
#include "graze/query.hpp"
#include "graze/shapes.hpp"
#include "graze/snapshot.hpp"
#include "graze/views.hpp"

namespace graze {

/// Owns shapes and bodies, and runs the whole frame. A call that throws Error leaves the shapes and
/// bodies as they were; a stale id is such an error. A returned view lasts until the same call
/// is made again, and stays as it was however the bodies change.
class World {
 public:
  explicit World(const Options& options = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Copies a shape, for any number of bodies to share.
  ShapeId add_shape(const Shape& shape);
  /// The shape as it was added. The reference lasts until the shape's memory goes, or a `restore`
  /// puts another in its place.
  [[nodiscard]] const Shape& geometry(ShapeId id) const;
  /// The id is stale at once. Bodies that have the shape keep it, and its memory goes with the
  /// last.
  void remove_shape(ShapeId id);
  [[nodiscard]] bool contains_shape(ShapeId id) const;

  BodyId add_body(ShapeId shape, const Body& body = {});
  /// Its children are removed with it.
  void remove_body(BodyId id);
  [[nodiscard]] bool contains(BodyId id) const;
  [[nodiscard]] std::size_t body_count() const;
  /// Replaces the contents of `ids` with the ids of all bodies, in order of index.
  void get_body_ids(std::vector<BodyId>& ids) const;

  [[nodiscard]] Body body(BodyId id) const;
  [[nodiscard]] ShapeId shape(BodyId id) const;
  /// The body's shape as it was added, even after `remove_shape`.
  [[nodiscard]] const Shape& geometry_of(BodyId id) const;
  void set_body(BodyId id, const Body& body);
  void set_shape(BodyId id, ShapeId shape);
  void set_position(BodyId id, Vec2 position);
  void set_angle(BodyId id, float degrees);
  void set_velocity(BodyId id, Vec2 velocity);
  void set_enabled(BodyId id, bool enabled);

  /// Makes `child` follow `parent` as it moves, turns and mirrors, at an offset in the parent's own
  /// coordinates. Nothing pushes a child, and it pairs with no other member of its family. Attach
  /// it again to change its offset or its parent: any other call that would place it throws.
  void attach(BodyId child, BodyId parent, const Transform& offset = {});
  /// The body goes on by itself, with the pose and velocity that it has. It need not be a child.
  void detach(BodyId child);
  [[nodiscard]] std::optional<BodyId> parent(BodyId child) const;

  // The same for many bodies. All spans of a call must have the same length. A call that throws
  // changes no body.
  void add_bodies(std::span<const ShapeId> shapes, std::span<const Body> bodies,
                  std::span<BodyId> new_ids);
  void remove_bodies(std::span<const BodyId> ids);
  void set_positions(std::span<const BodyId> ids, std::span<const float> xs,
                     std::span<const float> ys);
  void set_angles(std::span<const BodyId> ids, std::span<const float> degrees);
  void set_velocities(std::span<const BodyId> ids, std::span<const float> xs,
                      std::span<const float> ys);
  void set_enabled(std::span<const BodyId> ids, bool enabled);
  void get_positions(std::span<const BodyId> ids, std::span<float> xs, std::span<float> ys) const;
  void get_velocities(std::span<const BodyId> ids, std::span<float> xs, std::span<float> ys) const;

  /// Bodies whose box (in a sweep, whose swept box) lies wholly outside the region pair with
  /// nothing. They still move, and queries still find them. std::nullopt lifts the limit.
  void set_active_region(const std::optional<Box>& region);

  /// Every pair of bodies that touch and pass the filters, once each, in no promised order.
  BodyPairs collide();

  /// The same pairs in canonical order (by a.index, then by b.index), with where and how deeply
  /// they touch.
  std::span<const Contact> contacts();

  /// The pairs that began and ended touching since `events` was last called. Removing or disabling
  /// a body ends its pairs. A pair that touched during `step` or `move_and_slide`, but is apart
  /// again, is in both lists.
  Events events();

  /// The pairs that would touch if every body moved by `velocity * dt`, in canonical order. Nothing
  /// moves. Shapes of every kind are swept, in straight lines and without turning.
  std::span<const Impact> sweep(float dt);

  /// Pushes apart the bodies that overlap, then moves all of them for `dt` and bounces those that
  /// meet. No shape that starts clear of the static bodies passes through one.
  void step(float dt);

  /// The last step's impacts and entries into sensors, in order of t.
  std::span<const Hit> hits();

  /// Moves one body by `motion`, and slides it along whatever is solid to it. Nothing else moves,
  /// and no velocity changes. A body that starts out overlapping something is first moved clear of
  /// it.
  Move move_and_slide(BodyId id, Vec2 motion, const MoveOptions& options = {});
  /// What `move_and_slide` would return. Nothing moves, and no event is raised.
  [[nodiscard]] Move test_move(BodyId id, Vec2 motion, const MoveOptions& options = {}) const;
  /// Moves many bodies on the World's threads, with the answers that single calls would give. The
  /// bodies must not be solid to each other. The `floor` that each Move holds on entry is that
  /// body's `previous_floor`.
  void move_each(std::span<const BodyId> ids, std::span<const float> xs, std::span<const float> ys,
                 std::span<Move> moves, const MoveOptions& options = {});

  /// The enabled bodies that touch a point or a box and have a layer in `mask`, in order of index.
  /// Sensors are included. A loop over one answer may ask for another.
  BodyList query_point(Vec2 point, std::uint32_t mask = UINT32_MAX);
  BodyList query_box(const Box& box, std::uint32_t mask = UINT32_MAX);

  // Casts and queries. Hit or miss is exact, and a tie goes to the lower index. Output vectors are
  // replaced, and keep their capacity. Any number of threads may make const calls at once, while
  // nobody changes the World.

  /// The first body that a ray touches. A ray that starts in a body hits it at t = 0.
  [[nodiscard]] std::optional<CastHit> cast_ray(const Ray& ray, const Filter& filter = {}) const;
  /// Where the ray first touches each body, in order of t.
  void cast_ray_all(const Ray& ray, std::vector<CastHit>& hits, const Filter& filter = {}) const;
  /// The first body that a shape touches as it moves, without turning, by `motion`.
  [[nodiscard]] std::optional<CastHit> cast_shape(ShapeId shape, const Transform& transform,
                                                  Vec2 motion, const Filter& filter = {}) const;
  /// Where the shape first touches each body, in order of t.
  void cast_shape_all(ShapeId shape, const Transform& transform, Vec2 motion,
                      std::vector<CastHit>& hits, const Filter& filter = {}) const;
  /// The bodies that touch a shape, in order of index. The shape is in the world's coordinates.
  void query_shape(const Shape& shape, std::vector<BodyId>& found, const Filter& filter = {}) const;
  /// The body whose shape is nearest, if it is within `max_distance`, which may be infinity.
  [[nodiscard]] std::optional<Nearest> nearest(Vec2 point, float max_distance,
                                               const Filter& filter = {}) const;
  /// Whether two bodies are enabled and their shapes touch, whatever their layers.
  [[nodiscard]] bool touching(BodyId a, BodyId b) const;
  /// The gap between two bodies' shapes, whatever their layers. It is 0 if they touch.
  [[nodiscard]] Distance distance(BodyId a, BodyId b) const;

  // The same in batches, on the World's threads. All spans of a call must have the same length.
  void cast_rays(const RayView& rays, std::span<CastHit> hits, const Filter& filter = {}) const;
  /// Writes 1 for a ray that touches any body, and 0 for one that is clear.
  void rays_blocked(const RayView& rays, std::span<std::uint8_t> blocked,
                    const Filter& filter = {}) const;
  /// The bodies that touch each circle, sorted by circle and then by body index. It throws if there
  /// are more than `max_pairs` matches.
  void query_circles(const CircleView& circles, std::vector<Match>& matches,
                     const Filter& filter = {}) const;
  void nearest_each(std::span<const float> xs, std::span<const float> ys, float max_distance,
                    std::span<Nearest> found, const Filter& filter = {}) const;

  /// Removes all shapes and bodies, forgets their events, and gives back their memory. Every id is
  /// stale, and indices start again from 0.
  void clear();

  /// All that decides later answers. It shares what has not changed with the snapshot before it.
  [[nodiscard]] Snapshot snapshot() const;
  /// Goes back to a snapshot of this World or any other. Every call then gives the same bits as it
  /// did after the snapshot was taken.
  void restore(const Snapshot& snapshot);

  [[nodiscard]] Stats stats() const;

 private:
  friend class detail::Tap;
  struct State;
  World(State* state, std::nullptr_t no_tap);

  std::unique_ptr<State> state_;
  /// It is null unless the World is being recorded.
  mutable std::shared_ptr<detail::Tap> tap_;
};

}  // namespace graze
