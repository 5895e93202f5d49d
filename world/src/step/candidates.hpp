#pragma once

#include "spatial/broadphase/pair_finder.hpp"
#include "step/moving_bodies.hpp"

namespace graze::detail {

/// The pairs whose trajectories come near each other in a step, by what the step must do with them.
/// The lists are in no fixed order.
class Candidates {
 public:
  Candidates(Scene& scene, MovingBodies& moving) : scene_(scene), moving_(moving) {}

  /// It has the bodies of all the pairs copied.
  void search(PairFinder& finder);
  /// Files two moving bodies that are in no list, or only among the misses. Returns whether they
  /// are solid.
  bool add(Pair pair);
  /// Files a moving and a static body, if the one can pass through the other.
  void add_if_passable(std::uint32_t body, std::uint32_t fixed, const Box& trajectory);

  /// The pairs that the lanes can measure. The first `settled_count` surely need a contact.
  PairList plain;
  std::size_t settled_count = 0;
  /// Pairs that never touch on their first trajectories. They are in no other list, and may not be
  /// copied.
  Buffer<Pair> misses;
  /// Two dynamic bodies, of which one is concave, large or one-way.
  PairList irregular;
  /// A dynamic body, as `a`, and a kinematic one that is solid to it. One pair with `statics`
  /// stands for all the static ones.
  PairList walls;
  static constexpr std::uint32_t statics = UINT32_MAX;
  /// Pairs that may pass through each other, and that raise events.
  PairList passable;

  [[nodiscard]] std::span<const Pair> unsettled() const {
    return {plain.begin() + settled_count, plain.end()};
  }

  void release();
  [[nodiscard]] std::size_t bytes() const;

 private:
  void search_statics(PairFinder& finder, GroupSet involved);
  void drop_distant_outlines();
  void sort_out_statics();
  Pair* set_misses_aside(std::span<Pair> pairs);
  void search_movers(PairFinder& finder, GroupSet involved);
  bool add_other_than_plain(Pair pair);

  Scene& scene_;
  MovingBodies& moving_;
  /// The trajectories that reach the active region.
  BoxBuffers active_;
  Buffer<std::uint8_t> may_meet_;
};

}  // namespace graze::detail
