#pragma once

// The methods that the table lists.

#include <string>
#include <vector>

#include "graze/bench/kernel_method.hpp"
#include "graze/bench/scene_method.hpp"
#include "graze/broadphase.hpp"

namespace graze::bench {

/// The library's public calls: Broadphase at stage broad, and World at the later ones.
SceneEntry library_method(Method method, std::string summary);
/// `auto` at stage step, with no rollback: what all of graze's steps are compared with.
SceneEntry library_reference();
SceneEntry library_events();
SceneEntry library_in_c();
SceneEntry discrete();
SceneEntry naive_aos();
SceneEntry cell_list();
SceneEntry push_apart_solver();
SceneEntry memory_floor();

/// What `graze_add_broadphase` has added in CMake.
std::vector<SceneEntry> own_broadphases();

KernelEntry simd();
KernelEntry textbook();
KernelEntry with_square_root();
KernelEntry vertex_only();
KernelEntry pixel_mask();
KernelEntry box_only();
KernelEntry circle_only();

inline std::vector<scenarios::Kernel> every_kernel() {
  using scenarios::Kernel;
  return {Kernel::points_in_polygon, Kernel::circle_pairs, Kernel::box_pairs,
          Kernel::capsule_pairs,     Kernel::convex_pairs, Kernel::polygon_pairs,
          Kernel::swept_circles};
}

}  // namespace graze::bench
