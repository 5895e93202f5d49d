// Long seeded runs of every kind of shape in a closed room.

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <utility>

#include "support/rooms.hpp"
#include "world/step/support.hpp"

namespace graze::test {
namespace {

/// The tolerance that the manual states for these rooms, whose coordinates stay below 1,024.
constexpr float room_tolerance = 0.002F;

/// A room with one body of each shape. They meet each other only if they are `sociable`.
struct Room {
  Room(const Lattice& on, Build build, bool sociable, std::uint64_t order = 1,
       const Options& options = {})
      : lattice(on), shapes(roamers(on)), world(options) {
    Random random(5);
    for (const Shape& shape : shapes) {
      ids.push_back(add(world, shape,
                        {.position = free_spot(lattice, random),
                         .velocity = lattice.draw(random, 0.5F),
                         .layer = 2,
                         .mask = sociable ? 3U : 1U}));
    }
    add_room(world, lattice, build, order);
  }

  [[nodiscard]] testing::AssertionResult holds_all() const {
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const Vec2 at = world.body(ids[i]).position;
      if (!is_in_room(lattice, at, 1e-5F)) {
        return testing::AssertionFailure() << describe(shapes[i]) << " is at " << at;
      }
    }
    return testing::AssertionSuccess();
  }

  /// Every so often a body is thrown, or walks, somewhere new.
  void throw_one(Random& random) {
    const BodyId id = ids[random.below(ids.size())];
    Body body = world.body(id);
    body.velocity = lattice.draw(random, random.pick({0.2F, 0.2F, 1.0F, 1.0F, 30.0F}));
    body.restitution = random.pick({1.0F, 1.0F, 0.5F, 0.0F});
    world.set_body(id, body);
  }

  /// With a new body, of which steps and moves remember nothing.
  void replace(std::size_t k, const Body& body) {
    const ShapeId shape = world.shape(ids[k]);
    world.remove_body(ids[k]);
    ids[k] = world.add_body(shape, body);
  }

  [[nodiscard]] std::uint64_t hash() const {
    Hash hash;
    for (const BodyId id : ids) hash << world.body(id).position << world.body(id).velocity;
    return hash.value();
  }

  Lattice lattice;
  std::vector<Shape> shapes;
  World world;
  std::vector<BodyId> ids;
};

constexpr std::array builds{Build::tiles, Build::parts, Build::merged, Build::thin_walls};

std::string describe_room(const Lattice& lattice, Build build) {
  return std::string(lattice.name) + ", build " + std::to_string(static_cast<int>(build));
}

/// Elastic bodies must keep their speed and use it. The box that fills a cell can be wedged in a
/// gap, and then keeps only its speed along that.
void expect_none_escapes_or_freezes(const Lattice& lattice, Build build, int steps) {
  SCOPED_TRACE(describe_room(lattice, build));
  constexpr int watch = 100;
  Room room(lattice, build, false);
  Random random(6);
  for (int step = 0; step < steps; step += watch) {
    std::vector<Body> starts;
    for (const BodyId id : room.ids) {
      room.world.set_velocity(id, lattice.draw(random, random.one_in(200) ? 20 : 0.2F));
      starts.push_back(room.world.body(id));
    }
    std::vector<float> furthest(starts.size());
    for (int i = 0; i < watch; ++i) {
      room.world.step(1);
      for (std::size_t k = 0; i % 7 == 0 && k < starts.size(); ++k) {
        const Vec2 at = room.world.body(room.ids[k]).position;
        furthest[k] = std::max(furthest[k], distance_between(at, starts[k].position));
      }
    }
    ASSERT_TRUE(room.holds_all()) << "step " << step;
    ASSERT_LE(deepest_overlap(room.world), room_tolerance) << "step " << step;
    for (std::size_t k = 0; k < starts.size(); ++k) {
      const float speed = distance_between(starts[k].velocity, {});
      const float speed_now = distance_between(room.world.body(room.ids[k]).velocity, {});
      const bool can_wedge = k == 3;
      SCOPED_TRACE(testing::Message() << "shape " << k << " from " << starts[k].position << " at "
                                      << starts[k].velocity);
      ASSERT_TRUE(can_wedge || std::abs(speed_now - speed) <= speed * 1e-4F) << speed_now;
      ASSERT_GE(furthest[k], std::min(speed_now, 1.0F) / 2);
    }
  }
}

TEST(Rooms, HoldEveryShape) {
  for (const Lattice& lattice : lattices) {
    for (const Build build : builds) expect_none_escapes_or_freezes(lattice, build, 300);
  }
}

// Labels: soak
TEST(Rooms, HoldEveryShapeForAHundredThousandSteps) {
  for (const Lattice& lattice : lattices) {
    for (const Build build : {Build::tiles, Build::merged, Build::thin_walls}) {
      expect_none_escapes_or_freezes(lattice, build, 100'000);
    }
  }
}

void expect_crowd_is_held(int steps) {
  for (const Lattice& lattice : lattices) {
    for (const Build build : builds) {
      SCOPED_TRACE(describe_room(lattice, build));
      Room room(lattice, build, true);
      Random random(7);
      bool was_deep = false;
      for (int step = 0; step < steps; ++step) {
        if (step % 5 == 0) room.throw_one(random);
        for (const BodyId id : room.ids) {
          const Vec2 velocity = room.world.body(id).velocity;
          room.world.set_velocity(id, {velocity.x * 0.75F, velocity.y * 0.75F - 1});
        }
        room.world.step(1);
        ASSERT_TRUE(room.holds_all()) << "step " << step;
        if (step > 20 && step % 4 == 0) {
          const Overlaps deepest = deepest_overlaps(room.world);
          ASSERT_LE(deepest.with_statics, room_tolerance) << "step " << step;
          // A thrown body may knock another deep into a third, but that must not last.
          const bool is_deep = deepest.among_movers > lattice.cell / 2;
          ASSERT_FALSE(std::exchange(was_deep, is_deep) && is_deep) << "step " << step;
        }
      }
    }
  }
}

TEST(Rooms, HoldACrowdThatFalls) { expect_crowd_is_held(40); }
// Labels: soak
TEST(Rooms, HoldACrowdThatFallsForAThousandSteps) { expect_crowd_is_held(1000); }

bool has_vertex(const Shape& shape, Vec2 point) {
  const auto* polygon = std::get_if<Polygon>(&shape);
  if (polygon == nullptr) return false;
  for (const Polygon::Part& part : polygon->parts()) {
    for (const Polygon::Ring& ring : part) {
      if (std::find(ring.begin(), ring.end(), point) != ring.end()) return true;
    }
  }
  return false;
}

/// Where a corner of a body lands exactly on one of the room, a side of either is a right normal.
bool meets_corner_to_corner(Room& merged, const Body& start, BodyId id) {
  const std::span<const Hit> hits = merged.world.hits();
  const auto first =
      std::find_if(hits.begin(), hits.end(), [&](const Hit& hit) { return hit.a == id; });
  if (first == hits.end()) return false;
  const Vec2 on_body{first->point.x - std::round(start.position.x + start.velocity.x * first->t),
                     first->point.y - std::round(start.position.y + start.velocity.y * first->t)};
  return has_vertex(merged.shapes[id.index], on_body) &&
         has_vertex(merged.world.geometry_of(first->b), first->point);
}

/// Bouncing magnifies any difference, so each step starts both rooms from the same state.
void expect_same_motion(int steps) {
  for (const Lattice& lattice : lattices) {
    for (const Build build : {Build::tiles, Build::parts}) {
      SCOPED_TRACE(describe_room(lattice, build));
      Room seamed(lattice, build, false);
      Room merged(lattice, Build::merged, false);
      Random random(8);
      const MoveOptions options{.snap = lattice.cell / 4};
      for (int step = 0; step < steps; ++step) {
        std::vector<Body> starts;
        for (std::size_t k = 0; k < merged.ids.size(); ++k) {
          Body body = merged.world.body(merged.ids[k]);
          if (lattice.is_whole) body.velocity = lattice.draw(random, 0.5F);
          if (random.one_in(20)) body.velocity = lattice.draw(random, 1);
          if (random.one_in(20)) body.position = free_spot(lattice, random);
          body.restitution = random.pick({0.0F, 1.0F});
          for (Room* room : {&seamed, &merged}) room->replace(k, body);
          starts.push_back(body);
        }
        const bool walks = step % 2 == 0;
        if (!walks) seamed.world.step(1);
        if (!walks) merged.world.step(1);
        for (std::size_t k = 0; k < starts.size(); ++k) {
          const BodyId id = merged.ids[k];
          const Vec2 motion{starts[k].velocity.x, starts[k].velocity.y - 4};
          bool same_floor = true;
          if (walks) {
            same_floor = seamed.world.move_and_slide(id, motion, options).on_floor ==
                         merged.world.move_and_slide(id, motion, options).on_floor;
          }
          if (!walks && meets_corner_to_corner(merged, starts[k], id)) continue;
          const Body one = seamed.world.body(id);
          const Body other = merged.world.body(id);
          const float difference = std::max(distance_between(one.position, other.position),
                                            distance_between(one.velocity, other.velocity));
          ASSERT_TRUE(same_floor && difference <= 10 * room_tolerance)
              << std::setprecision(9) << "step " << step << ": shape " << k << " from "
              << starts[k].position << " at " << starts[k].velocity << ", restitution "
              << starts[k].restitution << " ends at " << one.position << " and " << other.position
              << one.velocity << other.velocity;
        }
      }
    }
  }
}

TEST(Rooms, OfTilesAndOfOnePolygonMoveThingsAlike) { expect_same_motion(100); }
// Labels: soak
TEST(Rooms, OfTilesAndOfOnePolygonMoveThingsAlikeForAThousandSteps) { expect_same_motion(1000); }

std::uint64_t play_room(const Lattice& lattice, std::uint64_t order, const Options& options) {
  Room room(lattice, Build::tiles, true, order, options);
  Random random(9);
  for (int step = 0; step < 60; ++step) {
    room.throw_one(random);
    room.world.step(1);
    const BodyId walker = room.ids[random.below(room.ids.size())];
    room.world.move_and_slide(walker, lattice.draw(random, 2), {.snap = 2});
  }
  return room.hash();
}

TEST(Rooms, GiveTheSameBitsWhateverTheOrderOfTheTilesOrTheMachine) {
  for (const Lattice& lattice : lattices) {
    const std::uint64_t right = play_room(lattice, 1, {});
    std::uint64_t order = 2;
    for (const Isa isa : supported_isas()) {
      EXPECT_EQ(play_room(lattice, order++, {.isa = isa, .threads = 3}), right) << lattice.name;
    }
  }
}

// Labels: soak
TEST(Rooms, HoldEveryShapeThatWalksAThousandTimes) {
  for (const Lattice& lattice : lattices) {
    for (const Build build : builds) {
      SCOPED_TRACE(describe_room(lattice, build));
      Room room(lattice, build, true);
      Random random(10);
      for (const BodyId id : room.ids) room.world.move_and_slide(id, {});
      for (int round = 0; round < 1000; ++round) {
        for (const BodyId id : room.ids) {
          const Vec2 motion = lattice.draw(random, random.pick({0.1F, 0.5F, 2.0F, 50.0F}));
          room.world.move_and_slide(id, {motion.x, motion.y - 2}, {.snap = 3});
        }
        ASSERT_TRUE(room.holds_all()) << "round " << round;
        ASSERT_LE(deepest_overlap(room.world), room_tolerance) << "round " << round;
      }
    }
  }
}

}  // namespace
}  // namespace graze::test
