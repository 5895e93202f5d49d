#include "methods/table.hpp"

#include "graze/bench/peers.hpp"
#include "methods/call_rival.hpp"
#include "methods/entries.hpp"
#include "methods/queries/query_entries.hpp"
#include "methods/queries/sorted_questions.hpp"

namespace graze::bench {
namespace {

template <class Entry>
void add_methods(MethodTable& table, Role role, const std::vector<Entry>& entries) {
  for (const Entry& entry : entries) table.push_back({role, entry});
}

}  // namespace

const MakeSceneMethod& maker_of(const SceneEntry& entry, Stage stage) {
  static const MakeSceneMethod none;
  switch (stage) {
    case Stage::broad:
      return entry.broad;
    case Stage::full:
      return entry.full;
    case Stage::contacts:
      return entry.contacts;
    case Stage::step:
      return entry.step;
    default:
      return none;
  }
}

MethodTable method_table() {
  MethodTable table = {
      {Role::graze, library_method(Method::naive, "all pairs, a vector at a time")},
      {Role::graze, library_method(Method::grid, "a grid that chooses its own cell size")},
      {Role::graze, library_method(Method::sweep, "sort and sweep")},
      {Role::graze, library_method(Method::quadtree, "a quadtree in flat arrays")},
      {Role::graze, library_method(Method::automatic, "the default: one of those, by the boxes")},
      {.role = Role::graze, .entry = library_events(), .is_on_request = true},
      {.role = Role::graze, .entry = library_in_c(), .is_on_request = true},
      {Role::baseline, naive_aos()},
      {Role::baseline, cell_list()},
      {Role::baseline, push_apart_solver()},
      {Role::shortcut, discrete()},
      {Role::limit, memory_floor()},

      {Role::graze, simd()},
      {Role::baseline, textbook()},
      {Role::baseline, with_square_root()},
      {Role::shortcut, vertex_only()},
      {Role::shortcut, pixel_mask()},
      {Role::shortcut, box_only()},
      {Role::shortcut, circle_only()},
  };
  add_methods(table, Role::graze, library_query_methods());
  add_methods(table, Role::baseline,
              in_both_orders(
                  {grid_rays(), grid_shape_casts(), grid_circles(), linked_grid(), tile_mover()}));
  add_methods(table, Role::peer, own_broadphases());
#ifdef GRAZE_WITH_PEERS
  add_methods(table, Role::peer, peer_scene_methods());
  add_methods(table, Role::peer, peer_kernel_methods());
  add_methods(table, Role::peer, in_both_orders(peer_query_methods()));
#endif
  return table;
}

std::vector<CallRival> call_rivals() {
#ifdef GRAZE_WITH_PEERS
  return {{"box2d", replay_on_box2d}, {"chipmunk", replay_on_chipmunk}};
#else
  return {};
#endif
}

}  // namespace graze::bench
