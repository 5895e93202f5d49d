#pragma once

// Circles, boxes and capsules, with one pair a lane.

#include "graze/detail/exact.hpp"
#include "lanes/filters.hpp"

namespace graze::detail {
namespace {

GRAZE_FLATTEN inline bool values_are_valid(const float* values, Range range, float limit) {
  Mask good = every_lane();
  for_each_vector(range,
                  [&, values](auto at) { good = good & (abs(at(values)) <= Floats(limit)); });
  return all(good);
}

/// Checks boxes as they stream past. It only gathers, since a verdict for each vector would take
/// longer than reading it.
class BoxCheck {
 public:
  void add(const Boxes& boxes) {
    lowest_ = min(lowest_, min(boxes.min.x, boxes.min.y));
    highest_ = max(highest_, max(boxes.max.x, boxes.max.y));
    // This is false for NaN, which the extremes may drop.
    in_order_ = in_order_ & (boxes.min.x <= boxes.max.x) & (boxes.min.y <= boxes.max.y);
  }
  [[nodiscard]] bool passes(float limit) const {
    return all(in_order_ & (max(-lowest_, highest_) <= Floats(limit)));
  }

 private:
  Floats lowest_ = Floats(0);
  Floats highest_ = Floats(0);
  Mask in_order_ = every_lane();
};

GRAZE_FLATTEN inline bool boxes_are_valid(BoxColumns boxes, Range range, float limit) {
  BoxCheck check;
  for_each_vector(range, [&check, boxes](auto at) { check.add(read(boxes, at)); });
  return check.passes(limit);
}

inline bool circles_overlap(CircleColumns first, CircleColumns second, Range range, float limit,
                            std::uint8_t* hits) {
  return all_vectors(range, [=](auto at) {
    const Circles a = read(first, at);
    const Circles b = read(second, at);
    // The filter's own squares show that nearly any input is valid, for a few operations more.
    const Floats distance = length_squared(b.centre - a.centre);
    const Floats reach = (a.radius + b.radius) * (a.radius + b.radius);
    const Mask is_sure = abs(distance - reach) > reach * (2 * slack) + tiny;
    const Mask is_small = length_squared(a.centre) + distance + reach < Floats(limit * limit / 4);
    const unsigned negative = sign_bits(as_floats(as_ints(a.radius) | as_ints(b.radius)));
    if ((bits(is_sure & is_small) & ~negative) == all_lanes) [[likely]] {
      at.write(hits, sign_bits(distance - reach));
      return true;
    }
    if (!are_valid(Floats(limit), a, b)) return false;
    at.write(hits, settle(circles_touch(a, b), at, [&](std::size_t i) {
               return exact::touch(circle_at(first, i), circle_at(second, i));
             }));
    return true;
  });
}

GRAZE_FLATTEN inline bool boxes_overlap(BoxColumns first, BoxColumns second, Range range,
                                        float limit, std::uint8_t* hits) {
  BoxCheck check;
  for_each_vector(range, [&check, first, second, hits](auto at) {
    const Boxes a = read(first, at);
    const Boxes b = read(second, at);
    at.write(hits, bits(overlap(a, b)));
    check.add(a);
    check.add(b);
  });
  return check.passes(limit);
}

inline bool capsules_overlap(CapsuleColumns first, CapsuleColumns second, Range range, float limit,
                             std::uint8_t* hits) {
  return all_vectors(range, [=, most = Floats(limit)](auto at) {
    const Segments a = read(first.axes, at);
    const Segments b = read(second.axes, at);
    const Floats a_radius = at(first.radius);
    const Floats b_radius = at(second.radius);
    if (!all(valid(a, most) & valid(b, most) & valid_radius(a_radius, most) &
             valid_radius(b_radius, most))) {
      return false;
    }
    const Verdict touch = capsules_touch(a, b, reach_of(a_radius + b_radius));
    at.write(hits, settle(touch, at, [&](std::size_t i) {
               return exact::touch(capsule_at(first.axes, i, first.radius[i]),
                                   capsule_at(second.axes, i, second.radius[i]));
             }));
    return true;
  });
}

/// Whether a point that leaves the origin along `path` comes within `radius` of `target`, going by
/// their distance at the closest approach. docs/routines.md derives the margin.
inline Verdict passes_within(Points path, Floats inverse, Points target, Floats radius) {
  const Floats closest = min(max(dot(path, target) * inverse, Floats(0)), Floats(1));
  const Points offset = target - Points{path.x * closest, path.y * closest};
  const Floats drift = (taxicab_length(path) + taxicab_length(target)) * (2 * slack) + 0x1p-44F;
  return within(offset, reach_of(radius, drift));
}

/// When a point that leaves the origin along `path` first comes within `radius` of `target`. Going
/// by the distance off the path avoids the cancellation in the textbook discriminant. `inverse` is
/// one over the path's squared length.
inline Floats time_of_impact(Points path, Floats inverse, Points target, Floats radius) {
  const Floats area = cross(path, target);
  const Floats off_squared = area * inverse * area;
  const Floats half_chord = sqrt(max(radius * radius - off_squared, Floats(0)) * inverse);
  return min(max(dot(path, target) * inverse - half_chord, Floats(0)), Floats(1));
}

inline bool sweep_circles(MovingCircleColumns first, MovingCircleColumns second, Range range,
                          float limit, float* times) {
  return all_vectors(range, [=, most = Floats(limit)](auto at) {
    const Circles a = read(first.circles, at);
    const Circles b = read(second.circles, at);
    const Segments motions = read(EdgeColumns{first.dx, first.dy, second.dx, second.dy}, at);
    if (!are_valid(most, a, b, motions)) return false;

    const Points path = motions.a - motions.b;
    const Points target = b.centre - a.centre;
    const Floats radius = a.radius + b.radius;
    const Floats inverse = divide(Floats(1), length_squared(path) + tiny);
    const Verdict at_start = circles_touch(a, b);
    const Verdict hit = passes_within(path, inverse, target, radius);
    const Floats later =
        select(hit.yes, time_of_impact(path, inverse, target, radius), Floats(infinity));
    at.write(times, select(at_start.yes, Floats(0), later));

    // The time's formula would underflow on the very smallest scales.
    const Mask timed = hit.yes & (min(taxicab_length(path), radius) > Floats(0x1p-40F));
    const unsigned sure = bits(at_start.yes | hit.no | (at_start.no & timed));
    for_each_lane(~sure & at.live(), [&](std::size_t lane) {
      const std::size_t i = at.item(lane);
      times[i] = exact::time_of_impact(circle_at(first.circles, i), {first.dx[i], first.dy[i]},
                                       circle_at(second.circles, i), {second.dx[i], second.dy[i]});
    });
    return true;
  });
}

inline void bound_circles(const Origin* origins, const std::uint32_t* indices, Range range,
                          BasicBoxColumns<float> boxes) {
  for_each_vector(range, [=](auto at) {
    const Records origin =
        load_records([&](std::size_t lane) { return &origins[indices[at.item(lane)]].x; });
    const Points centre{origin.a, origin.b};
    write(boxes, at, grown({centre, centre}, origin.c));
  });
}

inline void circle_candidates_touch(const Origin* origins, const Pair* candidates, Range range,
                                    PairSink& sink) {
  Emitter out(sink);
  const auto circle = [&](std::uint32_t i) {
    return Circle{origins[i].radius, {origins[i].x, origins[i].y}};
  };
  for_each_vector(range, [&](auto at) {
    // Candidates come in the order of the plane, which is no order at all in memory.
    if (constexpr std::size_t ahead = 48; at.first + ahead + width <= range.end) {
      GRAZE_UNROLL(16)
      for (std::size_t lane = 0; lane < width; ++lane) {
        GRAZE_PREFETCH(&origins[candidates[at.first + ahead + lane].a]);
        GRAZE_PREFETCH(&origins[candidates[at.first + ahead + lane].b]);
      }
    }
    const Records a =
        load_records([&](std::size_t lane) { return &origins[candidates[at.item(lane)].a].x; });
    const Records b =
        load_records([&](std::size_t lane) { return &origins[candidates[at.item(lane)].b].x; });
    const Verdict touch = circles_touch({{a.a, a.b}, a.c}, {{b.a, b.b}, b.c});
    out.emit(as_ints(a.d), as_ints(b.d), settle(touch, at, [&](std::size_t i) {
               return exact::touch(circle(candidates[i].a), circle(candidates[i].b));
             }));
  });
  out.finish();
}

}  // namespace
}  // namespace graze::detail
