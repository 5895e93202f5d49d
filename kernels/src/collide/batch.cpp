#include "graze/batch.hpp"

#include <atomic>
#include <cstring>
#include <string>

#include "checks.hpp"
#include "float_mode.hpp"
#include "runtime/dispatch.hpp"
#include "runtime/team.hpp"
#include "shapes/polygon_index.hpp"
#include "spatial/index/box_buffers.hpp"
#include "spatial/index/layers.hpp"

namespace graze {

using namespace detail;

namespace {

/// One call of a batch kernel.
class Batch {
 public:
  explicit Batch(BatchOptions options)
      : kernels(kernels_for(options.isa)), team_(options.threads, options.parallel_for) {}

  /// Runs a kernel that returns false on bad input, and says whether all the input was good. The
  /// kernels check as they read; the slower checks that name the culprit run only after a failure.
  /// `grain` items should take about ten microseconds.
  template <class Kernel>
  [[nodiscard]] bool run(std::size_t count, std::size_t grain, Kernel kernel) const {
    std::atomic<bool> good = true;
    team_.share(count, grain, [&](Range range) {
      if (!kernel(range)) good = false;
    });
    return good;
  }

  const KernelTable& kernels;

 private:
  DefaultFloatMode mode_;
  Team team_;
};

CircleColumns columns_of(const CircleView& v) { return {v.x.data(), v.y.data(), v.radius.data()}; }

MovingCircleColumns columns_of(const MovingCircleView& v) {
  return {{v.x.data(), v.y.data(), v.radius.data()}, v.dx.data(), v.dy.data()};
}

CapsuleColumns columns_of(const CapsuleView& v) {
  return {{v.ax.data(), v.ay.data(), v.bx.data(), v.by.data()}, v.radius.data()};
}

RingColumns columns_of(const PolygonView& v) {
  return {v.x.data(), v.y.data(), v.offsets.data(), v.x.size()};
}

void require_values(const std::string& what, const CircleView& circles) {
  require_coordinates(what + ".x", circles.x);
  require_coordinates(what + ".y", circles.y);
  require_radii(what + ".radius", circles.radius);
}

void require_values(const std::string& what, const MovingCircleView& circles) {
  require_values(what, CircleView{circles.x, circles.y, circles.radius});
  require_coordinates(what + ".dx", circles.dx);
  require_coordinates(what + ".dy", circles.dy);
}

void require_values(const std::string& what, const CapsuleView& capsules) {
  require_coordinates(what + ".ax", capsules.ax);
  require_coordinates(what + ".ay", capsules.ay);
  require_coordinates(what + ".bx", capsules.bx);
  require_coordinates(what + ".by", capsules.by);
  require_radii(what + ".radius", capsules.radius);
}

void require_values(const std::string& what, const PolygonView& polygons) {
  require_coordinates(what + ".x", polygons.x);
  require_coordinates(what + ".y", polygons.y);
}

void require_offsets(std::string_view what, const PolygonView& polygons, std::size_t count) {
  require_lengths("polygons_overlap", {polygons.x.size(), polygons.y.size()});
  const std::span<const std::uint32_t> offsets = polygons.offsets;
  if (count == 0 && offsets.empty()) return;
  if (offsets.size() != count + 1) {
    throw Error(std::string(what) + ".offsets has " + std::to_string(offsets.size()) +
                " items, but it needs one more than the " + std::to_string(count) + " of hits");
  }
  // A first pass without branches. Offsets that rise to less than 2^30 cannot have wrapped round.
  std::uint32_t doubts = offsets.back() > polygons.x.size() ? UINT32_MAX : offsets.back();
  for (std::size_t i = 0; i < count; ++i) doubts |= (offsets[i + 1] - offsets[i] - 3) | offsets[i];
  for (std::size_t i = 0; doubts >= 1U << 30U && i < count; ++i) {
    if (offsets[i + 1] < std::size_t{offsets[i]} + 3 || offsets[i + 1] > polygons.x.size()) {
      throw Error(std::string(what) + ".offsets[" + std::to_string(i + 1) + "] is " +
                  std::to_string(offsets[i + 1]) + ", but a ring needs 3 or more vertices, " +
                  "within the " + std::to_string(polygons.x.size()) + " given");
    }
  }
}

bool vertices_are_valid(const KernelTable& kernels, const PolygonView& polygons, Range items) {
  const Range vertices{polygons.offsets[items.begin], polygons.offsets[items.end]};
  return kernels.values_are_valid(polygons.x.data(), vertices, max_coordinate) &&
         kernels.values_are_valid(polygons.y.data(), vertices, max_coordinate);
}

Polygon polygon_at(const PolygonView& polygons, std::size_t item) {
  Polygon::Ring ring;
  for (std::size_t i = polygons.offsets[item]; i < polygons.offsets[item + 1]; ++i) {
    ring.push_back({polygons.x[i], polygons.y[i]});
  }
  return Polygon(std::move(ring));
}

}  // namespace

void points_in_polygon(const Polygon& polygon, std::span<const float> xs, std::span<const float> ys,
                       std::span<std::uint8_t> inside, BatchOptions options) {
  const Batch batch(options);
  require_lengths("points_in_polygon", {xs.size(), ys.size(), inside.size()});
  const PolygonIndex& index = PolygonIndex::of(polygon);
  const RasterView* raster = index.raster_for(batch.kernels, xs.size());
  if (!batch.run(xs.size(), 8192, [&](Range range) {
        return batch.kernels.points_in_outline(index.outline(), raster, xs.data(), ys.data(), range,
                                               max_coordinate, inside.data());
      })) {
    require_coordinates("xs", xs);
    require_coordinates("ys", ys);
  }
}

void circles_overlap(const CircleView& first, const CircleView& second,
                     std::span<std::uint8_t> hits, BatchOptions options) {
  const Batch batch(options);
  for (const CircleView* view : {&first, &second}) {
    require_lengths("circles_overlap",
                    {hits.size(), view->x.size(), view->y.size(), view->radius.size()});
  }
  if (!batch.run(hits.size(), 32768, [&](Range range) {
        return batch.kernels.circles_overlap(columns_of(first), columns_of(second), range,
                                             max_coordinate, hits.data());
      })) {
    require_values("first", first);
    require_values("second", second);
  }
}

void boxes_overlap(const BoxView& first, const BoxView& second, std::span<std::uint8_t> hits,
                   BatchOptions options) {
  const Batch batch(options);
  require_lengths("boxes_overlap", first, hits.size());
  require_lengths("boxes_overlap", second, hits.size());
  const bool filtered = has_layers(first) || has_layers(second);
  if (!batch.run(hits.size(), 32768, [&](Range range) {
        const bool good = batch.kernels.boxes_overlap(columns_of(first), columns_of(second), range,
                                                      max_coordinate, hits.data());
        for (std::size_t i = range.begin; filtered && i < range.end; ++i) {
          if (!meet(layers_at(first, i), layers_at(second, i))) hits[i] = 0;
        }
        return good;
      })) {
    require_boxes("first", first);
    require_boxes("second", second);
  }
}

void capsules_overlap(const CapsuleView& first, const CapsuleView& second,
                      std::span<std::uint8_t> hits, BatchOptions options) {
  const Batch batch(options);
  for (const CapsuleView* view : {&first, &second}) {
    require_lengths("capsules_overlap", {hits.size(), view->ax.size(), view->ay.size(),
                                         view->bx.size(), view->by.size(), view->radius.size()});
  }
  if (!batch.run(hits.size(), 4096, [&](Range range) {
        return batch.kernels.capsules_overlap(columns_of(first), columns_of(second), range,
                                              max_coordinate, hits.data());
      })) {
    require_values("first", first);
    require_values("second", second);
  }
}

void polygons_overlap(const PolygonView& first, const PolygonView& second,
                      std::span<std::uint8_t> hits, BatchOptions options) {
  const Batch batch(options);
  const KernelTable& kernels = batch.kernels;
  require_offsets("first", first, hits.size());
  require_offsets("second", second, hits.size());
  if (!batch.run(hits.size(), 512, [&](Range range) {
        if (!vertices_are_valid(kernels, first, range)) return false;
        if (!vertices_are_valid(kernels, second, range)) return false;
        kernels.rings_overlap(columns_of(first), columns_of(second), range, hits.data());
        if (std::memchr(&hits[range.begin], needs_tree, range.end - range.begin) == nullptr)
          return true;
        for (std::size_t i = range.begin; i < range.end; ++i) {
          if (hits[i] != needs_tree) continue;
          const PolygonIndex a(polygon_at(first, i), PointQueries::few);
          const PolygonIndex b(polygon_at(second, i), PointQueries::few);
          hits[i] = std::uint8_t{kernels.outlines_touch(a.outline(), b.outline())};
        }
        return true;
      })) {
    require_values("first", first);
    require_values("second", second);
  }
}

void sweep_circles(const MovingCircleView& first, const MovingCircleView& second,
                   std::span<float> times, BatchOptions options) {
  const Batch batch(options);
  for (const MovingCircleView* view : {&first, &second}) {
    require_lengths("sweep_circles", {times.size(), view->x.size(), view->y.size(),
                                      view->radius.size(), view->dx.size(), view->dy.size()});
  }
  if (!batch.run(times.size(), 8192, [&](Range range) {
        return batch.kernels.sweep_circles(columns_of(first), columns_of(second), range,
                                           max_coordinate, times.data());
      })) {
    require_values("first", first);
    require_values("second", second);
  }
}

}  // namespace graze
