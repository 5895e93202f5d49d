#pragma once

#include <memory>
#include <optional>

#include "collide/convex.hpp"
#include "index/lazy_index.hpp"
#include "step/candidates.hpp"
#include "step/courses.hpp"
#include "step/impact_queue.hpp"
#include "step/meetings.hpp"
#include "step/surroundings.hpp"

namespace graze::detail {

/// Takes the impacts of bodies that bounce or are fast, two bodies at a time and in order of time.
/// Each keeps momentum, and with restitution 1 energy. Slow bodies that do not bounce, which is
/// most of a crowd, are left to the solver.
class Impacts {
 public:
  Impacts(Scene& scene, MovingBodies& moving, Candidates& candidates, Courses& courses,
          Meetings& meetings);

  /// `findings` goes with the unsettled candidates. `at_walls` are the bodies that run into a wall.
  /// Afterwards, each struck body is at the end of its course, and the candidates include the pairs
  /// that new courses made.
  void run(std::span<const PairFinding> findings, std::span<const std::uint32_t> at_walls);

  void release();
  [[nodiscard]] std::size_t bytes() const;

 private:
  using Event = ImpactQueue::Event;
  static constexpr std::uint32_t none = ImpactQueue::no_link;

  /// A pair of moving bodies, in the lists of both.
  struct Link {
    /// A pair is missing until either of its bodies has had an impact.
    enum State : std::uint16_t { solid, passable, missing };

    Pair pair;
    std::uint32_t next_of_a;
    std::uint32_t next_of_b;
    std::uint16_t impacts;
    State state;
  };

  /// When two bodies first touch, as a fraction of their motion, and the normal from a to b.
  struct Touch {
    double t;
    Real2 normal;
  };

  void link_candidates();
  void add_link(Pair pair, Link::State state = Link::solid);
  template <class Visit>
  void for_each_link(std::uint32_t body, Visit visit) const;

  void prefetch_later_impacts() const;
  [[nodiscard]] bool is_current(const Event& event) const;

  /// Each of these pushes the next impact, if there is one.
  void predict_pair(std::uint32_t link, double now);
  void look_ahead(std::uint32_t body, double now);
  void look_again(std::uint32_t body, double now);
  void predict_all(std::uint32_t body, double now, std::uint32_t taken_link);
  std::optional<Touch> first_touch(Pair pair, Real2 at_a, Real2 at_b, Real2 motion);
  static std::optional<Touch> first_touch_of_circles(Real2 offset, Real2 motion, double reach,
                                                     double slop);
  void load_shape(std::uint32_t body, Convex<Real2>& shape) const;
  void find_new_neighbours(BodyAt from, Real2 motion);

  void take_pair(const Event& event);
  void take_wall(const Event& event);
  /// Where a body is when another strikes it.
  Real2 position_at(std::uint32_t body, double time);

  Scene& scene_;
  MovingBodies& moving_;
  Candidates& candidates_;
  Courses& courses_;
  Meetings& meetings_;
  Surroundings surroundings_;

  /// By body.
  Buffer<std::uint32_t> first_links_;
  Buffer<Link> links_;
  ImpactQueue events_;
  Convex<Real2> shape_a_;
  Convex<Real2> shape_b_;
  Buffer<std::uint32_t> neighbours_;
  Buffer<std::uint32_t> linked_;

  /// For each group, an index of the boxes of its courses, once enough fast bodies have asked.
  std::mutex mutex_;
  LazyIndex::Shared shared_;
  std::array<std::unique_ptr<LazyIndex>, max_groups> indexes_;
};

}  // namespace graze::detail
