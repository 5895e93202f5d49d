// World's casts and queries. A single one keeps the GIL, since getting that back from a busy thread
// takes a thousand times as long as the query.

#include "arrays.hpp"
#include "bindings.hpp"

namespace graze::python {
namespace {

struct CastHitRow {
  std::int64_t body;
  float t;
  Vec2 point;
  Vec2 normal;
};

struct NearestRow {
  std::int64_t body;
  float distance;
  Vec2 point;
};

/// A Filter, and the list of bodies that it points to.
class OwnedFilter : public Filter {
 public:
  /// The tuple holds `mask`, `ignore` and `sensors`, and for a cast `pass_one_ways`.
  explicit OwnedFilter(const py::tuple& fields) {
    const py::object ignored = fields[1];
    mask = to_bits(py::object(fields[0]), "mask");
    sensors = py::bool_(py::object(fields[2]));
    pass_one_ways = fields.size() > 3 && py::bool_(py::object(fields[3]));
    if (ignored.is_none()) return;
    if (py::isinstance<py::int_>(ignored) || !py::isinstance<py::iterable>(ignored)) {
      ignore = to_body_id(ignored, "ignore");
      return;
    }
    for (const py::handle body : ignored) bodies_.push_back(to_body_id(body, "ignore"));
    also_ignore = bodies_;
  }
  OwnedFilter(const OwnedFilter&) = delete;
  OwnedFilter& operator=(const OwnedFilter&) = delete;

 private:
  std::vector<BodyId> bodies_;
};

Ray to_ray(py::handle start, py::handle end) {
  return {to_vec2(start, "start"), to_vec2(end, "end")};
}

py::object from_hit(const std::optional<CastHit>& hit) {
  if (!hit) return py::none();
  return py::make_tuple(pack(hit->body), hit->t, from_vec2(hit->point), from_vec2(hit->normal));
}

py::list from_hits(const std::vector<CastHit>& hits) {
  py::list list;
  for (const CastHit& hit : hits) list.append(from_hit(hit));
  return list;
}

py::object cast_ray(SharedWorld& self, py::handle start, py::handle end, const py::tuple& fields) {
  const Ray ray = to_ray(start, end);
  const OwnedFilter filter(fields);
  return from_hit(in_turn(self, [&] { return self.world.cast_ray(ray, filter); }));
}

py::list cast_ray_all(SharedWorld& self, py::handle start, py::handle end,
                      const py::tuple& fields) {
  const Ray ray = to_ray(start, end);
  const OwnedFilter filter(fields);
  std::vector<CastHit> hits;
  in_turn(self, [&] { self.world.cast_ray_all(ray, hits, filter); });
  return from_hits(hits);
}

/// Gives every hit, or at most the first.
py::list cast_shape(SharedWorld& self, const SharedShape& shape, py::handle position,
                    py::handle angle, py::handle scale, py::handle motion_value,
                    const py::tuple& fields, bool wants_all) {
  const Transform transform = to_transform(position, angle, scale);
  const Vec2 motion = to_vec2(motion_value, "motion");
  const OwnedFilter filter(fields);
  std::vector<CastHit> hits;
  in_turn(self, [&] {
    const ShapeId id = self.shapes.id_of(shape, self.world);
    if (wants_all) return self.world.cast_shape_all(id, transform, motion, hits, filter);
    if (const auto hit = self.world.cast_shape(id, transform, motion, filter)) hits.push_back(*hit);
  });
  return from_hits(hits);
}

py::array query_shape(SharedWorld& self, const SharedShape& shape, const py::tuple& fields) {
  const OwnedFilter filter(fields);
  std::vector<BodyId> found;
  in_turn(self, [&] { self.world.query_shape(shape.shape, found, filter); });
  return from_body_ids(found);
}

py::array query_box(SharedWorld& self, py::handle min, py::handle max, py::handle mask_value) {
  const Vec2 low = to_vec2(min, "box");
  const Vec2 high = to_vec2(max, "box");
  const std::uint32_t mask = to_bits(mask_value, "mask");
  const Turn turn(self.turns);
  return from_body_ids(self.world.query_box({low.x, low.y, high.x, high.y}, mask));
}

py::array query_point(SharedWorld& self, py::handle point_value, py::handle mask_value) {
  const Vec2 point = to_vec2(point_value, "point");
  const std::uint32_t mask = to_bits(mask_value, "mask");
  const Turn turn(self.turns);
  return from_body_ids(self.world.query_point(point, mask));
}

py::object nearest(SharedWorld& self, py::handle point_value, py::handle max_distance,
                   const py::tuple& fields) {
  const Vec2 point = to_vec2(point_value, "point");
  const float reach = to_number(max_distance, "max_distance");
  const OwnedFilter filter(fields);
  const auto found = in_turn(self, [&] { return self.world.nearest(point, reach, filter); });
  if (!found) return py::none();
  return py::make_tuple(pack(found->body), found->distance, from_vec2(found->point));
}

bool touching(SharedWorld& self, py::handle a, py::handle b) {
  const BodyId first = to_body_id(a, "a");
  const BodyId second = to_body_id(b, "b");
  const Turn turn(self.turns);
  return self.world.touching(first, second);
}

py::tuple distance_between(SharedWorld& self, py::handle a, py::handle b) {
  const BodyId first = to_body_id(a, "a");
  const BodyId second = to_body_id(b, "b");
  const Distance gap = in_turn(self, [&] { return self.world.distance(first, second); });
  return py::make_tuple(gap.distance, from_vec2(gap.on_a), from_vec2(gap.on_b));
}

RayView rays_of(const Table& rays, Scratch& scratch) {
  return {rays.snapshot(0, scratch), rays.snapshot(1, scratch), rays.snapshot(2, scratch),
          rays.snapshot(3, scratch)};
}

py::array cast_rays(SharedWorld& self, const py::list& columns, const py::tuple& fields,
                    const py::dtype& row_type) {
  const Table rays(columns, 4);
  const OwnedFilter filter(fields);
  const Output<CastHitRow> rows(row_type, rays.size());
  in_batch(self, [&](Scratch& scratch) {
    const std::span<CastHit> hits = scratch.take<CastHit>(rays.size());
    self.world.cast_rays(rays_of(rays, scratch), hits, filter);
    for (std::size_t i = 0; i < hits.size(); ++i) {
      rows.items[i] = {pack_or_none(hits[i].body), hits[i].t, hits[i].point, hits[i].normal};
    }
  });
  return rows.array;
}

py::array rays_blocked(SharedWorld& self, const py::list& columns, const py::tuple& fields) {
  const Table rays(columns, 4);
  const OwnedFilter filter(fields);
  const Output<std::uint8_t> blocked = new_flags(rays.size());
  in_batch(self, [&](Scratch& scratch) {
    self.world.rays_blocked(rays_of(rays, scratch), blocked.items, filter);
  });
  return blocked.array;
}

py::array query_circles(SharedWorld& self, const py::list& columns, const py::tuple& fields) {
  const Table circles(columns, 3);
  const OwnedFilter filter(fields);
  std::vector<Match> matches;
  in_batch(self, [&](Scratch& scratch) {
    self.world.query_circles(
        {circles.snapshot(0, scratch), circles.snapshot(1, scratch), circles.snapshot(2, scratch)},
        matches, filter);
  });
  const Output<IndexPair> rows = new_pairs(matches.size());
  for (std::size_t i = 0; i < matches.size(); ++i) {
    rows.items[i] = {matches[i].query, pack(matches[i].body)};
  }
  return rows.array;
}

py::array nearest_each(SharedWorld& self, const py::list& columns, py::handle max_distance,
                       const py::tuple& fields, const py::dtype& row_type) {
  const Table points(columns, 2);
  const float reach = to_number(max_distance, "max_distance");
  const OwnedFilter filter(fields);
  const Output<NearestRow> rows(row_type, points.size());
  in_batch(self, [&](Scratch& scratch) {
    const std::span<Nearest> found = scratch.take<Nearest>(points.size());
    self.world.nearest_each(points.snapshot(0, scratch), points.snapshot(1, scratch), reach, found,
                            filter);
    for (std::size_t i = 0; i < found.size(); ++i) {
      rows.items[i] = {pack_or_none(found[i].body), found[i].distance, found[i].point};
    }
  });
  return rows.array;
}

}  // namespace

void bind_queries(WorldClass& world) {
  const py::dtype hit_type =
      struct_dtype({{"body", "i8"}, {"t", "f4"}, {"point", "2f4"}, {"normal", "2f4"}});
  const py::dtype nearest_type =
      struct_dtype({{"body", "i8"}, {"distance", "f4"}, {"point", "2f4"}});
  world.def("cast_ray", cast_ray)
      .def("cast_ray_all", cast_ray_all)
      .def("cast_shape", cast_shape)
      .def("query_shape", query_shape)
      .def("query_box", query_box)
      .def("query_point", query_point)
      .def("nearest", nearest)
      .def("touching", touching)
      .def("distance", distance_between)
      .def("rays_blocked", rays_blocked)
      .def("query_circles", query_circles)
      .def("cast_rays",
           [=](SharedWorld& self, const py::list& rays, const py::tuple& filter) {
             return cast_rays(self, rays, filter, hit_type);
           })
      .def("nearest_each", [=](SharedWorld& self, const py::list& points, py::handle max_distance,
                               const py::tuple& filter) {
        return nearest_each(self, points, max_distance, filter, nearest_type);
      });
}

}  // namespace graze::python
