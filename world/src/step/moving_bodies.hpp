#pragma once

#include <array>
#include <span>

#include "solver/solver_data.hpp"
#include "step/body_at.hpp"
#include "step/step_memory.hpp"

namespace graze::detail {

/// A body does not bounce from the speed that a steady force gives it in so many steps.
inline constexpr float steps_to_rest = 3;

/// The bodies that a step moves. The step works on these copies, and the World's own bodies change
/// only in `commit`, so a step that throws changes nothing.
class MovingBodies {
 public:
  enum Flag : std::uint8_t {
    /// Impacts and contacts move it.
    dynamic = 1,
    /// It is dynamic, small, convex and not one-way, so the lanes can measure its pairs.
    plain = 2,
    /// It was in a crowd, and is too slow to have an impact with another like it.
    settled = 4,
    /// The last step moved it too, so what that step remembers is about this body.
    known = 8,
    /// The solver needs it.
    in_contact = 16,
    /// A static body is near its course.
    near_wall = 32,
    /// An impact has given it a course of its own.
    struck = 64,
    /// The solver had a contact for it with another plain body.
    crowded = 128,
  };

  explicit MovingBodies(Scene& scene) : scene_(scene) {}

  /// Copies the enabled bodies that are not static, and bounds their courses. Throws for a motion
  /// that is out of range.
  void gather(float dt);
  /// Throws if a body would end out of range.
  void require_ends() const;
  /// Moves each body to `end_of`. It cannot fail.
  void commit();

  // These take the index of a moving body.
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
  [[nodiscard]] const std::uint8_t* flags() const { return flags_.data(); }
  [[nodiscard]] float dt() const { return dt_; }
  [[nodiscard]] StepBodies view() const { return {bodies_.data(), chunks_.data()}; }
  /// In no fixed order.
  [[nodiscard]] std::span<const std::uint32_t> all() const {
    return {boxes_.view().ids, boxes_.size()};
  }
  /// Around each body's course, with its margin.
  [[nodiscard]] BoxBuffers& boxes() { return boxes_; }
  [[nodiscard]] NumberedBoxes boxes_of(std::size_t group) const {
    return slice_of(boxes_.view(), ranges_[group]);
  }

  void get_memory(Buffer<BodyMemory>& memory) const;
  void reserve_for(const Buffer<BodyMemory>& memory);
  void set_memory(const Buffer<BodyMemory>& memory);

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(bodies_, flags_, boxes_, chunks_, chunk_starts_, history_, remembered_);
  }

 private:
  /// A BodyMemory in a column.
  struct History {
    Vec2 velocity;
    Vec2 force;
    std::uint32_t generation;
    /// The `steps_` that wrote it, times two, plus one if the body was crowded.
    std::uint32_t stamp;
  };

  void add_history_slots();
  /// Returns how many chunks the vertices of these members of a group take.
  std::uint32_t copy_members(std::size_t group, Range members, bool as_circles);
  void copy_vertices(Range places, std::uint32_t first_chunk);

  Scene& scene_;
  float dt_ = 0;
  // By body. Only the entries of moving bodies mean anything.
  Buffer<StepBody> bodies_;
  Buffer<std::uint8_t> flags_;
  Buffer<History> history_;

  BoxBuffers boxes_;
  /// Where each group lies among the boxes.
  std::array<Range, max_groups> ranges_{};
  Buffer<VertexChunk> chunks_;
  Buffer<std::uint32_t> chunk_starts_;
  std::atomic<bool> is_near_the_limit_ = false;

  /// Counts the steps that have been committed, and the memories that were set.
  std::uint32_t steps_ = 1;
  /// The bodies that the latest of those wrote.
  Buffer<std::uint32_t> remembered_;
};

}  // namespace graze::detail
