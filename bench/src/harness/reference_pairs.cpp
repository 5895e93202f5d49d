// Plain binary trees of boxes, split at the median, and tested against each other.

#include <algorithm>

#include "harness/reference.hpp"
#include "methods/engine/engine.hpp"

namespace graze::bench {

class ReferenceSearch::Tree {
 public:
  /// The bodies are numbered from `first`.
  Tree(const BoxView& boxes, std::size_t first) {
    const bool has_layers = !boxes.layer.empty();
    bodies_.reserve(boxes.min_x.size());
    for (std::size_t i = 0; i < boxes.min_x.size(); ++i) {
      bodies_.push_back({.box = {boxes.min_x[i], boxes.min_y[i], boxes.max_x[i], boxes.max_y[i]},
                         .layers = has_layers ? boxes.layer[i] : 1,
                         .masks = has_layers ? boxes.mask[i] : 1,
                         .body = static_cast<std::uint32_t>(first + i)});
    }
    build(0, bodies_.size());
  }

  void search_within(std::size_t index, std::vector<Pair>& pairs) const {
    const Node& node = nodes_[index];
    if (!may_pair(node.extent, node.extent)) return;
    if (node.second_child == 0) return search_leaves(node, *this, node, pairs);
    search_within(index + 1, pairs);
    search_within(node.second_child, pairs);
    search_between(index + 1, *this, node.second_child, pairs);
  }

  /// A node of this tree against a node of another, which may be the same tree.
  void search_between(std::size_t first, const Tree& other, std::size_t second,
                      std::vector<Pair>& pairs) const {
    const Node& a = nodes_[first];
    const Node& b = other.nodes_[second];
    if (!may_pair(a.extent, b.extent)) return;
    if (a.end - a.begin < b.end - b.begin) return other.search_between(second, *this, first, pairs);
    if (a.second_child == 0) return search_leaves(a, other, b, pairs);
    search_between(first + 1, other, second, pairs);
    search_between(a.second_child, other, second, pairs);
  }

 private:
  /// One body, or all those under a node.
  struct Extent {
    Box box = no_box;
    std::uint32_t layers = 0;
    std::uint32_t masks = 0;
    std::uint32_t body = 0;
  };

  struct Node {
    Extent extent;
    std::size_t begin;
    std::size_t end;
    /// Its first child follows it. A leaf has 0 here.
    std::size_t second_child = 0;
  };

  static constexpr std::size_t leaf_size = 8;

  void build(std::size_t begin, std::size_t end) {
    Extent all;
    Box corners = no_box;
    for (std::size_t i = begin; i < end; ++i) {
      const Extent& one = bodies_[i];
      all = {joined(all.box, one.box), all.layers | one.layers, all.masks | one.masks};
      corners = joined(corners, {one.box.min_x, one.box.min_y, one.box.min_x, one.box.min_y});
    }
    const std::size_t node = nodes_.size();
    nodes_.push_back({all, begin, end});
    if (end - begin <= leaf_size) return;
    const bool is_wide = corners.max_x - corners.min_x > corners.max_y - corners.min_y;
    const auto side = is_wide ? &Box::min_x : &Box::min_y;
    const std::size_t middle = (begin + end) / 2;
    Extent* const first = bodies_.data();
    std::nth_element(first + begin, first + middle, first + end,
                     [&](const Extent& a, const Extent& b) { return a.box.*side < b.box.*side; });
    build(begin, middle);
    nodes_[node].second_child = nodes_.size();
    build(middle, end);
  }

  static bool may_pair(const Extent& a, const Extent& b) {
    return overlap(a.box, b.box) && layers_meet(a.layers, a.masks, b.layers, b.masks);
  }

  void search_leaves(const Node& one, const Tree& tree, const Node& other,
                     std::vector<Pair>& pairs) const {
    for (std::size_t i = one.begin; i < one.end; ++i) {
      const Extent& a = bodies_[i];
      if (!overlap(a.box, other.extent.box)) continue;
      for (std::size_t j = &one == &other ? i + 1 : other.begin; j < other.end; ++j) {
        const Extent& b = tree.bodies_[j];
        if (may_pair(a, b)) pairs.push_back({std::min(a.body, b.body), std::max(a.body, b.body)});
      }
    }
    require_pair_count(pairs.size());
  }

  std::vector<Extent> bodies_;
  std::vector<Node> nodes_;
};

ReferenceSearch::ReferenceSearch(const SceneInput& input)
    : statics_(std::make_shared<const Tree>(input.static_boxes, 0)),
      static_count_(input.static_count) {}

std::vector<Pair> ReferenceSearch::candidates(const BoxView& moving) const {
  const Tree movers(moving, static_count_);
  std::vector<Pair> pairs;
  movers.search_within(0, pairs);
  movers.search_between(0, *statics_, 0, pairs);
  return pairs;
}

void place_changes(PlacedScene& scene, const Frame& frame) {
  scene.load(frame);
  for (const std::uint32_t body : frame.moved) scene.place(body);
  for (const std::uint32_t body : frame.added) scene.place(body);
}

}  // namespace graze::bench
