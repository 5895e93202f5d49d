#pragma once

#include <vector>

#include "broadphase/pair_finder.hpp"
#include "world/body_store.hpp"

namespace graze::detail {

/// Room on the stack for one placed outline.
struct OutlineScratch {
  alignas(64) float columns[4][max_small_outline + max_width];
};

/// Where the bodies are: the first stage of a frame. It bounds every body, but places the edges of
/// a small outline only when a test asks for them, since most bodies have no candidate.
class Layout {
 public:
  Layout(const ShapeStore& shapes, BodyStore& bodies, PairFinder& finder)
      : shapes_(shapes), bodies_(bodies), finder_(finder) {}

  /// Redoes whatever the bodies' changes have put out of date.
  void update();

  /// The ids are body indices.
  [[nodiscard]] NumberedBoxes movers() const { return movers_.boxes.view(); }
  [[nodiscard]] const LayerSummary& mover_layers() const { return movers_.layers; }
  [[nodiscard]] bool has_only_discs() const {
    return movers_.only_discs() && statics_.only_discs();
  }
  [[nodiscard]] std::size_t most_edges_of_a_mover() const { return movers_.most_edges; }

  [[nodiscard]] Form form(std::uint32_t body) const { return forms_[body]; }
  [[nodiscard]] bool is_round(std::uint32_t body) const { return forms_[body] <= Form::round; }
  [[nodiscard]] bool is_convex(std::uint32_t body) const {
    return shapes_[bodies_.traits[body].shape].convex;
  }
  void prefetch(std::uint32_t body) const {
    __builtin_prefetch(forms_[body] == Form::disc ? static_cast<const void*>(&bodies_.discs[body])
                                                  : &placed_[body]);
  }

  // The placed shape of a body whose form suits.
  [[nodiscard]] Circle circle(std::uint32_t body) const {
    return circle_at(body, bodies_.position(body));
  }
  [[nodiscard]] Circle circle_at(std::uint32_t body, Vec2 position) const;
  [[nodiscard]] Capsule capsule(std::uint32_t body) const;
  [[nodiscard]] Box box(std::uint32_t body) const;
  /// Returns the number of vertices, and may write up to max_width more.
  std::size_t ring(std::uint32_t body, float* xs, float* ys) const;

  // These suit every form.
  [[nodiscard]] Outline outline(std::uint32_t body, OutlineScratch& scratch) const;
  [[nodiscard]] Box bounds(std::uint32_t body) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  /// Of a body that is not a disc.
  struct Placed {
    Pose pose;
    /// The angle that `pose.turn` was worked out for.
    float angle;
    std::uint32_t shape;
    /// Its place in `Group::large`, if its outline is large.
    std::uint32_t large;
  };

  /// A large outline is placed and indexed once for each pose.
  struct LargeOutline {
    Placed placed{{}, 0, UINT32_MAX, 0};
    EdgeBuffers edges;
    BoxTree tree;
    Box bounds;
  };

  struct Group {
    /// Discs first.
    BoxBuffers boxes;
    std::size_t disc_count = 0;
    std::size_t most_edges = 0;
    LayerSummary layers;
    std::vector<LargeOutline> large;

    [[nodiscard]] bool only_discs() const { return disc_count == boxes.size(); }
  };

  void enrol(Group& group, Role role);
  void gather_shapes(std::span<std::uint32_t> bodies) const;
  void place_all(Group& group);
  void place_block(Group& group, Range range);
  const Pose& update_pose(std::uint32_t body);
  void place_large(LargeOutline& large, const Placed& placed) const;
  [[nodiscard]] const LargeOutline& large_outline(std::uint32_t body) const;

  const ShapeStore& shapes_;
  BodyStore& bodies_;
  PairFinder& finder_;
  Group statics_;
  Group movers_;
  Buffer<Form> forms_;
  Buffer<Placed> placed_;
};

inline Circle Layout::circle_at(std::uint32_t body, Vec2 position) const {
  const float radius = bodies_.discs[body].radius;
  if (forms_[body] == Form::disc) return {radius, position};
  const Placed& placed = placed_[body];
  const Vec2 centre = edge_at(shapes_.outline(placed.shape), 0).a;
  return {radius, place(centre, {position, placed.pose.turn, placed.pose.scale})};
}

inline Box Layout::box(std::uint32_t body) const {
  const Placed& placed = placed_[body];
  const Box& local = shapes_[placed.shape].outline.bounds;
  return box_around(place({local.min_x, local.min_y}, placed.pose),
                    place({local.max_x, local.max_y}, placed.pose));
}

}  // namespace graze::detail
