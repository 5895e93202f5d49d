#pragma once

#include <bit>
#include <vector>

#include "graze/pair_list.hpp"
#include "runtime/deal.hpp"

namespace graze::detail {

/// Sorts a long list of pairs on threads. It deals them by ranges of `a`, and sorts each range in
/// the cache.
class PairSorter {
 public:
  /// `id_count` is one more than the largest index.
  void sort(const Team& team, PairList& list, std::size_t id_count) {
    constexpr std::size_t pairs_per_worker = 16384;
    if (list.size() < 2 * pairs_per_worker) return list.sort();
    // A range of 1,024 indices takes one pass, and more ranges than 256 are slow to deal into.
    const unsigned shift = std::max(18U, static_cast<unsigned>(std::bit_width(id_count))) - 8;
    const std::size_t ranges = (id_count >> shift) + 1;
    Pair* const pairs = storage_of(list).data();
    dealt_.reset(list.size());
    const auto put = [=, dealt = dealt_.data()](std::size_t i, std::uint32_t place) {
      GRAZE_PREFETCH_FOR_WRITE(dealt + place + 16);
      dealt[place] = pairs[i];
    };
    deal(
        team, list.size(), ranges, [=](std::size_t i) { return pairs[i].a >> shift; }, put,
        starts_);

    // Each share keeps its own list, so that how far it has grown does not depend on chance.
    const std::size_t shares = team.workers_for(list.size(), pairs_per_worker);
    if (lists_.size() < shares) lists_.resize(shares);
    team.for_each(shares, shares, [&](std::size_t share, std::size_t /*worker*/) {
      Buffer<Pair>& own = storage_of(lists_[share]);
      for (std::size_t range = share; range < ranges; range += shares) {
        const auto first = static_cast<std::uint32_t>(range << shift);
        own.reset(starts_[range + 1] - starts_[range]);
        std::transform(&dealt_[starts_[range]], &dealt_[starts_[range + 1]], own.begin(),
                       [=](Pair pair) {
                         return Pair{pair.a - first, pair.b};
                       });
        lists_[share].sort();
        std::transform(own.begin(), own.end(), pairs + starts_[range], [=](Pair pair) {
          return Pair{pair.a + first, pair.b};
        });
      }
    });
  }

  [[nodiscard]] std::size_t bytes() const {
    std::size_t bytes = bytes_of(dealt_, starts_);
    for (const PairList& list : lists_) bytes += bytes_held(list);
    return bytes;
  }

 private:
  Buffer<Pair> dealt_;
  Buffer<std::uint32_t> starts_;
  std::vector<PairList> lists_;
};

}  // namespace graze::detail
