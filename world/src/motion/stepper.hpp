#pragma once

#include "motion/islands.hpp"
#include "motion/separator.hpp"

namespace graze::detail::motion {

/// World::step. It parts the bodies that overlap, finds the impacts that their first courses lead
/// to, has Islands take those, and moves all other bodies in one pass.
class Stepper {
 public:
  explicit Stepper(Pipeline& pipeline)
      : pipeline_(pipeline), scene_(pipeline.scene), bodies_(scene_.bodies) {}

  /// A throw leaves the bodies as they were.
  void step(float dt);

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(undo_, first_, contact_finder_, separator_, islands_, flags_) +
           bytes_held(pairs_) + bytes_held(passes_);
  }

 private:
  void part_overlaps(float dt);
  void find_first_impacts();
  void list_possible_impacts();
  void note_first_passes();
  void require_last_positions() const;
  void finish();
  void release_after_burst();

  Pipeline& pipeline_;
  Scene& scene_;
  BodyStore& bodies_;
  UndoLog undo_{bodies_};
  FirstCourses first_{pipeline_};
  /// It is not that of World::contacts, whose view must outlast a step.
  ContactFinder contact_finder_;
  Separator separator_{scene_};
  Islands islands_{scene_, first_, pipeline_.events};
  /// It holds the pairs that touch at the start, and then the first impacts.
  PairList pairs_;
  Buffer<std::uint8_t> flags_;
  /// The candidates that may pass through each other.
  PairList passes_;
  /// The most candidates of any step since memory was last released.
  std::size_t busiest_ = 0;
};

}  // namespace graze::detail::motion
