#pragma once

#include <atomic>

#include "runtime/context.hpp"
#include "spatial/broadphase/pair_collector.hpp"

namespace graze::detail {

/// What a method needs for one search. The boxes are valid, and there is at least one.
struct Search {
  const KernelTable& kernels;
  const Team& team;
  NumberedBoxes boxes;
  PairCollector& out;

  Search(const Context& context, const NumberedBoxes& searched, PairCollector& collector)
      : kernels(context.kernels), team(context.team), boxes(searched), out(collector) {}

  /// Chooses how many workers to use, and gives each a sink.
  [[nodiscard]] std::size_t open(std::size_t items, std::size_t grain) const {
    const std::size_t workers = team.workers_for(items, grain);
    out.open(workers);
    return workers;
  }
};

/// Lets a grid give up when it tests far more boxes than it finds pairs, as it does among long thin
/// boxes. The allowance takes about as long to spend as a tree takes to do the whole search.
class WorkLimit {
 public:
  /// No limit.
  WorkLimit() = default;
  WorkLimit(PairCollector& out, std::size_t boxes)
      : out_(&out), checkpoint_(out.checkpoint()), allowance_(tests_per_box * boxes + 65536) {}

  /// Runs a piece of the search that fills a sink, unless the limit was passed. Workers may call
  /// it.
  template <class Piece>
  void run(PairSink& sink, Piece piece) {
    if (is_passed()) return;
    const std::uint64_t before = sink.tests;
    piece();
    if (out_ == nullptr) return;
    const std::uint64_t tests = sink.tests - before;
    const std::uint64_t spent = spent_.fetch_add(tests, std::memory_order_relaxed) + tests;
    if (spent > allowance_ + tests_per_pair * (out_->found() - checkpoint_)) passed_ = true;
  }

  [[nodiscard]] bool is_passed() const { return passed_.load(std::memory_order_relaxed); }

  /// Whether the search was whole. If it was not, the pairs that it found are forgotten.
  [[nodiscard]] bool finish() {
    if (passed_) out_->roll_back(checkpoint_);
    return !passed_;
  }

 private:
  static constexpr std::uint64_t tests_per_box = 96;
  static constexpr std::uint64_t tests_per_pair = 32;

  PairCollector* out_ = nullptr;
  std::size_t checkpoint_ = 0;
  std::uint64_t allowance_ = 0;
  std::atomic<std::uint64_t> spent_ = 0;
  std::atomic<bool> passed_ = false;
};

}  // namespace graze::detail
