#include "pairs/touch_log.hpp"

#include <algorithm>
#include <tuple>

namespace graze::detail {
namespace {

/// Dropping repeats takes a sort. A game that has never read its events is given only so many.
constexpr std::uint32_t most_early_tidyings = 8;

/// Nor is such a game made to sort a list of this length, or to hold two of them.
constexpr std::size_t long_unread_list = 32768;

template <class T, class IsSame>
void drop_repeats(Buffer<T>& sorted, IsSame is_same) {
  if (sorted.size() == 0) return;
  sorted.resize(static_cast<std::size_t>(std::unique(sorted.begin(), sorted.end(), is_same) -
                                         sorted.begin()));
}

}  // namespace

bool comes_before(const BodyPair& p, const BodyPair& q) {
  return std::tie(p.a.index, p.b.index, p.a.generation, p.b.generation) <
         std::tie(q.a.index, q.b.index, q.a.generation, q.b.generation);
}

bool TouchLog::drops_repeats() const {
  return contents.was_read || (contents.early_tidyings < most_early_tidyings &&
                               contents.recent.size() < long_unread_list);
}

bool TouchLog::gives_way_to(std::size_t batch) const {
  return !contents.was_read && contents.recent.size() >= long_unread_list &&
         batch >= limit_until_read;
}

void TouchLog::reserve(std::size_t more) {
  const std::size_t size = contents.recent.size();
  if (size < contents.tidy_at) return contents.recent.reserve(size + more);
  if (gives_way_to(more)) {
    contents.recent.reserve(more);
    // The batch may turn out shorter.
    return contents.older.reserve(limit_until_read);
  }
  contents.older.reserve(more);
  if (!drops_repeats()) return;
  contents.recent.reserve(size + more);
  stale.reserve(size);
  reserve_for_sorting(live, size);
}

void TouchLog::sort() { sort({&contents.older, &contents.recent}); }

void TouchLog::sort(std::initializer_list<const Buffer<BodyPair>*> lists) {
  Buffer<Pair>& indices = storage_of(live);
  indices.clear();
  stale.clear();
  for (const Buffer<BodyPair>* list : lists) {
    for (const BodyPair& pair : *list) {
      if (bodies_.contains(pair.a) && bodies_.contains(pair.b)) {
        indices.push_back({pair.a.index, pair.b.index});
      } else {
        stale.push_back(pair);
      }
    }
  }
  live.sort();
  drop_repeats(indices, std::equal_to{});
  std::sort(stale.begin(), stale.end(), comes_before);
  drop_repeats(stale,
               [](const BodyPair& p, const BodyPair& q) { return p.a == q.a && p.b == q.b; });
}

/// A body that rests on a floor touches it at every move, so repeats go before anything else does.
void TouchLog::tidy(std::size_t batch) {
  Buffer<BodyPair>& recent = contents.recent;
  if (gives_way_to(batch)) {
    contents.overflowed = true;
    contents.older.clear();
    recent.clear();
  } else if (drops_repeats()) {
    sort({&recent});
    recent.assign(stale);
    for (const auto [a, b] : live) recent.push_back({bodies_.id_of(a), bodies_.id_of(b)});
    if (!contents.was_read) ++contents.early_tidyings;
  }
  if (recent.size() >= (contents.was_read ? limit_once_read : limit_until_read)) {
    contents.overflowed = contents.overflowed || contents.older.size() != 0;
    contents.older.swap(recent);
    recent.clear();
  }
  const auto kept = static_cast<std::uint32_t>(recent.size());
  contents.tidy_at = limit_until_read + (drops_repeats() ? 2 * kept : 0);
}

void TouchLog::assign(const Contents& other) {
  contents.older.assign(other.older);
  contents.recent.assign(other.recent);
  contents.tidy_at = other.tidy_at;
  contents.early_tidyings = other.early_tidyings;
  contents.was_read = other.was_read;
  contents.overflowed = other.overflowed;
}

void TouchLog::mark_read() {
  contents.older.clear();
  contents.recent.clear();
  contents.tidy_at = limit_once_read;
  contents.was_read = true;
  contents.overflowed = false;
}

}  // namespace graze::detail
