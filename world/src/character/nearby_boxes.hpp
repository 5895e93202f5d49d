#pragma once

#include "character/footing.hpp"
#include "compiler.hpp"
#include "motion/surroundings.hpp"

namespace graze::detail::motion {

/// A solid upright box, with all that a Move says about it.
struct Block {
  Box box;
  BodyId id;
  Vec2 position;
};

/// The static solids in a window around one body.
struct alignas(64) Patch {
  static constexpr std::size_t capacity = 16;

  [[nodiscard]] Block block(std::size_t slot) const {
    return {.box = {min_x[slot], min_y[slot], max_x[slot], max_y[slot]},
            .id = bodies[slot].id,
            .position = bodies[slot].position};
  }

  /// A slot that is not in use has `no_box`.
  float min_x[capacity], min_y[capacity], max_x[capacity], max_y[capacity];
  struct {
    BodyId id;
    Vec2 position;
  } bodies[capacity];
  /// It holds while these are BodyIndex::static_version and the layers of the body.
  std::uint64_t version;
  Layers layers;
  Box window;
  /// It is false, and the list is of no use, if they are too many or not all plain boxes.
  bool is_plain;
  std::uint8_t count;
  /// Where the body last walked, and on what.
  Footing footing;
  Block floor;
};

/// Finds the upright boxes that are solid to a body. A character spends many moves among the same
/// few tiles, so the static ones around each are remembered. Most moves then search no index, and
/// take about as long in a vast level as in a small one.
class NearbyBoxes {
 public:
  static constexpr std::size_t most_blocks = 24;

  /// What is remembered for a body, emptied if it no longer holds. It lasts until the next call.
  Patch& recall(const Scene& scene, std::uint32_t body);
  /// Finds the solids that overlap `reach`, which a move by `motion` may cover. Returns false
  /// unless they are a few upright boxes that are not one-way.
  bool find(const Surroundings& solids, Patch& patch, const Box& reach, Vec2 motion);
  [[nodiscard]] std::span<const Block> blocks() const { return {blocks_.data(), count_}; }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(patch_numbers_, patches_); }

 private:
  void add_patch(const BodyStore& bodies, std::uint32_t body);
  static void renew(Patch& patch, const Surroundings& solids, const Box& reach, Vec2 motion);
  void add_from_patch(const Patch& patch, const Box& reach);
  bool add_from_index(const Surroundings& solids, GroupSet groups, const Box& reach);

  /// By body, one more than the number of its patch, or 0.
  Buffer<std::uint32_t> patch_numbers_;
  Buffer<Patch> patches_;
  std::size_t count_ = 0;
  std::array<Block, most_blocks> blocks_{};
};

inline Patch& NearbyBoxes::recall(const Scene& scene, std::uint32_t body) {
  if (body >= patch_numbers_.size() || patch_numbers_[body] == 0) add_patch(scene.bodies, body);
  Patch& patch = patches_[patch_numbers_[body] - 1];
  // Characters are moved in the same order every frame, as a rule. This is within the slack.
  const auto* const later = reinterpret_cast<const char*>(&patch + 3);
  GRAZE_UNROLL(16)
  for (std::size_t byte = 0; byte < sizeof(Patch); byte += 64) GRAZE_PREFETCH(later + byte);

  if (patch.version != scene.index.static_version() || patch.layers != scene.bodies.layers[body]) {
    patch.version = scene.index.static_version();
    patch.layers = scene.bodies.layers[body];
    patch.window = no_box;
    patch.is_plain = false;
    patch.footing = {};
  }
  return patch;
}

}  // namespace graze::detail::motion
