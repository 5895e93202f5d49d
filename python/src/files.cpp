// graze::io: levels, shapes and sprites from files, and recordings. Paths arrive as bytes.

#include <algorithm>
#include <optional>
#include <string>

#include "arrays.hpp"
#include "bindings.hpp"
#include "graze/io.hpp"

namespace graze::python {
namespace {

py::list from_texts(const std::vector<std::string>& texts) {
  py::list list;
  for (const std::string& text : texts) list.append(from_text(text));
  return list;
}

py::tuple from_label(const io::Label& label) {
  py::dict properties;
  for (const auto& [key, value] : label.properties) properties[from_text(key)] = from_text(value);
  return py::make_tuple(from_text(label.layer), from_text(label.name), from_text(label.class_name),
                        properties);
}

template <class Item>
py::array copy_of(const std::vector<Item>& items, const py::dtype& type) {
  const Output<Item> output(type, items.size());
  std::copy(items.begin(), items.end(), output.items.begin());
  return output.array;
}

io::Origin to_origin(py::handle point) {
  const auto [x, y] = point.cast<std::pair<double, double>>();
  return {x, y};
}

/// `origin` is None, "auto" or a tuple.
py::dict read_level(const std::string& path, const py::list& layers, const py::dict& roles,
                    py::handle origin, py::handle frame) {
  io::LoadOptions options;
  for (const py::handle layer : layers) options.map_layers.push_back(layer.cast<std::string>());
  for (const auto [name, role] : roles) {
    options.roles[name.cast<std::string>()] = io::parse_role(role.cast<std::string>());
  }
  options.auto_origin = py::isinstance<py::str>(origin);
  options.fixed_origin = py::isinstance<py::tuple>(origin);
  if (options.fixed_origin) options.origin = to_origin(origin);
  if (!frame.is_none()) options.frame = to_integer(frame, "frame", INT64_MIN, INT64_MAX);
  io::Level level;
  without_gil([&] { level = io::load_level(path, options); });

  py::list shapes;
  for (Shape& shape : level.scene.shapes) shapes.append(SharedShape(std::move(shape)));
  py::list labels;
  for (const io::Label& label : level.labels) labels.append(from_label(label));
  py::dict fields;
  fields["shapes"] = shapes;
  fields["shape_of"] = copy_of(level.scene.shape_of, py::dtype::of<std::uint32_t>());
  fields["bodies"] = copy_of(level.scene.bodies, body_dtype());
  fields["ids"] = from_texts(level.scene.ids);
  fields["labels"] = labels;
  fields["label_of"] = copy_of(level.label_of, py::dtype::of<std::uint32_t>());
  fields["area"] = from_box(level.area);
  fields["origin"] = py::make_tuple(level.origin.x, level.origin.y);
  fields["y_down"] = level.y_down;
  fields["summary"] = from_text(level.summary);
  fields["warnings"] = from_texts(level.warnings);
  return fields;
}

/// Gives the shape that `read(warnings)` makes, and the warnings.
template <class Read>
py::tuple shape_from(Read read) {
  std::optional<SharedShape> shape;
  io::Warnings warnings;
  without_gil([&] { shape.emplace(read(&warnings)); });
  return py::make_tuple(std::move(*shape), from_texts(warnings));
}

/// The tuple holds `alpha`, `tolerance`, `max_vertices` and `flip_y`.
io::TraceOptions to_trace_options(const py::tuple& fields) {
  io::TraceOptions options;
  options.alpha = static_cast<int>(to_integer(py::object(fields[0]), "alpha", 1, 255));
  options.tolerance = to_number(py::object(fields[1]), "tolerance");
  options.max_vertices =
      static_cast<std::size_t>(to_integer(py::object(fields[2]), "max_vertices", 0, INT64_MAX));
  options.flip_y = py::bool_(py::object(fields[3]));
  return options;
}

py::tuple read_shape(const std::string& path, py::handle given) {
  const auto origin = given.is_none() ? std::nullopt : std::optional(to_origin(given));
  return shape_from([&](io::Warnings* warnings) {
    return origin ? io::load_shape(path, *origin, warnings) : io::load_shape(path, warnings);
  });
}

py::tuple trace_file(const std::string& path, const py::tuple& fields) {
  const io::TraceOptions options = to_trace_options(fields);
  return shape_from(
      [&](io::Warnings* warnings) { return io::trace_sprite(path, options, warnings); });
}

py::tuple trace_pixels(const Array<std::uint8_t>& alpha, int width, int height,
                       const py::tuple& fields) {
  const io::TraceOptions options = to_trace_options(fields);
  return shape_from([&](io::Warnings* /*warnings*/) {
    return io::trace_alpha(items_of(alpha), width, height, options);
  });
}

struct SharedRecorder {
  explicit SharedRecorder(const std::string& path) : recorder(path) {}

  io::Recorder recorder;
  TurnQueue turns;
};

bool record_frame(SharedRecorder& self, SharedWorld& world) {
  const Turn own_turn(self.turns);
  const Turn world_turn(world.turns);
  bool is_written = false;
  without_gil([&] { is_written = self.recorder.record(world.world); });
  return is_written;
}

}  // namespace

void bind_files(py::module_& module) {
  module.def("load_level", read_level);
  module.def("load_shape", read_shape);
  module.def("trace_sprite", trace_file);
  module.def("trace_alpha", trace_pixels);
  py::class_<SharedRecorder>(module, "Recorder")
      .def(py::init<const std::string&>())
      .def("record", record_frame);
}

}  // namespace graze::python
