#pragma once

#include "lanes/kernel_data.hpp"

namespace graze::detail {

struct CentreGridView;
struct ContactBlock;
struct ContactList;
struct TrajectoryColumns;
struct TrajectoryExtremes;
struct GridProgress;
struct IdLists;
struct RingContact;
struct SolverBody;
struct StepBodies;

/// The kernels of one instruction set. Those that take a `limit` check their input as they read it,
/// and give up and return false if a value is past the limit or breaks a rule.
struct KernelTable {
  // Item against item.
  bool (*circles_overlap)(CircleColumns, CircleColumns, Range, float limit, std::uint8_t* hits);
  bool (*boxes_overlap)(BoxColumns, BoxColumns, Range, float limit, std::uint8_t* hits);
  bool (*capsules_overlap)(CapsuleColumns, CapsuleColumns, Range, float limit, std::uint8_t* hits);
  bool (*sweep_circles)(MovingCircleColumns, MovingCircleColumns, Range, float limit, float* times);
  void (*rings_overlap)(RingColumns, RingColumns, Range, std::uint8_t* hits);
  /// Writes the ProbeFinding bits of each test.
  void (*run_probe_tests)(const ProbeTest*, std::size_t count, std::uint8_t* findings);
  bool (*points_in_outline)(const Outline&, const RasterView*, const float* xs, const float* ys,
                            Range, float limit, std::uint8_t* inside);
  bool (*values_are_valid)(const float*, Range, float limit);
  bool (*boxes_are_valid)(BoxColumns, Range, float limit);

  // Contacts.
  /// Names the bodies of each contact, and measures them as centred circles. Returns whether it
  /// settled all.
  bool (*circle_contacts)(const ContactList&, Range);
  void (*convex_contacts)(const RingContact*, std::size_t count);
  void (*concave_contacts)(const RingContact*, std::size_t count);

  // One outline at a time.
  Box (*placed_bounds)(const Outline& local, const Pose&);
  /// The same for many poses of one outline, with one a lane.
  void (*bound_poses)(const Outline& local, const PoseColumns&, Range, BasicBoxColumns<float>);
  /// Places the edges of an outline that has no index, and returns their bounds.
  Box (*place_edges)(const Outline&, const Pose&, BasicEdgeColumns<float> placed);
  void (*place_ring)(const Outline& local, const Pose&, float* xs, float* ys);
  bool (*outline_contains)(const Outline&, Vec2);
  /// A quicker test for some large outlines. It returns false if it cannot tell.
  bool (*try_circle_on_strips)(const Circle&, const Outline&, bool& touch);
  bool (*outlines_touch)(const Outline&, const Outline&);
  /// The same test, which also says where.
  bool (*find_touch)(const Outline& a, const Outline& b, Witness&);
  /// Visits the edges whose box with the radius overlaps a box.
  void (*edges_in_box)(const Outline&, const Box&, EdgeVisitor);
  /// Visits the edges that may lie within a limit of a point, roughly the nearest first. The limit
  /// is a squared distance that ignores the radius, and must be finite.
  void (*edges_near)(const Outline&, Vec2 point, float limit, NearEdgeVisitor);
  /// Visits the vertices and edges that may meet by a time, while the caster moves along `way`.
  void (*find_approaches)(const Outline& caster, const Outline& target, Vec2 way, float limit,
                          ApproachVisitor);

  // The bodies of a World.
  /// It reads and writes whole vectors. No angle may be larger than `max_small_angle`.
  void (*directions)(const float* degrees, std::size_t count, float* cosines, float* sines);
  /// Stretches boxes over their motions, which are by id and have room for one more.
  void (*sweep_boxes)(const NumberedBoxes&, const Vec2* motions, Range, BasicBoxColumns<float>);

  // Circles that a World holds.
  void (*bound_circles)(const Origin*, const std::uint32_t* indices, Range, BasicBoxColumns<float>);
  void (*circle_candidates_touch)(const Origin*, const Pair* candidates, Range, PairSink&);
  /// Sorts up to `max_few_ids` different ids. It needs room for max_width more.
  void (*sort_few_ids)(std::uint32_t* ids, std::size_t count);

  // A step. The solver's ranges are of blocks.
  /// Stretches the boxes of some bodies over their motions.
  TrajectoryExtremes (*bound_trajectories)(TrajectoryColumns, const NumberedBoxes& placed, Range,
                                           BasicBoxColumns<float>);
  /// Writes 0 for the pairs of centred circles that surely never touch, and 1 for the others.
  void (*circles_may_meet)(TrajectoryColumns, const Pair*, Range, std::uint8_t* may_meet);
  void (*classify_pairs)(const StepBodies&, const Pair*, Range, std::uint8_t* findings);
  /// `body_of` maps the slots that the blocks name to bodies.
  void (*measure_contacts)(const StepBodies&, const std::uint32_t* body_of, ContactBlock*, Range);
  void (*warm_start)(SolverBody*, ContactBlock*, Range);
  /// One pass, for the substep that ends at the fraction t of the step.
  void (*solve_contacts)(SolverBody*, ContactBlock*, Range, float t);

  // Grids of centres. Each call takes up to `most_grid_questions`, and stops after
  // `most_grid_tests`.
  /// Lists the circles that touch each question, and stops at the first whose list may not fit.
  /// Lists of up to `max_few_ids` are sorted.
  GridProgress (*list_touching_centres)(const CentreGridView&, CircleColumns questions,
                                        std::size_t count, IdLists);
  /// Looks in the cells within `radius` of each point, and writes a little more than the distance
  /// to the nearest circle that it sees, or infinity. If no other circle is within that, it
  /// writes that one to `sole`, and otherwise null. Returns its tests, counted as in
  /// GridProgress.
  std::size_t (*bound_distances)(const CentreGridView&, const float* xs, const float* ys,
                                 std::size_t count, float radius, float* bounds,
                                 const Origin** sole);

  // Broadphases.
  /// Gives up and returns false once the boxes are in more than `most_entries` rows in all.
  bool (*count_rows)(BoxColumns, Range, RowMap, std::size_t most_entries, std::uint32_t* counts);
  void (*scatter_rows)(const NumberedBoxes&, Range, RowMap, std::uint32_t* cursors, Entry*);
  void (*sort_by_x)(const Entry*, std::size_t count, SortScratch, SortedBoxes);
  /// Pairs each box of a range with those after it. A range splits only at multiples of max_width.
  void (*sweep_sorted)(SortedBoxes, Range, PairSink&);
  /// Pairs each box of `first` that overlaps `second_bounds` with the boxes of `second`; if it is
  /// one of them, only with the later ones. The boxes must have ids, and room for max_width more
  /// items.
  void (*pair_ranges)(const NumberedBoxes&, Range first, Range second, const Box& second_bounds,
                      PairSink&);
  /// Pairs each box of a range of `many` with each of `few`.
  void (*pair_all)(const NumberedBoxes& many, Range, const NumberedBoxes& few, PairSink&);
  /// Pairs each query, which goes first, with the items of a tree.
  void (*query_tree)(const BoxTreeView&, const NumberedBoxes& queries, Range, PairSink&);

  // Grids of blocks.
  Box (*bounds_of_boxes)(BoxColumns, Range);
  void (*count_in_cells)(const BlockGridView&, BoxColumns, Range, std::uint32_t* counts);
  /// Writes each box's place in its columns to the next slot of each of its cells.
  void (*deal_into_blocks)(const BlockGridView&, BoxColumns, Range, std::uint32_t* addresses,
                           BoxNode* blocks);
  /// Pairs each query, which goes first, with the items of a grid.
  void (*query_grid)(const BlockGridView&, const NumberedBoxes& queries, Range, PairSink&);
  /// Each ray passes the boxes whose `entry` would be no later than its time in `passed`, which
  /// needs room for max_width more.
  void (*first_candidates)(const BlockGridView&, const NumberedRay*, const float* passed,
                           std::size_t count, FirstCandidate*);
  /// Says whether each ray goes so far into its candidate's box that rounding cannot matter.
  void (*surely_hit_boxes)(const NumberedRay*, const FirstCandidate*, std::size_t count,
                           std::uint8_t* hits);

  // One question of an index. The two with a limit may visit an item more than once.
  void (*items_in_box)(const IndexView&, const Box&, ItemVisitor);
  /// Appends their ids to a list of `count`, and returns its new length. Past `room` it only
  /// counts, though it writes up to max_width further.
  std::size_t (*list_items_in_box)(const IndexView&, const Box&, std::uint32_t* ids,
                                   std::size_t count, std::size_t room);
  /// The same for boxes of circles, and a box with a radius. It leaves out the circles that are
  /// surely apart, and clears `is_sure` if any that it lists may be.
  std::size_t (*list_circles_near_box)(const IndexView&, const Box&, float radius,
                                       std::uint32_t* ids, std::size_t count, std::size_t room,
                                       bool& is_sure);
  /// Visits the items that a moving box may touch by the time `limit`, about in order of time.
  void (*items_along_path)(const IndexView&, const Box& start, Vec2 motion, float limit,
                           NearestVisitor);
  /// Visits the items that may lie within the distance `limit`, about in order of distance.
  void (*items_near_point)(const IndexView&, Vec2 point, float limit, NearestVisitor);
  void (*prefetch_cells)(const BlockGridView&, const Box&);

  // Editing a tree or a grid.
  std::size_t (*least_enlarged_slot)(const BoxNode&, const Box&);
  /// The first slot that holds a child, or `fan_out` if none does.
  std::size_t (*find_child)(const BoxNode&, std::uint32_t child);
  Box (*node_bounds)(const BoxNode&);
};

extern const KernelTable scalar_kernels;
extern const KernelTable sse2_kernels;
extern const KernelTable avx2_kernels;
extern const KernelTable avx512_kernels;
extern const KernelTable neon_kernels;
extern const KernelTable wasm_kernels;

}  // namespace graze::detail
