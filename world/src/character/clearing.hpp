#pragma once

// Most moves meet nothing new. So a character remembers how far it can go among the static solids
// around it, and until it gets there it neither searches for them nor measures them.
//
// A move in a clearing has the same bits as one without. So a clearing may be forgotten at any
// time, and a snapshot leaves it out.

#include "graze/motion.hpp"
#include "motion/stretch.hpp"
#include "spatial/index/group_table.hpp"

namespace graze::detail::motion {

struct Clearing {
  /// All that it depends on.
  struct Key {
    /// See BodyIndex::static_version. It is 0 for none.
    std::uint64_t static_version = 0;
    ShapeId shape{};
    Vec2 scale{};
    float angle = 0;
    Layers layers{};
    GroupSet groups = 0;
    Vec2 up{};
    float max_slope = 0;
    bool passes_one_ways = false;

    friend bool operator==(const Key&, const Key&) = default;
  };

  [[nodiscard]] bool has_floor() const { return stretch.starts[0] != INFINITY; }
  [[nodiscard]] bool is_in_zone(Vec2 at) const { return overlap(zone, {at.x, at.y, at.x, at.y}); }
  /// Whether it is of use to a body that stands at a position, or else is in the air there.
  [[nodiscard]] bool holds(Vec2 at, bool stands) const {
    if (!is_in_zone(at) || stands != has_floor()) return false;
    return !stands || (stretch.floor_at(widen(at)) != Stretch::no_floor &&
                       std::fabs(stretch.plane.distance(widen(at))) <= slop);
  }

  Key key;
  /// The bounds of a convex shape without its radius, at the origin, or `no_box`.
  Box core = no_box;
  float radius = 0;
  float slop = 0;
  /// The taxicab length of the longest motion that it serves.
  double longest_move = 0;
  /// The positions for which it holds. Without a floor, no static solid is near any of them.
  Box zone = no_box;
  Stretch stretch;
  /// The latest of the stretch's floors to be stood on. The copy spares some cache misses.
  Floor floor;
  /// How many moves go by before the next survey, since the last one found nothing.
  std::uint32_t pause = 0;
};

}  // namespace graze::detail::motion
