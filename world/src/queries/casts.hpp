#pragma once

// Rays and shapes cast among a World's bodies. Each walks the index nearest first, and shortens
// itself at every hit. A miss has t = infinity.

#include <vector>

#include "queries/targets.hpp"

namespace graze::detail {

CastHit first_hit_of_ray(const Targets& targets, const Ray& ray);
/// Replaces `hits` with one for each body, by t and then by index.
void all_hits_of_ray(const Targets& targets, const Ray& ray, std::vector<CastHit>& hits);

// Each of these writes the answer for a ray to the place that its number gives.
void first_hits_of_rays(const Targets& targets, std::span<const NumberedRay> rays, CastHit* hits);
void find_blocked_rays(const Targets& targets, std::span<const NumberedRay> rays,
                       std::uint8_t* blocked);

CastHit first_hit_of_shape(const Targets& targets, const PlacedShape& shape, Vec2 motion);
void all_hits_of_shape(const Targets& targets, const PlacedShape& shape, Vec2 motion,
                       std::vector<CastHit>& hits);

}  // namespace graze::detail
