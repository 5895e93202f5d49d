#include "step/wall_contacts.hpp"

namespace graze::detail {
namespace {

/// A body's planes reach this far from where it starts, and from its trajectory.
double plane_margin(const StepBody& body, Real2 motion) {
  // A body that is at its end already has no trajectory to judge by.
  if (body.duration == 0) return body.thickness / 2 + body.slop;
  return 2 * double{body.margin} + length(motion) + body.slop;
}

/// A plane takes over the impulse of one whose normal was within about 18 degrees of its own.
float recall(std::span<const WallImpulse> impulses, const MeasuredContact& contact) {
  float closest = 0.95F;
  float impulse = 0;
  for (const WallImpulse& old : impulses) {
    const float cosine = old.normal.x * contact.normal.x + old.normal.y * contact.normal.y;
    if (cosine <= closest) continue;
    closest = cosine;
    impulse = old.impulse;
  }
  return impulse;
}

}  // namespace

void WallContacts::measure(PairList& walls, const StepMemory& memory) {
  walls.sort();
  const Team& team = scene_.context.team;
  const std::size_t shares = team.workers_for(walls.size(), 256);
  while (workers_.size() < shares) workers_.emplace_back(scene_);
  team.for_each(shares, shares, [&](std::size_t share, std::size_t /*worker*/) {
    Worker& worker = workers_[share];
    worker.found.keep_first(0);
    worker.found.struck.clear();
    // A body belongs to the share in which its first pair lies.
    const Range range = share_of(share, shares, walls.size());
    for (std::size_t first = range.begin; first < range.end; ++first) {
      if (first != 0 && walls[first - 1].a == walls[first].a) continue;
      std::size_t end = first + 1;
      while (end < walls.size() && walls[end].a == walls[first].a) ++end;
      measure_body({&walls[first], end - first}, memory, worker);
    }
  });
  all_.keep_first(0);
  all_.struck.clear();
  for (std::size_t share = 0; share < shares; ++share) {
    const Found& found = workers_[share].found;
    all_.contacts.append(found.contacts.data(), found.contacts.size());
    all_.planes.append(found.planes.data(), found.planes.size());
    all_.struck.append(found.struck.data(), found.struck.size());
  }
}

/// The later a contact comes, the better it holds, so the static bodies come last.
void WallContacts::measure_body(std::span<const Pair> walls, const StepMemory& memory,
                                Worker& worker) {
  const std::uint32_t body = walls[0].a;
  Found& found = worker.found;
  const std::size_t first = found.contacts.size();
  bool is_struck = walls.back().b == Candidates::statics && collide_with_statics(body, worker);
  const std::size_t static_count = found.contacts.size() - first;

  worker.others.clear();
  for (const Pair pair : walls) {
    if (pair.b != Candidates::statics) worker.others.push_back(pair.b);
  }
  for_each_platform(scene_, worker.others,
                    [&](std::span<const std::uint32_t> pieces, Vec2 velocity) {
                      const RelativeMotion relative{
                          .at = {body, widen(moving_[body].position)},
                          .velocity = widen(velocity),
                          .motion = moving_.motion_of(body) - widen(velocity) * moving_.dt()};
                      is_struck = is_struck || collide_with_movers(relative, pieces, worker);
                    });
  if (is_struck) {
    found.keep_first(first);
    return found.struck.push_back(body);
  }
  if (found.contacts.size() == first) return;
  std::rotate(&found.contacts[first], &found.contacts[first + static_count], found.contacts.end());
  std::rotate(&found.planes[first], &found.planes[first + static_count], found.planes.end());

  if (!moving_.is(body, MovingBodies::known)) return;
  const auto [old, old_end] =
      std::equal_range(memory.walls.begin(), memory.walls.end(), WallImpulse{body, {}, 0},
                       [](const WallImpulse& p, const WallImpulse& q) { return p.body < q.body; });
  // The speed that a kinematic body gives to one in a wedge must not add up from step to step.
  const std::size_t first_warm =
      moving_[body].rest_speed > 0 ? first : found.contacts.size() - static_count;
  for (MeasuredContact& contact :
       std::span(found.contacts.data() + first_warm, found.contacts.end())) {
    contact.impulse = recall({old, old_end}, contact) * warm_share_for(moving_.dt(), memory.dt);
  }
}

bool WallContacts::collide_with_statics(std::uint32_t body, Worker& worker) {
  StepBody& moved = moving_[body];
  const Real2 motion = moving_.motion_of(body);
  Real2 position = widen(moved.position);
  motion::Solids& solids = worker.surroundings.among_walls({body, position}, motion);
  // The planes of a long trajectory would be of all that lies in its box, so it is only swept.
  const bool is_long = taxicab_length(motion) > 4 * taxicab_length(solids.shape().size());
  const double margin = plane_margin(moved, motion);
  if (!is_long) {
    const Real2 reach{2 * margin, 2 * margin};
    solids.gather(position - reach, position + reach);
  }
  if (const Real2 freed = solids.depenetrate(position); taxicab_length(freed - position) != 0) {
    moved.position = motion::require_result("position", body, solids.round(freed));
    position = widen(moved.position);
  }
  if (is_long) return solids.sweep(position, motion).has_value();

  bool is_struck = false;
  const RelativeMotion relative{.at = {body, position}, .velocity = {}, .motion = motion};
  for (const motion::ContactPlane& plane : solids.planes(position, motion, margin)) {
    is_struck = add_contact(relative, plane, 0, worker.found) || is_struck;
  }
  return is_struck;
}

/// A body that is inside another is pushed out the shortest way. The planes of the rest follow, so
/// that it is not pushed through them.
bool WallContacts::collide_with_movers(const RelativeMotion& relative,
                                       std::span<const std::uint32_t> others, Worker& worker) {
  const StepBody& body = moving_[relative.at.body];
  bool is_struck = false;
  worker.clear_of.clear();
  for (const std::uint32_t other : others) {
    const std::optional<Penetration> way_out = worker.surroundings.way_out_of(other, relative.at);
    if (!way_out) {
      worker.clear_of.push_back(other);
      continue;
    }
    const double longest = longest_push_share * std::max(body.thickness, moving_[other].thickness);
    const double push = way_out->depth * (body.rest_speed > 0 ? pressed_push_share : 1);
    const motion::ContactPlane plane{way_out->normal, 0, other};
    is_struck = add_contact(relative, plane, std::min(push, longest), worker.found) || is_struck;
  }
  const double margin = plane_margin(body, moving_.motion_of(relative.at.body));
  motion::Solids& solids = worker.surroundings.among(
      {worker.clear_of.data(), worker.clear_of.size()}, relative.at, relative.motion, margin);
  for (const motion::ContactPlane& plane :
       solids.planes(relative.at.position, relative.motion, margin)) {
    is_struck = add_contact(relative, plane, std::max(-plane.gap, 0.0), worker.found) || is_struck;
  }
  return is_struck;
}

bool WallContacts::add_contact(const RelativeMotion& relative, const motion::ContactPlane& plane,
                               double push, Found& found) const {
  const StepBody& body = moving_[relative.at.body];
  const bool is_wall = !scene_.bodies.is_dynamic(plane.body);
  const double approach = dot(plane.normal, relative.velocity - widen(body.velocity));
  const bool strikes =
      approach > double{body.rest_speed} + (is_wall ? 0 : moving_[plane.body].rest_speed);
  const bool bounces =
      strikes && std::min(body.restitution, scene_.bodies.traits[plane.body].restitution) > 0;
  // The solver moves no wall, so a wall's own motion is part of the contact.
  const double wall_speed = is_wall ? -dot(plane.normal, relative.velocity) : 0;
  const double gap = std::max(plane.gap, 0.0) + wall_speed * moving_.dt() +
                     dot(plane.normal, -relative.skipped) - push;
  found.planes.push_back(plane);
  found.contacts.push_back(
      {.a = relative.at.body,
       .b = is_wall ? MeasuredContact::wall : plane.body,
       .normal = rounded(-plane.normal),
       .gap = static_cast<float>(gap),
       .speed = bounces ? INFINITY : static_cast<float>(wall_speed),
       .share = is_wall
                    ? 1
                    : static_cast<float>(1 / (1 + double{body.mass} / moving_[plane.body].mass))});

  const double fast_distance = fast_share * double{body.thickness};
  const bool is_fast = dot(relative.motion, relative.motion) > fast_distance * fast_distance;
  return (bounces || (strikes && is_fast)) &&
         plane.gap + dot(plane.normal, relative.motion) <= body.slop;
}

void WallContacts::finish_list(PairList& irregular, const Trajectories& trajectories) {
  Worker& worker = workers_[0];
  Found& found = worker.found;
  found.keep_first(0);
  irregular.sort();
  for (const Pair pair : irregular) {
    const auto [a, b] = mover_first(scene_, pair);
    const Real2 motion = moving_.motion_of(a) - moving_.motion_of(b);
    const Real2 skipped = moving_.is_either({a, b}, MovingBodies::struck) ? motion : Real2{};
    const Real2 shift = widen(moving_[b].position) - widen(scene_.bodies.position(b));
    collide_with_movers({.at = {a, widen(moving_[a].position) - shift + skipped},
                         .velocity = widen(moving_[b].velocity),
                         .motion = motion - skipped,
                         .skipped = skipped},
                        {&b, 1}, worker);
  }
  for (const Trajectory& trajectory : trajectories.all()) {
    const bool is_pushed = moving_.is(trajectory.body, MovingBodies::in_contact);
    if (is_pushed && moving_.is(trajectory.body, MovingBodies::near_wall))
      collide_with_statics(trajectory.body, worker);
  }
  first_wall_ = found.contacts.size();
  for (std::size_t i = 0; i < all_.contacts.size(); ++i) {
    if (moving_.is(all_.contacts[i].a, MovingBodies::struck)) continue;
    found.contacts.push_back(all_.contacts[i]);
    found.planes.push_back(all_.planes[i]);
  }
  all_.keep_first(0);
  all_.contacts.append(found.contacts.data(), found.contacts.size());
  all_.planes.append(found.planes.data(), found.planes.size());
  for (const MeasuredContact& contact : all_.contacts) {
    moving_.mark(contact.a, MovingBodies::in_contact);
    if (contact.b != MeasuredContact::wall) moving_.mark(contact.b, MovingBodies::in_contact);
  }
}

std::optional<Vec2> WallContacts::rest_on_planes(std::uint32_t body, Real2 displacement) const {
  const StepBody& moved = moving_[body];
  const MeasuredContact* const contacts = all_.contacts.data();
  const auto [first, last] = std::equal_range(
      contacts + first_wall_, all_.contacts.end(), MeasuredContact{.a = body, .b = 0},
      [](const MeasuredContact& p, const MeasuredContact& q) { return p.a < q.a; });
  if (first == last) return std::nullopt;
  const bool is_pushed =
      std::any_of(first, last, [](const MeasuredContact& one) { return one.impulse > 0; });
  std::span planes(&all_.planes[static_cast<std::size_t>(first - contacts)],
                   static_cast<std::size_t>(last - first));
  while (!planes.empty() && scene_.bodies.roles[planes[0].body] != Role::static_body)
    planes = planes.subspan(1);
  if (planes.empty()) return std::nullopt;

  for (const motion::ContactPlane& plane : planes) {
    const double gap = plane.gap + dot(plane.normal, displacement);
    if (gap < (is_pushed ? moved.slop : 0)) displacement = displacement - plane.normal * gap;
  }
  if (length(displacement) > plane_margin(moved, moving_.motion_of(body))) return std::nullopt;
  const Vec2 end = rounded(widen(moved.position) + displacement);
  // An upright box must end flush, and any other shape within rounding.
  const double deepest = scene_.index.placed().forms[body] == Form::box ? 0 : moved.slop / 4;
  const bool is_clear =
      std::all_of(planes.begin(), planes.end(), [&](const motion::ContactPlane& plane) {
        return plane.gap + dot(plane.normal, widen(end) - widen(moved.position)) >= -deepest;
      });
  return is_clear ? std::optional(end) : std::nullopt;
}

void WallContacts::remember(Buffer<WallImpulse>& impulses) const {
  impulses.clear();
  for (const MeasuredContact& contact :
       std::span(all_.contacts.begin() + first_wall_, all_.contacts.end())) {
    if (contact.impulse > 0) impulses.push_back({contact.a, contact.normal, contact.impulse});
  }
}

std::size_t WallContacts::bytes() const {
  std::size_t bytes = all_.bytes();
  for (const Worker& worker : workers_) {
    bytes +=
        sizeof worker + bytes_of(worker.surroundings, worker.others, worker.clear_of, worker.found);
  }
  return bytes;
}

}  // namespace graze::detail
