#pragma once

// Replays a recording on a physics engine.

#include <cstdint>
#include <optional>
#include <vector>

#include "graze/query.hpp"
#include "methods/call_rival.hpp"
#include "methods/peers/peer_shapes.hpp"

namespace graze::bench {

/// What a Filter asks of a body.
struct EngineBody {
  BodyId id;
  std::uint32_t layer = 0;
  std::uint32_t mask = 0;
  bool is_sensor = false;

  [[nodiscard]] bool passes(const Filter& filter) const;
};

/// An engine's world, in the game's units. A body is known by the index of its id.
class EngineWorld {
 public:
  virtual ~EngineWorld() = default;

  /// The pieces are scaled, and about the body's origin.
  virtual void add(BodyId id, const Body& body, const std::vector<ConvexPiece>& pieces) = 0;
  virtual void remove(std::uint32_t index) = 0;
  virtual void set_pose(std::uint32_t index, Vec2 position, float radians) = 0;
  virtual void set_velocity(std::uint32_t index, Vec2 velocity) = 0;
  [[nodiscard]] virtual Vec2 position(std::uint32_t index) const = 0;
  [[nodiscard]] virtual Vec2 velocity(std::uint32_t index) const = 0;
  virtual void step(float dt) = 0;
  /// Brings up to date whatever the engine would leave for its next query.
  virtual void settle() {}
  /// The same after a whole level has been added.
  virtual void settle_level() {}

  /// Gives the fraction of the ray before its first hit, or with `any_will_do`, before some hit.
  virtual std::optional<float> cast_ray(const Ray& ray, const Filter& filter, bool any_will_do) = 0;
  /// Appends a body's index for each of its pieces that touches a circle or a polygon.
  virtual void find_touching(const ConvexPiece& region, const Filter& filter,
                             std::vector<std::uint32_t>& found) = 0;
  /// Gives the distance. It is called only if the Engine `has_nearest`.
  virtual std::optional<float> nearest(Vec2 /*point*/, float /*reach*/, const Filter& /*filter*/) {
    return std::nullopt;
  }
};

struct Engine {
  std::string version;
  Repertoire repertoire;
  bool has_nearest = false;
  /// Its argument is the size of a typical moving body.
  std::unique_ptr<EngineWorld> (*make_world)(float) = nullptr;
};

[[nodiscard]] RivalReplay replay_on(const Engine& engine, const io::CallFile& file,
                                    std::size_t end);

}  // namespace graze::bench
