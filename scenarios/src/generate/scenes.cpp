// A scene is made in three steps: draw the bodies, size the region to them, and scatter them.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "generate/births.hpp"
#include "generate/copies.hpp"
#include "generate/figures.hpp"
#include "generate/ground.hpp"
#include "generate/random.hpp"
#include "generate/room.hpp"
#include "graze/error.hpp"
#include "graze/scenarios/generate.hpp"
#include "graze/scenarios/outline.hpp"

namespace graze::scenarios {
namespace {

double draw_size(Range range, SizeDistribution distribution, Random& random) {
  if (distribution == SizeDistribution::even) return random.in(range);
  // Where density falls as the cube, the inverse square of the size is spread evenly.
  return 1 / std::sqrt(random.between(1 / (range.low * range.low), 1 / (range.high * range.high)));
}

float nearest_multiple(float value, float step) { return std::round(value / step) * step; }

class SceneBuilder {
 public:
  SceneBuilder(const Scenario& scenario, std::uint64_t seed) : scenario_(scenario), random_(seed) {
    if (scenario.level) scene_ = scenario.level->scene;
    scene_.ids.clear();
  }

  MovingScene build(std::size_t n, Births births) && {
    const std::vector<std::size_t> counts = share_out(n);
    const std::size_t drawn = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
    if (drawn + scene_.bodies.size() > max_bodies) {
      throw Error(std::to_string(drawn) + " bodies and the level's are more than " +
                  std::to_string(max_bodies));
    }
    scene_.bodies.reserve(drawn + scene_.bodies.size() + 1);
    const bool is_terrain = scenario_.region.layout == Layout::terrain;
    // The landscape is body 0, and gets its shape once the ground is laid.
    if (is_terrain) scene_ = {{Point{}}, {0}, {Body{.layer = UINT32_MAX, .is_static = true}}, {}};
    // So do the walls.
    for (std::uint32_t i = 0; scenario_.region.has_walls && i < wall_count; ++i) {
      scene_.shapes.emplace_back(Point{});
      scene_.shape_of.push_back(i);
      scene_.bodies.push_back({.layer = UINT32_MAX, .is_static = true});
    }
    group_of_.resize(scene_.bodies.size(), no_body);
    for (std::size_t i = 0; i < counts.size(); ++i) {
      result_.groups.push_back(group_like(scenario_.groups[i], counts[i]));
    }
    for (const bool is_static : {true, false}) {
      if (!is_static) result_.static_count = scene_.bodies.size();
      for (std::size_t i = 0; i < counts.size(); ++i) {
        if (scenario_.groups[i].is_static != is_static) continue;
        add_group(scenario_.groups[i], counts[i]);
        group_of_.resize(scene_.bodies.size(), static_cast<std::uint32_t>(i));
      }
    }
    const Ground ground(scenario_, region_area(drawn), n, random_);
    if (is_terrain) scene_.shapes[0] = Polygon(ground.landscape());
    if (scenario_.region.layout == Layout::lanes) {
      lay_lanes();
    } else {
      for (const Drawn& group : drawn_) scatter(group, ground);
    }
    shuffle(0, result_.static_count);
    shuffle(result_.static_count, scene_.bodies.size());
    plan_turns(ground);
    const Box area = ground.area();
    result_.centre = {(area.min_x + area.max_x) / 2, (area.min_y + area.max_y) / 2};
    furnish_room(scenario_, area, result_, random_);
    if (births == Births::clear_of_walls && scenario_.region.layout != Layout::lanes) {
      move_out_of_walls(result_, [&](std::size_t group) {
        const Home home = draw_vacancy(scenario_.groups[group], 0, ground);
        return Home{home.position, result_.room.value_or(home.limits)};
      });
    }
    result_.swept = scenario_.swept;
    result_.is_whole_frame = scenario_.is_whole_frame();
    result_.rollback = scenario_.rollback;
    result_.settling_frames = scenario_.settling_frames(n);
    if (scenario_.is_crowd()) result_.allowed_overlap = scenario_.overlap;
    return std::move(result_);
  }

 private:
  /// The bodies [begin, end) of one group.
  struct Drawn {
    const BodyGroup* group;
    std::size_t begin;
    std::size_t end;
  };

  [[nodiscard]] std::vector<std::size_t> share_out(std::size_t n) const {
    auto shared = static_cast<double>(n);
    if (scenario_.region.layout == Layout::terrain) {
      shared = std::max(1.0, shared / scenario_.region.vertices_per_body);
    }
    double total = 0;
    for (const BodyGroup& group : scenario_.groups) total += group.count ? 0 : group.share;
    std::vector<std::size_t> counts;
    double so_far = 0;
    std::size_t given = 0;
    for (const BodyGroup& group : scenario_.groups) {
      if (group.count) {
        counts.push_back(*group.count);
        continue;
      }
      so_far += group.share;
      const auto end = static_cast<std::size_t>(std::round(so_far / total * shared));
      counts.push_back(end - given);
      given = end;
    }
    return counts;
  }

  [[nodiscard]] Group group_like(const BodyGroup& plan, std::size_t count) const {
    Group group{.name = plan.name, .count = count, .motion = plan.motion, .target = plan.target};
    const bool y_down = scenario_.level && scenario_.level->y_down;
    if (plan.motion == Motion::fall) {
      group.gravity = static_cast<float>(y_down ? plan.gravity : -plan.gravity);
      group.jump = static_cast<float>(y_down ? -plan.jump : plan.jump);
    }
    group.calls = plan.calls;
    return group;
  }

  void add_group(const BodyGroup& group, std::size_t count) {
    const std::size_t first_shape = scene_.shapes.size();
    scene_.shapes.insert(scene_.shapes.end(), group.shapes.begin(), group.shapes.end());
    outlines_ = outlines_of(scene_.shapes);
    std::vector<float> sides;
    for (const Shape& shape : group.shapes) sides.push_back(longer_side(shape));

    drawn_.push_back({&group, scene_.bodies.size(), scene_.bodies.size() + count});
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t shape = i % sides.size();
      scene_.shape_of.push_back(static_cast<std::uint32_t>(first_shape + shape));
      scene_.bodies.push_back(draw_body(group, sides[shape]));
      covered_ += covered_area(scene_.bodies.size() - 1);
      if (group.is_static) continue;
      const float spin = random_.real(-group.spin, group.spin);
      result_.spin.push_back(snapped(spin, 90));
    }
  }

  [[nodiscard]] float snapped(float value, float step = 1) const {
    return scenario_.integer ? nearest_multiple(value, step) : value;
  }

  Body draw_body(const BodyGroup& group, float side) {
    Body body{.restitution = static_cast<float>(group.restitution),
              .layer = group.layer,
              .mask = group.mask,
              .is_static = group.is_static,
              .is_sensor = group.is_sensor,
              .is_kinematic = group.calls.walks};
    if (group.size && side > 0) {
      const double size = draw_size(*group.size, group.size_distribution, random_);
      const float scale = snapped(static_cast<float>(size)) / side;
      body.scale = {scale, scale};
    }
    body.angle = snapped(static_cast<float>(random_.in(group.angle)), 90);
    const double speed = random_.in(group.speed);
    Vec2 velocity = random_.vector(speed).rounded();
    if (group.calls.walks && group.motion == Motion::fall) {
      velocity = Spot{std::copysign(speed, velocity.x), 0}.rounded();
    }
    body.velocity = {snapped(velocity.x), snapped(velocity.y)};
    return body;
  }

  /// The box of a body that is still at the origin.
  Box local_box(std::size_t body) {
    const Outline& outline = outlines_[scene_.shape_of[body]];
    placed_.resize(outline.vertices.size());
    return place_outline(outline, transform_of(scene_.bodies[body]), placed_.data());
  }

  double covered_area(std::size_t body) {
    const Box box = local_box(body);
    const double area = double{box.max_x - box.min_x} * double{box.max_y - box.min_y};
    const bool is_disc = outlines_[scene_.shape_of[body]].kind == Outline::Kind::disc;
    return is_disc && scenario_.region.density == Density::cover ? area * std::numbers::pi / 4
                                                                 : area;
  }

  [[nodiscard]] double region_area(std::size_t n) const {
    const Region& region = scenario_.region;
    if (region.density == Density::side) return region.amount * region.amount;
    if (region.density == Density::area_per_body) return region.amount * static_cast<double>(n);
    if (covered_ == 0 && !scenario_.level) {
      // Points cover nothing, so each stands for a unit square.
      return static_cast<double>(n) / region.amount;
    }
    return covered_ / region.amount;
  }

  void scatter(const Drawn& drawn, const Ground& ground) {
    for (std::size_t i = drawn.begin; i < drawn.end; i += drawn.group->row) {
      Home home = ground.draw(random_);
      if (drawn.group->crowd > 0) {
        head_along(ground.gather(home, drawn.group->crowd, random_), scene_.bodies[i]);
      }
      const Vec2 start = home.position;
      if (drawn.group->row > 1) {
        lay_row(i, std::min(i + drawn.group->row, drawn.end), start);
      } else {
        scene_.bodies[i].position = {snapped(start.x), snapped(start.y)};
      }
      if (!drawn.group->is_static) result_.limits.push_back(home.limits);
    }
  }

  void head_along(Spot way, Body& body) const {
    const Spot velocity{body.velocity.x, body.velocity.y};
    const double distance = std::sqrt(way.x * way.x + way.y * way.y);
    if (distance == 0) return;
    const double share = std::sqrt(velocity.x * velocity.x + velocity.y * velocity.y) / distance;
    const Vec2 heading = Spot{way.x * share, way.y * share}.rounded();
    body.velocity = {snapped(heading.x), snapped(heading.y)};
  }

  /// Boxes that are wider than high lie in one square of lanes, and the rest stand in another. Each
  /// strays far enough from the middle of its lane to touch a neighbour now and then.
  void lay_lanes() {
    const double width = scenario_.region.width;
    const double side = width * std::ceil(static_cast<double>(scene_.bodies.size()) / 2);
    double lying = 0;
    double standing = 0;
    for (std::size_t i = 0; i < scene_.bodies.size(); ++i) {
      const Box box = local_box(i);
      const Spot size{double{box.max_x} - box.min_x, double{box.max_y} - box.min_y};
      const bool lies = size.x > size.y;
      const Spot middle =
          lies ? Spot{-side / 2 - 2 * width, width * lying++} : Spot{width * standing++, side / 2};
      const double stray = 0.3 * width;
      const Box limits{static_cast<float>(middle.x - stray), static_cast<float>(middle.y - stray),
                       static_cast<float>(middle.x + stray), static_cast<float>(middle.y + stray)};
      Body& body = scene_.bodies[i];
      (lies ? body.scale.x : body.scale.y) *= static_cast<float>(side / std::max(size.x, size.y));
      body.position = random_.in(limits).rounded();
      if (!body.is_static) result_.limits.push_back(limits);
    }
  }

  /// Says who respawns or moves when, and where the respawned go.
  void plan_turns(const Ground& ground) {
    double changing = 0;
    for (std::uint32_t index = 0; index < result_.groups.size(); ++index) {
      const BodyGroup& plan = scenario_.groups[index];
      Group& group = result_.groups[index];
      const auto count = static_cast<double>(group.count);
      group.respawns =
          std::min(count, plan.respawn * count + static_cast<double>(plan.respawn_count));
      if (plan.resting > 0) group.movers = (1 - plan.resting) * count;
      const bool moves = plan.speed.high > 0 || plan.spin > 0 || plan.motion == Motion::fall;
      if (!plan.is_static) changing += group.respawns + (moves ? group.movers.value_or(count) : 0);
      const bool takes_turns = group.respawns > 0 || group.movers;
      for (std::uint32_t body = 0; body < group_of_.size(); ++body) {
        if (group_of_[body] != index) continue;
        group.turns.push_back(body);
        if (!takes_turns) continue;
        std::swap(group.turns.back(), group.turns[random_.below(group.turns.size())]);
      }
      group.vacancies.resize(4 * static_cast<std::size_t>(std::ceil(group.respawns)));
      for (Home& home : group.vacancies) home = draw_vacancy(plan, group.turns[0], ground);
    }
    const std::size_t moving = scene_.bodies.size() - result_.static_count;
    result_.changing_share = changing / static_cast<double>(std::max<std::size_t>(moving, 1));
  }

  /// In a group of rows, a vacancy lines up with the rows as `like` does.
  Home draw_vacancy(const BodyGroup& plan, std::size_t like, const Ground& ground) {
    Home home = ground.draw(random_);
    if (plan.crowd > 0) ground.gather(home, plan.crowd, random_);
    home.position = {snapped(home.position.x), snapped(home.position.y)};
    if (plan.row == 1) return home;
    const Vec2 at = scene_.bodies[like].position;
    home.position = {std::floor(home.position.x) + (at.x - std::floor(at.x)),
                     std::floor(home.position.y) + (at.y - std::floor(at.y))};
    return home;
  }

  void lay_row(std::size_t begin, std::size_t end, Vec2 start) {
    Vec2 corner{std::floor(start.x), std::floor(start.y)};
    for (std::size_t i = begin; i < end; ++i) {
      const Box box = local_box(i);
      scene_.bodies[i].position = {corner.x - box.min_x, corner.y - box.min_y};
      corner.x += box.max_x - box.min_x;
    }
  }

  void shuffle(std::size_t begin, std::size_t end) {
    for (std::size_t count = end - begin; count > 1; --count) {
      const std::size_t i = count - 1;
      const std::size_t j = random_.below(count);
      std::swap(scene_.bodies[begin + i], scene_.bodies[begin + j]);
      std::swap(scene_.shape_of[begin + i], scene_.shape_of[begin + j]);
      std::swap(group_of_[begin + i], group_of_[begin + j]);
      if (begin < result_.static_count) continue;
      std::swap(result_.limits[i], result_.limits[j]);
      std::swap(result_.spin[i], result_.spin[j]);
    }
  }

  const Scenario& scenario_;
  Random random_;
  MovingScene result_;
  io::Scene& scene_ = result_.scene;
  std::vector<Outline> outlines_;
  std::vector<Vec2> placed_;
  std::vector<Drawn> drawn_;
  /// For each body, the index of its group, or `no_body` for the level's own.
  std::vector<std::uint32_t> group_of_;
  double covered_ = 0;
};

}  // namespace

bool Scenario::is_steered() const {
  return std::any_of(groups.begin(), groups.end(),
                     [](const BodyGroup& group) { return group.motion != Motion::wander; });
}

bool Scenario::is_crowd() const {
  return std::any_of(groups.begin(), groups.end(), [](const BodyGroup& group) {
    return group.motion != Motion::wander && !group.calls.walks;
  });
}

bool Scenario::is_whole_frame() const {
  return rollback > 0 || std::any_of(groups.begin(), groups.end(),
                                     [](const BodyGroup& group) { return group.calls.any(); });
}

std::size_t Scenario::settling_frames(std::size_t n) const {
  return std::max(rollback, is_steered() ? frames_for_count(settle, n) : 0);
}

MovingScene generate_scene(const Scenario& scenario, std::size_t n, std::uint64_t seed,
                           Births births) {
  if (scenario.script) return lay_copies(scenario.script, n);
  return SceneBuilder(scenario, seed).build(n, births);
}

}  // namespace graze::scenarios
