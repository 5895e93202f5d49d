// Contacts, sweeps and steps.

#include <cmath>

#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

Contact contact_of(const Shape& a, const Shape& b, Isa isa = Isa::best) {
  World world({.isa = isa});
  add(world, a);
  add(world, b);
  const std::span<const Contact> contacts = world.contacts();
  EXPECT_EQ(contacts.size(), 1U);
  return contacts.empty() ? Contact{} : contacts[0];
}

TEST(Contacts, TheNormalPointsFromAToB) {
  const Contact contact = contact_of(Circle{2}, Circle{3, {0, 4}});
  EXPECT_EQ(contact.normal, (Vec2{0, 1}));
  EXPECT_EQ(contact.depth, 1);
  EXPECT_EQ(contact_of(Box{0, 0, 4, 4}, Circle{1, {5, 2}}).normal, (Vec2{1, 0}));
  EXPECT_EQ(contact_of(Circle{1, {5, 2}}, Box{0, 0, 4, 4}).normal, (Vec2{-1, 0}));
}

TEST(Contacts, CoincidentCentresGetAFixedUnitNormal) {
  const Circle a{2, {5, -3}};
  const Circle b{1.5F, {5, -3}};
  for (const Isa isa : supported_isas()) {
    const Contact contact = contact_of(a, b, isa);
    EXPECT_EQ(contact.depth, 3.5F);
    EXPECT_EQ(std::hypot(contact.normal.x, contact.normal.y), 1);
    EXPECT_EQ(contact.normal, contact_of(a, b).normal);
  }
}

TEST(Contacts, AContainedShapeIsPushedAllTheWayOut) {
  const Contact contact = contact_of(Box{0, 0, 20, 20}, Box{2, 8, 4, 10});
  EXPECT_EQ(contact.normal, (Vec2{-1, 0}));
  EXPECT_EQ(contact.depth, 4);
}

const Polygon concave_room({{-10, -10}, {30, -10}, {30, 0}, {0, 0}, {0, 30}, {-10, 30}});

TEST(Contacts, AShapeInACornerIsPushedOutOfBothWalls) {
  for (const Shape& shape :
       std::vector<Shape>{Box{0, 0, 6, 6}, Circle{3, {3, 3}}, Capsule{{2, 2}, {5, 2}, 2},
                          Polygon({{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 6}, {0, 6}})}) {
    for (const Vec2 push : {Vec2{0.01F, 0.01F}, Vec2{0.5F, 0.001F}}) {
      const Shape sunk = place(shape, {{-push.x, -push.y}});
      const Contact contact = contact_of(concave_room, sunk);
      EXPECT_NEAR(contact.normal.x * contact.depth, push.x, 1e-5) << describe(shape);
      EXPECT_NEAR(contact.normal.y * contact.depth, push.y, 1e-5) << describe(shape);
      EXPECT_EQ(contact_of(sunk, concave_room).normal.x, -contact.normal.x);
    }
  }
}

TEST(Contacts, ASeamBetweenPartsIsNoWayOut) {
  const Polygon parts =
      Polygon::from_parts({{{{0, 0}, {4, 0}, {4, 4}, {0, 4}}}, {{{4, 0}, {8, 0}, {8, 4}, {4, 4}}}});
  const Contact contact = contact_of(parts, Circle{0.25F, {3.5F, 3}});
  EXPECT_EQ(contact.normal, (Vec2{0, 1}));
  EXPECT_EQ(contact.depth, 1.25F);
}

TEST(Contacts, APinchedShapeIsNotPushedThroughAWall) {
  const Chain corridor{{{{-50, 0}, {50, 0}}, {{-50, 1.9F}, {50, 1.9F}}}};
  const Contact contact = contact_of(corridor, Circle{1, {0, 0.92F}});
  EXPECT_EQ(contact.normal, (Vec2{0, 1}));
  EXPECT_NEAR(contact.depth, 0.08F, 1e-6);
}

TEST(Contacts, APushPartsShapesOfEveryKind) {
  Sampler sampler(fields[0], 21);
  for (int i = 0; i < 363; ++i) {
    const Shape a = sampler.item(kinds[i % kinds.size()]).placed();
    // The turn rules out exact fits, which rounding the push would spoil.
    const Shape b =
        place(sampler.item(kinds[i / kinds.size() % kinds.size()]).placed(), {.angle = 1.7F});
    World world;
    add(world, a);
    const BodyId id = add(world, b);
    if (world.contacts().empty()) continue;
    const Contact contact = world.contacts()[0];
    world.set_position(id, {contact.normal.x * contact.depth, contact.normal.y * contact.depth});
    for (const Contact& rest : world.contacts()) {
      EXPECT_LT(rest.depth, 1e-3F) << describe(a) << describe(b);
    }
  }
}

Polygon star_of(int vertices, float inner, Vec2 centre) {
  Polygon::Ring ring;
  for (int i = 0; i < vertices; ++i) {
    const Transform turn{centre, 360 * static_cast<float>(i) / static_cast<float>(vertices)};
    ring.push_back(std::get<Point>(place(Point{{i % 2 == 0 ? 100 : inner, 0}}, turn)).at);
  }
  return Polygon(ring);
}

TEST(Contacts, LargeShapesGetAPushThatPartsThem) {
  const Polygon disc = star_of(2000, 100, {});
  const Contact inside = contact_of(disc, Circle{1, {30, 40}});
  EXPECT_NEAR(inside.depth, 51, 1e-3);
  EXPECT_NEAR(inside.normal.x, 0.6F, 1e-2);
  EXPECT_NEAR(contact_of(disc, star_of(300, 100, {120, 159})).depth, 0.8F, 0.02F);

  const Contact stars = contact_of(star_of(2000, 50, {}), star_of(2000, 50, {30, 40}));
  EXPECT_NEAR(stars.depth, 150, 1);
}

// Labels: soak
TEST(Contacts, AreFiniteAtEveryScale) {
  for (const Field& field : fields) {
    Sampler sampler(field, 1);
    World world;
    for (int i = 0; i < 44; ++i) {
      const Item item = sampler.item(kinds[i % kinds.size()]);
      add(world, item.shape, body_of(item));
    }
    Pairs pairs;
    for (const Contact& contact : world.contacts()) {
      pairs.push_back({contact.a.index, contact.b.index});
      ASSERT_NEAR(std::hypot(contact.normal.x, contact.normal.y), 1, 1e-6) << field.name;
      ASSERT_TRUE(std::isfinite(contact.point.x + contact.point.y + contact.depth)) << field.name;
    }
    EXPECT_TRUE(same_pairs(pairs, pairs_of(world))) << field.name;
  }
}

// The scalar set takes each pair alone, so this also shows that no lane disturbs another.
// Labels: processor
TEST(Contacts, OfCirclesAndSmallPolygonsAreTheSameOnEveryInstructionSet) {
  for (const Field& field : fields) {
    const auto hash_on = [&](Isa isa) {
      Sampler sampler(field, 2);
      World world({.isa = isa});
      for (int i = 0; i < 10; ++i) {
        for (const Kind kind : {Kind::turned_box, Kind::convex, Kind::concave}) {
          const Item item = sampler.item(kind);
          add(world, item.shape, body_of(item));
        }
        add(world, Circle{field.unit * static_cast<float>(i)}, {.position = sampler.point(4)});
      }
      EXPECT_GT(world.contacts().size(), 50U) << field.name;
      Hash hash;
      for (const Contact& one : world.contacts()) hash << one.point << one.normal << one.depth;
      return hash.value();
    };
    const std::uint64_t expected = hash_on(Isa::scalar);
    for (const Isa isa : supported_isas()) EXPECT_EQ(hash_on(isa), expected) << field.name;
  }
}

/// A ring of 3 to 32 vertices around the origin, from 1 to 4 across.
Polygon jagged_ring(Random& random) {
  const int vertices = random.pick({3, 5, 8, 13, 21, 32});
  const float least_radius = random.pick({0.5F, 1.5F, 2.0F});
  Polygon::Ring ring;
  for (int i = 0; i < vertices; ++i) {
    const Transform turn{.angle = 360 * static_cast<float>(i) / static_cast<float>(vertices)};
    ring.push_back(std::get<Point>(place(Point{{random.real(least_radius, 2), 0}}, turn)).at);
  }
  return Polygon(ring);
}

TEST(Contacts, SmallPolygonsGetAPointOnBothAndAPushThatPartsThem) {
  Random random(4);
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    const Shape a = jagged_ring(random);
    const Shape b = place(jagged_ring(random), {{6, 0}, random.real(0, 360), {-1, 1}});
    SCOPED_TRACE(describe(a) + describe(b));
    World world;
    add(world, a);
    const BodyId id = add(world, b, {.velocity = {-6, 0}});
    const float sunk = random.pick({0.001F, 0.02F, 0.3F, 1.0F});
    const Vec2 start{-6 * world.sweep(1)[0].t - sunk, 0};
    world.set_position(id, start);
    if (world.contacts().empty()) continue;
    const Contact contact = world.contacts()[0];
    std::vector<BodyId> at_point;
    world.query_shape(Circle{1e-5F, contact.point}, at_point);
    EXPECT_EQ(at_point.size(), 2U);
    // Going back the way it came would part them, and a shallow push is not much longer.
    if (sunk < 0.1F) {
      EXPECT_LE(contact.depth, 1.25F * sunk + 1e-5F);
    }
    world.set_position(id, {start.x + contact.normal.x * contact.depth,
                            start.y + contact.normal.y * contact.depth});
    for (const Contact& rest : world.contacts()) EXPECT_LT(rest.depth, 1e-5F);
  }
}

TEST(Contacts, ASmallShapeOnAVastOneIsMeasuredFinely) {
  const float depth = 0x1p-12F;
  const Polygon wedge({{0, -depth}, {1, 1}, {-1, 1}});
  const Polygon slab({{-1e6F, 0}, {1e6F, 0}, {0, -1e6F}});
  const Polygon arch({{-1e6F, 0}, {1e6F, 0}, {1e6F, -1e6F}, {0, -1e3F}});
  EXPECT_EQ(contact_of(slab, wedge).depth, depth);
  EXPECT_EQ(contact_of(arch, wedge).depth, depth);

  World world;
  add(world, Circle{1e6F}, {.position = {0, -1e6F}});
  add(world, Circle{1}, {.position = {0, 1 - depth}});
  EXPECT_EQ(world.contacts()[0].depth, depth);
}

TEST(Sweeps, ScaleWithTimeAndMoveNothing) {
  World world;
  const BodyId bullet = add(world, Circle{0.5F}, {.velocity = {32, 0}});
  add(world, Box{16.5F, -5, 16.75F, 5}, {.velocity = {-100, 0}, .is_static = true});
  EXPECT_TRUE(world.sweep(0.25F).empty());
  ASSERT_EQ(world.sweep(2).size(), 1U);
  EXPECT_EQ(world.sweep(2)[0].t, 0.25F);
  EXPECT_EQ(world.body(bullet).position, Vec2{});
}

TEST(Sweeps, AFastBoxHitsWhatLiesOnItsWay) {
  World world;
  add(world, Box{0, 0, 1, 1}, {.velocity = {10, 0}});
  add(world, Box{5, 0, 6, 1});
  add(world, Box{0, 1, 1, 2});
  const std::span<const Impact> impacts = world.sweep(1);
  ASSERT_EQ(impacts.size(), 2U);
  EXPECT_TRUE(impacts[0].b.index == 1 && impacts[0].t == 0.4F);
  EXPECT_TRUE(impacts[1].b.index == 2 && impacts[1].t == 0);
}

// The velocities of two discs of radius 2 after a short step.
std::vector<Vec2> bounce(const Body& a, const Body& b) {
  World world;
  const std::array ids{add(world, Circle{2}, a), add(world, Circle{2}, b)};
  world.step(0x1p-10F);
  return {world.body(ids[0]).velocity, world.body(ids[1]).velocity};
}

TEST(Step, BouncesOnlyBodiesThatApproach) {
  using Velocities = std::vector<Vec2>;
  EXPECT_EQ(bounce({.velocity = {-1, 0}}, {.position = {3, 0}, .velocity = {1, 0}}),
            (Velocities{{-1, 0}, {1, 0}}));
  EXPECT_EQ(bounce({.velocity = {4, 1}}, {.position = {4, 0}, .mass = 3}),
            (Velocities{{-2, 1}, {2, 0}}));
  EXPECT_EQ(bounce({.velocity = {4, 0}}, {.position = {4, 0}}), (Velocities{{0, 0}, {4, 0}}));
  EXPECT_EQ(bounce({.velocity = {4, 0}}, {.position = {4, 0}, .restitution = 0}),
            (Velocities{{2, 0}, {2, 0}}));
  EXPECT_EQ(
      bounce({.velocity = {4, 1}, .restitution = 0.5F}, {.position = {4, 0}, .is_static = true})[0],
      (Vec2{-2, 1}));
}

TEST(Step, MovesOnlyEnabledBodiesThatAreNotStatic) {
  World world;
  world.set_active_region(Box{50, 50, 60, 60});
  const BodyId free = add(world, Box{}, {.velocity = {2, -4}});
  const BodyId fixed =
      add(world, Circle{}, {.position = {0, 9}, .velocity = {1, 1}, .is_static = true});
  const BodyId off = add(world, Circle{}, {.velocity = {1, 1}, .enabled = false});
  world.step(0.5F);
  EXPECT_EQ(world.body(free).position, (Vec2{1, -2}));
  EXPECT_EQ(world.body(fixed).position, (Vec2{0, 9}));
  EXPECT_EQ(world.body(off).position, Vec2{});
}

TEST(Step, NothingSticks) {
  const std::vector<Shape> shapes{Circle{1}, Box{-1, -1, 1, 1}, Capsule{{-1, 0}, {1, 0}, 0.5F},
                                  Polygon({{-1, -1}, {1, -1}, {0, 1}}),
                                  Polygon({{-1, -1}, {1, -1}, {1, 1}, {0, 0}, {-1, 1}})};
  for (const Shape& a : shapes) {
    for (const Shape& b : shapes) {
      for (const Vec2 offset : {Vec2{}, Vec2{0.5F, 0.25F}}) {
        for (const bool is_static : {false, true}) {
          World world;
          add(world, a, {.is_static = is_static});
          add(world, b, {.position = offset});
          for (int frame = 0; frame < 60; ++frame) world.step(1.0F / 60);
          for (const Contact& contact : world.contacts()) {
            EXPECT_LT(contact.depth, 0.02F) << describe(a) << describe(b) << offset << is_static;
          }
        }
      }
    }
  }
}

// Walls that close off the diamond |x| + |y| < 20, each in its own way.
std::vector<std::vector<Item>> cages() {
  const Polygon::Ring inner{{20, 0}, {0, 20}, {-20, 0}, {0, -20}};
  const Polygon::Ring outer{{20.01F, 0}, {0, 20.01F}, {-20.01F, 0}, {0, -20.01F}};
  std::vector<std::vector<Item>> all{{{Chain{{{{20, 0}, {0, 20}, {-20, 0}, {0, -20}, {20, 0}}}}}},
                                     {{Polygon::from_parts({{outer, inner}})}},
                                     {},
                                     {}};
  for (std::size_t side = 0; side < 4; ++side) {
    all[2].push_back({Capsule{inner[side], inner[(side + 1) % 4], 0.01F}});
    all[3].push_back({Box{14.1F, -15, 14.14F, 15}, {.angle = 45 + 90 * static_cast<float>(side)}});
  }
  return all;
}

TEST(Step, FastCirclesNeverTunnel) {
  for (const std::vector<Item>& cage : cages()) {
    World world;
    for (const Item& wall : cage) {
      add(world, wall.shape, {.angle = wall.transform.angle, .is_static = true});
    }
    Random random(2);
    std::vector<BodyId> bullets;
    for (int i = 0; i < 45; ++i) {
      const float speed = random.pick({3.0F, 30.0F, 3000.0F});
      // Some fly straight into a corner. Those on layer 3 also push each other against the walls.
      bullets.push_back(add(
          world, Circle{random.pick({0.0F, 0.1F, 1.0F})},
          {.position = {random.real(-8, 8), i % 10 == 0 ? 0 : random.real(-8, 8)},
           .velocity = {random.real(-speed, speed), i % 10 == 0 ? 0 : random.real(-speed, speed)},
           .mass = random.pick({1.0F, 100.0F}),
           .restitution = random.pick({1.0F, 1.0F, 0.0F}),
           .layer = 2,
           .mask = i % 3 == 0 ? 1U : 3U}));
    }
    for (int frame = 0; frame < 20; ++frame) {
      world.step(1);
      for (const BodyId id : bullets) {
        const Vec2 at = world.body(id).position;
        ASSERT_LE(std::abs(at.x) + std::abs(at.y), 20.005F)
            << "body " << id.index << ", frame " << frame << ", " << describe(cage[0].shape);
      }
    }
  }
}

struct Totals {
  double energy = 0;
  double momentum_x = 0;
  double momentum_y = 0;
  /// The sum of the sizes of the momenta, against which their error is measured.
  double motion = 0;
};

Totals totals(const World& world, const std::vector<BodyId>& ids) {
  Totals sum;
  for (const BodyId id : ids) {
    const Body body = world.body(id);
    const double speed = std::hypot(double{body.velocity.x}, double{body.velocity.y});
    sum.energy += body.mass * speed * speed / 2;
    sum.momentum_x += double{body.mass} * body.velocity.x;
    sum.momentum_y += double{body.mass} * body.velocity.y;
    sum.motion += body.mass * speed;
  }
  return sum;
}

// Elastic bodies that all fly toward the middle.
std::vector<BodyId> add_gas(World& world) {
  const std::array shapes{world.add_shape(Circle{0.5F}), world.add_shape(Circle{1}),
                          world.add_shape(Capsule{{-1, 0}, {1, 0}, 0.4F}),
                          world.add_shape(Box{-0.5F, -0.5F, 0.5F, 0.5F})};
  Random random(3);
  std::vector<BodyId> ids;
  for (std::size_t i = 0; i < 200; ++i) {
    const Vec2 at{random.real(-25, 25), random.real(-25, 25)};
    ids.push_back(world.add_body(shapes[i % 4], {.position = at,
                                                 .angle = random.real(0, 360),
                                                 .velocity = {1 - at.x / 4, -at.y / 4},
                                                 .mass = random.real(0.5F, 8)}));
  }
  return ids;
}

// The tolerance that the manual states, for 1,000 steps.
constexpr double drift = 1e-4;

TEST(Step, ElasticBodiesKeepTheirEnergyAndMomentum) {
  World world;
  const std::vector<BodyId> ids = add_gas(world);
  const Totals before = totals(world, ids);
  const Vec2 first_velocity = world.body(ids[0]).velocity;
  for (int frame = 0; frame < 1000; ++frame) world.step(1.0F / 60);
  const Totals after = totals(world, ids);
  EXPECT_NE(world.body(ids[0]).velocity, first_velocity);
  EXPECT_NEAR(after.energy, before.energy, drift * before.energy);
  EXPECT_NEAR(after.momentum_x, before.momentum_x, drift * before.motion);
  EXPECT_NEAR(after.momentum_y, before.momentum_y, drift * before.motion);
}

TEST(Step, ElasticBodiesKeepTheirEnergyBetweenWalls) {
  World world;
  const std::vector<BodyId> ids = add_gas(world);
  for (const float angle : {10.0F, 100.0F, 190.0F, 280.0F}) {
    add(world, Box{32, -50, 50, 50}, {.angle = angle, .is_static = true});
  }
  const double before = totals(world, ids).energy;
  for (int frame = 0; frame < 1000; ++frame) world.step(1.0F / 30);
  EXPECT_NEAR(totals(world, ids).energy, before, drift * before);
  EXPECT_EQ(world.query_box({-40, -40, 40, 40}).size(), ids.size() + 4);
}

}  // namespace
}  // namespace graze::test
