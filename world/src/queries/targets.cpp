#include "queries/targets.hpp"

#include <algorithm>
#include <new>

namespace graze::detail {

GRAZE_FLATTEN Targets::Targets(const Scene& scene, const Filter& filter, std::size_t scans)
    : kernels(scene.context.kernels),
      index_(scene.index),
      bodies_(scene.bodies),
      generations_(scene.bodies.generations.data()),
      ignored_(filter.ignore == BodyId{} ? no_body : scene.bodies.index_of(filter.ignore)),
      mask_(filter.mask),
      also_ignored_(filter.also_ignore.data(), filter.also_ignore.size()),
      is_choosy_(!filter.also_ignore.empty()),
      passes_one_ways_(filter.pass_one_ways) {
  for (const BodyId id : also_ignored_) static_cast<void>(bodies_.index_of(id));
  const GroupTable& table = scene.index.update();
  GroupSet groups = table.on_layers(filter.mask);
  if (!filter.sensors) groups &= ~table.sensors();
  // The views are made in their places. A copy would load whole vectors of what was just stored in
  // pieces, and those stalls took a seventh of a single ray's time.
  for_each_group(groups, [&](std::size_t group) {
    new (&indexes_[count_++]) IndexView(scene.index.view(group, scans));
    if ((table.layers(group).all.layer & mask_) == 0) is_choosy_ = true;
  });
  are_centred_circles_ = scene.index.has_only_centred_circles(groups);
  new (&placed) PlacedBodies(scene.index.placed());
}

bool Targets::passes_filter(std::uint32_t body) const {
  return (bodies_.layers[body].layer & mask_) != 0 &&
         std::none_of(also_ignored_.begin(), also_ignored_.end(),
                      [=](BodyId id) { return id.index == body; });
}

std::size_t Targets::size() const {
  std::size_t total = 0;
  for (const IndexView& index : indexes()) total += index.boxes.count;
  return total;
}

}  // namespace graze::detail
