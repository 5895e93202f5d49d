// libFuzzer's entry for the readers. The first byte picks one. It may accept the rest or throw
// graze::Error, and whatever it accepts must be something that a World can collide,
// and that reads back as a scene CSV. The letter S picks the reader of snapshots, and G that of
// recordings of calls.

#include <cstdlib>

#include "graze/error.hpp"
#include "graze/io/formats/rays_csv.hpp"
#include "graze/io/formats/scene_csv.hpp"
#include "graze/io/formats/shape_text.hpp"
#include "graze/io/maps.hpp"
#include "graze/world.hpp"
#include "io/fuzz/calls.hpp"
#include "io/fuzz/snapshots.hpp"

namespace {

using namespace graze::io;

Level read_level(char reader, const std::string& text) {
  Warnings warnings;
  Rounding rounding;
  switch (reader) {
    case 'c':
      return parse_scene_csv(text, "fuzz", {}, rounding);
    case 'p':
      static_cast<void>(parse_points_csv(text, "fuzz", {}, rounding, warnings));
      return {};
    case 'y':
      static_cast<void>(parse_rays_csv(text, "fuzz", {}, warnings));
      return {};
    case 'r':
      return parse_level(text, "fuzz.csv", std::nullopt, {.frame = 1});
    case 'o':
      return parse_level(text, "fuzz", std::nullopt, {.auto_origin = true});
    case 'm':
      return parse_level(text, "fuzz.tmx", std::nullopt);
    case 'M':
      return parse_level(text, "fuzz.tmx", std::nullopt, {{"a"}});
    default:
      return {.scene = {{parse_shape(text, "fuzz", warnings)}, {0}, {graze::Body{}}, {"shape"}},
              .labels = {{}},
              .label_of = {0}};
  }
}

}  // namespace

/// Lets the test of the seeds tell whether each was read.
int refused_inputs = 0;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  if (size == 0) return 0;
  if (data[0] == 'S') {
    if (!play_snapshot(std::as_bytes(std::span(data + 1, size - 1)))) ++refused_inputs;
    return 0;
  }
  if (data[0] == 'G') {
    if (!play_calls({data + 1, size - 1})) ++refused_inputs;
    return 0;
  }
  Level level;
  try {
    level = read_level(data[0], decode_text(std::string(data + 1, size - 1), "fuzz"));
  } catch (const graze::Error&) {
    ++refused_inputs;
    return 0;
  }
  const Scene& scene = level.scene;
  if (scene.bodies.size() < 1000) {
    Rounding rounding;
    const Level converted = parse_scene_csv(to_scene_csv(level), "converted", {}, rounding);
    if (converted.scene.bodies.size() != scene.bodies.size()) std::abort();
  }
  graze::World world;
  for (const graze::Shape& shape : scene.shapes) world.add_shape(shape);
  for (std::size_t i = 0; i < scene.bodies.size() && i < 20; ++i) {
    world.add_body({scene.shape_of[i]}, scene.bodies[i]);
  }
  if (world.contacts().size() != world.collide().size()) std::abort();
  return 0;
}
