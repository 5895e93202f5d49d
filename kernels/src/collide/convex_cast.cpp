#include "collide/convex_cast.hpp"

#include <bit>

namespace graze::detail {
namespace {

/// The edges of a shape that something which moves along `way` can meet, from right to left.
class Front {
 public:
  Front(const Silhouette& shape, Real2 way, bool is_against_motion) : shape_(shape) {
    const std::size_t last = shape.count - 1;
    const std::uint64_t edges =
        shape.is_clockwise == is_against_motion ? shape.rightward : shape.leftward;
    const std::uint64_t firsts = edges & ~(edges << 1U | edges >> last);
    const std::uint64_t lasts = edges & ~(edges >> 1U | edges << last);
    // The front runs clockwise, and so backward through a shape that is wound the other way.
    step_ = shape.is_clockwise ? 1 : last;
    const auto first = static_cast<std::size_t>(std::countr_zero(firsts));
    const std::size_t after_last = wrapped(static_cast<std::size_t>(std::countr_zero(lasts)) + 1);
    at_ = shape.is_clockwise ? first : after_last;
    end_ = shape.is_clockwise ? after_last : first;
    if (edges == 0) end_ = at_ = last != 0 && dot(shape.vertex(1) - shape.vertex(0), way) < 0;
    vertex = shape.vertex(at_);
    next = shape.vertex(wrapped(at_ + step_));
  }

  [[nodiscard]] bool has_edge() const { return at_ != end_; }
  void advance() {
    at_ = wrapped(at_ + step_);
    vertex = next;
    next = shape_.vertex(wrapped(at_ + step_));
  }

  Real2 vertex;
  Real2 next;

 private:
  [[nodiscard]] std::size_t wrapped(std::size_t i) const {
    return i < shape_.count ? i : i - shape_.count;
  }

  const Silhouette& shape_;
  std::size_t at_, end_, step_;
};

// The line of the motion has entered the difference before the start, or it is too close to call.
constexpr ShapeHit entered_before{.t = -1, .point = {}, .normal = {}};
constexpr ShapeHit unsure_entry{.t = -2, .point = {}, .normal = {}};

struct Radii {
  double both;
  double of_target;
};

/// `corner` is a vertex of the difference, and `on_target` is the target's share of it.
ShapeHit enter_corner(Real2 corner, Real2 on_target, Radii radii, Real2 way) {
  const double area = cross(way, corner);
  const double discriminant = radii.both * radii.both * dot(way, way) - area * area;
  // The last term is for an edge so nearly along the motion that it was put on the wrong side.
  const double size = dot(corner, corner) + radii.both * radii.both + dot(way, way) * 0x1p-52;
  const double doubt = size * dot(way, way) * 0x1p-43;
  if (discriminant < -doubt) return cast_miss;
  if (discriminant <= doubt) return unsure_entry;
  const double t = dot(way, corner) <= 0 ? 0 : filtered_time_of_impact(corner, radii.both, way);
  if (t <= 0) return t == 0 ? entered_before : unsure_entry;
  if (t > 1) return cast_miss;
  const Real2 normal = normal_at_impact(corner, radii.both, way);
  // This may be the very end of a level or upright side, whose normal must be exact.
  if (std::fabs(normal.x * normal.y) < 0x1p-24) return unsure_entry;
  return {.t = static_cast<float>(t),
          .point = rounded_outward(on_target + normal * radii.of_target, normal, radii.of_target),
          .normal = rounded(normal),
          .room = room_on_round(radii.both, normal, way)};
}

/// The same for the side that starts at that corner. Its time is the nearest float32.
ShapeHit enter_side(Real2 corner, Real2 edge, bool is_targets, Real2 on_target, Radii radii,
                    Real2 way) {
  const double size = length(edge);
  const double gap = cross(corner, edge) - radii.both * size;
  const double closing = cross(way, edge);
  const double inverse = 1 / closing;
  const double error =
      (std::fabs(edge.y) * (std::fabs(corner.x) + std::fabs(way.x)) +
       std::fabs(edge.x) * (std::fabs(corner.y) + std::fabs(way.y)) + radii.both * size) *
      (2 * double_slack);
  if (gap - error > closing) return cast_miss;

  const Real2 along{edge.x / size, edge.y / size};
  const double past_start = -(cross(way, corner) + radii.both * dot(way, along));
  const double to_an_end = std::min(past_start, closing - past_start);
  const double reach = taxicab_length(corner) + size + radii.both;
  if (to_an_end <= taxicab_length(way) * reach * 0x1p-46) return unsure_entry;
  if (gap < -error) return entered_before;
  const auto t = static_cast<float>((gap + error) * inverse);
  if (gap <= error || gap + error >= closing || static_cast<float>((gap - error) * inverse) != t)
    return unsure_entry;

  const Real2 normal = left_of(along);
  const double share = is_targets ? past_start * inverse : 0;
  const double sums = (is_targets ? taxicab_length(on_target) + size : 0) + radii.of_target;
  return {
      .t = t,
      .point = rounded_outward(on_target + edge * share + normal * radii.of_target, normal, sums),
      .normal = rounded(normal),
      .room = static_cast<float>(to_an_end * inverse * size)};
}

double signed_square(double value) { return value * std::fabs(value); }

/// Whether an end of a side lies left of the path, once the radius has moved that side outward.
/// Squares spare a root for each side that is passed.
bool is_left_of_path(Real2 end, Real2 edge, double radius, Real2 way) {
  return signed_square(cross(way, end)) * dot(edge, edge) + signed_square(radius * dot(way, edge)) >
         0;
}

/// `is_reversed` says that `way` is opposite to the motion that the silhouettes were set for.
GRAZE_FLATTEN ShapeHit enter(const Silhouette& caster, Real2 way, const Silhouette& target,
                             bool is_reversed) {
  const Radii radii{.both = double{caster.radius} + target.radius, .of_target = target.radius};
  Front a(caster, -way, !is_reversed);
  Front b(target, way, is_reversed);
  Real2 corner = b.vertex - a.vertex;
  while (a.has_edge() || b.has_edge()) {
    const Real2 of_a = a.vertex - a.next;
    const Real2 of_b = b.next - b.vertex;
    const bool is_targets = !a.has_edge() || (b.has_edge() && cross(of_b, of_a) <= 0);
    const Real2 edge = is_targets ? of_b : of_a;
    // Adding the edge to the corner would lose a small end beside a large start.
    const Real2 next = is_targets ? b.next - a.vertex : b.vertex - a.next;
    if (is_left_of_path(next, edge, radii.both, way)) {
      if (is_left_of_path(corner, edge, radii.both, way)) break;
      return enter_side(corner, edge, is_targets, b.vertex, radii, way);
    }
    if (is_targets) {
      b.advance();
    } else {
      a.advance();
    }
    corner = next;
  }
  return enter_corner(corner, b.vertex, radii, way);
}

}  // namespace

void Silhouette::set(const Circle& circle) {
  count = 1;
  radius = circle.radius;
  is_clockwise = true;
  leftward = rightward = 0;
  xs[0] = circle.centre.x;
  ys[0] = circle.centre.y;
}

bool Silhouette::set(const Box& box, Real2 way) {
  count = 4;
  radius = 0;
  is_clockwise = false;
  xs[0] = xs[3] = box.min_x;
  xs[1] = xs[2] = box.max_x;
  ys[0] = ys[1] = box.min_y;
  ys[2] = ys[3] = box.max_y;
  leftward = unsigned{way.y < 0} | unsigned{way.x > 0} << 1U | unsigned{way.y > 0} << 2U |
             unsigned{way.x < 0} << 3U;
  rightward = (leftward >> 2U | leftward << 2U) & 15U;
  return box.min_x < box.max_x && box.min_y < box.max_y;
}

bool Silhouette::set(const KernelTable& kernels, const PlacedShape& shape, Real2 way) {
  if (shape.form == Form::box) return set(shape.box(), way);
  if (shape.is_circle()) {
    set(shape.circle());
    return true;
  }
  radius = shape.radius;
  if (shape.form == Form::capsule) {
    const Capsule capsule = shape.capsule();
    count = 2;
    is_clockwise = true;
    xs[0] = capsule.a.x;
    ys[0] = capsule.a.y;
    xs[1] = capsule.b.x;
    ys[1] = capsule.b.y;
    const double side = cross(way, vertex(1) - vertex(0));
    leftward = unsigned{side > 0} | unsigned{side < 0} << 1U;
    rightward = unsigned{side < 0} | unsigned{side > 0} << 1U;
    return true;
  }
  if (shape.form != Form::ring || !shape.is_convex()) return false;
  count = shape.ring(kernels, xs, ys);
  std::uint64_t lefts = 0;
  std::uint64_t rights = 0;
  double least_turn = INFINITY;
  double most_turn = -INFINITY;
  Real2 end = vertex(0);
  Real2 later = vertex(1) - end;
  for (std::size_t i = count; i-- != 0;) {
    const Real2 edge = end - vertex(i);
    lefts = 2 * lefts + unsigned{cross(way, edge) > 0};
    rights = 2 * rights + unsigned{cross(way, edge) < 0};
    least_turn = std::min(least_turn, cross(edge, later));
    most_turn = std::max(most_turn, cross(edge, later));
    later = edge;
    end = vertex(i);
  }
  leftward = lefts;
  rightward = rights;
  is_clockwise = most_turn < 0;
  return is_clockwise | (least_turn > 0);
}

// A line that crosses just two edges of a ring enters by the nearer, whatever the ring's shape.
GRAZE_FLATTEN ShapeHit try_cast_ray_at_ring(const Path& ray, const PlacedShape& ring) {
  const Outline local = ring.shapes->outline(ring.shape);
  const std::size_t count = local.edge_count;
  const Real2 from = widen(ray.ray_start());
  // So few vertices are placed sooner one by one than by a call of a kernel.
  double xs[max_lane_ring];
  double ys[max_lane_ring];
  const auto vertex = [&](std::size_t i) { return Real2{xs[i], ys[i]}; };
  std::uint64_t on_left = 0;
  bool is_close_call = false;
  for (std::size_t i = 0; i < count; ++i) {
    const Real2 placed = widen(place({local.edges.ax[i], local.edges.ay[i]}, ring.pose));
    xs[i] = placed.x;
    ys[i] = placed.y;
    const double left = ray.way.x * (placed.y - from.y);
    const double right = ray.way.y * (placed.x - from.x);
    on_left |= std::uint64_t{left > right} << i;
    is_close_call |= std::fabs(left - right) <= std::fabs(left) * (2 * double_slack);
  }
  if (is_close_call) return unsure_entry;
  const std::uint64_t next_on_left = on_left >> 1U | (on_left & 1U) << (count - 1);
  const std::uint64_t leftward = next_on_left & ~on_left;
  const std::uint64_t rightward = on_left & ~next_on_left;
  if (leftward == 0) return cast_miss;
  if ((leftward & (leftward - 1)) != 0) return unsure_entry;

  // Each of the two edges, from its end on the right.
  const auto after = [&](std::size_t i) { return i + 1 == count ? 0 : i + 1; };
  const auto first = static_cast<std::size_t>(std::countr_zero(leftward));
  const auto second = static_cast<std::size_t>(std::countr_zero(rightward));
  const std::array starts{vertex(first), vertex(after(second))};
  const std::array edges{vertex(after(first)) - starts[0], vertex(second) - starts[1]};
  const auto scaled_time = [&](std::size_t own, std::size_t other) {
    return cross(starts[own] - from, edges[own]) * cross(ray.way, edges[other]);
  };
  const double lead = scaled_time(0, 1) - scaled_time(1, 0);
  const double size = (taxicab_length(starts[0] - from) + taxicab_length(starts[1] - from)) *
                      taxicab_length(ray.way) * taxicab_length(edges[0]) * taxicab_length(edges[1]);
  if (std::fabs(lead) <= size * (4 * double_slack)) return unsure_entry;
  const auto nearer = std::size_t{lead > 0};
  const ShapeHit hit =
      enter_side(starts[nearer] - from, edges[nearer], true, starts[nearer], {}, ray.way);
  const bool is_behind =
      hit.t == entered_before.t && scaled_time(1 - nearer, nearer) < -size * (4 * double_slack);
  return is_behind ? cast_miss : hit;
}

GRAZE_FLATTEN ShapeHit try_cast_ray_at_capsule(const Path& ray, const Capsule& capsule) {
  const Real2 from = widen(ray.ray_start());
  const Radii radii{.both = capsule.radius, .of_target = capsule.radius};
  // Which end is on the right is a coin toss, hence the table.
  const std::array ends{widen(capsule.a), widen(capsule.b)};
  const double side = cross(ray.way, ends[1] - ends[0]);
  if (side == 0) return unsure_entry;
  const Real2 right = ends[std::size_t{side < 0}];
  const Real2 left = ends[std::size_t{side > 0}];
  const bool passes_left = !is_left_of_path(left - from, left - right, radii.both, ray.way);
  if (!passes_left && !is_left_of_path(right - from, left - right, radii.both, ray.way)) {
    return enter_side(right - from, left - right, true, right, radii, ray.way);
  }
  const Real2 end = ends[std::size_t{passes_left == (side > 0)}];
  return enter_corner(end - from, end, radii, ray.way);
}

ShapeHit try_cast_convex(const Silhouette& caster, Real2 way, const Silhouette& target) {
  ShapeHit hit = enter(caster, way, target, false);
  if (hit.t == entered_before.t) {
    // The line leaves the difference where the reverse motion would enter it.
    const float exit = enter(caster, -way, target, true).t;
    if (exit != unsure_entry.t) hit.t = exit == entered_before.t ? 0 : INFINITY;
  }
  return hit;
}

}  // namespace graze::detail
