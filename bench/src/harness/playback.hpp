#pragma once

#include <cstdint>
#include <vector>

#include "graze/bench/scene_method.hpp"
#include "graze/scenarios/generate.hpp"
#include "graze/scenarios/outline.hpp"

namespace graze::bench {

/// Plays the part of the game: it moves, spawns and removes a scene's bodies from frame to frame,
/// and lists what changed.
class Playback {
 public:
  /// Without `keep_boxes`, the boxes do not follow the bodies that move.
  Playback(const scenarios::MovingScene& scene, bool keep_boxes);
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;

  /// Bodies pass through each other, so every method gets the same frames.
  void advance();
  /// Goes on from where a step left the bodies. A recording puts them back where it has them.
  void advance_from(const Details& stepped);

  [[nodiscard]] const SceneInput& input() const { return input_; }
  [[nodiscard]] Frame frame() const;

 private:
  struct Boxes {
    std::vector<float> min_x, min_y, max_x, max_y;
    std::vector<std::uint32_t> layer, mask;

    [[nodiscard]] BoxView view() const { return {min_x, min_y, max_x, max_y, layer, mask}; }
  };

  /// The moving bodies.
  struct Motions {
    std::vector<float> x, y, angle, vx, vy;
  };

  /// How far a group has got with its turns.
  struct Turns {
    std::size_t respawned = 0;
    std::size_t moved = 0;
    /// The bodies that move in this frame, if the others rest.
    std::vector<std::uint32_t> awake{};
    std::vector<scenarios::Home> vacancies{};
  };

  void make_boxes();
  Box bound(std::size_t body, Vec2 position, float angle);
  void bound(std::uint32_t body);
  void set_layers(std::uint32_t body);

  void play(bool has_stepped);
  void move_bodies(bool has_stepped);
  void respawn(const scenarios::Group& group, Turns& turns);
  void steer(const scenarios::Group& group);
  [[nodiscard]] Vec2 position_of(std::uint32_t body) const;
  void wake_some(const scenarios::Group& group, Turns& turns);
  void follow(const scenarios::Script::Changes& changes, std::size_t copy);
  void remove(std::uint32_t body);
  void add(std::uint32_t body, std::uint32_t shape, const Body& state);
  void list_changes();

  const scenarios::MovingScene& scene_;
  bool keep_boxes_;
  SceneInput input_;
  /// A copy of the scene that follows the changes. It is empty if no body is ever added.
  io::Scene current_;
  std::vector<scenarios::Outline> outlines_;
  std::vector<Vec2> placed_;
  Boxes statics_;
  Boxes movers_;

  std::size_t frame_ = 0;
  Motions now_;
  Motions before_;
  std::vector<Box> limits_;
  std::vector<float> spin_;
  /// The speed at which each moving body would chase.
  std::vector<float> speeds_;
  /// The velocity that each resting body will have when it next moves.
  std::vector<Vec2> saved_velocity_;
  std::vector<Turns> turns_;
  std::vector<std::uint32_t> removed_, added_, moved_, steered_;
};

}  // namespace graze::bench
