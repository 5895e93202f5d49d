#pragma once

#include <atomic>
#include <vector>

#include "queries/centre_search.hpp"
#include "queries/region.hpp"

namespace graze::detail {

/// World::query_circles. The circles are asked about on any threads, and their answers are then
/// copied out in the caller's order.
class CircleMatcher {
 public:
  CircleMatcher(const Team& team, std::size_t max_matches)
      : team_(team), max_matches_(std::min<std::size_t>(max_matches, UINT32_MAX)) {}

  /// Replaces `matches`, in order of query and then of index. The circles must be valid.
  void match(const Targets& targets, const CircleView& circles, std::vector<Match>& matches);
  /// The same without an index. Returns false, and leaves `matches` alone, if that does not pay.
  bool try_match(const Targets& targets, CentreJoin& join, const CircleView& circles,
                 std::vector<Match>& matches);

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Query {
    Circle circle;
    /// Its place in the caller's batch.
    std::uint32_t number;
  };

  /// Where the bodies that a query found lie in `bodies_`.
  struct Answer {
    std::uint32_t first;
    std::uint32_t count;
  };

  /// Each worker's own list fills a cache line, so that no two write to the same one.
  struct alignas(64) Scratch {
    Buffer<std::uint32_t> bodies;
  };

  template <class Search>
  bool search_until_all_fit(Search search);
  template <class NumberOf>
  void hand_in(std::span<const std::uint32_t> found, std::span<const std::uint32_t> counts,
               NumberOf number_of);
  void answer(const Targets& targets, Range queries, Buffer<std::uint32_t>& found);
  void write_matches(const Targets& targets, std::vector<Match>& matches);

  const Team& team_;
  std::size_t max_matches_;
  Buffer<Query> queries_;
  /// In the caller's order.
  Buffer<Answer> answers_;
  Buffer<std::uint32_t> bodies_;
  std::atomic<std::size_t> match_count_ = 0;
  std::vector<Scratch> scratch_;
  /// Where each band starts among the queries, and later each task among the matches.
  Buffer<std::uint32_t> task_starts_;
};

}  // namespace graze::detail
