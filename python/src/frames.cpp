// World's calls on all of its bodies at once.

#include <optional>
#include <tuple>

#include "arrays.hpp"
#include "bindings.hpp"

namespace graze::python {
namespace {

struct ContactRow {
  std::int64_t a;
  std::int64_t b;
  Vec2 point;
  Vec2 normal;
  float depth;
};

struct ImpactRow {
  std::int64_t a;
  std::int64_t b;
  float t;
};

struct HitRow {
  std::int64_t a;
  std::int64_t b;
  float t;
  Vec2 point;
  Vec2 normal;
  float speed;
};

template <class Pairs>
py::array from_body_pairs(const Pairs& pairs) {
  const Output<IndexPair> output = new_pairs(pairs.size());
  IndexPair* row = output.items.data();
  for (const BodyPair pair : pairs) *row++ = {pack(pair.a), pack(pair.b)};
  return output.array;
}

py::array collide(SharedWorld& self, bool sort) {
  const Turn turn(self.turns);
  std::optional<BodyPairs> pairs;
  without_gil([&] {
    pairs = self.world.collide();
    if (sort) pairs->sort();
  });
  if (self.has_removed) return from_body_pairs(*pairs);
  const std::span<const Pair> indices = pairs->indices();
  const Output<IndexPair> output = new_pairs(indices.size());
  for (std::size_t i = 0; i < indices.size(); ++i) output.items[i] = {indices[i].a, indices[i].b};
  return output.array;
}

py::array contacts(SharedWorld& self, const py::dtype& row_type) {
  const Turn turn(self.turns);
  std::span<const Contact> found;
  without_gil([&] { found = self.world.contacts(); });
  const Output<ContactRow> rows(row_type, found.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Contact& contact = found[i];
    rows.items[i] = {pack(contact.a), pack(contact.b), contact.point, contact.normal,
                     contact.depth};
  }
  return rows.array;
}

py::array sweep(SharedWorld& self, py::handle time, const py::dtype& row_type) {
  const float dt = to_number(time, "dt");
  const Turn turn(self.turns);
  std::span<const Impact> found;
  without_gil([&] { found = self.world.sweep(dt); });
  const Output<ImpactRow> rows(row_type, found.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    rows.items[i] = {pack(found[i].a), pack(found[i].b), found[i].t};
  }
  return rows.array;
}

py::array step_hits(SharedWorld& self, const py::dtype& row_type) {
  const Turn turn(self.turns);
  std::span<const Hit> found;
  without_gil([&] { found = self.world.hits(); });
  const Output<HitRow> rows(row_type, found.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Hit& hit = found[i];
    rows.items[i] = {pack(hit.a), pack(hit.b), hit.t, hit.point, hit.normal, hit.speed};
  }
  return rows.array;
}

std::tuple<py::array, py::array, bool> events(SharedWorld& self) {
  const Turn turn(self.turns);
  Events found;
  without_gil([&] { found = self.world.events(); });
  return {from_body_pairs(found.began), from_body_pairs(found.ended), found.overflowed};
}

void step(SharedWorld& self, py::handle time) {
  const float dt = to_number(time, "dt");
  const Turn turn(self.turns);
  without_gil([&] { self.world.step(dt); });
}

void set_active_region(SharedWorld& self, const SharedShape* box) {
  const Turn turn(self.turns);
  self.world.set_active_region(box == nullptr ? std::nullopt : std::optional(box->box));
}

}  // namespace

void bind_frames(WorldClass& world) {
  const py::dtype contact_type = struct_dtype(
      {{"a", "i8"}, {"b", "i8"}, {"point", "2f4"}, {"normal", "2f4"}, {"depth", "f4"}});
  const py::dtype impact_type = struct_dtype({{"a", "i8"}, {"b", "i8"}, {"t", "f4"}});
  const py::dtype hit_type = struct_dtype({{"a", "i8"},
                                           {"b", "i8"},
                                           {"t", "f4"},
                                           {"point", "2f4"},
                                           {"normal", "2f4"},
                                           {"speed", "f4"}});
  world.def("collide", collide)
      .def("contacts", [=](SharedWorld& self) { return contacts(self, contact_type); })
      .def("sweep", [=](SharedWorld& self, py::handle dt) { return sweep(self, dt, impact_type); })
      .def("hits", [=](SharedWorld& self) { return step_hits(self, hit_type); })
      .def("events", events)
      .def("step", step)
      .def("set_active_region", set_active_region);
}

}  // namespace graze::python
