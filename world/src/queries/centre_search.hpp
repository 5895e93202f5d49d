#pragma once

#include <atomic>
#include <vector>

#include "queries/centre_grid.hpp"

namespace graze::detail {

/// One worker's search of a CentreGrid, for one task of questions at a time.
///
/// One cell size does not suit clusters, nor one huge circle among small ones. So a search counts
/// the circles that it looks at in vain, and is given up once an index would have been quicker.
class alignas(64) CentreSearch {
 public:
  static constexpr std::size_t task_size = most_grid_questions;

  void start_task() { wasted_tests_ = 0; }
  [[nodiscard]] bool is_wasteful() const { return wasted_tests_ > most_grid_tests; }

  /// Finds the circles that touch the first few of some questions, and returns for how many: at
  /// least one.
  std::size_t list_touching(const KernelTable& kernels, const CentreGridView& grid,
                            CircleColumns questions, std::size_t count);
  /// The bodies that were found, in order of question and then of index.
  [[nodiscard]] std::span<const std::uint32_t> bodies() const { return {ids_.data(), ids_.size()}; }
  [[nodiscard]] const std::uint32_t* counts() const { return counts_.data(); }

  /// Writes, for each point, a radius that holds the nearest circle and all that tie with it, or
  /// else `max_distance`. Where it is sure to hold just one, that is in `sole`. They mean nothing
  /// if the search has become wasteful.
  void bound_distances(const KernelTable& kernels, const CentreGrid& grid, const float* xs,
                       const float* ys, float max_distance, std::span<float> radii,
                       const Origin** sole);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(ids_, unsorted_) + sizeof counts_; }

  /// Makes the room that most tasks need, so that steady use allocates nothing, whichever worker
  /// gets a task.
  void reserve() { make_room((list_padding + 16) * task_size); }

 private:
  void make_room(std::size_t ids);

  Buffer<std::uint32_t> ids_;
  Buffer<std::uint32_t> unsorted_;
  std::array<std::uint32_t, task_size> counts_{};
  std::size_t wasted_tests_ = 0;
};

/// Answers a batch of questions from a CentreGrid, on any threads.
class CentreJoin {
 public:
  explicit CentreJoin(const Team& team) : grid(team), team_(team) {}

  /// Calls answer(range, search) for the tasks of a batch. Returns false, and leaves the rest
  /// undone, if the search of any task was wasteful.
  template <class Answer>
  bool for_each_task(std::size_t questions, Answer answer) {
    const std::size_t workers = team_.workers_for(questions, 2 * CentreSearch::task_size);
    if (searches_.size() < workers) searches_.resize(workers);
    for (CentreSearch& search : searches_) search.reserve();
    std::atomic<bool> gave_up = false;
    team_.for_blocks(workers, questions, CentreSearch::task_size,
                     [&](Range range, std::size_t worker) {
                       if (gave_up) return;
                       CentreSearch& search = searches_[worker];
                       search.start_task();
                       answer(range, search);
                       if (search.is_wasteful()) gave_up = true;
                     });
    return !gave_up;
  }

  [[nodiscard]] std::size_t bytes() const {
    std::size_t bytes = grid.bytes();
    for (const CentreSearch& search : searches_) bytes += search.bytes();
    return bytes;
  }

  CentreGrid grid;

 private:
  const Team& team_;
  std::vector<CentreSearch> searches_;
};

}  // namespace graze::detail
