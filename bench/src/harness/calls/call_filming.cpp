#include "harness/calls/call_filming.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "graze/error.hpp"
#include "graze/io/calls/call_player.hpp"

namespace graze::bench {
namespace {

class WorldCamera {
 public:
  void shoot(const World& world) {
    world.get_body_ids(ids_);
    for (const BodyId id : ids_) {
      const Body body = world.body(id);
      if (!body.enabled) continue;
      Track& track = track_of(id, body, shape_of(world, id));
      ++track.frames;
      if (body.is_static) continue;
      track.positions.push_back(body.position);
      track.angles.push_back(body.angle);
      ++positions;
    }
    ++film.frames;
  }

  /// The ids that follow are those of another World.
  void cut() {
    shapes_.clear();
    tracks_.clear();
  }

  Film film;
  std::size_t positions = 0;

 private:
  std::uint32_t shape_of(const World& world, BodyId id) {
    const auto [known, is_new] = shapes_.try_emplace(world.shape(id), film.shapes.size());
    if (is_new) film.shapes.push_back(world.geometry_of(id));
    return static_cast<std::uint32_t>(known->second);
  }

  /// Walls are grey, and the other bodies have a colour for each layer.
  std::size_t group_of(const Body& body) {
    if (body.is_static && !body.is_sensor) return 0;
    const std::string name =
        fmt::format("layer {}{}", body.layer, body.is_sensor ? ", sensors" : "");
    const auto found = std::find(film.groups.begin(), film.groups.end(), name);
    const auto group = static_cast<std::size_t>(found - film.groups.begin());
    if (found == film.groups.end()) film.groups.push_back(name);
    return group;
  }

  /// A track holds only a moving body's pose. Any other change begins a new one.
  [[nodiscard]] bool goes_on(const Track& track, const Body& body, std::uint32_t shape) const {
    const Body& old = track.body;
    return track.first_frame + track.frames == film.frames && track.shape == shape &&
           old.scale == body.scale && old.layer == body.layer && old.is_sensor == body.is_sensor &&
           old.is_static == body.is_static &&
           (!body.is_static || (old.position == body.position && old.angle == body.angle));
  }

  Track& track_of(BodyId id, const Body& body, std::uint32_t shape) {
    const auto [known, is_new] = tracks_.try_emplace(id);
    if (is_new || !goes_on(film.tracks[known->second], body, shape)) {
      known->second = film.tracks.size();
      film.tracks.push_back(
          {.shape = shape, .body = body, .first_frame = film.frames, .group = group_of(body)});
    }
    return film.tracks[known->second];
  }

  std::vector<BodyId> ids_;
  std::map<ShapeId, std::size_t> shapes_;
  std::map<BodyId, std::size_t> tracks_;
};

}  // namespace

Film film_calls(const io::CallFile& file, std::size_t first, std::size_t frames,
                std::size_t most_positions) {
  if (first > file.frames()) {
    throw Error(
        fmt::format("{} has no frame {}; its last is {}", file.source(), first, file.frames()));
  }
  io::CallPlayer player(file);
  WorldCamera camera;
  bool has_calls = player.next();
  for (std::size_t frame = 0; frame <= file.frames() && camera.film.frames < frames; ++frame) {
    if (player.has_new_world()) camera.cut();
    if (frame >= first) camera.shoot(player.world());
    if (camera.film.frames > 1 && camera.positions > most_positions) {
      throw Error(
          fmt::format("so many frames of {} are too many for a browser; give --frames {} or fewer",
                      file.source(), camera.film.frames - 1));
    }
    for (; has_calls && player.frame() == frame; has_calls = player.next()) {
      player.make(player.calls());
    }
  }
  return std::move(camera.film);
}

}  // namespace graze::bench
