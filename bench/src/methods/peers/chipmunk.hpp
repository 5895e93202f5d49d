#pragma once

// What the parts of Chipmunk's adapter share.

#include <chipmunk/chipmunk.h>

#include <memory>
#include <string>

#include "methods/peers/peer_shapes.hpp"

namespace graze::bench {

inline constexpr Repertoire chipmunk_repertoire{.has_capsules = true, .most_vertices = SIZE_MAX};

struct ChipmunkFree {
  void operator()(cpShape* shape) const { cpShapeFree(shape); }
  void operator()(cpBody* body) const { cpBodyFree(body); }
  void operator()(cpSpace* space) const { cpSpaceFree(space); }
};

template <class T>
using ChipmunkOwner = std::unique_ptr<T, ChipmunkFree>;

inline std::string chipmunk_version() {
  return std::string("Chipmunk ") + cpVersionString +
         (GRAZE_CHIPMUNK_ASSERTS ? ", built with assertions on" : "");
}

[[nodiscard]] ChipmunkOwner<cpShape> chipmunk_shape(cpBody* body, const ConvexPiece& piece);

[[nodiscard]] std::unique_ptr<ShapeTests> chipmunk_tests(const SceneInput& input,
                                                         const Frame& first);

/// The space uses its spatial hash if the entry's `step_settings` give a cell size.
void add_chipmunk_step(SceneEntry& entry);

}  // namespace graze::bench
