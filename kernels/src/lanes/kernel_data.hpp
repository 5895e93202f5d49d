#pragma once

// What passes between baseline code and the kernels: raw pointers and plain structs. Nothing here
// has a member function, since the linker could keep a copy compiled for a CPU that the user lacks.

#include <cstddef>
#include <cstdint>

#include "graze/detail/pose.hpp"
#include "graze/pair_list.hpp"
#include "graze/shapes.hpp"

namespace graze::detail {

struct OutlineIndexView;
struct ProbeTest;

/// The widest vector of any target.
inline constexpr std::size_t max_width = 16;

struct Range {
  std::size_t begin;
  std::size_t end;
};

struct CircleColumns {
  const float *x, *y, *radius;
};

struct MovingCircleColumns {
  CircleColumns circles;
  const float *dx, *dy;
};

template <class Float>
struct BasicBoxColumns {
  Float *min_x, *min_y, *max_x, *max_y;
};
using BoxColumns = BasicBoxColumns<const float>;

template <class Float>
struct BasicEdgeColumns {
  Float *ax, *ay, *bx, *by;
};
using EdgeColumns = BasicEdgeColumns<const float>;

struct CapsuleColumns {
  EdgeColumns axes;
  const float* radius;
};

struct PoseColumns {
  const float *x, *y, *cosine, *sine, *scale_x, *scale_y;
};

struct RingColumns {
  const float *x, *y;
  const std::uint32_t* offsets;
  std::size_t vertex_count;
};

/// Where a search leaves pairs, in either order. `drain` empties it, and may throw.
struct PairSink {
  static constexpr std::size_t capacity = 1024;
  std::uint32_t a[capacity + max_width];
  std::uint32_t b[capacity + max_width];
  std::size_t count;
  std::uint64_t tests;
  void (*drain)(PairSink&);
  void* owner;
};

/// Marks the id of a box in each row of the grid but its lowest.
inline constexpr std::uint32_t visitor_bit = 0x80000000U;

/// A box in a row of the grid. It is a record, so that scattering it writes to one cache line.
struct Entry {
  float min_x, min_y, max_x, max_y;
  std::uint32_t id;
};

/// Maps y to a row. Row numbers wrap round, so that memory does not depend on the world's size.
struct RowMap {
  float origin;
  float rows_per_unit;
  /// A power of two.
  std::uint32_t row_count;
};

/// Boxes and their ids. Null ids stand for `first_id`, `first_id + 1` and so on.
struct NumberedBoxes {
  BoxColumns boxes;
  const std::uint32_t* ids;
  std::uint32_t first_id;
  std::size_t count;
};

/// Boxes in nearly rising order of min_x. Each column has room for 2 * max_width more items.
struct SortedBoxes {
  BasicBoxColumns<float> boxes;
  std::uint32_t* ids;
  /// The least min_x from here to the end, which tells a sweep when to stop.
  float* floor_x;
  /// The entries of the row that is sorted next. A sweep loads them while it works.
  const Entry* next_row;
};

/// Each has room for max_width more items than are sorted.
struct SortScratch {
  std::uint32_t *keys, *starts, *sources;
};

inline constexpr std::size_t fan_out = 16;

/// No tree is deeper than this, so a walk's stack has a fixed size.
inline constexpr std::size_t max_tree_depth = 10;

inline constexpr std::uint32_t no_child = UINT32_MAX;

/// A node of a BoxTree. In a leaf the children are items, and elsewhere they are nodes. Any slot
/// may be empty, and then has `no_child` and a box from infinity down to minus infinity.
struct alignas(64) BoxNode {
  float min_x[fan_out], min_y[fan_out], max_x[fan_out], max_y[fan_out];
  std::uint32_t children[fan_out];
};

struct BoxTreeView {
  const BoxNode* nodes;
  std::uint32_t root;
  /// The number of nodes on the way from the root to an item, or 0 if there are no items.
  std::uint32_t depth;
};

/// Called with an item of an index, and its box.
struct ItemVisitor {
  void (*visit)(void* owner, std::uint32_t item, const Box& box);
  void* owner;
};

/// The same for a search with a limit. It returns the new limit; a negative one ends a search along
/// a path.
struct NearestVisitor {
  float (*visit)(void* owner, std::uint32_t item, const Box& box);
  void* owner;
};

/// A ray, and its place in the caller's batch.
struct NumberedRay {
  Vec2 from, to;
  std::uint32_t number;
};

/// `first_candidates` takes up to this many rays.
inline constexpr std::size_t max_ray_lot = 128;

/// The first box along a ray.
struct FirstCandidate {
  /// It is `no_child` if none was found.
  std::uint32_t item;
  Box box;
  /// When the ray may enter that box.
  float entry;
  /// The ray touches no other item before this time, but for those that it was told to pass.
  float others_from;
};

inline constexpr std::size_t max_few_ids = 16;

/// Maps a coordinate to a cell. What lies past either end goes to the cell there.
struct CellAxis {
  float origin;
  float cells_per_unit;
  float last_cell;
};

// In a BlockGrid, these mark the id of a box in the cells after its first.
inline constexpr std::uint32_t from_earlier_column = 0x80000000U;
inline constexpr std::uint32_t from_earlier_row = 0x40000000U;
inline constexpr std::uint32_t entry_flags = from_earlier_column | from_earlier_row;

/// A box that overlaps more cells than this is oversized.
inline constexpr std::uint32_t most_cells_of_a_box = 36;

struct BlockGridView {
  CellAxis x, y;
  std::uint32_t columns;
  std::uint32_t cell_count;
  /// The first block of each cell, row by row, and then that of the oversized boxes. A chain of
  /// blocks ends with `no_child`.
  const std::uint32_t* first;
  const std::uint32_t* next;
  const BoxNode* blocks;
  /// All boxes lie within this.
  Box bounds;
  /// A tree whose items are the cells. Every point of every box lies in one of its cells' boxes.
  BoxTreeView cells;
};

/// Boxes to be asked about, and a tree or a grid over them. With neither, they are scanned; then
/// they must have ids, and room for max_width more items.
struct IndexView {
  NumberedBoxes boxes;
  BoxTreeView tree;
  const BlockGridView* grid;
};

/// A body's position, and the scaled radius of its shape, which is all that the test of a centred
/// circle needs. It is a record because candidates come in no order, and this way a body costs one
/// cache miss rather than three.
struct Origin {
  float x, y, radius;
  std::uint32_t index;
};

/// A shape with more edges than this has an index, and one with fewer is placed on the stack.
inline constexpr std::size_t max_small_outline = 128;

/// Any shape: everything within `radius` of some edges and, if `solid`, what they enclose. The
/// columns may be read for `max_width` items past their end.
struct Outline {
  EdgeColumns edges;
  std::size_t edge_count;
  /// The first edge of each ring or path.
  const std::uint32_t* anchors;
  std::size_t anchor_count;
  /// The first edge of each part of a solid.
  const std::uint32_t* part_starts;
  std::size_t part_count;
  float radius;
  bool solid;
  /// Includes the radius. It may be loose if there is an index.
  Box bounds;
  /// If there is an index, it and the edges are in the shape's own coordinates, and `pose` places
  /// the few edges that a search reaches. If there is none, the edges are placed already.
  const OutlineIndexView* index;
  Pose pose;
};

/// Shows that two outlines touch: an edge of each that do, or twice a vertex that lies in both.
struct Witness {
  Capsule of_a;
  Capsule of_b;
};

enum Cell : std::uint8_t { outside_cell = 0, inside_cell = 1, boundary_cell = 2 };

/// A square of cells over a polygon. A point's column is `(x - origin.x) * scale.x + margin`.
struct RasterView {
  static constexpr float margin = 2;
  const std::uint8_t* cells;
  int log_side;
  Vec2 origin;
  Vec2 scale;
};

/// Called with a placed edge, which has the outline's radius.
struct EdgeVisitor {
  void (*visit)(void* owner, const Capsule& edge);
  void* owner;
};

/// Called with an edge that may be nearer than the limit, and returns the new limit.
struct NearEdgeVisitor {
  float (*visit)(void* owner, Vec2 a, Vec2 b);
  void* owner;
};

/// A vertex of one shape and an edge of another, which may meet during a cast.
struct Approach {
  Vec2 vertex;
  Vec2 a;
  Vec2 b;
  /// Whether the vertex is the caster's and the edge the target's, or the other way round.
  bool is_casters_vertex;
};

/// Returns the latest time that is still of interest, or minus infinity to end the search.
struct ApproachVisitor {
  float (*visit)(void* owner, const Approach&);
  void* owner;
};

/// `rings_overlap` gives a lane to rings of up to this many vertices, if as many more follow them.
inline constexpr std::size_t max_lane_ring = 32;

/// What `rings_overlap` writes for a pair with a ring too large for it.
inline constexpr std::uint8_t needs_tree = 2;

}  // namespace graze::detail
