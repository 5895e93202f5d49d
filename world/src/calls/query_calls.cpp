// World's casts and queries. Each checks its arguments, and hands the work to world/queries.

#include "calls/world_state.hpp"
#include "checks.hpp"
#include "collide/distance.hpp"
#include "collide/overlap.hpp"
#include "compiler.hpp"
#include "float_mode.hpp"
#include "queries/band_order.hpp"
#include "queries/casts.hpp"
#include "queries/nearest.hpp"

namespace graze {

using detail::Region;
using detail::Targets;

namespace {

void require_ray(const Ray& ray) {
  detail::require_coordinate("the ray's from", ray.from);
  detail::require_coordinate("the ray's to", ray.to);
}

void require_distance(float distance) {
  const bool is_valid = distance >= 0;
  if (!is_valid) detail::refuse("max_distance", distance, "it must be 0 or more");
}

void require_column(const detail::Scene& scene, std::string_view name,
                    std::span<const float> values) {
  if (!scene.context.kernels.values_are_valid(values.data(), {0, values.size()}, max_coordinate)) {
    detail::require_coordinates(name, values);
  }
}

std::span<const detail::NumberedRay> sort_rays(const detail::Team& team, const RayView& rays,
                                               detail::Workspace& workspace) {
  const std::size_t count = rays.from_x.size();
  workspace.rays.reset(count);
  detail::NumberedRay* const sorted = workspace.rays.data();
  detail::sort_into_bands(
      team, rays.from_x.data(), rays.from_y.data(), count, workspace.band_starts,
      [=](std::uint32_t place, std::uint32_t i) {
        // The bands are more streams than the hardware can follow.
        GRAZE_PREFETCH_FOR_WRITE(sorted + std::min<std::size_t>(place + 6, count));
        sorted[place] = {.from = {rays.from_x[i], rays.from_y[i]},
                         .to = {rays.to_x[i], rays.to_y[i]},
                         .number = i};
      });
  return {sorted, count};
}

/// Sorts some valid rays into bands, and calls cast(targets, some of them, output).
template <class Output, class Cast>
void cast_each(const detail::Scene& scene, detail::WorkspacePool& workspaces, const RayView& rays,
               const Filter& filter, std::span<Output> output, Cast cast) {
  const Targets targets(scene, filter, output.size());
  workspaces.lend([&](detail::Workspace& workspace) {
    const detail::Team& team = scene.context.team;
    const std::span<const detail::NumberedRay> sorted = sort_rays(team, rays, workspace);
    const std::size_t workers = team.workers_for(sorted.size(), detail::queries_per_task);
    const std::size_t size = sorted.size() < 8 * detail::queries_per_band
                                 ? detail::queries_per_task
                                 : detail::queries_per_band;
    team.for_blocks(workers, sorted.size(), size, [&](detail::Range range, std::size_t /*worker*/) {
      cast(targets, sorted.subspan(range.begin, range.end - range.begin), output.data());
    });
  });
}

/// The points are the starts of some sorted rays.
void find_nearest_in_bands(const detail::Team& team, const Targets& targets,
                           std::span<const detail::NumberedRay> points, float max_distance,
                           std::span<Nearest> found) {
  const std::size_t workers = team.workers_for(points.size(), detail::queries_per_task);
  const auto answer = [&](detail::Range range, std::size_t /*worker*/) {
    for (const detail::NumberedRay& point : points.subspan(range.begin, range.end - range.begin)) {
      GRAZE_PREFETCH_FOR_WRITE(&found[point.number]);
      found[point.number] = find_nearest(targets, point.from, max_distance);
    }
  };
  team.for_blocks(workers, points.size(), detail::queries_per_task, answer);
}

void require_rays(std::string_view call, const detail::Scene& scene, const RayView& rays,
                  std::size_t outputs) {
  detail::require_lengths(
      call, {outputs, rays.from_x.size(), rays.from_y.size(), rays.to_x.size(), rays.to_y.size()});
  require_column(scene, "rays.from_x", rays.from_x);
  require_column(scene, "rays.from_y", rays.from_y);
  require_column(scene, "rays.to_x", rays.to_x);
  require_column(scene, "rays.to_y", rays.to_y);
}

void write_ids(const Targets& targets, std::span<const std::uint32_t> bodies,
               std::vector<BodyId>& ids) {
  ids.resize(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) ids[i] = targets.id_of(bodies[i]);
}

void find_in_workspace(const Targets& targets, const Region& region, detail::Workspace& workspace,
                       std::vector<BodyId>& found) {
  workspace.bodies.clear();
  const std::size_t count = append_touching(targets, region, workspace.bodies);
  write_ids(targets, {workspace.bodies.data(), count}, found);
}

/// Most answers fit on the stack, and then no workspace need be borrowed.
void find_touching(const Targets& targets, const Region& region, detail::WorkspacePool& workspaces,
                   std::vector<BodyId>& found) {
  constexpr std::size_t room = 512;
  std::array<std::uint32_t, room + detail::list_slack> bodies;
  const detail::Listing listing = list_touching(targets, region, {bodies.data(), room});
  if (listing.fits) return write_ids(targets, {bodies.data(), listing.count}, found);
  workspaces.lend(
      [&](detail::Workspace& workspace) { find_in_workspace(targets, region, workspace, found); });
}

std::optional<CastHit> unless_missed(const CastHit& hit) {
  return hit.t <= 1 ? std::optional(hit) : std::nullopt;
}

detail::PlacedShape placed_shape_of(const detail::Scene& scene, std::uint32_t body) {
  return detail::PlacedShape::of(scene.shapes, scene.bodies.traits[body].shape,
                                 detail::pose_of(scene.bodies.transform(body)));
}

detail::PlacedShape checked_caster(const detail::Scene& scene, ShapeId shape,
                                   const Transform& transform, Vec2 motion) {
  detail::require_transform(transform, scene.shapes.at(shape).extent);
  detail::require_coordinate("motion", motion);
  const Vec2 turn = transform.angle == 0 ? Vec2{1, 0} : detail::direction(transform.angle);
  return detail::PlacedShape::of(scene.shapes, shape.index,
                                 {transform.position, turn, transform.scale});
}

}  // namespace

BodyList World::query_point(Vec2 point, std::uint32_t mask) {
  GRAZE_TAP(query_point)(point, mask);
  const detail::DefaultFloatMode mode;
  detail::require_coordinate("the point", point);
  const Targets targets(state_->scene, {.mask = mask, .sensors = true});
  return state_->at_point.answer([&](std::vector<BodyId>& found) {
    find_touching(targets, Region::of(Circle{0, point}), state_->workspaces, found);
  });
}

BodyList World::query_box(const Box& box, std::uint32_t mask) {
  GRAZE_TAP(query_box)(box, mask);
  const detail::DefaultFloatMode mode;
  const Box checked = detail::checked_box(box);
  state_->scene.index.prefetch(checked, mask);
  const Targets targets(state_->scene, {.mask = mask, .sensors = true});
  return state_->in_box.answer([&](std::vector<BodyId>& found) {
    find_touching(targets, Region::of(checked), state_->workspaces, found);
  });
}

void World::query_shape(const Shape& shape, std::vector<BodyId>& found,
                        const Filter& filter) const {
  GRAZE_TAP(query_shape)(shape, found, filter);
  const detail::DefaultFloatMode mode;
  if (const auto* box = std::get_if<Box>(&shape)) {
    const Box checked = detail::checked_box(*box);
    return find_touching(Targets(state_->scene, filter), Region::of(checked), state_->workspaces,
                         found);
  }
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    detail::require_radius("the shape's radius", circle->radius);
    detail::require_coordinate("the circle's centre", circle->centre);
    return find_touching(Targets(state_->scene, filter), Region::of(*circle), state_->workspaces,
                         found);
  }
  state_->workspaces.lend([&](detail::Workspace& workspace) {
    const ShapeId id = workspace.shape.reset_to(shape);
    const auto placed = detail::PlacedShape::of(workspace.shape, id.index, detail::pose_of({}));
    detail::OutlineScratch scratch;
    const detail::Outline outline = placed.outline(state_->scene.context.kernels, scratch);
    find_in_workspace(Targets(state_->scene, filter), Region::of(outline), workspace, found);
  });
}

bool World::touching(BodyId a, BodyId b) const {
  GRAZE_TAP(touching)(a, b);
  const detail::DefaultFloatMode mode;
  const detail::Scene& scene = state_->scene;
  const std::uint32_t first = scene.bodies.index_of(a);
  const std::uint32_t second = scene.bodies.index_of(b);
  return scene.bodies.is_enabled(first) && scene.bodies.is_enabled(second) &&
         overlap(scene.context.kernels, placed_shape_of(scene, first),
                 placed_shape_of(scene, second));
}

Distance World::distance(BodyId a, BodyId b) const {
  GRAZE_TAP(distance)(a, b);
  const detail::DefaultFloatMode mode;
  const detail::Scene& scene = state_->scene;
  const detail::PlacedShape first = placed_shape_of(scene, scene.bodies.index_of(a));
  const detail::PlacedShape second = placed_shape_of(scene, scene.bodies.index_of(b));
  return distance_between(scene.context.kernels, first, second);
}

std::optional<CastHit> World::cast_ray(const Ray& ray, const Filter& filter) const {
  GRAZE_TAP(cast_ray)(ray, filter);
  const detail::DefaultFloatMode mode;
  require_ray(ray);
  const Targets targets(state_->scene, filter);
  targets.prefetch(ray.from, {ray.to.x - ray.from.x, ray.to.y - ray.from.y});
  return unless_missed(first_hit_of_ray(targets, ray));
}

void World::cast_ray_all(const Ray& ray, std::vector<CastHit>& hits, const Filter& filter) const {
  GRAZE_TAP(cast_ray_all)(ray, hits, filter);
  const detail::DefaultFloatMode mode;
  require_ray(ray);
  all_hits_of_ray(Targets(state_->scene, filter), ray, hits);
}

std::optional<CastHit> World::cast_shape(ShapeId shape, const Transform& transform, Vec2 motion,
                                         const Filter& filter) const {
  GRAZE_TAP(cast_shape)(shape, transform, motion, filter);
  const detail::DefaultFloatMode mode;
  const Targets targets(state_->scene, filter);
  targets.prefetch(transform.position, motion);
  const detail::PlacedShape placed = checked_caster(state_->scene, shape, transform, motion);
  return unless_missed(first_hit_of_shape(targets, placed, motion));
}

void World::cast_shape_all(ShapeId shape, const Transform& transform, Vec2 motion,
                           std::vector<CastHit>& hits, const Filter& filter) const {
  GRAZE_TAP(cast_shape_all)(shape, transform, motion, hits, filter);
  const detail::DefaultFloatMode mode;
  const detail::PlacedShape placed = checked_caster(state_->scene, shape, transform, motion);
  all_hits_of_shape(Targets(state_->scene, filter), placed, motion, hits);
}

std::optional<Nearest> World::nearest(Vec2 point, float max_distance, const Filter& filter) const {
  GRAZE_TAP(nearest)(point, max_distance, filter);
  const detail::DefaultFloatMode mode;
  detail::require_coordinate("the point", point);
  require_distance(max_distance);
  const Nearest found = find_nearest(Targets(state_->scene, filter), point, max_distance);
  return std::isinf(found.distance) ? std::nullopt : std::optional(found);
}

void World::cast_rays(const RayView& rays, std::span<CastHit> hits, const Filter& filter) const {
  GRAZE_TAP(cast_rays)(rays, hits, filter);
  const detail::DefaultFloatMode mode;
  require_rays("cast_rays", state_->scene, rays, hits.size());
  cast_each(state_->scene, state_->workspaces, rays, filter, hits, detail::first_hits_of_rays);
}

void World::rays_blocked(const RayView& rays, std::span<std::uint8_t> blocked,
                         const Filter& filter) const {
  GRAZE_TAP(rays_blocked)(rays, blocked, filter);
  const detail::DefaultFloatMode mode;
  require_rays("rays_blocked", state_->scene, rays, blocked.size());
  cast_each(state_->scene, state_->workspaces, rays, filter, blocked, detail::find_blocked_rays);
}

void World::query_circles(const CircleView& circles, std::vector<Match>& matches,
                          const Filter& filter) const {
  GRAZE_TAP(query_circles)(circles, matches, filter);
  const detail::DefaultFloatMode mode;
  const detail::Scene& scene = state_->scene;
  detail::require_lengths("query_circles",
                          {circles.x.size(), circles.y.size(), circles.radius.size()});
  detail::require_body_count(circles.x.size());
  require_column(scene, "circles.x", circles.x);
  require_column(scene, "circles.y", circles.y);
  detail::require_radii("circles.radius", circles.radius);
  const Targets unindexed(scene, filter, /*scans=*/0);
  state_->workspaces.lend([&](detail::Workspace& workspace) {
    if (workspace.matcher.try_match(unindexed, workspace.join, circles, matches)) return;
    workspace.matcher.match(Targets(scene, filter, circles.x.size()), circles, matches);
  });
}

void World::nearest_each(std::span<const float> xs, std::span<const float> ys, float max_distance,
                         std::span<Nearest> found, const Filter& filter) const {
  GRAZE_TAP(nearest_each)(xs, ys, max_distance, found, filter);
  const detail::DefaultFloatMode mode;
  const detail::Scene& scene = state_->scene;
  detail::require_lengths("nearest_each", {xs.size(), ys.size(), found.size()});
  require_column(scene, "xs", xs);
  require_column(scene, "ys", ys);
  require_distance(max_distance);
  const Targets unindexed(scene, filter, /*scans=*/0);
  state_->workspaces.lend([&](detail::Workspace& workspace) {
    if (try_find_nearest_each(unindexed, workspace.join, xs.data(), ys.data(), max_distance, found))
      return;
    const RayView points{.from_x = xs, .from_y = ys, .to_x = xs, .to_y = ys};
    find_nearest_in_bands(scene.context.team, Targets(scene, filter, found.size()),
                          sort_rays(scene.context.team, points, workspace), max_distance, found);
  });
}

}  // namespace graze
