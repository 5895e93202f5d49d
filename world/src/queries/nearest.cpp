#include "queries/nearest.hpp"

#include <algorithm>

#include "collide/distance.hpp"

namespace graze::detail {
namespace {

void keep_if_nearer(const Targets& targets, const Origin& circle, Vec2 point, float max_distance,
                    Nearest& best) {
  const NearestPoint found =
      nearest_point(point, Circle{circle.radius, {circle.x, circle.y}}, max_distance);
  if (found.distance < best.distance)
    best = {.body = targets.id_of(circle.index), .distance = found.distance, .point = found.point};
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
    targets.kernels.items_near_point(index, point, limit, nearest_visitor(visit));
  }
  return {.body = best_body == Targets::no_body ? BodyId{} : targets.id_of(best_body),
          .distance = best.distance,
          .point = best.point};
}

// Lanes bound each point's distance. There is seldom more than one circle within that bound, and
// only then are they listed.
bool try_find_nearest_each(const Targets& targets, CentreJoin& join, const float* xs,
                           const float* ys, float max_distance, std::span<Nearest> found) {
  if (!CentreGrid::suits(targets, found.size())) return false;
  join.grid.build(targets, 0);
  return join.for_each_task(found.size(), [&](Range task, CentreSearch& search) {
    const std::size_t count = task.end - task.begin;
    std::array<float, CentreSearch::task_size> radii;
    std::array<const Origin*, CentreSearch::task_size> sole;
    search.bound_distances(targets.kernels, join.grid, xs + task.begin, ys + task.begin,
                           max_distance, std::span(radii).first(count), sole.data());
    for (std::size_t k = 0; k < count && !search.is_wasteful(); ++k) {
      if (k + 8 < count && sole[k + 8] != nullptr) targets.prefetch_id(sole[k + 8]->index);
      const std::size_t i = task.begin + k;
      const Vec2 point{xs[i], ys[i]};
      found[i] = {.body = {}, .distance = INFINITY, .point = {}};
      if (sole[k] != nullptr) {
        keep_if_nearer(targets, *sole[k], point, max_distance, found[i]);
        continue;
      }
      search.list_touching(targets.kernels, join.grid.view(), {xs + i, ys + i, &radii[k]}, 1);
      for (const std::uint32_t body : search.bodies())
        keep_if_nearer(targets, targets.placed.origins[body], point, max_distance, found[i]);
    }
  });
}

}  // namespace graze::detail
