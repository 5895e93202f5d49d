#include "spatial/index/lazy_index.hpp"

namespace graze::detail {

bool LazyIndex::build_if_due(const NumberedBoxes& boxes, std::size_t scans) {
  if (boxes.count <= most_without_index || !rent_.pay(scans)) return false;
  const std::lock_guard lock(shared_.mutex);
  if (rent_.is_built()) return true;
  const NoHostJobs while_locked;
  is_grid_ = grid_.build(shared_.context, boxes);
  if (!is_grid_) {
    shared_.tree_addresses.resize(shared_.id_count);
    tree_.build(boxes, shared_.builder);
  }
  rent_.set_built();
  return true;
}

void LazyIndex::move(std::uint32_t item, const Box& from, const Box& to, std::size_t items) {
  if (!rent_.is_built()) return;
  if (is_grid_) {
    grid_.move(shared_.context.kernels, item, from, to);
    return rent_.note_edit(items, grid_.is_worn_out());
  }
  shared_.tree_addresses.resize(shared_.id_count);
  if (from == no_box) {
    if (to != no_box) tree_.insert(item, to);
  } else if (to == no_box) {
    tree_.remove(item);
  } else {
    tree_.move(item, to);
  }
  rent_.note_edit(items, tree_.is_worn_out());
}

}  // namespace graze::detail
