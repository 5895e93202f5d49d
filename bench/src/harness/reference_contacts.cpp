// Contacts and impacts are checked against their definitions, by brute force in double precision.
// Two normals may be equally right, so no contact is compared with another.

#include <fmt/format.h>

#include "ground/geometry/plane.hpp"
#include "harness/reference.hpp"

namespace graze::bench {
namespace {

double extent_of(const Box& box) {
  return std::max(double{box.max_x} - box.min_x, double{box.max_y} - box.min_y);
}

double magnitude_of(const Box& box) {
  return std::max({-box.min_x, -box.min_y, box.max_x, box.max_y});
}

/// A ten-thousandth of the smaller shape, and eight to sixteen steps of float32 where they stand.
double tolerance_for(const Box& a, const Box& b) {
  return 1e-4 * std::min(extent_of(a), extent_of(b)) +
         0x1p-20 * std::max(magnitude_of(a), magnitude_of(b));
}

/// From a point to the nearest edge of a shape, leaving out its radius. Past `reach`, it may be
/// infinity.
double distance_to_edge(const Placed& shape, Real2 point, double reach) {
  double least = INFINITY;
  const Box near = box_of({rounded(point), rounded(point), static_cast<float>(reach)});
  shape.any_edge_near(near, [&](const Capsule& edge) {
    least =
        std::min(least, length(nearest_on_segment(point, widen(edge.a), widen(edge.b)) - point));
    return false;
  });
  return least;
}

/// The same, but 0 inside the shape.
double distance_to_core(const Placed& shape, Real2 point, double reach) {
  return holds_vertex<Textbook>(shape, rounded(point)) ? 0 : distance_to_edge(shape, point, reach);
}

/// The same shape, in a box with some room to spare.
Placed grown(Placed shape, double room) {
  const auto spare = static_cast<float>(room);
  const Box& box = shape.box;
  shape.box = {box.min_x - spare, box.min_y - spare, box.max_x + spare, box.max_y + spare};
  return shape;
}

std::span<const Vec2> vertices_of(const Placed& shape) {
  return {shape.vertices, shape.paths.back().end};
}

/// How far b must go along a unit vector to be wholly past a.
double overlap_along(const Placed& a, const Placed& b, Real2 way) {
  double front_of_a = -INFINITY;
  double back_of_b = INFINITY;
  for (const Vec2 v : vertices_of(a)) front_of_a = std::max(front_of_a, dot(widen(v), way));
  for (const Vec2 v : vertices_of(b)) back_of_b = std::min(back_of_b, dot(widen(v), way));
  return front_of_a - back_of_b + a.radius + b.radius;
}

/// For convex shapes, the least overlap lies across an edge or between two vertices.
double least_overlap(const Placed& a, const Placed& b) {
  double least = INFINITY;
  const auto try_both_ways = [&](Real2 way) {
    const Real2 axis = unit(way);
    least = std::min({least, overlap_along(a, b, axis), overlap_along(a, b, axis * -1)});
  };
  for (const Placed* shape : {&a, &b}) {
    shape->any_edge([&](const Capsule& edge) {
      try_both_ways(left_of(widen(edge.b) - widen(edge.a)));
      return false;
    });
  }
  if (a.radius == 0 && b.radius == 0) return least;
  for (const Vec2 from : vertices_of(a)) {
    for (const Vec2 to : vertices_of(b)) try_both_ways(widen(to) - widen(from));
  }
  return least;
}

std::string wrong_depth(double depth, double right) {
  return fmt::format("has the depth {:.6g}, not {:.6g}", depth, right);
}

/// The depth of concave shapes is an estimate, unless one is a circle whose centre is outside. That
/// must be pushed off the nearest edge or, since this may leave it in another, further and clear.
std::string concave_fault(const Placed& a, const Placed& b, const Contact& contact,
                          double tolerance) {
  if (a.kind == Placed::Kind::disc || b.kind == Placed::Kind::disc) {
    const Placed& disc = a.kind == Placed::Kind::disc ? a : b;
    const Placed& other = &disc == &a ? b : a;
    const Real2 centre = widen(disc.vertices[0]);
    const double gap = distance_to_core(other, centre, disc.radius + tolerance);
    const double right = double{a.radius} + b.radius - gap;
    const Real2 pushed =
        centre + widen(contact.normal) * (&disc == &a ? -contact.depth : contact.depth);
    const double clearance = double{a.radius} + b.radius - tolerance;
    const bool goes_further_to_part =
        contact.depth > right + tolerance &&
        distance_to_core(other, pushed, disc.radius + tolerance) >= clearance;
    if (gap > tolerance && !goes_further_to_part) {
      if (std::fabs(contact.depth - right) > tolerance) return wrong_depth(contact.depth, right);
      const Real2 foot = centre + widen(contact.normal) * (&disc == &a ? gap : -gap);
      const bool finds_edge = distance_to_core(other, foot, tolerance) <= tolerance;
      return finds_edge ? "" : "has a normal that misses the nearest edge";
    }
  }
  const double most = 2 * (extent_of(a.box) + extent_of(b.box)) + tolerance;
  return contact.depth <= most ? "" : "is deeper than the two shapes are large";
}

/// Whether a vertex of one shape touches the other once it has moved.
bool corner_reaches(const Placed& shape, Real2 motion, const Placed& other, double tolerance) {
  const double reach = shape.radius + tolerance;
  // The edges of a large shape are looked up where it stands, so the other one does the moving.
  return any_corner(shape, {}, grown(other, tolerance), rounded(motion * -1),
                    [&](const Circle& corner) {
                      return distance_to_core(other, widen(corner.centre) + motion, reach) <=
                             reach + other.radius;
                    });
}

/// Whether a vertex of one shape gets deeper than the tolerance into the other as it moves. A sharp
/// corner is tried at the end and at some places before it, since it cannot be made smaller.
bool enters_on_the_way(const Placed& shape, Real2 motion, const Placed& other, double tolerance) {
  return any_corner(shape, {}, other, rounded(motion * -1), [&](const Circle& corner) {
    if (corner.radius > tolerance) {
      const Circle smaller{corner.radius - static_cast<float>(tolerance), corner.centre};
      return sweep_meets_edge<Textbook>(smaller, rounded(motion), other, {});
    }
    constexpr int places = 16;
    for (int i = 1; i <= places; ++i) {
      const Real2 at = widen(corner.centre) + motion * (static_cast<double>(i) / places);
      if (holds_vertex<Textbook>(other, rounded(at)) &&
          distance_to_edge(other, at, tolerance) > tolerance)
        return true;
    }
    return false;
  });
}

}  // namespace

std::optional<double> overlap_depth(const Placed& a, const Placed& b) {
  const double reach = double{a.radius} + b.radius;
  const bool a_is_disc = a.kind == Placed::Kind::disc;
  const bool b_is_disc = b.kind == Placed::Kind::disc;
  if (a_is_disc && b_is_disc) return reach - length(widen(a.vertices[0]) - widen(b.vertices[0]));
  if (a.is_convex && b.is_convex) return least_overlap(a, b);
  if (!a_is_disc) return b_is_disc ? overlap_depth(b, a) : std::nullopt;
  const Real2 centre = widen(a.vertices[0]);
  if (!holds_vertex<Textbook>(b, a.vertices[0])) return reach - distance_to_edge(b, centre, reach);
  return reach + distance_to_edge(b, centre, extent_of(b.box));
}

std::string contact_fault(const PlacedScene& scene, const Contact& contact, bool is_lenient) {
  const Placed a = scene.placed(contact.a.index);
  const Placed b = scene.placed(contact.b.index);
  const double tolerance = tolerance_for(a.box, b.box);
  // Each test is written so that NaN fails it.
  if (!(std::fabs(length(widen(contact.normal)) - 1) <= 1e-4)) return "has no unit normal";
  if (!(contact.depth >= -tolerance)) return "has a negative depth";
  if (!std::isfinite(contact.point.x + contact.point.y)) return "has no finite point";
  const double slack = tolerance + (is_lenient ? contact.depth : 0);
  for (const Placed* shape : {&a, &b}) {
    const double distance = distance_to_core(*shape, widen(contact.point), slack);
    if (!(distance <= shape->radius + slack)) return "has a point that is not on both shapes";
  }
  if (!a.is_convex || !b.is_convex) return concave_fault(a, b, contact, tolerance);
  const double right = least_overlap(a, b);
  if (std::fabs(contact.depth - right) > tolerance) return wrong_depth(contact.depth, right);
  if (overlap_along(a, b, unit(widen(contact.normal))) > right + tolerance) {
    return "has a normal along which its depth does not part the shapes";
  }
  return "";
}

std::string impact_fault(const PlacedScene& scene, const Impact& impact) {
  if (!(impact.t >= 0 && impact.t <= 1)) return "has a time outside 0 to 1";
  const Placed a = scene.placed(impact.a.index);
  const Placed b = scene.placed(impact.b.index);
  const Real2 motion =
      widen(scene.velocity(impact.a.index)) - widen(scene.velocity(impact.b.index));
  const double tolerance = tolerance_for(swept_box(a.box, rounded(motion)), b.box);
  const Real2 so_far = motion * impact.t;
  const bool starts_touching = shapes_touch<Textbook>(a, b);
  if (starts_touching && length(so_far) <= tolerance) return "";
  if (!starts_touching && !corner_reaches(a, so_far, b, tolerance) &&
      !corner_reaches(b, so_far * -1, a, tolerance)) {
    return fmt::format("does not touch at its time, {:.6g}", impact.t);
  }
  const bool is_late = starts_touching || enters_on_the_way(a, so_far, b, tolerance) ||
                       enters_on_the_way(b, so_far * -1, a, tolerance);
  return is_late ? fmt::format("touches before its time, {:.6g}", impact.t) : "";
}

}  // namespace graze::bench
