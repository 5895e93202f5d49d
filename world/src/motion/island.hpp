#pragma once

#include "motion/lone_bounce.hpp"

namespace graze::detail::motion {

/// Takes some first impacts, and all that follow from them, in order of time. Ties go by index. It
/// only reads the World, so that many can run at once.
///
/// A first impact is named by its pair of bodies, or by one body twice if that runs into a wall.
class Island {
 public:
  Island(const Scene& scene, const FirstCourses& first, const EventLog& events)
      : scene_(scene),
        courses_(scene, first),
        bounce_(scene, courses_, walls_, encounter_, events) {}

  /// Forgets all impacts. It must come before any of the calls below.
  void clear();
  /// Puts a first impact on the agenda, and returns whether there is one. A body that has sunk a
  /// little into a wall is nudged out of it.
  bool foresee(Pair bodies);
  /// Whether two moving bodies run into each other on their first courses.
  bool will_meet(Pair bodies) {
    return encounter_.time_of_impact(bodies.a, bodies.b, 0).time != INFINITY;
  }
  /// Takes the impacts. Returns false, and stops early, if that turns bodies too many times.
  bool run(std::size_t most_turns);
  /// Whether two bodies that do not stop each other touch on their first courses.
  [[nodiscard]] bool will_pass(Pair bodies) const {
    return bounce_.passes(bodies.a, bodies.b, courses_.duration());
  }

  [[nodiscard]] const Courses& courses() const { return courses_; }
  /// The pairs that touched on the way.
  [[nodiscard]] const Buffer<Pair>& touches() const { return bounce_.touches(); }

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(courses_, walls_, encounter_, bounce_, lone_bounce_, agenda_, found_);
  }

 private:
  /// Returns how many bodies turn.
  std::size_t take(const Appointment& impact);
  void foresee_after_bounce(double now);
  /// Returns when the body's course ends.
  double foresee_wall(std::uint32_t body, double now);
  void foresee_pair(std::uint32_t a, std::uint32_t b, double now, double until);
  void schedule(std::uint32_t a, std::uint32_t b, double time, bool is_touching);

  const Scene& scene_;
  Courses courses_;
  Walls walls_{scene_};
  Encounter encounter_{scene_, courses_};
  Bounce bounce_;
  LoneBounce lone_bounce_{scene_, courses_, encounter_};
  /// A heap, with the earliest on top.
  Buffer<Appointment> agenda_;
  Buffer<std::uint32_t> found_;
};

}  // namespace graze::detail::motion
