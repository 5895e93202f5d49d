#include "spatial/index/lazy_index.hpp"

namespace graze::detail {

bool LazyIndex::build_if_due(const NumberedBoxes& boxes, std::size_t scans) {
  if (boxes.count <= most_without_index) return false;
  if (scans_.fetch_add(scans, std::memory_order_relaxed) + scans < scans_per_build) return false;
  const std::lock_guard lock(shared_.mutex);
  if (is_built()) return true;
  const NoHostJobs while_locked;
  is_grid_ = grid_.build(shared_.context, boxes);
  if (!is_grid_) {
    shared_.tree_addresses.resize(shared_.id_count);
    tree_.build(boxes, shared_.builder);
  }
  is_built_.store(true, std::memory_order_release);
  return true;
}

void LazyIndex::move(std::uint32_t item, const Box& from, const Box& to, std::size_t items) {
  if (!is_built()) return;
  if (!is_grid_) shared_.tree_addresses.resize(shared_.id_count);
  if (is_grid_) {
    grid_.move(shared_.context.kernels, item, from, to);
  } else if (from == no_box) {
    if (to != no_box) tree_.insert(item, to);
  } else if (to == no_box) {
    tree_.remove(item);
  } else {
    tree_.move(item, to);
  }
  const std::size_t edits = unused_edits_.load(std::memory_order_relaxed) + 1;
  unused_edits_.store(edits, std::memory_order_relaxed);
  if (edits > items / 2 || (is_grid_ ? grid_.is_worn_out() : tree_.is_worn_out())) drop();
}

void LazyIndex::drop() {
  is_built_.store(false, std::memory_order_relaxed);
  scans_.store(0, std::memory_order_relaxed);
  unused_edits_.store(0, std::memory_order_relaxed);
}

}  // namespace graze::detail
