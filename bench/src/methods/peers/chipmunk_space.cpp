// A whole cpSpace, made as like graze's step as it can be: no friction or spin, and one pass of
// the solver unless more are asked for.

#include "methods/peers/chipmunk.hpp"

// It must follow chipmunk.h.
#include <chipmunk/chipmunk_structs.h>
#include <fmt/format.h>

#include "methods/peers/adapter.hpp"
#include "methods/peers/physics.hpp"

namespace graze::bench {
namespace {

/// From so many iterations up, a crowd is firmer for its time if they are split over more steps.
constexpr int most_iterations = 17;
/// The share of an overlap that one step mends in a crowd.
constexpr double mended_share = 0.7;

class ChipmunkSpace final : public PhysicsMethod {
 public:
  ChipmunkSpace(const SceneInput& input, const Frame& first, const MethodOptions& options)
      : PhysicsMethod(input, chipmunk_repertoire, 1),
        cell_size_(options.setting),
        steps_(1 + options.passes / most_iterations),
        entities_(input.scene->bodies.size()) {
    cpSpaceSetIterations(space_.get(), std::max(1, options.passes / steps_));
    if (input.is_crowd) {
      // Its defaults allow a tenth of a unit, and mend a tenth of the rest in a frame, which lets a
      // crowd collapse. The bias is the share that is left after a second.
      cpSpaceSetCollisionSlop(space_.get(), 0.005 * mean_side(input, first));
      cpSpaceSetCollisionBias(space_.get(),
                              std::pow(1 - mended_share, steps_ / double{physics_frame}));
    }
    if (input.mostly_resting) {
      cpSpaceSetIdleSpeedThreshold(space_.get(), 1e-6);
      cpSpaceSetSleepTimeThreshold(space_.get(), physics_frame / 2);
    }
    if (cell_size_ > 0) {
      cpSpaceUseSpatialHash(space_.get(), cell_size_, static_cast<int>(10 * entities_.size()));
    }
    add_first_bodies(first);
    if (cell_size_ == 0) cpBBTreeOptimize(space_->staticShapes);
  }

  [[nodiscard]] Work work() const override {
    return {.chosen = cell_size_ > 0 ? fmt::format("cell_size={:.3g}", cell_size_) : "",
            .version = chipmunk_version()};
  }

 private:
  struct Entity {
    ChipmunkOwner<cpBody> body;
    std::vector<ChipmunkOwner<cpShape>> shapes;
  };

  static cpVect own(Vec2 v) { return cpv(v.x, v.y); }

  void add(std::uint32_t id, const std::vector<ConvexPiece>& pieces, const State& state) override {
    const Body& body = input_.scene->bodies[id];
    Entity& entity = entities_[id];
    // Each static body is one of its own, since removing a shape walks all those of its body.
    entity.body.reset(body.is_static ? cpBodyNewStatic() : cpBodyNew(body.mass, INFINITY));
    if (!body.is_static) {
      cpSpaceAddBody(space_.get(), entity.body.get());
      set_pose(id, state);
      set_velocity(id, state.velocity);
    }
    for (const ConvexPiece& piece : pieces) {
      cpShape* shape = entity.shapes.emplace_back(chipmunk_shape(entity.body.get(), piece)).get();
      cpShapeSetElasticity(shape, body.restitution);
      cpShapeSetSensor(shape, body.is_sensor ? cpTrue : cpFalse);
      cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, body.layer, body.mask));
      cpSpaceAddShape(space_.get(), shape);
    }
  }

  void remove(std::uint32_t id) override {
    Entity& entity = entities_[id];
    for (const auto& shape : entity.shapes) cpSpaceRemoveShape(space_.get(), shape.get());
    if (id >= input_.static_count) cpSpaceRemoveBody(space_.get(), entity.body.get());
    entity.shapes.clear();
    entity.body.reset();
  }

  void set_pose(std::uint32_t id, const State& state) override {
    cpBody* body = entities_[id].body.get();
    if (cpBodyGetAngle(body) != state.angle) cpBodySetAngle(body, state.angle);
    cpBodySetPosition(body, own(state.position));
  }

  void set_velocity(std::uint32_t id, Vec2 velocity) override {
    cpBodySetVelocity(entities_[id].body.get(), own(velocity));
  }

  void step() override {
    for (int i = 0; i < steps_; ++i) cpSpaceStep(space_.get(), double{physics_frame} / steps_);
  }

  [[nodiscard]] State read(std::uint32_t id) const override {
    const cpVect position = cpBodyGetPosition(entities_[id].body.get());
    const cpVect velocity = cpBodyGetVelocity(entities_[id].body.get());
    return {{static_cast<float>(position.x), static_cast<float>(position.y)},
            {static_cast<float>(velocity.x), static_cast<float>(velocity.y)}};
  }

  double cell_size_;
  int steps_;
  std::vector<Entity> entities_;
  /// It comes last, since freeing it wakes the bodies.
  ChipmunkOwner<cpSpace> space_{cpSpaceNew()};
};

}  // namespace

void add_chipmunk_step(SceneEntry& entry) {
  entry.step = make_scene_method<ChipmunkSpace>;
  entry.step_skip_reason = [](const SceneInput& input) {
    return lacks_shapes(input, chipmunk_repertoire);
  };
  entry.passes = {10, 5, 15, 20, 40};
  entry.step_note =
      "does more than graze: lasting contacts, and a solver with friction and spin; but it sweeps "
      "nothing";
}

}  // namespace graze::bench
