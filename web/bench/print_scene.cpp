// Prints a built-in scene as JSON, so that Node can play the very scene that `graze run` does.
// Velocities are in units a frame.

#include <cstddef>
#include <exception>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

#include "graze/scenarios/generate.hpp"
#include "graze/scenarios/outline.hpp"
#include "graze/scenarios/scenario.hpp"

namespace {

void print_box(const graze::Box& box) {
  std::cout << R"({"minX":)" << box.min_x << R"(,"minY":)" << box.min_y << R"(,"maxX":)"
            << box.max_x << R"(,"maxY":)" << box.max_y << '}';
}

}  // namespace

int main(int argc, char** argv) try {
  namespace scenarios = graze::scenarios;
  if (argc != 3) {
    std::cerr << "usage: graze_print_scene SCENE COUNT\n";
    return 2;
  }
  const scenarios::Scenario scenario = scenarios::builtin_scenario(argv[1]);
  const auto births =
      scenario.is_stepped() ? scenarios::Births::clear_of_walls : scenarios::Births::anywhere;
  const scenarios::MovingScene moving = generate_scene(scenario, std::stoul(argv[2]), 1, births);
  const std::vector<graze::Box> boxes = scenarios::body_boxes(moving.scene);

  std::cout << std::setprecision(9) << R"({"room":)";
  print_box(moving.room.value_or(moving.limits.at(0)));
  std::cout << R"(,"centre":{"x":)" << moving.centre.x << R"(,"y":)" << moving.centre.y
            << R"(},"gravity":)" << moving.groups.back().gravity << R"(,"settlingFrames":)"
            << moving.settling_frames << R"(,"allowedOverlap":)"
            << moving.allowed_overlap.value_or(0) << R"(,"bodies":[)";
  for (std::size_t i = moving.static_count; i < boxes.size(); ++i) {
    const graze::Body& body = moving.scene.bodies[i];
    std::cout << (i == moving.static_count ? "" : ",") << R"({"x":)" << body.position.x
              << R"(,"y":)" << body.position.y << R"(,"vx":)" << body.velocity.x << R"(,"vy":)"
              << body.velocity.y << R"(,"box":)";
    print_box(boxes[i]);
    std::cout << "}\n";
  }
  std::cout << "]}\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
