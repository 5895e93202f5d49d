#include "collide/penetration.hpp"

namespace graze::detail {
namespace {

/// The shadows of a shape on a few axes at once. The compiler gives each axis a lane.
struct Shadows {
  static constexpr std::size_t count = 4;
  using Column = std::array<double, count>;
  Column low;
  Column high;

  Shadows(const Outline& outline, const Column& xs, const Column& ys) {
    low.fill(INFINITY);
    high.fill(-INFINITY);
    for (std::size_t i = 0; i < outline.edge_count; ++i) {
      const Capsule edge = edge_at(outline, i);
      add(widen(edge.a), xs, ys);
      if (!outline.solid) add(widen(edge.b), xs, ys);
    }
  }

  void add(Real2 vertex, const Column& xs, const Column& ys) {
    for (std::size_t axis = 0; axis < count; ++axis) {
      const double shadow = vertex.x * xs[axis] + vertex.y * ys[axis];
      low[axis] = shadow < low[axis] ? shadow : low[axis];
      high[axis] = shadow > high[axis] ? shadow : high[axis];
    }
  }
};

/// Keeps the shortest push along the axes that it is given, either way.
class AxisSearch {
 public:
  AxisSearch(const Outline& a, const Outline& b) : a_(a), b_(b) {}

  /// The axis may have any length but zero.
  void add(Real2 axis) {
    xs_[waiting_] = axis.x;
    ys_[waiting_] = axis.y;
    if (++waiting_ == Shadows::count) test_waiting();
  }

  Penetration best() {
    if (waiting_ != 0) test_waiting();
    const double core_depth = std::max(overlap_ / length(axis_), 0.0);
    return {unit(axis_), core_depth + a_.radius + b_.radius};
  }

 private:
  void test_waiting() {
    const Shadows of_a(a_, xs_, ys_);
    const Shadows of_b(b_, xs_, ys_);
    for (std::size_t i = 0; i < waiting_; ++i) {
      const Real2 axis{xs_[i], ys_[i]};
      const double forward = of_a.high[i] - of_b.low[i];
      const double backward = of_b.high[i] - of_a.low[i];
      const double overlap = std::min(forward, backward);
      // Comparing signed squares saves a root for each axis.
      const double square = overlap * std::fabs(overlap) / dot(axis, axis);
      if (square >= square_) continue;
      square_ = square;
      overlap_ = overlap;
      axis_ = forward <= backward ? axis : -axis;
    }
    waiting_ = 0;
  }

  const Outline& a_;
  const Outline& b_;
  Shadows::Column xs_{};
  Shadows::Column ys_{};
  std::size_t waiting_ = 0;
  Real2 axis_{1, 0};
  double overlap_ = 0;
  double square_ = INFINITY;
};

}  // namespace

Penetration hull_penetration(const Outline& a, const Outline& b) {
  AxisSearch search(a, b);
  for (const Real2 axis : {Real2{1, 0}, Real2{0, 1}, Real2{1, 1}, Real2{1, -1}}) search.add(axis);
  for (const double turn : {0.3, 0.06, 0.012}) {
    const Real2 normal = search.best().normal;
    for (const double step : {-2, -1, 1, 2}) search.add(normal + left_of(normal) * (turn * step));
  }
  return search.best();
}

}  // namespace graze::detail
