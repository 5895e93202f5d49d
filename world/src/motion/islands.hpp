#pragma once

#include "motion/island.hpp"
#include "motion/shares.hpp"

namespace graze::detail::motion {

/// Takes all the impacts of a step, in islands that run side by side.
///
/// Which impacts affect each other is known only afterwards, so the islands are a guess, as in
/// optimistic simulation. Each starts from the first impacts that share a body, and runs as if no
/// other body turned. Two islands that turned the same body, or whose new courses come near each
/// other, are merged and run again. None of this depends on the number of threads.
class Islands {
 public:
  Islands(Scene& scene, FirstCourses& first, EventLog& events)
      : scene_(scene),
        bodies_(scene.bodies),
        first_(first),
        events_(events),
        finder_(scene.context, {.max_pairs = SIZE_MAX}) {}

  /// Calls body(island, range) for ranges that cover `count` items, on the World's threads.
  template <class Body>
  void share(std::size_t count, Body body) {
    for_shares(count, [&](Share& share, Range range) { body(share.island, range); });
  }

  /// Works out what follows from the first impacts, which Island explains, and notes the touches.
  /// No body is changed.
  void run(const PairList& first_impacts);
  /// It must come between `run` and `has_turned`.
  void mark_turned();
  [[nodiscard]] bool has_turned(std::uint32_t body) const;
  /// Gives the bodies that turned their last positions and velocities.
  void commit();

  /// Frees the memory that grows with the number of impacts.
  void release();
  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::uint32_t no_island = UINT32_MAX;

  /// A first impact, as a node of a union-find forest. An island is named by its root.
  struct Seed {
    std::uint32_t parent;
    /// The seeds of an island form a ring.
    std::uint32_t next;
    /// For a root, the latest round in which the island is due to run.
    std::uint32_t round;
  };

  /// One run of an island. Its results count if the island has not been merged since.
  struct Run {
    std::uint32_t island;
    std::uint32_t round;
  };
  struct Outcome {
    Run run;
    std::uint32_t body;
    Vec2 position;
    Vec2 velocity;
  };
  struct Touch {
    Run run;
    Pair bodies;
  };

  struct Share {
    Share(const Scene& scene, const FirstCourses& first, const EventLog& events)
        : island(scene, first, events) {}

    [[nodiscard]] std::size_t bytes() const { return bytes_of(island, outcomes, touches, claims); }

    Island island;
    Buffer<Outcome> outcomes;
    Buffer<Touch> touches;
    /// The claims of the latest round, which go with the last of the outcomes.
    Buffer<Box> claims;
    bool gave_up = false;
  };

  template <class Body>
  void for_shares(std::size_t count, Body body) {
    shares_.run(count, 128, body, scene_, first_, events_);
  }

  void plant_seeds();
  bool run_apart();
  void run_as_one();
  bool run_some(Share& share, Range range);
  bool run_one(Share& share, std::uint32_t island, bool has_limit);
  void prefetch_for(std::span<const std::uint32_t> later_islands) const;
  void merge_conflicts();
  void take_body(std::uint32_t island, std::uint32_t body);
  std::uint32_t root_of(std::uint32_t seed);
  void merge(std::uint32_t a, std::uint32_t b);
  [[nodiscard]] bool counts(Run run) const {
    return seeds_[run.island].parent == run.island && seeds_[run.island].round == run.round;
  }
  void note_touches();

  Scene& scene_;
  BodyStore& bodies_;
  FirstCourses& first_;
  EventLog& events_;
  Shares<Share> shares_{scene_.context.team};

  std::span<const Pair> impacts_;
  Buffer<Seed> seeds_;
  std::uint32_t round_ = 0;
  /// The islands that are to run in this round.
  Buffer<std::uint32_t> due_;
  /// By body, a seed of the island that has turned it.
  Buffer<std::uint32_t> owners_;
  /// The claims of all rounds. Their ids are bodies.
  BoxBuffers claims_;
  PairFinder finder_;
  /// It holds the claims that overlap, and in the end the touches.
  PairList pairs_;
};

}  // namespace graze::detail::motion
