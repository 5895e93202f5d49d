#pragma once

#include <mutex>

#include "calls/diverted.hpp"
#include "character/mover.hpp"
#include "graze/world.hpp"
#include "pairs/pair_snapshot.hpp"
#include "pairs/pipeline.hpp"
#include "pairs/sweeper.hpp"
#include "queries/answer_lists.hpp"
#include "queries/workspaces.hpp"
#include "step/stepper.hpp"

namespace graze {

/// All that a World owns. Each call that returns a view has its own output here.
struct World::State {
  explicit State(const Options& given)
      : options(given), pipeline(options), workspaces(pipeline.scene.context, options) {}

  /// The snapshot that was last taken or restored, and how it comes to be another.
  [[nodiscard]] const detail::SavedWorld& latest() const;
  void mark_saved(std::shared_ptr<const detail::SavedWorld> saved);

  const Options options;
  detail::Pipeline pipeline;
  detail::Scene& scene = pipeline.scene;
  detail::ShapeStore& shapes = scene.shapes;
  detail::BodyStore& bodies = scene.bodies;

  detail::WorkspacePool workspaces;
  /// It is on the heap, since the view of it outlasts a `clear`.
  std::unique_ptr<detail::PairSnapshot> collided = std::make_unique<detail::PairSnapshot>();
  detail::Sweeper sweeper;
  detail::motion::Mover mover{scene, pipeline.events};
  detail::Stepper stepper{pipeline, mover.history};
  detail::AnswerLists at_point;
  detail::AnswerLists in_box;
  detail::Buffer<Hit> hits;

  /// The next snapshot shares its pages. It is null until there is one.
  std::shared_ptr<const detail::SavedWorld> latest_snapshot;
  /// Taking a snapshot is a const call, so several threads may do it at once.
  mutable std::mutex snapshot_mutex;
  /// The order in which pairs are found depends on all that the World has been through. So once
  /// snapshots are in use, `collide` puts its pairs in canonical order.
  bool sorts_pairs = false;
};

}  // namespace graze
