#include "shape_ids.hpp"

namespace graze::python {

ShapeId ShapeIds::id_of(const SharedShape& shape, World& world) {
  if (const auto known = ids_.find(shape.life); known != ids_.end()) return known->second;
  collect(world, 1);
  return ids_.emplace(shape.life, world.add_shape(shape.shape)).first->second;
}

void ShapeIds::collect(World& world, std::size_t changes) {
  constexpr std::size_t looks_for_a_change = 8;
  changes_ += changes;
  if (changes_ * looks_for_a_change < ids_.size()) return;
  changes_ = 0;
  std::erase_if(ids_, [&](const auto& entry) {
    if (entry.first.expired()) world.remove_shape(entry.second);
    return !world.contains_shape(entry.second);
  });
}

}  // namespace graze::python
