// The batch kernels.

#include <span>
#include <variant>

#include "options.hpp"
#include "shapes.hpp"
#include "views.hpp"

using namespace graze;
using namespace graze::c;

namespace {

/// Calls `kernel` with the caller's options in their C++ form.
template <typename Kernel>
graze_status with_options(const graze_batch_options* options, Kernel kernel) {
  const graze_batch_options given = options != nullptr ? *options : graze_default_batch_options();
  HostThreads threads(given.parallel_for);
  return guarded([&] {
    kernel(BatchOptions{static_cast<Isa>(given.isa), given.threads, threads.or_null()});
  });
}

template <typename View, typename Items, typename Answer>
graze_status run_pairwise(void (*kernel)(const View&, const View&, std::span<Answer>, BatchOptions),
                          const Items* first, const Items* second,
                          const graze_batch_options* options, Answer* answers, const char* name) {
  return with_options(options, [&](BatchOptions batch) {
    const View first_view = view_of(required(first, "first"));
    const View second_view = view_of(required(second, "second"));
    kernel(first_view, second_view, array(answers, first->count, name), batch);
  });
}

}  // namespace

graze_batch_options graze_default_batch_options() {
  const BatchOptions options;
  return {static_cast<graze_isa>(options.isa), options.threads, {}};
}

graze_status graze_points_in_polygon(const graze_geometry* polygon, const float* xs,
                                     const float* ys, size_t count,
                                     const graze_batch_options* options, uint8_t* inside) {
  return with_options(options, [&](BatchOptions batch) {
    const auto* held = std::get_if<Polygon>(&required(polygon, "polygon").shape);
    if (held == nullptr) throw Error("polygon holds a shape whose kind is not GRAZE_POLYGON");
    points_in_polygon(*held, array(xs, count, "xs"), array(ys, count, "ys"),
                      array(inside, count, "inside"), batch);
  });
}

graze_status graze_circles_overlap(const graze_circles* first, const graze_circles* second,
                                   const graze_batch_options* options, uint8_t* hits) {
  return run_pairwise(circles_overlap, first, second, options, hits, "hits");
}

graze_status graze_boxes_overlap(const graze_boxes* first, const graze_boxes* second,
                                 const graze_batch_options* options, uint8_t* hits) {
  return run_pairwise(boxes_overlap, first, second, options, hits, "hits");
}

graze_status graze_capsules_overlap(const graze_capsules* first, const graze_capsules* second,
                                    const graze_batch_options* options, uint8_t* hits) {
  return run_pairwise(capsules_overlap, first, second, options, hits, "hits");
}

graze_status graze_polygons_overlap(const graze_polygons* first, const graze_polygons* second,
                                    const graze_batch_options* options, uint8_t* hits) {
  return run_pairwise(polygons_overlap, first, second, options, hits, "hits");
}

graze_status graze_sweep_circles(const graze_moving_circles* first,
                                 const graze_moving_circles* second,
                                 const graze_batch_options* options, float* times) {
  return run_pairwise(sweep_circles, first, second, options, times, "times");
}
