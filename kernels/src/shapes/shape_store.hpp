#pragma once

#include <memory>
#include <vector>

#include "graze/body.hpp"
#include "placement.hpp"
#include "shapes/outline_index.hpp"
#include "shapes/outline_store.hpp"
#include "shapes/sketch.hpp"
#include "shapes/slots.hpp"

namespace graze::detail {

/// The kinds of shape that have routines of their own, from the simplest to the most general.
enum class Form : std::uint8_t {
  /// A circle or point at its body's origin, which needs no placing.
  centred_circle,
  /// Any other circle or point.
  circle,
  /// Any other single edge, with or without a radius.
  capsule,
  /// A box that lies along the axes.
  box,
  /// A polygon of one small ring.
  ring,
  other,
};
inline constexpr std::size_t form_count = 6;

constexpr bool is_circle(Form form) { return form == Form::centred_circle || form == Form::circle; }

struct ShapeInfo {
  OutlineStore::Record outline;
  Extent extent;
  Form form;
  bool convex;
  /// Whether an id names it. A shape that was removed stays until its last body goes.
  bool is_named;
  /// How many bodies have it.
  std::uint32_t bodies;
  /// It is null for a small outline.
  const OutlineIndexView* index;
  /// It is null until enough bodies have had this shape to pay for it.
  const Sketch* sketch;
  std::uint32_t bodies_until_sketch;
  /// In a free slot, it is the generation of the next shape there.
  std::uint32_t generation;
};

/// The shapes of a World.
class ShapeStore {
 public:
  ShapeId add(const Shape& shape);
  /// Throws for an id that names no shape.
  void remove(ShapeId id);
  /// Replaces all shapes with one, which must outlive its use here and has no `original`. This is
  /// for the shape of a query: it reuses the store's memory, and a polygon's own index.
  ShapeId reset_to(const Shape& shape);
  /// Makes an empty store give out no id that another has given.
  void continue_after(const ShapeStore& other);

  /// Comes before a body takes a shape. This may allocate, and changes no answer.
  void expect_body(std::uint32_t index) {
    std::uint32_t& until_sketch = shapes_[index].bodies_until_sketch;
    if (until_sketch == 1) add_sketch(index);
    if (until_sketch != 0) --until_sketch;
  }
  /// A body has taken a shape, or has let go of it.
  void hold(std::uint32_t index) { ++shapes_[index].bodies; }
  void release(std::uint32_t index) {
    if (--shapes_[index].bodies == 0 && !shapes_[index].is_named) free_slot(index);
  }

  [[nodiscard]] bool contains(ShapeId id) const {
    return id.index < shapes_.size() && shapes_[id.index].is_named &&
           shapes_[id.index].generation == id.generation;
  }
  // These two throw for an id that names no shape.
  void require(ShapeId id) const {
    if (!contains(id)) refuse_id(id);
  }
  [[nodiscard]] const ShapeInfo& at(ShapeId id) const {
    require(id);
    return shapes_[id.index];
  }
  /// The shape as it was added.
  [[nodiscard]] const Shape& original(std::uint32_t index) const { return *owned_[index].original; }
  [[nodiscard]] ShapeId id_of(std::uint32_t index) const {
    return {index, shapes_[index].generation};
  }
  [[nodiscard]] const ShapeInfo& operator[](std::uint32_t index) const { return shapes_[index]; }
  [[nodiscard]] Outline outline(std::uint32_t index) const {
    return outlines_.view(shapes_[index].outline, shapes_[index].index);
  }
  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(shapes_, outlines_, free_) + owned_bytes_;
  }

  UnsavedPages unsaved;

 private:
  friend class ShapeSaver;

  /// What a shape has on the heap.
  struct Owned {
    /// Snapshots share it. It is null in a free slot.
    std::shared_ptr<const Shape> original;
    std::unique_ptr<const OutlineIndex> index;
    std::unique_ptr<const Sketch> sketch;

    [[nodiscard]] std::size_t bytes() const;
  };
  /// A shape that is in no slot yet. Its edges are in the pool.
  struct Prepared {
    ShapeInfo info{};
    Owned owned;
  };

  [[noreturn]] void refuse_id(ShapeId id) const;
  /// Stores the edges, and leaves the index to the caller.
  ShapeInfo describe(const Shape& shape);
  void add_index(ShapeInfo& info, Owned& owned) const;
  Prepared prepare(std::shared_ptr<const Shape> shape);
  void add_sketch(ShapeInfo& info, Owned& owned) const;
  void add_sketch(std::uint32_t index);

  /// Adds free slots until there are so many.
  void add_slots(std::size_t count);
  /// Replaces whatever a slot holds. A shape without an original leaves it free.
  void put(std::uint32_t index, Prepared shape) noexcept;
  void free_slot(std::uint32_t index) noexcept;
  void drop_unused_edges() noexcept;

  // These two are by index.
  Buffer<ShapeInfo> shapes_;
  std::vector<Owned> owned_;
  OutlineStore outlines_;
  FreeSlots free_;
  /// No new shape has a lower generation.
  std::uint32_t first_generation_ = 0;
  /// How many of the pool's edges belong to a shape.
  std::size_t edges_in_use_ = 0;
  /// The memory of the indexes and the sketches.
  std::size_t owned_bytes_ = 0;
};

}  // namespace graze::detail
