#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "character/character.hpp"
#include "pairs/event_log.hpp"
#include "shapes/change_list.hpp"

namespace graze::detail::motion {

/// World::move_and_slide, test_move and move_each. The arguments must be valid, and a call that
/// throws changes nothing.
class Mover {
 public:
  Mover(Scene& scene, EventLog& events) : history(scene), scene_(scene), events_(events) {}

  Move move(std::uint32_t body, Vec2 motion, const MoveOptions& options);
  /// Any number of threads may call it at once.
  [[nodiscard]] Move test(std::uint32_t body, Vec2 motion, const MoveOptions& options) const;
  /// Throws for bodies that are solid to each other, or one that is listed twice.
  void move_each(std::span<const BodyId> ids, const float* xs, const float* ys, Move* moves,
                 const MoveOptions& options);

  [[nodiscard]] std::size_t bytes() const;

  MoveHistory history;

 private:
  /// Some bodies of a batch that have the same layers.
  struct LayerSet {
    Layers layers;
    /// The roots of two of their families, which are the same if there is only one.
    std::uint32_t first;
    std::uint32_t other;
  };
  struct Outcome {
    Move move;
    LastMove kept;
  };

  void add_workers(std::size_t count);
  /// Returns the groups of the bodies.
  GroupSet admit(std::span<const BodyId> ids, const MoveOptions& options);

  Scene& scene_;
  EventLog& events_;
  std::vector<std::unique_ptr<Character>> workers_;
  /// Those that `test` is not using.
  mutable std::vector<std::unique_ptr<Character>> testers_;
  mutable std::mutex mutex_;

  // These are of a batch.
  ChangeList listed_;
  Buffer<LayerSet> layer_sets_;
  Buffer<Outcome> outcomes_;
  Buffer<float> xs_, ys_;
};

}  // namespace graze::detail::motion
