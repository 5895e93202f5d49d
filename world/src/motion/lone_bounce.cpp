#include "motion/lone_bounce.hpp"

#include "compiler.hpp"

namespace graze::detail::motion {

GRAZE_FLATTEN bool LoneBounce::prepare(const Appointment& impact) {
  if (impact.b == no_body || impact.was_touching) return false;
  if (!is_plain_circle(impact.a) || !is_plain_circle(impact.b)) return false;
  now_ = impact.time;
  arrive(a_, impact.a);
  arrive(b_, impact.b);

  // Circles that only graze, or that are as small as the tolerance, need Bounce's care.
  const Real2 offset = widen(a_.position) - widen(b_.position);
  const double closing = dot(b_.velocity_before - a_.velocity_before, offset);
  const double speed =
      std::max(taxicab_length(a_.velocity_before), taxicab_length(b_.velocity_before));
  const double distance = taxicab_length(offset);
  const float tolerance =
      tolerance_at(std::max(std::fabs(a_.position.x), std::fabs(a_.position.y)));
  if (closing <= speed * distance * 0x1p-16 || distance <= 16 * tolerance) return false;

  const BodyStore::Traits& of_a = bodies_.traits[a_.body];
  const BodyStore::Traits& of_b = bodies_.traits[b_.body];
  const double restitution = std::min(of_a.restitution, of_b.restitution);
  const double masses = double{of_a.mass} + of_b.mass;
  const Real2 change = offset * ((1 + restitution) * closing / (dot(offset, offset) * masses));
  leave(a_, change * of_b.mass, speed);
  leave(b_, -change * of_a.mass, speed);
  const Box reach = joined(a_.reach, b_.reach);
  return !is_near_wall(reach) && find_prospects(reach);
}

bool LoneBounce::is_plain_circle(std::uint32_t body) const {
  return encounter_.is_circle(body) && courses_.gives_way(body) &&
         courses_[body].work + 1 < most_work;
}

void LoneBounce::arrive(Side& side, std::uint32_t body) const {
  const Moment moment = courses_.at(body, now_);
  side.body = body;
  side.position = checked_result("position", body, moment.position);
  side.velocity_before = moment.velocity;
}

/// What lies within the rounding of the sum is taken as zero, as in ImpulseSolver.
void LoneBounce::leave(Side& side, Real2 change, double speed) const {
  const auto sum = [&](double before, double by) {
    return by != 0 && std::fabs(before + by) <= speed * 0x1p-40 ? 0 : before + by;
  };
  const Real2 before = side.velocity_before;
  side.velocity =
      checked_result("velocity", side.body, {sum(before.x, change.x), sum(before.y, change.y)});
  const Vec2 end =
      rounded(widen(side.position) + widen(side.velocity) * (courses_.duration() - now_));
  const Box swept = grown(box_around(side.position, end), bodies_.origins[side.body].radius);
  side.reach = grown(swept, 4 * tolerance_of(swept, side.position));
}

bool LoneBounce::is_near_wall(const Box& reach) const {
  const GroupTable& table = scene_.index.groups();
  if (table.statics() == 0) return false;
  const GroupSet met =
      table.meeting(bodies_.layers[a_.body]) | table.meeting(bodies_.layers[b_.body]);
  bool has_wall = false;
  scene_.index.for_each_in(reach, met & table.statics() & ~table.sensors(),
                           [&](std::uint32_t /*wall*/, const Box& /*box*/) { has_wall = true; });
  return has_wall;
}

bool LoneBounce::find_prospects(const Box& reach) {
  courses_.find_in(reach, found_);
  std::size_t count = 0;
  for (const std::uint32_t other : found_) {
    GRAZE_PREFETCH(&bodies_.origins[other]);
    GRAZE_PREFETCH(&bodies_.velocities[other]);
    GRAZE_PREFETCH(scene_.index.placed().forms + other);
    found_[count] = other;
    count += std::size_t{other != a_.body} & std::size_t{other != b_.body};
  }
  prospects_.clear();
  for (const std::uint32_t other : std::span(found_.data(), count)) {
    if (!encounter_.is_circle(other)) {
      if (!add_shaped_prospect(other)) return false;
      continue;
    }
    const MovingCircle neighbour = encounter_.circle_at(other, now_);
    for (const Side* side : {&a_, &b_}) {
      const double radius = bodies_.origins[side->body].radius;
      const CirclePair circles({widen(side->position), widen(side->velocity), radius}, neighbour);
      if (circles.is_within(2)) return false;
      if (circles.may_close_within(courses_.duration() - now_)) {
        prospects_.push_back({side->body, other});
      }
    }
  }
  return true;
}

GRAZE_NOINLINE bool LoneBounce::add_shaped_prospect(std::uint32_t other) {
  for (const std::uint32_t body : {a_.body, b_.body}) {
    if (!courses_.can_pair(body, other) || bodies_.traits[other].is_sensor) continue;
    if (encounter_.touch(body, other, now_)) return false;
    prospects_.push_back({body, other});
  }
  return true;
}

void LoneBounce::apply() {
  const bool is_pinned = courses_[a_.body].is_pinned || courses_[b_.body].is_pinned;
  for (const Side* side : {&a_, &b_}) {
    Course& course = courses_.edit(side->body);
    course.travel +=
        static_cast<float>(taxicab_length(side->velocity_before) * (now_ - course.time));
    course.time = now_;
    course.position = side->position;
    course.velocity = side->velocity;
    ++course.work;
    course.repeats = 1;
    course.is_pinned = is_pinned;
    courses_.add_course(side->body, side->reach);
  }
}

}  // namespace graze::detail::motion
