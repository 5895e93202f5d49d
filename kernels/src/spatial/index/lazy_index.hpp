#pragma once

#include <atomic>
#include <mutex>

#include "spatial/index/box_index.hpp"
#include "spatial/index/dynamic_tree.hpp"

namespace graze::detail {

/// The index of one group of boxes, for as long as it pays: a grid if the boxes suit one, and
/// otherwise a tree. Any number of threads may ask for views at once, while none edits.
///
/// Without one, a question is answered by a scan. The index is built once the scans have taken as
/// long as building it would. This is the rule of the ski-rental problem, and it never spends more
/// than twice what foresight would. In the same way, an index that is edited again and again with
/// no question in between is dropped.
class LazyIndex {
 public:
  /// A group of up to this many boxes is always scanned.
  static constexpr std::size_t most_without_index = 64;
  /// Building an index takes about as long as this many scans.
  static constexpr std::size_t scans_per_build = 128;

  /// What the indexes of one World share.
  struct Shared {
    const Context& context;
    /// It is held while an index is built.
    std::mutex& mutex;
    TreeBuilder builder{};
    /// By id, for DynamicTree. It stays empty until a tree is built.
    Buffer<std::uint32_t> tree_addresses{};
    /// One more than the largest id.
    std::size_t id_count = 0;
  };

  explicit LazyIndex(Shared& shared)
      : shared_(shared), tree_(shared.context.kernels, shared.tree_addresses) {}

  /// `scans` is what the caller's work would cost without an index.
  IndexView view(const NumberedBoxes& boxes, std::size_t scans) {
    if (!is_built() && !build_if_due(boxes, scans)) return without_index(boxes);
    if (unused_edits_.load(std::memory_order_relaxed) != 0)
      unused_edits_.store(0, std::memory_order_relaxed);
    if (!is_grid_) return {.boxes = boxes, .tree = tree_.view(), .grid = nullptr};
    return {.boxes = boxes, .tree = {}, .grid = &grid_.view()};
  }

  /// Either box may be `no_box`, for an item that comes or goes. `items` is how many there now are.
  void move(std::uint32_t item, const Box& from, const Box& to, std::size_t items);
  /// Starts to load what a move or a question in a small box will need.
  void prefetch(const Box& box) const {
    if (is_built() && is_grid_) shared_.context.kernels.prefetch_cells(grid_.view(), box);
  }
  [[nodiscard]] bool is_built() const { return is_built_.load(std::memory_order_acquire); }
  void drop();

  [[nodiscard]] std::size_t bytes() const { return bytes_of(grid_, tree_); }

 private:
  bool build_if_due(const NumberedBoxes& boxes, std::size_t scans);

  Shared& shared_;
  std::atomic<bool> is_built_ = false;
  /// The scans since the index was dropped, and the edits since it was last asked.
  std::atomic<std::size_t> scans_ = 0;
  std::atomic<std::size_t> unused_edits_ = 0;
  bool is_grid_ = false;
  BlockGrid grid_;
  DynamicTree tree_;
};

}  // namespace graze::detail
