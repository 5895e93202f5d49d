#pragma once

// Lets a lambda visit the items that a kernel finds in an index.

#include "runtime/kernel_table.hpp"

namespace graze::detail {

/// Calls visit(item, box) for the items whose boxes overlap a box.
template <class Visit>
void for_items_in_box(const KernelTable& kernels, const IndexView& index, const Box& box,
                      Visit visit) {
  const auto call = [](void* owner, std::uint32_t item, const Box& found) {
    (*static_cast<Visit*>(owner))(item, found);
  };
  kernels.items_in_box(index, box, {.visit = call, .owner = &visit});
}

/// For a lambda that takes an item and its box, and returns the new limit of the search.
template <class Visit>
NearestVisitor nearest_visitor(Visit& visit) {
  const auto call = [](void* owner, std::uint32_t item, const Box& found) -> float {
    return (*static_cast<Visit*>(owner))(item, found);
  };
  return {.visit = call, .owner = &visit};
}

}  // namespace graze::detail
