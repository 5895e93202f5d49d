#include "broadphase/static_index.hpp"

#include <algorithm>
#include <span>

#include "broadphase/box_buffers.hpp"

namespace graze::detail {
namespace {

struct Centre {
  Vec2 at;
  std::uint32_t item;
};

/// Halves the items along their longer side, again and again, always between two whole nodes of
/// the tree. Each node then holds a compact patch.
void order_into_nodes(std::span<Centre> centres) {
  if (centres.size() <= fan_out) return;
  std::size_t child = fan_out;
  while (child * fan_out < centres.size()) child *= fan_out;
  const std::size_t children = (centres.size() + child - 1) / child;
  const std::size_t half = children / 2 * child;

  Box extent = no_box;
  for (const Centre& centre : centres) extent = joined(extent, box_around(centre.at, centre.at));
  const auto axis = extent.max_x - extent.min_x > extent.max_y - extent.min_y ? &Vec2::x : &Vec2::y;
  std::nth_element(centres.begin(), centres.begin() + static_cast<std::ptrdiff_t>(half),
                   centres.end(),
                   [axis](const Centre& a, const Centre& b) { return a.at.*axis < b.at.*axis; });
  order_into_nodes(centres.first(half));
  order_into_nodes(centres.subspan(half));
}

}  // namespace

StaticIndex::StaticIndex(const NumberedBoxes& boxes, const LayerSummary& layers) : layers_(layers) {
  if (boxes.count == 0) return;
  Buffer<Centre> centres;
  centres.resize(boxes.count);
  for (std::uint32_t i = 0; i < boxes.count; ++i) {
    centres[i] = {centre_of(box_at(boxes.boxes, i)), i};
  }
  order_into_nodes({centres.data(), centres.size()});
  tree_.build(boxes.count, [&](std::size_t i) { return box_at(boxes.boxes, centres[i].item); });
  ids_.resize(boxes.count);
  for (std::size_t i = 0; i < boxes.count; ++i) ids_[i] = id_at(boxes, centres[i].item);
}

void StaticIndex::find_pairs(const Search& search) const {
  constexpr std::size_t grain = 2048;
  const std::size_t workers = search.open(search.boxes.count, grain);
  search.team.for_blocks(workers, search.boxes.count, grain, [&](Range range, std::size_t worker) {
    search.kernels.query_tree(tree_.view(), ids_.data(), search.boxes, range,
                              search.out.sink(worker));
  });
}

}  // namespace graze::detail
