#pragma once

#include <array>
#include <span>

#include "solver/lanes/solver_data.hpp"
#include "step/body_at.hpp"
#include "step/step_memory.hpp"

namespace graze::detail {

/// A body does not bounce from the speed that a steady force gives it in so many steps.
inline constexpr float steps_to_rest = 3;

/// The bodies that a step moves. The step works on copies of those that come near another, and the
/// World's own bodies change only in `commit`, so a step that throws changes nothing.
class MovingBodies {
 public:
  enum Flag : std::uint16_t {
    /// Impacts and contacts move it.
    dynamic = 1,
    /// It is dynamic, small, convex and not one-way, so the lanes can measure its pairs.
    plain = 2,
    /// It was in a crowd, and is too slow to have an impact with another like it.
    settled = 4,
    /// The last step remembered it, so the impulses under its index are its own.
    known = 8,
    /// The solver needs it.
    in_contact = 16,
    /// A static body is near its trajectory.
    near_wall = 32,
    /// An impact has given it a trajectory of its own.
    struck = 64,
    /// The solver had a contact for it with another plain body.
    crowded = 128,
    /// It was crowded in the last step.
    has_margin = 256,
    /// The step needs a copy of it, and it has one. The flags above mean nothing without.
    wanted = 512,
    copied = 1024,
    /// Its trajectory is so long that the box around it would hold a good part of the world. It has
    /// only the box that it starts in, and looks along its trajectory for the rest.
    far_flying = 2048,
    /// It had an impact with a static or a kinematic body.
    hit_wall = 4096,
    /// Its copy has its end.
    has_met = in_contact | near_wall | struck,
    /// The step writes its history.
    is_watched = in_contact | hit_wall | known,
  };

  explicit MovingBodies(Scene& scene) : scene_(scene) {}

  /// Bounds the trajectories of the enabled bodies that are not static, and copies those that the
  /// last step remembered. Throws for a motion that is out of range.
  void start(float dt);
  /// Copies the bodies that are marked as wanted.
  void copy_wanted();
  void copy(std::uint32_t body);
  /// For pairs of copied bodies with small convex shapes.
  void classify(std::span<const Pair> pairs, Buffer<PairFinding>& findings) const;
  /// Throws if a body would end out of range.
  void require_ends() const;
  /// Moves each body to `end_of`. It cannot fail.
  void commit();

  // These take the index of a moving body, and most need one that is copied.
  [[nodiscard]] StepBody& operator[](std::uint32_t body) { return bodies_[body]; }
  [[nodiscard]] const StepBody& operator[](std::uint32_t body) const { return bodies_[body]; }
  [[nodiscard]] bool is(std::uint32_t body, Flag flag) const { return (flags_[body] & flag) != 0; }
  [[nodiscard]] bool are(Pair pair, Flag flag) const {
    return (flags_[pair.a] & flags_[pair.b] & flag) != 0;
  }
  [[nodiscard]] bool is_either(Pair pair, Flag flag) const {
    return ((flags_[pair.a] | flags_[pair.b]) & flag) != 0;
  }
  void mark(std::uint32_t body, Flag flag) { flags_[body] |= flag; }
  /// Starts to load a body, or what it will be copied from.
  void prefetch(std::uint32_t body) const {
    GRAZE_PREFETCH_FOR_WRITE(&bodies_[body]);
    GRAZE_PREFETCH(&scene_.bodies.origins[body]);
    GRAZE_PREFETCH(&scene_.bodies.velocities[body]);
    GRAZE_PREFETCH(&scene_.bodies.traits[body].mass);
    GRAZE_PREFETCH(&scene_.bodies.traits[body].is_kinematic);
  }
  /// How far it has still to fly.
  [[nodiscard]] Real2 motion_of(std::uint32_t body) const {
    return widen(bodies_[body].velocity) * bodies_[body].duration;
  }
  [[nodiscard]] Real2 end_of(std::uint32_t body) const {
    return widen(bodies_[body].position) + motion_of(body);
  }
  /// Puts a body at the end of the step. Throws if that is out of range.
  void finish(std::uint32_t body, Real2 position, Real2 velocity) {
    StepBody& moved = bodies_[body];
    moved.position = rounded(position);
    moved.velocity = rounded(velocity);
    moved.duration = 0;
    const double size = taxicab_length(position) + taxicab_length(velocity);
    if (!(size <= max_coordinate)) [[unlikely]] {
      motion::require_result("position", body, moved.position);
      motion::require_result("velocity", body, moved.velocity);
    }
  }
  /// Its place among `boxes`.
  [[nodiscard]] std::size_t place_of(std::uint32_t body) const {
    return ranges_[scene_.index.group_of(body)].begin + scene_.index.member_number(body);
  }

  /// By body.
  [[nodiscard]] const std::uint16_t* flags() const { return flags_.data(); }
  /// The copied bodies that have a flag, in no fixed order. The list lasts until the next, or until
  /// bodies are copied.
  std::span<const std::uint32_t> list(Flag flag);
  [[nodiscard]] float dt() const { return dt_; }
  [[nodiscard]] TrajectoryColumns columns(bool are_circles) const {
    return {scene_.bodies.origins.data(), scene_.bodies.velocities.data(), dt_, are_circles};
  }
  [[nodiscard]] StepBodies view() const { return {bodies_.data(), chunks_.data()}; }
  /// In order of index.
  [[nodiscard]] std::span<const std::uint32_t> far_flyers() const {
    return {far_flyers_.data(), far_flyers_.size()};
  }
  /// In no fixed order.
  [[nodiscard]] std::span<const std::uint32_t> all() const {
    return {boxes_.view().ids, boxes_.size()};
  }
  /// Around each body's trajectory, with its margin.
  [[nodiscard]] BoxBuffers& boxes() { return boxes_; }
  [[nodiscard]] NumberedBoxes boxes_of(std::size_t group) const {
    return slice_of(boxes_.view(), ranges_[group]);
  }

  void get_memory(Buffer<BodyMemory>& memory) const;
  void reserve_for(const Buffer<BodyMemory>& memory);
  void set_memory(const Buffer<BodyMemory>& memory);

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(bodies_, flags_, boxes_, chunks_, chunk_starts_, history_, copied_, chosen_,
                    extremes_, far_flyers_, remembered_);
  }

 private:
  /// A BodyMemory in a column.
  struct History {
    Vec2 velocity;
    Vec2 force;
    std::uint32_t generation;
    std::uint32_t was_crowded;
  };

  void bound_trajectories(std::size_t group, bool are_circles);
  void find_far_flyers(const TrajectoryExtremes& extremes, GroupSet involved);
  template <class Choose>
  std::span<const std::uint32_t> choose(std::span<const std::uint32_t> bodies, Choose is_chosen);
  void copy_all(std::span<const std::uint32_t> bodies);
  /// Returns how many chunks their vertices take.
  std::uint32_t copy_fields(std::span<const std::uint32_t> bodies);
  void copy_vertices(std::span<const std::uint32_t> bodies, std::uint32_t first_chunk);
  void commit_copy(std::uint32_t body);
  [[nodiscard]] Vec2 free_end_of(std::uint32_t body) const;

  Scene& scene_;
  float dt_ = 0;
  // By body. Only the entries of moving bodies mean anything.
  Buffer<StepBody> bodies_;
  Buffer<std::uint16_t> flags_;
  Buffer<History> history_;

  BoxBuffers boxes_;
  /// Where each group lies among the boxes.
  std::array<Range, max_groups> ranges_{};
  Buffer<std::uint32_t> copied_;
  Buffer<std::uint32_t> chosen_;
  Buffer<VertexChunk> chunks_;
  Buffer<std::uint32_t> chunk_starts_;
  Buffer<TrajectoryExtremes> extremes_;
  bool is_near_the_limit_ = false;
  Buffer<std::uint32_t> far_flyers_;

  /// The bodies whose history is in use: those that had a contact or hit a wall in the last step,
  /// and those that have had a force on them ever since they did.
  Buffer<std::uint32_t> remembered_;
};

}  // namespace graze::detail
