#pragma once

#include "world/collider.hpp"

namespace graze::detail {

/// Replaces `found` with the enabled bodies that touch a box and have a layer in `mask`, by rising
/// index. Static bodies are looked up in their tree, and moving ones scanned a vector at a time.
void find_bodies_in(Collider& collider, const BodyStore& bodies, const Box& box, std::uint32_t mask,
                    Buffer<BodyId>& found);

}  // namespace graze::detail
