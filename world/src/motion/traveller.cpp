#include "motion/traveller.hpp"

#include <tuple>

#include "motion/tolerance.hpp"

namespace graze::detail::motion {
namespace {

/// How far past its end a move is followed to see whether it enters, in tolerances. That is about
/// the size of the coordinates, over which the rounding of a direction is well within one.
constexpr double foresight = 0x1p20;

/// Pieces are gathered this many tolerances wide of a path, which covers rounding and resting.
constexpr double margin_in_tolerances = 4;

bool is_same_direction(Real2 a, Real2 b) { return dot(a, b) > 1 - 0x1p-44; }

}  // namespace

void Traveller::start(const PlacedShape& shape, Real2 position, const Obstacles& obstacles,
                      double least_tolerance) {
  shape_ = shape;
  shape_.pose.position = {};
  bounds_ = shape_.bounds(kernels_);
  least_tolerance_ = least_tolerance;
  position_ = position;
  space_.set_shape(kernels_, shape_, tolerance_for(position), Proxy::Corners::rounded);
  set_obstacles(obstacles);
}

void Traveller::set_obstacles(const Obstacles& obstacles) {
  obstacles_ = &obstacles;
  has_pieces_here_ = false;
}

double Traveller::tolerance_for(Real2 position) const {
  const Vec2 at = rounded(position);
  const Box bounds{bounds_.min_x + at.x, bounds_.min_y + at.y, bounds_.max_x + at.x,
                   bounds_.max_y + at.y};
  return std::max(double{tolerance_of(bounds, at)}, least_tolerance_);
}

bool Traveller::ends_in_coarser_place(Real2 offset) const {
  return space_.pieces().size() != 0 && tolerance_for(position_ + offset) > tolerance();
}

void Traveller::move_by(Real2 offset) {
  position_ = position_ + offset;
  has_pieces_here_ = false;
  update_tolerance();
}

void Traveller::set_least_tolerance(double least_tolerance) {
  least_tolerance_ = least_tolerance;
  update_tolerance();
}

void Traveller::update_tolerance() {
  const double wanted = tolerance_for(position_);
  if (wanted == tolerance()) return;
  space_.set_shape(kernels_, shape_, wanted, Proxy::Corners::rounded);
  has_pieces_here_ = false;
}

Vec2 Traveller::round_position() {
  const Vec2 position = rounded(position_);
  position_ = widen(position);
  return position;
}

void Traveller::look_along(Real2 offset) {
  if (has_pieces_here_ && taxicab_length(offset) == 0) return;
  space_.gather(*obstacles_, {position_, position_ + offset, margin_in_tolerances * tolerance()});
  has_pieces_here_ = true;
}

bool Traveller::is_deeper_than(double tolerances) {
  look_along({});
  return std::any_of(space_.pieces().begin(), space_.pieces().end(), [&](const Piece& piece) {
    return piece.clearance(space_.proxy(), position_).distance < -tolerances * tolerance() &&
           !space_.lets_through(piece, position_);
  });
}

void Traveller::leave_overlaps() {
  if ((is_sunk() && !lift_out()) || space_.is_buried(*obstacles_, position_)) escape(true);
}

void Traveller::settle() {
  if (is_sunk() && !lift_out()) escape(false);
}

bool Traveller::lift_out() {
  double height = 0;
  for (const Piece& piece : space_.pieces()) {
    const Clearance clearance = piece.clearance(space_.proxy(), position_);
    const double rise = dot(clearance.normal, up_);
    if (rise > 0 && !space_.lets_through(piece, position_)) {
      height = std::max(height, -clearance.distance / rise);
    }
  }
  if (height == 0 || height > 32 * tolerance()) return false;
  const Real2 from = position_;
  move_by(up_ * height);
  if (!is_sunk()) return true;
  move_by(from - position_);
  return false;
}

void Traveller::escape(bool may_be_buried) {
  const std::optional<Penetration> push =
      escape_.find(space_, *obstacles_, position_, {.may_be_buried = may_be_buried});
  has_pieces_here_ = false;
  if (!push) return;
  move_by(push->normal * push->depth);
  for (const Surface& surface : touch()) rest_on(surface);
}

bool Traveller::enters(const Piece& piece, Real2 velocity, double duration) const {
  const Passage passage = piece.clip(space_.proxy(), position_, velocity, tolerance());
  return passage.enter < passage.exit && passage.exit > 0 &&
         (passage.enter - duration) * taxicab_length(velocity) < foresight * tolerance();
}

/// Whether a velocity closes on a piece that the shape touches or overlaps at a position.
bool Traveller::resists(const Piece& piece, Real2 position, Real2 velocity, double slack) const {
  if (space_.lets_through(piece, position)) return false;
  const double least = slack + taxicab_length(velocity) * 0x1p-40;
  const Clearance clearance = piece.clearance(space_.proxy(), position);
  bool closes = -dot(clearance.normal, velocity) > least;
  if (closes && piece.kind != Piece::Kind::rounded) {
    // At a corner, it is enough to slide along either side.
    piece.for_each_side(space_.proxy(), [&](const HalfPlane& side) {
      const bool is_near =
          side.distance(position) >= std::min(clearance.distance, 0.0) - tolerance();
      if (is_near && -dot(side.normal, velocity) <= least) closes = false;
    });
  }
  return closes;
}

TimeOfImpact Traveller::time_of_impact(Real2 velocity, double duration, double slack) {
  if (taxicab_length(velocity) == 0) return {};
  look_along(velocity * duration);
  TimeOfImpact first;
  for (const Piece& piece : space_.pieces()) {
    if (!enters(piece, velocity, duration)) continue;
    double t = std::max(piece.clip(space_.proxy(), position_, velocity, 0).enter, 0.0);
    if (t > duration) {
      // A move that ends touching has its impact now, so that rounding does not decide when.
      const Real2 end = position_ + velocity * duration;
      if (piece.clearance(space_.proxy(), end).distance > tolerance() / 2) continue;
      t = duration;
    }
    if (t > first.time || !resists(piece, position_ + velocity * t, velocity, slack)) continue;
    const bool is_touching = piece.clearance(space_.proxy(), position_).distance <= tolerance();
    first = {t, is_touching || (t == first.time && first.is_touching)};
  }
  // Where the tolerance is finer, corners are sharper. The last stretch is then looked at afresh.
  const double shortfall = space_.proxy().shortfall();
  if (shortfall > 0 && first.time != INFINITY &&
      tolerance_for(position_ + velocity * first.time) < tolerance() / 2) {
    first.time = std::max(first.time - 8 * shortfall / length(velocity), first.time / 2);
  }
  return first;
}

const Buffer<Surface>& Traveller::touch() {
  look_along({});
  touched_.clear();
  surfaces_.clear();
  const Real2 anchor = position_ + space_.proxy().anchor();
  for (const Piece& piece : space_.pieces()) {
    const Clearance clearance = piece.clearance(space_.proxy(), position_);
    if (clearance.distance > tolerance() || space_.lets_through(piece, position_)) continue;
    const Real2 way = to_segment(anchor, piece.edge.a, piece.edge.b);
    touched_.push_back({&piece, clearance, dot(way, way)});
  }
  // Of several edges in one line, the one nearest to the shape's middle speaks for all.
  const auto key = [](const Touched& touched) {
    const Piece& piece = *touched.piece;
    const Real2 middle = piece.edge.a + piece.edge.b;
    return std::tuple{touched.remoteness, middle.x, middle.y, piece.part, piece.tag.body};
  };
  std::sort(touched_.begin(), touched_.end(),
            [&](const Touched& p, const Touched& q) { return key(p) < key(q); });
  for (const Touched& touched : touched_) add_surfaces(touched);
  return surfaces_;
}

void Traveller::add_surfaces(const Touched& touched) {
  const Piece& piece = *touched.piece;
  const Clearance& clearance = touched.clearance;
  const double least = std::min(clearance.distance, 0.0) - tolerance();
  // Where two sides of the piece meet, this points out of that corner.
  Real2 outward = clearance.normal;
  if (piece.kind == Piece::Kind::rounded) {
    // An arc that barely rises from a flat surface is only a seam, and its sides speak for it.
    const auto hides = [&](const Touched& other) {
      const double bulge = piece.radius * (1 - dot(clearance.normal, other.clearance.normal));
      return !other.clearance.on_arc && bulge <= 1.5 * tolerance();
    };
    if (!clearance.on_arc || std::none_of(touched_.begin(), touched_.end(), hides)) {
      const double offset = dot(clearance.normal, position_) - clearance.distance;
      return add_surface(touched, {clearance.normal, offset});
    }
  } else {
    outward = {};
    piece.for_each_side(space_.proxy(), [&](const HalfPlane& side) {
      if (side.distance(position_) >= least) outward = outward + side.normal;
    });
  }
  piece.for_each_side(space_.proxy(), [&](const HalfPlane& side) {
    if (side.distance(position_) < least || dot(side.normal, outward) <= 0) return;
    // A side is a seam if it runs from the corner into another piece.
    const double lean = dot(left_of(side.normal), outward);
    const Real2 along = left_of(side.normal) * (lean > 0 ? -1 : 1);
    if (std::fabs(lean) > 0x1p-10 && is_blocked(along)) return;
    add_surface(touched, side);
  });
}

void Traveller::add_surface(const Touched& touched, const HalfPlane& outside) {
  const auto [normal, offset] = outside;
  const Piece& piece = *touched.piece;
  if (piece.tag.one_way != Vec2{} && dot(normal, widen(piece.tag.one_way)) <= 0) return;
  for (Surface& known : surfaces_) {
    if (!is_same_direction(known.normal, normal)) continue;
    if (outside.distance(position_) < known.gap_at(position_)) {
      known.normal = normal;
      known.offset = offset;
    }
    return;
  }
  surfaces_.push_back(
      {.normal = normal, .offset = offset, .body = piece.tag.body, .is_flat = piece.radius == 0});
}

bool Traveller::is_blocked(Real2 velocity, double slack) const {
  if (taxicab_length(velocity) == 0) return false;
  return std::any_of(touched_.begin(), touched_.end(), [&](const Touched& touched) {
    return enters(*touched.piece, velocity, 0) &&
           resists(*touched.piece, position_, velocity, slack);
  });
}

void Traveller::rest_on(const Surface& surface) {
  if (!surface.is_flat || std::fabs(surface.gap_at(position_)) > tolerance()) return;
  const auto flush = [&](double outward, float low_side, float high_side) {
    const float side = outward > 0 ? low_side : high_side;
    const auto line = static_cast<float>(outward * surface.offset + side);
    return flush_position(line, side, static_cast<float>(outward));
  };
  if (surface.normal.y == 0) {
    position_.x = flush(surface.normal.x, bounds_.min_x, bounds_.max_x);
  } else if (surface.normal.x == 0) {
    position_.y = flush(surface.normal.y, bounds_.min_y, bounds_.max_y);
  }
}

}  // namespace graze::detail::motion
