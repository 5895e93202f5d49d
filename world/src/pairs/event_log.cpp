#include "pairs/event_log.hpp"

#include <algorithm>

#include "pair_key.hpp"

namespace graze::detail {
namespace {

std::uint64_t indices_of(const BodyPair& pair) { return key_of({pair.a.index, pair.b.index}); }

std::uint64_t generations_of(const BodyPair& pair) {
  return std::uint64_t{pair.a.generation} << 32U | pair.b.generation;
}

void set_indices(BodyPair& ids, Pair pair) {
  ids.a.index = pair.a;
  ids.b.index = pair.b;
}

/// The canonical order, with an older body before one that has taken over its index.
bool comes_before(const BodyPair& p, const BodyPair& q) {
  if (indices_of(p) != indices_of(q)) return indices_of(p) < indices_of(q);
  return generations_of(p) < generations_of(q);
}

bool is_same_pair(const BodyPair& p, const BodyPair& q) { return p.a == q.a && p.b == q.b; }

void sort_without_repeats(Buffer<BodyPair>& pairs) {
  if (pairs.size() == 0) return;
  std::sort(pairs.begin(), pairs.end(),
            [](const BodyPair& p, const BodyPair& q) { return comes_before(p, q); });
  const BodyPair* const end = std::unique(pairs.begin(), pairs.end(), is_same_pair);
  pairs.resize(static_cast<std::size_t>(end - pairs.begin()));
}

/// Merges one ordered list into another that has room for it, from the back.
void merge_into(Buffer<BodyPair>& pairs, std::span<const BodyPair> more) {
  std::size_t old_count = pairs.size();
  std::size_t new_count = more.size();
  pairs.resize(old_count + new_count);
  while (new_count != 0) {
    BodyPair& last = pairs[old_count + new_count - 1];
    const bool takes_old =
        old_count != 0 && comes_before(more[new_count - 1], pairs[old_count - 1]);
    last = takes_old ? pairs[--old_count] : more[--new_count];
  }
}

/// A place in an ordered list. It reads one pair ahead, into the list's slack at the end, so that
/// a step need not wait for a load.
class PairCursor {
 public:
  explicit PairCursor(const PairList& list)
      : at_(list.begin()), end_(list.end()), key_(list.empty() ? 0 : key_of(list[0])) {}

  [[nodiscard]] bool is_done() const { return at_ == end_; }
  [[nodiscard]] Pair pair() const { return *at_; }

  /// 1 or 0. The sign of a difference stands for a comparison, which GCC would make a branch.
  [[nodiscard]] std::size_t is_before(const PairCursor& other) const {
    return (key_ - other.key_) >> 63U;
  }
  /// By 1 or 0.
  void advance(std::size_t step) {
    const std::uint64_t all_if_moving = 0 - std::uint64_t{step};
    key_ = (key_of(at_[1]) & all_if_moving) | (key_ & ~all_if_moving);
    at_ += step;
  }

 private:
  const Pair* at_;
  const Pair* end_;
  std::uint64_t key_;
};

/// Merges two ordered lists, and writes the indices of the pairs that only one has, or that both
/// have and that pass `is_replaced`. The outputs must have room for all. Which list goes on is a
/// coin toss, so no branch depends on it: each step writes both pairs, and may keep them.
template <class IsReplaced>
void list_differences(PairCursor was, PairCursor is, IsReplaced is_replaced,
                      Buffer<BodyPair>& only_old, Buffer<BodyPair>& only_new) {
  BodyPair* ended = only_old.data();
  BodyPair* began = only_new.data();
  while (!was.is_done() && !is.is_done()) {
    const std::size_t old_is_first = was.is_before(is);
    const std::size_t new_is_first = is.is_before(was);
    const std::size_t keeps_both =
        std::size_t{is_replaced(was.pair(), is.pair())} & ~(old_is_first | new_is_first);
    set_indices(*ended, was.pair());
    set_indices(*began, is.pair());
    ended += old_is_first | keeps_both;
    began += new_is_first | keeps_both;
    was.advance(1 - new_is_first);
    is.advance(1 - old_is_first);
  }
  for (; !was.is_done(); was.advance(1)) set_indices(*ended++, was.pair());
  for (; !is.is_done(); is.advance(1)) set_indices(*began++, is.pair());
  only_old.resize(static_cast<std::size_t>(ended - only_old.data()));
  only_new.resize(static_cast<std::size_t>(began - only_new.data()));
}

}  // namespace

void EventLog::note_touch(BodyId a, BodyId b) {
  const BodyPair pair = a.index < b.index ? BodyPair{a, b} : BodyPair{b, a};
  if (!is_tracking_) {
    on_the_way_.reserve(touches_kept_untracked);
    on_the_way_[untracked_touches_++ % touches_kept_untracked] = pair;
    on_the_way_.resize(std::min(untracked_touches_, touches_kept_untracked));
    return;
  }
  // A body that rests on a floor touches it at every move, so repeats go before the list grows.
  if (on_the_way_.size() == on_the_way_.capacity()) {
    sort_without_repeats(on_the_way_);
    on_the_way_.reserve(2 * on_the_way_.size());
  }
  on_the_way_.push_back(pair);
}

Events EventLog::update(const PairList& touching, const BodyStore& bodies) {
  current_.take(touching, bodies);
  current_.pairs.sort();
  // With room for the worst case, nothing below can fail, and a steady frame allocates nothing.
  began_.reset(current_.pairs.size() + on_the_way_.size());
  ended_.reset(previous_.pairs.size() + on_the_way_.size());
  compare_with_previous(additions_seen_ != bodies.additions());
  add_passing_touches();
  std::swap(previous_, current_);
  additions_seen_ = bodies.additions();
  is_tracking_ = true;
  return {.began = {began_.data(), began_.size()}, .ended = {ended_.data(), ended_.size()}};
}

/// Generations are looked up only for the pairs that differ, unless a new body may have taken over
/// an index.
void EventLog::compare_with_previous(bool may_reuse_indices) {
  const auto is_replaced = [&](Pair was, Pair is) {
    return generations_of(previous_.ids_of(was)) != generations_of(current_.ids_of(is));
  };
  const PairCursor old_pairs(previous_.pairs);
  const PairCursor new_pairs(current_.pairs);
  if (may_reuse_indices) {
    list_differences(old_pairs, new_pairs, is_replaced, ended_, began_);
  } else {
    list_differences(
        old_pairs, new_pairs, [](Pair, Pair) { return false; }, ended_, began_);
  }
  for (BodyPair& pair : ended_) pair = previous_.ids_of({pair.a.index, pair.b.index});
  for (BodyPair& pair : began_) pair = current_.ids_of({pair.a.index, pair.b.index});
}

/// A pair that touched on the way, but at neither call, both began and ended.
void EventLog::add_passing_touches() {
  sort_without_repeats(on_the_way_);
  const auto holds = [](const PairSnapshot& snapshot, const Pair*& next, const BodyPair& pair) {
    const Pair* const end = snapshot.pairs.end();
    while (next != end && key_of(*next) < indices_of(pair)) ++next;
    return next != end && is_same_pair(snapshot.ids_of(*next), pair);
  };
  const Pair* in_previous = previous_.pairs.begin();
  const Pair* in_current = current_.pairs.begin();
  std::size_t passing = 0;
  for (const BodyPair pair : on_the_way_) {
    if (holds(previous_, in_previous, pair) || holds(current_, in_current, pair)) continue;
    on_the_way_[passing++] = pair;
  }
  merge_into(began_, {on_the_way_.data(), passing});
  merge_into(ended_, {on_the_way_.data(), passing});
  on_the_way_.clear();
}

std::size_t EventLog::bytes() const {
  return bytes_of(previous_, current_, began_, ended_, on_the_way_);
}

}  // namespace graze::detail
