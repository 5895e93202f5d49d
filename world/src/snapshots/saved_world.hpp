#pragma once

// What a Snapshot holds. It is all that decides a World's later answers, and nothing that the World
// can work out again: no box, index, or pose of a child.

#include <optional>

#include "character/move_history.hpp"
#include "pairs/event_log.hpp"
#include "snapshots/shared_array.hpp"
#include "snapshots/word_stream.hpp"
#include "step/step_memory.hpp"

namespace graze::detail {

struct SavedShape {
  /// It is null in a free slot.
  std::shared_ptr<const Shape> geometry;
  /// As in ShapeInfo.
  std::uint32_t generation = 0;
  bool is_named = false;

  friend bool operator==(const SavedShape&, const SavedShape&) = default;
};

/// A slot of the BodyStore, as 32-bit words in the order in which they are stored.
struct BodyRecord {
  enum Flag : std::uint32_t {
    is_live = 1,
    is_enabled = 2,
    is_static = 4,
    is_sensor = 8,
    is_kinematic = 16,
    raises_events = 32,
    all_flags = 63,
  };

  /// A free slot has only this: the generation of its last body.
  std::uint32_t generation = 0;
  std::uint32_t flags = 0;
  std::uint32_t shape = 0;
  std::uint32_t parent = Families::none;
  /// For a child, this is its offset, and the velocity is zero.
  Transform transform;
  Vec2 velocity;
  float mass = 0;
  float restitution = 0;
  Layers layers{};
  Vec2 one_way;
  std::uint32_t user_low = 0;
  std::uint32_t user_high = 0;

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
  [[nodiscard]] bool is_child() const { return parent != Families::none; }
  /// Whether its position, angle and velocity are in a SavedMotion instead, and are zero here. They
  /// change in every frame, and would leave no page to be shared.
  [[nodiscard]] bool has_motion() const {
    return has(is_live) && !is_child() && !(has(is_static) && has(is_enabled));
  }
  [[nodiscard]] Body body() const;

  /// It compares bits, so that 0 and -0 differ.
  friend bool operator==(const BodyRecord& a, const BodyRecord& b) {
    using Words = std::array<std::uint32_t, 19>;
    return copy_as<Words>(a) == copy_as<Words>(b);
  }
};

struct SavedBody {
  BodyRecord record;
  /// Two snapshots may have different shapes at one index, and then the bodies differ too.
  const Shape* geometry = nullptr;

  friend bool operator==(const SavedBody&, const SavedBody&) = default;
};

struct SavedMotion {
  std::uint32_t body;
  Vec2 position;
  float angle;
  Vec2 velocity;
};

struct SavedWorld {
  SharedArray<SavedShape> shapes;
  SharedArray<SavedBody> bodies;
  /// In order of body.
  Buffer<SavedMotion> motions;
  // The limits below which `clear` has used up the generations.
  std::uint32_t first_shape_generation = 0;
  std::uint32_t body_generations_used = 0;
  std::optional<Box> region;
  int substeps = Options{}.substeps;
  EventLog::Saved events;
  StepMemory step;
  motion::MoveHistory::Saved moves;

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(shapes, bodies, motions, events.touching, events.held, events.touches.older,
                    events.touches.recent, step, moves.moves, moves.previous_poses);
  }
};

/// What a new World holds.
const SavedWorld& empty_world();

/// Throws unless a World could have been in this state.
void require_possible(const SavedWorld& saved);

}  // namespace graze::detail
