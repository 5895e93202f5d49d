#include "collide/distance.hpp"

#include <cfloat>
#include <tuple>

#include "collide/plane.hpp"
#include "graze/detail/exact.hpp"
#include "shapes/edge_visits.hpp"

namespace graze::detail {
namespace {

constexpr NearestPoint out_of_reach{.distance = INFINITY, .point = {}};

/// No two shapes are this far apart, and the exact predicates take no larger number.
constexpr float boundless_distance = 0x1p44F;

/// Finishes a search that found the way from a point to a shape's core, which is the shape without
/// its radius. `size` bounds the lengths that went into that way, and so its error. Where that is
/// too large to tell, is_within(distance) decides exactly.
template <class IsWithin>
NearestPoint nearest_along(Vec2 from, Real2 to_core, float radius, double size, float max_distance,
                           IsWithin is_within) {
  const double core_distance = length(to_core);
  const double distance = core_distance - radius;
  const double doubt = (size + core_distance + radius) * 0x1p-48;
  const auto reaches = [&](float limit) {
    return std::fabs(distance - limit) > doubt ? distance < limit : is_within(limit);
  };
  if (!reaches(max_distance)) return out_of_reach;
  if (reaches(0)) return {.distance = 0, .point = from};
  const Real2 way = radius == 0 ? to_core : to_core * (distance / core_distance);
  return {.distance = std::clamp(static_cast<float>(distance), FLT_TRUE_MIN, max_distance),
          .point = rounded(widen(from) + way)};
}

/// A squared distance as a limit for the lanes, which must not be less than it.
float squared_limit(double distance_squared) {
  return static_cast<float>(distance_squared * (1 + 0x1p-20));
}

NearestPoint nearest_on_outline(const KernelTable& kernels, Vec2 from, const Outline& outline,
                                float max_distance) {
  const double reach = double{std::min(max_distance, boundless_distance)} + outline.radius;
  if (fills(kernels, outline, from)) return {.distance = 0, .point = from};
  const Real2 to_core = way_to_edges(kernels, from, outline, squared_limit(reach * reach));
  if (std::isinf(to_core.x)) return out_of_reach;

  const Box& box = outline.bounds;
  const double size = (double{box.max_x} - box.min_x) + (double{box.max_y} - box.min_y);
  return nearest_along(from, to_core, outline.radius, size, max_distance, [&](float distance) {
    OutlineScratch scratch;
    return kernels.outlines_touch(outline_of(Capsule{from, from, distance}, scratch), outline);
  });
}

/// For outlines that are apart. Each vertex of the first finds the nearest edge of the second. Only
/// those vertices of the second that come as near to the first can then do better.
NearestCores nearest_cores(const KernelTable& kernels, const Outline& few, const Outline& many) {
  NearestCores nearest;
  const auto limit = [&] { return std::min(squared_limit(nearest.distance_squared), 0x1p100F); };
  const auto search_from = [&](const Capsule& edge, const Outline& other) {
    for (const Vec2 end : {edge.a, edge.b}) {
      for_edges_near(kernels, other, end, limit(), [&](Vec2 a, Vec2 b) {
        const Real2 way = to_segment(widen(end), widen(a), widen(b));
        const bool is_back = &other == &few;
        nearest.keep(is_back ? widen(end) + way : widen(end), is_back ? -way : way);
        return limit();
      });
    }
  };
  for (std::size_t i = 0; i < few.edge_count; ++i) search_from(edge_at(few, i), many);
  for_edges_in_box(kernels, many, grown(few.bounds, std::sqrt(limit())),
                   [&](const Capsule& edge) { search_from(edge, few); });
  return nearest;
}

}  // namespace

Real2 way_to_edges(const KernelTable& kernels, Vec2 from, const Outline& outline, float limit) {
  Real2 nearest{INFINITY, 0};
  for_edges_near(kernels, outline, from, limit, [&](Vec2 a, Vec2 b) {
    const Real2 way = to_segment(widen(from), widen(a), widen(b));
    if (std::tuple(dot(way, way), way.x, way.y) <
        std::tuple(dot(nearest, nearest), nearest.x, nearest.y))
      nearest = way;
    return std::min(limit, squared_limit(dot(nearest, nearest)));
  });
  return nearest;
}

void NearestCores::consider(const Capsule& of_a, const Capsule& of_b) {
  const Real2 p = widen(of_a.a);
  const Real2 q = widen(of_a.b);
  const Real2 r = widen(of_b.a);
  const Real2 s = widen(of_b.b);
  const double p_side = cross(s - r, p - r);
  const double q_side = cross(s - r, q - r);
  if (p_side * q_side < 0 && cross(q - p, r - p) * cross(q - p, s - p) < 0) {
    return keep(p + (q - p) * (p_side / (p_side - q_side)), {});
  }
  for (const Real2 end : {p, q}) keep(end, to_segment(end, r, s));
  for (const Real2 end : {r, s}) {
    const Real2 back = to_segment(end, p, q);
    keep(end + back, -back);
  }
}

void NearestCores::keep(Real2 from, Real2 way) {
  if (std::tuple(dot(way, way), from.x, from.y, way.x, way.y) <
      std::tuple(distance_squared, on_a.x, on_a.y, to_b.x, to_b.y)) {
    *this = {from, way, dot(way, way)};
  }
}

Real2 shared_point(const Witness& witness) {
  NearestCores nearest;
  nearest.consider(witness.of_a, witness.of_b);
  const double distance = length(nearest.to_b);
  const double from = std::max(distance - witness.of_b.radius, 0.0);
  const double to = std::min<double>(distance, witness.of_a.radius);
  return nearest.on_a + unit(nearest.to_b) * ((from + to) / 2);
}

Distance distance_between(const KernelTable& kernels, const PlacedShape& a, const PlacedShape& b) {
  OutlineScratch for_a;
  OutlineScratch for_b;
  const Outline of_a = a.outline(kernels, for_a);
  const Outline of_b = b.outline(kernels, for_b);
  if (Witness witness; kernels.find_touch(of_a, of_b, witness)) {
    const Vec2 point = rounded(shared_point(witness));
    return {.distance = 0, .on_a = point, .on_b = point};
  }
  const bool swaps = of_b.edge_count < of_a.edge_count;
  const Outline& few = swaps ? of_b : of_a;
  const Outline& many = swaps ? of_a : of_b;
  const NearestCores cores = nearest_cores(kernels, few, many);
  const Real2 toward = unit(cores.to_b);
  const Vec2 on_few = rounded(cores.on_a + toward * few.radius);
  const Vec2 on_many = rounded(cores.on_a + cores.to_b - toward * many.radius);
  const double gap = length(cores.to_b) - (double{a.radius} + b.radius);
  return {.distance = std::max(static_cast<float>(gap), FLT_TRUE_MIN),
          .on_a = swaps ? on_many : on_few,
          .on_b = swaps ? on_few : on_many};
}

NearestPoint nearest_point(Vec2 from, const Circle& circle, float max_distance) {
  const auto is_within = [&](float distance) {
    return exact::touch(Circle{distance, from}, circle);
  };
  const Real2 to_centre = widen(circle.centre) - widen(from);
  return nearest_along(from, to_centre, circle.radius, 0, max_distance, is_within);
}

NearestPoint nearest_point(const KernelTable& kernels, Vec2 from, const PlacedShape& shape,
                           float max_distance) {
  if (shape.is_circle()) return nearest_point(from, shape.circle(), max_distance);
  if (shape.form == Form::box) {
    return nearest_point(from, Circle{0, clamped(from, shape.box())}, max_distance);
  }
  OutlineScratch scratch;
  return nearest_on_outline(kernels, from, shape.outline(kernels, scratch), max_distance);
}

}  // namespace graze::detail
