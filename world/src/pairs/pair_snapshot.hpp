#pragma once

#include "bodies/body_store.hpp"

namespace graze::detail {

/// Some pairs, and the ids that their bodies had at the time. The view that `collide()` returns
/// points to one, so that a loop over it may add and remove bodies, or make other calls.
class PairSnapshot {
 public:
  void take(const PairList& touching, const BodyStore& bodies) {
    Buffer<Pair>& copy = storage_of(pairs);
    copy.reset(touching.size());
    std::copy(touching.begin(), touching.end(), copy.begin());

    // A body's generation changes only when one is added. Then the cheaper of two ways is taken.
    if (additions_seen_ == bodies.additions()) return;
    generations.resize(bodies.slot_count());
    if (16 * pairs.size() < bodies.slot_count()) {
      for (const auto [a, b] : pairs) {
        generations[a] = bodies.generations[a];
        generations[b] = bodies.generations[b];
      }
    } else {
      std::copy(bodies.generations.begin(), bodies.generations.end(), generations.begin());
      additions_seen_ = bodies.additions();
    }
  }

  /// Adds a pair, for which there must be room in both lists.
  void push_back(BodyPair ids) {
    storage_of(pairs).push_back({ids.a.index, ids.b.index});
    generations[ids.a.index] = ids.a.generation;
    generations[ids.b.index] = ids.b.generation;
    additions_seen_ = UINT64_MAX;
  }

  [[nodiscard]] BodyPair ids_of(Pair pair) const {
    return {.a = {pair.a, generations[pair.a]}, .b = {pair.b, generations[pair.b]}};
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_held(pairs) + generations.bytes(); }

  PairList pairs;
  /// By body. Only those of the bodies in the pairs are sure to be set.
  Buffer<std::uint32_t> generations;

 private:
  std::uint64_t additions_seen_ = 0;
};

}  // namespace graze::detail
