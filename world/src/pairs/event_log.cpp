#include "pairs/event_log.hpp"

#include <algorithm>

#include "collide/overlap.hpp"
#include "pair_key.hpp"
#include "pairs/touching_pairs.hpp"

namespace graze::detail {
namespace {

std::uint64_t generations_of(const BodyPair& pair) {
  return std::uint64_t{pair.a.generation} << 32U | pair.b.generation;
}

void set_indices(BodyPair& ids, Pair pair) {
  ids.a.index = pair.a;
  ids.b.index = pair.b;
}

/// Merges one ordered list into another that has room for it, from the back.
template <class T, class IsBefore>
void merge_into(Buffer<T>& items, const Buffer<T>& more, IsBefore is_before) {
  std::size_t old_count = items.size();
  std::size_t new_count = more.size();
  items.resize(old_count + new_count);
  while (new_count != 0) {
    T& last = items[old_count + new_count - 1];
    const bool takes_old = old_count != 0 && is_before(more[new_count - 1], items[old_count - 1]);
    last = takes_old ? items[--old_count] : more[--new_count];
  }
}

bool has_lower_key(Pair p, Pair q) { return key_of(p) < key_of(q); }

/// Looks up pairs in an ordered list. They must be asked for in order too.
class PairLookup {
 public:
  explicit PairLookup(const PairSnapshot& list) : list_(list), next_(list.pairs.begin()) {}

  bool has(const BodyPair& ids) {
    const Pair pair{ids.a.index, ids.b.index};
    while (next_ != list_.pairs.end() && has_lower_key(*next_, pair)) ++next_;
    return next_ != list_.pairs.end() && *next_ == pair &&
           generations_of(list_.ids_of(pair)) == generations_of(ids);
  }

 private:
  const PairSnapshot& list_;
  const Pair* next_;
};

/// The gap within which a held pair still touches: a thousandth of the thinner moving body, and
/// some tens of float32 steps at the place where they meet.
float slop_between(const Box& a, bool a_moves, const Box& b, bool b_moves) {
  const auto thickness = [](const Box& box, bool moves) {
    const float least = std::min(box.max_x - box.min_x, box.max_y - box.min_y);
    return moves && least > 0 ? least : INFINITY;
  };
  const auto reach = [](const Box& box) {
    return std::max({-box.min_x, -box.min_y, box.max_x, box.max_y});
  };
  const float thinner = std::min(thickness(a, a_moves), thickness(b, b_moves));
  return (std::isinf(thinner) ? 0 : thinner * 0x1p-10F) + std::min(reach(a), reach(b)) * 0x1p-17F;
}

bool are_within(const KernelTable& kernels, const PlacedShape& a, const PlacedShape& b, float gap) {
  if (a.is_circle()) return overlap(kernels, Circle{a.radius + gap, a.circle().centre}, b);
  if (b.is_circle()) return overlap(kernels, Circle{b.radius + gap, b.circle().centre}, a);
  OutlineScratch scratch;
  Outline outline = a.outline(kernels, scratch);
  outline.radius += gap;
  outline.bounds = grown(outline.bounds, gap);
  return overlap(kernels, outline, b);
}

/// Whether two bodies would be a pair if they touched, and are within the slop of touching.
bool are_close(const Scene& scene, Pair pair) {
  const BodyStore& bodies = scene.bodies;
  const auto [a, b] = pair;
  const bool a_moves = bodies.roles[a] == Role::moving_body;
  const bool b_moves = bodies.roles[b] == Role::moving_body;
  if (!bodies.is_enabled(a) || !bodies.is_enabled(b) || !(a_moves || b_moves)) return false;
  if (!bodies.can_pair(a, b) || !bodies.raises_events(a, b)) return false;

  BodyIndex& index = scene.index;
  index.place(only_group(index.group_of(a)) | only_group(index.group_of(b)));
  const Box box_a = index.box_of(a);
  const Box box_b = index.box_of(b);
  const float slop = slop_between(box_a, a_moves, box_b, b_moves);
  if (!overlap(grown(box_a, slop), box_b)) return false;
  if (!scene.is_active(box_a) || !scene.is_active(box_b)) return false;
  const PlacedBodies placed = index.placed();
  if (placed.forms[a] == Form::box && placed.forms[b] == Form::box) return true;
  return are_within(scene.context.kernels, placed[a], placed[b], slop);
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

void EventLog::note_touches(std::span<const Pair> pairs) {
  const BodyStore& bodies = scene_.bodies;
  if (pairs.empty() || !bodies.any_raises_events()) return;
  touches_.reserve(pairs.size());
  touches_.start_batch(pairs.size());
  Buffer<BodyPair>& recent = touches_.contents.recent;
  BodyPair* next = recent.end();
  for (const auto [a, b] : pairs) {
    *next = {bodies.id_of(std::min(a, b)), bodies.id_of(std::max(a, b))};
    next += bodies.raises_events(a, b) ? 1 : 0;
  }
  recent.resize(static_cast<std::size_t>(next - recent.begin()));
}

Events EventLog::update(const PairList& touching) {
  const BodyStore& bodies = scene_.bodies;
  current_.take(touching, bodies);
  if (!bodies.all_raise_events()) {
    keep_pairs(current_.pairs, [&](Pair pair) { return bodies.raises_events(pair.a, pair.b); });
  }
  current_.pairs.sort();
  touches_.sort();
  hold_close_pairs();
  list_passing_touches();
  // With room for the worst case, nothing below can fail, and a steady frame allocates nothing.
  began_.reset(current_.pairs.size() + passing_.size());
  ended_.reset(previous_.pairs.size() + passing_.size());
  compare_with_previous(additions_seen_ != bodies.additions());
  merge_into(began_, passing_, comes_before);
  merge_into(ended_, passing_, comes_before);
  std::swap(previous_, current_);
  held_.swap(held_now_);
  additions_seen_ = bodies.additions();
  const bool overflowed = touches_.contents.overflowed;
  touches_.mark_read();
  return {.began = {began_.data(), began_.size()},
          .ended = {ended_.data(), ended_.size()},
          .overflowed = overflowed};
}

/// Of the pairs that were held or have been noted since, those that are close join `current_`.
void EventLog::hold_close_pairs() {
  const BodyStore& bodies = scene_.bodies;
  held_now_.clear();
  for (const Pair pair : held_) {
    const BodyPair ids = previous_.ids_of(pair);
    if (bodies.contains(ids.a) && bodies.contains(ids.b)) held_now_.push_back(pair);
  }
  merge_into(held_now_, storage_of(touches_.live), has_lower_key);

  close_.clear();
  PairLookup in_current(current_);
  std::size_t kept = 0;
  Pair last{0, 0};
  for (const Pair pair : held_now_) {
    if (std::exchange(last, pair) == pair) continue;
    if (!in_current.has({bodies.id_of(pair.a), bodies.id_of(pair.b)})) {
      if (!are_close(scene_, pair)) continue;
      close_.push_back(pair);
    }
    held_now_[kept++] = pair;
  }
  held_now_.resize(kept);
  for (const auto [a, b] : close_) {
    current_.generations[a] = bodies.generations[a];
    current_.generations[b] = bodies.generations[b];
  }
  merge_into(storage_of(current_.pairs), close_, has_lower_key);
}

/// A pair that touched on the way, but at neither call, both began and ended.
void EventLog::list_passing_touches() {
  passing_.clear();
  for (const auto [a, b] : touches_.live) {
    passing_.push_back({scene_.bodies.id_of(a), scene_.bodies.id_of(b)});
  }
  merge_into(passing_, touches_.stale, comes_before);
  PairLookup in_previous(previous_);
  PairLookup in_current(current_);
  std::size_t kept = 0;
  for (const BodyPair pair : passing_) {
    if (!in_previous.has(pair) && !in_current.has(pair)) passing_[kept++] = pair;
  }
  passing_.resize(kept);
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

EventLog::Saved EventLog::save() const {
  Saved saved{.touching = {}, .held = held_, .touches = touches_.contents};
  if (!previous_.pairs.empty()) saved.touching.reserve(previous_.pairs.size());
  for (const Pair pair : previous_.pairs) saved.touching.push_back(previous_.ids_of(pair));
  return saved;
}

void EventLog::prepare_restore(const Saved& saved, std::size_t slots) {
  if (saved.touching.size() != 0) extend(previous_.generations, slots);
  storage_of(previous_.pairs).reserve(saved.touching.size());
  held_.reserve(saved.held.size());
  touches_.contents.older.reserve(saved.touches.older.size());
  touches_.contents.recent.reserve(saved.touches.recent.size());
}

void EventLog::restore(const Saved& saved) {
  storage_of(previous_.pairs).clear();
  for (const BodyPair pair : saved.touching) previous_.push_back(pair);
  held_.assign(saved.held);
  touches_.assign(saved.touches);
  additions_seen_ = UINT64_MAX;
}

void EventLog::adopt_output(EventLog& other) {
  began_.swap(other.began_);
  ended_.swap(other.ended_);
}

std::size_t EventLog::bytes() const {
  return bytes_of(touches_, previous_, current_, held_, held_now_, close_, passing_, began_,
                  ended_);
}

}  // namespace graze::detail
