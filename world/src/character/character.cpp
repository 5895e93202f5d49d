// Character: the body's own motion.

#include "character/character.hpp"

#include "collide/cast.hpp"

namespace graze::detail::motion {
namespace {

/// A slope that is meant to be exactly the steepest must not fail by the rounding of its vertices.
constexpr double slope_allowance = 256 * slop_share;

/// A floor is looked for this many slops down, since the skin of a thin shape changes with the
/// slop.
constexpr double floor_reach = 4;

}  // namespace

inline void Character::set_options(const MoveOptions& options) {
  options_ = &options;
  if (options.up != up_ || options.max_slope != max_slope_) {
    up_ = options.up;
    max_slope_ = options.max_slope;
    const double cosine = direction(max_slope_).x;
    slopes_ =
        up_ == Vec2{} ? SlopeRule{} : SlopeRule{unit(widen(up_)), cosine * (1 - slope_allowance)};
  }
  const BodyStore& bodies = scene_.bodies;
  const GroupTable& table = scene_.index.groups();
  const bool is_sensor = has_group(table.sensors(), scene_.index.group_of(body_));
  const Layers layers{bodies.layers[body_].layer, options.mask.value_or(bodies.layers[body_].mask)};
  met_ = table.meeting(layers);
  filter_ = {.groups = is_sensor ? 0 : met_ & ~table.sensors(),
             .layers = layers,
             .passes_one_ways = options.drop_through,
             // A crowd sinks a little into what it presses on, and the next step pushes it out.
             .stands_firm = scene_.has_stepped && bodies.traits[body_].is_kinematic};
  may_pass_ = (met_ != filter_.groups || bodies.has_one_ways()) && bodies.any_raises_events();
}

inline Clearing::Key Character::clearing_key() const {
  const BodyStore::Traits& traits = scene_.bodies.traits[body_];
  return {.static_version = scene_.index.static_version(),
          .shape = scene_.shapes.id_of(traits.shape),
          .scale = traits.scale,
          .angle = scene_.bodies.angles[body_],
          .layers = filter_.layers,
          .groups = filter_.groups & scene_.index.groups().statics(),
          .up = up_,
          .max_slope = max_slope_,
          .passes_one_ways = filter_.passes_one_ways};
}

GRAZE_FLATTEN const LastMove& Character::move(std::uint32_t body, Vec2 motion,
                                              const MoveOptions& options, const Floor& floor,
                                              Move& move, Clearing* clearing) {
  body_ = body;
  move_ = &move;
  last_ = history_.last_move(body);
  outcome_ = {.body = scene_.bodies.id_of(body), .position = move.position};
  set_options(options);
  platforms_.clear();
  const Real2 way = widen(motion);
  rises_ = dot(way, slopes_.up) > 0;
  sideways_ = slopes_.sideways(way);

  const bool is_current = clearing != nullptr && clearing->key == clearing_key();
  if (is_current && go_within(*clearing, way, floor)) return outcome_;
  go(way, floor);
  // Where the statics or the shape change with every move, a survey would never be used.
  if (is_current && !move.crushed) survey(*clearing, way);
  if (!is_current && clearing != nullptr) start_clearing(*clearing, clearing_key());
  return outcome_;
}

/// Does what `go` would, if the body stays in its clearing and nothing disturbs it.
inline bool Character::go_within(Clearing& clearing, Real2 way, const Floor& floor) {
  const BodyStore& bodies = scene_.bodies;
  const Vec2 start = outcome_.position;
  if (!clearing.is_in_zone(start) || last_ == nullptr || last_->crusher.generation != 0) {
    return false;
  }
  const bool is_carried =
      bodies.contains(floor.body) && (bodies.position(floor.body.index) != floor.body_position ||
                                      bodies.angles[floor.body.index] != floor.body_angle);
  if (is_carried || taxicab_length(way) > clearing.longest_move) return false;

  std::optional<Stride> stride;
  if (clearing.has_floor()) {
    stride = stride_on(clearing.stretch, widen(start), way, clearing.slop);
    if (!stride) return false;
  }
  const Vec2 end = rounded(stride ? stride->to : widen(start) + way);
  const GroupSet others = met_ & ~clearing.key.groups;
  if (!clearing.is_in_zone(end) || (others != 0 && has_company(clearing, others, start, end))) {
    return false;
  }
  if (stride && clearing.floor.body.index != stride->last_floor) {
    clearing.floor = floor_of(stride->last_floor, clearing.stretch.plane.normal);
  }
  if (stride) walk(*stride, clearing.floor);
  outcome_.position = require_result("position", body_, end);
  move_->position = end;
  return true;
}

GRAZE_NOINLINE GRAZE_FLATTEN void Character::go(Real2 way, const Floor& floor) {
  Real2 position = widen(outcome_.position);
  solids_.start(body_, position, taxicab_length(way), filter_);
  solids_.set_up(slopes_.up);
  const std::size_t touches_before = touches.size();
  const bool may_have_moved = last_ == nullptr || last_->round != history_.round() ||
                              last_->crusher.generation != 0 || floor.body.generation != 0;
  bool has_room = !may_have_moved || follow_platforms(position, floor);
  bool has_walked = false;
  if (has_room &&
      taxicab_length(way) <= longest_short_move * taxicab_length(solids_.shape().size())) {
    // One search serves the whole move, unless it slides far off its line.
    const double sway = taxicab_length(sideways_) + floor_reach * solids_.slop();
    const Real2 lowest = position - slopes_.up * (sway + options_->snap);
    const Real2 highest = position + slopes_.up * sway;
    solids_.gather(lower(lowest, highest) + lower(way, {}),
                   upper(lowest, highest) + upper(way, {}));
    has_walked = try_walk(position, way);
  }
  if (has_room && !has_walked) {
    const std::optional<ContactPlane> overlap = solids_.settle(position);
    if (overlap || solids_.is_buried(position)) has_room = leave_overlaps(position, overlap);
  }
  if (!has_room) {
    touches.resize(touches_before);
    return stay_crushed();
  }

  outcome_.crusher = {};
  outcome_.push = {};
  if (!has_walked) move_->position = slide(position, way);
  outcome_.position = require_result("position", body_, move_->position);
}

GRAZE_NOINLINE void Character::stay_crushed() {
  *move_ = blank;
  move_->crushed = true;
  move_->position = outcome_.position;
  Real2 position = widen(outcome_.position);
  solids_.update_slop(position);
  solids_.set_filter(filter_);
  if (const auto ground = find_ground(position, 0, -INFINITY)) {
    stand_on(floor_of(ground->body, ground->normal));
  }
}

/// There is none if the body is not on the stretch, or leaves it.
inline std::optional<Character::Stride> Character::stride_on(const Stretch& stretch, Real2 position,
                                                             Real2 way, double slop) const {
  const HalfPlane& plane = stretch.plane;
  const double rise = dot(plane.normal, slopes_.up);
  const double height = plane.distance(position);
  const double leaving = dot(way, plane.normal);
  if (rises_ || std::fabs(height) > slop / 4 || leaving > options_->snap * rise)
    return std::nullopt;
  const Real2 from = position - slopes_.up * (height / rise);
  const Real2 to = from + slopes_.along_floor(sideways_, plane.normal);
  const Stride stride{from, to, stretch.floor_at(position), stretch.floor_at(to), leaving < 0};
  if (std::max(stride.first_floor, stride.last_floor) == Stretch::no_floor) return std::nullopt;
  return stride;
}

/// A walk on one plane needs no sweep.
GRAZE_NOINLINE bool Character::try_walk(Real2 position, Real2 way) {
  // A sweep finds all the pieces of a platform that the body stands on.
  if (rises_ || !solids_.shape().is_convex() || platforms_.size() > 1) return false;
  const std::optional<Solids::Face> face = solids_.face_under(position, slopes_.least_rise);
  if (!face) return false;
  const Real2 normal = face->plane.normal;
  const Real2 along = slopes_.along_floor(sideways_, normal);
  const Real2 goal = position + along;
  if (solids_.slop_for(goal) != solids_.slop()) return false;
  if (!solids_.covers(position, along))
    solids_.gather(lower(position, goal), upper(position, goal));
  const Stretch stretch = solids_.stretch(face->plane, position, goal);
  const std::optional<Stride> stride = stride_on(stretch, position, way, solids_.slop());
  if (!stride || solids_.is_buried(position)) return false;
  walk(*stride, floor_of(stride->last_floor, normal));
  if (may_pass_) note_passes(stride->from, stride->to, false);
  move_->position = rounded(stride->to);
  return true;
}

inline void Character::walk(const Stride& stride, const Floor& floor) {
  if (stride.is_pressed) {
    const BodyId first = stride.first_floor == stride.last_floor
                             ? floor.body
                             : scene_.bodies.id_of(stride.first_floor);
    append(move_->hits, {first, floor.normal, rounded(stride.from)});
    note_touch(first);
  }
  stand_on(floor);
}

GRAZE_NOINLINE Vec2 Character::slide(Real2 position, Real2 way) {
  if (options_->max_lift > 0 && !rises_ && solids_.has_one_way()) climb_onto_lift(position);
  ledge_normal_ = {};
  start_ = position;
  follows_floor_ = !rises_ && (options_->snap > 0 || options_->step_height > 0);
  level_.reset();
  floor_hit_.reset();
  position = collide_and_slide(solids_, position, way, *this);
  find_floor(position);
  return solids_.round(position);
}

/// Finds the floor at the end of a move, and follows it down.
inline void Character::find_floor(Real2& position) {
  solids_.update_slop(position);
  std::optional<Ground> ground;
  if (!level_ || *level_ == -INFINITY) ground = find_ground(position, 0, -INFINITY);
  if (!ground && is_grounded()) ground = find_ground(position, snap_at(position), highest_step());
  if (!ground) return;
  stand_on(floor_of(ground->body, ground->normal));
  if (rises_) return;
  if (taxicab_length(ground->position - position) > floor_reach * solids_.slop()) {
    on_leg(position, ground->position);
  }
  position = ground->position;
}

inline Real2 Character::deflect(Real2 motion, const SweepHit& hit) const {
  const Real2 normal = hit.normal;
  const Real2 up = slopes_.up;
  const double into = dot(sideways_, normal);
  // A floor takes all of the fall, and leaves the sideways speed as it is.
  if (slopes_.is_floor(normal)) return slopes_.along_floor(sideways_, normal);
  if (taxicab_length(normal - ledge_normal_) == 0) return into < 0 ? Real2{} : sideways_;
  const Real2 slide = along_plane(motion, normal);
  if (dot(normal, up) <= 0 || into >= 0) return slide;
  // Walking into a steep slope neither climbs it nor slows the fall down it.
  if (!rises_) return along_plane(motion - sideways_, normal);
  return dot(slide, up) > dot(motion, up) ? slide * (dot(motion, up) / dot(slide, up)) : slide;
}

inline bool Character::get_past(const SweepHit& hit, Real2& position, double& rest) {
  if (!follows_floor_ || slopes_.is_ceiling(hit.normal)) return false;
  if (slopes_.is_floor(hit.normal)) {
    if (!level_ && taxicab_length(position - start_) <= solids_.slop()) {
      level_ = height_of({hit, std::nullopt});
    } else {
      floor_hit_ = hit;
    }
    return false;
  }
  const std::optional<double> ledge = solids_.ledge_height(hit, slopes_.least_rise);
  const double top = solids_.top_of(hit);
  const bool may_climb = dot(sideways_, hit.normal) < 0 && (ledge || options_->step_height > 0);
  if ((!ledge && !may_climb) || !is_grounded()) return false;
  find_level(position, hit.normal);
  if (ledge && *ledge <= highest_step()) ledge_normal_ = hit.normal;
  if (!may_climb) return false;
  // Going no higher than the step keeps the head under a lintel above it.
  const double highest = *level_ + options_->step_height;
  return (top < highest && walk_stairs(position, rest, top)) ||
         walk_stairs(position, rest, highest);
}

/// Sets the level to that of the floor at the foot of a wall that the body touches.
GRAZE_NOINLINE void Character::find_level(Real2 position, Real2 wall_normal) {
  const Real2 up = slopes_.up;
  const std::optional<Ground> floor = find_ground(position, snap_at(position), -INFINITY);
  if (!floor) return;
  // A round body meets the wall before its foot has got to the end of a slope.
  const Real2 foot = solids_.shape().furthest_along(-floor->normal);
  const Real2 ahead = slopes_.sideways(solids_.shape().furthest_along(-wall_normal) - foot);
  const double height = height_of(*floor);
  const double climb = -dot(ahead, floor->normal) / dot(up, floor->normal);
  level_ = climb > 0 ? std::clamp(solids_.top_of(*floor), height, height + climb) : height;
}

/// Goes up to a height, forward and down again, and keeps that if it ends on a floor that is low
/// enough.
GRAZE_NOINLINE bool Character::walk_stairs(Real2& position, double& rest, double height) {
  const Real2 up = slopes_.up;
  const double slop = solids_.slop();
  const double lift = height - dot(position + solids_.shape().furthest_along(-up), up);
  if (lift <= slop) return false;
  const Real2 raised = advance(position, up * lift);

  // A longer stride could pass over the step, and a shorter one would not get onto it.
  const Real2 size = solids_.shape().size();
  const double longest = std::max(std::min(size.x, size.y) / 2, double{options_->step_height});
  const double speed = length(sideways_);
  const double share = std::max(std::min(rest, longest / speed), 3 * slop / speed);
  const std::optional<SweepHit> wall = solids_.sweep(raised, sideways_ * share);
  const double drop = dot(raised - position, up) + options_->snap;

  // A round body that goes all the way may come down on the corner of the step after this one.
  double stride = wall ? share * wall->t : share;
  for (int attempt = 0; attempt < 3 && stride * speed > 2 * slop; ++attempt, stride /= 2) {
    const auto ground = find_ground(raised + sideways_ * stride, drop, highest_step());
    if (!ground || height_of(*ground) > highest_step()) continue;
    // A move that ends at the foot of a step leaves that to the next, and has met no wall.
    if (stride <= rest || rest > 0.5) {
      on_leg(position, ground->position);
      position = ground->position;
      level_ = height_of(*ground);
    }
    rest = std::max(rest - stride, 0.0);
    return true;
  }
  return false;
}

Real2 Character::advance(Real2 position, Real2 motion) {
  const std::optional<SweepHit> hit = solids_.sweep(position, motion);
  return hit ? hit->position : position + motion;
}

/// The floor within `drop` below a position.
inline std::optional<Character::Ground> Character::find_ground(Real2 position, double drop,
                                                               double highest_ledge) {
  const std::optional<SweepHit> hit =
      solids_.sweep(position, slopes_.up * -(drop + floor_reach * solids_.slop()));
  if (!hit) return std::nullopt;
  if (!slopes_.is_floor(hit->normal)) return find_steep_ground(*hit, highest_ledge);
  return Ground{*hit, std::nullopt};
}

GRAZE_NOINLINE std::optional<Character::Ground> Character::find_steep_ground(const SweepHit& hit,
                                                                             double highest_ledge) {
  const Real2 up = slopes_.up;
  const std::optional<double> ledge = solids_.ledge_height(hit, slopes_.least_rise);
  const Real2 downhill = unit(along_plane(-up, hit.normal)) * (floor_reach * solids_.slop());
  const std::optional<SweepHit> foot = solids_.sweep(hit.position, downhill);
  Ground ground{foot.value_or(hit), std::nullopt};
  ground.position = hit.position;
  if (slopes_.is_floor(ground.normal)) return ground;
  ground.normal = up;
  ground.body = hit.body;
  ground.ledge = ledge;
  // A round body stands on the edge of a step as a box would.
  if (ledge && *ledge <= highest_ledge) return ground;
  // Two steep slopes that hold a body between them are a floor, or it could never jump out.
  const bool is_wedged = foot && dot(slopes_.sideways(foot->normal), hit.normal) < 0;
  return is_wedged ? std::optional(ground) : std::nullopt;
}

double Character::height_of(const Ground& ground) {
  if (ground.ledge) return *ground.ledge;
  return dot(ground.position + solids_.shape().furthest_along(-ground.normal), slopes_.up);
}

/// Whether the body started on a floor, and is to follow it.
GRAZE_NOINLINE bool Character::is_grounded() {
  if (!follows_floor_) return false;
  if (!level_) {
    const bool has_stood = last_ != nullptr && last_->floor.generation != 0;
    const auto ground = find_ground(start_, 0, has_stood ? INFINITY : -INFINITY);
    level_ = ground ? height_of(*ground) : -INFINITY;
  }
  if (*level_ == -INFINITY) return false;
  if (floor_hit_) level_ = std::max(*level_, height_of({*floor_hit_, std::nullopt}));
  floor_hit_.reset();
  return true;
}

/// A slide up a slope or over a corner goes straight on at the top, and that height is given back.
double Character::snap_at(Real2 position) const {
  return options_->snap + std::max(dot(position - start_, slopes_.up), 0.0) + 4 * solids_.slop();
}

double Character::highest_step() const {
  return *level_ + options_->step_height + floor_reach * solids_.slop();
}

Floor Character::floor_of(std::uint32_t body, Real2 normal) const {
  const BodyStore& bodies = scene_.bodies;
  return {.body = bodies.id_of(body),
          .normal = rounded(normal),
          .body_position = bodies.position(body),
          .body_angle = bodies.angles[body]};
}

inline void Character::stand_on(const Floor& floor) {
  move_->on_floor = true;
  move_->floor = floor;
  outcome_.floor = floor.body;
  note_touch(floor.body);
  // The other pieces of a platform would come and go with the rounding of their positions.
  if (platforms_.size() <= 1) return;
  solids_.for_each_touched([&](std::uint32_t other) { note_touch(scene_.bodies.id_of(other)); });
}

void Character::on_hit(const SweepHit& hit) {
  const bool is_ledge =
      taxicab_length(hit.normal - ledge_normal_) == 0 && dot(sideways_, ledge_normal_) >= 0;
  const Real2 normal = is_ledge ? slopes_.up : hit.normal;
  const bool is_ceiling = slopes_.is_ceiling(normal);
  move_->on_ceiling = move_->on_ceiling || is_ceiling;
  move_->on_wall = move_->on_wall || (!is_ceiling && !slopes_.is_floor(normal));
  const MoveHit named{scene_.bodies.id_of(hit.body), rounded(normal), rounded(hit.position)};
  const auto is_same = [&](const MoveHit& earlier) { return earlier.normal == named.normal; };
  if (std::none_of(move_->hits.begin(), move_->hits.end(), is_same)) append(move_->hits, named);
  note_touch(named.body);
}

void Character::note_touch(BodyId id) {
  const std::uint32_t other = id.index;
  const BodyStore& bodies = scene_.bodies;
  // The event log goes on holding a floor that has stood still.
  const bool is_known = last_ != nullptr && last_->floor == id;
  if (is_known && last_->round == history_.round()) return;
  if (bodies.roles[body_] != Role::moving_body && bodies.roles[other] != Role::moving_body) return;
  if (scene_.region && !scene_.is_active(scene_.index.box_of(other))) return;
  touches.push_back({body_, other});
}

/// Notes the bodies that are touched on a straight leg, of those that cannot stop this one or are
/// one-way.
GRAZE_NOINLINE void Character::note_passes(Real2 from, Real2 to, bool is_near_one_way) {
  const BodyStore& bodies = scene_.bodies;
  const bool seeks_one_ways = filter_.passes_one_ways || is_near_one_way;
  const GroupSet groups = seeks_one_ways ? met_ : met_ & ~filter_.groups;
  if (groups == 0 || taxicab_length(to - from) == 0) return;

  const KernelTable& kernels = scene_.context.kernels;
  PlacedShape shape = solids_.shape().placed();
  shape.pose.position = require_result("position", body_, rounded(from));
  const Vec2 offset = require_result("displacement", body_, rounded(to - from));
  auto visit = [&](std::uint32_t other, const Box& /*bounds*/) {
    const bool is_passable =
        bodies.traits[other].is_one_way || !has_group(filter_.groups, scene_.index.group_of(other));
    const bool is_kin = bodies.families.root_of(other) == body_;
    if (is_passable && !is_kin && meet(filter_.layers, bodies.layers[other]) &&
        cast_shape(kernels, shape, offset, scene_.index.placed()[other]).t <= 1) {
      note_touch(bodies.id_of(other));
    }
    return 1.0F;
  };
  const Box start = solids_.region_for(from, from);
  for_each_group(groups, [&](std::size_t group) {
    kernels.items_along_path(scene_.index.view(group), start, offset, 1, nearest_visitor(visit));
  });
}

}  // namespace graze::detail::motion
