#include "motion/island.hpp"

#include <tuple>

namespace graze::detail::motion {
namespace {

constexpr auto is_later = [](const Appointment& p, const Appointment& q) {
  return std::tie(p.time, p.a, p.b, p.was_touching) > std::tie(q.time, q.a, q.b, q.was_touching);
};

}  // namespace

void Island::clear() {
  courses_.clear();
  walls_.reset(courses_.duration());
  bounce_.forget_touches();
  agenda_.clear();
}

bool Island::foresee(Pair bodies) {
  const std::size_t known = agenda_.size();
  if (bodies.a == bodies.b) {
    foresee_wall(bodies.a, 0);
  } else {
    foresee_pair(bodies.a, bodies.b, 0, courses_.duration());
  }
  return agenda_.size() != known;
}

bool Island::run(std::size_t most_turns) {
  for (std::size_t turns = 0; agenda_.size() != 0;) {
    if (turns > most_turns) return false;
    std::pop_heap(agenda_.begin(), agenda_.end(), is_later);
    const Appointment impact = agenda_[agenda_.size() - 1];
    agenda_.resize(agenda_.size() - 1);
    const bool still_holds = courses_[impact.a].work == impact.work_a &&
                             (impact.b == no_body || courses_[impact.b].work == impact.work_b);
    if (still_holds) turns += take(impact);
  }
  for (const Course& course : courses_.records()) {
    if (course.work != 0) bounce_.note_passes_of(course.body, courses_.duration());
  }
  return true;
}

std::size_t Island::take(const Appointment& impact) {
  if (!lone_bounce_.prepare(impact)) {
    bounce_.resolve(impact);
    foresee_after_bounce(impact.time);
    return bounce_.turned().size();
  }
  bounce_.note_passes_of(impact.a, impact.time);
  bounce_.note_passes_of(impact.b, impact.time);
  bounce_.note_touch(impact.a, impact.b);
  lone_bounce_.apply();
  for (const auto [body, other] : lone_bounce_.prospects()) {
    if (courses_.can_pair(body, other)) foresee_pair(body, other, impact.time, INFINITY);
  }
  return 2;
}

void Island::foresee_after_bounce(double now) {
  for (const std::uint32_t body : bounce_.turned()) {
    // The course cannot outlast its next wall, so no more of it need be searched.
    const double until = foresee_wall(body, now);
    if (!courses_.has_neighbours(body)) continue;
    const Box reach = courses_.reach(body, until);
    courses_.find_neighbours(body, reach, found_);
    courses_.add_course(body, reach);
    for (const std::uint32_t other : found_) {
      if (courses_.gives_way(body) || courses_.gives_way(other)) {
        foresee_pair(body, other, now, until);
      }
    }
  }
}

double Island::foresee_wall(std::uint32_t body, double now) {
  const double end = courses_.duration();
  const Real2 velocity = courses_.velocity(body);
  if (taxicab_length(velocity) == 0) return end;
  Traveller* traveller = walls_.around(body, widen(courses_.start(body)), velocity);
  if (traveller == nullptr) return end;
  traveller->settle();
  courses_.edit(body).position =
      checked_result("position", body, widen(traveller->round_position()));

  const TimeOfImpact impact = traveller->time_of_impact(velocity, end - now);
  if (impact.time <= end - now) {
    const double time = std::min(now + impact.time, end);
    schedule(body, no_body, time, impact.is_touching);
    return time;
  }
  // Where rounding is coarser, a body must keep further from a wall before it is rounded.
  if (traveller->ends_in_coarser_place(velocity * (end - now))) schedule(body, no_body, end, false);
  return end;
}

void Island::foresee_pair(std::uint32_t a, std::uint32_t b, double now, double until) {
  if (scene_.index.groups().sensors() != 0 && scene_.bodies.traits[b].is_sensor) return;
  const auto [first, second] = std::minmax(a, b);
  const TimeOfImpact impact = encounter_.time_of_impact(first, second, now);
  const double time = std::min(now + impact.time, courses_.duration());
  if (impact.time != INFINITY && time <= until) schedule(first, second, time, impact.is_touching);
}

void Island::schedule(std::uint32_t a, std::uint32_t b, double time, bool is_touching) {
  agenda_.push_back({.time = time,
                     .a = a,
                     .b = b,
                     .work_a = courses_[a].work,
                     .work_b = b == no_body ? std::uint16_t{0} : courses_[b].work,
                     .was_touching = is_touching});
  std::push_heap(agenda_.begin(), agenda_.end(), is_later);
}

}  // namespace graze::detail::motion
