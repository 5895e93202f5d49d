#include "harness/scene_input.hpp"

#include <algorithm>
#include <map>

namespace graze::bench {
namespace {

/// Up to this share of changed bodies, mending an index is cheaper than building it anew.
constexpr double resting_threshold = 0.15;

/// The moving bodies that have one layer and one mask.
struct LayerKind {
  std::uint32_t layer;
  std::uint32_t mask;
  std::size_t count;
};

/// The commonest first.
std::vector<LayerKind> layer_kinds(const scenarios::MovingScene& scene) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> counts;
  const auto count = [&](const Body& body) {
    if (body.enabled && !body.is_static) ++counts[{body.layer, body.mask}];
  };
  std::for_each(scene.scene.bodies.begin(), scene.scene.bodies.end(), count);
  if (scene.script) {
    for (const scenarios::Script::Changes& changes : scene.script->frames) {
      for (const scenarios::Script::Spawn& spawn : changes.spawned) count(spawn.body);
    }
  }
  std::vector<LayerKind> kinds;
  kinds.reserve(counts.size());
  for (const auto& [bits, bodies] : counts) kinds.push_back({bits.first, bits.second, bodies});
  std::stable_sort(kinds.begin(), kinds.end(),
                   [](const LayerKind& a, const LayerKind& b) { return a.count > b.count; });
  return kinds;
}

/// The loners are the commonest kinds that meet neither themselves nor each other.
void find_loners(const std::vector<LayerKind>& kinds, SceneInput& input) {
  std::uint32_t loner_masks = 0;
  for (const LayerKind& kind : kinds) {
    if (((input.loner_layers | kind.layer) & (loner_masks | kind.mask)) != 0) continue;
    input.loner_layers |= kind.layer;
    loner_masks |= kind.mask;
  }
  const auto any_meet = [&](bool with_loners) {
    std::uint32_t layers = 0;
    std::uint32_t masks = 0;
    for (const LayerKind& kind : kinds) {
      if (!with_loners && is_loner(kind.layer, kind.mask, input.loner_layers)) continue;
      layers |= kind.layer;
      masks |= kind.mask;
    }
    return (layers & masks) != 0;
  };
  input.moving_bodies_meet = any_meet(true);
  input.non_loners_meet = any_meet(false);
}

bool recording_turns(const scenarios::Script& script) {
  std::vector<float> angles;
  for (const Body& body : script.start.bodies) angles.push_back(body.angle);
  for (const scenarios::Script::Changes& changes : script.frames) {
    for (const auto& spawn : changes.spawned) angles[spawn.slot] = spawn.body.angle;
    for (const auto& motion : changes.motions) {
      if (motion.angle != angles[motion.slot]) return true;
    }
  }
  return false;
}

bool bodies_come_and_go(const scenarios::MovingScene& scene) {
  if (scene.script) {
    const auto& frames = scene.script->frames;
    return std::any_of(frames.begin(), frames.end(), [](const scenarios::Script::Changes& changes) {
      return !changes.removed.empty() || !changes.spawned.empty();
    });
  }
  return std::any_of(scene.groups.begin(), scene.groups.end(), [&](const scenarios::Group& group) {
    return group.respawns > 0 && group.turns[0] < scene.static_count;
  });
}

}  // namespace

SceneInput describe_scene(const scenarios::MovingScene& scene) {
  const bool spins =
      std::any_of(scene.spin.begin(), scene.spin.end(), [](float spin) { return spin != 0; });
  SceneInput input{.scene = &scene.scene,
                   .static_count = scene.static_count,
                   .moving_count = scene.scene.bodies.size() - scene.static_count,
                   .swept = scene.swept,
                   .turning = spins || (scene.script && recording_turns(*scene.script)),
                   .bodies_come_and_go = bodies_come_and_go(scene),
                   .mostly_resting = scene.changing_share <= resting_threshold,
                   .is_crowd = scene.allowed_overlap.has_value(),
                   .game = &scene};
  find_loners(layer_kinds(scene), input);
  return input;
}

}  // namespace graze::bench
