#include "generate/ground.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "graze/scenarios/outline.hpp"

namespace graze::scenarios {
namespace {

Box centred_box(Spot centre, double half_width, double half_height) {
  const Vec2 low = Spot{centre.x - half_width, centre.y - half_height}.rounded();
  const Vec2 high = Spot{centre.x + half_width, centre.y + half_height}.rounded();
  return {low.x, low.y, high.x, high.y};
}

}  // namespace

Ground::Ground(const Scenario& scenario, double area, std::size_t n, Random& random) {
  const Region& region = scenario.region;
  if (scenario.level) patches_ = {scenario.level->area};
  if (region.layout == Layout::clusters) {
    lay_clusters(scenario, area, random);
  } else if (region.layout == Layout::terrain) {
    lay_terrain(n, random);
  } else if (region.layout == Layout::corridors) {
    const double length = std::max(region.width, area / (2 * region.width));
    patches_ = {centred_box({}, length / 2, region.width / 2),
                centred_box({}, region.width / 2, length / 2)};
  } else if (region.height) {
    patches_ = {Box{0, 0, static_cast<float>(region.width), static_cast<float>(*region.height)}};
  } else if (!scenario.level) {
    const auto side = static_cast<float>(std::sqrt(area));
    patches_ = {Box{0, 0, side, side}};
  }
}

// At its centre, a Gaussian is as dense as the same bodies spread over 2 pi deviations squared.
void Ground::lay_clusters(const Scenario& scenario, double area, Random& random) {
  const Region& region = scenario.region;
  deviation_ = std::sqrt(area / (2 * std::numbers::pi * static_cast<double>(region.clusters)));
  const double half_side = region.spread * deviation_ / 2;
  const Box square = scenario.level ? scenario.level->area : centred_box({}, half_side, half_side);
  for (std::size_t i = 0; i < region.clusters; ++i) centres_.push_back(random.in(square));
}

// Rough hills, with a vertex at each whole x, and two more vertices that close them below.
void Ground::lay_terrain(std::size_t vertices, Random& random) {
  const std::size_t surface = std::max<std::size_t>(vertices, 4) - 2;
  for (std::size_t i = 0; i < surface; ++i) {
    const double hill = direction(static_cast<float>(3 * i % 360)).y;
    landscape_.push_back(Spot{static_cast<double>(i), 100 + 20 * hill + random.unit()}.rounded());
  }
  landscape_.push_back({landscape_.back().x, 0});
  landscape_.push_back({0, 0});
}

Home Ground::draw(Random& random) const {
  if (!landscape_.empty()) {
    const Vec2 below = landscape_[random.below(landscape_.size() - 2)];
    const Spot start{below.x, below.y + random.between(1, 3)};
    return {start.rounded(), centred_box({start.x, below.y + 2.0}, 0.5, 1)};
  }
  if (centres_.empty()) {
    const Box& patch = patches_[random.below(patches_.size())];
    return {random.in(patch).rounded(), patch};
  }
  const Spot centre = centres_[random.below(centres_.size())];
  Spot start{centre.x + deviation_ * random.normal(), centre.y + deviation_ * random.normal()};
  if (!patches_.empty()) {
    // What would stand off the level stands anywhere on it.
    const Box& level = patches_[0];
    const bool is_on_level = start.x >= level.min_x && start.x <= level.max_x &&
                             start.y >= level.min_y && start.y <= level.max_y;
    if (!is_on_level) start = random.in(level);
  }
  // Bodies stay near their start, or a long replay would spread the knot out.
  return {start.rounded(), centred_box(start, deviation_ / 4, deviation_ / 4)};
}

Spot Ground::gather(Home& home, double crowd, Random& random) const {
  const Box& patch = patches_.at(0);
  const Spot centre{(double{patch.min_x} + patch.max_x) / 2,
                    (double{patch.min_y} + patch.max_y) / 2};
  const double left = 1 - crowd * random.unit();
  const Spot way{(centre.x - home.position.x) * left, (centre.y - home.position.y) * left};
  const Spot start{centre.x - way.x, centre.y - way.y};
  // Bodies stay near their start, or a long replay would pile them all on the centre.
  const double reach = (double{patch.max_x} - patch.min_x) / 50;
  home = {start.rounded(), centred_box(start, reach, reach)};
  return way;
}

}  // namespace graze::scenarios
