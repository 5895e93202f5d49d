// A cpSpace that makes the calls of a recording: no friction or spin, and its usual iterations. Its
// own queries cannot pass over a body or take a mask alone, so these ask its indexes directly.

#include "methods/peers/chipmunk.hpp"

// It must follow chipmunk.h.
#include <chipmunk/chipmunk_structs.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <numbers>

#include "methods/peers/engine_calls.hpp"

namespace graze::bench {
namespace {

class ChipmunkCalls final : public EngineWorld {
 public:
  explicit ChipmunkCalls(float size) { cpSpaceSetCollisionSlop(space_.get(), 0.005 * size); }

  void add(BodyId id, const Body& body, const std::vector<ConvexPiece>& pieces) override {
    if (entities_.size() <= id.index) entities_.resize(id.index + std::size_t{1});
    Entity& entity = entities_[id.index];
    entity.traits = {id, body.layer, body.mask, body.is_sensor};
    entity.is_static = body.is_static;
    entity.body.reset(body.is_static      ? cpBodyNewStatic()
                      : body.is_kinematic ? cpBodyNewKinematic()
                                          : cpBodyNew(body.mass, INFINITY));
    cpBodySetAngle(entity.body.get(), body.angle * (std::numbers::pi / 180));
    cpBodySetPosition(entity.body.get(), own(body.position));
    if (!body.is_static) {
      cpSpaceAddBody(space_.get(), entity.body.get());
      set_velocity(id.index, body.velocity);
    }
    for (const ConvexPiece& piece : pieces) {
      cpShape* shape = entity.shapes.emplace_back(chipmunk_shape(entity.body.get(), piece)).get();
      cpShapeSetElasticity(shape, body.restitution);
      cpShapeSetSensor(shape, body.is_sensor ? cpTrue : cpFalse);
      cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, body.layer, body.mask));
      cpShapeSetUserData(shape, &entity.traits);
      cpSpaceAddShape(space_.get(), shape);
    }
  }

  void remove(std::uint32_t index) override {
    Entity& entity = entities_[index];
    for (const auto& shape : entity.shapes) cpSpaceRemoveShape(space_.get(), shape.get());
    if (!entity.is_static) cpSpaceRemoveBody(space_.get(), entity.body.get());
    entity.shapes.clear();
    entity.body.reset();
  }

  void set_pose(std::uint32_t index, Vec2 at, float radians) override {
    const Entity& entity = entities_[index];
    cpBody* body = entity.body.get();
    if (cpBodyGetAngle(body) != radians) cpBodySetAngle(body, radians);
    cpBodySetPosition(body, own(at));
    // A step finds the moving bodies by itself, so they are left until a query needs them.
    entity.is_static ? cpSpaceReindexShapesForBody(space_.get(), body) : moved_.push_back(index);
  }

  void set_velocity(std::uint32_t index, Vec2 value) override {
    cpBodySetVelocity(entities_[index].body.get(), own(value));
  }
  [[nodiscard]] Vec2 position(std::uint32_t index) const override {
    return of_game(cpBodyGetPosition(entities_[index].body.get()));
  }
  [[nodiscard]] Vec2 velocity(std::uint32_t index) const override {
    return of_game(cpBodyGetVelocity(entities_[index].body.get()));
  }

  void step(float dt) override {
    cpSpaceStep(space_.get(), dt);
    if (dt > 0) moved_.clear();
  }

  void settle() override {
    for (const std::uint32_t index : moved_) {
      if (cpBody* body = entities_[index].body.get())
        cpSpaceReindexShapesForBody(space_.get(), body);
    }
    moved_.clear();
  }

  void settle_level() override { cpBBTreeOptimize(space_->staticShapes); }

  std::optional<float> cast_ray(const Ray& ray, const Filter& filter, bool any_will_do) override {
    struct Cast {
      cpVect from, to;
      const Filter& wanted;
      bool stops;
      std::optional<float> t;
    } cast{own(ray.from), own(ray.to), filter, any_will_do, {}};
    const auto test = [](void* context, void* leaf, void* /*data*/) -> cpFloat {
      Cast& state = *static_cast<Cast*>(context);
      const auto* shape = static_cast<const cpShape*>(leaf);
      cpSegmentQueryInfo hit;
      if (traits_of(shape).passes(state.wanted) &&
          cpShapeSegmentQuery(shape, state.from, state.to, 0, &hit)) {
        state.t = std::min(state.t.value_or(1), static_cast<float>(hit.alpha));
      }
      return state.t && state.stops ? 0 : state.t.value_or(1);
    };
    settle();
    for (cpSpatialIndex* index : {space_->staticShapes, space_->dynamicShapes}) {
      if (cast.t && any_will_do) break;
      cpSpatialIndexSegmentQuery(index, &cast, cast.from, cast.to, cast.t.value_or(1), test,
                                 nullptr);
    }
    return cast.t;
  }

  void find_touching(const ConvexPiece& region, const Filter& filter,
                     std::vector<std::uint32_t>& found) override {
    if (region.vertices.size() == 1) {
      const cpVect centre = own(region.vertices[0]);
      return for_shapes_in(cpBBNewForCircle(centre, region.radius), filter,
                           [&](const cpShape* other) {
                             if (distance_to(other, centre) <= region.radius)
                               found.push_back(traits_of(other).id.index);
                           });
    }
    const ChipmunkOwner<cpShape> shape = chipmunk_shape(cpSpaceGetStaticBody(space_.get()), region);
    for_shapes_in(cpShapeUpdate(shape.get(), cpTransformIdentity), filter,
                  [&](const cpShape* other) {
                    if (cpShapesCollide(shape.get(), other).count > 0)
                      found.push_back(traits_of(other).id.index);
                  });
  }

  std::optional<float> nearest(Vec2 point, float reach, const Filter& filter) override {
    std::optional<float> least;
    for_shapes_in(cpBBNewForCircle(own(point), reach), filter, [&](const cpShape* shape) {
      const float distance = distance_to(shape, own(point));
      if (distance <= least.value_or(reach)) least = distance;
    });
    return least;
  }

 private:
  struct Entity {
    EngineBody traits;
    bool is_static = false;
    ChipmunkOwner<cpBody> body;
    std::vector<ChipmunkOwner<cpShape>> shapes;
  };

  static cpVect own(Vec2 v) { return cpv(v.x, v.y); }
  static Vec2 of_game(cpVect v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
  static const EngineBody& traits_of(const cpShape* shape) {
    return *static_cast<const EngineBody*>(shape->userData);
  }
  static float distance_to(const cpShape* shape, cpVect point) {
    return static_cast<float>(std::max(0.0, cpShapePointQuery(shape, point, nullptr)));
  }

  template <class Visit>
  void for_shapes_in(cpBB box, const Filter& filter, Visit visit) {
    auto visit_if_wanted = [&](const cpShape* shape) {
      if (traits_of(shape).passes(filter) && cpBBIntersects(box, shape->bb)) visit(shape);
    };
    const auto pass_on = [](void* context, void* leaf, cpCollisionID id, void* /*data*/) {
      (*static_cast<decltype(visit_if_wanted)*>(context))(static_cast<const cpShape*>(leaf));
      return id;
    };
    settle();
    for (cpSpatialIndex* index : {space_->staticShapes, space_->dynamicShapes}) {
      cpSpatialIndexQuery(index, &visit_if_wanted, box, pass_on, nullptr);
    }
  }

  /// By index. Shapes point into it.
  std::deque<Entity> entities_;
  std::vector<std::uint32_t> moved_;
  /// It comes last, since freeing it wakes the bodies.
  ChipmunkOwner<cpSpace> space_{cpSpaceNew()};
};

}  // namespace

RivalReplay replay_on_chipmunk(const io::CallFile& file, std::size_t end) {
  const Engine engine{.version = chipmunk_version(),
                      .repertoire = chipmunk_repertoire,
                      .has_nearest = true,
                      .make_world = [](float size) -> std::unique_ptr<EngineWorld> {
                        return std::make_unique<ChipmunkCalls>(size);
                      }};
  return replay_on(engine, file, end);
}

}  // namespace graze::bench
