#include "step/passes.hpp"

#include "narrowphase/cast.hpp"
#include "pairs/sweeper.hpp"

namespace graze::detail {
namespace {

/// The search for candidates saw only the first leg of each course.
void add_statics_along(const Scene& scene, const Courses& courses, const Course& course,
                       Candidates& candidates) {
  const GroupTable& table = scene.index.groups();
  const GroupSet groups = (scene.bodies.has_one_ways() ? table.in_use() : table.sensors()) &
                          table.statics() & table.meeting(scene.bodies.layers[course.body]);
  double end = 1;
  for (const Leg* leg = courses.leg(course.leg); groups != 0 && leg != nullptr;
       leg = courses.leg(leg->previous)) {
    const Box start = shape_at(scene, {course.body, leg->position}).bounds(scene.context.kernels);
    const Box box = swept_box(start, rounded(leg->at(end) - leg->position));
    scene.index.for_each_in(box, groups, [&](std::uint32_t fixed, const Box& /*bounds*/) {
      if (scene.bodies.can_pair(course.body, fixed))
        candidates.add_if_passable(course.body, fixed, box);
    });
    end = leg->start;
  }
}

/// `leg` is one after an impact, or null for a body's first.
Leg leg_or_first(const Scene& scene, const MovingBodies& moving, std::uint32_t body,
                 const Leg* leg) {
  if (leg != nullptr) return *leg;
  const Real2 start = widen(scene.bodies.position(body));
  if (scene.bodies.roles[body] == Role::static_body) return {.position = start, .motion = {}};
  const bool is_struck = moving.is(body, MovingBodies::struck);
  return {.position = start,
          .motion = is_struck ? widen(scene.bodies.velocities[body]) * moving.dt()
                              : moving.end_of(body) - start};
}

/// Goes back through the times at which either body turned.
void note_pass(const Scene& scene, const MovingBodies& moving, const Courses& courses, Pair pair,
               Meetings& meetings) {
  const auto last_leg = [&](std::uint32_t body) {
    const bool is_static = scene.bodies.roles[body] == Role::static_body;
    return leg_or_first(scene, moving, body, is_static ? nullptr : courses.latest_leg(body));
  };
  Leg a = last_leg(pair.a);
  Leg b = last_leg(pair.b);
  const bool has_sensor =
      scene.bodies.traits[pair.a].is_sensor || scene.bodies.traits[pair.b].is_sensor;
  for (double end = 1;;) {
    const double start = std::max(a.start, b.start);
    const ShapeHit hit =
        cast_shape(scene.context.kernels, shape_at(scene, {pair.a, a.at(start)}),
                   rounded(a.motion * (end - start)), shape_at(scene, {pair.b, b.at(start)}),
                   rounded(b.motion * (end - start)));
    if (hit.is_hit() && hit.t > 0 && has_sensor) {
      const Real2 normal = -widen(hit.normal);
      meetings.add_hit(pair, start + hit.t * (end - start), hit.point, normal,
                       dot(normal, a.motion - b.motion) / moving.dt());
    } else if (hit.is_hit()) {
      meetings.add_touch(pair.a, pair.b);
    }
    if (start == 0) return;
    while (a.start == start) a = leg_or_first(scene, moving, pair.a, courses.leg(a.previous));
    while (b.start == start) b = leg_or_first(scene, moving, pair.b, courses.leg(b.previous));
    end = start;
  }
}

}  // namespace

void note_passes(const Scene& scene, const MovingBodies& moving, const Courses& courses,
                 Candidates& candidates, Meetings& meetings) {
  if (scene.index.groups().sensors() != 0 || scene.bodies.has_one_ways()) {
    for (const Course& course : courses.all())
      add_statics_along(scene, courses, course, candidates);
  }
  candidates.passable.sort();
  Pair last{};
  for (const Pair pair : candidates.passable) {
    if (std::exchange(last, pair) != pair) note_pass(scene, moving, courses, pair, meetings);
  }
}

}  // namespace graze::detail
