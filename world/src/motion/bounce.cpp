#include "motion/bounce.hpp"

#include "narrowphase/cast.hpp"

namespace graze::detail::motion {
namespace {

/// After so many impacts without getting clear, every body that touches takes part.
constexpr std::uint8_t repeats_until_together = 3;
/// After so many, the bodies are wedged and cannot rebound.
constexpr std::uint8_t repeats_until_wedged = 6;

constexpr std::size_t most_members = 128;
constexpr int most_rounds = 8;

}  // namespace

void Bounce::resolve(const Appointment& impact) {
  now_ = impact.time;
  has_overlap_ = false;
  is_resting_ = impact.was_touching && courses_[impact.a].travel == 0 &&
                (impact.b == no_body || courses_[impact.b].travel == 0);
  solver_.clear();
  for (Buffer<std::uint32_t>* list : {&turned_, &held_}) list->clear();
  links_.clear();
  wall_normals_.clear();

  repeats_ = 0;
  for (const std::uint32_t body : {impact.a, impact.b}) {
    if (body == no_body || !courses_.gives_way(body)) continue;
    if (!impact.was_touching) courses_.edit(body).repeats = 0;
    repeats_ = std::max(repeats_, courses_[body].repeats);
    join(body);
  }
  // A body that rattles between two walls would otherwise spend every step getting nowhere.
  const Course& course = courses_[impact.a];
  if (impact.b == no_body && course.work >= most_work / 2) {
    const Traveller* traveller = walls_around(impact.a);
    if (course.travel < traveller->size() / 4) repeats_ = repeats_until_wedged;
  }

  const bool is_crushed = !solve();
  const bool is_wedged = repeats_ >= repeats_until_wedged;
  // Overlaps will be pushed apart, so they are no reason to give up energy.
  solver_.rebound(!is_wedged || has_overlap_);
  if (!is_crushed) {
    for (const std::uint32_t body : turned_) {
      const Real2 velocity = solver_.velocity(courses_[body].member);
      courses_.edit(body).velocity = checked_result("velocity", body, velocity);
    }
  }
  set_courses(is_crushed || (is_wedged && has_overlap_));
}

std::uint32_t Bounce::join(std::uint32_t body) {
  if (courses_[body].member != 0) return courses_[body].member;
  const bool turns = courses_.gives_way(body);
  if (turns) advance(body);
  (turns ? turned_ : held_).push_back(body);
  const double give = turns ? inverse_mass(bodies_.traits[body]) : 0;
  return courses_.edit(body).member = solver_.add_member(courses_.velocity(body), give);
}

void Bounce::advance(std::uint32_t body) {
  note_passes_of(body, now_);
  const Real2 velocity = courses_.velocity(body);
  Real2 position = courses_.position(body, now_);
  if (Traveller* traveller = walls_.around(body, position, velocity)) {
    traveller->settle();
    for (const Surface& surface : traveller->touch()) {
      if (dot(velocity, surface.normal) < 0) traveller->rest_on(surface);
    }
    position = widen(traveller->round_position());
  }
  Course& course = courses_.edit(body);
  course.position = checked_result("position", body, position);
  course.travel += static_cast<float>(taxicab_length(velocity) * (now_ - course.time));
  course.time = now_;
}

/// A contact counts only once the velocities so far run into it, which keeps seams and corners that
/// are merely touched out of the sum.
bool Bounce::solve() {
  std::size_t searched = 0;
  for (int round = 0; round < most_rounds; ++round) {
    const std::size_t known = solver_.contact_count();
    corners_.clear();
    std::size_t next_link = 0;
    for (std::size_t i = 0; i < turned_.size(); ++i) {
      if (i == searched) find_links(turned_[searched++]);
      add_wall_contacts(turned_[i]);
      for (; next_link < links_.size(); ++next_link) add_link_contacts(links_[next_link]);
    }
    if (solver_.contact_count() == known) {
      for (const Link& corner : corners_) add_contact(corner);
    }
    if (solver_.contact_count() == known) break;
    if (!solver_.solve()) return false;
  }
  return true;
}

void Bounce::find_links(std::uint32_t body) {
  if (!courses_.has_neighbours(body)) return;
  courses_.find_neighbours(body, courses_.reach(body, now_), found_);
  for (const std::uint32_t other : found_) {
    // An earlier member has already listed this pair.
    const std::uint32_t member = courses_[other].member;
    if (member != 0 && member < courses_[body].member && courses_.gives_way(other)) continue;
    if (!are_solid(bodies_.traits[body], bodies_.traits[other])) continue;
    if (encounter_.touch(body, other, now_)) links_.push_back({body, other});
  }
}

void Bounce::add_wall_contacts(std::uint32_t body) {
  Traveller* traveller = walls_around(body);
  if (traveller == nullptr) return;
  const std::uint32_t member = courses_[body].member;
  const double noise = taxicab_length(solver_.velocity_before(member)) * 0x1p-42;
  traveller->touch();
  traveller->for_each_stop(solver_.velocity(member), noise, [&](const Surface& wall) {
    const double bounciness = restitution(body, wall.body);
    if (!solver_.add_contact(ImpulseSolver::ground, member, wall.normal, bounciness)) return;
    wall_normals_.push_back({body, wall.body, wall.normal});
    note_contact(body, wall.body);
  });
}

void Bounce::add_link_contacts(Pair link) {
  const auto [body, other] = link;
  if (!encounter_.touch(body, other, now_)) return;
  const bool is_corner = encounter_.normals().size() > 1;
  const bool takes_part_anyway = repeats_ >= repeats_until_together ||
                                 restitution(body, other) == 0 || !courses_.gives_way(other);
  if (is_corner || !takes_part_anyway || !courses_.gives_way(other)) {
    const std::uint32_t member = courses_[other].member;
    const Real2 others = member == 0 ? courses_.velocity(other) : solver_.velocity(member);
    encounter_.keep_blocking(solver_.velocity(courses_[body].member) - others);
  }
  const Real2 approach = courses_.velocity(other) - courses_.velocity(body);
  for (const Real2 normal : encounter_.normals()) {
    if (!takes_part_anyway && dot(approach, normal) <= 0) continue;
    has_overlap_ |= encounter_.is_overlap();
    if (is_corner) {
      corners_.push_back({body, other, normal});
    } else {
      add_contact({body, other, normal});
    }
  }
}

void Bounce::add_contact(const Link& contact) {
  const auto [body, other, normal] = contact;
  if (courses_[other].member == 0 && turned_.size() >= most_members) return;
  const std::uint32_t from = join(other);
  if (solver_.add_contact(from, courses_[body].member, normal, restitution(body, other))) {
    note_contact(body, other);
  }
}

/// Bodies that rest on each other, to within the tolerance, would begin and end with every step.
void Bounce::note_contact(std::uint32_t body, std::uint32_t other) {
  if (!is_resting_) note_touch(body, other);
}

void Bounce::set_courses(bool must_wait) {
  // Rounding must not turn a velocity that runs along a wall back into it.
  for (const auto& [body, wall, normal] : wall_normals_) {
    const Real2 velocity = widen(courses_[body].velocity);
    const double rounding = taxicab_length(velocity) * 0x1p-23;
    const double closing = -dot(velocity, normal);
    if (closing > 0 && closing <= rounding) {
      courses_.edit(body).velocity = checked_result("velocity", body, velocity + normal * rounding);
    }
  }
  const bool is_pinned = wall_normals_.size() != 0 || held_.size() != 0 ||
                         std::any_of(turned_.begin(), turned_.end(),
                                     [&](std::uint32_t body) { return courses_[body].is_pinned; });
  for (const std::uint32_t body : held_) courses_.edit(body).member = 0;
  for (const std::uint32_t body : turned_) {
    Course& course = courses_.edit(body);
    course.member = 0;
    course.work = static_cast<std::uint16_t>(course.work + 1 + turned_.size() / 8);
    ++course.repeats;
    course.is_pinned = course.is_pinned || is_pinned;
    course.waits = must_wait || course.work >= most_work;
  }
}

void Bounce::note_passes_of(std::uint32_t body, double until) {
  const GroupSet groups = passable_groups(scene_, body, events_);
  if (groups == 0 || until == courses_[body].time) return;
  const GroupTable& table = scene_.index.groups();
  const Real2 offset = courses_.velocity(body) * (until - courses_[body].time);
  list_passes(scene_, body, courses_.start(body), checked_result("displacement", body, offset),
              groups & table.statics(), touches_);
  if ((groups & table.movers()) == 0) return;
  courses_.find_neighbours(body, courses_.reach(body, until), found_);
  for (const std::uint32_t other : found_) {
    const BodyStore::Traits& traits = bodies_.traits[other];
    const bool is_passable = traits.is_sensor || (traits.is_one_way && !is_dynamic(traits));
    if (is_passable && passes(body, other, until)) note_touch(body, other);
  }
}

bool Bounce::passes(std::uint32_t body, std::uint32_t other, double until) const {
  const double from = courses_[body].time;
  const auto shape_of = [&](std::uint32_t of) {
    return shape_at(scene_, of, checked_result("position", of, courses_.position(of, from)));
  };
  const Vec2 motion =
      checked_result("displacement", body, courses_.velocity(body) * (until - from));
  const Vec2 others = rounded(courses_.velocity(other) * (until - from));
  return motion != others &&
         cast_shape(scene_.context.kernels, shape_of(body), motion, shape_of(other), others).t <= 1;
}

}  // namespace graze::detail::motion
