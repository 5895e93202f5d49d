// Counts allocations and makes them fail, by replacing operator new.

#include <atomic>
#include <cstdlib>
#include <new>

#include "support/expect.hpp"
#include "support/layouts.hpp"
#include "support/worlds.hpp"

namespace {

std::atomic<long> allocations{0};
/// The allocation with this number fails.
std::atomic<long> doomed{-1};
std::atomic<std::size_t> bytes_asked{0};

void count_allocation(std::size_t bytes) {
  bytes_asked += bytes;
  if (allocations++ == doomed) throw std::bad_alloc();
}

void* unless_null(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

#if defined(_WIN32)
void* allocate_aligned(std::size_t bytes, std::size_t alignment) {
  return _aligned_malloc(bytes, alignment);
}
void free_aligned(void* memory) { _aligned_free(memory); }
#else
void* allocate_aligned(std::size_t bytes, std::size_t alignment) {
  void* memory = nullptr;
  return posix_memalign(&memory, std::max(alignment, sizeof(void*)), bytes) == 0 ? memory : nullptr;
}
void free_aligned(void* memory) { std::free(memory); }
#endif

}  // namespace

void* operator new(std::size_t bytes) {
  count_allocation(bytes);
  return unless_null(std::malloc(bytes == 0 ? 1 : bytes));
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  count_allocation(bytes);
  return unless_null(allocate_aligned(bytes == 0 ? 1 : bytes, static_cast<std::size_t>(alignment)));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { free_aligned(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { free_aligned(memory); }

namespace graze::test {
namespace {

template <class Work>
long allocations_of(Work work) {
  const long before = allocations;
  work();
  return allocations - before;
}

// Runs `work` with its nth allocation failing, and says whether it made that many.
template <class Work>
bool fails_at(long nth, Work work) {
  bool threw = false;
  doomed = allocations + nth;
  try {
    work();
  } catch (const std::bad_alloc&) {
    threw = true;
  }
  const bool reached = allocations > doomed.exchange(-1);
  EXPECT_EQ(threw, reached) << "allocation " << nth;
  return reached;
}

class Memory : public testing::TestWithParam<std::tuple<Method, int>> {
 protected:
  Options options{.method = std::get<0>(GetParam()), .threads = std::get<1>(GetParam())};
  std::size_t count = options.method == Method::naive ? 3000 : 30000;
};

// Labels: slow
TEST_P(Memory, ASteadyBroadphaseAllocatesNothing) {
  std::vector<Boxes> frames;
  for (std::uint64_t seed = 0; seed < 8; ++seed)
    frames.push_back(make_layout("uniform", count, seed));
  Broadphase broadphase(options);
  broadphase.set_static(make_layout("tiles", count / 4, 9).view());
  PairList pairs;
  const auto frame = [&](std::size_t i) {
    broadphase.find_pairs(frames[i].view(), pairs);
    pairs.sort();
  };
  EXPECT_GT(allocations_of([&] { frame(0), frame(1), frame(2), frame(3); }), 0);
  EXPECT_EQ(allocations_of([&] { frame(4), frame(5), frame(6), frame(7); }), 0);
}

// Labels: soak
TEST_P(Memory, ASteadyWorldAllocatesNothing) {
  World world(options);
  // Large shapes that lie deep in each other would make the steps take most of the time.
  const auto small = std::span(kinds).first(kinds.size() - 1);
  const std::vector<BodyId> ids = Crowd(count / 6, 1, small).add_to(world);
  std::vector<float> xs(ids.size());
  std::vector<float> ys(ids.size());
  world.get_positions(ids, xs, ys);
  std::vector<float> vxs(ids.size());
  std::vector<float> vys(ids.size());
  world.get_velocities(ids, vxs, vys);
  const auto two_frames = [&] {
    for (int i = 0; i < 2; ++i) {
      world.set_positions(ids, xs, ys);
      world.set_velocities(ids, vxs, vys);
      world.collide();
      world.contacts();
      world.sweep(0.01F);
      world.query_box({-30, -30, 30, 30});
      world.step(0.01F);
      world.events();
    }
  };
  // The first steps have no memory of a step before, and so differ from the rest.
  EXPECT_GT(allocations_of([&] { two_frames(), two_frames(); }), 0);
  EXPECT_EQ(allocations_of(two_frames), 0);
}

TEST(WorldMemory, SteadyChangesAndQueriesAllocateNothing) {
  const std::array simple{Kind::circle, Kind::box, Kind::capsule, Kind::convex};
  const Crowd crowd(4000, 2, simple);
  World world({.threads = 2});
  std::vector<BodyId> ids = crowd.add_to(world);
  const Boxes spots = make_layout("uniform", 2000, 3);
  const RayView rays{spots.min_x, spots.min_y, spots.min_y, spots.max_x};
  const std::vector<float> radii(spots.size(), 5);
  const Shape triangle = Polygon({{0, 0}, {90, 0}, {0, 90}});
  std::vector<CastHit> hits(spots.size());
  std::vector<CastHit> along;
  std::vector<Nearest> nearest(spots.size());
  std::vector<Match> matches;
  std::vector<BodyId> found;
  const auto ten_frames = [&] {
    for (int frame = 0; frame < 10; ++frame) {
      for (std::size_t i = 0; i < 40; ++i) {
        world.remove_body(ids[i]);
        ids[i] = world.add_body(crowd.shape_ids[i], crowd.bodies[i]);
        world.set_position(ids[i + 40], crowd.bodies[i + 40 + 40 * (frame % 2)].position);
      }
      world.events();
      world.collide();
      world.cast_rays(rays, hits);
      world.cast_ray_all({{-300, 0}, {300, 9}}, along);
      world.nearest_each(spots.min_x, spots.min_y, 9, nearest);
      world.query_circles({spots.min_x, spots.min_y, radii}, matches);
      world.query_shape(triangle, found);
    }
  };
  EXPECT_GT(allocations_of(ten_frames), 0);
  EXPECT_EQ(allocations_of(ten_frames), 0);
}

TEST(WorldMemory, SteadyBatchesAboutMovingCirclesAllocateNothing) {
  const Boxes spots = make_layout("uniform", 3000, 3);
  World world({.threads = 2});
  const ShapeId ball = world.add_shape(Circle{0.75F});
  std::vector<BodyId> ids(spots.size());
  for (BodyId& id : ids) id = world.add_body(ball);
  const std::vector<float> radii(spots.size(), 3);
  std::vector<Nearest> nearest(spots.size());
  std::vector<Match> matches;
  const auto two_frames = [&] {
    for (const std::vector<float>* xs : {&spots.min_x, &spots.max_x}) {
      world.set_positions(ids, *xs, spots.min_y);
      world.query_circles({*xs, spots.min_y, radii}, matches);
      world.nearest_each(spots.min_y, *xs, 9, nearest);
    }
  };
  EXPECT_GT(allocations_of(two_frames), 0);
  EXPECT_EQ(allocations_of(two_frames), 0);
}

TEST(WorldMemory, CirclesTakeAtMost200BytesEach) {
  constexpr std::size_t count = 100000;
  const Boxes spots = make_layout("uniform", count, 4);
  World world;
  const ShapeId ball = world.add_shape(Circle{0.75F});
  std::vector<BodyId> ids;
  ids.reserve(count);
  for (std::size_t i = 0; i < count; ++i) ids.push_back(world.add_body(ball));
  world.set_positions(ids, spots.min_x, spots.min_y);
  world.collide();
  // A few moves then make it index the bodies too.
  for (std::size_t frame = 0; frame < 4; ++frame) {
    world.set_position(ids[frame], {});
    world.collide();
  }
  EXPECT_LT(world.stats().tests, 100U);
  EXPECT_LE(world.stats().bytes, 200 * count);
}

TEST(WorldMemory, CirclesThatStepTakeAtMost400BytesEachOnceTheyAreApart) {
  constexpr std::size_t count = 60000;
  Random random(1);
  World world;
  const ShapeId ball = world.add_shape(Circle{0.75F});
  for (std::size_t i = 0; i < count; ++i) {
    world.add_body(ball, {.position = {random.real(0, 730), random.real(0, 730)},
                          .velocity = {random.real(-0.2F, 0.2F), random.real(-0.2F, 0.2F)}});
  }
  for (int frame = 0; frame < 10; ++frame) world.step(1);
  EXPECT_LE(world.stats().bytes, 400 * count);
}

// Labels: slow
TEST_P(Memory, ABroadphaseSurvivesEachFailedAllocation) {
  const Boxes statics = make_layout("tiles", 500, 1);
  const Boxes moving = make_layout("mixed_sizes", count / 2, 2).filtered(3);
  const Pairs right = right_pairs(statics, moving);
  for (long nth = 0;; ++nth) {
    Broadphase broadphase(options);
    PairList pairs;
    bool has_statics = false;
    const bool failed = fails_at(nth, [&] {
      broadphase.set_static(statics.view());
      has_statics = true;
      broadphase.find_pairs(moving.view(), pairs);
    });
    if (!has_statics) {
      broadphase.find_pairs(moving.view(), pairs);
      broadphase.set_static(statics.view());
    }
    broadphase.find_pairs(moving.view(), pairs);
    pairs.sort();
    ASSERT_TRUE(same_pairs({pairs.begin(), pairs.end()}, right)) << "allocation " << nth;
    if (!failed) break;
  }
}

INSTANTIATE_TEST_SUITE_P(Methods, Memory,
                         testing::Combine(testing::Values(Method::automatic, Method::naive,
                                                          Method::grid, Method::sweep,
                                                          Method::quadtree),
                                          testing::Values(1, 3)),
                         [](const auto& test) {
                           return std::string(name(std::get<0>(test.param))) +
                                  (std::get<1>(test.param) == 1 ? "" : "_on_threads");
                         });

// Fails every `stride`th allocation of a world's first frame in turn, then goes on with that world.
void expect_world_survives(const Crowd& crowd, const Options& options, long stride) {
  World untroubled(options);
  const std::vector<BodyId> ids = crowd.add_to(untroubled);
  const std::uint64_t right = play(untroubled, ids, 1);
  std::vector<BodyId> new_ids(ids.size());
  for (long nth = 0;; nth += stride) {
    World world(options);
    for (const Shape& shape : crowd.shapes) world.add_shape(shape);
    const auto add_bodies = [&] { world.add_bodies(crowd.shape_ids, crowd.bodies, new_ids); };
    const bool failed = fails_at(nth, [&] {
      add_bodies();
      world.contacts();
      world.sweep(1);
      world.query_point({});
      world.step(1);
    });
    if (!failed) break;
    if (world.body_count() == 0) add_bodies();
    ASSERT_EQ(play(world, ids, 1), right) << "allocation " << nth;
  }
}

// Labels: slow
TEST(WorldMemory, SurvivesEachFailedAllocation) { expect_world_survives(Crowd(60, 4), {}, 1); }

// Labels: soak
TEST(WorldMemory, SurvivesFailedAllocationsOnThreads) {
  const std::array simple{Kind::circle, Kind::box, Kind::capsule, Kind::convex};
  expect_world_survives(Crowd(9000, 5, simple), {.threads = 3}, 13);
}

// Labels: slow
TEST(WorldMemory, KeptPairsAndTreesSurviveEachFailedAllocation) {
  const std::array simple{Kind::circle, Kind::box};
  const Crowd crowd(1000, 6, simple);
  const auto edit = [&](World& world, const std::vector<BodyId>& ids, std::size_t round) {
    for (std::size_t i = 20 * round; i < 20 * round + 20; ++i) {
      world.set_body(ids[i],
                     {.position = {3.0F * (i % 9), 0}, .layer = i % 10 == 0 ? 1U << round : 1U});
    }
  };
  World untroubled;
  const std::vector<BodyId> ids = crowd.add_to(untroubled);
  for (std::size_t round = 0; round < 6; ++round) edit(untroubled, ids, round);
  const Pairs right = pairs_of(untroubled);
  for (long nth = 0;; ++nth) {
    World world;
    crowd.add_to(world);
    world.collide();
    const bool failed = fails_at(nth, [&] {
      for (std::size_t round = 0; round < 6; ++round) {
        edit(world, ids, round);
        world.events();
      }
    });
    if (!failed) break;
    for (std::size_t round = 0; round < 6; ++round) edit(world, ids, round);
    ASSERT_TRUE(same_pairs(pairs_of(world), right)) << "allocation " << nth;
  }
}

TEST(WorldMemory, AShapeOrBodyThatCannotBeAddedLeavesNoTrace) {
  const Shape shape = Sampler(fields[0], 6).shape(Kind::parts);
  for (long nth = 0;; ++nth) {
    World world;
    ShapeId added;
    if (!fails_at(nth, [&] { world.add_body(added = world.add_shape(shape)); })) break;
    ASSERT_EQ(world.add_shape(shape).index, added == ShapeId{} ? 0U : 1U);
    ASSERT_EQ(world.add_body({0}).index, 0U);
    world.add_body({0});
    ASSERT_EQ(pairs_of(world), (Pairs{{0, 1}})) << "allocation " << nth;
  }
}

TEST(WorldMemory, ASnapshotOrARestoreThatFailsChangesNothing) {
  const auto stored_level = [](std::uint64_t seed) {
    World world;
    const std::vector<BodyId> ids = Crowd(10 + 10 * seed, seed).add_to(world);
    world.attach(ids[seed], ids.back());
    world.set_body(ids[0], {.one_way = {0, 1}, .user = seed});
    world.step(0.125F);
    world.events();
    world.step(0.125F);
    return world.snapshot();
  };
  const Snapshot before = stored_level(1);
  const Snapshot after = stored_level(2);
  for (long nth = 0;; ++nth) {
    World world;
    world.restore(before);
    world.add_shape(Point{});
    World untroubled;
    untroubled.restore(before);
    untroubled.add_shape(Point{});
    // Giving memory back may fail without a throw, so this does not use `fails_at`.
    doomed = allocations + nth;
    try {
      static_cast<void>(world.snapshot());
      world.restore(after);
      doomed = -1;
      ASSERT_TRUE(world.snapshot().bytes() == after.bytes());
      ASSERT_GT(nth, 20);
      break;
    } catch (const std::bad_alloc&) {
      ASSERT_EQ(pairs_of(world), pairs_of(untroubled)) << "allocation " << nth;
      ASSERT_TRUE(world.snapshot().bytes() == untroubled.snapshot().bytes())
          << "allocation " << nth;
    }
  }
}

TEST(WorldMemory, ASnapshotAllocatesOnlyForWhatChanged) {
  const auto bytes_of_a_frame = [](int tiles) {
    World world;
    const ShapeId box = world.add_shape(Box{0, 0, 1, 1});
    for (int i = 0; i < tiles; ++i) {
      world.add_body(box, {.position = {2.0F * i, 0}, .is_static = i % (tiles / 100) != 0});
    }
    const Snapshot first = world.snapshot();
    world.restore(first);
    world.step(1);
    world.set_position({1, 1}, {0, 5});
    const std::size_t before = bytes_asked;
    static_cast<void>(world.snapshot());
    world.restore(first);
    return bytes_asked - before;
  };
  EXPECT_LT(bytes_of_a_frame(50000), bytes_of_a_frame(500) + 5000);
}

TEST(PolygonMemory, AnIndexThatCannotBeBuiltIsBuiltNextTime) {
  const std::vector<float> xs = make_layout("uniform", 2000, 7).min_x;
  const std::vector<float> ys = make_layout("uniform", 2000, 8).min_x;
  const auto fresh = [] { return std::get<Polygon>(Sampler(fields[0], 9).shape(Kind::large)); };
  std::vector<std::uint8_t> right(xs.size());
  points_in_polygon(fresh(), xs, ys, right);
  for (long nth = 0;; ++nth) {
    const Polygon polygon = fresh();
    std::vector<std::uint8_t> inside(xs.size());
    const auto test = [&] { points_in_polygon(polygon, xs, ys, inside); };
    if (!fails_at(nth, test)) break;
    test();
    ASSERT_EQ(inside, right) << "allocation " << nth;
    ASSERT_EQ(allocations_of(test), 0);
  }
}

// Labels: slow
TEST(GridMemory, HoldsAtMost96BytesAnObject) {
  constexpr std::size_t count = 100000;
  for (const std::string_view layout : layouts) {
    if (layout == "pile" || layout == "extremes") continue;  // These have 1e8 pairs and more.
    for (const float cell_size : {0.0F, 1e-3F}) {
      if (layout == "denormal" && cell_size != 0) continue;  // That would be one huge cell.
      Broadphase grid({.method = Method::grid, .cell_size = cell_size});
      PairList pairs;
      grid.find_pairs(make_layout(layout, count, 10).view(), pairs);
      EXPECT_LE(grid.stats().bytes, 96 * count) << layout << ", cell size " << cell_size;
    }
  }
}

TEST(GridMemory, StatsCountWhatIsAllocated) {
  const Boxes boxes = make_layout("uniform", 100000, 11);
  PairList pairs;
  Broadphase({.method = Method::grid}).find_pairs(boxes.view(), pairs);
  const std::size_t before = bytes_asked;
  Broadphase grid({.method = Method::grid});
  grid.find_pairs(boxes.view(), pairs);
  const std::size_t asked = bytes_asked - before;
  EXPECT_LE(grid.stats().bytes, asked);
  EXPECT_GE(grid.stats().bytes, asked * 3 / 4);
}

}  // namespace
}  // namespace graze::test
