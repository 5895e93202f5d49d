// A whole b2World, made as like graze's step as it can be: no friction or spin, and one pass of
// each solver unless more are asked for.

#include <box2d/box2d.h>

#include "methods/peers/box2d.hpp"
#include "methods/peers/box2d_version.hpp"
#include "methods/peers/physics.hpp"

namespace graze::bench {
namespace {

class Box2dWorld final : public PhysicsMethod {
 public:
  Box2dWorld(const SceneInput& input, const Frame& first, const MethodOptions& options)
      : PhysicsMethod(input, box2d_repertoire, physics_units(input, first)),
        iterations_(std::max(1, options.passes)),
        bodies_(input.scene->bodies.size()) {
    // Otherwise a slow body that nothing touches would fall asleep, and stop.
    world_.SetAllowSleeping(input.mostly_resting);
    // A crowd is slow, so its sweeps against the walls would only cost time.
    world_.SetContinuousPhysics(!input.is_crowd);
    add_first_bodies(first);
  }

  [[nodiscard]] Work work() const override {
    return {.chosen = fmt::format("scale={}", units_), .version = box2d_version()};
  }

 private:
  static b2Vec2 own(Vec2 v) { return {v.x, v.y}; }

  void add(std::uint32_t id, const std::vector<ConvexPiece>& pieces, const State& state) override {
    const Body& body = input_.scene->bodies[id];
    b2BodyDef definition;
    definition.type = body.is_static ? b2_staticBody : b2_dynamicBody;
    definition.position = own(state.position);
    definition.angle = state.angle;
    definition.linearVelocity = own(state.velocity);
    definition.fixedRotation = true;
    definition.awake = !input_.mostly_resting || state.velocity != Vec2{};
    bodies_[id] = world_.CreateBody(&definition);
    for (const ConvexPiece& piece : pieces) {
      const std::unique_ptr<b2Shape> shape = box2d_shape(piece);
      // Its continuous collision needs the skin that it gives polygons and edges itself.
      if (piece.vertices.size() > 1) shape->m_radius = std::max(shape->m_radius, b2_polygonRadius);
      b2FixtureDef fixture;
      fixture.shape = shape.get();
      fixture.friction = 0;
      fixture.isSensor = body.is_sensor;
      // It takes the greater of two restitutions, where graze takes the smaller.
      fixture.restitution = body.is_static ? 0 : body.restitution;
      fixture.restitutionThreshold = 0;
      fixture.filter.categoryBits = static_cast<uint16>(body.layer);
      fixture.filter.maskBits = static_cast<uint16>(body.mask);
      bodies_[id]->CreateFixture(&fixture);
    }
    const b2MassData mass{body.mass, {0, 0}, 0};
    bodies_[id]->SetMassData(&mass);
  }

  void remove(std::uint32_t id) override { world_.DestroyBody(bodies_[id]); }

  void set_pose(std::uint32_t id, const State& state) override {
    bodies_[id]->SetTransform(own(state.position), state.angle);
  }

  void set_velocity(std::uint32_t id, Vec2 velocity) override {
    bodies_[id]->SetLinearVelocity(own(velocity));
    if (input_.mostly_resting && velocity == Vec2{}) bodies_[id]->SetAwake(false);
  }

  void step() override { world_.Step(physics_frame, iterations_, (iterations_ + 1) / 2); }

  [[nodiscard]] State read(std::uint32_t id) const override {
    const b2Vec2 position = bodies_[id]->GetPosition();
    const b2Vec2 velocity = bodies_[id]->GetLinearVelocity();
    return {{position.x, position.y}, {velocity.x, velocity.y}};
  }

  /// Of the solver for velocities. That for positions gets half as many.
  int iterations_;
  b2World world_{b2Vec2(0, 0)};
  std::vector<b2Body*> bodies_;
};

std::string box2d_objection(const SceneInput& input) {
  for (const Body& body : input.scene->bodies) {
    if (body.layer != 0 && static_cast<uint16>(body.layer) == 0) return "Box2D has only 16 layers";
  }
  return lacks_shapes(input, box2d_repertoire);
}

}  // namespace

void add_box2d_step(SceneEntry& entry) {
  entry.step = make_scene_method<Box2dWorld>;
  entry.step_skip_reason = box2d_objection;
  entry.passes = {8, 2, 3, 4, 16};
  entry.step_note =
      "does more than graze: lasting manifolds, islands, and a solver with friction and spin";
}

}  // namespace graze::bench
