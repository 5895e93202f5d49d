#pragma once

#include "bodies/scene.hpp"
#include "spatial/broadphase/pair_finder.hpp"

namespace graze::detail {

/// The pairs of bodies that touch. They are kept from call to call: a pair of bodies that did not
/// change is still a pair, and only the bodies that did change are searched for.
class TouchingPairs {
 public:
  /// The pairs are in no order, and last until the next call. Adds its times to `phases`.
  const PairList& update(const Scene& scene, PairFinder& finder, Stats& phases);

  [[nodiscard]] std::size_t bytes() const;

 private:
  /// How each group is to be searched.
  struct Plan {
    /// Groups that are searched whole.
    GroupSet fresh = 0;
    /// Groups of which only the changed members are searched.
    GroupSet changed = 0;
    /// Groups that are not searched whole, but that the others may meet.
    GroupSet settled = 0;
    std::array<std::size_t, max_groups + 1> changed_counts{};
  };

  static Plan make_plan(const Scene& scene, bool keeps_nothing);
  void drop_stale_pairs(const Scene& scene, GroupSet fresh);
  void find_candidates(const Scene& scene, const Plan& plan, PairFinder& finder);
  void add_fresh_groups(const Scene& scene, GroupSet fresh, BoxGroups& groups);
  void add_changed_bodies(const Scene& scene, const Plan& plan, BoxGroups& groups);
  void test_candidates_into(const Scene& scene, bool only_centred_circles, PairList& pairs);

  PairList pairs_;
  PairList candidates_;
  PairList new_pairs_;
  PairCollector collector_;
  BoxBuffers active_boxes_;
  BoxBuffers changed_boxes_;
};

/// Drops the pairs that fail a test, and keeps the order of the rest.
template <class Keep>
void keep_pairs(PairList& list, Keep keep) {
  Buffer<Pair>& pairs = storage_of(list);
  Pair* next = pairs.data();
  for (const Pair pair : pairs) {
    *next = pair;
    next += keep(pair) ? 1 : 0;
  }
  if (!list.empty()) pairs.resize(static_cast<std::size_t>(next - pairs.data()));
}

}  // namespace graze::detail
