#include "bindings.hpp"

namespace graze::python {
namespace {

void raise_as_value_error(std::exception_ptr failure) {
  try {
    std::rethrow_exception(std::move(failure));
  } catch (const Error& error) {
    PyErr_SetObject(PyExc_ValueError, from_text(error.what()).ptr());
  }
}

std::unique_ptr<SharedWorld> make_world(py::handle threads, py::handle max_pairs,
                                        py::handle substeps) {
  Options options;
  options.threads = to_threads(threads);
  options.max_pairs = to_max_pairs(max_pairs);
  options.substeps = static_cast<int>(to_integer(substeps, "substeps", INT32_MIN, INT32_MAX));
  return std::make_unique<SharedWorld>(options);
}

void bind_all(py::module_& module) {
  guard_forks();
  py::register_local_exception_translator(raise_as_value_error);
  module.attr("version") = GRAZE_PYTHON_VERSION;
  module.attr("isa") = from_text(name(supported_isas().back()));
  module.attr("default_max_pairs") = Options{}.max_pairs;
  module.attr("default_substeps") = Options{}.substeps;
  module.attr("body_dtype") = body_dtype();
  module.attr("move_dtype") = move_dtype();

  bind_shapes(module);
  bind_kernels(module);
  bind_pairs(module);
  bind_sprites(module);
  WorldClass world(module, "World");
  world.def(py::init(&make_world));
  bind_bodies(world);
  bind_frames(world);
  bind_moves(world);
  bind_outlines(world);
  bind_queries(world);
  bind_snapshots(module, world);
  bind_files(module);
}

}  // namespace
}  // namespace graze::python

PYBIND11_MODULE(_core, module) { graze::python::bind_all(module); }
