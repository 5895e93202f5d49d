#pragma once

// One body among solids that stand still. Touching blocks nothing, and entering does: a solid stops
// a motion only if that would go on to take the body more than the slop deep into it.
//
// Each convex piece of a solid is paired with each convex part of the body. Their separation is a
// convex function of the body's position, so every question is one about a point and some planes.
// No answer depends on the order in which the solids were added or found.

#include <optional>
#include <span>

#include "bodies/scene.hpp"
#include "collide/escape.hpp"
#include "motion/moving_shape.hpp"
#include "motion/slop.hpp"
#include "motion/stretch.hpp"

namespace graze::detail::motion {

/// Which bodies a search of the index takes as solid.
struct SolidFilter {
  GroupSet groups = 0;
  /// Those of the moving body.
  Layers layers{};
  bool passes_one_ways = false;
  /// Dynamic bodies block its way, but it is not moved out of them.
  bool stands_firm = false;
  /// More bodies to leave out.
  std::span<const std::uint32_t> ignored{};
};

/// A plane that keeps the body out of a solid.
struct ContactPlane {
  /// A unit vector out of the solid.
  Real2 normal;
  /// How far the body is in front of the plane. It is negative if the body has sunk in.
  double gap = 0;
  std::uint32_t body = 0;
};

struct SweepHit {
  /// The fraction of the motion that is free.
  double t = 0;
  /// Where the body then is. It lies exactly on a surface that is level or upright.
  Real2 position;
  /// A unit vector out of the surface.
  Real2 normal;
  std::uint32_t body = 0;
  /// It lasts until the solids next change, which any sweep may do.
  std::uint32_t piece = 0;
};

/// It only reads the scene, whose index must be up to date, so each thread may have one.
class Solids final : private Obstacles {
 public:
  explicit Solids(const Scene& scene) : scene_(scene), shape_(scene.context.kernels) {}

  /// Takes up a body whose group is placed, with no solids yet. A question that reaches past the
  /// region at hand searches the filter's groups; with no groups, nothing is ever searched.
  /// `travel` is the length of the longest motion to come.
  void start(std::uint32_t body, Real2 position, double travel, const SolidFilter& filter);
  /// Until the next `start`, a body is settled along this unit vector where it can be, so that it
  /// does not creep down a slope.
  void set_up(Real2 up) { up_ = up; }
  /// Forgets the solids.
  void set_filter(const SolidFilter& filter);
  [[nodiscard]] bool admits(std::uint32_t other) const;
  /// A box around all that the body could touch from the positions between two corners.
  [[nodiscard]] Box region_for(Real2 low, Real2 high) const;

  /// Forgets the solids, and promises that all which overlap a box will be passed to `add`.
  void begin_region(const Box& region);
  /// Adds what a placed body has in that region, whatever the filter says.
  void add(std::uint32_t other) { add(other, scene_.index.box_of(other), region_); }
  /// Has the solids at hand that the body could touch from any position in a box.
  void gather(Real2 low, Real2 high);

  /// The planes of what lies within `margin` of the path, the most urgent first. A body that stays
  /// in front of them enters none of those solids. None deflects a motion that would have missed,
  /// and none is of a seam. They last until the next call.
  std::span<const ContactPlane> planes(Real2 position, Real2 motion, double margin);
  /// The first surface that blocks a motion.
  std::optional<SweepHit> sweep(Real2 position, Real2 motion);
  /// Visits the bodies that a sweep which has just hit something met at the same time.
  template <class Visit>
  void for_each_touched(Visit visit) const {
    for (const Candidate& candidate : candidates_) visit(pieces_[candidate.piece].body);
  }
  /// Where a motion ends that slides along every surface. `round` should follow.
  Real2 slide(Real2 position, Real2 motion);

  /// A flat part of the surface of one piece, as the position of the body sees it.
  struct Face {
    HalfPlane plane;
    Span span;
    std::uint32_t body;
  };
  // These three are for a convex shape, and look only at the solids at hand.
  /// Some floor that the body rests on. `least_rise` is the cosine of the steepest floor.
  std::optional<Face> face_under(Real2 position, double least_rise);
  /// What is free of a span of a face's plane, around a walk on it. It has no floor unless all of
  /// the walk is free.
  Stretch stretch(const HalfPlane& plane, Real2 from, Real2 to, Span span = {});
  /// Positions around one, and between two corners, from which the body is near nothing.
  [[nodiscard]] Box free_box(Real2 position, Real2 low, Real2 high) const;
  /// Positions that have the present slop. As a rule, the given one is among them.
  [[nodiscard]] Box same_slop_box(Real2 position) const;

  /// Undoes the overlaps that rounding makes, and returns the deepest of any other kind.
  std::optional<ContactPlane> settle(Real2& position);
  /// Whether the body lies inside a polygon, or around a solid, which `settle` may not see. It
  /// must follow `settle`.
  [[nodiscard]] bool is_buried(Real2 position) {
    return (hollows_.size() != 0 || !shape_.is_convex()) && test_burial(position);
  }
  /// The nearest free position, which is never across a static body. It is slow.
  std::optional<Real2> escape(Real2 position);
  /// All three in turn. It is cheap for a body that is clear, and one with no room stays put.
  Real2 depenetrate(Real2 position);
  /// The nearest float32 position that is not inside a solid. An upright box ends exactly flush.
  Vec2 round(Real2 position) {
    update_slop(position);
    settle(position);
    return round_settled(position);
  }

  /// Follows the slop to a new place, and settles the body if it has changed.
  void update_slop(Real2& position) {
    if (slop_for(position) != slop_) change_slop(position);
  }
  [[nodiscard]] double slop() const { return slop_; }
  [[nodiscard]] double slop_for(Real2 position) const;
  /// Whether all that the body could touch within a margin of a path is at hand.
  [[nodiscard]] bool covers(Real2 position, Real2 motion, double margin = 0) const;
  /// Whether any of the solids at hand is one-way.
  [[nodiscard]] bool has_one_way() const {
    return std::any_of(pieces_.begin(), pieces_.end(),
                       [](auto& piece) { return piece.is_one_way; });
  }
  [[nodiscard]] MovingShape& shape() { return shape_; }

  /// How far the body must go along a unit vector to be wholly past what it overlaps of another.
  [[nodiscard]] double depth_along(Real2 position, Real2 direction, std::uint32_t other);
  /// The height along `up` of the highest point of the piece that was hit.
  [[nodiscard]] double top_of(const SweepHit& hit);
  /// If a hit is on top of a corner from which no edge rises more steeply than a floor may, this is
  /// the height of that corner along `up`. `least_rise` is the cosine of the steepest floor.
  [[nodiscard]] std::optional<double> ledge_height(const SweepHit& hit, double least_rise);

  /// Room for `collide_and_slide`.
  Buffer<SweepHit> surfaces;

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(shape_, pieces_, hollows_, candidates_, floors_, obstacles_, planes_, space_,
                    escape_, surfaces);
  }

 private:
  using Hull = Convex<Real2, 4>;

  /// A small convex solid or one edge of any other, paired with one part of the body.
  struct SolidPiece {
    /// The body's position is in front of this wherever the two are apart. It is from the latest
    /// measurement, and often spares the next.
    HalfPlane plane;
    /// Where the body is known to face a flat side of the piece, so that the plane gives their
    /// separation. It may be empty.
    Span face;
    /// The bounds without the radius.
    Box core;
    float radius;
    std::uint32_t body;
    std::uint32_t part;
    bool is_box;
    bool is_one_way;
    /// That of a box has no vertices until they are needed.
    Hull hull;

    /// How far a position is from the nearer end of the face. It is negative past an end.
    [[nodiscard]] double depth_in_face(Real2 position) const {
      const double along = cross(plane.normal, position);
      return std::min(along - face.low, face.high - along);
    }
    void set_plane(const HalfPlane& measured) {
      plane = measured;
      face = {};
    }
    /// The face lies between two positions, less a margin.
    void set_face(Real2 from, Real2 to, double margin) {
      const double a = cross(plane.normal, from);
      const double b = cross(plane.normal, to);
      face = {std::min(a, b) + margin, std::max(a, b) - margin};
    }
    /// The body is then behind the plane everywhere, so that the piece will be measured.
    void forget_plane() { set_plane({{}, INFINITY}); }
  };
  /// A piece that is in the way.
  struct Candidate {
    HalfPlane plane;
    double t;
    std::uint32_t piece;
    bool is_hidden;
  };
  struct FloorSpan {
    float start, end;
    std::uint32_t body;
  };

  bool test_burial(Real2 position);
  void change_slop(Real2& position);

  void cover(Real2 position, Real2 motion, double margin = 0) {
    if (!covers(position, motion, margin) && filter_.groups != 0) search(position, motion, margin);
  }
  void search(Real2 position, Real2 motion, double margin);
  void gather_along(Real2 position, Real2 motion);
  void add(std::uint32_t other, const Box& bounds, const Box& region);
  void add_outline(std::uint32_t other, const Box& bounds, const Box& region);
  void add_edge(std::uint32_t other, const Capsule& edge, const Box& region);
  SolidPiece& add_piece(std::uint32_t other, const Box& core, float radius);
  void pair_with_parts(const Box& region);
  void visit_all(const Box& box, void* state, Visitor visitor) const override;

  static const Hull& hull_of(SolidPiece& piece);
  double measure(SolidPiece& piece, Real2 position, double enough);
  double measure(SolidPiece& piece, Real2 position);
  double measure_faces(SolidPiece& piece, Real2 position, double enough);
  double measure_hulls(SolidPiece& piece, Real2 position);
  double extent_along(SolidPiece& piece, Real2 normal);
  bool cast(SolidPiece& piece, Real2 from, Real2 motion, Candidate& found);
  bool find_touch(SolidPiece& piece, Real2 from, Real2 motion, Candidate& found);
  bool lets_through(SolidPiece& piece, Real2 position, Real2 normal);
  bool is_behind(const Candidate& candidate, const HalfPlane& plane);
  void mark_hidden();
  void close_notch(Candidate& candidate, Real2 at, Real2 motion);
  void hide_seams(Real2 from, Real2 motion);
  Span face_of(SolidPiece& piece, Real2 normal);
  [[nodiscard]] bool may_be_floor(const SolidPiece& piece, Real2 normal) const;
  Span blocked_by(SolidPiece& piece, const HalfPlane& plane, Span span);
  void share_out_floors();
  [[nodiscard]] std::pair<Real2, Real2> positions_near(const SolidPiece& piece) const;
  [[nodiscard]] double flush_offset(const HalfPlane& plane) const;
  Vec2 round_settled(Real2 position);
  ContactPlane deepest_overlap(Real2 position);
  void nudge(Real2& position, Real2 way);
  [[nodiscard]] bool precedes(const Candidate& p, const Candidate& q, Real2 position) const;

  const Scene& scene_;
  MovingShape shape_;
  /// That of the body's family.
  std::uint32_t root_ = 0;
  SolidFilter filter_;
  Real2 up_;
  double least_slop_ = 0;
  double slop_ = 0;
  /// An overlap of up to this depth may have come from rounding.
  double deepest_touch_ = 0;

  /// All that is solid in this box is at hand.
  Box region_ = no_box;
  /// From the positions in this range, the body touches nothing outside that box.
  Real2 low_, high_;
  Buffer<SolidPiece> pieces_;
  /// The polygons of which only edges are pieces.
  Buffer<std::uint32_t> hollows_;
  Buffer<Candidate> candidates_;
  // These two are room for `stretch`.
  Buffer<FloorSpan> floors_;
  Buffer<std::uint32_t> obstacles_;
  Buffer<ContactPlane> planes_;
  ConfigurationSpace space_;
  EscapeSearch escape_;
};

inline double Solids::slop_for(Real2 position) const {
  const Box& box = shape_.bounds();
  const auto size = [](double at, float low, float high) {
    return std::max(std::fabs(at), std::max(-(at + low), at + high));
  };
  return std::max(least_slop_, slop_at(std::max(size(position.x, box.min_x, box.max_x),
                                                size(position.y, box.min_y, box.max_y))));
}

inline bool Solids::covers(Real2 position, Real2 motion, double margin) const {
  const Real2 end = position + motion;
  return std::min(position.x, end.x) - margin >= low_.x &&
         std::min(position.y, end.y) - margin >= low_.y &&
         std::max(position.x, end.x) + margin <= high_.x &&
         std::max(position.y, end.y) + margin <= high_.y;
}

}  // namespace graze::detail::motion
