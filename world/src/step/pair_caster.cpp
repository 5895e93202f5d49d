#include "step/pair_caster.hpp"

namespace graze::detail {
namespace {

std::optional<TimeOfImpact> cast_circles(Real2 offset, Real2 motion, double reach, double slop) {
  const double closing = -dot(offset, motion);
  const double speed_squared = dot(motion, motion);
  if (dot(offset, offset) <= (reach - slop) * (reach - slop)) return TimeOfImpact{0, unit(offset)};
  if (closing <= 0) return std::nullopt;
  const Real2 nearest = offset + motion * std::min(closing / speed_squared, 1.0);
  if (dot(nearest, nearest) > (reach - slop) * (reach - slop)) return std::nullopt;
  const double aside = cross(motion, offset);
  const double half_chord = std::sqrt(std::max(reach * reach * speed_squared - aside * aside, 0.0));
  const double t = std::clamp((closing - half_chord) / speed_squared, 0.0, 1.0);
  return TimeOfImpact{t, unit(offset + motion * t)};
}

}  // namespace

std::optional<TimeOfImpact> PairCaster::find(Pair pair, Real2 at_a, Real2 at_b, Real2 motion) {
  if (!moving_.are(pair, MovingBodies::plain)) {
    const auto [body, other] = mover_first(scene_, pair);
    const double sense = body == pair.a ? 1 : -1;
    const Real2 position = widen(scene_.bodies.position(other)) + (at_a - at_b) * sense;
    const Real2 way = motion * -sense;
    const auto hit = surroundings_.among({&other, 1}, {body, position}, way).sweep(position, way);
    if (!hit) return std::nullopt;
    return TimeOfImpact{hit->t, hit->normal * -sense};
  }
  const StepBody& a = moving_[pair.a];
  const StepBody& b = moving_[pair.b];
  const Real2 offset = at_b - at_a;
  const double slop = std::max(a.slop, b.slop) + taxicab_length(motion) * motion::double_rounding;
  // A closed formula saves a tenth of a step of a gas of circles.
  if (a.vertex_count == 1 && b.vertex_count == 1) {
    const auto centre_of = [chunks = moving_.view().chunks](const StepBody& body) {
      return Real2{chunks[body.first_chunk].x[0], chunks[body.first_chunk].y[0]};
    };
    return cast_circles(offset + (centre_of(b) - centre_of(a)), motion, double{a.radius} + b.radius,
                        slop);
  }

  load_shape(pair.a, shape_a_);
  load_shape(pair.b, shape_b_);
  const ConvexImpact<Real2> impact = time_of_impact(
      shape_a_, shape_b_, offset, motion, separation(shape_a_, shape_b_, offset), -slop, slop / 4);
  if (impact.t > 1) return std::nullopt;
  // It has gone a slop deep, to be sure that the two do not merely graze each other.
  const double closing = -dot(impact.normal, motion);
  const double gap = gap_along(shape_a_, shape_b_, offset, impact.normal);
  const double t = closing > 0 ? std::clamp(gap / closing, 0.0, impact.t) : impact.t;
  const bool is_round = shape_a_.radius + shape_b_.radius > 8 * slop;
  return TimeOfImpact{
      t, is_round ? separation(shape_a_, shape_b_, offset + motion * t).normal : impact.normal};
}

void PairCaster::load_shape(std::uint32_t body, Convex<Real2>& shape) const {
  const StepBody& of = moving_[body];
  const VertexChunk* const chunks = moving_.view().chunks + of.first_chunk;
  shape.count = of.vertex_count;
  shape.radius = of.radius;
  for (std::size_t i = 0; i < shape.count; ++i) {
    const VertexChunk& chunk = chunks[i / VertexChunk::size];
    shape.vertices[i] = {chunk.x[i % VertexChunk::size], chunk.y[i % VertexChunk::size]};
  }
  shape.find_faces();
}

}  // namespace graze::detail
