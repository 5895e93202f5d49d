#pragma once

// The shortest move that takes a shape out of all the obstacles that it overlaps.

#include <optional>

#include "collide/configuration_space.hpp"

namespace graze::detail {

/// A push that leaves shapes only touching.
struct Penetration {
  /// A unit vector.
  Real2 normal;
  double depth = 0;
};

/// Shoots rays out of the pieces, and then slides the nearest way out back toward the start. So it
/// finds a push that no small change makes shorter, and for a shallow overlap the shortest of all.
class EscapeSearch {
 public:
  struct Rules {
    /// Whether a shape whose anchor is clear of the walls may be pushed through one.
    bool may_cross_walls = false;
    /// Whether the obstacles come in no fixed order.
    bool needs_sorting = true;
    /// This bounds the work, however large the shapes are.
    std::size_t most_pieces = 4096;
    /// If it is not zero, only pushes up to this long are looked for.
    double only_within = 0;
  };

  /// Finds nothing if the shape has no room on its side of the walls, or if that would take too
  /// many pieces. It replaces the pieces of the space.
  std::optional<Penetration> find(ConfigurationSpace& space, const Obstacles& obstacles,
                                  Real2 position, const Rules& rules);

  /// The deepest single piece at the start of the latest search. Its depth is negative if the shape
  /// was in none.
  [[nodiscard]] const Penetration& deepest() const { return deepest_; }
  /// Whether the latest search met too many pieces.
  [[nodiscard]] bool gave_up() const { return gave_up_; }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(solid_, stretches_); }

 private:
  class Attempt;

  /// Where a ray is inside a piece.
  struct Stretch {
    double enter;
    double exit;
    HalfPlane left;
  };

  /// A piece that the shape may not end in.
  struct Solid {
    const Piece* piece;
    Clearance clearance;
    /// It lies within `radius` of the parallelogram `centre` ± `half_edge` ± `half_part`, which is
    /// measured from the start. Most rays miss that, and need no clipping.
    Real2 centre;
    Real2 half_edge;
    Real2 half_part;
    double radius;

    [[nodiscard]] double reach_along(Real2 direction) const {
      return std::fabs(dot(half_edge, direction)) + std::fabs(dot(half_part, direction)) + radius;
    }
  };

  Buffer<Solid> solid_;
  Buffer<Stretch> stretches_;
  Penetration deepest_;
  bool gave_up_ = false;
};

}  // namespace graze::detail
