#pragma once

// Sampled items as the narrowphase reads them.

#include <gtest/gtest.h>

#include "collide/placed_bodies.hpp"
#include "graze/isa.hpp"
#include "runtime/dispatch.hpp"
#include "support/samples.hpp"

namespace graze::test {

/// The result lasts as long as the store.
inline detail::PlacedShape placed_in(detail::ShapeStore& store, const Item& item) {
  const ShapeId id = store.add(item.shape);
  return detail::PlacedShape::of(store, id.index, detail::pose_of(item.transform));
}

/// Calls ask(kernels) for every instruction set, expects `bits_of` the answers to be equal, and
/// returns one of them.
template <class Ask, class BitsOf>
auto agreed_answer(Ask ask, BitsOf bits_of) {
  const auto first = ask(detail::kernels_for(Isa::best));
  for (const Isa isa : supported_isas()) {
    EXPECT_EQ(bits_of(ask(detail::kernels_for(isa))), bits_of(first)) << name(isa);
  }
  return first;
}

template <class Ask>
auto agreed_answer(Ask ask) {
  return agreed_answer(ask, [](auto answer) { return answer; });
}

}  // namespace graze::test
