// The crowd solver that a game writes for itself. A cell list finds the pairs once a frame. Then
// the bodies move in a few small steps, and after each, one pass pushes every overlapping pair
// apart. A body's velocity is how far it really went. Nothing bounces, and nothing is swept.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graze/scenarios/outline.hpp"
#include "methods/entries.hpp"

namespace graze::bench {
namespace {

/// A body's box is grown by this share of its shorter side, for the pushes that it may get.
constexpr float push_margin = 0.05F;

/// All that is within `radius` of an upright box: a circle, a box or an upright capsule.
struct Puck {
  Vec2 centre;
  Vec2 half_core;
  float radius = 0;
  /// It is 0 for a static body, and else 1.
  float give = 0;
};

Puck puck_of(const scenarios::Outline& outline, const Body& body) {
  std::vector<Vec2> placed(outline.vertices.size());
  const Box box = place_outline(outline, scenarios::transform_of(body), placed.data());
  const float radius = placed_radius(outline, body.scale);
  return {{(box.min_x + box.max_x) / 2, (box.min_y + box.max_y) / 2},
          {std::max(0.0F, (box.max_x - box.min_x) / 2 - radius),
           std::max(0.0F, (box.max_y - box.min_y) / 2 - radius)},
          radius,
          body.is_static ? 0.0F : 1.0F};
}

/// How far b must move from a to be clear of it.
Vec2 push_between_circles(const Puck& a, const Puck& b) {
  const Vec2 way{b.centre.x - a.centre.x, b.centre.y - a.centre.y};
  const float distance = std::sqrt(way.x * way.x + way.y * way.y) + 1e-12F;
  const float share = std::max(0.0F, a.radius + b.radius - distance) / distance;
  return {way.x * share, way.y * share};
}

Vec2 push_between_pucks(const Puck& a, const Puck& b) {
  const Vec2 way{b.centre.x - a.centre.x, b.centre.y - a.centre.y};
  const float reach = a.radius + b.radius;
  const float gap_x = std::fabs(way.x) - a.half_core.x - b.half_core.x;
  const float gap_y = std::fabs(way.y) - a.half_core.y - b.half_core.y;
  if (gap_x > 0 && gap_y > 0 && reach > 0) {
    const float distance = std::sqrt(gap_x * gap_x + gap_y * gap_y);
    const float share = std::max(0.0F, reach - distance) / distance;
    return {std::copysign(gap_x * share, way.x), std::copysign(gap_y * share, way.y)};
  }
  const float depth = std::max(0.0F, reach - std::max(gap_x, gap_y));
  return gap_x > gap_y ? Vec2{std::copysign(depth, way.x), 0}
                       : Vec2{0, std::copysign(depth, way.y)};
}

class PushApart : public SceneMethod {
 public:
  PushApart(const SceneInput& input, const Frame& first, const MethodOptions& options)
      : input_(input), passes_(options.passes), numbers_(input.moving_count) {
    const std::vector<scenarios::Outline> outlines = scenarios::outlines_of(input.scene->shapes);
    for (std::size_t id = 0; id < input.scene->bodies.size(); ++id) {
      const scenarios::Outline& outline = outlines[input.scene->shape_of[id]];
      pucks_.push_back(puck_of(outline, input.scene->bodies[id]));
      if (id < input.static_count) continue;
      are_circles_ = are_circles_ && outline.kind == scenarios::Outline::Kind::disc;
    }
    std::iota(numbers_.begin(), numbers_.end(), static_cast<std::uint32_t>(input.static_count));
    for (auto* column : {&min_x_, &min_y_, &max_x_, &max_y_}) column->resize(input.moving_count);
    search_ = cell_list().broad(input, first, options);
  }

  void load(const Frame& frame) override {
    x_.assign(frame.x.begin(), frame.x.end());
    y_.assign(frame.y.begin(), frame.y.end());
    vx_.assign(frame.vx.begin(), frame.vx.end());
    vy_.assign(frame.vy.begin(), frame.vy.end());
  }

  std::span<const Pair> find_pairs(const Frame& frame) override {
    list_pairs(frame);
    const float part = 1 / static_cast<float>(passes_);
    const std::span<Puck> movers = std::span(pucks_).subspan(input_.static_count);
    for (int pass = 0; pass < passes_; ++pass) {
      for (std::size_t i = 0; i < movers.size(); ++i) {
        movers[i].centre = {x_[i] + vx_[i] * part, y_[i] + vy_[i] * part};
      }
      if (are_circles_) {
        push<push_between_circles>(between_movers_);
      } else {
        push<push_between_pucks>(between_movers_);
      }
      // The walls come last, so that they hold.
      push<push_between_pucks>(against_walls_);
      for (std::size_t i = 0; i < movers.size(); ++i) {
        vx_[i] = (movers[i].centre.x - x_[i]) * static_cast<float>(passes_);
        vy_[i] = (movers[i].centre.y - y_[i]) * static_cast<float>(passes_);
        x_[i] = movers[i].centre.x;
        y_[i] = movers[i].centre.y;
      }
    }
    return {};
  }

  [[nodiscard]] Details details() const override {
    return {.x = x_, .y = y_, .vx = vx_, .vy = vy_};
  }

  [[nodiscard]] Work work() const override {
    Work work = search_->work();
    work.bytes = work.bytes.value_or(0) + pucks_.size() * sizeof(Puck) +
                 (between_movers_.size() + against_walls_.size()) * 2 * sizeof(Pair);
    return work;
  }

 private:
  void list_pairs(const Frame& frame) {
    for (std::size_t i = 0; i < x_.size(); ++i) {
      const Puck& puck = pucks_[input_.static_count + i];
      const Vec2 half{puck.half_core.x + puck.radius, puck.half_core.y + puck.radius};
      const float margin = 2 * push_margin * std::min(half.x, half.y);
      min_x_[i] = x_[i] + std::min(vx_[i], 0.0F) - half.x - margin;
      min_y_[i] = y_[i] + std::min(vy_[i], 0.0F) - half.y - margin;
      max_x_[i] = x_[i] + std::max(vx_[i], 0.0F) + half.x + margin;
      max_y_[i] = y_[i] + std::max(vy_[i], 0.0F) + half.y + margin;
    }
    const Frame boxes{
        .boxes = {min_x_, min_y_, max_x_, max_y_, frame.boxes.layer, frame.boxes.mask},
        .moved = numbers_};
    search_->load(boxes);
    between_movers_.clear();
    against_walls_.clear();
    for (const Pair pair : search_->find_pairs(boxes)) {
      (pair.a < input_.static_count ? against_walls_ : between_movers_).push_back(pair);
    }
  }

  template <Vec2 (*PushBetween)(const Puck&, const Puck&)>
  void push(std::span<const Pair> pairs) {
    for (const Pair pair : pairs) {
      Puck& a = pucks_[pair.a];
      Puck& b = pucks_[pair.b];
      const Vec2 push = PushBetween(a, b);
      const float of_a = a.give / 2;
      a.centre = {a.centre.x - push.x * of_a, a.centre.y - push.y * of_a};
      b.centre = {b.centre.x + push.x * (1 - of_a), b.centre.y + push.y * (1 - of_a)};
    }
  }

  const SceneInput& input_;
  int passes_;
  bool are_circles_ = true;
  std::vector<Puck> pucks_;
  std::vector<float> x_, y_, vx_, vy_;
  std::unique_ptr<SceneMethod> search_;
  /// The moving bodies, and the boxes that they are searched with.
  std::vector<std::uint32_t> numbers_;
  std::vector<float> min_x_, min_y_, max_x_, max_y_;
  std::vector<Pair> between_movers_, against_walls_;
};

std::string push_apart_objection(const SceneInput& input) {
  if (input.mostly_resting) return "it does not keep the pairs of bodies that rest";
  for (std::size_t id = 0; id < input.scene->bodies.size(); ++id) {
    const Body& body = input.scene->bodies[id];
    const Shape& shape = input.scene->shapes[input.scene->shape_of[id]];
    const auto* capsule = std::get_if<Capsule>(&shape);
    const bool is_straight =
        std::holds_alternative<Box>(shape) || (capsule != nullptr && capsule->a.y == capsule->b.y);
    const bool is_upright = is_straight && !input.turning && std::fmod(body.angle, 90.0F) == 0;
    if (!is_upright && !std::holds_alternative<Circle>(shape)) {
      return "it has only circles, upright boxes and upright capsules";
    }
    if (body.is_sensor || body.one_way != Vec2{}) return "it has no sensors or one-way bodies";
  }
  return "";
}

/// The cell list's own sizes, with room for the margins and a frame's motion.
std::vector<double> push_apart_cell_sizes(const SceneInput& input, const Frame& first) {
  std::vector<double> sizes = cell_list().settings(input, first);
  for (double& size : sizes) size *= 1 + 4 * push_margin;
  return sizes;
}

}  // namespace

SceneEntry push_apart_solver() {
  return {.name = "push-apart",
          .summary = "a cell list, and passes that push pairs apart; runs only in a crowd",
          .step = make_scene_method<PushApart>,
          .has_tolerances = true,
          .step_note = "does less than graze: nothing bounces, and nothing is swept",
          .step_skip_reason = push_apart_objection,
          .step_settings = push_apart_cell_sizes,
          .passes = {8, 2, 4, 16, 32},
          .crowds_only = true};
}

}  // namespace graze::bench
