// Character: being carried, pushed and crushed.

#include "character/character.hpp"

namespace graze::detail::motion {
namespace {

/// Platforms that still push after so many passes are pushing against one another.
constexpr int most_passes = 4;

/// A body gives way by no more than this many times as far as it is pressed. Otherwise a press that
/// is nearly square to a wall would shoot it out sideways.
constexpr double most_leverage = 4;

/// A surface within 45 degrees of level pushes straight up or down, and any other straight across.
Real2 push_direction(const SlopeRule& slopes, Real2 normal) {
  const double rise = dot(normal, slopes.up);
  if (std::fabs(rise) < 0.707) return unit(slopes.sideways(normal));
  return rise > 0 ? slopes.up : -slopes.up;
}

/// The slide of a body as a platform that comes at it sees that.
struct AgainstPlatform : AmongWalls {
  const SlopeRule& slopes;

  [[nodiscard]] Real2 deflect(Real2 motion, const SweepHit& hit) const {
    const Real2 direction = push_direction(slopes, hit.normal);
    return motion - direction * (dot(motion, hit.normal) / dot(direction, hit.normal));
  }
};

/// The cosine and sine of the turn from one angle to another.
Real2 turn_between(float from, float to) {
  const Real2 before = widen(direction(from));
  const Real2 now = widen(direction(to));
  return unit({dot(before, now), cross(before, now)});
}

}  // namespace

/// The slide of a body that is carried or pushed. A floor does not let it slip downhill.
struct Character::PushRules : AmongWalls {
  Character& character;

  [[nodiscard]] Real2 deflect(Real2 motion, const SweepHit& hit) const {
    const SlopeRule& slopes = character.slopes_;
    if (!slopes.is_floor(hit.normal)) return along_plane(motion, hit.normal);
    const Real2 sideways = slopes.sideways(motion);
    return sideways - slopes.up * (dot(sideways, hit.normal) / dot(slopes.up, hit.normal));
  }
  void on_hit(const SweepHit& hit) const { character.on_hit(hit); }
  void on_leg(Real2 from, Real2 to) const { character.on_leg(from, to); }
};

GRAZE_NOINLINE bool Character::follow_platforms(Real2& position, const Floor& floor) {
  const BodyStore& bodies = scene_.bodies;
  const Real2 start = position;
  const std::uint64_t after =
      last_ != nullptr ? last_->round : std::max<std::uint64_t>(history_.round(), 1) - 1;
  ledge_normal_ = {};
  find_platforms(position, after);
  if (bodies.contains(floor.body) && bodies.is_enabled(floor.body.index)) ride(position, floor);

  // A platform that has gone on into the body may now be nearer to letting it out on another side.
  if (last_ != nullptr && bodies.contains(last_->crusher)) {
    const std::uint32_t crusher = last_->crusher.index;
    const Real2 direction = widen(last_->push);
    solids_.set_filter(filter_);
    const double depth = solids_.depth_along(position, direction, crusher);
    if (depth > 0) {
      if (!push(position, direction * depth, crusher)) return false;
      solids_.set_filter(filter_);
      if (solids_.settle(position)) return false;
    }
  }
  const bool has_room = yield_to_platforms(position, start, after);
  solids_.set_filter(filter_);
  return has_room;
}

/// How near a platform must be, to have come through a body of some size after some round.
double Character::platform_margin(std::uint64_t after, double size) const {
  const double reach = history_.reach(after);
  return reach == 0 ? 0 : 2 * (reach + size);
}

/// Lists those that have moved after some round, and may have come through a position.
void Character::find_platforms(Real2 position, std::uint64_t after) {
  if (history_.reach(after) == 0) return;
  const Real2 size = solids_.shape().size();
  const double own_share = 2 * std::max(size.x, size.y);
  // A body that is new to its place is pushed only by what is there now.
  const double margin = last_ == nullptr ? 0 : platform_margin(after, own_share / 2);
  const GroupSet searched =
      history_.has_static_moved(after) ? ~GroupSet{0} : scene_.index.groups().movers();
  const Box region =
      solids_.region_for(position - Real2{margin, margin}, position + Real2{margin, margin});
  scene_.index.for_each_in(region, filter_.groups & searched, [&](std::uint32_t other, const Box&) {
    const PreviousPose* previous_pose = history_.previous_pose(other, after);
    if (previous_pose != nullptr && solids_.admits(other) &&
        previous_pose->placed <= history_.longest_placing(other) + own_share &&
        turn_between(previous_pose->angle, scene_.bodies.angles[other]).x > 0.7) {
      platforms_.push_back(other);
    }
  });
  std::sort(platforms_.begin(), platforms_.end());
}

/// How far a platform has taken the point of it that was under the feet of a body at `position`.
Real2 Character::shift_of(std::uint32_t platform, Vec2 from, float from_angle, Real2 position) {
  const Real2 shift = widen(scene_.bodies.position(platform)) - widen(from);
  const float angle = scene_.bodies.angles[platform];
  if (angle == from_angle) return shift;
  // The centre of a round foot keeps its height above a floor, however that tilts.
  MovingShape& shape = solids_.shape();
  const Real2 up = slopes_.up;
  const double drop = dot(shape.furthest_along(-up) - shape.middle(), up) + shape.radius();
  const Real2 arm = position + shape.middle() + up * drop - widen(from);
  const Real2 turn = turn_between(from_angle, angle);
  return shift + arm * (turn.x - 1) + left_of(arm) * turn.y;
}

void Character::ride(Real2& position, const Floor& floor) {
  const std::uint32_t platform = floor.body.index;
  const Real2 shift = shift_of(platform, floor.body_position, floor.body_angle, position);
  const float angle = scene_.bodies.angles[platform];
  if (taxicab_length(shift) == 0 && angle == floor.body_angle) return;
  // The body does not turn with its floor, so it is lifted clear of that and set down again.
  const double tilt = angle == floor.body_angle ? 0 : turn_between(floor.body_angle, angle).y;
  const Real2 clearance = slopes_.up * (std::fabs(tilt) * taxicab_length(solids_.shape().size()));

  // The platforms are already where they have gone, so they cannot be in the way.
  platforms_.push_back(platform);
  SolidFilter others = filter_;
  others.ignored = {platforms_.data(), platforms_.size()};
  solids_.set_filter(others);
  PushRules rules{{}, *this};
  position = collide_and_slide(solids_, position, shift, rules);
  solids_.update_slop(position);
  const Real2 carried = position;
  if (tilt != 0) position = advance(position, clearance);
  platforms_.resize(platforms_.size() - 1);
  solids_.set_filter(filter_);
  if (tilt == 0) return;
  const std::optional<SweepHit> seat = solids_.sweep(position, clearance * -2);
  position = seat ? seat->position : carried;
}

/// As a platform sees it, the body has come from where it started to where it is. It belongs where
/// that motion would have slid to, which holds however thin and fast the platform is.
bool Character::yield_to_platforms(Real2& position, Real2 start, std::uint64_t after) {
  for (int pass = 0;; ++pass) {
    bool is_pushed = false;
    for (const std::uint32_t platform : platforms_) {
      const PreviousPose& previous_pose = *history_.previous_pose(platform, after);
      const Real2 from =
          start + shift_of(platform, previous_pose.position, previous_pose.angle, start);
      const Real2 motion = position - from;
      const double sway = taxicab_length(motion);
      const Box region = solids_.region_for(from - Real2{sway, sway}, from + Real2{sway, sway});
      const bool is_one_way = scene_.bodies.traits[platform].is_one_way;
      if (!overlap(region, scene_.index.box_of(platform)) || (is_one_way && pass != 0)) continue;

      solids_.set_filter({});
      solids_.begin_region(region);
      solids_.add(platform);
      AgainstPlatform rules{{}, slopes_};
      const Real2 offset = collide_and_slide(solids_, from, motion, rules) - position;
      if (taxicab_length(offset) <= solids_.slop()) continue;
      is_pushed = true;
      // A one-way platform that cannot lift the body goes on through it.
      const bool gives_way = push(position, offset, platform) && pass != most_passes;
      if (!gives_way && !is_one_way) return false;
    }
    if (!is_pushed) return true;
  }
}

/// Slides the body until it has gone as far as `offset` in that direction.
bool Character::push(Real2& position, Real2 offset, std::uint32_t pusher) {
  const double distance = length(offset);
  const Real2 direction = unit(offset);
  outcome_.crusher = scene_.bodies.id_of(pusher);
  outcome_.push = rounded(direction);
  SolidFilter others = filter_;
  others.ignored = {platforms_.data(), platforms_.size()};
  solids_.set_filter(others);
  note_touch(outcome_.crusher);

  const Real2 start = position;
  PushRules rules{{}, *this};
  double leverage = 1;
  double left = distance;
  for (int attempt = 0; attempt < 4 && leverage <= most_leverage * most_leverage; ++attempt) {
    const double tried = left * leverage;
    position = collide_and_slide(solids_, position, direction * tried, rules);
    solids_.update_slop(position);
    const double before = std::exchange(left, distance - dot(position - start, direction));
    if (left <= solids_.slop()) return length(position - start) <= most_leverage * distance;
    leverage = before > left ? tried / (before - left) : INFINITY;
  }
  return false;
}

/// For a body that is in something by no motion that is known.
GRAZE_NOINLINE bool Character::leave_overlaps(Real2& position,
                                              std::optional<ContactPlane> overlap) {
  const Real2 start = position;
  const std::optional<ContactPlane> deepest = overlap;
  // Going straight out of each piece in turn is enough, as a rule.
  if (solids_.shape().is_convex() && !solids_.is_buried(position)) {
    for (int pass = 0; overlap && pass < 2; ++pass) {
      position = advance(position, overlap->normal * -overlap->gap);
      solids_.update_slop(position);
      overlap = solids_.settle(position);
    }
    if (!overlap && !solids_.is_buried(position)) return true;
  }

  const std::optional<Real2> way_out = solids_.escape(start);
  // Other characters and loose bodies crush nothing. A body that they hem in may still walk out.
  const bool is_loose =
      deepest && outcome_.crusher.generation == 0 &&
      (scene_.bodies.is_dynamic(deepest->body) || history_.last_move(deepest->body) != nullptr);
  position = way_out.value_or(start);
  if (is_loose || !way_out) return is_loose;
  const bool is_pressed = outcome_.crusher.generation != 0 ||
                          (deepest && scene_.bodies.traits[deepest->body].is_kinematic);
  if (!is_pressed) return true;
  const Real2 size = solids_.shape().size();
  const double depth = deepest ? -deepest->gap : 0;
  const double beyond = std::min(size.x, size.y);
  const double leeway = solids_.shape().is_convex() ? (most_leverage - 1) * depth : beyond;
  return length(position - start) <= depth + std::min(leeway, beyond) + 4 * solids_.slop();
}

/// See MoveOptions::max_lift.
GRAZE_NOINLINE void Character::climb_onto_lift(Real2& position) {
  const Real2 above = advance(position, slopes_.up * options_->max_lift);
  const std::optional<SweepHit> hit = solids_.sweep(above, position - above);
  if (hit && !scene_.bodies.traits[hit->body].is_static) position = hit->position;
}

}  // namespace graze::detail::motion
