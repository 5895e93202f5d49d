#pragma once

#include <vector>

#include "graze/scenarios/queries.hpp"

namespace graze::bench {

/// The rules for a walker of any convex shape, among squares and slopes. They leave open how it
/// rounds a corner, and share no code with the library's mover.
class ShapeWalk {
 public:
  /// `room` is how far float32 may put a walker off.
  ShapeWalk(const scenarios::QueryScene& scene, double room);

  /// Says what is wrong with a move, or returns null.
  [[nodiscard]] const char* find_fault(Vec2 from, Vec2 motion, Vec2 to) const;

 private:
  struct Xy {
    double x, y;
  };

  /// Whether the walker comes nearer than `gap` to a tile on a straight line. A negative gap is a
  /// depth.
  [[nodiscard]] bool meets(Xy from, Xy motion, double gap) const;
  [[nodiscard]] bool meets_tile(std::uint8_t tile, Xy from, Xy motion, double gap) const;

  const scenarios::TileLevel& level_;
  double room_;
  double snap_;
  /// The walker is all that lies within the radius of the hull of these.
  std::vector<Xy> vertices_;
  double radius_ = 0;
};

}  // namespace graze::bench
