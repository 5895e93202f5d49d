#include "queries/region.hpp"

#include <algorithm>

#include "collide/overlap.hpp"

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

/// About how wide the cells of a grid are, or the leaves of a tree.
float cell_size_of(const IndexView& index, const Box& all) {
  if (index.grid != nullptr)
    return 1 / std::min(index.grid->x.cells_per_unit, index.grid->y.cells_per_unit);
  const float side = std::max(all.max_x - all.min_x, all.max_y - all.min_y);
  return side * std::sqrt(fan_out / static_cast<float>(index.boxes.count));
}

/// Lists the bodies along a capsule, as a cast would find them.
std::size_t list_along(const KernelTable& kernels, const IndexView& index, const Capsule& beam,
                       std::span<std::uint32_t> room, std::size_t count) {
  auto visit = [&](std::uint32_t body, const Box& /*box*/) {
    room.data()[std::min(count++, room.size())] = body;
    return 1.0F;
  };
  kernels.items_along_path(index, grown(box_around(beam.a, beam.a), beam.radius),
                           {beam.b.x - beam.a.x, beam.b.y - beam.a.y}, 1, nearest_visitor(visit));
  return count;
}

/// The same for any outline, whose box may be nearly empty, as that of a diagonal beam is.
/// The box is halved again and again, and the parts that the outline does not touch are dropped. A
/// body may be listed more than once.
std::size_t list_along(const KernelTable& kernels, const IndexView& index, const Outline& outline,
                       std::span<std::uint32_t> room, std::size_t count) {
  if (outline.edge_count == 1) return list_along(kernels, index, edge_at(outline, 0), room, count);
  const Box all = index.grid != nullptr ? index.grid->bounds
                                        : kernels.node_bounds(index.tree.nodes[index.tree.root]);
  if (!overlap(all, outline.bounds)) return count;
  const float small = cell_size_of(index, all);
  std::array<Box, 48> parts;
  parts[0] = box_around(clamped({outline.bounds.min_x, outline.bounds.min_y}, all),
                        clamped({outline.bounds.max_x, outline.bounds.max_y}, all));
  for (std::size_t waiting = 1; waiting != 0;) {
    const Box part = parts[--waiting];
    const Vec2 size{part.max_x - part.min_x, part.max_y - part.min_y};
    const Vec2 middle = centre_of(part);
    const bool can_be_halved = part.min_x < middle.x && middle.x < part.max_x &&
                               part.min_y < middle.y && middle.y < part.max_y;
    if (std::min(size.x, size.y) <= small || !can_be_halved || waiting + 2 > parts.size()) {
      count = kernels.list_items_in_box(index, part, room.data(), count, room.size());
      continue;
    }
    std::array<Box, 2> halves{part, part};
    if (size.x > size.y) {
      halves[0].max_x = halves[1].min_x = middle.x;
    } else {
      halves[0].max_y = halves[1].min_y = middle.y;
    }
    for (const Box& half : halves) {
      OutlineScratch scratch;
      if (kernels.outlines_touch(outline, outline_of(half, scratch))) parts[waiting++] = half;
    }
  }
  return count;
}

}  // namespace

// The candidates are all listed before any is tested, so that their cache misses overlap.
Listing list_touching(const Targets& targets, const Region& region, std::span<std::uint32_t> room) {
  const KernelTable& kernels = targets.kernels;
  const Box bounds = grown(region.core, region.radius);
  std::uint32_t* const bodies = room.data();
  std::size_t count = 0;
  const bool are_circles = region.outline == nullptr && targets.are_centred_circles();
  bool is_sure = are_circles;
  for (const IndexView& index : targets.indexes()) {
    if (are_circles) {
      count = kernels.list_circles_near_box(index, region.core, region.radius, bodies, count,
                                            room.size(), is_sure);
    } else if (region.outline != nullptr && is_indexed(index)) {
      count = list_along(kernels, index, *region.outline, room, count);
    } else {
      count = kernels.list_items_in_box(index, bounds, bodies, count, room.size());
    }
  }
  if (count > room.size()) return {.count = count, .fits = false};

  if (!targets.admits_all()) {
    count = keep_bodies({bodies, count}, [&](std::uint32_t body) { return targets.admits(body); });
  }
  if (!is_sure) {
    count = keep_bodies({bodies, count},
                        [&](std::uint32_t body) { return touches_region(targets, region, body); });
  }
  for (std::size_t i = 0; i < std::min(count, max_few_ids); ++i) targets.prefetch_id(bodies[i]);
  if (count > max_few_ids || region.outline != nullptr) {
    std::sort(bodies, bodies + count);
    count = static_cast<std::size_t>(std::unique(bodies, bodies + count) - bodies);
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
