#pragma once

// The shape that is moved or pushed, cut into the convex parts that ConfigurationSpace pairs with
// the edges of obstacles. docs/routines.md explains why each part must have some thickness.

#include "collide/placed_bodies.hpp"
#include "collide/plane.hpp"

namespace graze::detail {

/// The points p for which dot(normal, p) is at least `offset`.
struct HalfPlane {
  Real2 normal;
  double offset = 0;

  [[nodiscard]] double distance(Real2 point) const { return dot(normal, point) - offset; }
};

struct CoreEdge {
  Real2 a;
  Real2 b;
  /// A unit vector to its left, or zero if it has no length.
  Real2 normal;

  static CoreEdge between(Real2 a, Real2 b) {
    const Real2 along = b - a;
    return {a, b, taxicab_length(along) == 0 ? Real2{} : unit(left_of(along))};
  }
  [[nodiscard]] bool is_point() const { return normal.x == 0 && normal.y == 0; }
};

class Proxy {
 public:
  /// What becomes of a polygon that cannot be taken as one hull.
  enum class Corners : std::uint8_t {
    /// Its edges are left as they are.
    sharp,
    /// Its edges are moved in by the skin and given that radius, so that only corners change.
    rounded,
  };

  Proxy() = default;
  // The outline points into the scratch.
  Proxy(const Proxy&) = delete;
  Proxy& operator=(const Proxy&) = delete;

  /// A shape that has no area gets a radius of at least `skin`.
  void set(const KernelTable& kernels, const PlacedShape& shape, double skin, Corners corners);

  /// Whether it is one convex polygon, whose `faces` then enclose it.
  [[nodiscard]] bool is_hull() const { return faces_.size() != 0; }
  /// Each holds what lies beyond one side of the hull.
  [[nodiscard]] const Buffer<HalfPlane>& faces() const { return faces_; }
  [[nodiscard]] const Buffer<CoreEdge>& edges() const { return edges_; }
  [[nodiscard]] double radius() const { return radius_; }
  /// How far it reaches beyond the shape.
  [[nodiscard]] double padding() const { return padding_; }
  /// How far short of a sharp corner it may end.
  [[nodiscard]] double shortfall() const { return shortfall_; }
  [[nodiscard]] const Outline& outline() const { return outline_; }
  /// The longer side of its box.
  [[nodiscard]] double size() const;
  /// A point of the shape, as far from its boundary as is cheap to find.
  [[nodiscard]] Real2 anchor() const { return anchor_; }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(edges_, faces_); }

 private:
  /// Leaves no faces if the hull is thinner than that.
  void find_faces(double least_thickness);
  void inset(const KernelTable& kernels, std::size_t first, std::size_t end, double skin);
  [[nodiscard]] Real2 find_anchor(const KernelTable& kernels, bool is_convex) const;

  OutlineScratch scratch_;
  Outline outline_{};
  Buffer<CoreEdge> edges_;
  Buffer<HalfPlane> faces_;
  double radius_ = 0;
  double padding_ = 0;
  double shortfall_ = 0;
  Real2 anchor_;
};

}  // namespace graze::detail
