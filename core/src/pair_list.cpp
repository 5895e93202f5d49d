#include "graze/pair_list.hpp"
#include "counting_sort.hpp"
#include "pair_key.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace graze {
namespace {

using detail::key_of;

/// Below this, clearing the counters of a radix sort takes longer than comparing.
constexpr std::size_t least_for_radix_sort = 100;

/// A pass writes to this many places at once, which the first-level cache can just follow.
constexpr unsigned max_digit_bits = 10;

/// One stable counting sort, by some bits of `a`.
void sort_by_digit(const Pair* from, std::size_t count, unsigned shift, unsigned bits, Pair* to) {
  std::array<std::uint32_t, 1U << max_digit_bits> starts;
  const std::uint32_t mask = (1U << bits) - 1;
  std::fill_n(starts.begin(), mask + 1, 0);
  const auto digit_of = [=](std::size_t i) { return from[i].a >> shift & mask; };
  // The hardware cannot foresee the scattered writes, so their memory is fetched in order now.
  const auto prefetching_digit_of = [=](std::size_t i) {
    GRAZE_PREFETCH_FOR_WRITE(to + i);
    return digit_of(i);
  };
  detail::count_by_key(count, prefetching_digit_of, starts.data());
  detail::counts_to_starts(starts.data(), mask + 1);
  detail::deal_by_key(count, digit_of, starts.data(),
                      [=](std::size_t i, std::uint32_t place) { to[place] = from[i]; });
}

/// Finishes pairs that are in order of `a`. A body has few pairs as a rule, so this is an insertion
/// sort, which hands the long run of a large body to a general one.
void sort_runs(Pair* pairs, std::size_t count) {
  constexpr std::size_t long_run = 16;
  for (std::size_t i = 1; i < count; ++i) {
    const Pair pair = pairs[i];
    if (key_of(pairs[i - 1]) <= key_of(pair)) continue;
    if (i >= long_run && pairs[i - long_run].a == pair.a) {
      const auto run =
          std::equal_range(pairs, pairs + count, pair, [](Pair p, Pair q) { return p.a < q.a; });
      std::sort(run.first, run.second, [](Pair p, Pair q) { return p.b < q.b; });
      continue;
    }
    std::size_t place = i;
    for (; place > 0 && key_of(pairs[place - 1]) > key_of(pair); --place)
      pairs[place] = pairs[place - 1];
    pairs[place] = pair;
  }
}

}  // namespace

// A least-significant-digit radix sort, over only as many bits of `a` as the indices have.
void PairList::sort() {
  const std::size_t count = size();
  if (count < least_for_radix_sort || count > UINT32_MAX) {
    return std::sort(pairs_.begin(), pairs_.end());
  }
  spare_.reserve(pairs_.capacity());
  std::uint32_t used_bits = 1;
  for (const Pair pair : pairs_) used_bits |= pair.a;
  const auto index_bits = static_cast<unsigned>(std::bit_width(used_bits));
  const unsigned passes = (index_bits + max_digit_bits - 1) / max_digit_bits;
  const unsigned digit_bits = (index_bits + passes - 1) / passes;

  Pair* from = pairs_.data();
  Pair* to = spare_.data();
  for (unsigned pass = 0; pass < passes; ++pass) {
    sort_by_digit(from, count, pass * digit_bits, digit_bits, to);
    std::swap(from, to);
  }
  // The pairs end where they began, since callers may hold pointers to them.
  if (from != pairs_.data()) std::copy_n(from, count, pairs_.data());
  sort_runs(pairs_.data(), count);
}

}  // namespace graze
