#include "queries/nearest.hpp"

#include <algorithm>

#include "narrowphase/distance.hpp"

namespace graze::detail {
namespace {

/// The bodies are centred circles, in rising order.
Nearest nearest_circle_of(const Targets& targets, std::span<const std::uint32_t> bodies, Vec2 point,
                          float max_distance) {
  Nearest best{.body = {}, .distance = INFINITY, .point = {}};
  for (const std::uint32_t body : bodies) {
    const NearestPoint found = nearest_point(point, targets.centred_circle(body), max_distance);
    if (found.distance >= best.distance) continue;
    best = {.body = targets.id_of(body), .distance = found.distance, .point = found.point};
    if (found.distance == 0) break;
  }
  return best;
}

}  // namespace

Nearest find_nearest(const Targets& targets, Vec2 point, float max_distance) {
  NearestPoint best{.distance = INFINITY, .point = {}};
  std::uint32_t best_body = Targets::no_body;
  float limit = max_distance;
  auto visit = [&](std::uint32_t body, const Box& /*bounds*/) {
    if (body == best_body || !targets.admits(body)) return limit;
    // A body that is a little further may round to the same distance, and win by its index.
    const float reach = std::min(max_distance, limit * (1 + 0x1p-20F) + 0x1p-140F);
    targets.prefetch_id(body);
    const NearestPoint found =
        targets.are_centred_circles()
            ? nearest_point(point, targets.centred_circle(body), reach)
            : nearest_point(targets.kernels, point, targets.placed[body], reach);
    if (found.distance == INFINITY) return limit;
    if (found.distance < best.distance || (found.distance == best.distance && body < best_body)) {
      best = found;
      best_body = body;
      limit = found.distance;
    }
    return limit;
  };
  for (const IndexView& index : targets.indexes()) {
    const auto search = [&](const IndexView& view) {
      return targets.kernels.items_near_point(view, point, limit, nearest_visitor(visit));
    };
    if (!search(index)) search(targets.without_grid(index));
  }
  return {.body = best_body == Targets::no_body ? BodyId{} : targets.id_of(best_body),
          .distance = best.distance,
          .point = best.point};
}

// Lanes bound each point's distance, and list the circles within that bound. There is seldom more
// than one, and only those are measured.
bool try_find_nearest_each(const Targets& targets, CentreJoin& join, const float* xs,
                           const float* ys, float max_distance, std::span<Nearest> found) {
  if (!CentreGrid::suits(targets, found.size())) return false;
  join.grid.build(targets, 0);
  return join.for_each_task(found.size(), [&](Range task, CentreSearch& search) {
    std::array<float, CentreSearch::task_size> radii;
    search.bound_distances(targets.kernels, join.grid, xs + task.begin, ys + task.begin,
                           max_distance, std::span(radii).first(task.end - task.begin));
    for (std::size_t next = task.begin; next < task.end && !search.is_wasteful();) {
      const std::size_t done =
          search.list_touching(targets.kernels, join.grid.view(),
                               {xs + next, ys + next, &radii[next - task.begin]}, task.end - next);
      std::span<const std::uint32_t> bodies = search.bodies();
      for (const std::uint32_t body : bodies) {
        GRAZE_PREFETCH(&targets.placed.origins[body]);
        targets.prefetch_id(body);
      }
      for (const std::uint32_t count : std::span(search.counts(), done)) {
        found[next] =
            nearest_circle_of(targets, bodies.first(count), {xs[next], ys[next]}, max_distance);
        bodies = bodies.subspan(count);
        ++next;
      }
    }
  });
}

}  // namespace graze::detail
