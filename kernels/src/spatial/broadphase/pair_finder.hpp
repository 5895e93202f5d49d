#pragma once

#include <span>

#include "graze/broadphase.hpp"
#include "spatial/broadphase/grid.hpp"
#include "spatial/broadphase/naive.hpp"
#include "spatial/broadphase/quadtree.hpp"
#include "spatial/broadphase/sweep.hpp"
#include "spatial/index/box_index.hpp"
#include "spatial/index/group_table.hpp"

namespace graze::detail {

/// The boxes of one group, and their index if they have one.
struct BoxGroup {
  IndexView index;
  LayerSummary layers;
  bool is_static = false;

  [[nodiscard]] std::size_t size() const { return index.boxes.count; }
};

/// Up to `max_groups` of them.
class BoxGroups {
 public:
  /// An empty group is left out.
  void add(const BoxGroup& group) {
    if (group.size() != 0) groups_[count_++] = group;
  }
  [[nodiscard]] std::span<const BoxGroup> all() const { return {groups_.data(), count_}; }

 private:
  std::array<BoxGroup, max_groups> groups_;
  std::size_t count_ = 0;
};

/// Which pairs to find. Two groups pair only if their layers may meet and they are not both static.
struct PairRequest {
  /// Each of these is paired with itself, with the others, and with the settled groups.
  std::span<const BoxGroup> fresh{};
  /// The pairs among these are not wanted, except those of their changed members.
  std::span<const BoxGroup> settled{};
  /// Members of settled groups that have an index. They are paired with the settled groups.
  std::span<const BoxGroup> changed{};
  /// By id, whether a box is among the changed ones.
  const std::uint8_t* is_changed = nullptr;
  /// By id. It is read only for groups whose summaries leave it open which pairs meet.
  const Layers* layers = nullptr;
  /// How many pairs the caller holds already. They count toward `max_pairs`.
  std::size_t known_pairs = 0;
};

/// The broadphase behind both Broadphase and World. It chooses a method for each group and for each
/// two groups, and trusts the boxes to be valid.
class PairFinder {
 public:
  /// Throws for bad options.
  PairFinder(const Context& context, const Options& options);

  /// No search will pair two boxes that have the same root. The column is by id, may be shorter
  /// than the ids reach, and must outlive the finder.
  void leave_out_families(const Buffer<std::uint32_t>& roots) { roots_ = &roots; }

  void find_pairs(const PairRequest& request, PairList& pairs);
  /// Only the pairs of one box from each side.
  void find_pairs_between(std::span<const BoxGroup> first, std::span<const BoxGroup> second,
                          const Layers* layers, PairList& pairs);

  /// Whether every search tests all pairs, and so has no use for an index or for earlier results.
  [[nodiscard]] bool is_naive() const { return options_.method == Method::naive; }
  [[nodiscard]] Stats stats() const;

 private:
  template <class Body>
  void collect(const Layers* layers, std::size_t known_pairs, PairList& pairs, Body search);
  void filter_for(const BoxGroup& a, const BoxGroup& b, const std::uint8_t* is_query = nullptr);

  void pair_among(std::span<const BoxGroup> groups);
  /// Returns false, having found nothing, if the groups are better searched apart.
  bool pair_as_one(std::span<const BoxGroup> groups);
  void pair_within(const BoxGroup& group);
  /// Returns false, having found nothing, if the grid does badly.
  bool try_grid(const Search& search);
  void note_method(Method method, float cell_size, std::size_t boxes);

  void pair_between(const BoxGroup& a, const BoxGroup& b);
  void pair_changed(const BoxGroup& changed, const BoxGroup& settled,
                    const std::uint8_t* is_changed);
  void pair_with_index(const NumberedBoxes& queries, const IndexView& index);

  const Context& context_;
  Options options_;
  Stats stats_;
  const Layers* layers_ = nullptr;
  const Buffer<std::uint32_t>* roots_ = nullptr;
  /// The method in `stats_` is the one that served the most boxes.
  std::size_t most_boxes_searched_ = 0;
  /// After the grid has given up, the next few searches of about as many boxes go without it.
  std::size_t searches_without_grid_ = 0;
  std::size_t boxes_that_beat_the_grid_ = 0;

  PairCollector collector_;
  BoxBuffers merged_;
  Naive naive_;
  Grid grid_;
  Sweep sweep_;
  Quadtree quadtree_;
  TreeBuilder builder_;
  BoxIndex index_;
};

}  // namespace graze::detail
