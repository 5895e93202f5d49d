#pragma once

#include <cstddef>
#include <cstdint>

#include "graze/views.hpp"

namespace graze::detail {

struct Layers {
  std::uint32_t layer;
  std::uint32_t mask;
  friend bool operator==(const Layers&, const Layers&) = default;
};

inline bool meet(Layers a, Layers b) { return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0; }

inline bool has_layers(const BoxView& boxes) { return !boxes.layer.empty() || !boxes.mask.empty(); }

inline Layers layers_at(const BoxView& boxes, std::size_t i) {
  return {boxes.layer.empty() ? 1 : boxes.layer[i],
          boxes.mask.empty() ? UINT32_MAX : boxes.mask[i]};
}

/// The bits that all of a group have, and those that any has. They often show that the layers
/// keep all pairs or none, and then no pair need be looked up.
struct LayerSummary {
  Layers all{UINT32_MAX, UINT32_MAX};
  Layers any{0, 0};

  static LayerSummary of(Layers one) { return {.all = one, .any = one}; }

  void add(Layers one) { add(of(one)); }
  void add(const LayerSummary& more) {
    all = {all.layer & more.all.layer, all.mask & more.all.mask};
    any = {any.layer | more.any.layer, any.mask | more.any.mask};
  }
};

inline bool all_meet(const LayerSummary& a, const LayerSummary& b) { return meet(a.all, b.all); }
inline bool any_may_meet(const LayerSummary& a, const LayerSummary& b) {
  return meet(a.any, b.any);
}

}  // namespace graze::detail
