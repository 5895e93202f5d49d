#include <cstdio>
#include <graze/graze.hpp>
#include <graze/io.hpp>
#include <map>

int main() {
  graze::World world;
  const graze::io::Level level = graze::io::load_level("level/level.tmx");
  const std::vector<graze::BodyId> ids = graze::io::add_scene(world, level.scene);
  std::map<graze::BodyId, std::size_t> index_of;
  for (std::size_t i = 0; i < ids.size(); ++i) index_of[ids[i]] = i;

  const graze::ShapeId hull = world.add_shape(graze::io::trace_sprite("level/ship.png"));
  const graze::BodyId ship = world.add_body(hull);

  graze::io::Recorder recorder("flight.csv");
  for (int frame = 0; frame < 3; ++frame) {
    world.set_position(ship, {610 + 130 * static_cast<float>(frame), 250});
    recorder.record(world);
    for (const auto [a, b] : world.collide()) {
      const std::size_t i = index_of.at(a == ship ? b : a);
      std::printf("frame %d: %s, the %s\n", frame, level.scene.ids[i].c_str(),
                  level.label(i).name.c_str());
    }
  }
}
