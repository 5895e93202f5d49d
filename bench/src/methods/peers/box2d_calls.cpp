// A b2World that makes the calls of a recording: no friction or spin, and its usual iterations.

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <cmath>
#include <deque>
#include <numbers>

#include "methods/peers/box2d.hpp"
#include "methods/peers/box2d_version.hpp"
#include "methods/peers/engine_calls.hpp"

namespace graze::bench {
namespace {

class Box2dCalls final : public EngineWorld {
 public:
  /// Its tolerances suit bodies of about a metre.
  explicit Box2dCalls(float size) : units_(std::ldexp(1.0F, -std::ilogb(size))) {
    world_.SetContactFilter(&layers_);
  }

  void add(BodyId id, const Body& body, const std::vector<ConvexPiece>& pieces) override {
    if (entities_.size() <= id.index) entities_.resize(id.index + std::size_t{1});
    Entity& entity = entities_[id.index];
    entity.traits = {id, body.layer, body.mask, body.is_sensor};
    b2BodyDef definition;
    definition.type = body.is_static      ? b2_staticBody
                      : body.is_kinematic ? b2_kinematicBody
                                          : b2_dynamicBody;
    definition.position = own(body.position);
    definition.angle = body.angle * (std::numbers::pi_v<float> / 180);
    if (!body.is_static) definition.linearVelocity = own(body.velocity);
    definition.fixedRotation = true;
    entity.body = world_.CreateBody(&definition);
    for (const ConvexPiece& piece : pieces) {
      const std::unique_ptr<b2Shape> shape = box2d_shape(scaled(piece));
      // Its continuous collision needs the skin that it gives polygons and edges itself.
      if (piece.vertices.size() > 1) shape->m_radius = std::max(shape->m_radius, b2_polygonRadius);
      b2FixtureDef fixture;
      fixture.shape = shape.get();
      fixture.friction = 0;
      fixture.isSensor = body.is_sensor;
      // It takes the greater of two restitutions, where graze takes the smaller.
      fixture.restitution = body.is_static ? 0 : body.restitution;
      fixture.userData.pointer = reinterpret_cast<std::uintptr_t>(&entity.traits);
      entity.body->CreateFixture(&fixture);
    }
    const b2MassData mass{body.mass, {0, 0}, 0};
    entity.body->SetMassData(&mass);
  }

  void remove(std::uint32_t index) override { world_.DestroyBody(entities_[index].body); }
  void set_pose(std::uint32_t index, Vec2 at, float radians) override {
    entities_[index].body->SetTransform(own(at), radians);
  }
  void set_velocity(std::uint32_t index, Vec2 value) override {
    entities_[index].body->SetLinearVelocity(own(value));
  }
  [[nodiscard]] Vec2 position(std::uint32_t index) const override {
    return of_game(entities_[index].body->GetPosition());
  }
  [[nodiscard]] Vec2 velocity(std::uint32_t index) const override {
    return of_game(entities_[index].body->GetLinearVelocity());
  }
  void step(float dt) override { world_.Step(dt, 8, 3); }

  std::optional<float> cast_ray(const Ray& ray, const Filter& filter, bool any_will_do) override {
    struct FirstHit final : b2RayCastCallback {
      FirstHit(const Filter& given, bool any) : wanted(given), stops(any) {}
      float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                          float fraction) override {
        if (!traits_of(fixture).passes(wanted)) return -1;
        t = fraction;
        return stops ? 0 : fraction;
      }
      const Filter& wanted;
      bool stops;
      std::optional<float> t;
    } hit(filter, any_will_do);
    // It asserts that a ray has a length.
    if ((own(ray.to) - own(ray.from)).LengthSquared() > 0) {
      world_.RayCast(&hit, own(ray.from), own(ray.to));
    }
    return hit.t;
  }

  void find_touching(const ConvexPiece& region, const Filter& filter,
                     std::vector<std::uint32_t>& found) override {
    struct Touching final : b2QueryCallback {
      Touching(const Filter& given, std::vector<std::uint32_t>& list)
          : wanted(given), bodies(list) {}
      bool ReportFixture(b2Fixture* fixture) override {
        const EngineBody& traits = traits_of(fixture);
        if (traits.passes(wanted) && b2TestOverlap(shape, 0, fixture->GetShape(), 0, placing,
                                                   fixture->GetBody()->GetTransform())) {
          bodies.push_back(traits.id.index);
        }
        return true;
      }
      const Filter& wanted;
      std::vector<std::uint32_t>& bodies;
      const b2Shape* shape = nullptr;
      b2Transform placing{b2Vec2(0, 0), b2Rot(0)};
    } touching(filter, found);
    // The test reads only a shape's vertices and radius.
    b2PolygonShape shape;
    shape.m_radius = region.radius * units_;
    shape.m_count = static_cast<int32>(region.vertices.size());
    for (std::size_t i = 0; i < region.vertices.size(); ++i) {
      shape.m_vertices[i] = own(region.vertices[i]);
    }
    touching.shape = &shape;
    b2AABB box;
    shape.ComputeAABB(&box, touching.placing, 0);
    world_.QueryAABB(&touching, box);
  }

 private:
  struct Entity {
    EngineBody traits;
    b2Body* body = nullptr;
  };

  /// Its own filter has only 16 layers.
  struct Layers final : b2ContactFilter {
    bool ShouldCollide(b2Fixture* first, b2Fixture* second) override {
      const EngineBody& a = traits_of(first);
      const EngineBody& b = traits_of(second);
      return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0;
    }
  };

  static const EngineBody& traits_of(b2Fixture* fixture) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is how Box2D keeps a pointer.
    return *reinterpret_cast<const EngineBody*>(fixture->GetUserData().pointer);
  }

  [[nodiscard]] b2Vec2 own(Vec2 v) const { return {v.x * units_, v.y * units_}; }
  [[nodiscard]] Vec2 of_game(b2Vec2 v) const { return {v.x / units_, v.y / units_}; }

  const ConvexPiece& scaled(const ConvexPiece& piece) {
    scaled_ = piece;
    scaled_.radius *= units_;
    for (Vec2& vertex : scaled_.vertices) vertex = {vertex.x * units_, vertex.y * units_};
    return scaled_;
  }

  float units_;
  Layers layers_;
  b2World world_{b2Vec2(0, 0)};
  /// By index. Fixtures point into it.
  std::deque<Entity> entities_;
  ConvexPiece scaled_;
};

}  // namespace

RivalReplay replay_on_box2d(const io::CallFile& file, std::size_t end) {
  const Engine engine{.version = box2d_version(),
                      .repertoire = box2d_repertoire,
                      .make_world = [](float size) -> std::unique_ptr<EngineWorld> {
                        return std::make_unique<Box2dCalls>(size);
                      }};
  return replay_on(engine, file, end);
}

}  // namespace graze::bench
