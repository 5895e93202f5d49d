#include "step/impacts.hpp"

namespace graze::detail {
namespace {

/// Two slow bodies bounce off each other at most so often in a step. A third bounce waits for the
/// next step, which bounds the work in a dense crowd.
constexpr std::uint32_t most_slow_bounces = 2;
/// After so many impacts in a row with no room to move, a body is wedged and no longer bounces. It
/// is enough for a point to come out of a corner of 12 degrees.
constexpr std::uint32_t most_stalls = 16;
/// A body has had no room if it came less than this share of its thickness.
constexpr double stall_share = 1.0 / 1024;

/// The change of relative velocity in a bounce. `unearned` is a part of the approach that is taken
/// away, and not given back.
Real2 bounce(Real2 normal, double approach, double restitution, double unearned = 0) {
  const double rebound = std::max(approach * restitution - unearned * (1 + restitution), 0.0);
  return normal * (approach + rebound);
}

bool is_impact(PairFinding finding) { return (finding & has_impact) != 0; }

}  // namespace

Impacts::Impacts(Scene& scene, MovingBodies& moving, Candidates& candidates,
                 Trajectories& trajectories, HitLog& hit_log)
    : scene_(scene),
      moving_(moving),
      candidates_(candidates),
      trajectories_(trajectories),
      hit_log_(hit_log),
      surroundings_(scene),
      caster_(scene, moving, surroundings_),
      links_(scene, moving, candidates) {}

void Impacts::run(std::span<const PairFinding> findings, std::span<const std::uint32_t> at_walls) {
  const bool has_plain_impact = std::any_of(findings.begin(), findings.end(), is_impact);
  if (!has_plain_impact && at_walls.empty() && moving_.far_flyers().empty() &&
      candidates_.irregular.empty())
    return;
  events_.clear();
  trajectories_.make_room(scene_.bodies.slot_count());
  links_.build();
  // The links of the plain pairs come first, and then those of the irregular ones.
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const std::size_t link = candidates_.settled_count + i;
    if (constexpr std::size_t ahead = 16;
        i + ahead < findings.size() && is_impact(findings[i + ahead])) {
      GRAZE_PREFETCH(&moving_[links_[link + ahead].pair.a]);
      GRAZE_PREFETCH(&moving_[links_[link + ahead].pair.b]);
    }
    if (is_impact(findings[i])) predict_pair(static_cast<std::uint32_t>(link), 0);
  }
  for (std::size_t i = 0; i < candidates_.irregular.size(); ++i) {
    predict_pair(static_cast<std::uint32_t>(candidates_.plain.size() + i), 0);
  }
  for (const std::uint32_t body : at_walls) {
    trajectories_.strike(body);
    if (!moving_.is(body, MovingBodies::far_flying)) predict_all(body, 0, none);
  }
  for (const std::uint32_t body : moving_.far_flyers()) {
    trajectories_.strike(body);
    predict_all(body, 0, none);
  }

  events_.start();
  while (!events_.empty()) {
    const Event event = events_.pop();
    prefetch_later_impacts();
    if (!is_current(event)) continue;
    if (event.pair.b == none) {
      look_again(event.pair.a, event.t);
      continue;
    }
    if (event.link == none) {
      take_wall(event);
    } else {
      take_pair(event);
      predict_all(event.pair.b, event.t, event.link);
    }
    predict_all(event.pair.a, event.t, event.link);
  }
  for (const Trajectory& trajectory : trajectories_.all()) {
    Real2 end = trajectories_.position_at(trajectory.body, 1);
    if (moving_.is(trajectory.body, MovingBodies::near_wall)) {
      end = widen(
          surroundings_.among_walls({trajectory.body, end}, moving_.motion_of(trajectory.body))
              .round(end));
    }
    moving_.finish(trajectory.body, end, trajectory.velocity);
  }
}

/// Impacts come in no order of place, so each would begin with a chain of cache misses.
void Impacts::prefetch_later_impacts() const {
  if (const Event* const later = events_.peek(6)) {
    for (const std::uint32_t body :
         {later->pair.a, later->link == none ? later->pair.a : later->pair.b}) {
      GRAZE_PREFETCH(&moving_[body]);
      links_.prefetch(body);
      trajectories_.prefetch(body);
    }
    if (later->link != none) GRAZE_PREFETCH(&links_[later->link]);
  }
  if (const Event* const sooner = events_.peek(2); sooner != nullptr && sooner->link != none) {
    for (const std::uint32_t body : {sooner->pair.a, sooner->pair.b}) {
      links_.for_each(
          body, [&](std::uint32_t /*link*/, std::uint32_t other) { moving_.prefetch(other); });
    }
  }
}

bool Impacts::is_current(const Event& event) const {
  return event.impacts_of_a == trajectories_.impacts_of(event.pair.a) &&
         (event.link == none || event.impacts_of_b == trajectories_.impacts_of(event.pair.b));
}

void Impacts::predict_all(std::uint32_t body, double now, std::uint32_t taken_link) {
  links_.wake(body);
  look_ahead(body, now);
  links_.for_each(body, [&](std::uint32_t link, std::uint32_t other) {
    if (links_[link].state != Link::solid || !moving_.is(other, MovingBodies::dynamic)) return;
    // Two convex shapes that have just met cannot meet again, unless that stopped one of them.
    const bool are_parting = link == taken_link &&
                             moving_.are({body, other}, MovingBodies::plain) &&
                             !trajectories_.has_stopped(body) && !trajectories_.has_stopped(other);
    if (are_parting) return;
    predict_pair(link, now);
  });
}

/// For a body that has kept its trajectory, so that only its new neighbours need a look.
void Impacts::look_again(std::uint32_t body, double now) {
  const std::size_t old_links = links_.size();
  look_ahead(body, now);
  for (auto link = static_cast<std::uint32_t>(old_links); link < links_.size(); ++link) {
    if (links_[link].state == Link::solid && moving_.are(links_[link].pair, MovingBodies::dynamic))
      predict_pair(link, now);
  }
}

void Impacts::predict_pair(std::uint32_t link, double now) {
  const Pair pair = links_[link].pair;
  const StepBody& a = moving_[pair.a];
  const StepBody& b = moving_[pair.b];
  const Real2 motion = trajectories_.motion_of(pair.b) - trajectories_.motion_of(pair.a);
  // In a pile-up, a pair goes on having impacts until it has slowed well down.
  const double share = links_[link].impacts == 0 ? fast_share : fast_share / 4;
  const double fast_distance = share * (double{a.thickness} + b.thickness);
  const bool may_bounce =
      std::min(a.restitution, b.restitution) > 0 && links_[link].impacts < most_slow_bounces;
  if (!may_bounce && dot(motion, motion) <= fast_distance * fast_distance) return;

  const std::optional<TimeOfImpact> touch =
      caster_.find(pair, trajectories_.position_at(pair.a, now),
                   trajectories_.position_at(pair.b, now), motion * (1 - now));
  if (!touch) return;
  const Real2 velocity_a = trajectories_.velocity_of(pair.a);
  const Real2 velocity_b = trajectories_.velocity_of(pair.b);
  const double rounding =
      (taxicab_length(velocity_a) + taxicab_length(velocity_b)) * (16 * motion::double_rounding);
  const double approach = dot(touch->normal, velocity_a - velocity_b);
  // The solver holds a pair under a steady force, but only while both keep their first
  // trajectories.
  const bool is_abrupt =
      approach * moving_.dt() > fast_distance && moving_.is_either(pair, MovingBodies::struck);
  if (approach <= (is_abrupt ? 0 : double{a.rest_speed} + b.rest_speed) + rounding) return;
  events_.push({.t = now + touch->t * (1 - now),
                .pair = pair,
                .link = link,
                .impacts_of_a = static_cast<std::uint16_t>(trajectories_.impacts_of(pair.a)),
                .impacts_of_b = static_cast<std::uint16_t>(trajectories_.impacts_of(pair.b)),
                .normal = touch->normal});
}

/// A long trajectory is mostly cut short by an impact, so the body looks for neighbours along only
/// a stretch of it. Each time that it gets to the end of one, it looks twice as far.
void Impacts::look_ahead(std::uint32_t body, double now) {
  if (trajectories_.has_stopped(body)) return;
  const Real2 from = trajectories_.position_at(body, now);
  const Real2 own_motion = trajectories_.motion_of(body);
  const Leg* const leg = trajectories_.latest_leg(body);
  const double distance = taxicab_length(own_motion);
  const double first_stretch = 6 * double{moving_[body].thickness};
  const double stretch = distance <= first_stretch
                             ? 1
                             : std::max({first_stretch / distance, 1.0 / 128,
                                         now - (leg != nullptr ? leg->start : 0)});
  const double duration = std::min(stretch, 1 - now);

  std::optional<motion::SweepHit> first;
  if (surroundings_.walls_for(body) != 0) {
    const Real2 way = own_motion * (1 - now);
    first = surroundings_.among_walls({body, from}, way).sweep(from, way);
  }
  links_.add_along({body, from},
                   own_motion * (first ? std::min(first->t * (1 - now), duration) : duration));

  // A kinematic body passes into one that it has wedged.
  neighbours_.clear();
  if (scene_.bodies.has_kinematics())
    links_.for_each(body, [&](std::uint32_t link, std::uint32_t other) {
      const bool is_wall =
          links_[link].state == Link::solid && !moving_.is(other, MovingBodies::dynamic);
      if (is_wall && trajectories_.strike(body).stalls <= most_stalls) neighbours_.push_back(other);
    });
  for_each_platform(scene_, neighbours_, [&](std::span<const std::uint32_t> pieces, Vec2 velocity) {
    const Real2 motion = widen(velocity) * moving_.dt();
    const Real2 position = from - motion * now;
    const Real2 way = (own_motion - motion) * (1 - now);
    const auto hit = surroundings_.among(pieces, {body, position}, way).sweep(position, way);
    if (!hit || (first && first->t <= hit->t)) return;
    first = hit;
    first->position = hit->position + motion * (now + hit->t * (1 - now));
  });
  const double t = first ? now + first->t * (1 - now) : 1;
  const bool looks_again = stretch < 1 - now && now + stretch < t;
  if (!first && !looks_again) return;
  events_.push({.t = looks_again ? now + stretch : t,
                .pair = {body, looks_again ? none : first->body},
                .link = none,
                .impacts_of_a = static_cast<std::uint16_t>(trajectories_.impacts_of(body)),
                .impacts_of_b = 0,
                .normal = looks_again ? Real2{} : -first->normal,
                .position = looks_again ? Real2{} : first->position});
}

/// A slow body may press on a wall with no impact, and so its first leg may lead into one.
Real2 Impacts::position_at(std::uint32_t body, double time) {
  if (trajectories_.is_struck(body) || !moving_.is(body, MovingBodies::near_wall))
    return trajectories_.position_at(body, time);
  return widen(
      surroundings_.slide({body, widen(moving_[body].position)}, moving_.motion_of(body) * time));
}

void Impacts::take_pair(const Event& event) {
  const auto [a, b] = event.pair;
  const Real2 at_a = position_at(a, event.t);
  const Real2 at_b = position_at(b, event.t);
  const Real2 velocity_a = trajectories_.velocity_of(a);
  const Real2 velocity_b = trajectories_.velocity_of(b);
  const double approach = dot(event.normal, velocity_a - velocity_b);
  hit_log_.add_hit({a, at_a}, {b, at_b}, event.t, event.normal, approach);
  ++links_[event.link].impacts;

  // A body that has stopped is as firm as a wall.
  const double yield_a = trajectories_.has_stopped(a) ? 0 : 1.0 / moving_[a].mass;
  const double yield_b = trajectories_.has_stopped(b) ? 0 : 1.0 / moving_[b].mass;
  const bool bounces = approach > double{moving_[a].rest_speed} + moving_[b].rest_speed;
  const double restitution = bounces ? std::min(moving_[a].restitution, moving_[b].restitution) : 0;
  const Real2 change = bounce(event.normal, approach, restitution);
  if (yield_a != 0) {
    trajectories_.deflect(trajectories_.strike(a), event.t, at_a,
                          velocity_a - change * (yield_a / (yield_a + yield_b)));
  }
  if (yield_b != 0) {
    trajectories_.deflect(trajectories_.strike(b), event.t, at_b,
                          velocity_b + change * (yield_b / (yield_a + yield_b)));
  }
}

void Impacts::take_wall(const Event& event) {
  const auto [body, wall] = event.pair;
  const StepBody& start = moving_[body];
  const Leg* const leg = trajectories_.latest_leg(body);
  Trajectory& trajectory = trajectories_.strike(body);
  const Real2 position = event.position;
  const bool is_static = scene_.bodies.roles[wall] == Role::static_body;
  const Real2 wall_velocity = is_static ? Real2{} : widen(moving_[wall].velocity);
  moving_.mark(body, MovingBodies::hit_wall);
  if (is_static) moving_.mark(body, MovingBodies::near_wall);
  const double approach = dot(event.normal, trajectory.velocity - wall_velocity);

  const double room = approach * moving_.dt() * (event.t - (leg != nullptr ? leg->start : 0));
  trajectory.stalls =
      room <= start.thickness * stall_share + 4 * start.slop ? trajectory.stalls + 1 : 0;
  const bool strikes = approach > start.rest_speed && trajectory.stalls <= most_stalls;
  if (strikes) {
    const Real2 wall_position =
        widen(scene_.bodies.position(wall)) + wall_velocity * (moving_.dt() * event.t);
    hit_log_.add_hit({body, position}, {wall, wall_position}, event.t, event.normal, approach);
  } else {
    hit_log_.add_touch(body, wall);
  }

  const double restitution =
      strikes ? std::min(start.restitution, scene_.bodies.traits[wall].restitution) : 0;
  // A steady force has added a whole step's speed at once. An early impact comes before the body
  // has earned it, and giving it back could keep the body hopping for ever.
  const double added = dot(event.normal, widen(start.force)) * (start.rest_speed / steps_to_rest);
  const double unearned = restitution < 1 ? std::max(0.5 - event.t, 0.0) * std::max(added, 0.0) : 0;
  Real2 velocity = trajectory.velocity - bounce(event.normal, approach, restitution, unearned);
  // A body that is crushed would gain speed from each blow without end.
  if (trajectory.impacts != 0 && taxicab_length(wall_velocity) != 0) {
    velocity = no_longer_than(velocity,
                              std::max(length(widen(start.velocity)), 2 * length(wall_velocity)));
  }
  trajectories_.deflect(trajectory, event.t, position, velocity);
}

void Impacts::release() {
  links_.release();
  events_ = {};
}

std::size_t Impacts::bytes() const { return bytes_of(surroundings_, links_, events_, neighbours_); }

}  // namespace graze::detail
