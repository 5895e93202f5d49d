#pragma once

// Shapes with one item a lane.

#include "lanes/loop.hpp"

namespace graze::detail {
namespace {

struct Points {
  Floats x, y;
};

inline Points operator+(Points a, Points b) { return {a.x + b.x, a.y + b.y}; }
inline Points operator-(Points a, Points b) { return {a.x - b.x, a.y - b.y}; }
inline Floats dot(Points a, Points b) { return a.x * b.x + a.y * b.y; }
inline Floats cross(Points a, Points b) { return a.x * b.y - a.y * b.x; }
inline Floats length_squared(Points v) { return dot(v, v); }
inline Floats taxicab_length(Points v) { return abs(v.x) + abs(v.y); }
inline Points min(Points a, Points b) { return {min(a.x, b.x), min(a.y, b.y)}; }
inline Points max(Points a, Points b) { return {max(a.x, b.x), max(a.y, b.y)}; }
inline Points select(Mask mask, Points a, Points b) {
  return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
}

struct Circles {
  Points centre;
  Floats radius;
};

struct Segments {
  Points a, b;
};

struct Boxes {
  Points min, max;
};

inline Boxes box_around(const Segments& s) { return {min(s.a, s.b), max(s.a, s.b)}; }
inline Boxes joined(const Boxes& a, const Boxes& b) {
  return {min(a.min, b.min), max(a.max, b.max)};
}
inline Boxes grown(const Boxes& box, Floats by) {
  return {box.min - Points{by, by}, box.max + Points{by, by}};
}

inline Mask overlap(const Boxes& a, const Boxes& b) {
  return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y);
}
inline Mask apart(const Boxes& a, const Boxes& b) {
  const Points from = max(a.min, b.min);
  const Points to = min(a.max, b.max);
  return (from.x > to.x) | (from.y > to.y);
}

inline Boxes no_boxes() {
  return {{Floats(infinity), Floats(infinity)}, {Floats(-infinity), Floats(-infinity)}};
}

/// The box around all lanes.
inline Box merge_lanes(const Boxes& boxes) {
  return {least(boxes.min.x), least(boxes.min.y), greatest(boxes.max.x), greatest(boxes.max.y)};
}

inline Points splat(Vec2 v) { return {Floats(v.x), Floats(v.y)}; }
inline Boxes splat(const Box& b) {
  return {splat(Vec2{b.min_x, b.min_y}), splat(Vec2{b.max_x, b.max_y})};
}

template <class At>
inline Circles read(const CircleColumns& from, At at) {
  return {{at(from.x), at(from.y)}, at(from.radius)};
}
template <class Float, class At>
inline Boxes read(const BasicBoxColumns<Float>& from, At at) {
  return {{at(from.min_x), at(from.min_y)}, {at(from.max_x), at(from.max_y)}};
}
template <class Float, class At>
inline Segments read(const BasicEdgeColumns<Float>& from, At at) {
  return {{at(from.ax), at(from.ay)}, {at(from.bx), at(from.by)}};
}

template <class At>
inline void write(const BasicBoxColumns<float>& to, At at, const Boxes& boxes) {
  at.write(to.min_x, boxes.min.x);
  at.write(to.min_y, boxes.min.y);
  at.write(to.max_x, boxes.max.x);
  at.write(to.max_y, boxes.max.y);
}

/// For `read`: one item in every lane.
struct Only {
  std::size_t item;
  Floats operator()(const float* column) const { return Floats(column[item]); }
};

inline Circle circle_at(const CircleColumns& from, std::size_t i) {
  return {from.radius[i], {from.x[i], from.y[i]}};
}
inline Capsule capsule_at(const EdgeColumns& from, std::size_t i, float radius) {
  return {{from.ax[i], from.ay[i]}, {from.bx[i], from.by[i]}, radius};
}

// Each of these is false for NaN.
inline Mask valid(Points p, Floats limit) { return (abs(p.x) <= limit) & (abs(p.y) <= limit); }
inline Mask valid_radius(Floats r, Floats limit) { return (r >= Floats(0)) & (r <= limit); }
inline Mask valid(const Circles& c, Floats limit) {
  return valid(c.centre, limit) & valid_radius(c.radius, limit);
}
inline Mask valid(const Segments& s, Floats limit) { return valid(s.a, limit) & valid(s.b, limit); }
inline Mask every_lane() { return Floats(0) == Floats(0); }
inline Mask no_lane() { return Floats(0) < Floats(0); }
inline bool all(Mask mask) { return bits(mask) == all_lanes; }

// At least as large as any of an item's numbers, and NaN if one of them is NaN or a radius is
// negative.
inline Floats size_of(Points p) { return taxicab_length(p); }
inline Floats size_of(const Segments& s) { return size_of(s.a) + size_of(s.b); }
inline Floats size_of(const Circles& c) {
  // The shift spreads a negative radius's sign over the word, and a word of all ones is a NaN.
  const Ints ones_if_negative = as_ints(c.radius) >> 31;
  return as_floats(as_ints(size_of(c.centre) + c.radius) | ones_if_negative);
}

/// Adding up takes fewer steps than comparing each number, and settles all but huge ones.
template <class... Items>
inline bool are_valid(Floats limit, const Items&... items) {
  if (all((size_of(items) + ...) <= limit)) [[likely]]
    return true;
  return all((valid(items, limit) & ...));
}

}  // namespace
}  // namespace graze::detail
