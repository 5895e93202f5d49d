#pragma once

// Many rays through a BlockGrid, each only as far as the first box that it may hit. A ray that
// misses the shape in that box comes again for the next, and items_along_path settles close calls.
//
// How far a ray goes cannot be predicted, so no branch depends on it. The rays advance in rounds of
// one cell each, with one ray a lane, and those that go on are packed together for the next round.

#include <cstddef>

#include "spatial/lanes/grid_walk.hpp"

namespace graze::detail {
namespace {

/// Slab for the rays of a vector, with the same margin.
struct RaySlabs {
  RaySlabs(Floats from, Floats to) : distance(abs(to - from)), forward(to >= from) {
    const Floats padding = (abs(from) + distance) * 0x1p-19F + 0x1p-100F;
    inverse = divide(select(forward, Floats(1), Floats(-1)), max(distance, Floats(0x1p-120F)));
    front = select(forward, from + padding, from - padding);
    back = select(forward, from - padding, from + padding);
  }

  /// The ray narrowed by a margin, which is the same as shrinking the boxes.
  [[nodiscard]] RaySlabs narrowed(Floats margin) const {
    RaySlabs narrow = *this;
    narrow.front = select(forward, back - margin, back + margin);
    narrow.back = select(forward, front + margin, front - margin);
    return narrow;
  }

  [[nodiscard]] Floats entry(Floats low, Floats high) const {
    return (select(forward, low, high) - front) * inverse;
  }
  [[nodiscard]] Floats exit(Floats low, Floats high) const {
    return (select(forward, high, low) - back) * inverse;
  }

  Floats distance;
  Mask forward;
  Floats inverse, front, back;
};

/// Whether each ray is in its box at some time from `start` to 1.
inline Mask meet_from(Floats start, const RaySlabs& x, const RaySlabs& y, const Boxes& boxes) {
  return max(max(x.entry(boxes.min.x, boxes.max.x), y.entry(boxes.min.y, boxes.max.y)), start) <=
         min(min(x.exit(boxes.min.x, boxes.max.x), y.exit(boxes.min.y, boxes.max.y)), Floats(1));
}

/// AxisWalk for the rays of a vector, with the same margin. Cells are counted in the direction of
/// the ray.
struct RayAxes : RaySlabs {
  RayAxes(const CellAxis& axis, Floats from, Floats to) : RaySlabs(from, to), last(axis.last_cell) {
    const auto in_cells = [&](Floats at) {
      const Floats cells = (at - axis.origin) * axis.cells_per_unit;
      return select(forward, cells, (last + 1.0F) - cells);
    };
    front_in_cells = in_cells(front) + (last + 1.0F) * 0x1p-20F;
    back_in_cells = in_cells(back) - (last + 1.0F) * 0x1p-20F;
    speed = distance * axis.cells_per_unit + 0x1p-60F;
    time_per_cell = divide(Floats(1), speed);
  }

  [[nodiscard]] Floats first_cell() const {
    return to_floats(truncate(min(max(front_in_cells, Floats(0)), last)));
  }
  /// When an end of the widened ray passes out of a cell.
  [[nodiscard]] Floats time_to_leave(Floats cell, Floats end_in_cells) const {
    return select(cell < last, (cell + 1.0F - end_in_cells) * time_per_cell, Floats(infinity));
  }
  /// Whether all of the widened ray has come as far as a cell at a time.
  [[nodiscard]] Mask has_reached(Floats cell, Floats time) const {
    return max(back_in_cells + speed * time, Floats(0)) >= cell;
  }
  /// The column or row, counted in the grid's own direction.
  [[nodiscard]] Floats number(Floats cell) const { return select(forward, cell, last - cell); }

  Floats last;
  Floats front_in_cells, back_in_cells, speed, time_per_cell;
};

/// The slab test along one axis, for one of those rays at a time, with one box a lane.
class SlabsByRay {
 public:
  /// `lows` and `highs` are the offsets of the axis's columns in a BoxNode. A ray picks its columns
  /// by their offsets, since compilers turn a choice between two pointers into a branch.
  SlabsByRay(const RaySlabs& slabs, float lows, float highs) {
    store(front_, slabs.front);
    store(back_, slabs.back);
    store(minus_inverse_, -slabs.inverse);
    store(near_sides_, truncate(select(slabs.forward, Floats(lows), Floats(highs))));
    store(far_sides_, truncate(select(slabs.forward, Floats(highs), Floats(lows))));
  }

  [[nodiscard]] Floats entry(std::size_t ray, const BoxNode& block, std::size_t slot) const {
    return (front_[ray] - load(column_at(block, near_sides_[ray]) + slot)) * minus_inverse_[ray];
  }
  [[nodiscard]] Floats exit(std::size_t ray, const BoxNode& block, std::size_t slot) const {
    return (back_[ray] - load(column_at(block, far_sides_[ray]) + slot)) * minus_inverse_[ray];
  }

 private:
  static const float* column_at(const BoxNode& block, std::size_t offset) {
    return reinterpret_cast<const float*>(reinterpret_cast<const char*>(&block) + offset);
  }

  float front_[width], back_[width];
  /// With this sign, x86 can load a side and subtract it in one instruction.
  float minus_inverse_[width];
  std::uint32_t near_sides_[width], far_sides_[width];
};

/// For each ray of a vector, the two earliest times at which it may enter a box of a cell.
class EarliestEntries {
 public:
  EarliestEntries(const RaySlabs& x, const RaySlabs& y, Floats passed)
      : passed_(passed),
        x_(x, offsetof(BoxNode, min_x), offsetof(BoxNode, max_x)),
        y_(y, offsetof(BoxNode, min_y), offsetof(BoxNode, max_y)) {}

  /// Searches the chain that starts at `blocks[ray]` for each ray in `lanes`. It spoils `blocks`.
  void search_chains(const BlockGridView& grid, std::uint32_t* blocks, unsigned lanes) {
    lanes &= ~sign_bits(as_floats(load(blocks)));
    while (lanes != 0) {
      const Ints first_addresses = load(blocks) << slot_bits;
      float times[width * fan_out];
      GRAZE_UNROLL(16)
      for (std::size_t i = 0; i < fan_out; ++i) store(times + i * width, Floats(infinity));
      unsigned unfinished = 0;
      for_each_lane(lanes, [&](std::size_t ray) {
        find_times(ray, grid.blocks[blocks[ray]], times + ray * fan_out);
        blocks[ray] = grid.next[blocks[ray]];
        unfinished |= unsigned{blocks[ray] != no_child} << ray;
      });
      lanes = unfinished;

      // With one ray a lane again, the least times are found without looking across lanes.
      GRAZE_UNROLL(4)
      for (std::size_t slot = 0; slot < fan_out; slot += 4) {
        const Records four =
            load_records([&](std::size_t ray) { return times + ray * fan_out + slot; });
        consider(four.a, first_addresses + splat(slot));
        consider(four.b, first_addresses + splat(slot + 1));
        consider(four.c, first_addresses + splat(slot + 2));
        consider(four.d, first_addresses + splat(slot + 3));
      }
    }
  }

  Floats first = Floats(infinity);
  Floats second = Floats(infinity);
  /// The bits of the first box's address, which is its block times `fan_out`, plus its slot.
  Floats address = Floats(0);

 private:
  static constexpr int slot_bits = 4;
  static_assert(fan_out == 1U << slot_bits);

  void find_times(std::size_t ray, const BoxNode& block, float* GRAZE_RESTRICT times) const {
    GRAZE_UNROLL(4)
    for (std::size_t slot = 0; slot < fan_out; slot += width) {
      const Floats entry =
          max(max(x_.entry(ray, block, slot), Floats(0)), y_.entry(ray, block, slot));
      const Floats exit = min(x_.exit(ray, block, slot), y_.exit(ray, block, slot));
      store(times + slot, select(entry <= exit, entry, Floats(infinity)));
    }
  }

  void consider(Floats time, Ints its_address) {
    time = select(time > passed_, time, Floats(infinity));
    address = select(time < first, as_floats(its_address), address);
    second = min(second, max(first, time));
    first = min(first, time);
  }

  Floats passed_;
  SlabsByRay x_, y_;
};

/// The walk of up to `max_ray_lot` rays. A ray stops short where it passes so near a corner or a
/// border that it may be in two cells at once.
class RayWalk {
 public:
  RayWalk(const BlockGridView& grid, const NumberedRay* rays) : grid_(grid), rays_(rays) {}

  void walk(const float* passed, std::size_t count) {
    for (std::size_t first = 0; first < count; first += width) {
      start(first, fewer(count - first, width), load(passed + first));
    }
    while (going_.count != 0) {
      const std::size_t going = going_.count;
      going_.count = 0;
      for (std::size_t i = 0; i < going; ++i) {
        blocks_[i] = grid_.first[going_.cells[i]];
        const BoxNode& block = grid_.blocks[blocks_[i] == no_child ? 0 : blocks_[i]];
        prefetch_boxes(block);
        prefetch(block.children);
      }
      for (std::size_t first = 0; first < going; first += width) {
        step(first, fewer(going - first, width));
      }
    }
  }

  void report(FirstCandidate* found) const {
    for (std::size_t i = 0; i < stopped_.count; ++i) {
      FirstCandidate& candidate = found[stopped_.rays[i]];
      candidate.item = no_child;
      candidate.entry = stopped_.entries[i];
      candidate.others_from = stopped_.others_from[i];
      if (stopped_.addresses[i] == no_child) continue;
      const BoxNode& block = grid_.blocks[stopped_.addresses[i] / fan_out];
      const std::size_t slot = stopped_.addresses[i] % fan_out;
      candidate.item = block.children[slot] & ~entry_flags;
      candidate.box = {block.min_x[slot], block.min_y[slot], block.max_x[slot], block.max_y[slot]};
    }
  }

 private:
  static constexpr std::size_t room = max_ray_lot + width;

  void start(std::size_t first, std::size_t count, Floats passed) {
    const Records ends = load_records(
        [&](std::size_t lane) { return &rays_[first + fewer(lane, count - 1)].from.x; });
    const RayAxes x(grid_.x, ends.a, ends.c);
    const RayAxes y(grid_.y, ends.b, ends.d);
    const Points cell{x.first_cell(), y.first_cell()};
    const unsigned clear =
        bits(x.has_reached(cell.x, Floats(0)) & y.has_reached(cell.y, Floats(0)));
    go_on(first_lanes(count) & clear, counting_from(first), x, y, cell, passed);
    stop(first_lanes(count) & ~clear, counting_from(first), Ints(-1), Floats(infinity), Floats(0));
  }

  /// Searches the cells of a vector of rays, and moves those that found nothing to their next.
  void step(std::size_t first, std::size_t count) {
    const Ints rays = load(going_.rays + first);
    const Points cell{load(going_.columns + first), load(going_.rows + first)};
    const Records ends = load_records([&](std::size_t lane) {
      return &rays_[going_.rays[first + fewer(lane, count - 1)]].from.x;
    });
    const RayAxes x(grid_.x, ends.a, ends.c);
    const RayAxes y(grid_.y, ends.b, ends.d);

    const Floats x_time = x.time_to_leave(cell.x, x.front_in_cells);
    const Floats y_time = y.time_to_leave(cell.y, y.front_in_cells);
    const Mask is_across = x_time < y_time;
    const Floats next_entered = min(min(x_time, y_time), Floats(2));
    const Floats left = select(is_across, x.time_to_leave(cell.x, x.back_in_cells),
                               y.time_to_leave(cell.y, y.back_in_cells));
    const Mask is_clear = (is_across & y.has_reached(cell.y, next_entered)) |
                          ((y_time <= x_time) & x.has_reached(cell.x, next_entered));
    const Mask may_meet_more = meet_from(next_entered, x, y, splat(grid_.bounds));
    const Points next_cell = cell + Points{select(is_across, Floats(1), Floats(0)),
                                           select(is_across, Floats(0), Floats(1))};

    const Floats passed = load(going_.passed + first);
    EarliestEntries entries(x, y, passed);
    entries.search_chains(grid_, blocks_ + first, first_lanes(count));
    if (const std::uint32_t oversized = grid_.first[grid_.cell_count]; oversized != no_child) {
      store(blocks_ + first, splat(oversized));
      entries.search_chains(grid_, blocks_ + first, first_lanes(count));
    }

    // A box that the ray meets only after it has left this cell will be found in a later one.
    const unsigned going = bits(is_clear & may_meet_more & (entries.first > min(left, Floats(1))));
    go_on(first_lanes(count) & going, rays, x, y, next_cell, passed);
    stop(first_lanes(count) & ~going, rays,
         as_ints(select(entries.first <= Floats(1), entries.address, as_floats(Ints(-1)))),
         entries.first, min(entries.second, select(may_meet_more, next_entered, Floats(infinity))));
  }

  void go_on(unsigned lanes, Ints rays, const RayAxes& x, const RayAxes& y, Points cell,
             Floats passed) {
    const std::size_t end = going_.count;
    compress(going_.rays + end, rays, lanes);
    compress(going_.columns + end, cell.x, lanes);
    compress(going_.rows + end, cell.y, lanes);
    compress(going_.passed + end, passed, lanes);
    compress(going_.cells + end, truncate(y.number(cell.y) * (x.last + 1.0F) + x.number(cell.x)),
             lanes);
    going_.count = end + count_lanes(lanes);
  }

  void stop(unsigned lanes, Ints rays, Ints addresses, Floats entry, Floats others_from) {
    const std::size_t end = stopped_.count;
    compress(stopped_.rays + end, rays, lanes);
    compress(stopped_.addresses + end, addresses, lanes);
    compress(stopped_.entries + end, entry, lanes);
    compress(stopped_.others_from + end, others_from, lanes);
    stopped_.count = end + count_lanes(lanes);
  }

  const BlockGridView& grid_;
  const NumberedRay* rays_;
  /// A round packs this in place, since it never writes past what it has read.
  struct {
    std::uint32_t rays[room];
    /// These are counted in the direction of each ray, and the cells in the grid's own way.
    float columns[room], rows[room];
    std::uint32_t cells[room];
    float passed[room];
    std::size_t count;
  } going_{};
  /// The first block of each of those cells.
  std::uint32_t blocks_[room]{};
  struct {
    std::uint32_t rays[room];
    /// It is `no_child` where no box was found.
    std::uint32_t addresses[room];
    float entries[room], others_from[room];
    std::size_t count;
  } stopped_{};
};

GRAZE_FLATTEN inline void first_candidates(const BlockGridView& grid, const NumberedRay* rays,
                                           const float* passed, std::size_t count,
                                           FirstCandidate* found) {
  RayWalk walk(grid, rays);
  walk.walk(passed, count);
  walk.report(found);
}

inline void surely_hit_boxes(const NumberedRay* rays, const FirstCandidate* candidates,
                             std::size_t count, std::uint8_t* hits) {
  for_each_vector({0, count}, [&](auto at) {
    const Records ends =
        load_records([&](std::size_t lane) { return &rays[at.item(lane)].from.x; });
    const Records box =
        load_records([&](std::size_t lane) { return &candidates[at.item(lane)].box.min_x; });
    const RaySlabs x(ends.a, ends.c);
    const RaySlabs y(ends.b, ends.d);
    // This is eight times the slop, within which a ray may only be leaving a surface.
    const Floats margin =
        (abs(ends.a) + abs(ends.b) + x.distance + y.distance) * 0x1p-19F + 0x1p-116F;
    at.write(hits, bits(meet_from(Floats(0), x.narrowed(margin), y.narrowed(margin),
                                  {{box.a, box.b}, {box.c, box.d}})));
  });
}

}  // namespace
}  // namespace graze::detail
