#include "generate/room.hpp"

#include <algorithm>
#include <cmath>

#include "generate/births.hpp"
#include "generate/packing.hpp"

namespace graze::scenarios {
namespace {

Box grown_to_hold(const Box& box, const Box& other) {
  return {std::min(box.min_x, other.min_x), std::min(box.min_y, other.min_y),
          std::max(box.max_x, other.max_x), std::max(box.max_y, other.max_y)};
}

Box with_margin(const Box& box, float margin) {
  return {box.min_x - margin, box.min_y - margin, box.max_x + margin, box.max_y + margin};
}

class RoomBuilder {
 public:
  RoomBuilder(const Scenario& scenario, Box area, MovingScene& scene)
      : scenario_(scenario),
        area_(area),
        room_(area),
        scene_(scene),
        boxes_(boxes_about_origins(scene.scene)) {}

  void pack_heap(bool on_floor, Random& random) {
    std::vector<std::uint32_t> members;
    for (std::size_t i = 0; i < scenario_.groups.size(); ++i) {
      const BodyGroup& plan = scenario_.groups[i];
      if (!plan.is_packed || (plan.motion == Motion::fall) != on_floor) continue;
      for (const std::uint32_t body : scene_.groups[i].turns) {
        members.push_back(body);
        std::swap(members.back(), members[random.below(members.size())]);
      }
    }
    if (members.empty()) return;
    std::vector<RoundedBox> shapes;
    double covered = 0;
    for (const std::uint32_t body : members) {
      const RoundedBox& shape = shapes.emplace_back(rounded_box(body));
      covered += shape.width() * shape.height();
    }
    const double floor = double{area_.max_x} - area_.min_x;
    const Heap heap = pack(shapes, on_floor ? floor : std::min(floor, std::sqrt(covered)), random);
    const Spot corner{scene_.centre.x - heap.width / 2,
                      on_floor ? area_.min_y : scene_.centre.y - heap.height / 2};
    for (std::size_t i = 0; i < members.size(); ++i) {
      const Box& box = boxes_[members[i]];
      scene_.scene.bodies[members[i]].position =
          Spot{corner.x + heap.centres[i].x - (double{box.min_x} + box.max_x) / 2,
               corner.y + heap.centres[i].y - (double{box.min_y} + box.max_y) / 2}
              .rounded();
    }
    const Vec2 low = corner.rounded();
    const Vec2 high = Spot{corner.x + heap.width, corner.y + heap.height}.rounded();
    room_ = grown_to_hold(room_, {low.x, low.y, high.x, high.y});
  }

  void put_up_walls() {
    float thickness = 1;
    for (std::size_t i = 0; i < scenario_.groups.size(); ++i) {
      const BodyGroup& plan = scenario_.groups[i];
      if (plan.is_static) continue;
      float reach = 0;
      for (const std::uint32_t body : scene_.groups[i].turns) {
        const Box& box = boxes_[body];
        reach = std::max({reach, -box.min_x, -box.min_y, box.max_x, box.max_y});
      }
      thickness = std::max(thickness, 4 * reach);
      if (plan.is_packed && scene_.groups[i].respawns == 0) continue;
      // A body may be scattered to the very edge of the square, and then be turned or rounded.
      room_ = grown_to_hold(room_, with_margin(area_, 1.5F * reach + (scenario_.integer ? 1 : 0)));
    }
    const Box out = with_margin(room_, thickness);
    std::vector<Shape>& shapes = scene_.scene.shapes;
    shapes[0] = Box{out.min_x, out.min_y, out.max_x, room_.min_y};
    shapes[1] = Box{out.min_x, room_.max_y, out.max_x, out.max_y};
    shapes[2] = Box{out.min_x, room_.min_y, room_.min_x, room_.max_y};
    shapes[3] = Box{room_.max_x, room_.min_y, out.max_x, room_.max_y};
    scene_.room = room_;
    // It is the walls that turn bodies back.
    std::fill(scene_.limits.begin(), scene_.limits.end(), room_);
    for (Group& group : scene_.groups) {
      for (Home& home : group.vacancies) home.limits = room_;
    }
  }

 private:
  [[nodiscard]] RoundedBox rounded_box(std::uint32_t body) const {
    const Shape& shape = scene_.scene.shapes[scene_.scene.shape_of[body]];
    double radius = 0;
    if (const auto* circle = std::get_if<Circle>(&shape)) radius = circle->radius;
    if (const auto* capsule = std::get_if<Capsule>(&shape)) radius = capsule->radius;
    radius *= scene_.scene.bodies[body].scale.x;
    const Box& box = boxes_[body];
    return {std::max(0.0, (double{box.max_x} - box.min_x) / 2 - radius),
            std::max(0.0, (double{box.max_y} - box.min_y) / 2 - radius), radius};
  }

  const Scenario& scenario_;
  Box area_;
  Box room_;
  MovingScene& scene_;
  /// Each body's box about its own origin.
  std::vector<Box> boxes_;
};

}  // namespace

void furnish_room(const Scenario& scenario, Box area, MovingScene& scene, Random& random) {
  const auto is_packed = [](const BodyGroup& group) { return group.is_packed; };
  if (!scenario.region.has_walls &&
      std::none_of(scenario.groups.begin(), scenario.groups.end(), is_packed)) {
    return;
  }
  RoomBuilder builder(scenario, area, scene);
  for (const bool on_floor : {true, false}) builder.pack_heap(on_floor, random);
  if (scenario.region.has_walls) builder.put_up_walls();
}

}  // namespace graze::scenarios
