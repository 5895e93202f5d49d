// World's calls that add, change and read bodies.

#include <bitset>
#include <optional>
#include <string>

#include "arrays.hpp"
#include "bindings.hpp"

namespace graze::python {
namespace {

template <class Visit>
void for_each_field(Visit visit) {
  visit("position", &Body::position);
  visit("angle", &Body::angle);
  visit("scale", &Body::scale);
  visit("velocity", &Body::velocity);
  visit("mass", &Body::mass);
  visit("restitution", &Body::restitution);
  visit("layer", &Body::layer);
  visit("mask", &Body::mask);
  visit("is_static", &Body::is_static);
  visit("enabled", &Body::enabled);
  visit("is_sensor", &Body::is_sensor);
  visit("is_kinematic", &Body::is_kinematic);
  visit("one_way", &Body::one_way);
  visit("user", &Body::user);
  visit("raises_events", &Body::raises_events);
}

const char* numpy_format(Vec2 /*field*/) { return "2f4"; }
const char* numpy_format(float /*field*/) { return "f4"; }
const char* numpy_format(std::uint32_t /*field*/) { return "u4"; }
const char* numpy_format(std::uint64_t /*field*/) { return "u8"; }
const char* numpy_format(bool /*field*/) { return "?"; }

void read_field(py::handle value, std::string_view name, Vec2& field) {
  field = name == "scale" ? to_scale(value) : to_vec2(value, name);
}
void read_field(py::handle value, std::string_view name, float& field) {
  field = to_number(value, name);
}
void read_field(py::handle value, std::string_view name, std::uint32_t& field) {
  field = to_bits(value, name);
}
void read_field(py::handle value, std::string_view /*name*/, std::uint64_t& field) {
  field = value.cast<std::uint64_t>();
}
void read_field(py::handle value, std::string_view name, bool& field) {
  field = to_number(value, name) != 0;
}

/// Some of a body's fields, from keyword arguments whose names Python has checked.
class FieldChanges {
 public:
  explicit FieldChanges(const py::dict& fields) {
    std::size_t place = 0;
    for_each_field([&](const char* name, auto member) {
      PyObject* const value = PyDict_GetItemString(fields.ptr(), name);
      is_given_[place++] = value != nullptr;
      if (value != nullptr) read_field(value, name, values_.*member);
    });
  }

  [[nodiscard]] Body applied_to(Body body) const {
    std::size_t place = 0;
    for_each_field([&](const char* /*name*/, auto member) {
      if (is_given_[place++]) body.*member = values_.*member;
    });
    return body;
  }

 private:
  Body values_;
  std::bitset<32> is_given_;
};

std::int64_t add_body(SharedWorld& self, const SharedShape& shape, const py::dict& fields) {
  const Body body = FieldChanges(fields).applied_to({});
  const Turn turn(self.turns);
  return pack(self.world.add_body(self.shapes.id_of(shape, self.world), body));
}

/// `shapes` has one for each row, or one for all. Python has checked that `rows` is a contiguous
/// array of `body_dtype`.
py::array add_bodies(SharedWorld& self, const py::tuple& shapes, const py::array& rows) {
  const std::span bodies(static_cast<const Body*>(rows.data()),
                         static_cast<std::size_t>(rows.nbytes()) / sizeof(Body));
  std::vector<const SharedShape*> given;
  for (const py::handle shape : shapes) given.push_back(&shape.cast<const SharedShape&>());
  std::vector<BodyId> ids(bodies.size());
  in_batch(self, [&](Scratch& /*scratch*/) {
    std::vector<ShapeId> shape_ids;
    shape_ids.reserve(bodies.size());
    for (const SharedShape* shape : given)
      shape_ids.push_back(self.shapes.id_of(*shape, self.world));
    if (given.size() == 1) shape_ids.assign(bodies.size(), ShapeId(shape_ids[0]));
    self.world.add_bodies(shape_ids, bodies, ids);
  });
  return from_body_ids(ids);
}

void remove_body(SharedWorld& self, py::handle body) {
  const BodyId id = to_body_id(body);
  const Turn turn(self.turns);
  self.has_removed = true;
  self.world.remove_body(id);
  self.shapes.collect(self.world, 1);
}

void attach_body(SharedWorld& self, py::handle child, py::handle parent, py::handle position,
                 py::handle angle, py::handle scale) {
  const BodyId child_id = to_body_id(child, "child");
  const BodyId parent_id = to_body_id(parent, "parent");
  const Transform offset = to_transform(position, angle, scale);
  const Turn turn(self.turns);
  self.world.attach(child_id, parent_id, offset);
}

void detach_body(SharedWorld& self, py::handle child) {
  const BodyId id = to_body_id(child, "child");
  const Turn turn(self.turns);
  self.world.detach(id);
}

py::object get_parent(SharedWorld& self, py::handle child) {
  const BodyId id = to_body_id(child, "child");
  const std::optional<BodyId> parent = in_turn(self, [&] { return self.world.parent(id); });
  return parent ? py::object(py::int_(pack(*parent))) : py::none();
}

bool contains_body(SharedWorld& self, py::handle body) {
  const BodyId id = to_body_id(body);
  const Turn turn(self.turns);
  return self.world.contains(id);
}

std::size_t body_count(SharedWorld& self) {
  const Turn turn(self.turns);
  return self.world.body_count();
}

py::array get_body_ids(SharedWorld& self) {
  std::vector<BodyId> ids;
  const Turn turn(self.turns);
  self.world.get_body_ids(ids);
  return from_body_ids(ids);
}

py::list get_body(SharedWorld& self, py::handle id_value) {
  const BodyId id = to_body_id(id_value);
  const Body body = in_turn(self, [&] { return self.world.body(id); });
  py::list fields;
  for_each_field([&]<class Field>(const char* /*name*/, Field Body::*member) {
    if constexpr (std::is_same_v<Field, Vec2>) {
      fields.append(from_vec2(body.*member));
    } else {
      fields.append(body.*member);
    }
  });
  return fields;
}

SharedShape get_shape(SharedWorld& self, py::handle body) {
  const BodyId id = to_body_id(body);
  const Turn turn(self.turns);
  return SharedShape(self.world.geometry_of(id));
}

void set_body(SharedWorld& self, py::handle body, const py::dict& fields) {
  const BodyId id = to_body_id(body);
  const FieldChanges changes(fields);
  const Turn turn(self.turns);
  self.world.set_body(id, changes.applied_to(self.world.body(id)));
}

void set_shape(SharedWorld& self, py::handle body, const SharedShape& shape) {
  const BodyId id = to_body_id(body);
  const Turn turn(self.turns);
  self.world.set_shape(id, self.shapes.id_of(shape, self.world));
}

void set_position(SharedWorld& self, py::handle body, py::handle value) {
  const BodyId id = to_body_id(body);
  const Vec2 position = to_vec2(value, "position");
  const Turn turn(self.turns);
  self.world.set_position(id, position);
}

void set_velocity(SharedWorld& self, py::handle body, py::handle value) {
  const BodyId id = to_body_id(body);
  const Vec2 velocity = to_vec2(value, "velocity");
  const Turn turn(self.turns);
  self.world.set_velocity(id, velocity);
}

void set_angle(SharedWorld& self, py::handle body, py::handle value) {
  const BodyId id = to_body_id(body);
  const float angle = to_number(value, "angle");
  const Turn turn(self.turns);
  self.world.set_angle(id, angle);
}

using Ids = std::span<const BodyId>;

/// Calls `work(ids, scratch)` in a turn and without the GIL.
template <class Work>
void in_bulk(SharedWorld& self, const Array<std::int64_t>& bodies, Work work) {
  in_batch(self, [&](Scratch& scratch) { work(to_body_ids(items_of(bodies), scratch), scratch); });
}

void remove_bodies(SharedWorld& self, const Array<std::int64_t>& bodies) {
  in_bulk(self, bodies, [&](Ids ids, Scratch& /*scratch*/) {
    self.has_removed = true;
    self.world.remove_bodies(ids);
    self.shapes.collect(self.world, ids.size());
  });
}

void set_enabled(SharedWorld& self, const Array<std::int64_t>& bodies, bool enabled) {
  in_bulk(self, bodies,
          [&](Ids ids, Scratch& /*scratch*/) { self.world.set_enabled(ids, enabled); });
}

void set_angles(SharedWorld& self, const Array<std::int64_t>& bodies, const py::list& columns) {
  const Table angles(columns, 1);
  in_bulk(self, bodies,
          [&](Ids ids, Scratch& scratch) { self.world.set_angles(ids, angles.view(0, scratch)); });
}

template <void (World::*set)(Ids, std::span<const float>, std::span<const float>)>
void set_vectors(SharedWorld& self, const Array<std::int64_t>& bodies, const py::list& columns) {
  const Table vectors(columns, 2);
  in_bulk(self, bodies, [&](Ids ids, Scratch& scratch) {
    (self.world.*set)(ids, vectors.view(0, scratch), vectors.view(1, scratch));
  });
}

template <void (World::*get)(Ids, std::span<float>, std::span<float>) const>
py::array get_vectors(SharedWorld& self, const Array<std::int64_t>& bodies) {
  const Output<Vec2> vectors = new_points(items_of(bodies).size());
  in_bulk(self, bodies, [&](Ids ids, Scratch& scratch) {
    const std::span<float> xs = scratch.take<float>(ids.size());
    const std::span<float> ys = scratch.take<float>(ids.size());
    (self.world.*get)(ids, xs, ys);
    for (std::size_t i = 0; i < ids.size(); ++i) vectors.items[i] = {xs[i], ys[i]};
  });
  return vectors.array;
}

}  // namespace

py::dtype body_dtype() {
  const Body body;
  py::list names;
  py::list formats;
  py::list offsets;
  for_each_field([&](const char* name, auto member) {
    names.append(name);
    formats.append(numpy_format(body.*member));
    offsets.append(reinterpret_cast<const char*>(&(body.*member)) -
                   reinterpret_cast<const char*>(&body));
  });
  return {names, formats, offsets, sizeof(Body)};
}

void bind_bodies(WorldClass& world) {
  world.def("add_body", add_body)
      .def("add_bodies", add_bodies)
      .def("remove_body", remove_body)
      .def("remove_bodies", remove_bodies)
      .def("attach", attach_body)
      .def("detach", detach_body)
      .def("parent", get_parent)
      .def("contains", contains_body)
      .def("body_count", body_count)
      .def("get_body_ids", get_body_ids)
      .def("body", get_body)
      .def("shape", get_shape)
      .def("set_body", set_body)
      .def("set_shape", set_shape)
      .def("set_position", set_position)
      .def("set_velocity", set_velocity)
      .def("set_angle", set_angle)
      .def("set_enabled", set_enabled)
      .def("set_angles", set_angles)
      .def("set_positions", set_vectors<&World::set_positions>)
      .def("set_velocities", set_vectors<&World::set_velocities>)
      .def("get_positions", get_vectors<&World::get_positions>)
      .def("get_velocities", get_vectors<&World::get_velocities>);
}

}  // namespace graze::python
