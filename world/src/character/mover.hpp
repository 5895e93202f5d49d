#pragma once

#include "character/box_mover.hpp"
#include "graze/motion.hpp"
#include "motion/slide.hpp"
#include "motion/surroundings.hpp"

namespace graze::detail::motion {

/// World::move_and_slide.
class Mover {
 public:
  Mover(Scene& scene, EventLog& events)
      : scene_(scene), events_(events), traveller_(scene.context.kernels) {}

  /// The arguments must be valid. A throw leaves the body where it was.
  Move move(std::uint32_t body, Vec2 motion, const MoveOptions& options);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(box_mover_, traveller_, passes_); }

 private:
  /// How far the floor of the previous move has gone since.
  [[nodiscard]] Real2 carry_of(const Floor& floor) const;
  /// Returns false, and does nothing, unless BoxMover can make the move.
  bool move_box(Vec2 motion, const MoveOptions& options, Move& move);
  void note_legs_of_box(const Move& move);
  void note_hits(const Move& move);
  void move_any_shape(Vec2 motion, const MoveOptions& options, Move& move);
  void follow(Real2 motion, const Slopes& slopes, const Slopes& naming, Move& move);
  std::optional<Surface> floor_under(const Slopes& slopes);
  std::optional<Surface> snap_to_floor(double distance, const Slopes& slopes);
  void note_leg(Real2 from, Real2 offset);

  Scene& scene_;
  EventLog& events_;
  /// Copying this is quicker than the string instruction with which GCC clears a Move.
  Move blank_;
  BoxMover box_mover_;
  Traveller traveller_;
  // These are of the move in progress.
  Surroundings solids_;
  GroupSet passable_ = 0;
  Buffer<Pair> passes_;
};

}  // namespace graze::detail::motion
