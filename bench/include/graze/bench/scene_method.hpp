#pragma once

// A way to find the pairs of a moving scene. docs/your-broadphase.md walks through one.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "graze/bench/method.hpp"
#include "graze/body.hpp"
#include "graze/pair_list.hpp"
#include "graze/scenarios/scene.hpp"
#include "graze/views.hpp"

namespace graze::scenarios {
struct MovingScene;
}  // namespace graze::scenarios

namespace graze::bench {

/// What holds for a whole replay. Static bodies are numbered from 0, and moving ones after them.
struct SceneInput {
  /// The shapes, and each body as it was at the start or when it was last added, in that numbering.
  /// A body that is absent is not enabled.
  const scenarios::Scene* scene = nullptr;
  /// `layer` and `mask` are filled here and in every frame, or are empty in all of them.
  BoxView static_boxes{};
  std::size_t static_count = 0;
  std::size_t moving_count = 0;
  /// False when the layers keep every moving body from every other, so that a method need not
  /// search among them.
  bool moving_bodies_meet = true;
  /// Whether bodies are tested along their motion. A frame's boxes then cover the whole motion.
  bool swept = false;
  /// Whether the angles change from frame to frame.
  bool turning = false;
  /// Whether static bodies can change, or a body's number can be vacant or pass to another kind of
  /// body. If so, `scene`, `static_boxes` and the layers are kept up to date from frame to frame,
  /// and an absent body has layer and mask 0. If not, a body that is removed is added again in the
  /// same frame, so a method may treat it as having jumped.
  bool bodies_come_and_go = false;
  /// Whether so few bodies change in a frame that it pays to keep the pairs among the rest.
  bool mostly_resting = false;
  /// The layers of the loners: moving bodies, such as bullets, that never meet each other. A method
  /// need not index them. `is_loner` tells which bodies they are.
  std::uint32_t loner_layers = 0;
  /// Whether the moving bodies that are not loners can meet each other.
  bool non_loners_meet = true;
  /// Whether bodies chase or fall, and so are pressed together.
  bool is_crowd = false;
  /// All that the scenario says of its groups, for a method that plays a whole frame.
  const scenarios::MovingScene* game = nullptr;
};

/// No two bodies for which this holds can meet.
inline bool is_loner(std::uint32_t layer, std::uint32_t mask, std::uint32_t loner_layers) {
  return (layer & ~loner_layers) == 0 && (mask & loner_layers) == 0;
}

/// The moving bodies at one instant. Item i is body `static_count + i`. Its layer and mask change
/// only where bodies come and go.
struct Frame {
  /// At every stage but broad, only the first frame has the coordinates of the boxes.
  BoxView boxes{};
  std::span<const float> x{};
  std::span<const float> y{};
  std::span<const float> angle{};
  /// How far each body moves before the next frame.
  std::span<const float> vx{};
  std::span<const float> vy{};

  // What changed since the frame before, by body number. Bodies are removed before others are
  // added, so one number may be in both lists. The last two lists hold only bodies that stayed.
  std::span<const std::uint32_t> removed{};
  std::span<const std::uint32_t> added{};
  /// The bodies whose position or angle changed. In a swept scene, a new velocity counts too.
  std::span<const std::uint32_t> moved{};
  std::span<const std::uint32_t> velocity_changed{};
};

/// What a stage asks for beyond pairs. A `BodyId::index` here is a body's number, with a < b.
struct Details {
  /// The answer at stage contacts, which is checked in place of the pairs.
  std::span<const Contact> contacts{};
  /// The answer at stage full in a swept scene, which is checked in place of the pairs.
  std::span<const Impact> impacts{};
  /// The answer at stage step: the moving bodies after the step, in the order of a Frame.
  std::span<const float> x{}, y{}, vx{}, vy{};
  /// The answers to a whole frame's questions: the share of each ray that lies before its hit, or
  /// 1, and how many bodies each query found.
  std::span<const float> ray_lengths{};
  std::span<const std::uint32_t> found_counts{};
};

/// The filter that every method applies to two bodies that are not both static.
inline bool layers_meet(std::uint32_t layer_a, std::uint32_t mask_a, std::uint32_t layer_b,
                        std::uint32_t mask_b) {
  return (layer_a & mask_b) != 0 && (layer_b & mask_a) != 0;
}

/// Built anew for each repetition, then given consecutive frames, of which the first few warm it
/// up.
class SceneMethod {
 public:
  SceneMethod() = default;
  SceneMethod(const SceneMethod&) = delete;
  SceneMethod& operator=(const SceneMethod&) = delete;
  virtual ~SceneMethod() = default;

  /// Outside the timer: copies the frame into the method's own layout, as a game would keep it. It
  /// must not index, sort or search, nor call a library.
  virtual void load(const Frame& /*frame*/) {}

  /// Timed. Every pair that touches and passes the filters, once each, with a < b, in any order.
  /// The span lasts until the next call.
  virtual std::span<const Pair> find_pairs(const Frame& frame) = 0;

  /// Outside the timer: a method whose output has another form turns it into pairs.
  virtual std::span<const Pair> collect(std::span<const Pair> found) { return found; }

  /// Outside the timer, after each frame.
  [[nodiscard]] virtual Work work() const { return {}; }

  /// Outside the timer, after `collect`.
  [[nodiscard]] virtual Details details() const { return {}; }
};

/// Gets the first frame, to size and fill its structures; `find_pairs` then gets that frame too.
/// The input outlives the method, but a frame's arrays last only for the call. Timed as `setup_ms`.
using MakeSceneMethod = std::function<std::unique_ptr<SceneMethod>(
    const SceneInput& input, const Frame& first, const MethodOptions& options)>;

/// The factory of a class whose constructor takes those three arguments.
template <class T>
std::unique_ptr<SceneMethod> make_scene_method(const SceneInput& input, const Frame& first,
                                               const MethodOptions& options) {
  return std::make_unique<T>(input, first, options);
}

struct SceneEntry {
  std::string name;
  /// One line for `graze list`.
  std::string summary;
  /// Stage broad stops at overlapping boxes. Empty when the method does not serve the stage.
  MakeSceneMethod broad{};
  /// Stage full places and bounds the bodies itself, from a frame's x, y and angle, and tests their
  /// shapes.
  MakeSceneMethod full{};
  /// Values to tune `MethodOptions::setting` over, in rising order. Before any timing, the harness
  /// replays a few frames with the middle one, walks each way while it pays, and keeps the fastest.
  /// The method names the value in `Work::chosen`.
  std::function<std::vector<double>(const SceneInput& input, const Frame& first)> settings{};
  /// How it is set up, as sorted `name=value` words for the `params` of its rows. A tuned setting
  /// is `name=tuned` here, so that its rows keep their keys from run to run.
  std::string params{};
  Axes axes{};
  /// The method tests all pairs, so its time is predicted to grow as n squared.
  bool quadratic = false;
  /// The method makes sense only where bodies are swept.
  bool swept_only = false;
  /// Stage contacts is stage full, with a point, a normal and a depth for each pair.
  MakeSceneMethod contacts{};
  /// At stage step the method bounces and moves the bodies. Each frame has the bodies where the
  /// method left them, apart from the changes that the frame lists.
  MakeSceneMethod step{};
  /// Whether it can run a scene in which bodies come and go. If not, it is skipped there.
  bool follows_changes = false;
  /// Whether its shape tests are inexact by design. If so, its wrong answers at every stage but
  /// broad are counted, and do not fail the run.
  bool has_tolerances = false;
  /// What its step does that graze's does not. This goes in the `note` column of its rows.
  std::string step_note{};
  /// Returns why the method cannot step a scene, or an empty string if it can.
  std::function<std::string(const SceneInput& input)> step_skip_reason{};
  /// Takes the place of `settings` at stage step.
  std::function<std::vector<double>(const SceneInput& input, const Frame& first)> step_settings{};
  /// The values of `MethodOptions::passes` to try in a crowd, the usual one first. They are
  /// substeps for graze, and iterations for a rival.
  std::vector<int> passes{};
  /// The method makes sense only in a crowd.
  bool crowds_only = false;
};

}  // namespace graze::bench
