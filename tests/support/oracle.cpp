#include "support/oracle.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace graze::test::oracle {
namespace {

using Rational = mpq_class;

struct Vector {
  Rational x;
  Rational y;
};

Rational exact(float value) { return {static_cast<double>(value)}; }
Vector exact(Vec2 v) { return {exact(v.x), exact(v.y)}; }
Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y}; }
Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y}; }
Vector operator*(const Vector& v, const Rational& t) { return {v.x * t, v.y * t}; }
Rational dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y; }
Rational cross(const Vector& a, const Vector& b) { return a.x * b.y - a.y * b.x; }

/// A range of doubles that is sure to hold two rationals.
struct Range {
  double low;
  double high;

  Range(const Rational& a, const Rational& b)
      : low(std::nextafter(std::min(a, b).get_d(), -1e300)),
        high(std::nextafter(std::max(a, b).get_d(), 1e300)) {}
  [[nodiscard]] double gap_to(const Range& other) const {
    return std::max(low - other.high, other.low - high);
  }
};

struct Segment {
  Vector a;
  Vector b;
  Range xs{a.x, b.x};
  Range ys{a.y, b.y};
};

/// Every shape is the points within `radius` of some paths, plus the insides of some parts.
struct Figure {
  std::vector<std::vector<Segment>> paths{};
  Rational radius{};
  /// For each part, the indices of the paths that are its rings.
  std::vector<std::vector<std::size_t>> parts{};

  void add_path(const std::vector<Vec2>& vertices, bool closed) {
    auto& path = paths.emplace_back();
    const std::size_t count = vertices.size();
    path.reserve(count);
    for (std::size_t i = 0; i < (closed || count == 1 ? count : count - 1); ++i) {
      path.push_back({exact(vertices[i]), exact(vertices[(i + 1) % count])});
    }
  }
};

Figure figure(const Chain& chain) {
  Figure result{.radius = exact(chain.radius)};
  for (const auto& path : chain.paths) result.add_path(path, false);
  return result;
}

Figure figure(const std::vector<Polygon::Part>& parts) {
  Figure result;
  for (const auto& part : parts) {
    result.parts.emplace_back();
    for (const auto& ring : part) {
      result.parts.back().push_back(result.paths.size());
      result.add_path(ring, true);
    }
  }
  return result;
}

Figure figure(const Point& p) { return figure(Chain{{{p.at}}, 0}); }
Figure figure(const Circle& c) { return figure(Chain{{{c.centre}}, c.radius}); }
Figure figure(const Capsule& c) { return figure(Chain{{{c.a, c.b}}, c.radius}); }
Figure figure(const Polygon& p) { return figure(p.parts()); }
Figure figure(const Box& b) {
  const Polygon::Ring ring{
      {b.min_x, b.min_y}, {b.max_x, b.min_y}, {b.max_x, b.max_y}, {b.min_x, b.max_y}};
  return figure(std::vector<Polygon::Part>{{ring}});
}

Figure figure_of(const Shape& shape) {
  return std::visit([](const auto& held) { return figure(held); }, shape);
}

// What the shape covers, as seen from the other: itself where it starts, and the parallelogram that
// each edge sweeps.
Figure trail(const Sweep& sweep) {
  const Vector motion = exact(sweep.motion) - exact(sweep.other_motion);
  const Vector start = motion * Rational(sweep.from);
  const Vector way = motion * Rational(sweep.to) - start;
  Figure result = figure_of(sweep.shape);
  std::vector<std::vector<Segment>> swept;
  for (auto& path : result.paths) {
    for (Segment& edge : path) {
      edge = {edge.a + start, edge.b + start};
      const Vector a = edge.a + way;
      const Vector b = edge.b + way;
      if (a.x == b.x && a.y == b.y) {
        swept.push_back({{edge.a, a}});
      } else {
        result.parts.push_back({result.paths.size() + swept.size()});
        swept.push_back({edge, {edge.b, b}, {b, a}, {a, edge.a}});
      }
    }
  }
  result.paths.insert(result.paths.end(), swept.begin(), swept.end());
  return result;
}

Rational distance_squared(const Vector& p, const Segment& s) {
  const Vector along = s.b - s.a;
  const Rational length_squared = dot(along, along);
  Rational t = 0;
  if (length_squared != 0) t = dot(p - s.a, along) / length_squared;
  if (t < 0) t = 0;
  if (t > 1) t = 1;
  const Vector away = p - (s.a + along * t);
  return dot(away, away);
}

Rational distance_squared(const Segment& p, const Segment& q) {
  const Rational slant = cross(p.b - p.a, q.b - q.a);
  if (slant != 0) {
    const Rational t = cross(q.a - p.a, q.b - q.a) / slant;
    const Rational u = cross(q.a - p.a, p.b - p.a) / slant;
    if (t >= 0 && t <= 1 && u >= 0 && u <= 1) return 0;
  }
  return std::min({distance_squared(p.a, q), distance_squared(p.b, q), distance_squared(q.a, p),
                   distance_squared(q.b, p)});
}

// A point on the boundary may go either way here; the distances between edges catch it.
bool encloses(const Figure& figure, const Vector& p) {
  for (const auto& part : figure.parts) {
    bool odd = false;
    for (const std::size_t ring : part) {
      for (const Segment& s : figure.paths[ring]) {
        if ((s.a.y > p.y) == (s.b.y > p.y)) continue;
        if (s.a.x + (p.y - s.a.y) * (s.b.x - s.a.x) / (s.b.y - s.a.y) > p.x) odd = !odd;
      }
    }
    if (odd) return true;
  }
  return false;
}

// A path that meets no edge is wholly inside or wholly outside, so one of its vertices tells.
bool holds_a_path(const Figure& outer, const Figure& inner) {
  return std::any_of(inner.paths.begin(), inner.paths.end(),
                     [&](const auto& path) { return encloses(outer, path.front().a); });
}

// Calls `visit` with pairs of edges until it returns true, skipping those whose boxes are
// well over `limit` apart. `visit` may lower the limit.
template <class Visit>
bool any_edges_within(const Figure& a, const Figure& b, const double& limit, Visit visit) {
  for (const auto& a_path : a.paths) {
    for (const auto& b_path : b.paths) {
      for (const Segment& p : a_path) {
        for (const Segment& q : b_path) {
          if (std::max(p.xs.gap_to(q.xs), p.ys.gap_to(q.ys)) > 1.001 * limit) continue;
          if (visit(p, q)) return true;
        }
      }
    }
  }
  return false;
}

bool figures_touch(const Figure& a, const Figure& b) {
  if (holds_a_path(a, b) || holds_a_path(b, a)) return true;
  const Rational reach = a.radius + b.radius;
  return any_edges_within(a, b, reach.get_d(), [&](const Segment& p, const Segment& q) {
    return distance_squared(p, q) <= reach * reach;
  });
}

double figures_gap(const Figure& a, const Figure& b) {
  const Rational reach = a.radius + b.radius;
  if (holds_a_path(a, b) || holds_a_path(b, a)) return -reach.get_d();
  double least = std::numeric_limits<double>::infinity();
  any_edges_within(a, b, least, [&](const Segment& p, const Segment& q) {
    least = std::min(least, std::sqrt(distance_squared(p, q).get_d()));
    return least == 0;
  });
  return least - reach.get_d();
}

}  // namespace

bool touch(const Shape& a, const Shape& b) { return figures_touch(figure_of(a), figure_of(b)); }
bool touch(const Sweep& sweep) { return figures_touch(trail(sweep), figure_of(sweep.other)); }
double gap(const Shape& a, const Shape& b) { return figures_gap(figure_of(a), figure_of(b)); }
double gap(const Sweep& sweep) { return figures_gap(trail(sweep), figure_of(sweep.other)); }

}  // namespace graze::test::oracle
