#include "snapshots/savers.hpp"

namespace graze::detail {

SharedArray<SavedShape> ShapeSaver::slots_of(ShapeStore& store, const SavedWorld& latest) {
  store.unsaved.make_room_to_list(store.shapes_.size());
  return latest.shapes.with(store.unsaved, store.shapes_.size(), [&](std::uint32_t index) {
    return SavedShape{.geometry = store.owned_[index].original,
                      .generation = store[index].generation,
                      .is_named = store[index].is_named};
  });
}

void ShapeSaver::save(ShapeStore& store, const SavedWorld& latest, SavedWorld& saved) {
  saved.shapes = slots_of(store, latest);
  saved.first_shape_generation = store.first_generation_;
}

ShapeSaver::ShapeSaver(ShapeStore& store, const SavedWorld& latest, const SavedWorld& target)
    : store_(store), target_(target) {
  store.add_slots(target.shapes.size());
  slots_of(store, latest).for_each_difference(target.shapes, [&](std::uint32_t index) {
    changed_.push_back(index);
    const std::shared_ptr<const Shape>& shape = target.shapes[index].geometry;
    if (shape.get() == geometry(store, index)) return;
    replacements_[index] = shape == nullptr ? ShapeStore::Prepared{} : store.prepare(shape);
  });
}

void ShapeSaver::expect_body(std::uint32_t index) {
  const auto found = replacements_.find(index);
  if (found == replacements_.end()) return store_.expect_body(index);
  auto& [info, owned] = found->second;
  if (info.bodies_until_sketch == 1) store_.add_sketch(info, owned);
  if (info.bodies_until_sketch != 0) --info.bodies_until_sketch;
}

void ShapeSaver::restore() noexcept {
  for (auto& [index, shape] : replacements_) store_.put(index, std::move(shape));
  for (const std::uint32_t index : changed_) {
    store_.shapes_[index].generation = target_.shapes[index].generation;
    store_.shapes_[index].is_named = target_.shapes[index].is_named;
  }
  store_.first_generation_ = target_.first_shape_generation;
  store_.drop_unused_edges();
}

}  // namespace graze::detail
