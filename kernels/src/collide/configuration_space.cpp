#include "collide/configuration_space.hpp"

#include <tuple>

#include "shapes/edge_visits.hpp"

namespace graze::detail {
namespace {

/// The skin of a shape with no area, in tolerances. It may sink by one, and is still clear.
constexpr double skin_in_tolerances = 2;

/// A surface that leans less than this toward the solid side of a one-way obstacle is its flank.
constexpr double least_lean = 0.01;

/// A proxy with more edges than this looks for obstacles' edges near each of its own.
constexpr std::size_t few_parts = 48;

/// Looking at every ring would make the cost grow with the shape.
constexpr std::size_t most_rings_tested = 64;

/// A box in double precision.
struct Extents {
  Real2 low;
  Real2 high;

  static Extents between(Real2 a, Real2 b, double margin) {
    return {{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin},
            {std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin}};
  }
  [[nodiscard]] Extents plus(const Extents& other) const {
    return {low + other.low, high + other.high};
  }
  [[nodiscard]] bool overlaps(const Extents& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }
  /// Rounding keeps order, so it overlaps every float32 box that these extents overlap.
  [[nodiscard]] Box box() const { return box_around(rounded(low), rounded(high)); }
};

/// Whether an edge lies wholly to one side of the band that a box sweeps along a line. Without this
/// a long slanting move would make pieces of all that lies in the box around it.
bool is_beside(const Capsule& edge, const Extents& box, Real2 along) {
  const Real2 centre = (box.low + box.high) * 0.5;
  const Real2 half = box.high - centre + Real2{edge.radius, edge.radius};
  const double width = std::fabs(along.x) * half.y + std::fabs(along.y) * half.x;
  const double side_a = cross(along, widen(edge.a) - centre);
  const double side_b = cross(along, widen(edge.b) - centre);
  return std::min(side_a, side_b) > width || std::max(side_a, side_b) < -width;
}

bool share_an_end(const CoreEdge& p, const CoreEdge& q, double tolerance) {
  return std::min({taxicab_length(p.a - q.a), taxicab_length(p.a - q.b), taxicab_length(p.b - q.a),
                   taxicab_length(p.b - q.b)}) <= tolerance;
}

}  // namespace

void ConfigurationSpace::set_shape(const KernelTable& kernels, const PlacedShape& shape,
                                   double tolerance, Proxy::Corners corners) {
  kernels_ = &kernels;
  tolerance_ = tolerance;
  pieces_.clear();
  proxy_.set(kernels, shape, skin_in_tolerances * tolerance, corners);
}

bool ConfigurationSpace::gather(const Obstacles& obstacles, const Corridor& corridor,
                                std::size_t most) {
  pieces_.clear();
  const Extents path = Extents::between(corridor.from, corridor.to, corridor.margin);
  const Box& bounds = proxy_.outline().bounds;
  const Extents shape = Extents::between({bounds.min_x, bounds.min_y}, {bounds.max_x, bounds.max_y},
                                         2 * skin_in_tolerances * tolerance_);
  const Extents at_start =
      shape.plus(Extents::between(corridor.from, corridor.from, corridor.margin));
  const Box reach = shape.plus(path).box();
  const Buffer<CoreEdge>& parts = proxy_.edges();
  const auto reach_of = [&](const CoreEdge& part) {
    return Extents::between(part.a, part.b, proxy_.radius() + tolerance_).plus(path);
  };

  obstacles.for_each_in(reach, [&](const Outline& outline, const ObstacleTag& tag) {
    const bool as_hull = proxy_.is_hull() && outline.radius < skin_in_tolerances * tolerance_;
    const auto pair_with_parts = [&](const Capsule& found, std::size_t first, std::size_t end) {
      if (pieces_.size() > most || is_beside(found, at_start, corridor.to - corridor.from)) return;
      CoreEdge edge = CoreEdge::between(widen(found.a), widen(found.b));
      if (tag.one_way != Vec2{} && !face_one_way(outline, tag, edge)) return;
      if (as_hull) return add_piece(edge, found.radius, tag, SIZE_MAX);
      const Extents extents = Extents::between(edge.a, edge.b, found.radius);
      for (std::size_t part = first; part < end; ++part) {
        if (reach_of(parts[part]).overlaps(extents)) add_piece(edge, found.radius, tag, part);
      }
    };
    if (parts.size() <= few_parts) {
      for_edges_in_box(*kernels_, outline, reach,
                       [&](const Capsule& found) { pair_with_parts(found, 0, parts.size()); });
      return;
    }
    for (std::size_t part = 0; part < parts.size() && pieces_.size() <= most; ++part) {
      const Box near_part = reach_of(parts[part]).box();
      if (!overlap(near_part, outline.bounds)) continue;
      for_edges_in_box(*kernels_, outline, near_part,
                       [&](const Capsule& found) { pair_with_parts(found, part, part + 1); });
    }
  });
  return pieces_.size() <= most;
}

/// A part of SIZE_MAX stands for the hull.
void ConfigurationSpace::add_piece(const CoreEdge& edge, float radius, const ObstacleTag& tag,
                                   std::size_t part) {
  Piece piece{.edge = edge,
              .low = INFINITY,
              .high = -INFINITY,
              .radius = proxy_.radius() + radius,
              .tag = tag,
              .part = 0,
              .kind = Piece::Kind::hull};
  const auto take_in = [&](Real2 vertex) {
    piece.low = std::min(piece.low, dot(edge.normal, vertex));
    piece.high = std::max(piece.high, dot(edge.normal, vertex));
  };
  if (part == SIZE_MAX) {
    for (const CoreEdge& side : proxy_.edges()) take_in(side.a);
  } else {
    const CoreEdge& own = proxy_.edges()[part];
    take_in(own.a);
    take_in(own.b);
    piece.part = static_cast<std::uint32_t>(part);
    const bool is_sharp = piece.radius < skin_in_tolerances * tolerance_;
    piece.kind = is_sharp ? Piece::Kind::sharp : Piece::Kind::rounded;
    if (is_sharp && std::fabs(cross(edge.normal, own.normal)) < 0x1p-30) {
      // Parallel edges make a parallelogram of no area, which its neighbours cover. A point has no
      // neighbours, and is given a skin.
      if (!edge.is_point() && !own.is_point()) return;
      piece.kind = Piece::Kind::rounded;
      piece.radius = skin_in_tolerances * tolerance_;
    }
  }
  pieces_.push_back(piece);
}

bool ConfigurationSpace::face_one_way(const Outline& outline, const ObstacleTag& tag,
                                      CoreEdge& edge) const {
  if (dot(edge.normal, widen(tag.one_way)) < 0) edge = {edge.b, edge.a, -edge.normal};
  if (!outline.solid) return true;
  // The underside of a platform must not catch a shape that falls back from inside it.
  if (dot(edge.normal, widen(tag.one_way)) < least_lean) return false;
  const Real2 middle = (edge.a + edge.b) * 0.5;
  const double step = (taxicab_length(edge.a) + taxicab_length(edge.b)) * 0x1p-22;
  return !fills(*kernels_, outline, rounded(middle + edge.normal * step));
}

void ConfigurationSpace::sort() {
  const auto key = [](const Piece& piece) {
    const CoreEdge& edge = piece.edge;
    return std::tie(edge.a.x, edge.a.y, edge.b.x, edge.b.y, piece.radius, piece.part,
                    piece.tag.body);
  };
  std::sort(pieces_.begin(), pieces_.end(),
            [&](const Piece& p, const Piece& q) { return key(p) < key(q); });
}

bool ConfigurationSpace::is_buried(const Obstacles& obstacles, Real2 position) const {
  const Outline& own = proxy_.outline();
  const Extents shape{position + Real2{own.bounds.min_x, own.bounds.min_y},
                      position + Real2{own.bounds.max_x, own.bounds.max_y}};
  const auto holds_a_ring = [&](const Outline& outer, const Outline& inner, Real2 shift) {
    for (std::size_t i = 0; i < std::min(inner.anchor_count, most_rings_tested); ++i) {
      const Real2 vertex = widen(edge_at(inner, inner.anchors[i]).a);
      // A vertex that only lies on the boundary has open space on one of its sides.
      const double step = skin_in_tolerances * tolerance_;
      const auto is_filled = [&](double x, double y) {
        return fills(*kernels_, outer, rounded(vertex + shift + Real2{x, y}));
      };
      if (is_filled(step, step) && is_filled(-step, step) && is_filled(step, -step) &&
          is_filled(-step, -step)) {
        return true;
      }
    }
    return false;
  };
  bool buried = false;
  obstacles.for_each_in(shape.box(), [&](const Outline& outline, const ObstacleTag& tag) {
    if (buried || tag.one_way != Vec2{}) return;
    // The piece of a hull is filled, and so already covers what lies inside the hull.
    const bool is_hollow = !proxy_.is_hull() || outline.radius > 0;
    buried = fills(*kernels_, outline, rounded(position + proxy_.anchor())) ||
             (own.anchor_count > 1 && holds_a_ring(outline, own, position)) ||
             (own.solid && is_hollow && holds_a_ring(own, outline, -position));
  });
  return buried;
}

bool ConfigurationSpace::is_anchor_in_wall(const Obstacles& obstacles, Real2 position) const {
  const Vec2 anchor = rounded(position + proxy_.anchor());
  bool inside = false;
  obstacles.for_each_in(box_around(anchor, anchor), [&](const Outline& outline,
                                                        const ObstacleTag& tag) {
    inside = inside || (tag.is_wall && tag.one_way == Vec2{} && fills(*kernels_, outline, anchor));
  });
  return inside;
}

bool ConfigurationSpace::lets_through(const Piece& piece, Real2 position) const {
  if (piece.tag.one_way == Vec2{}) return false;
  // A tip that stands on an edge reaches further down once the tolerance has shrunk.
  const double rounding = 1.5 * tolerance_ + proxy_.padding() + 3 * proxy_.shortfall();
  const Clearance clearance = piece.clearance(proxy_, position);
  if (dot(clearance.normal, widen(piece.tag.one_way)) < least_lean) return true;
  if (-clearance.distance > rounding) return true;
  // A shape on its way through one edge must not catch on the end of the next.
  const auto is_passing = [&](Real2 at) {
    return std::any_of(pieces_.begin(), pieces_.end(), [&](const Piece& other) {
      return other.tag.one_way != Vec2{} && share_an_end(piece.edge, other.edge, tolerance_) &&
             -other.clearance(proxy_, at).distance > rounding;
    });
  };
  // Nor must a concave polygon hang by its top, which it would overlap if it were a little higher.
  const Real2 higher = position + clearance.normal * (2 * rounding);
  return is_passing(position) || (proxy_.shortfall() > 0 && is_passing(higher));
}

}  // namespace graze::detail
