#pragma once

// One shape on its way among obstacles that stand still. The rule is that touching blocks nothing
// and entering does: an obstacle stops a move only if the move would go on to take the shape more
// than a tolerance deep into it.

#include "narrowphase/escape.hpp"

namespace graze::detail::motion {

/// A surface that a shape touches.
struct Surface {
  /// A unit vector out of it.
  Real2 normal;
  /// The shape just touches it where dot(normal, position) is this.
  double offset;
  std::uint32_t body;
  /// Whether it is flat, and not made round by a radius.
  bool is_flat;

  /// It is negative for an overlap.
  [[nodiscard]] double gap_at(Real2 position) const { return dot(normal, position) - offset; }
};

struct TimeOfImpact {
  /// It is infinity if nothing is in the way.
  double time = INFINITY;
  /// Whether the shape already touches what it runs into.
  bool is_touching = false;
};

/// What is left of a velocity once the part along a unit normal is taken out.
inline Real2 along_surface(Real2 velocity, Real2 normal) {
  return left_of(normal) * dot(velocity, left_of(normal));
}

/// A way on along one surface.
struct Slide {
  /// It is null if the shape is cornered.
  const Surface* surface = nullptr;
  Real2 velocity;
};

class Traveller {
 public:
  explicit Traveller(const KernelTable& kernels) : kernels_(kernels) {}

  /// The obstacles must outlast the journey. The tolerance is at least `least_tolerance`.
  void start(const PlacedShape& shape, Real2 position, const Obstacles& obstacles,
             double least_tolerance = 0);
  void set_least_tolerance(double least_tolerance);
  /// A shape that has sunk a little into a slope is lifted this way, so that it does not creep.
  void set_up(Real2 up) { up_ = up; }
  /// Goes on among other obstacles.
  void set_obstacles(const Obstacles& obstacles);

  [[nodiscard]] Real2 position() const { return position_; }
  [[nodiscard]] double tolerance() const { return space_.tolerance(); }
  [[nodiscard]] double size() const { return space_.proxy().size(); }
  /// Whether a move would end where the tolerance is greater, and passes near an obstacle. It must
  /// follow the cast of that move.
  [[nodiscard]] bool ends_in_coarser_place(Real2 offset) const;

  /// Moves without looking.
  void move_by(Real2 offset);
  /// Rounds the position to float32.
  Vec2 round_position();

  /// Whether the shape is more than so many tolerances deep in the edge of an obstacle.
  [[nodiscard]] bool is_deeper_than(double tolerances);
  /// Leaves whatever the shape overlaps, however it got there, if there is room.
  void leave_overlaps();
  /// The same for a shape that got here by moving, so that only rounding can have sunk it.
  void settle();

  /// When a velocity is first blocked within `duration`. A surface that is closed on at no more
  /// than `slack` does not block.
  TimeOfImpact time_of_impact(Real2 velocity, double duration, double slack = 0);

  /// The surfaces that the shape touches. Those that only a seam makes are left out.
  const Buffer<Surface>& touch();
  /// Whether one of the things touched blocks a velocity. It must follow `touch`.
  [[nodiscard]] bool is_blocked(Real2 velocity, double slack = 0) const;
  /// For a velocity that is blocked: of the slides along(normal) on the surfaces that it closes on,
  /// the free one that differs least from it. A tie goes to the surface that faces most `up`.
  template <class Along>
  [[nodiscard]] Slide best_slide(Real2 velocity, Real2 up, double slack, Along along) const {
    Slide best;
    std::pair<double, double> least{INFINITY, 0};
    for (const Surface& surface : surfaces_) {
      if (dot(velocity, surface.normal) >= 0) continue;
      const Real2 slide = along(surface.normal);
      const std::pair cost{dot(velocity - slide, velocity - slide), -dot(surface.normal, up)};
      if (cost >= least || is_blocked(slide, slack)) continue;
      least = cost;
      best = {&surface, slide};
    }
    return best;
  }
  /// Visits the surfaces that stop a velocity: one that it can slide along, or else all of them.
  template <class Visit>
  void for_each_stop(Real2 velocity, double slack, Visit visit) const {
    if (!is_blocked(velocity, slack)) return;
    const auto along = [&](Real2 normal) { return along_surface(velocity, normal); };
    if (const Surface* surface = best_slide(velocity, {0, 1}, slack, along).surface) {
      return visit(*surface);
    }
    for (const Surface& surface : surfaces_) visit(surface);
  }
  /// Puts an upright side exactly on an upright surface that it touches.
  void rest_on(const Surface& surface);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(space_, escape_, touched_, surfaces_); }

 private:
  /// A piece within the tolerance.
  struct Touched {
    const Piece* piece;
    Clearance clearance;
    /// The square of how far its edge is from the shape's anchor.
    double remoteness;
  };

  [[nodiscard]] double tolerance_for(Real2 position) const;
  void update_tolerance();
  void look_along(Real2 offset);
  [[nodiscard]] bool is_sunk() { return is_deeper_than(0.5); }
  /// Returns whether that was enough.
  bool lift_out();
  void escape(bool may_be_buried);
  [[nodiscard]] bool enters(const Piece& piece, Real2 velocity, double duration) const;
  [[nodiscard]] bool resists(const Piece& piece, Real2 position, Real2 velocity,
                             double slack) const;
  void add_surfaces(const Touched& touched);
  void add_surface(const Touched& touched, const HalfPlane& outside);

  const KernelTable& kernels_;
  const Obstacles* obstacles_ = nullptr;
  /// At the origin.
  PlacedShape shape_{};
  Box bounds_{};
  double least_tolerance_ = 0;
  Real2 up_;
  Real2 position_;
  ConfigurationSpace space_;
  EscapeSearch escape_;
  /// Whether the pieces at hand include all those around the position.
  bool has_pieces_here_ = false;
  Buffer<Touched> touched_;
  Buffer<Surface> surfaces_;
};

}  // namespace graze::detail::motion
