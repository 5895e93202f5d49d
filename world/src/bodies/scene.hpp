#pragma once

#include <optional>

#include "bodies/body_index.hpp"
#include "graze/broadphase.hpp"

namespace graze::detail {

/// The shapes and bodies of a World, and where they are. It is the input of every stage.
struct Scene {
  explicit Scene(const Options& options)
      : context(options.isa, options.threads, options.parallel_for),
        index(context, shapes, bodies, options.method != Method::naive),
        substeps(options.substeps) {}

  /// Whether a box touches the active region.
  [[nodiscard]] bool is_active(const Box& box) const { return !region || overlap(box, *region); }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(shapes, bodies, index); }

  const Context context;
  ShapeStore shapes;
  BodyStore bodies{shapes};
  /// A stage that only reads the scene still brings its index up to date.
  mutable BodyIndex index;
  std::optional<Box> region;
  /// It is here because a snapshot carries it.
  int substeps;
  /// Whether a step has moved the dynamic bodies. A game that never steps places them itself.
  bool has_stepped = false;
};

}  // namespace graze::detail
