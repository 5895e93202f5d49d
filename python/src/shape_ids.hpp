#pragma once

// Python has no `add_shape` or `remove_shape`. A World gets a shape when it is first used, and
// loses it once Python has dropped it and no body has it.

#include <cstddef>
#include <map>
#include <memory>

#include "graze/graze.hpp"

namespace graze::python {

/// A checked shape. It never changes, so threads may share it.
struct SharedShape {
  explicit SharedShape(Shape checked) : shape(std::move(checked)), box(bounds(shape)) {}

  Shape shape;
  Box box;
  /// Worlds watch this to learn that the shape is gone. The garbage collector may run at any time,
  /// so the shape cannot tell them itself.
  std::shared_ptr<const void> life = std::make_shared<char>();
};

/// The ids of Python's shapes in one World.
class ShapeIds {
 public:
  /// Adds the shape if it is new.
  [[nodiscard]] ShapeId id_of(const SharedShape& shape, World& world);

  /// Removes the shapes that Python has dropped, if enough has happened to pay for the search.
  /// `changes` counts the bodies or shapes that have come or gone since the last call.
  void collect(World& world, std::size_t changes);

 private:
  std::map<std::weak_ptr<const void>, ShapeId, std::owner_less<>> ids_;
  std::size_t changes_ = 0;
};

}  // namespace graze::python
