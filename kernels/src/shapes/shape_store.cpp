#include "shapes/shape_store.hpp"

#include <new>
#include <string>

#include "graze/detail/exact.hpp"
#include "graze/error.hpp"
#include "shapes/polygon_index.hpp"

namespace graze::detail {
namespace {

/// Whether the one ring of an outline turns only one way, and goes round only once.
bool is_convex_ring(const Outline& ring) {
  const auto rises = [](const Capsule& edge) {
    return edge.a.y != edge.b.y ? edge.a.y < edge.b.y : edge.a.x < edge.b.x;
  };
  const auto has_length = [](const Capsule& edge) { return edge.a != edge.b; };
  Capsule before{};
  for (std::size_t i = ring.edge_count; i-- > 0 && !has_length(before);) before = edge_at(ring, i);
  int sense = 0;
  int reversals = 0;
  for (std::size_t i = 0; i < ring.edge_count; ++i) {
    const Capsule edge = edge_at(ring, i);
    if (!has_length(edge)) continue;
    const int turn = exact::orientation(before.a, edge.a, edge.b);
    const bool reverses = rises(before) != rises(edge);
    if (turn * sense < 0 || (turn == 0 && reverses)) return false;
    if (turn != 0) sense = turn;
    if (reverses) ++reversals;
    before = edge;
  }
  return reversals == 2;
}

bool is_convex(const Shape& shape, const Outline& outline) {
  if (!std::holds_alternative<Polygon>(shape)) return outline.solid || outline.edge_count == 1;
  return outline.anchor_count == 1 && is_convex_ring(outline);
}

Form form_of(const Shape& shape, const Outline& outline) {
  if (std::holds_alternative<Point>(shape) || std::holds_alternative<Circle>(shape)) {
    return edge_at(outline, 0).a == Vec2{} ? Form::centred_circle : Form::circle;
  }
  if (std::holds_alternative<Box>(shape)) return Form::box;
  if (outline.edge_count == 1) return Form::capsule;
  const bool is_ring = outline.solid && outline.anchor_count == 1;
  return is_ring && outline.edge_count <= max_lane_ring ? Form::ring : Form::other;
}

}  // namespace

ShapeInfo ShapeStore::describe(const Shape& shape) {
  const Extent extent = checked_extent(shape);
  const OutlineStore::Record record = outlines_.add(shape);
  const Outline outline = outlines_.view(record);
  const Form form = form_of(shape, outline);
  // A sketch then costs each body no more than about ten microseconds and forty bytes.
  const std::uint32_t bodies_for_sketch = std::max(32U, record.edge_count / 4);
  return {.outline = record,
          .extent = extent,
          .form = form,
          .convex = is_convex(shape, outline),
          .is_named = true,
          .bodies = 0,
          .index = nullptr,
          .sketch = nullptr,
          .bodies_until_sketch = is_circle(form) ? 0 : bodies_for_sketch,
          .generation = 0};
}

std::size_t ShapeStore::Owned::bytes() const {
  return (index == nullptr ? 0 : index->bytes()) + (sketch == nullptr ? 0 : sizeof(Sketch));
}

void ShapeStore::add_index(ShapeInfo& info, Owned& owned) const {
  if (info.outline.edge_count <= max_small_outline) return;
  owned.index = std::make_unique<OutlineIndex>(outlines_.view(info.outline), PointQueries::many);
  info.index = &owned.index->view();
}

void ShapeStore::add_sketch(ShapeInfo& info, Owned& owned) const {
  owned.sketch = make_sketch(outlines_.view(info.outline));
  info.sketch = owned.sketch.get();
}

void ShapeStore::add_sketch(std::uint32_t index) {
  add_sketch(shapes_[index], owned_[index]);
  if (shapes_[index].sketch != nullptr) owned_bytes_ += sizeof(Sketch);
}

ShapeStore::Prepared ShapeStore::prepare(std::shared_ptr<const Shape> shape) {
  Prepared prepared{.info = describe(*shape), .owned = {}};
  prepared.owned.original = std::move(shape);
  add_index(prepared.info, prepared.owned);
  return prepared;
}

void ShapeStore::add_slots(std::size_t count) {
  if (count <= shapes_.size()) return;
  free_.make_room(count);
  unsaved.make_room(count);
  shapes_.reserve(count);
  owned_.resize(count);
  while (shapes_.size() < count) {
    free_.insert(static_cast<std::uint32_t>(shapes_.size()));
    shapes_.push_back({});
  }
}

void ShapeStore::put(std::uint32_t index, Prepared shape) noexcept {
  if (owned_[index].original == nullptr) free_.erase(index);
  if (shape.owned.original == nullptr) free_.insert(index);
  edges_in_use_ = edges_in_use_ - shapes_[index].outline.edge_count + shape.info.outline.edge_count;
  owned_bytes_ = owned_bytes_ - owned_[index].bytes() + shape.owned.bytes();
  shapes_[index] = shape.info;
  owned_[index] = std::move(shape.owned);
  unsaved.mark(index);
}

ShapeId ShapeStore::add(const Shape& shape) {
  Prepared prepared = prepare(std::make_shared<const Shape>(shape));
  if (free_.size() == 0) add_slots(shapes_.size() + 1);
  const std::uint32_t index = free_.lowest();
  prepared.info.generation = std::max(shapes_[index].generation, first_generation_);
  put(index, std::move(prepared));
  return id_of(index);
}

void ShapeStore::remove(ShapeId id) {
  const bool is_held = at(id).bodies != 0;
  shapes_[id.index].is_named = false;
  unsaved.mark(id.index);
  if (!is_held) free_slot(id.index);
}

void ShapeStore::free_slot(std::uint32_t index) noexcept {
  Prepared nothing;
  nothing.info.generation = shapes_[index].generation + 1;
  put(index, std::move(nothing));
  drop_unused_edges();
}

/// The pool is made again once enough of it is unused to pay for that.
void ShapeStore::drop_unused_edges() noexcept {
  if (outlines_.edge_count() < 2 * edges_in_use_ + shapes_.size() + 256) return;
  try {
    OutlineStore pool;
    Buffer<ShapeInfo> moved = shapes_;
    for (ShapeInfo& info : moved) info.outline = pool.add(outlines_, info.outline);
    outlines_ = std::move(pool);
    shapes_.swap(moved);
  } catch (const std::bad_alloc&) {
    // The old pool still serves, and the next removal tries again.
    return;
  }
}

ShapeId ShapeStore::reset_to(const Shape& shape) {
  shapes_.clear();
  outlines_.clear();
  owned_.clear();
  Owned& owned = owned_.emplace_back();
  ShapeInfo info = describe(shape);
  const auto* polygon = std::get_if<Polygon>(&shape);
  if (polygon != nullptr && info.outline.edge_count > max_small_outline) {
    info.index = PolygonIndex::of(*polygon).outline().index;
  } else {
    add_index(info, owned);
  }
  owned_bytes_ = owned.bytes();
  shapes_.push_back(info);
  return {0};
}

void ShapeStore::continue_after(const ShapeStore& other) {
  first_generation_ = other.first_generation_;
  for (const ShapeInfo& info : other.shapes_) {
    const bool is_free = info.outline.edge_count == 0;
    first_generation_ = std::max(first_generation_, info.generation + (is_free ? 0 : 1));
  }
}

void ShapeStore::refuse_id(ShapeId id) const {
  if (id.index >= shapes_.size() && id.generation >= first_generation_) {
    throw Error("the shape id is " + std::to_string(id.index) + ", but this world has " +
                std::to_string(shapes_.size() - free_.size()) + " shapes");
  }
  throw Error("the shape id is index " + std::to_string(id.index) + ", generation " +
              std::to_string(id.generation) +
              ", but that shape was removed or was never in this world");
}

}  // namespace graze::detail
