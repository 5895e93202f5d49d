#pragma once

#include <memory>

#include "spatial/index/lazy_index.hpp"
#include "step/candidates.hpp"

namespace graze::detail {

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

/// For each moving body, the moving bodies that it may meet in a step.
class Links {
 public:
  Links(const Scene& scene, MovingBodies& moving, Candidates& candidates)
      : scene_(scene),
        moving_(moving),
        candidates_(candidates),
        shared_{.context = scene.context, .mutex = mutex_} {}

  /// Links the candidates: the plain ones first, in their order, and then the irregular ones.
  void build();
  /// Makes candidates of the pairs that would have missed, once a body has changed trajectory.
  void wake(std::uint32_t body);
  /// Links a body with those that lie along a new trajectory, and makes candidates of them.
  void add_along(BodyAt from, Real2 motion);

  [[nodiscard]] std::size_t size() const { return links_.size(); }
  [[nodiscard]] Link& operator[](std::size_t number) { return links_[number]; }
  [[nodiscard]] const Link& operator[](std::size_t number) const { return links_[number]; }
  void prefetch(std::uint32_t body) const { GRAZE_PREFETCH(&first_links_[body]); }

  /// Calls visit(number of a link, other body).
  template <class Visit>
  void for_each(std::uint32_t body, Visit visit) const {
    for (std::uint32_t number = first_links_[body]; number != none;) {
      const Link link = links_[number];
      visit(number, link.pair.a == body ? link.pair.b : link.pair.a);
      number = link.pair.a == body ? link.next_of_a : link.next_of_b;
    }
  }

  void release();
  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  void add(Pair pair, Link::State state = Link::solid);

  const Scene& scene_;
  MovingBodies& moving_;
  Candidates& candidates_;
  /// By body.
  Buffer<std::uint32_t> first_links_;
  Buffer<Link> links_;
  Buffer<std::uint32_t> neighbours_;
  Buffer<std::uint32_t> linked_;

  /// For each group, an index of the boxes of its trajectories, once enough fast bodies have asked.
  std::mutex mutex_;
  LazyIndex::Shared shared_;
  std::array<std::unique_ptr<LazyIndex>, max_groups> indexes_;
};

}  // namespace graze::detail
