#pragma once

#include "pairs/pipeline.hpp"
#include "runtime/pair_sorter.hpp"
#include "solver/solver.hpp"
#include "step/finalizer.hpp"
#include "step/impacts.hpp"
#include "step/sensor_sweeps.hpp"
#include "step/wall_contacts.hpp"

namespace graze::detail {

/// World::step. docs/architecture.md describes its stages.
class Stepper {
 public:
  /// Throws for a number of substeps that is out of range.
  Stepper(Pipeline& pipeline, const motion::MoveHistory& history);

  /// A throw changes nothing that a caller can see.
  void step(float dt);

  /// Those of the last step, in order of t.
  void get_hits(Buffer<Hit>& hits) const;

  void get_memory(StepMemory& memory) const;
  /// After this, `set_memory` cannot fail. The bodies must have all their slots.
  void reserve_for(const StepMemory& memory);
  /// The memory must be valid.
  void set_memory(const StepMemory& memory);

  [[nodiscard]] std::size_t bytes() const;

 private:
  void choose_contacts();
  void recall_impulses();
  void solve();
  void note_new_contacts();
  void commit();
  void release_after_burst();

  Pipeline& pipeline_;
  Scene& scene_;
  const motion::MoveHistory& history_;
  MovingBodies moving_{scene_};
  Candidates candidates_{scene_, moving_};
  Trajectories trajectories_{moving_};
  HitLog hit_log_{scene_, moving_};
  WallContacts walls_{scene_, moving_};
  Impacts impacts_{scene_, moving_, candidates_, trajectories_, hit_log_};
  SensorSweeps sensor_sweeps_{scene_, moving_, candidates_, hit_log_, history_};
  PairSorter sorter_;
  Solver solver_{scene_.context};
  Finalizer finalizer_{scene_, moving_};

  /// For each unsettled candidate.
  Buffer<PairFinding> findings_;
  /// The unsettled candidates of the bodies that were struck.
  Buffer<Pair> stale_;
  /// For each contact.
  Buffer<float> impulses_;
  /// The most contacts and impacts of any step since memory was last released.
  std::size_t busiest_ = 0;

  /// Its bodies are kept by `moving_`, and its hits are sorted only when they are asked for.
  StepMemory memory_;
};

}  // namespace graze::detail
