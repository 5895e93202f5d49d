#include "support/model.hpp"

#include <algorithm>

#include "support/worlds.hpp"

namespace graze::test {
namespace {

bool boxes_meet(const Box& a, const Box& b) {
  return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_y <= b.max_y && b.min_y <= a.max_y;
}

/// A box around a moving box, with far more to spare than rounding needs.
Box around_motion(const Box& box, Vec2 motion, float margin = 0) {
  const float size = std::max({-box.min_x, -box.min_y, box.max_x, box.max_y});
  margin += (size + std::abs(motion.x) + std::abs(motion.y) + margin) * 1e-4F + 1e-38F;
  return {
      box.min_x + std::min(motion.x, 0.0F) - margin, box.min_y + std::min(motion.y, 0.0F) - margin,
      box.max_x + std::max(motion.x, 0.0F) + margin, box.max_y + std::max(motion.y, 0.0F) + margin};
}

bool may_pair(const Body& a, const Body& b) {
  return a.enabled && b.enabled && !(a.is_static && b.is_static) && (a.layer & b.mask) != 0 &&
         (b.layer & a.mask) != 0;
}

}  // namespace

Model::Model(const std::vector<Shape>& shapes) : shapes_(shapes) {
  for (const Shape& shape : shapes) judge_.add_shape(shape);
  first_ = judge_.add_body({0});
  second_ = judge_.add_body({0});
}

void Model::set(BodyId id, ShapeId shape, const Body& body) {
  if (id.index >= entries_.size()) entries_.resize(id.index + 1);
  entries_[id.index] = {id, shape, body, bounds(place(shapes_[shape.index], transform_of(body)))};
}

void Model::pose(BodyId stand_in, const Entry& entry) {
  judge_.set_body(stand_in, {});
  judge_.set_shape(stand_in, entry.shape);
  judge_.set_body(stand_in, {entry.body.position, entry.body.angle, entry.body.scale});
}

std::vector<BodyPair> Model::pairs(const std::optional<Box>& region) {
  std::vector<const Entry*> active;
  for (const std::optional<Entry>& entry : entries_) {
    if (entry && (!region || boxes_meet(entry->bounds, *region))) active.push_back(&*entry);
  }
  std::vector<BodyPair> found;
  for (std::size_t i = 0; i < active.size(); ++i) {
    const Entry& a = *active[i];
    for (const Entry* b : std::span(active).subspan(i + 1)) {
      if (!boxes_meet(a.bounds, b->bounds) || !may_pair(a.body, b->body)) continue;
      pose(first_, a);
      pose(second_, *b);
      if (judge_.touching(first_, second_)) found.push_back({a.id, b->id});
    }
  }
  return found;
}

template <class Visit>
void Model::for_each_near(const Box& box, const Filter& filter, Visit visit) {
  judge_.set_enabled(second_, false);
  for (const std::optional<Entry>& entry : entries_) {
    if (!entry || !entry->body.enabled || !boxes_meet(entry->bounds, box)) continue;
    if ((entry->body.layer & filter.mask) == 0 || entry->id == filter.ignore) continue;
    if (entry->body.is_sensor && !filter.sensors) continue;
    pose(first_, *entry);
    visit(entry->id);
  }
}

std::vector<BodyId> Model::touching(const Shape& shape, const Filter& filter) {
  std::vector<BodyId> found;
  std::vector<BodyId> alone;
  for_each_near(bounds(shape), filter, [&](BodyId id) {
    judge_.query_shape(shape, alone);
    if (!alone.empty()) found.push_back(id);
  });
  return found;
}

World Model::bodies_near(const Box& box, const Filter& filter, std::vector<BodyId>& ids) {
  World nearby({.method = Method::naive});
  for_each_near(box, filter, [&](BodyId id) {
    const Entry& entry = *entries_[id.index];
    add(nearby, shapes_[entry.shape.index],
        {entry.body.position, entry.body.angle, entry.body.scale});
    ids.push_back(id);
  });
  return nearby;
}

std::vector<CastHit> Model::hits(const Ray& ray, const Filter& filter) {
  std::vector<BodyId> ids;
  std::vector<CastHit> found;
  const Box reach = around_motion(bounds(Capsule{ray.from, ray.to, 0}), {});
  bodies_near(reach, filter, ids).cast_ray_all(ray, found);
  for (CastHit& hit : found) hit.body = ids[hit.body.index];
  return found;
}

std::optional<CastHit> Model::first_hit(ShapeId shape, const Transform& from, Vec2 motion,
                                        const Filter& filter) {
  std::vector<BodyId> ids;
  std::vector<CastHit> found;
  const Box reach = around_motion(bounds(place(shapes_[shape.index], from)), motion);
  World nearby = bodies_near(reach, filter, ids);
  nearby.cast_shape_all(nearby.add_shape(shapes_[shape.index]), from, motion, found);
  if (found.empty()) return std::nullopt;
  found[0].body = ids[found[0].body.index];
  return found[0];
}

std::optional<Nearest> Model::nearest(Vec2 point, float max_distance, const Filter& filter) {
  std::optional<Nearest> best;
  for_each_near(around_motion(bounds(Point{point}), {}, max_distance), filter, [&](BodyId id) {
    const auto found = judge_.nearest(point, max_distance);
    if (found && (!best || found->distance < best->distance)) {
      best = Nearest{id, found->distance, found->point};
    }
  });
  return best;
}

}  // namespace graze::test
