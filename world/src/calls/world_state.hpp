#pragma once

#include "character/mover.hpp"
#include "graze/world.hpp"
#include "motion/stepper.hpp"
#include "pairs/pair_snapshot.hpp"
#include "pairs/pipeline.hpp"
#include "queries/workspaces.hpp"

namespace graze {

/// All that a World owns. Each call that returns a view has its own output here.
struct World::State {
  explicit State(const Options& options)
      : pipeline(options), workspaces(pipeline.scene.context, options) {}

  detail::Pipeline pipeline;
  detail::Scene& scene = pipeline.scene;
  detail::ShapeStore& shapes = scene.shapes;
  detail::BodyStore& bodies = scene.bodies;

  detail::WorkspacePool workspaces;
  detail::PairSnapshot snapshot;
  detail::Sweeper sweeper;
  detail::motion::Stepper stepper{pipeline};
  detail::motion::Mover mover{scene, pipeline.events};
  std::vector<BodyId> at_point;
  std::vector<BodyId> in_box;
};

}  // namespace graze
