#include "generate/births.hpp"

#include <algorithm>
#include <cmath>

#include "graze/error.hpp"
#include "graze/scenarios/outline.hpp"
#include "graze/world.hpp"

namespace graze::scenarios {
namespace {

constexpr int most_draws = 1000;

class Walls {
 public:
  explicit Walls(const MovingScene& moving) {
    const io::Scene& scene = moving.scene;
    std::vector<ShapeId> shapes;
    for (const Shape& shape : scene.shapes) shapes.push_back(world_.add_shape(shape));
    for (std::size_t i = 0; i < moving.static_count; ++i) {
      if (scene.bodies[i].is_sensor) continue;
      world_.add_body(shapes[scene.shape_of[i]], scene.bodies[i]);
    }
  }

  /// Whether any that is solid to a body touches a box about a position.
  bool touch(const Body& body, const Box& box, Vec2 at) {
    const auto found = world_.query_box(
        {at.x + box.min_x, at.y + box.min_y, at.x + box.max_x, at.y + box.max_y}, body.mask);
    return std::any_of(found.begin(), found.end(),
                       [&](BodyId wall) { return (world_.body(wall).mask & body.layer) != 0; });
  }

 private:
  World world_;
};

}  // namespace

std::vector<Box> boxes_about_origins(io::Scene scene) {
  for (Body& body : scene.bodies) body.position = {};
  return body_boxes(scene);
}

void move_out_of_walls(MovingScene& scene, const std::function<Home(std::size_t)>& draw_home) {
  if (scene.static_count == 0) return;
  Walls walls(scene);
  const std::vector<Box> boxes = boxes_about_origins(scene.scene);
  for (std::size_t index = 0; index < scene.groups.size(); ++index) {
    Group& group = scene.groups[index];
    if (group.turns.empty() || group.turns[0] < scene.static_count) continue;
    const Body like = scene.scene.bodies[group.turns[0]];
    const auto clear = [&](Home home, const Box& box) {
      for (int draws = 0; walls.touch(like, box, home.position); ++draws) {
        if (draws == most_draws) {
          throw Error("the bodies of the group " + group.name + " find no room between the walls");
        }
        home = draw_home(index);
      }
      return home;
    };
    // Any of the bodies may take a vacancy, at any angle that it has turned to.
    float reach = 0;
    for (const std::uint32_t number : group.turns) {
      const Box& box = boxes[number];
      const std::size_t i = number - scene.static_count;
      const float half = std::max({-box.min_x, -box.min_y, box.max_x, box.max_y});
      reach = std::max(reach, scene.spin[i] == 0 ? half : 1.5F * half);
      Body& body = scene.scene.bodies[number];
      const Home home = clear({body.position, scene.limits[i]}, box);
      body.position = home.position;
      scene.limits[i] = home.limits;
    }
    // They are used again and again, and a few would make clumps.
    while (group.respawns > 0 && group.vacancies.size() < group.count) {
      group.vacancies.push_back(draw_home(index));
    }
    for (Home& home : group.vacancies) home = clear(home, {-reach, -reach, reach, reach});
  }
  scene.keeps_vacancies = true;
}

}  // namespace graze::scenarios
