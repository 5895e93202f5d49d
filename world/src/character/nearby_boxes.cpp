#include "character/nearby_boxes.hpp"

namespace graze::detail::motion {
namespace {

bool encloses(const Box& outer, const Box& inner) {
  return outer.min_x <= inner.min_x && outer.min_y <= inner.min_y && inner.max_x <= outer.max_x &&
         inner.max_y <= outer.max_y;
}

/// Room for the moves to come if they go on like this one, and a little if they do not.
Box window_around(const Box& reach, Vec2 motion, float scale) {
  constexpr float moves = 64;
  const float size = std::max(reach.max_x - reach.min_x, reach.max_y - reach.min_y);
  const auto ahead = [&](float by) { return std::clamp(by * moves, 0.0F, 2 * size) * scale; };
  const Box near = grown(reach, 1.5F * size * scale);
  return {near.min_x - ahead(-motion.x), near.min_y - ahead(-motion.y),
          near.max_x + ahead(motion.x), near.max_y + ahead(motion.y)};
}

bool is_plain_box(const Scene& scene, std::uint32_t body) {
  const bool is_one_way = scene.bodies.has_one_ways() && scene.bodies.traits[body].is_one_way;
  return scene.index.placed().forms[body] == Form::box && !is_one_way;
}

/// Calls visit(body, box) for the solids of some groups that overlap a box.
template <class Visit>
void for_solids_in(const Surroundings& solids, GroupSet groups, const Box& box, Visit visit) {
  const BodyStore& bodies = solids.scene->bodies;
  const bool checks_layers = (groups & GroupTable::mixed) != 0;
  solids.scene->index.for_each_in(box, groups, [&](std::uint32_t other, const Box& bounds) {
    if (other == solids.body) return;
    if (checks_layers && !meet(bodies.layers[solids.body], bodies.layers[other])) return;
    visit(other, bounds);
  });
}

}  // namespace

GRAZE_FLATTEN bool NearbyBoxes::find(const Surroundings& solids, Patch& patch, const Box& reach,
                                     Vec2 motion) {
  const GroupSet statics = solids.scene->index.groups().statics();
  GroupSet searched = solids.groups;
  count_ = 0;
  if ((searched & statics) != 0) {
    if (!encloses(patch.window, reach)) renew(patch, solids, reach, motion);
    if (patch.is_plain) {
      add_from_patch(patch, reach);
      searched &= ~statics;
    }
  }
  return searched == 0 || add_from_index(solids, searched, reach);
}

void NearbyBoxes::add_patch(const BodyStore& bodies, std::uint32_t body) {
  const std::size_t known = patch_numbers_.size();
  patch_numbers_.resize(bodies.slot_count());
  std::fill(patch_numbers_.begin() + known, patch_numbers_.end(), 0);
  patches_.resize(patches_.size() + 1);
  patches_[patches_.size() - 1] = {};
  patch_numbers_[body] = static_cast<std::uint32_t>(patches_.size());
}

GRAZE_NOINLINE void NearbyBoxes::renew(Patch& patch, const Surroundings& solids, const Box& reach,
                                       Vec2 motion) {
  const Scene& scene = *solids.scene;
  struct Found {
    Box box;
    std::uint32_t body;
  };
  std::array<Found, 4 * Patch::capacity> found;
  std::size_t count = 0;
  const auto add = [&](std::uint32_t body, const Box& box) {
    found[std::min(count++, found.size() - 1)] = {box, body};
    GRAZE_PREFETCH(scene.index.placed().forms + body);
    GRAZE_PREFETCH(&scene.bodies.generations[body]);
    GRAZE_PREFETCH(&scene.bodies.origins[body]);
  };
  Box window{};
  // Among many small tiles, the window shrinks until they are few enough.
  for (const float scale : {1.0F, 0.5F, 0.25F, 0.1F}) {
    const bool has_all = scale != 1 && count <= found.size();
    window = window_around(reach, motion, scale);
    if (has_all) {
      const auto is_outside = [&](const Found& one) { return !overlap(one.box, window); };
      count = static_cast<std::size_t>(
          std::remove_if(found.data(), found.data() + count, is_outside) - found.data());
    } else {
      count = 0;
      for_solids_in(solids, solids.groups & scene.index.groups().statics(), window, add);
    }
    if (count <= Patch::capacity) break;
  }

  patch.window = window;
  patch.footing = {};
  patch.count = static_cast<std::uint8_t>(std::min(count, Patch::capacity));
  patch.is_plain = count <= Patch::capacity;
  for (std::size_t slot = 0; patch.is_plain && slot < Patch::capacity; ++slot) {
    const Box box = slot < count ? found[slot].box : no_box;
    patch.min_x[slot] = box.min_x;
    patch.min_y[slot] = box.min_y;
    patch.max_x[slot] = box.max_x;
    patch.max_y[slot] = box.max_y;
    if (slot >= count) continue;
    const std::uint32_t body = found[slot].body;
    patch.bodies[slot] = {scene.bodies.id_of(body), scene.bodies.position(body)};
    patch.is_plain = is_plain_box(scene, body);
  }
}

void NearbyBoxes::add_from_patch(const Patch& patch, const Box& reach) {
  static constexpr auto bit_of_slot = [] {
    std::array<std::uint32_t, Patch::capacity> bits{};
    for (std::size_t slot = 0; slot < bits.size(); ++slot) bits[slot] = 1U << slot;
    return bits;
  }();
  // The compiler puts this loop in lanes, which for so few boxes beats calling a kernel.
  std::uint32_t slots = 0;
  GRAZE_UNROLL(4)
  for (std::size_t slot = 0; slot < Patch::capacity; ++slot) {
    const auto all_if = [](bool holds) { return 0 - std::uint32_t{holds}; };
    slots |= all_if(patch.min_x[slot] <= reach.max_x) & all_if(reach.min_x <= patch.max_x[slot]) &
             all_if(patch.min_y[slot] <= reach.max_y) & all_if(reach.min_y <= patch.max_y[slot]) &
             bit_of_slot[slot];
  }
  Block* next = blocks_.data();
  for (; slots != 0; slots &= slots - 1) *next++ = patch.block(lowest_set_bit(slots));
  count_ = static_cast<std::size_t>(next - blocks_.data());
}

GRAZE_NOINLINE bool NearbyBoxes::add_from_index(const Surroundings& solids, GroupSet groups,
                                                const Box& reach) {
  const BodyStore& bodies = solids.scene->bodies;
  bool is_plain = true;
  for_solids_in(solids, groups, reach, [&](std::uint32_t body, const Box& box) {
    is_plain = is_plain && count_ < most_blocks && is_plain_box(*solids.scene, body);
    if (is_plain) blocks_[count_++] = {box, bodies.id_of(body), bodies.position(body)};
  });
  return is_plain;
}

}  // namespace graze::detail::motion
