#include "collide/manifold.hpp"

#include <cfloat>
#include <tuple>

#include "collide/distance.hpp"
#include "collide/penetration.hpp"
#include "graze/detail/exact.hpp"
#include "shapes/edge_visits.hpp"

namespace graze::detail {
namespace {

/// For shapes whose cores are apart, where a core is a shape without its radius. `to_b` is the way
/// from the nearest point of one core to that of the other. The point is the middle of the stretch
/// that both radii cover.
Manifold manifold_across(Real2 on_a, Real2 to_b, double a_radius, double b_radius) {
  const double distance = length(to_b);
  const Real2 normal = unit(to_b);
  const double middle = (std::max(distance - b_radius, 0.0) + std::min(distance, a_radius)) / 2;
  return {.point = on_a + normal * middle,
          .penetration = {normal, std::max(a_radius + b_radius - distance, 0.0)}};
}

Manifold manifold_of(const Circle& a, const Circle& b) {
  return manifold_across(widen(a.centre), widen(b.centre) - widen(a.centre), a.radius, b.radius);
}

Real2 point_on_both(const KernelTable& kernels, const Outline& a, const Outline& b) {
  Witness witness{};
  kernels.find_touch(a, b, witness);
  return shared_point(witness);
}

/// Measured from `origin`, so that no digits are spent on where the shapes are.
void set_hull(const Outline& outline, Real2 origin, ManifoldFinder::Hull& hull) {
  hull.radius = outline.radius;
  hull.count = 0;
  for (std::size_t i = 0; i < outline.edge_count; ++i) {
    const Capsule edge = edge_at(outline, i);
    hull.vertices[hull.count++] = widen(edge.a) - origin;
    if (!outline.solid && edge.a != edge.b) hull.vertices[hull.count++] = widen(edge.b) - origin;
  }
  hull.find_faces();
}

/// The edge that faces most nearly along a direction. It has the vertex that lies furthest that
/// way.
Capsule edge_facing(const Outline& outline, const ManifoldFinder::Hull& hull, Real2 direction) {
  std::size_t best = 0;
  double most = -INFINITY;
  for (std::size_t i = 0; outline.solid && i < hull.count; ++i) {
    // A face of no length has no normal.
    const double facing = std::isinf(hull.heights[i]) ? -2 : dot(hull.normals[i], direction);
    if (facing > most) std::tie(best, most) = std::pair(i, facing);
  }
  return edge_at(outline, best);
}

/// Of equally short pushes, one along x comes first.
Manifold manifold_of(const Box& a, const Box& b) {
  const std::array<Penetration, 4> pushes{{{{1, 0}, double{a.max_x} - b.min_x},
                                           {{-1, 0}, double{b.max_x} - a.min_x},
                                           {{0, 1}, double{a.max_y} - b.min_y},
                                           {{0, -1}, double{b.max_y} - a.min_y}}};
  const auto is_shorter = [](const Penetration& p, const Penetration& q) {
    return p.depth < q.depth;
  };
  const Real2 low{std::max(a.min_x, b.min_x), std::max(a.min_y, b.min_y)};
  const Real2 high{std::min(a.max_x, b.max_x), std::min(a.max_y, b.max_y)};
  return {(low + high) * 0.5, *std::min_element(pushes.begin(), pushes.end(), is_shorter)};
}

Manifold manifold_of(const Circle& circle, const Box& box) {
  const Vec2 nearest = clamped(circle.centre, box);
  if (nearest != circle.centre) {
    const Real2 centre = widen(circle.centre);
    return manifold_across(centre, widen(nearest) - centre, circle.radius, 0);
  }
  Manifold manifold = manifold_of(box_around(nearest, nearest), box);
  manifold.penetration.depth += circle.radius;
  return manifold;
}

Manifold reversed(const Manifold& manifold) {
  return {manifold.point, {-manifold.penetration.normal, manifold.penetration.depth}};
}

double half_perimeter(const Box& box) {
  return (double{box.max_x} - box.min_x) + (double{box.max_y} - box.min_y);
}

bool crosses(const KernelTable& kernels, const Outline& outline, Vec2 from, Vec2 to) {
  bool found = false;
  for_edges_in_box(kernels, outline, box_around(from, to), [&](const Capsule& edge) {
    found = found || exact::segments_meet(from, to, edge.a, edge.b);
  });
  return found;
}

}  // namespace

Manifold ManifoldFinder::find(const KernelTable& kernels, const PlacedShape& a,
                              const PlacedShape& b) {
  if (a.is_circle() && b.is_circle()) return manifold_of(a.circle(), b.circle());
  if (a.is_circle() && b.form == Form::box) return manifold_of(a.circle(), b.box());
  if (a.form == Form::box && b.is_circle()) return reversed(manifold_of(b.circle(), a.box()));
  if (a.form == Form::box && b.form == Form::box) return manifold_of(a.box(), b.box());

  const Outline of_a = a.outline(kernels, scratch_a_);
  const Outline of_b = b.outline(kernels, scratch_b_);
  const bool are_small = std::max(of_a.edge_count, of_b.edge_count) <= most_convex_edges;
  if (a.is_convex() && b.is_convex() && are_small) return find_convex(kernels, of_a, of_b);
  // It is the smaller shape that must stay on its side of the other's walls.
  const Real2 point = point_on_both(kernels, of_a, of_b);
  if (half_perimeter(of_b.bounds) <= half_perimeter(of_a.bounds)) {
    return {point, search(kernels, of_a, b, of_b.bounds)};
  }
  return reversed({point, search(kernels, of_b, a, of_a.bounds)});
}

Manifold ManifoldFinder::find_convex(const KernelTable& kernels, const Outline& a,
                                     const Outline& b) {
  const Real2 origin = widen(edge_at(a, 0).a);
  set_hull(a, origin, hull_a_);
  set_hull(b, origin, hull_b_);
  const Separation<Real2> gap = separation(hull_a_, hull_b_, Real2{});
  const Penetration push{gap.normal, std::max(-gap.distance, 0.0)};
  // Unless only their radii overlap, the shapes have no nearest points.
  if (push.depth >= double{a.radius} + b.radius) return {point_on_both(kernels, a, b), push};
  return {shared_point({edge_facing(a, hull_a_, gap.normal), edge_facing(b, hull_b_, -gap.normal)}),
          push};
}

Penetration ManifoldFinder::search(const KernelTable& kernels, const Outline& fixed,
                                   const PlacedShape& pushed, const Box& pushed_bounds) {
  // This is far below what float32 can show, and far above the rounding of doubles.
  const double largest = std::max({-pushed_bounds.min_x, -pushed_bounds.min_y, pushed_bounds.max_x,
                                   pushed_bounds.max_y, FLT_MIN});
  space_.set_shape(kernels, pushed, largest * 0x1p-32, Proxy::Corners::sharp);
  const Proxy& proxy = space_.proxy();
  const OneObstacle obstacle(fixed, {});
  const auto without_skin = [&](const Penetration& push) {
    return Penetration{push.normal, std::max(push.depth - proxy.padding(), 0.0)};
  };
  const bool is_large = fixed.edge_count > max_small_outline;

  // From deep inside a large shape, the search starts at the nearest edge.
  Real2 start;
  if (const Vec2 anchor = rounded(proxy.anchor()); is_large && fills(kernels, fixed, anchor)) {
    const Real2 way = way_to_edges(kernels, anchor, fixed, FLT_MAX);
    if (length(way) > proxy.size()) start = way + (widen(anchor) - proxy.anchor());
  }
  const bool has_jumped = taxicab_length(start) != 0;

  EscapeSearch::Rules rules{.may_cross_walls = has_jumped, .needs_sorting = false};
  const bool are_alike = half_perimeter(fixed.bounds) < 3 * half_perimeter(pushed_bounds);
  if (are_alike) rules.most_pieces = 512;

  // Two concave shapes make many pieces. Where they are of like size and the overlap is not
  // shallow, parting their convex hulls is far quicker, and mostly about as short.
  if (are_alike && !pushed.is_convex() && !has_jumped) {
    const Penetration of_hulls = hull_penetration(fixed, proxy.outline());
    const Vec2 anchor = rounded(proxy.anchor());
    const bool is_short = of_hulls.depth <= proxy.size();
    if (is_short && fills(kernels, fixed, anchor)) return of_hulls;
    EscapeSearch::Rules nearby = rules;
    nearby.only_within = proxy.size() / 32;
    if (const auto push = escape_.find(space_, obstacle, start, nearby)) return without_skin(*push);
    const Vec2 end = rounded(widen(anchor) + of_hulls.normal * of_hulls.depth);
    if (is_short && !crosses(kernels, fixed, anchor, end)) return of_hulls;
  }
  std::optional<Penetration> push = escape_.find(space_, obstacle, start, rules);
  if (!push && !escape_.gave_up()) {
    // A shape that is pinched has no room on its side. A light pinch is no reason to leave it,
    // but only for a convex shape does the depth of one piece tell how light it is.
    const Penetration deepest = escape_.deepest();
    if (pushed.is_convex() && deepest.depth >= 0 && deepest.depth <= proxy.size() / 8)
      return deepest;
    rules.may_cross_walls = true;
    push = escape_.find(space_, obstacle, start, rules);
  }
  if (!push) return hull_penetration(fixed, proxy.outline());
  if (!has_jumped) return without_skin(*push);
  const Real2 whole = start + push->normal * push->depth;
  return {unit(whole), length(whole)};
}

}  // namespace graze::detail
