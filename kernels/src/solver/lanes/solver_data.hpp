#pragma once

// What passes between a step and its kernels.

#include <cstdint>

#include "lanes/kernel_data.hpp"

namespace graze::detail {

/// Four vertices of a convex shape, turned and scaled, and measured from its body's position. The
/// last vertex of a shape is repeated to fill its last chunk.
struct VertexChunk {
  static constexpr std::uint32_t size = 4;
  float x[size], y[size];
};

/// A body that moves during a step. Kernels load it as four records of four numbers.
struct alignas(64) StepBody {
  Vec2 position;
  Vec2 velocity;

  /// How long it has still to fly. It is 0 once its impacts have taken it to the end of the step.
  float duration;
  float radius;
  /// The shorter side of its box.
  float thickness;
  /// A gap or an overlap this small may come from rounding its position.
  float slop;

  /// It is 0 unless the body was in a crowd in the last step. Then a neighbour within this distance
  /// gets a contact, since the crowd may push the two together.
  float margin;
  float restitution;
  /// It does not bounce from a speed this low, which is what a steady force gives it in a few
  /// steps.
  float rest_speed;
  float mass;

  /// The direction of the steady force on it, as a unit vector, or zero.
  Vec2 force;
  /// Chunk 0 holds only zeros, and serves every centred circle.
  std::uint32_t first_chunk;
  /// It is 0 for a shape that is not a small convex one.
  std::uint32_t vertex_count;
};

struct StepBodies {
  /// By `BodyId::index`.
  const StepBody* bodies;
  const VertexChunk* chunks;
};

/// How a World's bodies move, by `BodyId::index`. The velocities may be read for one item past
/// their end.
struct TrajectoryColumns {
  const Origin* origins;
  const Vec2* velocities;
  float dt;
  /// Centred circles need no boxes to start from.
  bool are_circles;
};

/// The extremes among some trajectories.
struct TrajectoryExtremes {
  Box bounds;
  /// The largest size of a coordinate, and the largest area of the box around a motion.
  float size;
  float area;
};

// The rules of a contact. Code in lanes and code for one pair both follow them.

/// Two bodies are fast if one step moves them, relative to each other, by more than this share of
/// the sum of their thicknesses. They then have an impact even if they do not bounce.
inline constexpr float fast_share = 0.25F;
/// The share of an overlap that one step pushes apart, where a steady force presses the bodies
/// together. A crowd shivers if it is much more. Elsewhere a step undoes the whole overlap.
inline constexpr float pressed_push_share = 0.3F;
/// No push of one step is longer than this share of the thicker body's thickness.
inline constexpr float longest_push_share = 0.5F;
/// How much of its last impulse a contact starts with. The loss damps a crowd, and bounds the
/// impulse on a body that has nowhere to go.
inline constexpr float warm_share = 0.9F;

/// The bits of what `classify_pairs` finds. A pair that stays apart has none.
using PairFinding = std::uint8_t;
/// They touch, or may: the solver must keep them apart.
inline constexpr PairFinding comes_close = 1;
/// They meet, and either bounce or are fast.
inline constexpr PairFinding has_impact = 2;
/// They overlap already, by more than rounding explains.
inline constexpr PairFinding starts_inside = 4;

/// A body as the solver changes it.
struct SolverBody {
  /// From its position to where it will be at the end of the present substep.
  Vec2 displacement;
  Vec2 velocity;
};

/// Contacts of which no two share a body. Impulses are divided by the pair's reduced mass, so they
/// are changes in the relative displacement or velocity along the normal.
struct alignas(64) ContactBlock {
  /// Indices of SolverBody. A spare lane has the same one twice.
  std::uint32_t a[max_width], b[max_width];
  /// From a to b.
  float normal_x[max_width], normal_y[max_width];
  /// How far they may approach each other in the whole step. It is negative if they must part. Each
  /// substep allows its share.
  float gap[max_width];
  /// How fast they may go on approaching, once they have met.
  float speed[max_width];
  /// The share of each impulse that moves a. The rest moves b.
  float share[max_width];
  /// All that this step has applied so far, to the displacements of one substep.
  float impulse[max_width];
  float velocity_impulse[max_width];
};

}  // namespace graze::detail
