#include "shapes/slab_tree.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <tuple>

namespace graze::detail {
namespace {

/// A slab has fewer vertices than this strictly inside it. Their edges are strays of its leaf,
/// which costs a short scan in each search and saves the four lowest levels of the tree.
constexpr std::size_t vertices_per_slab = 16;

/// Bounds on the x at which an edge reaches some height.
struct Intercept {
  double least;
  double most;
};

Intercept intercept_at(const RisingEdge& edge, double y) {
  // These cases are exact, so that edges that share a vertex or are upright can be put in order.
  if (y == edge.high.y) return {edge.high.x, edge.high.x};
  if (y == edge.low.y || edge.low.x == edge.high.x) return {edge.low.x, edge.low.x};
  const double share = (y - edge.low.y) / (double{edge.high.y} - edge.low.y);
  const double x = edge.low.x + (double{edge.high.x} - edge.low.x) * share;
  const double error = (std::fabs(double{edge.low.x}) + std::fabs(double{edge.high.x})) * 0x1p-50;
  return {x - error, x + error};
}

/// Puts the edges of one node after another in order. It keeps its memory from node to node.
class NodeSorter {
 public:
  explicit NodeSorter(std::span<const RisingEdge> edges) : edges_(edges) {}

  /// Moves the edges that are provably in order between two heights to the front, and returns their
  /// number. The rest end within those heights, or may cross a neighbour.
  std::size_t sort(std::span<std::uint32_t> listed, float bottom, float top) {
    crossings_.clear();
    strays_.clear();
    for (const std::uint32_t i : listed) {
      if (edges_[i].low.y <= bottom && edges_[i].high.y >= top) {
        const Intercept below = intercept_at(edges_[i], bottom);
        const Intercept above = intercept_at(edges_[i], top);
        crossings_.push_back({.middle = below.least + above.least, .edge = i});
      } else {
        strays_.push_back(i);
      }
    }
    std::sort(crossings_.begin(), crossings_.end(),
              [](const Passage& a, const Passage& b) { return a.middle < b.middle; });

    const auto are_in_order = [&](const RisingEdge& left, const RisingEdge& right) {
      return intercept_at(left, bottom).most <= intercept_at(right, bottom).least &&
             intercept_at(left, top).most <= intercept_at(right, top).least;
    };
    std::size_t kept = 0;
    for (const Passage& next : crossings_) {
      if (kept == 0 || are_in_order(edges_[listed[kept - 1]], edges_[next.edge])) {
        listed[kept++] = next.edge;
      } else {
        // Both go, so that one edge that crosses many others cannot make strays of them all.
        strays_.push_back(listed[--kept]);
        strays_.push_back(next.edge);
      }
    }
    std::copy(strays_.begin(), strays_.end(), listed.subspan(kept).begin());
    return kept;
  }

 private:
  struct Passage {
    /// Twice the edge's x at half the node's height.
    double middle;
    std::uint32_t edge;
  };

  std::span<const RisingEdge> edges_;
  std::vector<Passage> crossings_;
  std::vector<std::uint32_t> strays_;
};

template <class Item>
std::size_t bytes_in(const std::vector<Item>& items) {
  return items.capacity() * sizeof(Item);
}

}  // namespace

SlabTree::SlabTree(const EdgeColumns& edges, Range range) {
  edges_.reserve(range.end - range.begin);
  for (std::size_t i = range.begin; i < range.end; ++i) {
    const Vec2 a{edges.ax[i], edges.ay[i]};
    const Vec2 b{edges.bx[i], edges.by[i]};
    edges_.push_back(a.y <= b.y ? RisingEdge{a, b} : RisingEdge{b, a});
  }
  choose_floors(edges, range);
  find_spans();
  list_edges();
  order_nodes();
}

void SlabTree::choose_floors(const EdgeColumns& edges, Range range) {
  std::vector<float> heights(edges.ay + range.begin, edges.ay + range.end);
  std::sort(heights.begin(), heights.end());
  for (std::size_t i = 0; i < heights.size(); i += vertices_per_slab) floors_.push_back(heights[i]);
  floors_.push_back(heights.back());
  floors_.erase(std::unique(floors_.begin(), floors_.end()), floors_.end());
  first_leaf_ = std::bit_ceil(floors_.size());
}

/// An edge is not listed in the slab whose floor its upper end lies on, and any number of edges may
/// lie level on a floor. These are kept apart, only to tell whether a point is on the boundary.
void SlabTree::find_spans() {
  std::vector<FloorSpan> spans;
  for (const auto& [low, high] : edges_) {
    if (!std::binary_search(floors_.begin(), floors_.end(), high.y)) continue;
    const float other_x = low.y == high.y ? low.x : high.x;
    spans.push_back(
        {.y = high.y, .min_x = std::min(high.x, other_x), .max_x = std::max(high.x, other_x)});
  }
  std::sort(spans.begin(), spans.end(), [](const FloorSpan& a, const FloorSpan& b) {
    return std::tie(a.y, a.min_x) < std::tie(b.y, b.min_x);
  });
  for (const FloorSpan& span : spans) {
    if (!spans_.empty() && spans_.back().y == span.y && span.min_x <= spans_.back().max_x) {
      spans_.back().max_x = std::max(spans_.back().max_x, span.max_x);
    } else {
      spans_.push_back(span);
    }
  }
}

template <class Visit>
void SlabTree::for_each_node_of(const RisingEdge& edge, Visit visit) const {
  const auto slab_of = [&](float y) {
    const auto above = std::upper_bound(floors_.begin(), floors_.end(), y);
    return static_cast<std::size_t>(above - floors_.begin()) - 1;
  };
  const std::size_t low_slab = slab_of(edge.low.y);
  const std::size_t high_slab = slab_of(edge.high.y);
  const bool starts_inside = floors_[low_slab] < edge.low.y;
  const bool ends_inside = floors_[high_slab] < edge.high.y;
  if (ends_inside) visit(first_leaf_ + high_slab);
  if (starts_inside && low_slab != high_slab) visit(first_leaf_ + low_slab);

  // The slabs that the edge crosses whole are covered from the leaves up, by as few nodes as can
  // be.
  std::size_t begin = first_leaf_ + low_slab + (starts_inside ? 1 : 0);
  std::size_t end = first_leaf_ + high_slab;
  for (; begin < end; begin /= 2, end /= 2) {
    if (begin % 2 == 1) visit(begin++);
    if (end % 2 == 1) visit(--end);
  }
}

/// A counting sort by node, in which `first_stray` is first the count and then the cursor.
void SlabTree::list_edges() {
  nodes_.resize(2 * first_leaf_ + 1);
  for (const RisingEdge& edge : edges_) {
    for_each_node_of(edge, [&](std::size_t node) { ++nodes_[node].first_stray; });
  }
  std::size_t total = 0;
  for (SlabNode& node : nodes_) {
    const std::size_t count = node.first_stray;
    node = {.first = total, .first_stray = total};
    total += count;
  }
  listed_.resize(total);
  for (std::uint32_t i = 0; i < edges_.size(); ++i) {
    for_each_node_of(edges_[i], [&](std::size_t node) { listed_[nodes_[node].first_stray++] = i; });
  }
}

void SlabTree::order_nodes() {
  NodeSorter sorter(edges_);
  for (std::size_t node = 1; node < 2 * first_leaf_; ++node) {
    const std::size_t first = nodes_[node].first;
    const std::span<std::uint32_t> listed =
        std::span(listed_).subspan(first, nodes_[node + 1].first - first);
    if (listed.empty()) continue;
    const std::size_t slabs = first_leaf_ / std::bit_floor(node);
    const std::size_t lowest = node * slabs - first_leaf_;
    nodes_[node].first_stray =
        first + sorter.sort(listed, floors_[lowest], floors_[lowest + slabs]);
  }
}

SlabTreeView SlabTree::view() const {
  return {.floors = floors_.data(),
          .slab_count = floors_.size(),
          .first_leaf = first_leaf_,
          .nodes = nodes_.data(),
          .listed = listed_.data(),
          .edges = edges_.data(),
          .spans = spans_.data(),
          .span_count = spans_.size()};
}

std::size_t SlabTree::bytes() const {
  return bytes_in(edges_) + bytes_in(floors_) + bytes_in(spans_) + bytes_in(nodes_) +
         bytes_in(listed_);
}

}  // namespace graze::detail
