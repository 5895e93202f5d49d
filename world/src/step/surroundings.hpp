#pragma once

#include <tuple>

#include "collide/manifold.hpp"
#include "collide/overlap.hpp"
#include "motion/solids.hpp"
#include "step/body_at.hpp"

namespace graze::detail {

/// Puts one body at a time among the static bodies, or among some moving ones. It serves one
/// thread.
class Surroundings {
 public:
  explicit Surroundings(const Scene& scene) : scene_(scene), solids_(scene) {}

  /// The groups whose bodies are walls to a body.
  [[nodiscard]] GroupSet walls_for(std::uint32_t body) const {
    const GroupTable& table = scene_.index.groups();
    if (table.statics() == 0 || scene_.bodies.traits[body].is_sensor) return 0;
    return table.statics() & ~table.sensors() & table.meeting(scene_.bodies.layers[body]);
  }

  motion::Solids& among_walls(BodyAt at, Real2 motion) {
    solids_.start(at.body, at.position, taxicab_length(motion),
                  {.groups = walls_for(at.body), .layers = scene_.bodies.layers[at.body]});
    return solids_;
  }

  /// The others stand where they began the step, so the position and the motion are relative to
  /// them.
  motion::Solids& among(std::span<const std::uint32_t> others, BodyAt at, Real2 motion,
                        double margin = 0) {
    solids_.start(at.body, at.position, taxicab_length(motion), {});
    const Real2 end = at.position + motion;
    const Box path = box_around(rounded(at.position), rounded(end));
    const Box& own = solids_.shape().bounds();
    const Box swept{path.min_x + own.min_x, path.min_y + own.min_y, path.max_x + own.max_x,
                    path.max_y + own.max_y};
    solids_.begin_region(
        grown(swept, static_cast<float>(margin) + 8 * slop_of(swept, rounded(end))));
    for (const std::uint32_t other : others) solids_.add(other);
    return solids_;
  }

  /// The shortest push out of another body, if the two overlap by more than rounding explains.
  /// Nothing is pushed out of a one-way body.
  std::optional<Penetration> way_out_of(std::uint32_t other, BodyAt at) {
    const KernelTable& kernels = scene_.context.kernels;
    const PlacedShape fixed = scene_.index.placed()[other];
    const PlacedShape shape = shape_at(scene_, at);
    if (scene_.bodies.traits[other].is_one_way || !overlap(kernels, fixed, shape))
      return std::nullopt;
    const Penetration push = manifolds_.find(kernels, fixed, shape).penetration;
    if (push.depth <= 4 * slop_of(shape.bounds(kernels), shape.pose.position)) return std::nullopt;
    return push;
  }

  /// Where a motion ends that slides along the walls.
  Vec2 slide(BodyAt from, Real2 motion) {
    motion::Solids& solids = among_walls(from, motion);
    return solids.round(solids.slide(from.position, motion));
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(solids_, manifolds_); }

 private:
  const Scene& scene_;
  motion::Solids solids_;
  ManifoldFinder manifolds_;
};

/// Orders two moving bodies so that `a` is the one to move past the other. Only what stands still
/// can be one-way, and the cost grows with the edges of what moves.
inline Pair mover_first(const Scene& scene, Pair pair) {
  const auto reluctance = [&](std::uint32_t body) {
    const BodyStore::Traits& traits = scene.bodies.traits[body];
    return std::pair{traits.is_one_way, scene.shapes[traits.shape].outline.edge_count};
  };
  return reluctance(pair.b) < reluctance(pair.a) ? Pair{pair.b, pair.a} : pair;
}

/// Kinematic bodies with one velocity act as one platform, with no seams. This calls visit(pieces,
/// velocity) for each platform among some of them, which it reorders.
template <class Visit>
void for_each_platform(const Scene& scene, Buffer<std::uint32_t>& bodies, Visit visit) {
  if (bodies.size() == 0) return;
  const Vec2* const velocities = scene.bodies.velocities.data();
  const auto key = [=](std::uint32_t body) {
    return std::tuple{velocities[body].x, velocities[body].y, body};
  };
  std::sort(bodies.begin(), bodies.end(),
            [&](std::uint32_t p, std::uint32_t q) { return key(p) < key(q); });
  for (const std::uint32_t* first = bodies.begin(); first != bodies.end();) {
    const Vec2 velocity = velocities[*first];
    const std::uint32_t* const end =
        std::find_if(first, std::as_const(bodies).end(),
                     [&](std::uint32_t body) { return velocities[body] != velocity; });
    visit(std::span(first, end), velocity);
    first = end;
  }
}

}  // namespace graze::detail
