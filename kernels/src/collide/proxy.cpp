#include "collide/proxy.hpp"

#include "shapes/edge_visits.hpp"

namespace graze::detail {
namespace {

/// In skins.
constexpr double longest_mitre = 4;

/// Where a corner goes when the lines that meet in it are shifted. A spike's tip would go far, and
/// is held back.
Real2 mitre(const HalfPlane& before, const HalfPlane& after, double longest) {
  const double sine = cross(before.normal, after.normal);
  if (std::fabs(sine) < 0x1p-10) {
    return (before.normal * before.offset + after.normal * after.offset) * 0.5;
  }
  const Real2 shift =
      (left_of(before.normal) * after.offset - left_of(after.normal) * before.offset) * (1 / sine);
  return length(shift) <= longest ? shift : unit(shift) * longest;
}

}  // namespace

void Proxy::set(const KernelTable& kernels, const PlacedShape& shape, double skin,
                Corners corners) {
  outline_ = shape.outline(kernels, scratch_);
  const bool is_convex = shape.is_convex();
  edges_.clear();
  faces_.clear();
  for (std::size_t ring = 0; ring < outline_.anchor_count; ++ring) {
    const std::size_t first = edges_.size();
    const std::size_t begin = outline_.anchors[ring];
    const bool is_last = ring + 1 == outline_.anchor_count;
    const std::size_t end = is_last ? outline_.edge_count : outline_.anchors[ring + 1];
    for (std::size_t i = begin; i < end; ++i) {
      const Capsule edge = edge_at(outline_, i);
      if (edge.a != edge.b) edges_.push_back(CoreEdge::between(widen(edge.a), widen(edge.b)));
    }
    if (edges_.size() == first) {
      const Real2 point = widen(edge_at(outline_, begin).a);
      edges_.push_back({point, point, {}});
    }
    if (outline_.solid && is_convex && edges_.size() <= max_lane_ring) find_faces(4 * skin);
    if (outline_.solid && !is_hull() && corners == Corners::rounded) {
      inset(kernels, first, edges_.size(), skin);
    }
  }
  const bool is_sharp_polygon = outline_.solid && edges_.size() >= 3 && corners == Corners::sharp;
  radius_ = is_hull() || is_sharp_polygon ? 0 : std::max(double{outline_.radius}, skin);
  padding_ = outline_.solid ? 0 : radius_ - outline_.radius;
  const bool is_inset = outline_.solid && !is_hull() && corners == Corners::rounded;
  shortfall_ = is_inset ? (longest_mitre - 1) * skin : 0;
  anchor_ = find_anchor(kernels, is_convex);
}

double Proxy::size() const {
  const Box& box = outline_.bounds;
  return std::max(double{box.max_x} - box.min_x, double{box.max_y} - box.min_y);
}

void Proxy::find_faces(double least_thickness) {
  for (const CoreEdge& edge : edges_) {
    // Rounding may have dented the polygon, so every vertex has its say.
    double low = INFINITY;
    double high = -INFINITY;
    for (const CoreEdge& other : edges_) {
      low = std::min(low, dot(edge.normal, other.a));
      high = std::max(high, dot(edge.normal, other.a));
    }
    if (high - low <= least_thickness) return faces_.clear();
    const double own = dot(edge.normal, edge.a);
    const bool faces_left = high - own < own - low;
    faces_.push_back(faces_left ? HalfPlane{edge.normal, high} : HalfPlane{-edge.normal, -low});
  }
}

/// Moves the edges of one ring toward its filled side. Should that side be mistaken, as it can be
/// where a ring crosses itself, the shape only keeps a little further from others.
void Proxy::inset(const KernelTable& kernels, std::size_t first, std::size_t end, double skin) {
  double area = 0;
  for (std::size_t i = first; i < end; ++i) area += cross(edges_[i].a, edges_[i].b);
  const auto shift_of = [&](const CoreEdge& edge) {
    if (outline_.anchor_count == 1) return HalfPlane{edge.normal, area < 0 ? -skin : skin};
    // A hole is filled on its outside, and a seam between two parts on both sides.
    const Real2 middle = (edge.a + edge.b) * 0.5;
    const bool left = fills(kernels, outline_, rounded(middle + edge.normal * skin));
    const bool right = fills(kernels, outline_, rounded(middle - edge.normal * skin));
    return HalfPlane{edge.normal, (int{left} - int{right}) * skin};
  };
  HalfPlane before = shift_of(edges_[end - 1]);
  for (std::size_t i = first; i < end; ++i) {
    const HalfPlane after = shift_of(edges_[i]);
    edges_[i].a = edges_[i].a + mitre(before, after, longest_mitre * skin);
    before = after;
  }
  for (std::size_t i = first; i < end; ++i) {
    edges_[i] = CoreEdge::between(edges_[i].a, edges_[i + 1 == end ? first : i + 1].a);
  }
}

Real2 Proxy::find_anchor(const KernelTable& kernels, bool is_convex) const {
  Real2 sum;
  for (const CoreEdge& edge : edges_) sum = sum + edge.a + edge.b;
  const Real2 centre = sum * (0.5 / static_cast<double>(edges_.size()));
  if (is_convex || fills(kernels, outline_, rounded(centre))) return centre;

  const CoreEdge* longest = edges_.begin();
  for (const CoreEdge& edge : edges_) {
    if (taxicab_length(edge.b - edge.a) > taxicab_length(longest->b - longest->a)) longest = &edge;
  }
  const Real2 middle = (longest->a + longest->b) * 0.5;
  for (double depth = size() / 256, best = 0; outline_.solid; depth *= 2) {
    // This walks inward for as long as the shape is filled, and ends about halfway across.
    const bool left =
        best >= 0 && fills(kernels, outline_, rounded(middle + longest->normal * depth));
    const bool right =
        best <= 0 && fills(kernels, outline_, rounded(middle - longest->normal * depth));
    if ((!left && !right) || depth >= size()) return middle + longest->normal * (best / 2);
    best = left ? depth : -depth;
  }
  return middle;
}

}  // namespace graze::detail
