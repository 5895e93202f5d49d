#pragma once

// What a World should answer, worked out by brute force from a plain list of its bodies. Each body
// is judged in a World of its own, so no group, tree or kept pair has a part in the answer.

#include <optional>
#include <vector>

#include "graze/world.hpp"

namespace graze::test {

class Model {
 public:
  struct Entry {
    BodyId id;
    ShapeId shape;
    Body body;
    Box bounds;
  };

  explicit Model(const std::vector<Shape>& shapes);

  void set(BodyId id, ShapeId shape, const Body& body);
  void remove(BodyId id) { entries_[id.index].reset(); }
  /// By index. A removed body has no entry.
  [[nodiscard]] const std::vector<std::optional<Entry>>& entries() const { return entries_; }

  /// In canonical order.
  std::vector<BodyPair> pairs(const std::optional<Box>& region);
  std::vector<BodyId> touching(const Shape& shape, const Filter& filter);
  /// By t and then by index.
  std::vector<CastHit> hits(const Ray& ray, const Filter& filter);
  std::optional<CastHit> first_hit(ShapeId shape, const Transform& from, Vec2 motion,
                                   const Filter& filter);
  std::optional<Nearest> nearest(Vec2 point, float max_distance, const Filter& filter);

 private:
  /// Calls visit(id) for each body that the filter admits and that is not far from a box, with that
  /// body alone in `judge_`.
  template <class Visit>
  void for_each_near(const Box& box, const Filter& filter, Visit visit);
  /// A cast's answer depends on a body's neighbours, so these are all put in one World that scans.
  World bodies_near(const Box& box, const Filter& filter, std::vector<BodyId>& ids);
  void pose(BodyId stand_in, const Entry& entry);

  std::vector<Shape> shapes_;
  std::vector<std::optional<Entry>> entries_;
  World judge_;
  BodyId first_;
  BodyId second_;
};

}  // namespace graze::test
