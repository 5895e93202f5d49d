// Solids: finding them, and cutting them into pieces.

#include "motion/solids.hpp"

#include "shapes/edge_visits.hpp"

namespace graze::detail::motion {
namespace {

/// A long path asks a large outline for its edges in this many stretches.
constexpr int stretches_per_outline = 32;

}  // namespace

GRAZE_FLATTEN void Solids::start(std::uint32_t body, Real2 position, double travel,
                                 const SolidFilter& filter) {
  root_ = scene_.bodies.families.root_of(body);
  up_ = {};
  shape_.set(scene_.index.placed()[body]);
  least_slop_ = slop_for_travel(travel);
  slop_ = slop_for(position);
  shape_.set_slop(slop_);
  // The tip of a polygon that goes by its edges moves by several skins as the slop changes.
  deepest_touch_ = (shape_.is_convex() ? 4 : 24) * slop_;
  set_filter(filter);
}

void Solids::set_filter(const SolidFilter& filter) {
  filter_ = filter;
  pieces_.clear();
  candidates_.clear();
  hollows_.clear();
  low_.x = INFINITY;
}

GRAZE_NOINLINE void Solids::change_slop(Real2& position) {
  const double before = std::exchange(slop_, slop_for(position));
  const double deepest = deepest_touch_ * (slop_ / before);
  shape_.set_slop(slop_);
  for (SolidPiece& piece : pieces_) piece.forget_plane();
  if (slop_ > before) low_.x = INFINITY;
  deepest_touch_ = std::max(deepest_touch_, deepest);
  settle(position);
  deepest_touch_ = deepest;
}

bool Solids::admits(std::uint32_t other) const {
  const BodyStore& bodies = scene_.bodies;
  if (bodies.families.root_of(other) == root_) return false;
  const bool checks_layers = (filter_.groups & GroupTable::mixed) != 0;
  if (checks_layers && !meet(filter_.layers, bodies.layers[other])) return false;
  if (filter_.passes_one_ways && bodies.traits[other].is_one_way) return false;
  return filter_.ignored.empty() ||
         std::find(filter_.ignored.begin(), filter_.ignored.end(), other) == filter_.ignored.end();
}

Box Solids::region_for(Real2 low, Real2 high) const {
  const Box& box = shape_.bounds();
  const double margin = margin_in_slops * slop_;
  const Vec2 from = rounded(low + Real2{box.min_x - margin, box.min_y - margin});
  const Vec2 to = rounded(high + Real2{box.max_x + margin, box.max_y + margin});
  return {from.x, from.y, to.x, to.y};
}

void Solids::begin_region(const Box& region) {
  set_filter(filter_);
  region_ = region;
  const Box& box = shape_.bounds();
  const double margin = margin_in_slops / 2 * slop_;
  low_ = {region.min_x - (box.min_x - margin), region.min_y - (box.min_y - margin)};
  high_ = {region.max_x - (box.max_x + margin), region.max_y - (box.max_y + margin)};
}

GRAZE_FLATTEN void Solids::gather(Real2 low, Real2 high) {
  begin_region(region_for(low, high));
  scene_.index.for_each_in(region_, filter_.groups, [&](std::uint32_t other, const Box& bounds) {
    if (admits(other)) add(other, bounds, region_);
  });
}

GRAZE_NOINLINE void Solids::search(Real2 position, Real2 motion, double margin) {
  const bool is_long = taxicab_length(motion) > 4 * taxicab_length(shape_.size());
  if (is_long && margin == 0) return gather_along(position, motion);
  const Real2 end = position + motion;
  gather(lower(position, end) - Real2{margin, margin},
         upper(position, end) + Real2{margin, margin});
}

/// Finds what lies along a path up to its first hit, and not all that lies in the box around it.
void Solids::gather_along(Real2 position, Real2 motion) {
  set_filter(filter_);
  // The index takes the motion in float32.
  const auto blur = static_cast<float>(taxicab_length(motion) * float_rounding);
  const Box start = grown(region_for(position, position), blur);
  const auto region_between = [&](double from, double to) {
    const Real2 a = position + motion * from;
    const Real2 b = position + motion * to;
    return joined(region_for(a, a), region_for(b, b));
  };
  double limit = 1;
  const auto take = [&](std::uint32_t other, const Box& bounds, double from, double to) {
    std::size_t i = pieces_.size();
    add(other, bounds, region_between(from, to));
    for (Candidate found{}; i < pieces_.size(); ++i) {
      // A one-way piece may yet turn out to be passed, because of one that is found later.
      if (!pieces_[i].is_one_way && cast(pieces_[i], position, motion, found)) {
        limit = std::min(limit, found.t);
      }
      pieces_[i].forget_plane();
    }
  };
  auto visit = [&](std::uint32_t other, const Box& bounds) {
    if (admits(other)) {
      const PlacedShape shape = scene_.index.placed()[other];
      const bool is_large = !shape.is_circle() && scene_.shapes[shape.shape].index != nullptr;
      const double stretch = is_large ? 1.0 / stretches_per_outline : 1;
      for (double t = 0; t <= limit && t < 1; t += stretch) take(other, bounds, t, t + stretch);
    }
    return static_cast<float>(std::min(limit * (1 + slop_share), 1.0));
  };
  for_each_group(filter_.groups, [&](std::size_t group) {
    scene_.context.kernels.items_along_path(scene_.index.view(group), start, rounded(motion), 1,
                                            nearest_visitor(visit));
  });
}

GRAZE_FLATTEN void Solids::add(std::uint32_t other, const Box& bounds, const Box& region) {
  if (scene_.index.placed().forms[other] != Form::box) return add_outline(other, bounds, region);
  add_piece(other, bounds, 0);
  if (!shape_.is_convex()) pair_with_parts(region);
}

GRAZE_NOINLINE GRAZE_FLATTEN void Solids::add_outline(std::uint32_t other, const Box& bounds,
                                                      const Box& region) {
  const PlacedShape shape = scene_.index.placed()[other];
  if (shape.is_circle() || shape.form == Form::capsule) {
    return add_edge(other, shape.capsule(), region);
  }
  const ShapeInfo& info = scene_.shapes[shape.shape];
  if (shape.form == Form::ring && info.convex && info.outline.edge_count <= 4) {
    const Outline local = scene_.shapes.outline(shape.shape);
    SolidPiece& piece = add_piece(other, bounds, 0);
    piece.is_box = false;
    piece.hull.count = local.edge_count;
    for (std::size_t i = 0; i < local.edge_count; ++i) {
      piece.hull.vertices[i] = widen(place({local.edges.ax[i], local.edges.ay[i]}, shape.pose));
    }
    piece.hull.find_faces();
    if (!shape_.is_convex()) pair_with_parts(region);
    return;
  }

  const KernelTable& kernels = scene_.context.kernels;
  OutlineScratch scratch;
  const Outline outline = shape.outline(kernels, scratch);
  const Real2 one_way = widen(scene_.bodies.one_way(other));
  const bool is_one_way = taxicab_length(one_way) != 0;
  if (outline.solid && !is_one_way) hollows_.push_back(other);
  // The underside of a one-way polygon must not catch a body that falls back from inside it.
  const auto is_underside = [&](Real2 a, Real2 b) {
    const Real2 normal = unit(left_of(b - a));
    const double step = (taxicab_length(a) + taxicab_length(b)) * float_rounding;
    const Real2 above = (a + b) * 0.5 + normal * std::copysign(step, dot(normal, one_way));
    return dot(normal, one_way) == 0 || fills(kernels, outline, rounded(above));
  };
  for_edges_in_box(kernels, outline, region, [&](const Capsule& edge) {
    if (is_one_way && outline.solid && is_underside(widen(edge.a), widen(edge.b))) return;
    add_edge(other, edge, region);
  });
}

GRAZE_NOINLINE void Solids::add_edge(std::uint32_t other, const Capsule& edge, const Box& region) {
  SolidPiece& piece = add_piece(other, box_around(edge.a, edge.b), edge.radius);
  piece.is_box = edge.a.x == edge.b.x || edge.a.y == edge.b.y;
  if (!piece.is_box) {
    piece.hull.count = 2;
    piece.hull.vertices[0] = widen(edge.a);
    piece.hull.vertices[1] = widen(edge.b);
    piece.hull.find_faces();
  }
  if (!shape_.is_convex()) pair_with_parts(region);
}

Solids::SolidPiece& Solids::add_piece(std::uint32_t other, const Box& core, float radius) {
  const BodyStore& bodies = scene_.bodies;
  pieces_.resize(pieces_.size() + 1);
  SolidPiece& piece = pieces_[pieces_.size() - 1];
  piece.forget_plane();
  piece.core = core;
  piece.radius = radius;
  piece.body = other;
  piece.part = 0;
  piece.is_box = true;
  piece.is_one_way = bodies.has_one_ways() && bodies.traits[other].is_one_way;
  piece.hull.count = 0;
  piece.hull.radius = radius;
  return piece;
}

/// Replaces the last piece with a copy for each part that can reach it while the whole shape stays
/// in a region.
GRAZE_NOINLINE void Solids::pair_with_parts(const Box& region) {
  SolidPiece piece = pieces_[pieces_.size() - 1];
  pieces_.resize(pieces_.size() - 1);
  const Box& whole = shape_.bounds();
  const double reach = piece.radius + shape_.radius();
  const Real2 low{region.min_x - reach - whole.min_x, region.min_y - reach - whole.min_y};
  const Real2 high{region.max_x + reach - whole.max_x, region.max_y + reach - whole.max_y};
  for (piece.part = 0; piece.part < shape_.part_count(); ++piece.part) {
    const MovingShape::Core& part = shape_.core(piece.part);
    if (overlap(box_around(rounded(low + part.low), rounded(high + part.high)), piece.core)) {
      pieces_.push_back(piece);
    }
  }
}

void Solids::visit_all(const Box& box, void* state, Visitor visitor) const {
  const BodyStore& bodies = scene_.bodies;
  OutlineScratch scratch;
  scene_.index.for_each_in(box, filter_.groups, [&](std::uint32_t other, const Box& /*bounds*/) {
    if (!admits(other)) return;
    const BodyStore::Traits& traits = bodies.traits[other];
    const Vec2 one_way = traits.is_one_way ? rounded(unit(widen(bodies.one_way(other)))) : Vec2{};
    visitor(state, scene_.index.placed()[other].outline(scene_.context.kernels, scratch),
            {.body = other, .is_wall = traits.is_static, .one_way = one_way});
  });
}

GRAZE_NOINLINE bool Solids::test_burial(Real2 position) {
  const KernelTable& kernels = scene_.context.kernels;
  if (!shape_.is_convex()) {
    space_.set_shape(kernels, shape_.placed(), slop_, Proxy::Corners::rounded);
    return space_.is_buried(*this, position);
  }
  return std::any_of(hollows_.begin(), hollows_.end(), [&](std::uint32_t other) {
    OutlineScratch scratch;
    return fills(kernels, scene_.index.placed()[other].outline(kernels, scratch),
                 rounded(position + shape_.inner_point()));
  });
}

std::optional<Real2> Solids::escape(Real2 position) {
  space_.set_shape(scene_.context.kernels, shape_.placed(), slop_, Proxy::Corners::rounded);
  const std::optional<Penetration> push = escape_.find(space_, *this, position, {});
  if (!push) return std::nullopt;
  position = position + push->normal * push->depth;
  update_slop(position);
  settle(position);
  return position;
}

Real2 Solids::depenetrate(Real2 position) {
  if (!settle(position) && !is_buried(position)) return position;
  return escape(position).value_or(position);
}

}  // namespace graze::detail::motion
