#pragma once

#include "bodies/body_store.hpp"

namespace graze::detail {

/// The order of events, with an older body before one that has taken over its index.
bool comes_before(const BodyPair& p, const BodyPair& q);

/// The pairs that touched during steps and moves since events were last read. It is bounded: the
/// touches fill one list, and when that is full it takes the place of the list before it.
class TouchLog {
 public:
  /// How many touches make a list full, before and after events are first read. A game with no use
  /// for events should pay next to nothing.
  static constexpr std::uint32_t limit_until_read = 4096;
  static constexpr std::uint32_t limit_once_read = 65536;

  /// All that a snapshot needs. Nothing depends on the order of the lists, or on their capacity.
  struct Contents {
    Buffer<BodyPair> older;
    Buffer<BodyPair> recent;
    /// The length of `recent` at which it is next tidied.
    std::uint32_t tidy_at = limit_until_read;
    /// How often it has been tidied before the first reading.
    std::uint32_t early_tidyings = 0;
    bool was_read = false;
    bool overflowed = false;
  };

  explicit TouchLog(const BodyStore& bodies) : bodies_(bodies) {}

  /// After this, adding so many touches cannot fail. It changes nothing that can be seen.
  void reserve(std::size_t more);
  /// Comes before each batch of touches, which is then kept or dropped as a whole.
  void start_batch(std::size_t count) {
    if (contents.recent.size() >= contents.tidy_at) tidy(count);
  }
  void add(BodyPair pair) { contents.recent.push_back(pair); }

  /// Puts each touch once into `live` or `stale`, and changes nothing else.
  void sort();
  void mark_read();
  /// It cannot fail if the lists have room.
  void assign(const Contents& other);

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(contents.older, contents.recent, stale) + bytes_held(live);
  }

  Contents contents;
  /// In canonical order: the pairs of bodies that are both still there, and the other pairs.
  PairList live;
  Buffer<BodyPair> stale;

 private:
  [[nodiscard]] bool drops_repeats() const;
  [[nodiscard]] bool gives_way_to(std::size_t batch) const;
  void sort(std::initializer_list<const Buffer<BodyPair>*> lists);
  void tidy(std::size_t batch);

  const BodyStore& bodies_;
};

}  // namespace graze::detail
