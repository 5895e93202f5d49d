#pragma once

#include "graze/body.hpp"
#include "pairs/pair_snapshot.hpp"

namespace graze::detail {

/// World::events: it compares the pairs that touch with those that touched at the last call.
class EventLog {
 public:
  /// Notes that two bodies touched during a step or a move. They may come in either order.
  void note_touch(BodyId a, BodyId b);

  /// Whether events have ever been asked for. Until they are, only the latest few thousand touches
  /// are remembered, so that a game with no use for them pays next to nothing.
  [[nodiscard]] bool is_tracking() const { return is_tracking_; }
  static constexpr std::size_t touches_kept_untracked = 4096;

  /// If it throws, the next call reports what this one would have.
  Events update(const PairList& touching, const BodyStore& bodies);

  [[nodiscard]] std::size_t bytes() const;

 private:
  void compare_with_previous(bool may_reuse_indices);
  void add_passing_touches();

  bool is_tracking_ = false;
  std::uint64_t additions_seen_ = 0;
  // All of these are in canonical order, but for the touches on the way.
  PairSnapshot previous_;
  PairSnapshot current_;
  Buffer<BodyPair> began_;
  Buffer<BodyPair> ended_;
  Buffer<BodyPair> on_the_way_;
  std::size_t untracked_touches_ = 0;
};

}  // namespace graze::detail
