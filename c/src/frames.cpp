// A world's pairs, events and steps.

#include "world.hpp"

using namespace graze;
using namespace graze::c;

namespace {

BodyPairs colliding_pairs(graze_world* world, bool sorted) {
  BodyPairs pairs = world_of(world).collide();
  if (sorted) pairs.sort();
  return pairs;
}

}  // namespace

graze_status graze_world_collide(graze_world* world, bool sorted, graze_body_pair* pairs,
                                 size_t capacity, size_t* count) {
  return guarded(
      [&] { ListOut(pairs, capacity, count, "pairs").write(colliding_pairs(world, sorted)); });
}

graze_status graze_world_collide_indices(graze_world* world, bool sorted, graze_pair* pairs,
                                         size_t capacity, size_t* count) {
  return guarded([&] {
    ListOut(pairs, capacity, count, "pairs").write(colliding_pairs(world, sorted).indices());
  });
}

graze_status graze_world_contacts(graze_world* world, graze_contact* contacts, size_t capacity,
                                  size_t* count) {
  return guarded(
      [&] { ListOut(contacts, capacity, count, "contacts").write(world_of(world).contacts()); });
}

graze_status graze_world_events(graze_world* world, graze_body_pair* began, size_t began_capacity,
                                graze_body_pair* ended, size_t ended_capacity,
                                graze_event_counts* counts) {
  return guarded([&] {
    required(counts, "counts") = {};
    ListOut began_out(began, began_capacity, &counts->began, "began");
    ListOut ended_out(ended, ended_capacity, &counts->ended, "ended");
    std::optional<Events>& unread = required(world, "world").unread_events;
    if (!unread) unread = world->world.events();
    counts->overflowed = unread->overflowed;
    began_out.write_what_fits(unread->began);
    ended_out.write_what_fits(unread->ended);
    began_out.require_room(unread->began.size());
    ended_out.require_room(unread->ended.size());
    unread.reset();
  });
}

graze_status graze_world_sweep(graze_world* world, float dt, graze_impact* impacts, size_t capacity,
                               size_t* count) {
  return guarded(
      [&] { ListOut(impacts, capacity, count, "impacts").write(world_of(world).sweep(dt)); });
}

graze_status graze_world_step(graze_world* world, float dt) {
  return guarded([&] { world_of(world).step(dt); });
}

graze_status graze_world_hits(graze_world* world, graze_hit* hits, size_t capacity, size_t* count) {
  return guarded([&] { ListOut(hits, capacity, count, "hits").write(world_of(world).hits()); });
}
