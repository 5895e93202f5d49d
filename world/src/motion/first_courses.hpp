#pragma once

#include "motion/packed_grid.hpp"
#include "motion/shares.hpp"
#include "pairs/pipeline.hpp"

namespace graze::detail::motion {

/// The straight courses on which the bodies begin a step, and which most of them keep. One search
/// over their boxes serves both for the overlaps at the start and for the impacts. The boxes are
/// kept in the BodyIndex's own columns, which the step would make stale anyway.
class FirstCourses {
 public:
  explicit FirstCourses(Pipeline& pipeline)
      : pipeline_(pipeline), scene_(pipeline.scene), bodies_(scene_.bodies) {}

  /// Bounds every course and finds the candidates. Throws for a motion that is out of range.
  void search(float dt);
  /// Takes in new positions and velocities of some bodies.
  void follow(std::span<const std::uint32_t> changed);

  /// The pairs that may touch on these courses, in no order, and perhaps more than once after
  /// `follow`. All of their bodies are placed.
  [[nodiscard]] const PairList& candidates() const { return candidates_; }
  /// Replaces a list with the candidates that touch at the start. It must come before `follow`.
  void find_touching(PairList& touching);
  /// Whether some body may end out of range.
  [[nodiscard]] bool is_near_the_limit() const { return is_near_the_limit_; }
  [[nodiscard]] double duration() const { return dt_; }

  /// Whether any other moving body could pair with a body.
  [[nodiscard]] bool has_neighbours(std::uint32_t body) const {
    return all_meet_ || has_group(sociable_, scene_.index.group_of(body));
  }
  /// The same for two bodies that have neighbours.
  [[nodiscard]] bool can_pair(std::uint32_t a, std::uint32_t b) const {
    return all_meet_ || meet(bodies_.layers[a], bodies_.layers[b]);
  }
  /// The layers of the moving bodies.
  [[nodiscard]] const LayerSummary& layers() const { return layers_; }

  /// It does nothing if the grid is current.
  void build_grid();
  /// The courses of the bodies that have neighbours. It needs `build_grid`.
  [[nodiscard]] const PackedGrid& grid() const { return grid_; }

  /// Frees the memory that grows with the number of candidates.
  void release() {
    candidates_ = {};
    followers_.all().clear();
  }
  [[nodiscard]] std::size_t bytes() const {
    return bytes_held(candidates_) + bytes_of(active_, flags_, grid_, followers_);
  }

 private:
  /// The search for the candidates of some new courses.
  struct Follower {
    [[nodiscard]] std::size_t bytes() const { return bytes_of(found, candidates); }

    Buffer<std::uint32_t> found;
    Buffer<Pair> candidates;
  };

  [[nodiscard]] StepColumns columns() const {
    return {.origins = bodies_.origins.data(), .velocities = bodies_.velocities.data(), .dt = dt_};
  }
  void bound(BoxBuffers& boxes, Range range, bool are_circles);
  void require_motions();
  void find_candidates(GroupSet groups);
  void drop_circles_that_miss();
  void bound_one(std::uint32_t body);
  void add_candidates_of(std::uint32_t body, Follower& follower) const;

  Pipeline& pipeline_;
  Scene& scene_;
  BodyStore& bodies_;
  float dt_ = 0;
  std::atomic<bool> is_near_the_limit_ = false;
  /// The moving groups that meet a moving group.
  GroupSet sociable_ = 0;
  LayerSummary layers_;
  /// Whether every two moving bodies meet.
  bool all_meet_ = false;
  /// By moving group, the boxes that the BodyIndex has lent.
  std::array<BoxBuffers*, max_groups> boxes_{};
  PairList candidates_;
  /// The boxes that touch the active region, if there is one.
  BoxBuffers active_;
  /// By candidate.
  Buffer<std::uint8_t> flags_;
  PackedGrid grid_;
  bool has_grid_ = false;
  Shares<Follower> followers_{scene_.context.team};
};

/// Replaces a list with the pairs whose flags are 1. It may be the list that holds them.
inline void keep_flagged(const PairList& pairs, const Buffer<std::uint8_t>& flags, PairList& kept) {
  storage_of(kept).resize(pairs.size());
  Pair* const out = storage_of(kept).data();
  std::size_t count = 0;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    out[count] = pairs[i];
    count += flags[i];
  }
  storage_of(kept).resize(count);
}

}  // namespace graze::detail::motion
