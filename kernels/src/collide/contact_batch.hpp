#pragma once

#include <span>

#include "collide/manifold.hpp"

namespace graze::detail {

inline constexpr std::size_t max_contact_batch = 256;

/// Completes up to `max_contact_batch` contacts that name their bodies. Those of two centred
/// circles must have been through their kernel. Turned boxes and small polygons go through theirs
/// here. The finder serves all other pairs, and those that a kernel leaves unsettled.
void finish_contacts(const KernelTable& kernels, const PlacedBodies& bodies, ManifoldFinder& finder,
                     std::span<Contact> contacts);

}  // namespace graze::detail
