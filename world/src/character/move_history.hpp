#pragma once

// What a move must know of the past: where the platforms were, and how the body's last move ended.
//
// Time is counted in rounds. A round begins when a platform moves after some character has, so in
// most games it is a frame. Nothing is kept until a World's first move.

#include <span>

#include "bodies/scene.hpp"
#include "character/clearing.hpp"

namespace graze::detail::motion {

/// How a body's last move ended.
struct LastMove {
  BodyId body{};
  Vec2 position{};
  std::uint64_t round = 0;
  BodyId floor{};
  /// The platform that crushed it, if any, and the unit vector along which that pushed.
  BodyId crusher{};
  Vec2 push{};
};

/// Where a static or kinematic body was at the start of the last round in which it moved.
struct PreviousPose {
  BodyId body{};
  Vec2 position{};
  std::uint64_t round = 0;
  float angle = 0;
  /// How far it has since been put by hand, and not by a step.
  float placed = 0;
};

class MoveHistory {
 public:
  /// No platform went further than `distance` in this round or a later one.
  struct Reach {
    std::uint64_t round = 0;
    double distance = 0;
  };
  /// What a snapshot keeps. The two lists of bodies may be in any order, and may hold stale ids.
  struct Saved {
    Buffer<LastMove> moves;
    Buffer<PreviousPose> previous_poses;
    /// The rounds rise, and the distances fall.
    Buffer<Reach> reaches;
    /// It is 0 until the first move.
    std::uint64_t round = 0;
    /// The last round in which a static body moved.
    std::uint64_t static_round = 0;
    /// Whether a character has moved in this round.
    bool has_move = false;
  };

  explicit MoveHistory(const Scene& scene) : scene_(scene) {}

  /// Calls change(), which may put some bodies elsewhere. The ids must be valid.
  template <class Change>
  void watch(std::span<const BodyId> ids, Change change) {
    if (now_.round == 0) return change();
    list_poses(ids);
    change();
    note_previous_poses(true);
  }
  /// The same for a step.
  template <class Change>
  void watch_step(Change change) {
    if (now_.round == 0) return change();
    list_driven_poses();
    change();
    note_previous_poses(false);
  }

  /// After this, noting the move of a body cannot fail, and any threads may note those of different
  /// bodies.
  void make_room(std::uint32_t body) {
    if (body >= move_numbers_.size() || move_numbers_[body] == 0) add_last_move(body);
  }
  /// It must come between `make_room` and `note`.
  void begin_moves() {
    now_.round = std::max<std::uint64_t>(now_.round, 1);
    now_.has_move = true;
  }
  void note(const LastMove& move);
  /// The body must have room.
  [[nodiscard]] Clearing& clearing(std::uint32_t body) {
    return clearings_[move_numbers_[body] - 1];
  }

  /// It is null if the body has never moved, or has since been put elsewhere.
  [[nodiscard]] const LastMove* last_move(std::uint32_t body) const;
  /// It is null unless the body has moved after some round.
  [[nodiscard]] const PreviousPose* previous_pose(std::uint32_t body, std::uint64_t after) const;
  [[nodiscard]] std::uint64_t round() const { return now_.round; }
  [[nodiscard]] bool has_static_moved(std::uint64_t after) const {
    return now_.static_round > after;
  }
  /// The furthest that a platform has gone after some round.
  [[nodiscard]] double reach(std::uint64_t after) const;
  /// A body that is put further than twice its own size and twice the character's has not moved,
  /// but jumped. This is its own share of that limit.
  [[nodiscard]] double longest_placing(std::uint32_t body) const;

  /// It holds only live bodies, in order of index.
  [[nodiscard]] Saved save() const;
  /// Does all of a restore that can fail, and changes nothing that can be seen. Every index in the
  /// lists must be below `slots`.
  void prepare_restore(const Saved& saved, std::size_t slots);
  void restore(const Saved& saved);

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(now_.moves, now_.previous_poses, now_.reaches, move_numbers_,
                    previous_pose_numbers_, clearings_, poses_);
  }

 private:
  void add_last_move(std::uint32_t body);
  void list_pose(std::uint32_t body);
  void list_poses(std::span<const BodyId> ids);
  void list_driven_poses();
  void make_room_for_previous_poses();
  void note_previous_poses(bool by_hand);

  const Scene& scene_;
  Saved now_;
  // By body, one more than its place in a list, or 0.
  Buffer<std::uint32_t> move_numbers_;
  Buffer<std::uint32_t> previous_pose_numbers_;
  /// One for each of the last moves.
  Buffer<Clearing> clearings_;
  /// The platforms that the change in progress may move.
  Buffer<PreviousPose> poses_;
};

inline const LastMove* MoveHistory::last_move(std::uint32_t body) const {
  if (body >= move_numbers_.size() || move_numbers_[body] == 0) return nullptr;
  const LastMove& move = now_.moves[move_numbers_[body] - 1];
  const BodyStore& bodies = scene_.bodies;
  return move.body == bodies.id_of(body) && move.position == bodies.position(body) ? &move
                                                                                   : nullptr;
}

inline void MoveHistory::note(const LastMove& move) {
  const std::uint32_t body = move.body.index;
  LastMove& kept = now_.moves[move_numbers_[body] - 1];
  kept = move;
  kept.round = now_.round;
  // A character stops at what it meets, and so pushes nothing.
  if (body < previous_pose_numbers_.size() && previous_pose_numbers_[body] != 0) {
    now_.previous_poses[previous_pose_numbers_[body] - 1].body.generation = 0;
  }
}

}  // namespace graze::detail::motion
