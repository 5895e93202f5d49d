// What must hold for any step, whatever the details of its response.

#include <fmt/format.h>

#include "graze/scenarios/generate.hpp"
#include "ground/geometry/plane.hpp"
#include "harness/reference.hpp"

namespace graze::bench {
namespace {

/// The shorter side of a shape's box. It is 0 for a point.
double diameter_of(const Placed& shape) {
  const Box& box = shape.box;
  return std::min(double{box.max_x} - box.min_x, double{box.max_y} - box.min_y);
}

bool is_solid(const Body& body) { return !body.is_sensor && body.one_way == Vec2{}; }

/// Whether a step must keep the body out of others.
bool is_pushed(const Body& body) { return is_solid(body) && !body.is_static && !body.is_kinematic; }

/// Whether walls must stop it. In a whole frame, the kinematic bodies are those that walk.
bool is_walled_in(const SceneInput& input, const Body& body) {
  return is_pushed(body) || (body.is_kinematic && input.game->is_whole_frame);
}

/// The pairs whose boxes overlap, once each moving body's is grown by `reach_of` its index.
template <class Reach>
std::vector<Pair> pairs_within(const SceneInput& input, const PlacedScene& scene,
                               const Frame& frame, Reach reach_of) {
  std::vector<float> min_x, min_y, max_x, max_y;
  for (std::size_t i = 0; i < input.moving_count; ++i) {
    const Box box = scene.placed(input.static_count + i).box;
    const auto reach = static_cast<float>(reach_of(i));
    min_x.push_back(box.min_x - reach);
    min_y.push_back(box.min_y - reach);
    max_x.push_back(box.max_x + reach);
    max_y.push_back(box.max_y + reach);
  }
  return ReferenceSearch(input).candidates(
      {min_x, min_y, max_x, max_y, frame.boxes.layer, frame.boxes.mask});
}

/// The invariants that depend on which bodies are near each other. Bodies go by their numbers.
class NeighbourCheck {
 public:
  NeighbourCheck(const SceneInput& input, const Frame& before, const Frame& after)
      : input_(input),
        before_(before),
        after_(after),
        start_(input, before),
        end_(input, after),
        near_(pairs_within(input, start_, before, [&](std::size_t i) { return reach_of(i); })),
        neighbours_(input.scene->bodies.size()) {
    for (const Pair pair : near_) {
      ++neighbours_[pair.a];
      ++neighbours_[pair.b];
    }
  }

  std::vector<std::string> faults(bool is_lenient) && {
    for (std::size_t id = input_.static_count; id < neighbours_.size(); ++id) {
      if (body(id).enabled && neighbours_[id] == 0) check_free_flight(id, is_lenient);
    }
    check_walls(is_lenient);
    for (const Pair pair : near_) {
      const bool is_alone =
          neighbours_[pair.b] == 1 && (body(pair.a).is_static || neighbours_[pair.a] == 1);
      const bool bounces = is_pushed(body(pair.b)) && is_solid(body(pair.a));
      if (!is_lenient && is_alone && bounces && !body(pair.a).is_kinematic) check_lone_pair(pair);
    }
    return std::move(faults_);
  }

 private:
  [[nodiscard]] const Body& body(std::size_t id) const { return input_.scene->bodies[id]; }
  [[nodiscard]] Real2 position(const Frame& frame, std::size_t id) const {
    return {frame.x[id - input_.static_count], frame.y[id - input_.static_count]};
  }
  [[nodiscard]] Real2 velocity(const Frame& frame, std::size_t id) const {
    if (id < input_.static_count) return {};
    return {frame.vx[id - input_.static_count], frame.vy[id - input_.static_count]};
  }

  /// Room for a body to be pushed or to bounce in any direction.
  [[nodiscard]] double reach_of(std::size_t i) const {
    const std::size_t id = input_.static_count + i;
    return diameter_of(start_.placed(id)) / 2 +
           std::max({length(velocity(before_, id)), length(velocity(after_, id)),
                     length(position(after_, id) - position(before_, id))});
  }

  void check_free_flight(std::size_t id, bool is_lenient) {
    const Real2 motion = velocity(before_, id);
    const Real2 end = position(before_, id) + motion;
    const double tolerance = 1e-4 * length(motion) + 0x1p-20 * length(end);
    // Chipmunk pushes a body in the step after the one in which it overlapped.
    const double late_push = is_lenient ? diameter_of(start_.placed(id)) / 4 : 0;
    if (length(position(after_, id) - end) <= tolerance + late_push &&
        length(velocity(after_, id) - motion) <= tolerance) {
      return;
    }
    faults_.push_back(
        fmt::format("body {} is near no other, but did not move by its velocity", id));
  }

  [[nodiscard]] bool is_in_wall(const PlacedScene& scene, Pair pair, bool is_lenient) const {
    const Placed wall = scene.placed(pair.a);
    const Placed shape = scene.placed(pair.b);
    if (!overlap(wall.box, shape.box) || !is_solid(body(pair.a))) return false;
    const double tolerance = (is_lenient ? 0.5 : 0.005) * diameter_of(shape) +
                             0x1p-19 * length(position(after_, pair.b));
    return overlap_depth(wall, shape) > tolerance;
  }

  /// Nothing is promised for a body that the game itself put in a wall.
  void check_walls(bool is_lenient) {
    std::vector<Pair> walls = near_;
    std::erase_if(walls, [&](Pair pair) {
      return !body(pair.a).is_static || !is_walled_in(input_, body(pair.b));
    });
    std::vector<bool> started_inside(neighbours_.size());
    for (const Pair pair : walls) {
      if (is_in_wall(start_, pair, is_lenient)) started_inside[pair.b] = true;
    }
    for (const Pair pair : walls) {
      const bool is_excused = started_inside[pair.b] && !stays_clear();
      if (is_excused || !is_in_wall(end_, pair, is_lenient)) continue;
      faults_.push_back(fmt::format("body {} ends inside the static body {}", pair.b, pair.a));
    }
  }

  /// Whether the game never puts a body in a wall: there are no walls but the room's, and no body
  /// turns.
  [[nodiscard]] bool stays_clear() const {
    return input_.game->room && input_.static_count == scenarios::wall_count && !input_.turning;
  }

  /// Two bodies with nothing else near are a thin scene, in which a bounce keeps its laws.
  void check_lone_pair(Pair pair) {
    const auto fault = [&](const char* words) {
      faults_.push_back(fmt::format("bodies {} and {} {}", pair.a, pair.b, words));
    };
    double energy_before = 0;
    double energy_after = 0;
    double all_momenta = 0;
    Real2 gained;
    for (const std::uint32_t id : {pair.a, pair.b}) {
      const Real2 from = velocity(before_, id);
      const Real2 to = velocity(after_, id);
      const double mass = body(id).mass;
      energy_before += mass * dot(from, from);
      energy_after += mass * dot(to, to);
      all_momenta += mass * length(from);
      gained = gained + (to - from) * mass;
    }
    constexpr double tolerance = 1e-3;
    const float restitution = std::min(body(pair.a).restitution, body(pair.b).restitution);
    // A solver may weigh bodies that are pressed together as it likes, and steering presses them.
    const auto is_steered = [&](std::uint32_t id) {
      return std::binary_search(before_.velocity_changed.begin(), before_.velocity_changed.end(),
                                id);
    };
    const bool is_elastic =
        restitution == 1 && !input_.is_crowd && !is_steered(pair.a) && !is_steered(pair.b);
    if (is_elastic && !body(pair.a).is_static && length(gained) > tolerance * all_momenta) {
      fault("changed their momentum, with nothing else near");
    }
    const Placed a = start_.placed(pair.a);
    const Placed b = start_.placed(pair.b);
    // Concave shapes may meet in several places, which makes a crowd of two.
    if (!a.is_convex || !b.is_convex) return;
    const double least_speed = 0x1p-20 * diameter_of(b);
    const double rounding = body(pair.b).mass * least_speed * least_speed;
    if (is_elastic && energy_after > energy_before * (1 + tolerance) + rounding)
      fault("gained kinetic energy");
    if (a.kind != Placed::Kind::disc || b.kind != Placed::Kind::disc || restitution == 0) return;
    if (is_elastic && energy_after < energy_before * (1 - tolerance)) {
      fault("are elastic, but lost kinetic energy");
    }
    const Real2 way = widen(b.vertices[0]) - widen(a.vertices[0]);
    if (length(way) == 0 || length(way) >= double{a.radius} + b.radius) return;
    const double closing = dot(velocity(after_, pair.a) - velocity(after_, pair.b), unit(way));
    const double speeds = length(velocity(before_, pair.a)) + length(velocity(before_, pair.b));
    if (closing > tolerance * speeds) fault("overlap, but did not bounce");
  }

  const SceneInput& input_;
  const Frame& before_;
  const Frame& after_;
  PlacedScene start_;
  PlacedScene end_;
  /// The pairs that may affect each other, and how many of them each body is in.
  std::vector<Pair> near_;
  std::vector<std::uint32_t> neighbours_;
  std::vector<std::string> faults_;
};

}  // namespace

Frame StepCheck::frame_after() const {
  return {before_.boxes, after_.x, after_.y, before_.angle, after_.vx, after_.vy};
}

bool StepCheck::is_finite() const {
  for (std::size_t i = 0; i < input_.moving_count; ++i) {
    if (!std::isfinite(after_.x[i] + after_.y[i] + after_.vx[i] + after_.vy[i])) return false;
  }
  return true;
}

std::vector<std::string> StepCheck::plain_faults() const {
  if (!is_finite()) return {"some body is no longer finite"};
  std::vector<std::string> found;
  const std::optional<Box>& room = input_.game->room;
  for (std::size_t i = 0; room && i < input_.moving_count; ++i) {
    const std::size_t id = input_.static_count + i;
    const Body& body = input_.scene->bodies[id];
    if (overlap(*room, {after_.x[i], after_.y[i], after_.x[i], after_.y[i]})) continue;
    if (!is_walled_in(input_, body) || body.layer == 0 || body.mask == 0) continue;
    found.push_back(fmt::format("body {} is inside or beyond a wall", id));
  }
  return found;
}

std::vector<std::string> StepCheck::faults() const {
  if (std::vector<std::string> found = plain_faults(); !found.empty()) return found;
  const Frame after = frame_after();
  return NeighbourCheck(input_, before_, after).faults(is_lenient_);
}

Overlaps StepCheck::overlaps() const {
  const PlacedScene scene(input_, frame_after());
  Overlaps all;
  for (const Pair pair : pairs_within(input_, scene, before_, [](std::size_t) { return 0; })) {
    const Body& one = input_.scene->bodies[pair.a];
    const Body& other = input_.scene->bodies[pair.b];
    if (!is_solid(one) || !is_solid(other) || (!is_pushed(one) && !is_pushed(other))) continue;
    const Placed a = scene.placed(pair.a);
    const Placed b = scene.placed(pair.b);
    const double diameter =
        one.is_static ? diameter_of(b) : std::min(diameter_of(a), diameter_of(b));
    const double depth = overlap_depth(a, b).value_or(0);
    if (depth > 0 && diameter > 0) all.add({depth / diameter, depth / diameter, 1});
  }
  return all;
}

}  // namespace graze::bench
