#pragma once

// The calls of a whole frame other than its step: hitboxes, walkers, rays, queries and events.

#include <span>
#include <vector>

#include "graze/scenarios/generate.hpp"
#include "graze/world.hpp"
#include "methods/questions.hpp"

namespace graze::bench {

/// Bodies go by their numbers in the scene. Only the functions that take a World are timed.
/// `AnyWorld` is World or CWorld.
class GameCalls {
 public:
  struct Walk {
    std::uint32_t body = 0;
    Vec2 motion{};
  };

  /// The arguments of one frame.
  struct Orders {
    std::vector<GroupQuestions> questions{};
    std::vector<Walk> walks{};
  };

  template <class AnyWorld>
  GameCalls(const SceneInput& input, AnyWorld& world);

  [[nodiscard]] bool walks(std::uint32_t number) const { return calls_of(number).walks; }
  /// The body as the World is to have it.
  [[nodiscard]] Body body(std::uint32_t number) const;
  [[nodiscard]] Orders next_orders(const Frame& frame);

  /// `id_of` has each number's id.
  template <class AnyWorld>
  void attach_hitboxes(AnyWorld& world, std::span<const std::uint32_t> numbers,
                       std::span<const BodyId> id_of) const;
  template <class AnyWorld>
  void ask(const AnyWorld& world, const Orders& orders);
  template <class AnyWorld>
  void walk(AnyWorld& world, const Orders& orders, std::span<const BodyId> id_of);
  template <class AnyWorld>
  void read_events(AnyWorld& world);

  /// Puts the latest answers in the form that is checked, and gives each walker the velocity that
  /// it goes on with.
  void collect(const Orders& orders, std::span<float> vx, std::span<float> vy);
  [[nodiscard]] std::span<const float> ray_lengths() const { return ray_lengths_; }
  /// After those of the queries come the numbers of events that began and ended.
  [[nodiscard]] std::span<const std::uint32_t> found_counts() const { return found_counts_; }

 private:
  [[nodiscard]] const scenarios::Calls& calls_of(std::uint32_t number) const;
  [[nodiscard]] Vec2 velocity_after(const Walk& walk, const Move& move) const;

  const SceneInput& input_;
  /// For each body, the index of its group, or `no_body`.
  std::vector<std::uint32_t> group_of_;
  /// For each group.
  std::vector<ShapeId> hitboxes_;
  bool has_events_ = false;
  std::size_t frames_ = 0;

  // What the calls gave. The first two have an item for each group that asks.
  std::vector<std::vector<CastHit>> hits_;
  std::vector<std::vector<Match>> matches_;
  std::vector<Move> moves_;
  Events events_;

  std::vector<float> ray_lengths_;
  std::vector<std::uint32_t> found_counts_;
};

}  // namespace graze::bench
