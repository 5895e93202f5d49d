#pragma once

// Measuring in double precision, for times, normals and depths. No yes or no is decided here.

#include <algorithm>
#include <cmath>

#include "graze/shapes.hpp"

namespace graze::detail {

struct Real2 {
  double x = 0;
  double y = 0;
};

inline Real2 widen(Vec2 v) { return {v.x, v.y}; }
inline Vec2 rounded(Real2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

inline Real2 operator+(Real2 a, Real2 b) { return {a.x + b.x, a.y + b.y}; }
inline Real2 operator-(Real2 a, Real2 b) { return {a.x - b.x, a.y - b.y}; }
inline Real2 operator-(Real2 v) { return Real2{} - v; }
inline Real2 operator*(Real2 v, double by) { return {v.x * by, v.y * by}; }
inline double dot(Real2 a, Real2 b) { return a.x * b.x + a.y * b.y; }
inline double cross(Real2 a, Real2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Real2 v) { return std::sqrt(dot(v, v)); }
inline double taxicab_length(Real2 v) { return std::fabs(v.x) + std::fabs(v.y); }
inline Real2 left_of(Real2 v) { return {0 - v.y, v.x}; }

/// A vector of no length has no direction, and gets +x.
inline Real2 unit(Real2 v) {
  const double size = length(v);
  return size == 0 ? Real2{1, 0} : Real2{v.x / size, v.y / size};
}

/// The way from a point to the nearest point of the segment ab.
inline Real2 to_segment(Real2 point, Real2 a, Real2 b) {
  const Real2 edge = b - a;
  if (dot(a - point, edge) >= 0) return a - point;
  if (dot(b - point, edge) <= 0) return b - point;
  // This keeps its direction however close the point is.
  return left_of(edge) * (cross(edge, a - point) / dot(edge, edge));
}

}  // namespace graze::detail
