#pragma once

#include "motion/course_grid.hpp"
#include "motion/first_courses.hpp"
#include "motion/surroundings.hpp"

namespace graze::detail::motion {

/// How far a body has got in a step.
struct Course {
  /// Its position and velocity are those at this time.
  double time = 0;
  Vec2 position{};
  Vec2 velocity{};
  /// A box around all that it has covered since it first turned.
  Box claim = no_box;
  std::uint32_t body = no_body;
  /// The length of its path so far.
  float travel = 0;
  /// Its place in the bounce that is being worked out, or 0.
  std::uint32_t member = 0;
  /// The work spent on it. It also tells which impacts were foreseen on an earlier course.
  std::uint16_t work = 0;
  /// How many impacts it has had in a row without getting clear in between.
  std::uint8_t repeats = 0;
  /// It has used up its work, and stands still for the rest of the step.
  bool waits = false;
  /// It has been in an impact with something that does not give way.
  bool is_pinned = false;
};

/// The work that one body may take in a step. An impact of a few bodies costs 1.
inline constexpr std::uint16_t most_work = 64;

/// A body's position and velocity at some moment.
struct Moment {
  Real2 position;
  Real2 velocity;
};

/// The courses of all bodies, as one island sees them. It has records of the bodies that it has
/// changed, and takes all others to be on their first courses. It writes nothing to the World.
class Courses {
 public:
  Courses(const Scene& scene, const FirstCourses& first)
      : scene_(scene), bodies_(scene.bodies), first_(first) {}

  /// Puts every body back on its first course.
  void clear();

  [[nodiscard]] double duration() const { return first_.duration(); }
  /// For a body that has no record, it holds no position or velocity.
  [[nodiscard]] const Course& operator[](std::uint32_t body) const {
    return records_[slots_[slot_of(body)]];
  }
  /// The reference lasts until the next call.
  Course& edit(std::uint32_t body);
  [[nodiscard]] std::span<const Course> records() const {
    return {records_.begin() + 1, records_.end()};
  }

  /// Whether an impact can change its course.
  [[nodiscard]] bool gives_way(std::uint32_t body) const {
    return is_dynamic(bodies_.traits[body]) && !(*this)[body].waits;
  }
  /// Where its present course began.
  [[nodiscard]] Vec2 start(std::uint32_t body) const {
    const Course& course = (*this)[body];
    return course.body == body ? course.position : bodies_.position(body);
  }
  [[nodiscard]] Moment at(std::uint32_t body, double time) const {
    const Course& course = (*this)[body];
    if (course.body == body) {
      const Real2 velocity = course.waits ? Real2{} : widen(course.velocity);
      return {widen(course.position) + velocity * (time - course.time), velocity};
    }
    const bool moves = !has_statics_ || bodies_.roles[body] == Role::moving_body;
    const Real2 velocity = moves ? widen(bodies_.velocities[body]) : Real2{};
    return {widen(bodies_.position(body)) + velocity * time, velocity};
  }
  [[nodiscard]] Real2 velocity(std::uint32_t body) const { return at(body, 0).velocity; }
  [[nodiscard]] Real2 position(std::uint32_t body, double time) const {
    return at(body, time).position;
  }

  /// Whether any other moving body could pair with a body.
  [[nodiscard]] bool has_neighbours(std::uint32_t body) const {
    return first_.has_neighbours(body);
  }
  [[nodiscard]] bool can_pair(std::uint32_t a, std::uint32_t b) const {
    return a != b && first_.can_pair(a, b);
  }
  /// A box around a body's course from its own time until another.
  [[nodiscard]] Box reach(std::uint32_t body, double until) const;
  /// Lets the searches below find a body on its new course.
  void add_course(std::uint32_t body, const Box& reach);
  /// Replaces `found` with the moving bodies that may come into a box, perhaps more than once.
  void find_in(const Box& box, Buffer<std::uint32_t>& found) const;
  /// The same for those that could pair with a body, each once and by rising index.
  void find_neighbours(std::uint32_t body, const Box& box, Buffer<std::uint32_t>& found) const;

  [[nodiscard]] std::size_t bytes() const { return bytes_of(slots_, records_, grid_); }

 private:
  /// The slot that names a body's record, or the empty one that would.
  [[nodiscard]] std::size_t slot_of(std::uint32_t body) const {
    const std::size_t last = slots_.size() - 1;
    std::size_t slot = (body * 0x9E3779B97F4A7C15U >> 32U) & last;
    while (slots_[slot] != 0 && records_[slots_[slot]].body != body) slot = (slot + 1) & last;
    return slot;
  }
  void rehash(std::size_t slot_count);

  const Scene& scene_;
  const BodyStore& bodies_;
  const FirstCourses& first_;
  bool has_statics_ = false;
  /// A hash table of the numbers of records. Record 0 is that of every body that has not changed.
  Buffer<std::uint32_t> slots_;
  Buffer<Course> records_;
  /// The new courses, once there are too many records to scan.
  CourseGrid grid_;
  bool has_grid_ = false;
};

}  // namespace graze::detail::motion
