#pragma once

// Questions of a grid of centres, with one of the grid's circles a lane.

#include "graze/detail/exact.hpp"
#include "lanes/filters.hpp"
#include "spatial/lanes/centre_grid_data.hpp"
#include "spatial/lanes/grid_cells.hpp"
#include "spatial/lanes/id_lists.hpp"

namespace graze::detail {
namespace {

/// A rectangle of cells.
struct Window {
  /// The numbers of the cells at the start of its first row and of its last.
  std::uint32_t first;
  std::uint32_t last;
  std::uint32_t columns;
};

/// For each question, the cells that hold the centres of all circles that may touch it.
class Windows {
 public:
  /// radius_at(at) gives the radii of a vector of questions.
  template <class RadiusAt>
  Windows(const CentreGridView& grid, const float* xs, const float* ys, std::size_t count,
          RadiusAt radius_at)
      : count_(count) {
    for_each_vector({0, count}, [&](auto at) {
      // The reach is rounded up. Rounding keeps order, so the later steps cannot lose a centre.
      const Floats reach = (radius_at(at) + grid.largest_radius) * (1 + slack);
      const Floats left = cells_at(grid.x, at(xs) - reach);
      const Floats stride(static_cast<float>(grid.stride));
      store(first_ + at.first, truncate(cells_at(grid.y, at(ys) - reach) * stride + left));
      store(last_ + at.first, truncate(cells_at(grid.y, at(ys) + reach) * stride + left));
      store(columns_ + at.first, truncate(cells_at(grid.x, at(xs) + reach) - left + 1.0F));
    });
  }

  Window operator[](std::size_t i) const { return {first_[i], last_[i], columns_[i]}; }

  /// Questions come in no order, so a row's start misses the cache, and then its circles do. This
  /// starts to load each, for the three rows that most windows have, some questions before its
  /// turn.
  GRAZE_ALWAYS_INLINE void prefetch_after(const CentreGridView& grid, std::size_t i) const {
    constexpr std::size_t ahead = 4;
    if (i + 2 * ahead >= count_) return;
    const std::size_t later = i + 2 * ahead;
    const std::size_t sooner = i + ahead;
    prefetch(grid.starts + first_[later]);
    prefetch(grid.starts + fewer(first_[later] + grid.stride, last_[later]));
    prefetch(grid.starts + last_[later]);
    const auto prefetch_row = [&](std::size_t cell) {
      const Origin* const circles = grid.circles + grid.starts[cell];
      GRAZE_UNROLL(4)
      for (std::size_t k = 0; k < (width < 8 ? 8 : width); k += 4) prefetch(circles + k);
      prefetch(circles + (width < 8 ? 8 : width) - 1);
    };
    prefetch_row(first_[sooner]);
    prefetch_row(fewer(first_[sooner] + grid.stride, last_[sooner]));
    prefetch_row(last_[sooner]);
  }

 private:
  std::size_t count_;
  std::uint32_t first_[most_grid_questions];
  std::uint32_t last_[most_grid_questions];
  std::uint32_t columns_[most_grid_questions];
};

/// Calls visit(first, length) for the circles of each row of a window, for as long as it returns
/// true.
template <class Visit>
inline bool all_stretches(const CentreGridView& grid, Window window, Visit visit) {
  const std::uint32_t* const last = grid.starts + window.last;
  for (const std::uint32_t* start = grid.starts + window.first;; start += grid.stride) {
    if (!visit(grid.circles + *start, std::size_t{start[window.columns] - *start})) return false;
    if (start == last) return true;
  }
}

/// Calls visit(first, circles, ids) for the vectors of a stretch. The last runs on into later cells
/// or the row's padding, which does no harm. Even an empty stretch has one, since that costs less
/// than a branch that cannot be predicted.
template <class Visit>
inline void for_vectors_of(const Origin* first, std::size_t length, Visit visit) {
  const Origin* const end = first + length;
  do {
    const Records found = load_records([&](std::size_t lane) { return &first[lane].x; });
    visit(first, Circles{.centre = {found.a, found.b}, .radius = found.c}, as_ints(found.d));
    first += width;
  } while (first < end);
}

/// Lists the circles of a window that touch a question, and returns the end of the list.
GRAZE_NOINLINE inline std::uint32_t* list_exactly(const CentreGridView& grid, Window window,
                                                  Circle question, std::uint32_t* list) {
  const Circles asked{.centre = splat(question.centre), .radius = Floats(question.radius)};
  all_stretches(grid, window, [&](const Origin* stretch, std::size_t length) {
    for_vectors_of(stretch, length, [&](const Origin* first, const Circles& circles, Ints ids) {
      const unsigned hits = settle(circles_touch(asked, circles), Whole{0}, [&](std::size_t i) {
        return exact::touch(question, Circle{first[i].radius, {first[i].x, first[i].y}});
      });
      compress(list, ids, hits);
      list += count_lanes(hits);
    });
    return true;
  });
  return list;
}

GRAZE_NOINLINE inline void sort_short_lists(IdLists lists, std::size_t questions) {
  const std::uint32_t* from = lists.unsorted;
  std::uint32_t* to = lists.ids;
  for (std::size_t i = 0; i < questions; ++i) {
    const std::size_t count = lists.counts[i];
    if (count <= 1) {
      *to = *from;
    } else if (count <= 8) {
      sort_by_rank<8>(from, to);
    } else if (count <= 12) {
      sort_by_rank<12>(from, to);
    } else if (count <= max_few_ids) {
      sort_by_rank<max_few_ids>(from, to);
    } else {
      std::memcpy(to, from, count * sizeof *to);
    }
    from += count + list_padding;
    to += count;
  }
}

// The loop has only the float32 filter, so that it stays in registers. A question for which any
// lane was too close to call is asked again.
GRAZE_FLATTEN inline GridProgress list_touching_centres(const CentreGridView& view,
                                                        CircleColumns questions, std::size_t count,
                                                        IdLists lists) {
  // The compiler can tell that no store changes this copy.
  const CentreGridView grid = view;
  const Windows windows(grid, questions.x, questions.y, count,
                        [&](auto at) { return at(questions.radius); });
  std::uint32_t* list = lists.unsorted;
  const std::uint32_t* const full = list + lists.room;
  std::size_t tests = 0;
  std::size_t i = 0;
  for (; i < count && tests <= most_grid_tests; ++i) {
    windows.prefetch_after(grid, i);
    const Circles question = read(questions, Only{i});
    std::uint32_t* end = list;
    Mask is_sure = every_lane();
    std::ptrdiff_t room = full - list;
    const bool fits = all_stretches(grid, windows[i], [&](const Origin* first, std::size_t length) {
      room -= static_cast<std::ptrdiff_t>(length);
      if (room < 0) return false;
      tests += length + tests_per_row;
      for_vectors_of(first, length, [&](const Origin* /*first*/, const Circles& circles, Ints ids) {
        const Verdict verdict =
            within(circles.centre - question.centre, reach_of(circles.radius + question.radius));
        is_sure = is_sure & (verdict.yes | verdict.no);
        compress(end, ids, bits(verdict.yes));
        end += count_lanes(bits(verdict.yes));
      });
      return true;
    });
    if (!fits) break;
    if (!all(is_sure)) [[unlikely]] {
      end = list_exactly(view, windows[i], circle_at(questions, i), list);
    }
    for (std::size_t k = 0; k < list_padding; k += width)
      store(end + k, splat(std::size_t{after_all_ids}));
    lists.counts[i] = static_cast<std::uint32_t>(end - list);
    list = end + list_padding;
  }
  sort_short_lists(lists, i);
  const auto written = static_cast<std::size_t>(list - lists.unsorted);
  return {.questions = i, .ids = written - i * list_padding, .tests = tests};
}

// The distance to a centre is off by at most 3u of itself, and by 2^-62 where its square
// underflows. The margin is 128u, which covers two such distances, and any circle whose distance
// rounds to the same float.
GRAZE_FLATTEN inline std::size_t bound_distances(const CentreGridView& view, const float* xs,
                                                 const float* ys, std::size_t count, float radius,
                                                 float* bounds, const Origin** sole) {
  const CentreGridView grid = view;
  const Windows windows(grid, xs, ys, count, [&](auto /*at*/) { return Floats(radius); });
  std::size_t tests = 0;
  for (std::size_t i = 0; i < count && tests <= most_grid_tests; ++i) {
    windows.prefetch_after(grid, i);
    const Points point = splat(Vec2{xs[i], ys[i]});
    // Each lane keeps its two least distances, and where the vector with the least starts.
    Floats lowest(infinity);
    Floats second(infinity);
    Floats start(0);
    all_stretches(grid, windows[i], [&](const Origin* stretch, std::size_t length) {
      tests += length + tests_per_row;
      for_vectors_of(
          stretch, length, [&](const Origin* first, const Circles& circles, Ints /*ids*/) {
            const Floats distance = sqrt(length_squared(circles.centre - point)) - circles.radius;
            const Ints place = splat(static_cast<std::size_t>(first - grid.circles));
            start = select(distance < lowest, as_floats(place), start);
            second = min(second, max(lowest, distance));
            lowest = min(lowest, distance);
          });
      return true;
    });
    const float distance = least(max(lowest, Floats(0)));
    const float bound = distance + (distance + grid.largest_radius) * (16 * slack) + 0x1p-59F;
    const unsigned lanes = bits(lowest <= Floats(bound));
    std::uint32_t starts[width];
    store(starts, as_ints(start));
    const bool is_sole =
        (count_lanes(lanes) == 1) & (bits(second <= Floats(bound)) == 0) & (bound <= radius);
    bounds[i] = bound;
    sole[i] = is_sole ? grid.circles + starts[lowest_lane(lanes)] + lowest_lane(lanes) : nullptr;
  }
  return tests;
}

}  // namespace
}  // namespace graze::detail
