#pragma once

// The plain data that goes into and comes out of World::move_and_slide.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "graze/body.hpp"

namespace graze {

/// What a body stands on.
struct Floor {
  /// If there is no floor, this is the default id, which names no body.
  BodyId body{};
  /// A unit vector that points out of the floor.
  Vec2 normal{};
  /// Where the floor's body was, so that the next move can tell how far the floor has moved since.
  Vec2 body_position{};
  float body_angle = 0;
};

struct MoveOptions {
  /// The direction that floors face, of any length. If it is zero, as in a game seen from above,
  /// every surface is a wall.
  Vec2 up{0, 1};
  /// The steepest slope that counts as a floor or a ceiling, in degrees from 0 to below 90.
  /// Anything steeper is a wall.
  float max_slope = 45;
  /// A body that starts on a floor, and does not move up, follows the floor down a slope or a step
  /// by up to this distance.
  float snap = 0;
  /// One-way bodies block nothing during this move.
  bool drop_through = false;
  /// Pass the `floor` of the body's previous Move to ride on a moving platform. The body is first
  /// carried as far as that floor has moved or turned since.
  Floor previous_floor{};
  /// If a moving one-way platform has risen into the body by no more than this distance, the body
  /// is put on top of it. A body that is moving up is not lifted. A platform that was below the
  /// body at its previous move lifts it without this.
  float max_lift = 0;
  /// A body that walks on a floor goes up a step or a lip of up to this height.
  float step_height = 0;
  /// It takes the place of the body's own mask for this move.
  std::optional<std::uint32_t> mask{};
};

/// A surface that stopped or deflected a move.
struct MoveHit {
  BodyId body{};
  /// A unit vector that points out of the surface.
  Vec2 normal{};
  /// Where the moving body was when it hit the surface.
  Vec2 position{};
};

class MoveHits;

namespace detail {
inline void append(MoveHits& hits, const MoveHit& hit);
}

/// The first `capacity` hits of a move, in order. A hit with the same normal as an earlier one is
/// not listed again.
class MoveHits {
 public:
  static constexpr std::size_t capacity = 6;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const MoveHit* begin() const { return hits_.data(); }
  [[nodiscard]] const MoveHit* end() const { return hits_.data() + size_; }
  [[nodiscard]] const MoveHit& operator[](std::size_t i) const { return hits_[i]; }

 private:
  friend void detail::append(MoveHits& hits, const MoveHit& hit);
  std::array<MoveHit, capacity> hits_{};
  std::size_t size_ = 0;
};

inline void detail::append(MoveHits& hits, const MoveHit& hit) {
  if (hits.size_ < MoveHits::capacity) hits.hits_[hits.size_++] = hit;
}

/// The outcome of World::move_and_slide.
struct Move {
  /// Where the body now is.
  Vec2 position{};
  /// Whether the body stands on a floor at the end of the move. If so, `floor` describes it.
  bool on_floor = false;
  /// Whether the body ran into a wall, and into a ceiling, at any point of the move.
  bool on_wall = false;
  bool on_ceiling = false;
  Floor floor{};
  MoveHits hits{};
  /// Something presses the body, and it has nowhere to go. It has stayed where it was.
  bool crushed = false;
};

}  // namespace graze
