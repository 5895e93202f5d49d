// Compiled once for each target. The table is all that the object file exports.

// A universal build for macOS also compiles it for the other processor, where it is empty.
#if defined(GRAZE_TARGET_scalar) || !defined(__APPLE__) || \
    defined(GRAZE_TARGET_neon) == defined(__aarch64__)

#include "collide/lanes/circle_contacts.hpp"
#include "collide/lanes/concave_contacts.hpp"
#include "collide/lanes/convex_contacts.hpp"
#include "collide/lanes/item_kernels.hpp"
#include "collide/lanes/outline_casts.hpp"
#include "collide/lanes/ring_pairs.hpp"
#include "runtime/kernel_table.hpp"
#include "shapes/lanes/outline_bounds.hpp"
#include "shapes/lanes/point_batches.hpp"
#include "shapes/lanes/sketch_pairs.hpp"
#include "shapes/lanes/strip_search.hpp"
#include "solver/lanes/pairs.hpp"
#include "solver/lanes/substeps.hpp"
#include "solver/lanes/trajectories.hpp"
#include "spatial/lanes/body_kernels.hpp"
#include "spatial/lanes/box_pairs.hpp"
#include "spatial/lanes/centre_lists.hpp"
#include "spatial/lanes/id_lists.hpp"
#include "spatial/lanes/index_search.hpp"
#include "spatial/lanes/ray_batches.hpp"
#include "spatial/lanes/rows.hpp"
#include "spatial/lanes/tree_edits.hpp"

namespace graze::detail {

constinit const KernelTable GRAZE_KERNEL_TABLE{
    .circles_overlap = circles_overlap,
    .boxes_overlap = boxes_overlap,
    .capsules_overlap = capsules_overlap,
    .sweep_circles = sweep_circles,
    .rings_overlap = rings_overlap,
    .run_probe_tests = run_probe_tests,
    .points_in_outline = points_in_outline,
    .values_are_valid = values_are_valid,
    .boxes_are_valid = boxes_are_valid,
    .circle_contacts = circle_contacts,
    .convex_contacts = convex_contacts,
    .concave_contacts = concave_contacts,
    .placed_bounds = placed_bounds,
    .bound_poses = bound_poses,
    .place_edges = place_edges,
    .place_ring = place_ring,
    .outline_contains = outline_contains,
    .try_circle_on_strips = try_circle_on_strips,
    .outlines_touch = outlines_touch,
    .find_touch = find_touch,
    .edges_in_box = edges_in_box,
    .edges_near = edges_near,
    .find_approaches = find_approaches,
    .directions = directions,
    .sweep_boxes = sweep_boxes,
    .bound_circles = bound_circles,
    .circle_candidates_touch = circle_candidates_touch,
    .sort_few_ids = sort_few_ids,
    .bound_trajectories = bound_trajectories,
    .circles_may_meet = circles_may_meet,
    .classify_pairs = classify_pairs,
    .measure_contacts = measure_contacts,
    .warm_start = warm_start,
    .solve_contacts = solve_contacts,
    .list_touching_centres = list_touching_centres,
    .bound_distances = bound_distances,
    .count_rows = count_rows,
    .scatter_rows = scatter_rows,
    .sort_by_x = sort_by_x,
    .sweep_sorted = sweep_sorted,
    .pair_ranges = pair_ranges,
    .pair_all = pair_all,
    .query_tree = query_tree,
    .bounds_of_boxes = bounds_of_boxes,
    .count_in_cells = count_in_cells,
    .deal_into_blocks = deal_into_blocks,
    .query_grid = query_grid,
    .first_candidates = first_candidates,
    .surely_hit_boxes = surely_hit_boxes,
    .items_in_box = items_in_box,
    .list_items_in_box = list_items_in_box,
    .list_circles_near_box = list_circles_near_box,
    .items_along_path = items_along_path,
    .items_near_point = items_near_point,
    .prefetch_cells = prefetch_cells,
    .least_enlarged_slot = least_enlarged_slot,
    .find_child = find_child,
    .node_bounds = node_bounds,
};

}  // namespace graze::detail

#endif
