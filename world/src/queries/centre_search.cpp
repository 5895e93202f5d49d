#include "queries/centre_search.hpp"

#include <algorithm>

namespace graze::detail {

void CentreSearch::make_room(std::size_t ids) {
  static_assert(Buffer<std::uint32_t>::slack >= list_padding + max_width);
  ids_.reserve(ids);
  unsorted_.reserve(ids_.capacity());
}

std::size_t CentreSearch::list_touching(const KernelTable& kernels, const CentreGridView& grid,
                                        CircleColumns questions, std::size_t count) {
  const auto search = [&] {
    return kernels.list_touching_centres(grid, questions, count,
                                         {.ids = ids_.data(),
                                          .unsorted = unsorted_.data(),
                                          .room = ids_.capacity(),
                                          .counts = counts_.data()});
  };
  GridProgress done = search();
  for (; done.questions == 0; done = search()) make_room(2 * ids_.capacity());
  ids_.resize(done.ids);
  // An index too looks at several bodies for each that it finds.
  wasted_tests_ += done.tests - std::min(done.tests, 8 * done.ids);

  std::uint32_t* list = ids_.data();
  for (const std::uint32_t length : std::span(counts_).first(done.questions)) {
    if (length > max_few_ids) std::sort(list, list + length);
    list += length;
  }
  return done.questions;
}

void CentreSearch::bound_distances(const KernelTable& kernels, const CentreGrid& grid,
                                   const float* xs, const float* ys, float max_distance,
                                   std::span<float> radii, const Origin** sole) {
  const CentreGridView& view = grid.view();
  // The first look takes in three rows.
  const float first_radius =
      std::clamp(grid.row_height() - view.largest_radius, 0.0F, max_distance);
  wasted_tests_ +=
      kernels.bound_distances(view, xs, ys, radii.size(), first_radius, radii.data(), sole);
  for (std::size_t i = 0; i < radii.size() && !is_wasteful(); ++i) {
    for (float radius = first_radius; radii[i] == INFINITY && radius < max_distance;) {
      if (is_wasteful()) return;
      radius = 2 * radius + grid.row_height();
      wasted_tests_ +=
          kernels.bound_distances(view, xs + i, ys + i, 1, radius, &radii[i], &sole[i]);
    }
    radii[i] = std::min(radii[i], max_distance);
  }
}

}  // namespace graze::detail
