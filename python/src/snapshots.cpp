// Emptying, saving and restoring a World.

#include <optional>
#include <string_view>

#include "bindings.hpp"

namespace graze::python {
namespace {

struct SharedSnapshot {
  Snapshot snapshot;
  /// One that was read from bytes has none, since its shapes are not Python's.
  std::optional<ShapeIds> shapes;
};

void clear_world(SharedWorld& self) {
  in_batch(self, [&](Scratch& /*scratch*/) {
    self.world.clear();
    self.shapes = {};
    self.has_removed = true;
  });
}

SharedSnapshot take_snapshot(SharedWorld& self) {
  SharedSnapshot taken;
  in_batch(self, [&](Scratch& /*scratch*/) { taken = {self.world.snapshot(), self.shapes}; });
  return taken;
}

/// Leaves each shape to its bodies, so that it goes with the last of them.
void disown_shapes(World& world) {
  std::vector<BodyId> bodies;
  world.get_body_ids(bodies);
  for (const BodyId body : bodies) {
    if (world.contains_shape(world.shape(body))) world.remove_shape(world.shape(body));
  }
}

void restore_snapshot(SharedWorld& self, const SharedSnapshot& saved) {
  in_batch(self, [&](Scratch& /*scratch*/) {
    ShapeIds shapes = saved.shapes.value_or(ShapeIds{});
    self.world.restore(saved.snapshot);
    self.shapes = std::move(shapes);
    self.has_removed = true;
    if (!saved.shapes) disown_shapes(self.world);
  });
}

py::bytes snapshot_bytes(const SharedSnapshot& self) {
  std::vector<std::byte> bytes;
  without_gil([&] { bytes = self.snapshot.bytes(); });
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

SharedSnapshot read_snapshot(const py::bytes& stored) {
  const std::string_view bytes = stored;
  SharedSnapshot read;
  without_gil([&] { read.snapshot = Snapshot::from_bytes(std::as_bytes(std::span(bytes))); });
  return read;
}

}  // namespace

void bind_snapshots(py::module_& module, WorldClass& world) {
  py::class_<SharedSnapshot>(module, "Snapshot")
      .def(py::init(&read_snapshot))
      .def("to_bytes", snapshot_bytes);
  world.def("clear", clear_world).def("snapshot", take_snapshot).def("restore", restore_snapshot);
}

}  // namespace graze::python
