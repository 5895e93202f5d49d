#include "support/random_calls.hpp"

#include <array>
#include <string_view>

#include "graze/error.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

Hash& operator<<(Hash& hash, BodyId id) { return hash << id.index << id.generation; }
Hash& operator<<(Hash& hash, ShapeId id) { return hash << id.index << id.generation; }
Hash& operator<<(Hash& hash, const CastHit& hit) {
  return hash << hit.body << hit.t << hit.point << hit.normal;
}
Hash& operator<<(Hash& hash, const Move& move) {
  hash << std::uint32_t{move.crushed} << move.position << move.floor.body << move.floor.normal
       << move.floor.body_position;
  for (const MoveHit& hit : move.hits) hash << hit.body << hit.normal << hit.position;
  return hash;
}

template <class Pairs>
void hash_pairs(const Pairs& pairs, Hash& hash) {
  for (const auto& pair : pairs) hash << pair.a << pair.b;
  hash << std::uint32_t{0};
}

class RandomCall {
 public:
  RandomCall(World& world, std::uint64_t seed) : world_(world), random_(seed) {
    world.get_body_ids(ids_);
  }

  std::uint64_t make() {
    try {
      const std::size_t kind = random_.below(20);
      if (ids_.size() < 30 || kind < 3) {
        add_or_remove();
      } else if (kind < 7) {
        edit_one();
      } else if (kind < 8) {
        edit_many();
      } else if (kind < 10) {
        edit_family();
      } else if (kind < 15) {
        move();
      } else {
        ask();
      }
    } catch (const Error& error) {
      for (const char letter : std::string_view(error.what())) hash_ << static_cast<float>(letter);
    }
    return hash_.value();
  }

 private:
  Vec2 within(float reach) { return {random_.real(-reach, reach), random_.real(-reach, reach)}; }
  /// Now and then it is stale.
  BodyId any_body() {
    BodyId id = ids_[random_.below(ids_.size())];
    if (random_.one_in(30)) --id.generation;
    return id;
  }
  Transform any_transform(float reach) {
    return {.position = within(reach),
            .angle = random_.pick({0.0F, 0.0F, 90.0F, 25.0F}),
            .scale = random_.pick<Vec2>({{1, 1}, {1, 1}, {1, 1}, {-1, 1}, {0.5F, 0.5F}})};
  }

  Shape any_shape() {
    const float size = random_.real(1, 4);
    switch (random_.below(7)) {
      case 0:
        return Point{};
      case 1:
        return Box{-size, -1, size, 1};
      case 2:
        return Capsule{{-size, 0}, {size, 1}, 1};
      case 3:
        return Chain{{{{-size, 0}, {0, 1}, {size, 0}}, {{0, 3}}}, 0.25F};
      case 4:
        return Polygon({{-size, -1}, {size, -1}, {0, 0}, {0, size}});
      default:
        return Circle{size};
    }
  }
  ShapeId any_shape_id() {
    if (!ids_.empty() && !random_.one_in(3)) return world_.shape(any_body());
    const ShapeId added = world_.add_shape(any_shape());
    hash_ << added;
    return added;
  }
  Body any_fields() {
    const Transform transform = any_transform(30);
    return {.position = transform.position,
            .angle = transform.angle,
            .scale = transform.scale,
            .velocity = within(60),
            .mass = random_.real(1, 3),
            .restitution = random_.pick({0.0F, 0.5F, 1.0F}),
            .layer = random_.pick({1U, 1U, 2U}),
            .mask = random_.pick({3U, 3U, 1U}),
            .is_static = random_.one_in(3),
            .enabled = !random_.one_in(12),
            .is_sensor = random_.one_in(8),
            .is_kinematic = random_.one_in(8),
            .one_way = random_.one_in(10) ? Vec2{0, 1} : Vec2{},
            .user = random_.one_in(2) ? random_.next() : 0,
            .raises_events = !random_.one_in(4)};
  }

  void add_or_remove() {
    const std::size_t kind = ids_.size() < 30 ? 0 : random_.below(40);
    if (kind < 16) {
      const std::vector<ShapeId> shapes(1 + random_.below(5), any_shape_id());
      std::vector<Body> bodies(shapes.size());
      for (Body& body : bodies) body = any_fields();
      std::vector<BodyId> added(shapes.size());
      world_.add_bodies(shapes, bodies, added);
      for (const BodyId id : added) hash_ << id;
    } else if (kind < 24) {
      world_.remove_body(any_body());
    } else if (kind < 32) {
      world_.remove_bodies(std::array{any_body(), any_body(), any_body()});
    } else if (kind < 39) {
      world_.remove_shape(any_shape_id());
    } else {
      world_.clear();
    }
  }

  void edit_one() {
    const BodyId id = any_body();
    switch (random_.below(7)) {
      case 0:
        return world_.set_body(id, any_fields());
      case 1:
        return world_.set_shape(id, any_shape_id());
      case 2:
        return world_.set_position(id, within(30));
      case 3:
        return world_.set_angle(id, random_.real(-400, 400));
      case 4:
        return world_.set_velocity(id, within(300));
      case 5:
        return world_.set_enabled(id, !random_.one_in(3));
      default:
        world_.set_active_region(random_.one_in(4) ? std::optional(Box{-20, -40, 40, 20})
                                                   : std::nullopt);
    }
  }

  void edit_many() {
    std::erase_if(ids_, [&](BodyId id) { return world_.parent(id).has_value(); });
    std::vector<float> xs;
    std::vector<float> ys;
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      xs.push_back(random_.real(-30, 30));
      ys.push_back(random_.real(-30, 30));
    }
    switch (random_.below(4)) {
      case 0:
        return world_.set_positions(ids_, xs, ys);
      case 1:
        return world_.set_angles(ids_, xs);
      case 2:
        return world_.set_velocities(ids_, xs, ys);
      default:
        return world_.set_enabled(ids_, true);
    }
  }

  void edit_family() {
    // Families are made of a few bodies, so that they grow deep and meet cycles.
    ids_.resize(16);
    const BodyId child = any_body();
    if (random_.one_in(3)) return world_.detach(child);
    const BodyId parent = any_body();
    world_.attach(child, parent, any_transform(4));
  }

  void move() {
    if (random_.one_in(3)) {
      const BodyId id = any_body();
      const Move first = world_.move_and_slide(id, {0, -20});
      hash_ << first << world_.test_move(id, {3, 0}, {.step_height = 1});
      // A floor that is placed by hand carries its rider too.
      if (first.on_floor && random_.one_in(2)) {
        world_.set_position(first.floor.body,
                            {first.floor.body_position.x + 1, first.floor.body_position.y});
      }
      world_.step(1.0F / 60);
      hash_ << world_.move_and_slide(id, within(3), {.snap = 1, .previous_floor = first.floor});
      return;
    }
    if (random_.one_in(3)) {
      // The same few bodies walk again and again, so what earlier moves left behind matters.
      ids_.resize(8);
      std::array<Move, 1> moves;
      world_.move_each(std::array{any_body()}, std::array{random_.real(-2, 2)}, std::array{-2.0F},
                       moves);
      hash_ << moves[0];
      return;
    }
    // Gravity presses bodies together, so that the solver has something to remember.
    for (const BodyId id : ids_) {
      const Body body = world_.body(id);
      if (body.is_static) continue;
      world_.set_velocity(id,
                          {body.velocity.x - body.position.x, body.velocity.y - body.position.y});
    }
    world_.step(1.0F / 60);
  }

  void ask() {
    switch (random_.below(8)) {
      case 0:
        return hash_pairs(world_.sweep(0.1F), hash_);
      case 1: {
        BodyPairs pairs = world_.collide();
        pairs.sort();
        return hash_pairs(pairs, hash_);
      }
      case 2:
        for (const Contact& contact : world_.contacts()) {
          hash_ << contact.a << contact.b << contact.point << contact.normal << contact.depth;
        }
        return;
      case 3:
        return query();
      case 4:
        for (const Hit& hit : world_.hits()) {
          hash_ << hit.a << hit.b << hit.t << hit.point << hit.normal << hit.speed;
        }
        return;
      default:
        const Events events = world_.events();
        hash_pairs(events.began, hash_);
        hash_pairs(events.ended, hash_);
    }
  }

  void query() {
    const Ray ray{within(40), within(40)};
    for (const BodyId id : world_.query_box(bounds(Capsule{ray.from, ray.to}))) hash_ << id;
    hash_ << world_.cast_ray(ray).value_or(CastHit{});
    hash_ << world_.nearest(ray.from, 50).value_or(Nearest{}).distance;
    hash_ << world_.cast_shape(any_shape_id(), {ray.from}, ray.to).value_or(CastHit{});
  }

  World& world_;
  Random random_;
  std::vector<BodyId> ids_;
  Hash hash_;
};

}  // namespace

std::uint64_t make_random_call(World& world, std::uint64_t seed) {
  return RandomCall(world, seed).make();
}

std::uint64_t hash_bodies(const World& world) {
  std::vector<BodyId> ids;
  world.get_body_ids(ids);
  Hash hash;
  for (const BodyId id : ids) {
    const Body body = world.body(id);
    const Box box = bounds(world.geometry_of(id));
    hash << id << world.shape(id) << world.parent(id).value_or(BodyId{});
    hash << box.min_x << box.max_y << body.position << body.angle << body.scale << body.velocity;
    hash << body.mass << body.restitution << body.layer << body.mask << body.one_way;
    hash << static_cast<std::uint32_t>(body.user) << static_cast<std::uint32_t>(body.user >> 32U);
    for (const bool flag : {body.is_static, body.enabled, body.is_sensor, body.is_kinematic,
                            body.raises_events, world.contains_shape(world.shape(id))}) {
      hash << std::uint32_t{flag};
    }
  }
  return hash.value();
}

}  // namespace graze::test
