#include "graze/detail/exact.hpp"

#include "exact/estimate.hpp"
#include "exact/wide_integer.hpp"

namespace graze::detail::exact {
namespace {

template <class Number>
struct Vector {
  Number x;
  Number y;

  friend Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y}; }
  friend Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y}; }
  friend Number dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y; }
  friend Number cross(const Vector& a, const Vector& b) { return a.x * b.y - a.y * b.x; }
};

/// The predicates over one type of number. It remembers whether every sign it read was sure.
template <class Number>
class Geometry {
 public:
  using Point = Vector<Number>;

  static Point point(Vec2 v) { return {Number(v.x), Number(v.y)}; }
  static Number sum(float a, float b) { return Number(a) + Number(b); }

  [[nodiscard]] bool sure() const { return sure_; }

  int orientation(const Point& a, const Point& b, const Point& c) {
    return sign(cross(b - a, c - a));
  }

  bool within(const Point& offset, const Number& reach) {
    return sign(dot(offset, offset) - reach * reach) <= 0;
  }

  bool near_segment(const Point& p, const Point& a, const Point& b, const Number& reach) {
    const Point edge = b - a;
    const Point from_a = p - a;
    if (sign(dot(from_a, edge)) <= 0) return within(from_a, reach);
    const Point from_b = p - b;
    if (sign(dot(from_b, edge)) >= 0) return within(from_b, reach);
    const Number area = cross(edge, from_a);
    return sign(area * area - reach * reach * dot(edge, edge)) <= 0;
  }

  bool segments_meet(const Point& a, const Point& b, const Point& c, const Point& d) {
    const int c_side = orientation(a, b, c);
    const int d_side = orientation(a, b, d);
    if (c_side * d_side > 0) return false;
    const int a_side = orientation(c, d, a);
    const int b_side = orientation(c, d, b);
    if (a_side * b_side > 0) return false;
    if (a_side != 0 || b_side != 0 || c_side != 0 || d_side != 0) return true;
    return between(c, a, b) || between(d, a, b) || between(a, c, d);
  }

  bool segments_near(const Point& a, const Point& b, const Point& c, const Point& d,
                     const Number& reach) {
    return near_segment(a, c, d, reach) || near_segment(b, c, d, reach) ||
           near_segment(c, a, b, reach) || near_segment(d, a, b, reach) ||
           segments_meet(a, b, c, d);
  }

 private:
  int sign(const Number& number) {
    sure_ = sure_ && number.sign_is_sure();
    return number.sign();
  }

  /// For three points on one line.
  bool between(const Point& p, const Point& a, const Point& b) {
    return sign(dot(a - p, b - p)) <= 0;
  }

  bool sure_ = true;
};

/// Asks in double precision, and again in whole numbers if rounding may have changed a sign.
template <class Question>
auto decide(Question question) {
  Geometry<Estimate> quick;
  const auto answer = question(quick);
  if (quick.sure()) return answer;
  Geometry<WideInteger> slow;
  return question(slow);
}

/// Where a ends its sweep, as seen by an observer who moves with b.
template <class G>
auto path_end(const G& g, const Circle& a, Vec2 a_motion, Vec2 b_motion) {
  return g.point(a.centre) + (g.point(a_motion) - g.point(b_motion));
}

}  // namespace

int orientation(Vec2 a, Vec2 b, Vec2 c) {
  return decide([&](auto& g) { return g.orientation(g.point(a), g.point(b), g.point(c)); });
}

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return decide(
      [&](auto& g) { return g.segments_meet(g.point(a), g.point(b), g.point(c), g.point(d)); });
}

bool touch(const Circle& a, const Circle& b) {
  return decide([&](auto& g) {
    return g.within(g.point(b.centre) - g.point(a.centre), g.sum(a.radius, b.radius));
  });
}

bool touch(const Circle& a, const Capsule& b) {
  return decide([&](auto& g) {
    return g.near_segment(g.point(a.centre), g.point(b.a), g.point(b.b), g.sum(a.radius, b.radius));
  });
}

bool touch(const Capsule& a, const Capsule& b) {
  if (a.a == a.b) return touch(Circle{a.radius, a.a}, b);
  if (b.a == b.b) return touch(Circle{b.radius, b.a}, a);
  if (a.radius == 0 && b.radius == 0) return segments_meet(a.a, a.b, b.a, b.b);
  return decide([&](auto& g) {
    return g.segments_near(g.point(a.a), g.point(a.b), g.point(b.a), g.point(b.b),
                           g.sum(a.radius, b.radius));
  });
}

bool sweep_touches(const Circle& a, Vec2 a_motion, const Circle& b, Vec2 b_motion) {
  return decide([&](auto& g) {
    return g.near_segment(g.point(b.centre), g.point(a.centre), path_end(g, a, a_motion, b_motion),
                          g.sum(a.radius, b.radius));
  });
}

bool sweep_touches(const Circle& a, Vec2 a_motion, const Capsule& b, Vec2 b_motion) {
  return decide([&](auto& g) {
    return g.segments_near(g.point(a.centre), path_end(g, a, a_motion, b_motion), g.point(b.a),
                           g.point(b.b), g.sum(a.radius, b.radius));
  });
}

}  // namespace graze::detail::exact
