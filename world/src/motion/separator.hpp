#pragma once

#include <span>

#include "motion/shares.hpp"
#include "motion/undo_log.hpp"
#include "motion/walls.hpp"

namespace graze::detail::motion {

/// The first stage of a step: it bounces and parts the bodies that overlap. A push changes no
/// velocity, so it adds no energy, and it slides along the static bodies, so it takes nothing
/// through one.
class Separator {
 public:
  explicit Separator(Scene& scene) : scene_(scene), bodies_(scene.bodies) {}

  /// `contacts` are those between solid bodies that are not static. It writes straight to the
  /// bodies' columns, once it has saved them in an empty log. Returns the bodies that changed.
  std::span<const std::uint32_t> separate(PairList& touching, std::span<const Contact> contacts,
                                          float dt, UndoLog& undo);

  /// Frees the memory that grows with the number of overlaps.
  void release() {
    shared_ = {};
    changed_ = {};
  }
  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(walls_, tallies_, pushes_, shared_, changed_);
  }

 private:
  struct Tally {
    /// It stops at 255.
    std::uint8_t overlaps;
    bool touches_wall;
    bool is_saved;
  };

  /// An overlap of a body that has others too.
  struct SharedOverlap {
    std::uint32_t contact;
    /// How much of the depth is taken out in the round in progress.
    float step;
  };

  void count(const PairList& touching, std::span<const Contact> contacts, UndoLog& undo);
  void bounce_and_push(std::span<const Contact> contacts);
  void push_again(std::span<const Contact> contacts);
  void add_push(const Contact& contact, double depth);
  void apply_pushes(const Buffer<UndoLog::Entry>& saved, float dt);
  void apply_push(std::uint32_t body, Walls& walls);
  void prefetch(const Contact& contact) const;

  const Scene& scene_;
  BodyStore& bodies_;
  Shares<Walls> walls_{scene_.context.team};
  // These two are by body, and are set only for the bodies that touch another.
  Buffer<Tally> tallies_;
  Buffer<Vec2> pushes_;
  Buffer<std::uint32_t> changed_;
  Buffer<SharedOverlap> shared_;
};

}  // namespace graze::detail::motion
