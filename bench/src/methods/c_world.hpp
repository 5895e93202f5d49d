#pragma once

// The calls of World that the benchmark makes, each through the C API. Lists come back in arrays
// that grow when a call says that they are too small, as a game's would.

#include <memory>
#include <span>
#include <vector>

#include "graze/world.hpp"

struct graze_world;
struct graze_snapshot;

namespace graze::bench {

class CWorld {
 public:
  using Saved = std::shared_ptr<graze_snapshot>;
  using Ids = std::span<const BodyId>;
  using Floats = std::span<const float>;

  struct Collided {
    std::span<const Pair> pairs;
    [[nodiscard]] std::span<const Pair> indices() const { return pairs; }
  };

  explicit CWorld(const Options& options);

  ShapeId add_shape(const Shape& shape);
  BodyId add_body(ShapeId shape, const Body& body);
  void attach(BodyId child, BodyId parent, const Transform& offset);
  void add_bodies(std::span<const ShapeId> shapes, std::span<const Body> bodies,
                  std::span<BodyId> new_ids);
  void remove_bodies(Ids ids);
  void set_positions(Ids ids, Floats xs, Floats ys);
  void set_angles(Ids ids, Floats degrees);
  void set_velocities(Ids ids, Floats xs, Floats ys);
  void get_positions(Ids ids, std::span<float> xs, std::span<float> ys) const;
  void get_velocities(Ids ids, std::span<float> xs, std::span<float> ys) const;

  Collided collide();
  std::span<const Contact> contacts();
  Events events();
  std::span<const Impact> sweep(float dt);
  void step(float dt);

  /// It passes on only `up`.
  Move move_and_slide(BodyId id, Vec2 motion, const MoveOptions& options);
  // These pass on only the filter's mask.
  void cast_rays(const RayView& rays, std::span<CastHit> hits, const Filter& filter) const;
  void query_circles(const CircleView& circles, std::vector<Match>& matches,
                     const Filter& filter) const;

  [[nodiscard]] Saved snapshot() const;
  void restore(const Saved& saved);
  [[nodiscard]] Stats stats() const;

 private:
  std::unique_ptr<graze_world, void (*)(graze_world*)> world_;
  std::vector<Pair> pairs_;
  std::vector<Contact> contacts_;
  std::vector<Impact> impacts_;
  std::vector<BodyPair> began_, ended_;
};

}  // namespace graze::bench
