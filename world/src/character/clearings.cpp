// Character: the clearing around a body.

#include "character/character.hpp"

namespace graze::detail::motion {
namespace {

/// A clearing reaches ahead by so many moves like the last, on a floor and off it.
constexpr double walks_ahead = 48;
constexpr double flights_ahead = 16;

/// It reaches no further than so many times the size of the body.
constexpr double most_sizes_ahead = 3;

/// A survey that finds nothing is not made again for so many moves.
constexpr std::uint32_t pause_after_failure = 4;

/// How far a clearing reaches to every side.
double least_reach(const MovingShape& shape) {
  return std::max(shape.size().x, shape.size().y) / 2;
}

/// How much further it reaches along a motion.
Real2 reach_ahead(const MovingShape& shape, Real2 motion, double moves) {
  const double most = 2 * least_reach(shape) * most_sizes_ahead;
  return moves * taxicab_length(motion) <= most ? motion * moves
                                                : motion * (most / taxicab_length(motion));
}

Stretch search_floor(Solids& solids, const Solids::Face& face, Real2 position, Real2 motion) {
  const HalfPlane& plane = face.plane;
  const Real2 along = left_of(plane.normal);
  const double place = dot(position, along);
  const double ahead = dot(reach_ahead(solids.shape(), motion, walks_ahead), along);
  const double least = least_reach(solids.shape());
  Span span{place + std::min(ahead, 0.0) - least, place + std::max(ahead, 0.0) + least};
  // The tiles of a slope seldom lie in the very same plane.
  if (along.x != 0 && along.y != 0) {
    span = {std::max(span.low, face.span.low), std::min(span.high, face.span.high)};
  }
  const Real2 from = point_at(plane, span.low);
  const Real2 to = point_at(plane, span.high);
  solids.gather(lower(from, to), upper(from, to));
  return solids.stretch(plane, position, position, span);
}

/// Returns the part of a zone around a position that is free.
Box search_air(Solids& solids, const Box& zone, Real2 position, Real2 motion) {
  const Real2 ahead = reach_ahead(solids.shape(), motion, flights_ahead);
  const double least = least_reach(solids.shape());
  const Real2 low = position + lower(ahead, {}) - Real2{least, least};
  const Real2 high = position + upper(ahead, {}) + Real2{least, least};
  solids.gather(low, high);
  return solids.free_box(position, upper(low, {zone.min_x, zone.min_y}),
                         lower(high, {zone.max_x, zone.max_y}));
}

}  // namespace

/// Whether any body that is not in the clearing could touch this one between two positions.
GRAZE_NOINLINE bool Character::has_company(const Clearing& clearing, GroupSet groups, Vec2 from,
                                           Vec2 to) const {
  const Box own = grown(clearing.core, clearing.radius);
  const float size = std::max(own.max_x - own.min_x, own.max_y - own.min_y);
  const double margin = platform_margin(last_->round, size) + 2 * margin_in_slops * clearing.slop;
  const Box path = box_around(from, to);
  const Box region = grown({path.min_x + own.min_x, path.min_y + own.min_y, path.max_x + own.max_x,
                            path.max_y + own.max_y},
                           static_cast<float>(margin * (1 + slop_share)));
  const BodyStore& bodies = scene_.bodies;
  bool is_near = false;
  scene_.index.for_each_in(region, groups, [&](std::uint32_t other, const Box& /*bounds*/) {
    is_near = is_near || (bodies.families.root_of(other) != body_ &&
                          meet(filter_.layers, bodies.layers[other]));
  });
  return is_near;
}

GRAZE_NOINLINE void Character::start_clearing(Clearing& clearing, const Clearing::Key& key) {
  const MovingShape& shape = solids_.shape();
  clearing.key = key;
  clearing.zone = no_box;
  clearing.core = shape.is_convex()
                      ? box_around(rounded(shape.core(0).low), rounded(shape.core(0).high))
                      : no_box;
  clearing.radius = shape.placed().radius;
  clearing.longest_move = longest_short_move * taxicab_length(shape.size());
}

/// Finds a new clearing at the end of a move, unless the old one will do.
GRAZE_NOINLINE void Character::survey(Clearing& clearing, Real2 way) {
  const Vec2 end = outcome_.position;
  const Real2 position = widen(end);
  const bool stands = move_->on_floor && !rises_;
  if (clearing.holds(end, stands) || clearing.core == no_box) return;
  if (filter_.passes_one_ways || move_->on_wall) return;
  if (clearing.pause != 0) {
    --clearing.pause;
    return;
  }

  // The solids at hand show cheaply whether there may be a clearing.
  const double slop = solids_.slop();
  const Real2 around{slop, slop};
  std::optional<Solids::Face> face;
  if (stands) face = solids_.face_under(position, slopes_.least_rise);
  const bool may_be_clear =
      stands ? face && scene_.bodies.roles[face->body] == Role::static_body
             : solids_.free_box(position, position - around, position + around) != no_box;
  if (!may_be_clear || slop != slop_at(slop / slop_share)) return;

  clearing.zone = no_box;
  clearing.pause = pause_after_failure;
  SolidFilter statics = filter_;
  statics.groups = clearing.key.groups;
  solids_.set_filter(statics);
  Box zone = solids_.same_slop_box(position);
  if (stands) {
    clearing.stretch = search_floor(solids_, *face, position, sideways_);
    clearing.floor = floor_of(face->body, face->plane.normal);
    if (!clearing.has_floor()) return;
  } else {
    clearing.stretch = {};
    zone = search_air(solids_, zone, position, way);
  }
  clearing.slop = static_cast<float>(slop);
  if (!overlap(zone, box_around(end, end)) || solids_.is_buried(position)) return;
  clearing.zone = zone;
  clearing.pause = 0;
}

}  // namespace graze::detail::motion
