#pragma once

// The answers that every method is checked against. They share no search code with any method, and
// put every shape test to the exact routines.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graze/scenarios/batch.hpp"
#include "ground/geometry/placed_scene.hpp"

namespace graze::bench {

/// A search of the static bodies as they were when it was made, and of any moving ones.
class ReferenceSearch {
 public:
  explicit ReferenceSearch(const SceneInput& input);

  /// The pairs whose boxes overlap and that pass the filters, in no order.
  [[nodiscard]] std::vector<Pair> candidates(const BoxView& moving) const;

 private:
  class Tree;
  std::shared_ptr<const Tree> statics_;
  std::size_t static_count_;
};

/// Brings a scene up to a frame, from the one before.
void place_changes(PlacedScene& scene, const Frame& frame);

/// What is wrong with the contact of two bodies that touch, or nothing. With `is_lenient`, the
/// point may lie as far from a shape as the contact is deep, as it does in physics engines.
[[nodiscard]] std::string contact_fault(const PlacedScene& scene, const Contact& contact,
                                        bool is_lenient);

/// What is wrong with the time at which two swept bodies first touch, or nothing.
[[nodiscard]] std::string impact_fault(const PlacedScene& scene, const Impact& impact);

/// The shortest push that parts two shapes, which is not above 0 if they are apart. It is known
/// for two convex shapes, and for a circle against any shape.
[[nodiscard]] std::optional<double> overlap_depth(const Placed& a, const Placed& b);

/// How far solid bodies are in each other, in diameters of the smaller body of each pair.
struct Overlaps {
  double deepest = 0;
  double sum = 0;
  std::uint64_t pairs = 0;

  void add(const Overlaps& more) {
    *this = {std::max(deepest, more.deepest), sum + more.sum, pairs + more.pairs};
  }
};

/// Judges the step that led from `before` to `after`. Faults are in words. With `is_lenient`, which
/// is for rivals, a wall may be as soft as any body, and nothing need be conserved.
class StepCheck {
 public:
  StepCheck(const SceneInput& input, const Frame& before, const Details& after, bool is_lenient)
      : input_(input), before_(before), after_(after), is_lenient_(is_lenient) {}

  /// What takes no search to see: that bodies are finite, and that their centres are in the room.
  [[nodiscard]] std::vector<std::string> plain_faults() const;
  /// Those, and every other invariant.
  [[nodiscard]] std::vector<std::string> faults() const;
  [[nodiscard]] bool is_finite() const;
  /// The bodies must be finite.
  [[nodiscard]] Overlaps overlaps() const;

 private:
  [[nodiscard]] Frame frame_after() const;

  const SceneInput& input_;
  const Frame& before_;
  const Details& after_;
  bool is_lenient_;
};

/// What is wrong with the answers to a whole frame's rays and queries, or nothing. It tries some of
/// each group's against every body. Frames are numbered from 0.
[[nodiscard]] std::string answers_fault(const SceneInput& input, const Frame& frame,
                                        std::size_t number, const Details& answers);

/// 1 or 0 for each item.
[[nodiscard]] std::vector<std::uint8_t> reference_hits(const scenarios::Batch& batch);

}  // namespace graze::bench
