#include "character/mover.hpp"

#include "compiler.hpp"

namespace graze::detail::motion {
namespace {

/// A slope that is meant to be exactly the steepest must not fail by the rounding of its vertices.
constexpr double slope_allowance = 0x1p-12;

Slopes slopes_of(const MoveOptions& options) {
  if (options.up == Vec2{}) return {};
  const double cosine = direction(options.max_slope).x;
  return {.up = unit(widen(options.up)), .least_rise = cosine * (1 - slope_allowance)};
}

/// An upright box when it is at the origin. One that is neither turned nor scaled need not be
/// placed, which all else would wait for.
Box sides_of(const Scene& scene, std::uint32_t body) {
  const Placement& placement = scene.index.placed().placements[body];
  const auto is = [](Vec2 a, Vec2 b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
  };
  if (is(placement.pose.turn, {1, 0}) && is(placement.pose.scale, {1, 1})) {
    return scene.shapes[placement.shape].outline.bounds;
  }
  return shape_at(scene, body, {}).box();
}

}  // namespace

GRAZE_FLATTEN Move Mover::move(std::uint32_t body, Vec2 motion, const MoveOptions& options) {
  const BodyStore& bodies = scene_.bodies;
  Move move = blank_;
  move.position = bodies.position(body);
  if (!bodies.is_enabled(body)) return move;
  scene_.index.update();
  scene_.index.place(only_group(scene_.index.group_of(body)));
  solids_.set_to_solids_for(scene_, body);
  passable_ = passable_groups(scene_, body, events_);

  if (!move_box(motion, options, move)) move_any_shape(motion, options, move);
  return move;
}

bool Mover::move_box(Vec2 motion, const MoveOptions& options, Move& move) {
  const std::uint32_t body = solids_.body;
  if (scene_.index.placed().forms[body] != Form::box) return false;
  if (taxicab_length(carry_of(options.previous_floor)) != 0) return false;
  const Box sides = sides_of(scene_, body);
  if (!box_mover_.move(solids_, sides, motion, options, move)) return false;
  if (passable_ != 0) note_legs_of_box(move);
  const Vec2 end = checked_result("position", body, widen(move.position));
  // The hits are in order, so if the last is at the start, none is news.
  const MoveHits& hits = move.hits;
  if (!hits.empty() && hits[hits.size() - 1].position != scene_.bodies.position(body)) {
    note_hits(move);
  }
  scene_.index.move_box(body, end, shifted(sides, end));
  return true;
}

/// A box has few hits, and they mark all the turns of its path.
GRAZE_NOINLINE void Mover::note_legs_of_box(const Move& move) {
  Real2 from = widen(scene_.bodies.position(solids_.body));
  for (const MoveHit& hit : move.hits) {
    note_leg(from, widen(hit.position) - from);
    from = widen(hit.position);
  }
  note_leg(from, widen(move.position) - from);
}

GRAZE_NOINLINE void Mover::note_hits(const Move& move) {
  const BodyStore& bodies = scene_.bodies;
  const std::uint32_t body = solids_.body;
  const Vec2 start = bodies.position(body);
  for (const MoveHit& hit : move.hits) {
    // What the body leant on from the start is no news. On a slope, which it need not touch
    // exactly, that would begin and end with every move.
    const double way = taxicab_length(widen(hit.position) - widen(start));
    if (way <= 4 * tolerance_of(scene_.index.box_of(body), start)) continue;
    const bool can_pair = bodies.roles[body] == Role::moving_body ||
                          bodies.roles[hit.body.index] == Role::moving_body;
    if (can_pair) events_.note_touch(bodies.id_of(body), hit.body);
  }
}

Real2 Mover::carry_of(const Floor& floor) const {
  const BodyStore& bodies = scene_.bodies;
  if (!bodies.contains(floor.body) || !bodies.is_enabled(floor.body.index)) return {};
  return widen(bodies.position(floor.body.index)) - widen(floor.body_position);
}

GRAZE_NOINLINE void Mover::move_any_shape(Vec2 motion, const MoveOptions& options, Move& move) {
  const BodyStore& bodies = scene_.bodies;
  const Slopes slopes = slopes_of(options);
  const bool rises = dot(widen(motion), slopes.up) > 0;
  solids_.ignores_one_ways = options.drop_through;
  solids_.lift = rises ? 0 : options.max_lift;
  traveller_.start(scene_.index.placed()[solids_.body], widen(move.position), solids_,
                   tolerance_for_travel(taxicab_length(widen(motion))));
  traveller_.set_up(slopes.up);

  // The floor is already where it has gone, so it cannot be in the way of what it carries.
  if (const Real2 carry = carry_of(options.previous_floor); taxicab_length(carry) != 0) {
    solids_.ignored = options.previous_floor.body.index;
    traveller_.leave_overlaps();
    follow(carry, {}, slopes, move);
    solids_.ignored = no_body;
    traveller_.set_obstacles(solids_);
  }
  traveller_.leave_overlaps();
  solids_.lift = 0;
  traveller_.set_obstacles(solids_);

  // The skin of a shape, and with it the height at which it stands, changes with the tolerance.
  const auto find_floor = [&](double snap) {
    const std::optional<Surface> floor = floor_under(slopes);
    return floor || rises ? floor : snap_to_floor(snap + 8 * traveller_.tolerance(), slopes);
  };
  const bool may_snap = options.snap > 0 && !rises && find_floor(0);
  follow(widen(motion), slopes, slopes, move);
  const std::optional<Surface> floor = find_floor(may_snap ? options.snap : 0);
  if (floor) {
    if (!rises) traveller_.rest_on(*floor);
    move.on_floor = true;
    move.floor = {.body = bodies.id_of(floor->body),
                  .normal = rounded(floor->normal),
                  .body_position = bodies.position(floor->body)};
  }
  move.position = checked_result("position", solids_.body, widen(traveller_.round_position()));
  note_hits(move);
  scene_.index.move_body(solids_.body, move.position);
}

/// The motion slides by `slopes`, and its hits are named by `naming`.
void Mover::follow(Real2 motion, const Slopes& slopes, const Slopes& naming, Move& move) {
  const auto on_hit = [&](const Surface& surface) {
    const bool is_ceiling = naming.is_ceiling(surface.normal);
    move.on_ceiling = move.on_ceiling || is_ceiling;
    move.on_wall = move.on_wall || (!is_ceiling && !naming.is_floor(surface.normal));
    const MoveHit hit{.body = scene_.bodies.id_of(surface.body),
                      .normal = rounded(surface.normal),
                      .position = rounded(traveller_.position())};
    const auto is_same = [&](const MoveHit& earlier) { return earlier.normal == hit.normal; };
    if (std::none_of(move.hits.begin(), move.hits.end(), is_same)) append(move.hits, hit);
  };
  slide(traveller_, motion, slopes, on_hit,
        [&](Real2 offset) { note_leg(traveller_.position(), offset); });
}

std::optional<Surface> Mover::floor_under(const Slopes& slopes) {
  const Real2 down = -slopes.up;
  const Buffer<Surface>& surfaces = traveller_.touch();
  if (!traveller_.is_blocked(down) || surfaces.size() == 0) return std::nullopt;
  Surface flattest =
      *std::max_element(surfaces.begin(), surfaces.end(), [&](const Surface& p, const Surface& q) {
        return dot(p.normal, slopes.up) < dot(q.normal, slopes.up);
      });
  if (slopes.is_floor(flattest.normal)) return flattest;

  // Two steep slopes that hold a body between them are a floor, or it could never jump out.
  const auto along = [&](Real2 normal) { return along_surface(down, normal); };
  if (traveller_.best_slide(down, slopes.up, 0, along).surface != nullptr) return std::nullopt;
  flattest.normal = slopes.up;
  flattest.is_flat = false;
  return flattest;
}

std::optional<Surface> Mover::snap_to_floor(double distance, const Slopes& slopes) {
  const double drop = traveller_.time_of_impact(-slopes.up, distance).time;
  if (drop > distance) return std::nullopt;
  const Real2 from = traveller_.position();
  traveller_.move_by(slopes.up * -drop);
  traveller_.settle();
  const std::optional<Surface> floor = floor_under(slopes);
  if (floor) {
    note_leg(from, traveller_.position() - from);
  } else {
    traveller_.move_by(from - traveller_.position());
  }
  return floor;
}

GRAZE_NOINLINE void Mover::note_leg(Real2 from, Real2 offset) {
  if (passable_ == 0 || taxicab_length(offset) == 0) return;
  passes_.clear();
  list_passes(scene_, solids_.body, checked_result("position", solids_.body, from),
              checked_result("displacement", solids_.body, offset), passable_, passes_);
  for (const auto [a, b] : passes_) {
    events_.note_touch(scene_.bodies.id_of(a), scene_.bodies.id_of(b));
  }
}

}  // namespace graze::detail::motion
