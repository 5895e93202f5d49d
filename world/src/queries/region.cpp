#include "queries/region.hpp"

#include <algorithm>

#include "narrowphase/overlap.hpp"

namespace graze::detail {
namespace {

bool touches_region(const Targets& targets, const Region& region, std::uint32_t body) {
  const Box& box = region.core;
  if (region.outline != nullptr)
    return overlap(targets.kernels, *region.outline, targets.placed[body]);
  if (region.radius != 0) {
    const Circle circle{region.radius, {box.min_x, box.min_y}};
    return overlap(targets.kernels, circle, targets.placed[body]);
  }
  if (targets.is_upright_box(body)) return true;
  // It must be strictly inside, since the bounds of a shape with a radius are rounded.
  const Box bounds = targets.box_of(body);
  const bool is_within = box.min_x < bounds.min_x && bounds.max_x < box.max_x &&
                         box.min_y < bounds.min_y && bounds.max_y < box.max_y;
  return is_within || overlap(targets.kernels, box, targets.placed[body]);
}

/// Drops the bodies that fail a test, and returns how many are left.
template <class Keep>
std::size_t keep_bodies(std::span<std::uint32_t> bodies, Keep keep) {
  std::size_t kept = 0;
  for (const std::uint32_t body : bodies) {
    bodies[kept] = body;
    kept += std::size_t{keep(body)};
  }
  return kept;
}

}  // namespace

// The candidates are all listed before any is tested, so that their cache misses overlap.
Listing list_touching(const Targets& targets, const Region& region, std::span<std::uint32_t> room) {
  const KernelTable& kernels = targets.kernels;
  const Box bounds = grown(region.core, region.radius);
  std::uint32_t* const bodies = room.data();
  std::size_t count = 0;
  for (const IndexView& index : targets.indexes()) {
    count = kernels.list_items_in_box(index, bounds, bodies, count, room.size());
  }
  if (count > room.size()) return {.count = count, .fits = false};

  if (!targets.admits_all()) {
    count = keep_bodies({bodies, count}, [&](std::uint32_t body) { return targets.admits(body); });
  }
  if (region.outline == nullptr && targets.are_centred_circles()) {
    count = kernels.keep_circles_near_box(targets.placed.origins, region.core, region.radius,
                                          bodies, count);
  } else {
    count = keep_bodies({bodies, count},
                        [&](std::uint32_t body) { return touches_region(targets, region, body); });
  }
  if (count > max_few_ids) {
    std::sort(bodies, bodies + count);
  } else {
    kernels.sort_few_ids(bodies, count);
  }
  return {.count = count, .fits = true};
}

std::size_t append_touching(const Targets& targets, const Region& region,
                            Buffer<std::uint32_t>& list) {
  static_assert(Buffer<std::uint32_t>::slack >= list_slack);
  list.reserve(list.size() + 1);
  for (;;) {
    const Listing listing =
        list_touching(targets, region, {list.end(), list.capacity() - list.size()});
    if (listing.fits) {
      list.resize(list.size() + listing.count);
      return listing.count;
    }
    list.reserve(list.size() + listing.count);
  }
}

}  // namespace graze::detail
