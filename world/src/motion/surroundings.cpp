#include "motion/surroundings.hpp"

#include <string>

#include "narrowphase/cast.hpp"
#include "pairs/sweeper.hpp"

namespace graze::detail::motion {

ObstacleTag tag_of(const BodyStore& bodies, std::uint32_t body) {
  const BodyStore::Traits& traits = bodies.traits[body];
  return {.body = body,
          .is_wall = traits.is_static,
          .one_way = traits.is_one_way ? rounded(unit(widen(bodies.one_way(body)))) : Vec2{}};
}

void refuse_result(const char* what, std::uint32_t body, Vec2 result) {
  require_coordinate("the new " + std::string(what) + " of body " + std::to_string(body), result);
}

Surroundings Surroundings::walls_of(const Scene& scene, std::uint32_t body) {
  Surroundings walls;
  walls.set_to_solids_for(scene, body);
  walls.groups &= scene.index.groups().statics();
  walls.heeds_region = true;
  return walls;
}

void Surroundings::visit_all(const Box& box, void* state, Visitor visitor) const {
  const BodyStore& bodies = scene->bodies;
  OutlineScratch scratch;
  scene->index.for_each_in(box, groups, [&](std::uint32_t other, const Box& bounds) {
    if (other == body || other == ignored) return;
    if (!meet(bodies.layers[body], bodies.layers[other])) return;
    if (heeds_region && !scene->is_active(bounds)) return;
    if (ignores_one_ways && bodies.traits[other].is_one_way) return;
    ObstacleTag tag = tag_of(bodies, other);
    if (!tag.is_wall) tag.lift = lift;
    visitor(state, scene->index.placed()[other].outline(scene->context.kernels, scratch), tag);
  });
}

void list_passes(const Scene& scene, std::uint32_t body, Vec2 from, Vec2 offset, GroupSet groups,
                 Buffer<Pair>& passes) {
  const BodyStore& bodies = scene.bodies;
  const KernelTable& kernels = scene.context.kernels;
  const PlacedShape shape = shape_at(scene, body, from);
  const Box reach = swept_box(shape.bounds(kernels), offset);
  scene.index.for_each_in(reach, groups, [&](std::uint32_t other, const Box& bounds) {
    const BodyStore::Traits& traits = bodies.traits[other];
    const bool is_passable = bodies.traits[body].is_sensor || traits.is_sensor || traits.is_one_way;
    if (other == body || !is_passable || !scene.is_active(bounds)) return;
    if (!meet(bodies.layers[body], bodies.layers[other])) return;
    if (cast_shape(kernels, shape, offset, scene.index.placed()[other]).t <= 1) {
      passes.push_back({body, other});
    }
  });
}

}  // namespace graze::detail::motion
