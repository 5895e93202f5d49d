#pragma once

#include "bodies/body_store.hpp"
#include "collide/placed_bodies.hpp"
#include "runtime/context.hpp"
#include "spatial/index/box_buffers.hpp"

namespace graze::detail {

/// The first stage of a frame: it turns the bodies' angles into poses, and bounds their shapes.
/// Centred circles need no pose, and take no memory here.
class BodyPlacer {
 public:
  BodyPlacer(const Context& context, const ShapeStore& shapes, const BodyStore& bodies)
      : context_(context), shapes_(shapes), bodies_(bodies) {}

  /// Takes in a body's shape and scale. It must come before the body is placed.
  void admit(std::uint32_t body);

  /// Returns the body's box.
  Box place_one(std::uint32_t body);
  /// Follows a placed body, other than a centred circle, that has moved without turning.
  void shift(std::uint32_t body, Vec2 position) { placements_[body].pose.position = position; }
  /// Places the bodies that are the ids of some boxes, and writes the boxes.
  void place_all(BoxBuffers& boxes, bool only_centred_circles);
  /// Reorders some bodies so that `place_all` finds many of one shape in a row.
  void gather_shapes(std::span<std::uint32_t> bodies) const;

  [[nodiscard]] bool is_centred_circle(std::uint32_t body) const {
    return forms_[body] == Form::centred_circle;
  }
  [[nodiscard]] PlacedBodies placed() const {
    return {.shapes = &shapes_,
            .forms = forms_.data(),
            .origins = bodies_.origins.data(),
            .placements = placements_.data()};
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(forms_, placements_); }

 private:
  /// Bodies with the same key can be bounded together.
  [[nodiscard]] std::uint32_t run_key(std::uint32_t body) const {
    return is_centred_circle(body) ? UINT32_MAX : placements_[body].shape;
  }
  void place_runs(BoxBuffers& boxes, Range range);
  void place_run(BoxBuffers& boxes, Range run);
  /// Works out the new angles of bodies that share a shape.
  void update_turns(std::span<const std::uint32_t> run);
  const Pose& update_pose(std::uint32_t body);

  const Context& context_;
  const ShapeStore& shapes_;
  const BodyStore& bodies_;
  Buffer<Form> forms_;
  Buffer<Placement> placements_;
};

}  // namespace graze::detail
