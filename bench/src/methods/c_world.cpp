#include "methods/c_world.hpp"

#include <cstddef>

#include "graze.h"
#include "graze/error.hpp"
#include "shapes.hpp"
#include "twins.hpp"

namespace graze::bench {
namespace {

using c::to_c;

void check_status(graze_status status) {
  if (status != GRAZE_OK) throw Error(graze_last_error());
}

template <class C>
C* in_c(c::Twin<C>* items) {
  return reinterpret_cast<C*>(items);
}

template <class C>
const C* in_c(const c::Twin<C>* items) {
  return reinterpret_cast<const C*>(items);
}

template <class Item>
void make_room(std::vector<Item>& room, std::size_t count) {
  if (count > room.size()) room.resize(count + count / 4);
}

/// Calls `function` until its list fits in `room`.
template <class C, class Function, class... Arguments>
std::span<const c::Twin<C>> read_list(std::vector<c::Twin<C>>& room, Function function,
                                      Arguments... arguments) {
  for (std::size_t count = 0;; make_room(room, count)) {
    const graze_status status = function(arguments..., in_c<C>(room.data()), room.size(), &count);
    if (status == GRAZE_TOO_SMALL) continue;
    check_status(status);
    return {room.data(), count};
  }
}

graze_world* create_world(const Options& given) {
  graze_options options = graze_default_options();
  options.method = static_cast<graze_method>(given.method);
  options.isa = static_cast<graze_isa>(given.isa);
  options.threads = given.threads;
  options.cell_size = given.cell_size;
  options.substeps = given.substeps;
  graze_world* world = nullptr;
  check_status(graze_world_create(&options, &world));
  return world;
}

graze_filter filter_in_c(const Filter& given) {
  graze_filter filter = graze_default_filter();
  filter.mask = given.mask;
  return filter;
}

}  // namespace

CWorld::CWorld(const Options& options) : world_(create_world(options), graze_world_destroy) {}

ShapeId CWorld::add_shape(const Shape& shape) {
  const graze_geometry geometry(shape);
  graze_shape flat{};
  ShapeId id;
  check_status(graze_geometry_shape(&geometry, &flat));
  check_status(graze_world_add_shape(world_.get(), &flat, in_c<graze_shape_id>(&id)));
  return id;
}

BodyId CWorld::add_body(ShapeId shape, const Body& body) {
  BodyId id;
  check_status(graze_world_add_body(world_.get(), to_c<graze_shape_id>(shape),
                                    in_c<graze_body>(&body), in_c<graze_body_id>(&id)));
  return id;
}

void CWorld::attach(BodyId child, BodyId parent, const Transform& offset) {
  check_status(graze_world_attach(world_.get(), to_c<graze_body_id>(child),
                                  to_c<graze_body_id>(parent), in_c<graze_transform>(&offset)));
}

void CWorld::add_bodies(std::span<const ShapeId> shapes, std::span<const Body> bodies,
                        std::span<BodyId> new_ids) {
  check_status(graze_world_add_bodies(world_.get(), in_c<graze_shape_id>(shapes.data()),
                                      in_c<graze_body>(bodies.data()), bodies.size(),
                                      in_c<graze_body_id>(new_ids.data())));
}

void CWorld::remove_bodies(Ids ids) {
  check_status(
      graze_world_remove_bodies(world_.get(), in_c<graze_body_id>(ids.data()), ids.size()));
}

void CWorld::set_positions(Ids ids, Floats xs, Floats ys) {
  check_status(graze_world_set_positions(world_.get(), in_c<graze_body_id>(ids.data()), xs.data(),
                                         ys.data(), ids.size()));
}

void CWorld::set_angles(Ids ids, Floats degrees) {
  check_status(graze_world_set_angles(world_.get(), in_c<graze_body_id>(ids.data()), degrees.data(),
                                      ids.size()));
}

void CWorld::set_velocities(Ids ids, Floats xs, Floats ys) {
  check_status(graze_world_set_velocities(world_.get(), in_c<graze_body_id>(ids.data()), xs.data(),
                                          ys.data(), ids.size()));
}

void CWorld::get_positions(Ids ids, std::span<float> xs, std::span<float> ys) const {
  check_status(graze_world_get_positions(world_.get(), in_c<graze_body_id>(ids.data()), ids.size(),
                                         xs.data(), ys.data()));
}

void CWorld::get_velocities(Ids ids, std::span<float> xs, std::span<float> ys) const {
  check_status(graze_world_get_velocities(world_.get(), in_c<graze_body_id>(ids.data()), ids.size(),
                                          xs.data(), ys.data()));
}

CWorld::Collided CWorld::collide() {
  return {read_list<graze_pair>(pairs_, graze_world_collide_indices, world_.get(), false)};
}

std::span<const Contact> CWorld::contacts() {
  return read_list<graze_contact>(contacts_, graze_world_contacts, world_.get());
}

Events CWorld::events() {
  for (graze_event_counts counts{};;) {
    const graze_status status =
        graze_world_events(world_.get(), in_c<graze_body_pair>(began_.data()), began_.size(),
                           in_c<graze_body_pair>(ended_.data()), ended_.size(), &counts);
    if (status != GRAZE_TOO_SMALL) {
      check_status(status);
      return {{began_.data(), counts.began}, {ended_.data(), counts.ended}, counts.overflowed};
    }
    make_room(began_, counts.began);
    make_room(ended_, counts.ended);
  }
}

std::span<const Impact> CWorld::sweep(float dt) {
  return read_list<graze_impact>(impacts_, graze_world_sweep, world_.get(), dt);
}

void CWorld::step(float dt) { check_status(graze_world_step(world_.get(), dt)); }

Move CWorld::move_and_slide(BodyId id, Vec2 motion, const MoveOptions& options) {
  graze_move_options given = graze_default_move_options();
  given.up = to_c<graze_vec2>(options.up);
  Move move;
  check_status(graze_world_move_and_slide(world_.get(), to_c<graze_body_id>(id),
                                          to_c<graze_vec2>(motion), &given,
                                          in_c<graze_move>(&move)));
  return move;
}

void CWorld::cast_rays(const RayView& rays, std::span<CastHit> hits, const Filter& filter) const {
  const graze_rays batch{rays.from_x.data(), rays.from_y.data(), rays.to_x.data(), rays.to_y.data(),
                         hits.size()};
  const graze_filter given = filter_in_c(filter);
  check_status(
      graze_world_cast_rays(world_.get(), &batch, &given, in_c<graze_cast_hit>(hits.data())));
}

void CWorld::query_circles(const CircleView& circles, std::vector<Match>& matches,
                           const Filter& filter) const {
  const graze_circles batch{circles.x.data(), circles.y.data(), circles.radius.data(),
                            circles.x.size()};
  const graze_filter given = filter_in_c(filter);
  matches.resize(matches.capacity());
  matches.resize(
      read_list<graze_match>(matches, graze_world_query_circles, world_.get(), &batch, &given)
          .size());
}

CWorld::Saved CWorld::snapshot() const {
  graze_snapshot* saved = nullptr;
  check_status(graze_world_snapshot(world_.get(), &saved));
  return {saved, graze_snapshot_destroy};
}

void CWorld::restore(const Saved& saved) {
  check_status(graze_world_restore(world_.get(), saved.get()));
}

Stats CWorld::stats() const {
  Stats stats;
  check_status(graze_world_stats(world_.get(), in_c<graze_stats>(&stats)));
  return stats;
}

}  // namespace graze::bench
