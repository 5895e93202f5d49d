#pragma once

// How the narrowphase reads shapes and bodies. Vertices are placed only when a test asks for them,
// since most bodies have no candidate.

#include <array>

#include "compiler.hpp"
#include "runtime/kernel_table.hpp"
#include "shapes/shape_store.hpp"

namespace graze::detail {

/// Room for the placed edges of one small outline. A large one is never placed whole.
struct OutlineScratch {
  alignas(64) float columns[4][max_small_outline + max_width];
};

// Outlines of shapes that are in world coordinates already.
Outline outline_of(const Capsule& capsule, OutlineScratch& scratch);
Outline outline_of(const Box& box, OutlineScratch& scratch);

/// A shape at a pose.
struct PlacedShape {
  const ShapeStore* shapes;
  /// It is not set for a centred circle, which needs only its position and radius.
  std::uint32_t shape;
  /// A box that is turned off the axes has the form of a ring.
  Form form;
  /// The radius after scaling.
  float radius;
  Pose pose;

  static PlacedShape of(const ShapeStore& shapes, std::uint32_t shape, const Pose& pose);
  static PlacedShape of(const Circle& circle) {
    return {.shapes = nullptr,
            .shape = 0,
            .form = Form::centred_circle,
            .radius = circle.radius,
            .pose = {.position = circle.centre, .turn = {1, 0}, .scale = {1, 1}}};
  }

  [[nodiscard]] bool is_circle() const { return detail::is_circle(form); }
  [[nodiscard]] bool is_convex() const { return is_circle() || (*shapes)[shape].convex; }

  // Each of these needs a shape whose form suits it.
  [[nodiscard]] Circle circle() const;
  [[nodiscard]] Capsule capsule() const;
  [[nodiscard]] Box box() const;
  /// Returns the number of vertices, and may write up to max_width more.
  std::size_t ring(const KernelTable& kernels, float* xs, float* ys) const;

  // These suit every form.
  [[nodiscard]] Outline outline(const KernelTable& kernels, OutlineScratch& scratch) const;
  [[nodiscard]] Box bounds(const KernelTable& kernels) const;
};

/// The pose of a body that is not a centred circle. It fills half a cache line.
struct Placement {
  Pose pose;
  /// The angle that `pose.turn` was worked out for.
  float angle;
  std::uint32_t shape;
};

/// A view of a World's bodies, in columns by index. It lasts until the World changes.
struct PlacedBodies {
  const ShapeStore* shapes;
  const Form* forms;
  const Origin* origins;
  const Placement* placements;

  [[nodiscard]] GRAZE_ALWAYS_INLINE PlacedShape operator[](std::uint32_t body) const {
    if (forms[body] == Form::centred_circle) {
      const Origin& origin = origins[body];
      return PlacedShape::of({origin.radius, {origin.x, origin.y}});
    }
    const Placement& placement = placements[body];
    return {.shapes = shapes,
            .shape = placement.shape,
            .form = forms[body],
            .radius = scale_radius((*shapes)[placement.shape].extent.radius, placement.pose.scale),
            .pose = placement.pose};
  }

  void prefetch(std::uint32_t body) const {
    // Which of the two it is cannot be predicted, so a table stands in for a branch. A centred
    // circle may lie past the end of the placements.
    const bool is_centred = forms[body] == Form::centred_circle;
    const std::array<const void*, 2> records{placements + body * std::size_t{!is_centred},
                                             origins + body};
    GRAZE_PREFETCH(records[std::size_t{is_centred}]);
  }
};

/// The form of a shape once it is turned.
inline Form placed_form(Form form, const Pose& pose) {
  return form == Form::box && !is_quarter_turn(pose) ? Form::ring : form;
}

inline PlacedShape PlacedShape::of(const ShapeStore& shapes, std::uint32_t shape,
                                   const Pose& pose) {
  return {.shapes = &shapes,
          .shape = shape,
          .form = placed_form(shapes[shape].form, pose),
          .radius = scale_radius(shapes[shape].extent.radius, pose.scale),
          .pose = pose};
}

inline Circle PlacedShape::circle() const {
  if (form == Form::centred_circle) return {radius, pose.position};
  return {radius, place(edge_at(shapes->outline(shape), 0).a, pose)};
}

inline Capsule PlacedShape::capsule() const {
  if (form == Form::centred_circle) return {pose.position, pose.position, radius};
  const Capsule local = edge_at(shapes->outline(shape), 0);
  return {place(local.a, pose), place(local.b, pose), radius};
}

inline Box PlacedShape::box() const {
  const Box& local = (*shapes)[shape].outline.bounds;
  return box_around(place({local.min_x, local.min_y}, pose),
                    place({local.max_x, local.max_y}, pose));
}

inline std::size_t PlacedShape::ring(const KernelTable& kernels, float* xs, float* ys) const {
  const Outline local = shapes->outline(shape);
  kernels.place_ring(local, pose, xs, ys);
  return local.edge_count;
}

inline Box PlacedShape::bounds(const KernelTable& kernels) const {
  if (form == Form::centred_circle) return grown(box_around(pose.position, pose.position), radius);
  if (form == Form::box) return box();
  return kernels.placed_bounds(shapes->outline(shape), pose);
}

}  // namespace graze::detail
