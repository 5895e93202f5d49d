#pragma once

#include "motion/encounter.hpp"
#include "motion/impulses.hpp"
#include "motion/walls.hpp"

namespace graze::detail::motion {

/// An impact that the bodies' present courses lead to.
struct Appointment {
  double time;
  std::uint32_t a;
  /// It is `no_body` for the static bodies.
  std::uint32_t b;
  /// Each body's Course::work when this was foreseen.
  std::uint16_t work_a;
  std::uint16_t work_b;
  /// Whether they touched already then.
  bool was_touching;
};

/// One impact, with all the others that happen at that moment to the bodies in it.
///
/// Elastic bodies take part only if they approach, so that a row of them hands a blow along one by
/// one. That is the generalised reflection of Smith and others. Bodies that do not bounce, or that
/// have not got clear after a few tries, take part if they so much as touch, which is Moreau's law.
class Bounce {
 public:
  Bounce(const Scene& scene, Courses& courses, Walls& walls, Encounter& encounter,
         const EventLog& events)
      : scene_(scene),
        bodies_(scene.bodies),
        courses_(courses),
        walls_(walls),
        encounter_(encounter),
        events_(events) {}

  /// Brings the bodies to the time of the impact, and gives them new velocities.
  void resolve(const Appointment& impact);
  /// The bodies whose courses the latest impact changed.
  [[nodiscard]] const Buffer<std::uint32_t>& turned() const { return turned_; }

  /// Notes what a body passes on its course until a time. It must come before the course changes.
  void note_passes_of(std::uint32_t body, double until);
  /// Whether it passes one other body, which keeps its first course.
  [[nodiscard]] bool passes(std::uint32_t body, std::uint32_t other, double until) const;
  void note_touch(std::uint32_t body, std::uint32_t other) { touches_.push_back({body, other}); }
  [[nodiscard]] const Buffer<Pair>& touches() const { return touches_; }
  void forget_touches() { touches_.clear(); }

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(solver_, turned_, held_, links_, found_, wall_normals_, corners_, touches_);
  }

 private:
  struct Link {
    std::uint32_t body;
    std::uint32_t other;
    Real2 normal;
  };

  [[nodiscard]] double restitution(std::uint32_t a, std::uint32_t b) const {
    return std::min(bodies_.traits[a].restitution, bodies_.traits[b].restitution);
  }
  /// It is null if no static body could stop a member.
  Traveller* walls_around(std::uint32_t body) {
    return walls_.around(body, widen(courses_.start(body)), courses_.velocity(body));
  }
  std::uint32_t join(std::uint32_t body);
  void advance(std::uint32_t body);
  /// Returns false if the bodies are crushed.
  bool solve();
  void find_links(std::uint32_t body);
  void add_wall_contacts(std::uint32_t body);
  void add_link_contacts(Pair link);
  void add_contact(const Link& contact);
  void note_contact(std::uint32_t body, std::uint32_t other);
  void set_courses(bool must_wait);

  const Scene& scene_;
  const BodyStore& bodies_;
  Courses& courses_;
  Walls& walls_;
  Encounter& encounter_;
  const EventLog& events_;
  Buffer<Pair> touches_;

  // The rest is of the impact in progress.
  double now_ = 0;
  std::uint8_t repeats_ = 0;
  bool has_overlap_ = false;
  /// Whether its bodies have touched since the step began.
  bool is_resting_ = false;
  ImpulseSolver solver_;
  Buffer<std::uint32_t> turned_;
  /// The members that do not give way.
  Buffer<std::uint32_t> held_;
  /// A member, and a moving body that may touch it.
  Buffer<Pair> links_;
  Buffer<std::uint32_t> found_;
  Buffer<Link> wall_normals_;
  /// Contacts at a corner, which may be only a seam between two bodies.
  Buffer<Link> corners_;
};

}  // namespace graze::detail::motion
