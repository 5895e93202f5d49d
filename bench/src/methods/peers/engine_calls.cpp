// graze makes each call first, and the engine's own calls for it are listed and then timed. The
// game's later calls were made for graze's answers. So where the engine lacks a call, and after its
// own step, its bodies are put where graze has them, outside the timer.

#include "methods/peers/engine_calls.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <initializer_list>
#include <numbers>
#include <tuple>
#include <utility>

#include "graze/bench/statistics.hpp"
#include "graze/io/calls/call_player.hpp"

namespace graze::bench {

bool EngineBody::passes(const Filter& filter) const {
  return (layer & filter.mask) != 0 && (filter.sensors || !is_sensor) && id != filter.ignore &&
         std::find(filter.also_ignore.begin(), filter.also_ignore.end(), id) ==
             filter.also_ignore.end();
}

namespace {

using io::call_code;
using io::RecordedCall;

constexpr std::size_t untimed = io::call_kinds;

std::array<std::string_view, io::call_kinds> calls_lacked_by(const Engine& engine) {
  std::array<std::string_view, io::call_kinds> lacks{};
  const auto mark = [&](std::string_view why, std::initializer_list<std::uint8_t> codes) {
    for (const std::uint8_t code : codes) lacks[code] = why;
  };
  mark("has no character mover",
       {call_code("move_and_slide"), call_code("test_move"), call_code("move_each")});
  mark("finds pairs only within its step",
       {call_code("collide"), call_code("contacts"), call_code("events"), call_code("sweep"),
        call_code("hits")});
  mark("cannot cast every shape through its world",
       {call_code("cast_shape"), call_code("cast_shape_all")});
  mark("cannot save its world", {call_code("snapshot"), call_code("restore")});
  mark("has no such call",
       {call_code("add_shape"), call_code("remove_shape"), call_code("contains"),
        call_code("attach"), call_code("detach"), call_code("set_active_region")});
  mark("is not asked, as this adapter lacks it",
       {call_code("get_body_ids"), call_code("cast_ray_all"), call_code("touching"),
        call_code("distance")});
  if (!engine.has_nearest) {
    mark("has no search for the nearest", {call_code("nearest"), call_code("nearest_each")});
  }
  return lacks;
}

/// The median width of the first bodies that are not static.
float typical_size(const io::CallFile& file, std::size_t end) {
  io::CallPlayer player(file);
  std::vector<BodyId> ids;
  std::vector<double> sizes;
  while (sizes.empty() && player.next() && player.frame() < end) {
    player.make(player.calls());
    const World& world = player.world();
    world.get_body_ids(ids);
    for (const BodyId id : ids) {
      const Body body = world.body(id);
      const Box box = bounds(place(world.geometry_of(id), {.scale = body.scale}));
      const double size = std::max(box.max_x - box.min_x, box.max_y - box.min_y);
      if (!body.is_static && size > 0) sizes.push_back(size);
    }
  }
  return sizes.empty() ? 1 : static_cast<float>(median(sizes));
}

/// Whether an engine can keep its body, and at most move it.
bool is_built_alike(const Body& a, const Body& b) {
  const auto build = [](const Body& body) {
    return std::tie(body.scale, body.mass, body.restitution, body.layer, body.mask, body.is_static,
                    body.is_sensor, body.is_kinematic);
  };
  return build(a) == build(b);
}

class EngineReplayer {
 public:
  EngineReplayer(const Engine& engine, const io::CallFile& file, std::size_t end)
      : repertoire_(engine.repertoire),
        own_(engine.make_world(typical_size(file, end))),
        player_(file),
        result_{.version = engine.version, .lacks = calls_lacked_by(engine)} {}

  RivalReplay run(std::size_t end) && {
    result_.frames.resize(end);
    while (result_.objection.empty() && player_.next() && player_.frame() < end) {
      if (player_.has_new_world()) follow_new_world();
      for (const RecordedCall& call : player_.calls()) translate(call);
      // This catches the children of bodies that were moved or removed.
      kind_ = untimed;
      follow_all();
      add([this] { own_->settle(); });
      perform(result_.frames[player_.frame()]);
    }
    return std::move(result_);
  }

 private:
  struct Action {
    std::size_t kind;
    std::function<void()> run;
  };

  /// A body as the engine was last told of it.
  struct Told {
    BodyId id;
    ShapeId shape;
    Body body;
  };

  World& world() { return player_.world(); }
  void add(std::function<void()> run) { actions_.push_back({kind_, std::move(run)}); }

  void perform(ByCall& frame) {
    clock_.lap();
    for (std::size_t i = 0; i < actions_.size() && result_.objection.empty();) {
      const std::size_t kind = actions_[i].kind;
      for (; i < actions_.size() && actions_[i].kind == kind; ++i) actions_[i].run();
      const double ms = clock_.lap();
      if (kind != untimed) frame[kind] += ms;
    }
    actions_.clear();
  }

  void translate(const RecordedCall& call) {
    player_.make({&call, 1});
    if (call.threw) return;
    const bool is_made = result_.lacks[call.code].empty();
    kind_ = is_made ? call.code : untimed;
    const std::size_t before = actions_.size();
    translate_change(call);
    if (is_made) {
      translate_reading(call);
      translate_question(call);
    }
    if (kind_ == untimed && actions_.size() != before) add([this] { own_->settle(); });
  }

  /// Follows the bodies that are the first argument of any of these calls.
  template <io::CallName... names>
  void follow_subjects(const RecordedCall& call) {
    const auto follow_first = [&](const auto* arguments) {
      if (arguments != nullptr) follow(std::get<0>(*arguments));
    };
    (follow_first(call.as<names>()), ...);
  }

  void translate_change(const RecordedCall& call) {
    follow_subjects<"remove_bodies", "set_body", "set_shape", "set_position", "set_velocity",
                    "attach", "set_positions", "set_angles", "set_velocities", "set_enabled",
                    "move_and_slide", "move_each">(call);
    if (const auto* added = call.as<"add_bodies">()) follow(std::get<2>(*added));
    if (call.code == call_code("clear") || call.code == call_code("restore")) follow_all();
    if (const auto* step = call.as<"step">()) {
      add([this, dt = std::get<0>(*step)] { own_->step(dt); });
      kind_ = untimed;
      for (std::optional<Told>& told : told_) {
        // No real value equals these, so every moving body is put right.
        if (told && !told->body.is_static) told->body.position = told->body.velocity = {NAN, NAN};
      }
      follow_all();
    }
  }

  void translate_reading(const RecordedCall& call) {
    const auto read = [&](std::span<const BodyId> ids, auto getter) {
      std::vector<std::uint32_t> present;
      for (const BodyId id : ids) {
        if (id.index < told_.size() && told_[id.index]) present.push_back(id.index);
      }
      read_.resize(std::max(read_.size(), present.size()));
      add([this, getter, present = std::move(present)] {
        for (std::size_t i = 0; i < present.size(); ++i) read_[i] = (*own_.*getter)(present[i]);
      });
    };
    if (const auto* one = call.as<"body">()) read({&std::get<0>(*one), 1}, &EngineWorld::position);
    if (const auto* all = call.as<"get_positions">()) {
      read(std::get<0>(*all), &EngineWorld::position);
    }
    if (const auto* all = call.as<"get_velocities">()) {
      read(std::get<0>(*all), &EngineWorld::velocity);
    }
  }

  void translate_question(const RecordedCall& call) {
    if (const auto* ray = call.as<"cast_ray">())
      ask_ray(std::get<0>(*ray), std::get<1>(*ray), false);
    if (const auto* rays = call.as<"cast_rays">()) {
      ask_rays(std::get<0>(*rays), std::get<2>(*rays), false);
    }
    if (const auto* rays = call.as<"rays_blocked">()) {
      ask_rays(std::get<0>(*rays), std::get<2>(*rays), true);
    }
    if (const auto* point = call.as<"query_point">()) {
      ask_region(Point{std::get<0>(*point)}, {.mask = std::get<1>(*point), .sensors = true});
    }
    if (const auto* box = call.as<"query_box">()) {
      ask_region(std::get<0>(*box), {.mask = std::get<1>(*box), .sensors = true});
    }
    if (const auto* shape = call.as<"query_shape">()) {
      ask_region(std::get<0>(*shape), std::get<2>(*shape));
    }
    if (const auto* batch = call.as<"query_circles">()) {
      const auto& [circles, matches, filter] = *batch;
      for (std::size_t i = 0; i < circles.x.size(); ++i) {
        ask_region(Circle{circles.radius[i], {circles.x[i], circles.y[i]}}, filter);
      }
    }
    if (const auto* one = call.as<"nearest">()) {
      ask_nearest(std::get<0>(*one), std::get<1>(*one), std::get<2>(*one));
    }
    if (const auto* batch = call.as<"nearest_each">()) {
      const auto& [xs, ys, reach, found, filter] = *batch;
      for (std::size_t i = 0; i < xs.size(); ++i) ask_nearest({xs[i], ys[i]}, reach, filter);
    }
  }

  void count(bool agrees) {
    ++result_.questions;
    result_.agreed += agrees ? 1 : 0;
  }

  void ask_rays(const RayView& rays, const Filter& filter, bool any_will_do) {
    for (std::size_t i = 0; i < rays.from_x.size(); ++i) {
      ask_ray({{rays.from_x[i], rays.from_y[i]}, {rays.to_x[i], rays.to_y[i]}}, filter,
              any_will_do);
    }
  }

  void ask_ray(const Ray& ray, const Filter& filter, bool any_will_do) {
    add([this, ray, filter, any_will_do, hit = world().cast_ray(ray, filter)] {
      const std::optional<float> t = own_->cast_ray(ray, filter, any_will_do);
      count(t && hit ? any_will_do || std::abs(*t - hit->t) < 0.01F : !t && !hit);
    });
  }

  void ask_region(const Shape& shape, const Filter& filter) {
    std::vector<BodyId> right;
    world().query_shape(shape, right, filter);
    add([this, pieces = pieces_of(shape, {1, 1}), filter, expected = right.size()] {
      found_.clear();
      for (const ConvexPiece& piece : pieces) own_->find_touching(piece, filter, found_);
      if (found_.size() > expected) {
        std::sort(found_.begin(), found_.end());
        found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
      }
      count(found_.size() == expected);
    });
  }

  void ask_nearest(Vec2 point, float reach, const Filter& filter) {
    add([this, point, reach, filter, right = world().nearest(point, reach, filter)] {
      const std::optional<float> distance = own_->nearest(point, reach, filter);
      count(distance && right ? std::abs(*distance - right->distance) <= 0.01F * right->distance
                              : !distance && !right);
    });
  }

  [[nodiscard]] std::vector<ConvexPiece> pieces_of(const Shape& shape, Vec2 scale) const {
    const io::Scene scene{{shape}, {0}, {Body{}}, {}};
    const SceneInput input{.scene = &scene};
    return PieceCutter(input, repertoire_, 1).cut(0, {.scale = scale});
  }

  void forget(std::uint32_t index) {
    told_[index].reset();
    add([this, index] { own_->remove(index); });
  }

  void follow(std::span<const BodyId> ids) {
    for (const BodyId id : ids) follow(id);
  }

  /// Lists the calls that make the engine's body what graze's now is.
  void follow(BodyId id) {
    const std::uint32_t index = id.index;
    if (!world().contains(id) || !world().body(id).enabled) {
      if (index < told_.size() && told_[index] && told_[index]->id == id) forget(index);
      return;
    }
    if (told_.size() <= index) told_.resize(index + std::size_t{1});
    const Told now{id, world().shape(id), world().body(id)};
    const Body& body = now.body;
    const std::optional<Told> old = told_[index];
    if (old && old->id == id && old->shape == now.shape && is_built_alike(old->body, body)) {
      if (old->body.position != body.position || old->body.angle != body.angle) {
        const float radians = body.angle * (std::numbers::pi_v<float> / 180);
        add([this, index, at = body.position, radians] { own_->set_pose(index, at, radians); });
      }
      if (old->body.velocity != body.velocity && !body.is_static) {
        add([this, index, velocity = body.velocity] { own_->set_velocity(index, velocity); });
      }
    } else {
      if (old) forget(index);
      const Shape& shape = world().geometry_of(id);
      if (!body.is_static && !repertoire_.has(shape)) {
        result_.objection = "cannot move one of the game's shapes, such as a concave polygon" +
                            std::string(repertoire_.has_capsules ? "" : " or a capsule");
      }
      add([this, id, body, pieces = pieces_of(shape, body.scale)] { own_->add(id, body, pieces); });
    }
    told_[index] = now;
  }

  void follow_all() {
    for (const std::optional<Told>& told : told_) {
      if (told && !world().contains(told->id)) forget(told->id.index);
    }
    world().get_body_ids(ids_);
    follow(ids_);
  }

  void follow_new_world() {
    kind_ = untimed;
    for (const std::optional<Told>& told : told_) {
      if (told) forget(told->id.index);
    }
    follow_all();
    add([this] { own_->settle_level(); });
  }

  Repertoire repertoire_;
  std::unique_ptr<EngineWorld> own_;
  io::CallPlayer player_;
  RivalReplay result_;
  CallClock clock_;
  /// What the actions that are being listed count toward.
  std::size_t kind_ = untimed;
  std::vector<Action> actions_;
  /// By index.
  std::vector<std::optional<Told>> told_;
  std::vector<BodyId> ids_;
  std::vector<std::uint32_t> found_;
  std::vector<Vec2> read_;
};

}  // namespace

RivalReplay replay_on(const Engine& engine, const io::CallFile& file, std::size_t end) {
  return EngineReplayer(engine, file, end).run(end);
}

}  // namespace graze::bench
