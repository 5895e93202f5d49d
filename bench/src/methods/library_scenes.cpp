// The library on scenes. Nothing here but its public calls.

#include <algorithm>

#include "methods/entries.hpp"
#include "methods/world_method.hpp"

namespace graze::bench {
namespace {

Options options_of(Method method, const MethodOptions& options) {
  Options chosen{method, options.isa, options.threads, options.cell_size};
  if (options.passes != 0) chosen.substeps = options.passes;
  return chosen;
}

/// The boxes of the bodies that are present, as a game whose bodies come and go would keep them.
class PresentBoxes {
 public:
  void gather(const BoxView& boxes, std::size_t first, const SceneInput& input) {
    numbers.clear();
    for (std::size_t i = 0; i < boxes.min_x.size(); ++i) {
      if (input.scene->bodies[first + i].enabled) {
        numbers.push_back(static_cast<std::uint32_t>(first + i));
      }
    }
    const auto copy = [&](auto from, auto& to) {
      to.clear();
      for (const std::uint32_t number : numbers) to.push_back(from[number - first]);
    };
    copy(boxes.min_x, min_x_);
    copy(boxes.min_y, min_y_);
    copy(boxes.max_x, max_x_);
    copy(boxes.max_y, max_y_);
    if (boxes.layer.empty()) return;
    copy(boxes.layer, layer_);
    copy(boxes.mask, mask_);
  }

  [[nodiscard]] BoxView view() const { return {min_x_, min_y_, max_x_, max_y_, layer_, mask_}; }

  std::vector<std::uint32_t> numbers;

 private:
  std::vector<float> min_x_, min_y_, max_x_, max_y_;
  std::vector<std::uint32_t> layer_, mask_;
};

class BroadphaseMethod : public SceneMethod {
 public:
  BroadphaseMethod(const SceneInput& input, const Options& options)
      : input_(input), asked_(options.method), broadphase_(options) {
    if (input.bodies_come_and_go) statics_.gather(input.static_boxes, 0, input);
    if (input.static_count == 0) return;
    broadphase_.set_static(input.bodies_come_and_go ? statics_.view() : input.static_boxes);
  }

  void load(const Frame& frame) override {
    if (!input_.bodies_come_and_go) return;
    const auto is_static = [&](std::uint32_t number) { return number < input_.static_count; };
    statics_changed_ = std::any_of(frame.removed.begin(), frame.removed.end(), is_static) ||
                       std::any_of(frame.added.begin(), frame.added.end(), is_static);
    if (statics_changed_) statics_.gather(input_.static_boxes, 0, input_);
    movers_.gather(frame.boxes, input_.static_count, input_);
  }

  std::span<const Pair> find_pairs(const Frame& frame) override {
    if (statics_changed_) broadphase_.set_static(statics_.view());
    broadphase_.find_pairs(input_.bodies_come_and_go ? movers_.view() : frame.boxes, pairs_);
    return {pairs_.data(), pairs_.size()};
  }

  std::span<const Pair> collect(std::span<const Pair> found) override {
    if (!input_.bodies_come_and_go) return found;
    const std::size_t statics = statics_.numbers.size();
    const auto number_of = [&](std::uint32_t box) {
      return box < statics ? statics_.numbers[box] : movers_.numbers[box - statics];
    };
    numbered_.clear();
    for (const Pair pair : found) numbered_.push_back({number_of(pair.a), number_of(pair.b)});
    return numbered_;
  }

  [[nodiscard]] Work work() const override { return work_of(broadphase_.stats(), asked_); }

 private:
  const SceneInput& input_;
  Method asked_;
  Broadphase broadphase_;
  PairList pairs_;
  PresentBoxes statics_, movers_;
  bool statics_changed_ = false;
  std::vector<Pair> numbered_;
};

/// `call` is for a scene that is not swept, and `swept_call` for one that is.
MakeSceneMethod world_of(Method method, WorldCall call, WorldCall swept_call) {
  return [=](const SceneInput& input, const Frame& /*first*/, const MethodOptions& options) {
    return world_method(input, options_of(method, options), input.swept ? swept_call : call);
  };
}

}  // namespace

SceneEntry library_method(Method method, std::string summary) {
  const auto broad = [method](const SceneInput& input, const Frame& /*first*/,
                              const MethodOptions& options) {
    return std::make_unique<BroadphaseMethod>(input, options_of(method, options));
  };
  return {.name = std::string(name(method)),
          .summary = std::move(summary),
          .broad = broad,
          .full = world_of(method, WorldCall::collide, WorldCall::sweep),
          .axes = {.isa = true, .threads = true, .cell_size = method == Method::grid},
          .quadratic = method == Method::naive,
          .contacts = world_of(method, WorldCall::contacts, WorldCall::contacts),
          .step = world_of(method, WorldCall::step, WorldCall::step),
          .follows_changes = true,
          .passes = {Options{}.substeps, 2, 8, 16}};
}

SceneEntry library_reference() {
  SceneEntry entry = library_method(Method::automatic, "");
  entry.step = world_of(Method::automatic, WorldCall::step_once, WorldCall::step_once);
  return entry;
}

SceneEntry library_events() {
  return {.name = "auto-events",
          .summary = "auto with events() in place of collide(); runs only if it is named",
          .full = world_of(Method::automatic, WorldCall::events, WorldCall::sweep),
          .axes = {.isa = true, .threads = true},
          .follows_changes = true};
}

SceneEntry library_in_c() {
  const auto in_c = [](WorldCall call, WorldCall swept_call) {
    return [=](const SceneInput& input, const Frame& /*first*/, const MethodOptions& options) {
      return c_world_method(input, options_of(Method::automatic, options),
                            input.swept ? swept_call : call);
    };
  };
  SceneEntry entry = library_method(Method::automatic, "");
  entry.name = "auto-c";
  entry.summary = "auto through the C API; runs only if it is named";
  entry.broad = {};
  entry.full = in_c(WorldCall::collide, WorldCall::sweep);
  entry.contacts = in_c(WorldCall::contacts, WorldCall::contacts);
  entry.step = in_c(WorldCall::step, WorldCall::step);
  return entry;
}

SceneEntry discrete() {
  return {.name = "discrete",
          .summary = "auto with no sweep; misses what passes between two frames",
          .full = world_of(Method::automatic, WorldCall::collide, WorldCall::collide),
          .axes = {.isa = true, .threads = true},
          .swept_only = true,
          .follows_changes = true};
}

}  // namespace graze::bench
