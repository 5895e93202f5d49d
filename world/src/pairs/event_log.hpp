#pragma once

#include "bodies/scene.hpp"
#include "pairs/pair_snapshot.hpp"
#include "pairs/touch_log.hpp"

namespace graze::detail {

/// World::events: it compares the pairs that touch with those that touched at the last call.
///
/// A step or a move leaves the bodies that it brings together a hair apart. So a pair that is noted
/// here is *held*: it counts as touching for as long as its gap stays within a slop.
class EventLog {
 public:
  /// What a snapshot keeps. The first two lists are in canonical order.
  struct Saved {
    /// The pairs that counted as touching at the last call, and which of them are held.
    Buffer<BodyPair> touching;
    Buffer<Pair> held;
    TouchLog::Contents touches;
  };

  explicit EventLog(const Scene& scene) : scene_(scene), touches_(scene.bodies) {}

  /// Notes that two bodies touched during a step or a move. They may come in either order. A pair
  /// that raises no events is passed over.
  void note_touch(BodyId a, BodyId b) {
    if (!scene_.bodies.raises_events(a.index, b.index)) return;
    touches_.start_batch(1);
    touches_.add(a.index < b.index ? BodyPair{a, b} : BodyPair{b, a});
  }
  /// After this, one call of `note_touches` with up to so many pairs cannot fail.
  void reserve_touches(std::size_t count) {
    if (scene_.bodies.any_raises_events()) touches_.reserve(count);
  }
  /// The same as `note_touch`, for all the pairs of a step or a batch of moves.
  void note_touches(std::span<const Pair> pairs);

  /// If it throws, the next call reports what this one would have.
  Events update(const PairList& touching);

  [[nodiscard]] Saved save() const;
  /// Does all of a restore that can fail, and changes nothing that can be seen.
  void prepare_restore(const Saved& saved, std::size_t slots);
  void restore(const Saved& saved);
  /// Takes over the lists that another log last returned, so that they outlast it.
  void adopt_output(EventLog& other);

  [[nodiscard]] std::size_t bytes() const;

 private:
  void hold_close_pairs();
  void list_passing_touches();
  void compare_with_previous(bool may_reuse_indices);

  const Scene& scene_;
  TouchLog touches_;
  std::uint64_t additions_seen_ = 0;
  // All of these are in canonical order.
  PairSnapshot previous_;
  PairSnapshot current_;
  Buffer<Pair> held_;
  Buffer<Pair> held_now_;
  /// The held pairs that do not touch exactly.
  Buffer<Pair> close_;
  Buffer<BodyPair> passing_;
  Buffer<BodyPair> began_;
  Buffer<BodyPair> ended_;
};

}  // namespace graze::detail
