#pragma once

#include <atomic>
#include <vector>

#include "graze/pair_list.hpp"
#include "lanes/kernel_data.hpp"
#include "spatial/index/layers.hpp"

namespace graze::detail {

/// Which of the pairs that a search finds are kept. The columns are by id, and may be null.
struct PairFilter {
  /// Only pairs whose layers meet are kept.
  const Layers* layers = nullptr;
  /// Marks the items of an index that are among its queries too. Such an item finds itself, and two
  /// of them find each other twice; those repeats are dropped.
  const std::uint8_t* is_query = nullptr;
  /// Two items with the same root are of one family, and do not pair.
  const Buffer<std::uint32_t>* roots = nullptr;
  friend bool operator==(const PairFilter&, const PairFilter&) = default;
};

/// Carries pairs from the workers' sinks into a PairList. A full sink claims its stretch of the
/// list with one atomic addition, so there is no merge at the end.
class PairCollector {
 public:
  /// Runs `search`, which fills the sinks. Pairs that do not fit the list are only counted; then
  /// the list grows and the search runs again. So nothing is allocated in between, and a search
  /// that passes the limit throws without having used the memory. A throw leaves the list empty.
  /// `known` pairs were found earlier, and count toward `max_pairs`.
  template <class Body>
  void collect(PairList& list, std::size_t max_pairs, std::size_t known, Body search) {
    do {
      begin(list, max_pairs, known);
      search();
    } while (!finish());
  }

  /// Applies to the pairs that are found from here on.
  void filter_by(PairFilter filter);

  /// Makes sure that so many workers have a sink.
  void open(std::size_t workers);
  [[nodiscard]] PairSink& sink(std::size_t worker) { return sinks_[worker].sink; }

  /// Empties the sinks, and returns the number of pairs so far.
  std::size_t checkpoint();
  /// Forgets the pairs that were found since a checkpoint.
  void roll_back(std::size_t checkpoint);
  /// The pairs so far, without those that are still in the sinks. Workers may call it.
  [[nodiscard]] std::size_t found() const { return found_.load(std::memory_order_relaxed); }

  [[nodiscard]] std::uint64_t tests() const;
  [[nodiscard]] std::size_t bytes() const { return sinks_.capacity() * sizeof(OwnLines); }

 private:
  struct alignas(64) OwnLines {
    PairSink sink;
  };

  void begin(PairList& list, std::size_t max_pairs, std::size_t known);
  /// Whether all pairs fitted.
  bool finish();
  void drain(PairSink& sink);

  std::vector<OwnLines> sinks_;
  Buffer<Pair>* list_ = nullptr;
  PairFilter filter_;
  std::size_t max_pairs_ = 0;
  std::size_t known_ = 0;
  std::atomic<std::size_t> found_ = 0;
};

}  // namespace graze::detail
