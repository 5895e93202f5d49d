#include "spatial/broadphase/quadtree.hpp"

#include <array>
#include <bit>

#include "placement.hpp"

namespace graze::detail {
namespace {

constexpr std::size_t leaf_capacity = 64;
constexpr int max_depth = 48;
constexpr std::size_t boxes_per_worker = 4096;

/// One counting sort splits a node through this many levels at most.
constexpr int max_levels = 8;

/// The bits of a byte, moved to the even places.
constexpr auto spread_bits = [] {
  std::array<std::uint16_t, 1U << max_levels> table{};
  for (unsigned i = 1; i < table.size(); ++i) {
    table[i] = static_cast<std::uint16_t>(4U * table[i / 2] + i % 2);
  }
  return table;
}();

/// Enough for a few boxes a cell, so that most cells end up well within a leaf.
int levels_for(std::size_t count) {
  return std::clamp(static_cast<int>(std::bit_width(count / 8)) / 2, 1, max_levels);
}

float width_plus_height(const Box& box) {
  return (box.max_x - box.min_x) + (box.max_y - box.min_y);
}

}  // namespace

void Quadtree::find_pairs(const Search& search) {
  const std::size_t count = search.boxes.count;
  centres_.reset(count);
  unsorted_.reset(count);
  keys_.reset(count);
  search.team.share(count, 4 * boxes_per_worker, [&](Range range) {
    for (auto i = static_cast<std::uint32_t>(range.begin); i < range.end; ++i) {
      centres_[i] = {centre_of(box_at(search.boxes.boxes, i)), i};
    }
  });
  nodes_.reset(count / 8);
  nodes_.clear();
  cell_starts_.reset(count / 2);
  cell_starts_.clear();
  add_subtree({0, count}, 0);
  fit(search);

  const std::size_t workers = search.open(count, boxes_per_worker);
  search.team.for_blocks(workers, nodes_.size(), 32, [&](Range nodes, std::size_t worker) {
    for (std::size_t node = nodes.begin; node < nodes.end; ++node) {
      if (is_leaf(node)) search_from(search, node, search.out.sink(worker));
    }
  });
}

template <class AddChildren>
void Quadtree::add_node(Range items, AddChildren add_children) {
  const std::size_t node = nodes_.size();
  nodes_.push_back(
      {no_box, static_cast<std::uint32_t>(items.begin), static_cast<std::uint32_t>(items.end), 0});
  if (items.end - items.begin > leaf_capacity) add_children();
  nodes_[node].next = static_cast<std::uint32_t>(nodes_.size());
}

/// Sorts boxes by the Morton order of their cell, in the square that just holds their centres. Each
/// quadrant of each level is then one run of cells.
void Quadtree::add_subtree(Range items, int depth) {
  const std::size_t count = items.end - items.begin;
  Box extent = no_box;
  for (std::size_t i = items.begin; i < items.end; ++i) {
    extent = joined(extent, box_around(centres_[i].at, centres_[i].at));
  }
  const float side = std::max(extent.max_x - extent.min_x, extent.max_y - extent.min_y);
  if (count <= leaf_capacity || side == 0 || depth >= max_depth) return add_node(items, [] {});

  const int levels = levels_for(count);
  const Range cells{cell_starts_.size(), cell_starts_.size() + (std::size_t{1} << (2 * levels))};
  cell_starts_.resize(cells.end + 1);
  std::uint32_t* const starts = &cell_starts_[cells.begin];
  std::fill(starts, cell_starts_.end(), 0);
  const double scale = ((1 << levels) - 0.01) / side;
  const auto cell_of = [&](float offset) {
    return spread_bits[static_cast<unsigned>(offset * scale)];
  };
  for (std::size_t i = items.begin; i < items.end; ++i) {
    const Centre centre = centres_[i];
    unsorted_[i] = centre;
    keys_[i] = cell_of(centre.at.x - extent.min_x) + 2U * cell_of(centre.at.y - extent.min_y);
    ++starts[keys_[i]];
  }
  auto end = static_cast<std::uint32_t>(items.begin);
  for (std::uint32_t* start = starts; start != cell_starts_.end(); ++start) {
    end += *start;
    *start = end;
  }
  for (std::size_t i = items.begin; i < items.end; ++i) centres_[--starts[keys_[i]]] = unsorted_[i];

  add_cells(cells, depth);
  cell_starts_.resize(cells.begin);
}

void Quadtree::add_cells(Range cells, int depth) {
  const Range items{cell_starts_[cells.begin], cell_starts_[cells.end]};
  if (items.begin == items.end) return;
  const std::size_t quarter = (cells.end - cells.begin) / 4;
  if (quarter == 0 && items.end - items.begin > leaf_capacity) return add_subtree(items, depth);
  add_node(items, [&] {
    for (std::size_t first = cells.begin; first < cells.end; first += quarter) {
      add_cells({first, first + quarter}, depth + 1);
    }
  });
}

void Quadtree::fit(const Search& search) {
  sorted_.reset(search.boxes.count);
  const std::size_t workers = search.team.workers_for(search.boxes.count, boxes_per_worker);
  search.team.for_blocks(workers, nodes_.size(), 128, [&](Range nodes, std::size_t /*worker*/) {
    for (std::size_t node = nodes.begin; node < nodes.end; ++node) {
      if (!is_leaf(node)) continue;
      Box bounds = no_box;
      for (std::size_t i = nodes_[node].begin; i < nodes_[node].end; ++i) {
        const Box box = box_at(search.boxes.boxes, centres_[i].item);
        sorted_.set(i, box, id_at(search.boxes, centres_[i].item));
        bounds = joined(bounds, box);
      }
      nodes_[node].bounds = bounds;
    }
  });
  for (std::size_t node = nodes_.size(); node-- > 0;) {
    for (std::size_t child = node + 1; child < nodes_[node].next; child = nodes_[child].next) {
      nodes_[node].bounds = joined(nodes_[node].bounds, nodes_[child].bounds);
    }
  }
}

/// Pairs a leaf with itself and with the later leaves that it overlaps.
void Quadtree::search_from(const Search& search, std::size_t leaf, PairSink& sink) const {
  const Node& own = nodes_[leaf];
  for (std::size_t node = leaf; node < nodes_.size();) {
    const Node& other = nodes_[node];
    if (!overlap(own.bounds, other.bounds)) {
      node = other.next;
      continue;
    }
    if (is_leaf(node)) {
      // One large box swells its leaf. Going out from that leaf skips its small boxes.
      const bool outward = width_plus_height(own.bounds) >= width_plus_height(other.bounds);
      const Node& from = outward ? own : other;
      const Node& to = outward ? other : own;
      search.kernels.pair_ranges(sorted_.view(), {from.begin, from.end}, {to.begin, to.end},
                                 to.bounds, sink);
    }
    ++node;
  }
}

std::size_t Quadtree::bytes() const {
  return bytes_of(centres_, unsorted_, keys_, cell_starts_, nodes_, sorted_);
}

}  // namespace graze::detail
