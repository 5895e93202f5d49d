#pragma once

// The cells of a BlockGrid that boxes lie in, with one box a lane: for building the grid, and for
// pairing many boxes with its items.

#include "counting_sort.hpp"
#include "spatial/lanes/tree_walk.hpp"

namespace graze::detail {
namespace {

inline Box bounds_of_boxes(BoxColumns columns, Range range) {
  Boxes bounds = read(columns, Only{range.begin});
  for_each_vector(range, [&](auto at) { bounds = joined(bounds, read(columns, at)); });
  return merge_lanes(bounds);
}

/// The formula of `cell_at`, operation for operation.
inline Floats cells_at(const CellAxis& axis, Floats at) {
  const Floats cell = (at - axis.origin) * axis.cells_per_unit;
  return to_floats(truncate(min(max(cell, Floats(0)), Floats(axis.last_cell))));
}

/// The first and last column and row of some boxes.
inline Boxes cell_ranges(const BlockGridView& grid, const Boxes& boxes) {
  return {.min = {cells_at(grid.x, boxes.min.x), cells_at(grid.y, boxes.min.y)},
          .max = {cells_at(grid.x, boxes.max.x), cells_at(grid.y, boxes.max.y)}};
}

/// A queue of boxes, each with one cell that it lies in. Filling it in lanes leaves the scalar loop
/// that empties it with no branch to mispredict, and lets that loop's cache misses overlap.
struct CellVisits {
  static constexpr std::size_t capacity = 256;

  /// The box's place in its columns, with `entry_flags` if the cell is not its first.
  std::uint32_t entries[capacity + 2 * width];
  std::uint32_t cells[capacity + 2 * width];
  std::size_t count = 0;

  template <class Empty>
  void add(Ints some_entries, Ints their_cells, unsigned lanes, Empty& empty) {
    compress(entries + count, some_entries, lanes);
    compress(cells + count, their_cells, lanes);
    count += count_lanes(lanes);
    if (count >= capacity) {
      empty();
      count = 0;
    }
  }

  /// Adds every cell of each lane's range.
  template <class Empty>
  void add_ranges(const BlockGridView& grid, Ints places, const Boxes& ranges, unsigned lanes,
                  Empty& empty) {
    const Ints flag_for_row = splat(std::size_t{from_earlier_row});
    const Ints flag_for_column = splat(std::size_t{from_earlier_column});
    for (Floats row = ranges.min.y; lanes != 0; lanes &= bits(row <= ranges.max.y)) {
      const Floats row_start = row * (grid.x.last_cell + 1);
      Ints in_row = places;
      Floats column = ranges.min.x;
      for (unsigned rest = lanes; rest != 0; rest &= bits(column <= ranges.max.x)) {
        add(in_row, truncate(row_start + column), rest, empty);
        in_row = places | flag_for_column;
        column = column + 1.0F;
      }
      places = places | flag_for_row;
      row = row + 1.0F;
    }
  }
};

/// Calls take(visits) with some at a time, until it has had each cell of each box.
template <class Take>
inline void list_visits(const BlockGridView& grid, BoxColumns boxes, Range range, Take take) {
  CellVisits visits;
  auto empty = [&] { take(visits); };
  for_each_vector(range, [&](auto at) {
    const Boxes ranges = cell_ranges(grid, read(boxes, at));
    const Points extra = ranges.max - ranges.min;
    const unsigned oversized =
        bits((extra.x + 1.0F) * (extra.y + 1.0F) > Floats(most_cells_of_a_box)) & at.live();
    const Ints places = counting_from(at.first);
    if (oversized != 0) visits.add(places, splat(std::size_t{grid.cell_count}), oversized, empty);
    visits.add_ranges(grid, places, ranges, at.live() & ~oversized, empty);
  });
  empty();
}

inline void count_in_cells(const BlockGridView& grid, BoxColumns boxes, Range range,
                           std::uint32_t* counts) {
  list_visits(grid, boxes, range, [=](const CellVisits& visits) {
    count_by_key(
        visits.count, [&](std::size_t v) { return visits.cells[v]; }, counts);
  });
}

inline void deal_into_blocks(const BlockGridView& grid, BoxColumns boxes, Range range,
                             std::uint32_t* addresses, BoxNode* blocks) {
  list_visits(grid, boxes, range, [=](const CellVisits& visits) {
    deal_by_key(
        visits.count, [&](std::size_t v) { return visits.cells[v]; }, addresses,
        [&](std::size_t v, std::uint32_t address) {
          blocks[address / fan_out].children[address % fan_out] = visits.entries[v];
        });
  });
}

inline void prefetch_boxes(const BoxNode& block) {
  prefetch(block.min_x);
  prefetch(block.min_y);
  prefetch(block.max_x);
  prefetch(block.max_y);
}

/// Two boxes may share several cells, and only the first of those reports them. It is the first
/// unless both come from an earlier column, or both from an earlier row. Returns the lanes of a
/// block's entries that an earlier cell reports.
inline unsigned met_before(Ints entries, std::uint32_t query_flags) {
  static_assert(from_earlier_column == 1U << 31U && from_earlier_row == 1U << 30U);
  const Ints shared = entries & splat(std::size_t{query_flags});
  return sign_bits(as_floats(shared)) | sign_bits(as_floats(shared << 1));
}

/// Replaces each visit's cell or block with the block that it links to, and drops the visits that
/// have none.
inline void follow_links(const std::uint32_t* links, CellVisits& visits) {
  const std::size_t count = visits.count;
  GRAZE_UNROLL(4)
  for (std::size_t v = 0; v < count; ++v) visits.cells[v] = links[visits.cells[v]];
  std::size_t kept = 0;
  any_vector({0, count}, [&](Padded at) {
    const Ints blocks = load(visits.cells + at.first);
    const unsigned lanes = ~sign_bits(as_floats(blocks)) & at.live();
    compress(visits.entries + kept, load(visits.entries + at.first), lanes);
    compress(visits.cells + kept, blocks, lanes);
    kept += count_lanes(lanes);
    return false;
  });
  visits.count = kept;
}

/// Tests each visit against its block. Most visits of a small box hit nothing, so the hits are
/// listed first and reported after.
GRAZE_FLATTEN inline void test_blocks(const BoxNode* blocks, const NumberedBoxes queries,
                                      const CellVisits& visits, PairSink& sink) {
  constexpr std::size_t ahead = 8;
  const std::size_t count = visits.count;
  std::uint32_t slots[CellVisits::capacity + 2 * width];
  for (std::size_t v = 0; v < count; ++v) {
    prefetch_boxes(blocks[visits.cells[fewer(v + ahead, count - 1)]]);
    const Boxes box = read(queries.boxes, Only{visits.entries[v] & ~entry_flags});
    slots[v] = slots_that_pass(blocks[visits.cells[v]],
                               [&](const Boxes& items) { return overlap(box, items); });
  }

  std::uint32_t hits[CellVisits::capacity + 2 * width];
  std::size_t hit_count = 0;
  any_vector({0, count}, [&](Padded at) {
    const unsigned lanes = bits(to_floats(load(slots + at.first)) > Floats(0)) & at.live();
    compress(hits + hit_count, counting_from(at.first), lanes);
    hit_count += count_lanes(lanes);
    return false;
  });

  for (std::size_t h = 0; h < hit_count; ++h) prefetch(blocks[visits.cells[hits[h]]].children);
  Emitter out(sink);
  for (std::size_t h = 0; h < hit_count; ++h) {
    const std::size_t v = hits[h];
    const std::uint32_t entry = visits.entries[v];
    const std::uint32_t id = id_of(queries, entry & ~entry_flags);
    GRAZE_UNROLL(4)
    for (std::size_t slot = 0; slot < fan_out; slot += width) {
      const Ints items = load(blocks[visits.cells[v]].children + slot);
      const unsigned lanes = (slots[v] >> slot) & all_lanes & ~met_before(items, entry);
      out.emit_one_with_many(id, items & splat(std::size_t{~entry_flags}), lanes);
    }
  }
  out.count_tests(count * fan_out);
  out.finish();
}

inline void query_grid(const BlockGridView& grid, const NumberedBoxes& queries, Range range,
                       PairSink& sink) {
  CellVisits visits;
  auto empty = [&] {
    // From here on the visits hold blocks in place of cells.
    follow_links(grid.first, visits);
    while (visits.count != 0) {
      test_blocks(grid.blocks, queries, visits, sink);
      follow_links(grid.next, visits);
    }
  };
  const bool has_oversized = grid.first[grid.cell_count] != no_child;
  for_each_vector(range, [&](auto at) {
    const Boxes boxes = read(queries.boxes, at);
    const unsigned lanes = bits(overlap(boxes, splat(grid.bounds))) & at.live();
    const Ints places = counting_from(at.first);
    if (has_oversized) visits.add(places, splat(std::size_t{grid.cell_count}), lanes, empty);
    visits.add_ranges(grid, places, cell_ranges(grid, boxes), lanes, empty);
  });
  empty();
}

}  // namespace
}  // namespace graze::detail
