#pragma once

// The parts of the module graze._core. It is private: the Python files beside it give the calls
// their keywords, defaults and documentation, and python/graze/_core.pyi lists them.

#include "gil.hpp"
#include "scratch.hpp"
#include "shape_ids.hpp"
#include "values.hpp"

namespace graze::python {

/// A World, which threads use in turns.
struct SharedWorld {
  explicit SharedWorld(const Options& options) : world(options) {}

  World world;
  ShapeIds shapes;
  TurnQueue turns;
  /// Until a body is removed, every id is an index, and pairs need no generations looked up.
  bool has_removed = false;
};

/// Calls `work()` in a turn, with the GIL.
template <class Work>
auto in_turn(SharedWorld& self, Work work) {
  const Turn turn(self.turns);
  return work();
}

/// Calls `work(scratch)` in a turn, without the GIL.
template <class Work>
void in_batch(SharedWorld& self, Work work) {
  const Turn turn(self.turns);
  without_gil([&] {
    Scratch scratch;
    work(scratch);
  });
}

using WorldClass = py::class_<SharedWorld>;

/// The dtype of an array of Body.
[[nodiscard]] py::dtype body_dtype();
/// The dtype of the answers of `move_each`.
[[nodiscard]] py::dtype move_dtype();

void bind_shapes(py::module_& module);
void bind_kernels(py::module_& module);
void bind_pairs(py::module_& module);
void bind_sprites(py::module_& module);
void bind_bodies(WorldClass& world);
void bind_frames(WorldClass& world);
void bind_moves(WorldClass& world);
void bind_outlines(WorldClass& world);
void bind_snapshots(py::module_& module, WorldClass& world);
void bind_queries(WorldClass& world);
void bind_files(py::module_& module);

}  // namespace graze::python
