#include "harness/filming.hpp"

#include "harness/playback.hpp"
#include "methods/entries.hpp"

namespace graze::bench {
namespace {

class Camera {
 public:
  Camera(const scenarios::MovingScene& scene, const SceneInput& input)
      : input_(input), group_of_(scene.scene.bodies.size()), track_of_(group_of_.size(), none) {
    film.shapes = scene.scene.shapes;
    for (const scenarios::Group& group : scene.groups) {
      if (group.turns.empty()) continue;
      const Body& body = scene.scene.bodies[group.turns[0]];
      if (body.is_static && !body.is_sensor) continue;
      for (const std::uint32_t number : group.turns) group_of_[number] = film.groups.size();
      film.groups.push_back(group.name);
    }
  }

  void shoot(const Frame& frame) {
    // A body that only respawns keeps its track, and jumps.
    for (const std::uint32_t number : frame.removed) {
      if (input_.bodies_come_and_go) track_of_[number] = none;
    }
    for (std::size_t number = 0; number < track_of_.size(); ++number) {
      Body body = input_.scene->bodies[number];
      if (!body.enabled) continue;
      if (!body.is_static) {
        const std::size_t i = number - input_.static_count;
        body.position = {frame.x[i], frame.y[i]};
        body.angle = frame.angle[i];
      }
      if (track_of_[number] == none) {
        track_of_[number] = film.tracks.size();
        film.tracks.push_back({.shape = input_.scene->shape_of[number],
                               .body = body,
                               .first_frame = film.frames,
                               .group = group_of_[number]});
      }
      Track& track = film.tracks[track_of_[number]];
      ++track.frames;
      if (body.is_static) continue;
      track.positions.push_back(body.position);
      track.angles.push_back(body.angle);
    }
    ++film.frames;
  }

  Film film;

 private:
  static constexpr std::size_t none = SIZE_MAX;

  const SceneInput& input_;
  /// By body number.
  std::vector<std::size_t> group_of_, track_of_;
};

}  // namespace

Film film_scene(const scenarios::MovingScene& scene, bool is_stepped, std::size_t skipped,
                std::size_t frames) {
  Playback playback(scene, false);
  std::unique_ptr<SceneMethod> library;
  if (is_stepped)
    library = library_reference().step(playback.input(), playback.frame(), {.isa = Isa::best});
  Camera camera(scene, playback.input());
  for (std::size_t number = 0; number < skipped + frames; ++number) {
    const Frame frame = playback.frame();
    if (number >= skipped) camera.shoot(frame);
    if (!library) {
      playback.advance();
      continue;
    }
    library->load(frame);
    library->collect(library->find_pairs(frame));
    playback.advance_from(library->details());
  }
  return std::move(camera.film);
}

io::Scene first_frame_of(const Film& film) {
  io::Scene scene{film.shapes, {}, {}, {}};
  for (const Track& track : film.tracks) {
    if (track.first_frame != 0) continue;
    scene.shape_of.push_back(track.shape);
    scene.bodies.push_back(track.body);
  }
  return scene;
}

}  // namespace graze::bench
