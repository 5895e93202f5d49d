#pragma once

#include "broadphase/grid.hpp"
#include "broadphase/naive.hpp"
#include "broadphase/quadtree.hpp"
#include "broadphase/static_index.hpp"
#include "broadphase/sweep.hpp"
#include "graze/broadphase.hpp"

namespace graze::detail {

/// The broadphase behind both Broadphase and World. It trusts its boxes to be valid.
class PairFinder {
 public:
  /// Throws for bad options.
  explicit PairFinder(const Options& options);

  /// `layers_by_id` is read only if the summaries leave it open which pairs pass.
  void find_pairs(const NumberedBoxes& moving, const LayerSummary& layers,
                  const Layers* layers_by_id, PairList& pairs);

  [[nodiscard]] Stats stats() const;

  const KernelTable& kernels;
  const Team team;
  StaticIndex statics;

 private:
  void find_moving_pairs(const Search& search);

  Options options_;
  Stats stats_;
  PairCollector collector_;
  Naive naive_;
  Grid grid_;
  Sweep sweep_;
  Quadtree quadtree_;
};

}  // namespace graze::detail
