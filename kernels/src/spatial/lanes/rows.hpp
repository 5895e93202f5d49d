#pragma once

// Dealing boxes into the rows of the grid, and sorting a row along x.

#include "counting_sort.hpp"
#include "lanes/geometry.hpp"

namespace graze::detail {
namespace {

constexpr std::size_t row_block = 256;

/// The rows that a block of boxes lie in. Finding them in lanes first leaves the scalar loops that
/// follow with no branch to mispredict.
class RowSpans {
 public:
  GRAZE_FLATTEN RowSpans(const BoxColumns boxes, Range block, RowMap map)
      : count_(block.end - block.begin), last_row_(map.row_count - 1) {
    // Any map that keeps order gives right answers, so far-off boxes may share the end rows.
    const auto row_of = [&](Floats y) {
      const Floats row = (y - map.origin) * map.rows_per_unit;
      return truncate(min(max(row, Floats(-0x1p29F)), Floats(0x1p29F)));
    };
    const Floats most_extra(static_cast<float>(last_row_));
    std::size_t tall = 0;
    Floats tallest(0);
    for_each_vector(block, [&](auto at) {
      const std::size_t i = at.first - block.begin;
      const Ints home = row_of(at(boxes.min_y));
      const Floats extra = min(to_floats(row_of(at(boxes.max_y)) - home), most_extra);
      store(homes_ + i, home & splat(last_row_));
      store(extras_ + i, truncate(extra));
      tallest = max(tallest, extra);
      const unsigned lanes = bits(extra > Floats(0)) & at.live();
      compress(tall_ + tall, counting_from(i), lanes);
      tall += count_lanes(lanes);
    });
    tall_count_ = tall;
    most_extra_ = static_cast<std::size_t>(greatest(tallest));
  }

  /// The number of rows of all the boxes.
  [[nodiscard]] std::size_t entry_count() const {
    if (most_extra_ <= 1) return count_ + tall_count_;
    std::size_t entries = count_;
    for (std::size_t k = 0; k < tall_count_; ++k) entries += extras_[tall_[k]];
    return entries;
  }

  /// Adds one to the count of every row of every box.
  void count(std::uint32_t* counts) const {
    count_by_key(
        count_, [&](std::size_t i) { return homes_[i]; }, counts);
    count_by_key(
        tall_count_, [&](std::size_t k) { return second_row(k); }, counts);
    for_each_further_row([=](std::size_t, std::size_t row) { ++counts[row]; });
  }

  /// Calls put(offset in the block, place, flag for the id) for every row of every box.
  template <class Put>
  void deal(std::uint32_t* cursors, Put put) const {
    deal_by_key(
        count_, [&](std::size_t i) { return homes_[i]; }, cursors,
        [&](std::size_t i, std::uint32_t place) { put(i, place, 0U); });
    deal_by_key(
        tall_count_, [&](std::size_t k) { return second_row(k); }, cursors,
        [&](std::size_t k, std::uint32_t place) { put(tall_[k], place, visitor_bit); });
    for_each_further_row(
        [&](std::size_t i, std::size_t row) { put(i, cursors[row]++, visitor_bit); });
  }

 private:
  [[nodiscard]] std::size_t second_row(std::size_t tall) const {
    return (homes_[tall_[tall]] + 1) & last_row_;
  }

  /// Calls visit(offset in the block, row) for the rows after the second, which few boxes have.
  template <class Visit>
  void for_each_further_row(Visit visit) const {
    if (most_extra_ <= 1) return;
    for (std::size_t k = 0; k < tall_count_; ++k) {
      const std::uint32_t i = tall_[k];
      for (std::uint32_t step = 2; step <= extras_[i]; ++step)
        visit(i, (homes_[i] + step) & last_row_);
    }
  }

  std::uint32_t homes_[row_block];
  std::uint32_t extras_[row_block];
  std::uint32_t tall_[row_block + width];
  std::size_t count_;
  std::size_t tall_count_;
  std::size_t most_extra_;
  std::size_t last_row_;
};

inline bool count_rows(BoxColumns boxes, Range range, RowMap map, std::size_t most_entries,
                       std::uint32_t* counts) {
  std::size_t entries = 0;
  for (std::size_t first = range.begin; first < range.end; first += row_block) {
    const RowSpans spans(boxes, {first, fewer(first + row_block, range.end)}, map);
    entries += spans.entry_count();
    if (entries > most_entries) return false;
    spans.count(counts);
  }
  return true;
}

inline void scatter_rows(const NumberedBoxes& input, Range range, RowMap map,
                         std::uint32_t* cursors, Entry* entries) {
  for_each_block(range, row_block, [&, boxes = input.boxes](Range block) {
    std::uint32_t counted[row_block];
    const std::uint32_t* ids = input.ids == nullptr ? counted : input.ids + block.begin;
    for (std::size_t i = 0; input.ids == nullptr && i < block.end - block.begin; i += width) {
      store(counted + i, counting_from(input.first_id + block.begin + i));
    }
    RowSpans(boxes, block, map)
        .deal(cursors, [&](std::size_t k, std::uint32_t place, std::uint32_t flag) {
          const std::size_t i = block.begin + k;
          Entry* entry = entries + place;
          *entry = {boxes.min_x[i], boxes.min_y[i], boxes.max_x[i], boxes.max_y[i], ids[k] | flag};
          // There are more rows than the hardware can follow.
          GRAZE_PREFETCH_FOR_WRITE(entry + 6);
        });
  });
}

/// A cell with more boxes than this is sorted again, over its own narrower range of x.
constexpr std::size_t max_cell = 16;

/// One counting sort of the entries that `source(k)` names, into as many equal cells as there are
/// entries. Returns whether a cell is overfull; `starts` then tells which.
template <class Source>
inline bool sort_into_cells(const Entry* entries, Source source, std::size_t count,
                            const SortScratch& scratch, float* xs, std::uint32_t* order) {
  std::uint32_t* const keys = scratch.keys;
  std::uint32_t* const starts = scratch.starts;
  Floats lows(infinity);
  Floats highs(-infinity);
  for_each_vector({0, count}, [&](auto at) {
    const Floats x =
        load_records([&](std::size_t lane) { return &entries[source(at.item(lane))].min_x; }).a;
    store(xs + at.first, x);
    lows = min(lows, x);
    highs = max(highs, x);
    store(starts + at.first, Ints(0));
  });
  const float low = least(lows);
  const float span = greatest(highs) - low;
  if (span == 0) {
    for (std::size_t k = 0; k < count; ++k) order[k] = source(k);
    return false;
  }
  const auto last_cell = static_cast<float>(fewer(count - 1, std::size_t{1} << 23U));
  for_each_vector({0, count}, [&](auto at) {
    store(keys + at.first, truncate(divide(at(xs) - low, Floats(span)) * last_cell));
  });

  const auto key_of = [=](std::size_t k) { return keys[k]; };
  count_by_key(count, key_of, starts);
  Floats fullest(0);
  for (std::size_t k = 0; k < count; k += width)
    fullest = max(fullest, to_floats(load(starts + k)));
  std::uint32_t end = 0;
  GRAZE_UNROLL(4)
  for (std::size_t cell = 0; cell < count; ++cell) {
    end += starts[cell];
    starts[cell] = end;
  }
  read_then_write(
      count, [=](std::size_t k) { return --starts[keys[k]]; },
      [=](std::size_t k, std::uint32_t place) { order[place] = source(k); });
  starts[count] = end;
  return greatest(fullest) > max_cell;
}

/// Orders entries so that each is out of place only within a run of max_cell. `pending` is a stack
/// of the cells still to sort, as begin and end.
inline void order_by_x(const Entry* entries, std::size_t count, const SortScratch& scratch,
                       float* xs, float* pending, std::uint32_t* order) {
  std::size_t depth = 0;
  const auto push_overfull = [&](Range range) {
    const std::size_t size = range.end - range.begin;
    for (std::size_t i = 0; i < size; i += width) {
      const Floats sizes = to_floats(load(scratch.starts + i + 1) - load(scratch.starts + i));
      for_each_lane(bits(sizes > Floats(max_cell)) & first_lanes(size - i), [&](std::size_t lane) {
        const Range cell{range.begin + scratch.starts[i + lane],
                         range.begin + scratch.starts[i + lane + 1]};
        std::memcpy(pending + 4 * depth++, &cell, sizeof cell);
      });
    }
  };
  const auto itself = [](std::size_t k) { return static_cast<std::uint32_t>(k); };
  if (sort_into_cells(entries, itself, count, scratch, xs, order)) push_overfull({0, count});
  while (depth != 0) {
    Range cell;
    std::memcpy(&cell, pending + 4 * --depth, sizeof cell);
    const std::size_t size = cell.end - cell.begin;
    std::memcpy(scratch.sources, order + cell.begin, size * sizeof *order);
    const auto source = [sources = scratch.sources](std::size_t k) { return sources[k]; };
    if (sort_into_cells(entries, source, size, scratch, xs, order + cell.begin))
      push_overfull(cell);
  }
}

GRAZE_FLATTEN inline void sort_by_x(const Entry* entries, std::size_t count, SortScratch scratch,
                                    SortedBoxes out) {
  // The output columns serve as working space until they are filled.
  std::uint32_t* const order = out.ids;
  order_by_x(entries, count, scratch, out.floor_x, out.boxes.min_x, order);

  for_each_vector({0, count}, [=](auto at) {
    const auto entry_in = [&](std::size_t lane) { return &entries[order[at.item(lane)]]; };
    const Records box = load_records([&](std::size_t lane) { return &entry_in(lane)->min_x; });
    const Records up_to_id = load_records([&](std::size_t lane) { return &entry_in(lane)->min_y; });
    write(out.boxes, Whole{at.first}, {{box.a, box.b}, {box.c, box.d}});
    store(out.ids + at.first, as_ints(up_to_id.d));
  });
  for (std::size_t k = count; k < count + 2 * max_width; k += width) {
    write(out.boxes, Whole{k}, splat(Box{infinity, infinity, -infinity, -infinity}));
    store(out.floor_x + k, Floats(infinity));
  }

  // The least min_x of the next max_cell boxes is the least of all that follow.
  static_assert(max_cell == 4 * 4);
  const auto least_of_four = [&](const float* from, std::size_t step) {
    for (std::size_t k = 0; k < count; k += width) {
      const Floats first_two = min(load(from + k), load(from + k + step));
      const Floats last_two = min(load(from + k + 2 * step), load(from + k + 3 * step));
      store(out.floor_x + k, min(first_two, last_two));
    }
  };
  least_of_four(out.boxes.min_x, 1);
  least_of_four(out.floor_x, 4);
}

}  // namespace
}  // namespace graze::detail
