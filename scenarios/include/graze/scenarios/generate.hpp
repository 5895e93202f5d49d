#pragma once

// Seeded scenes and batches. They use only arithmetic that IEEE 754 defines to the bit, and so come
// out the same on every platform.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graze/io.hpp"
#include "graze/scenarios/batch.hpp"
#include "graze/scenarios/scenario.hpp"

namespace graze::scenarios {

/// Where a body starts, and the box in which its origin turns back.
struct Home {
  Vec2 position{};
  Box limits{};
};

/// Bodies of one kind, and what they do besides moving.
struct Group {
  std::string name{};
  std::size_t count = 0;
  /// Its bodies, in the order in which they take turns. Empty for a scene file.
  std::vector<std::uint32_t> turns{};
  /// How many respawn in the mean frame. Each takes a vacant home, and leaves its own vacant.
  double respawns = 0;
  std::vector<Home> vacancies{};
  /// How many move in the mean frame, if not all do.
  std::optional<double> movers{};
  Motion motion = Motion::wander;
  /// The index of the group that chasers head for, if not for the scene's centre.
  std::optional<std::size_t> target{};
  /// What a falling body's vy gains in each frame.
  float gravity = 0;
  /// The vy with which a walker leaves the floor, or 0.
  float jump = 0;
  Calls calls{};
};

/// How many turns have been taken after some frames, at a rate that need not be whole.
[[nodiscard]] inline std::size_t turns_due(double rate, std::size_t frames) {
  return static_cast<std::size_t>(rate * static_cast<double>(frames) + 1e-6);
}

inline constexpr std::uint32_t no_body = UINT32_MAX;

/// A room has this many walls. They are static bodies, and have the scene's first shapes.
inline constexpr std::size_t wall_count = 4;

/// A scene at its first frame, and how it moves on. Static bodies come first, and within each kind
/// the order is random.
struct MovingScene {
  /// Velocities are in units a frame.
  io::Scene scene{};
  std::size_t static_count = 0;
  /// For each moving body: the box in which its origin turns back, and its degrees a frame.
  std::vector<Box> limits{};
  std::vector<float> spin{};
  bool swept = false;
  /// The share of the moving bodies that move or respawn in the mean frame.
  double changing_share = 1;
  std::vector<Group> groups{};
  Vec2 centre{};
  /// The space inside the walls, if there are any.
  std::optional<Box> room{};
  /// The untimed steps before it is steady.
  std::size_t settling_frames = 0;
  /// Only a crowd has one.
  std::optional<double> allowed_overlap{};
  bool is_whole_frame = false;
  std::size_t rollback = 0;
  /// Whether a body that respawns leaves no vacancy where it was, since another might not fit
  /// there.
  bool keeps_vacancies = false;

  /// The user's own scene that this holds copies of, if any, and where each copy lies.
  std::shared_ptr<const Script> script{};
  std::vector<Vec2> offsets{};
  /// The body of each slot of each copy in turn, or `no_body` where the last copy is thinned.
  std::vector<std::uint32_t> body_of_slot{};

  /// Whether a recording says where the bodies go, in place of their velocities.
  [[nodiscard]] bool is_recorded() const { return script && !script->frames.empty(); }
};

/// Bodies that pass through walls may as well start in them. Those that are to be stepped must not.
enum class Births { anywhere, clear_of_walls };

[[nodiscard]] MovingScene generate_scene(const Scenario& scenario, std::size_t n,
                                         std::uint64_t seed, Births births = Births::anywhere);

/// `vertices` gives points_in_polygon a coastline of that many in place of `cloud20`.
[[nodiscard]] Batch generate_batch(Kernel kernel, std::size_t n, std::uint64_t seed,
                                   std::size_t vertices = 0);

[[nodiscard]] std::uint64_t hash(const MovingScene& scene);
[[nodiscard]] std::uint64_t hash(const Batch& batch);

/// The finaliser of SplitMix64: a bijection in which every input bit moves every output bit.
[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

}  // namespace graze::scenarios
