// Snapshots, and their stored form.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <thread>

#include "support/expect.hpp"
#include "support/random_calls.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

using Bytes = std::vector<std::byte>;
using Words = std::vector<std::uint32_t>;

// The calls that made a World what it is, without those that a restore undid.
struct History {
  std::vector<std::uint64_t> seeds;
  std::vector<std::uint64_t> answers;

  void make_call(World& world, std::uint64_t seed) {
    seeds.push_back(seed);
    answers.push_back(make_random_call(world, seed));
  }
};

void expect_replay_agrees(const History& history, const World& world) {
  World replay;
  for (std::size_t i = 0; i < history.seeds.size(); ++i) {
    ASSERT_EQ(make_random_call(replay, history.seeds[i]), history.answers[i]) << "call " << i;
  }
  ASSERT_EQ(hash_bodies(world), hash_bodies(replay));
  ASSERT_TRUE(world.snapshot().bytes() == replay.snapshot().bytes());
}

class SnapshotModel : public testing::TestWithParam<std::uint64_t> {};

TEST_P(SnapshotModel, AnswersLikeAWorldThatReplayedTheCallsFromTheStart) {
  Random random(GetParam());
  // The Worlds take turns, so each is restored over whatever it was last left with.
  std::array worlds{World(), World({.isa = supported_isas().front(), .threads = 3}),
                    World({.method = Method::naive, .substeps = 2})};
  World* world = worlds.data();
  History history;
  std::vector<std::pair<Snapshot, History>> saves{{}};
  for (int round = 1; round <= 150; ++round) {
    SCOPED_TRACE("round " + std::to_string(round));
    for (int i = random.pick({0, 1, 3, 12}); i > 0; --i) history.make_call(*world, random.next());
    if (!random.one_in(4)) saves.emplace_back(world->snapshot(), history);
    if (random.one_in(2)) {
      const std::size_t back =
          random.below(std::min<std::size_t>(saves.size(), random.one_in(15) ? 99 : 3));
      if (random.one_in(3)) world = &worlds[random.below(worlds.size())];
      const auto [snapshot, past] = saves[saves.size() - 1 - back];
      world->restore(random.one_in(4) ? Snapshot::from_bytes(snapshot.bytes()) : snapshot);
      history = past;
    }
    if (round % 30 == 0) {
      ASSERT_NO_FATAL_FAILURE(expect_replay_agrees(history, *world));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, SnapshotModel, testing::Range<std::uint64_t>(0, 12));

// Labels: processor
TEST(Snapshots, ACrowdGoesOnAlikeOnEveryInstructionSetAndThreadCount) {
  const std::array simple{Kind::circle, Kind::box, Kind::capsule};
  World first;
  const std::vector<BodyId> ids = Crowd(5000, 3, simple).add_to(first);
  play(first, ids, 1);
  const Snapshot snapshot = first.snapshot();
  const std::uint64_t right = play(first, ids, 1);
  for (const Isa isa : supported_isas()) {
    World other({.isa = isa, .threads = 3});
    other.restore(snapshot);
    EXPECT_EQ(play(other, ids, 1), right) << name(isa);
    EXPECT_TRUE(other.snapshot().bytes() == first.snapshot().bytes()) << name(isa);
  }
}

TEST(Snapshots, APlatformThatMovedBeforeOneStillPushesAfterIt) {
  World world;
  const BodyId wall = add(world, Box{-1, -9, 0, 9}, {.is_kinematic = true});
  const BodyId hero = add(world, Box{0, 0, 2, 2}, {.position = {1, 0}});
  world.move_and_slide(hero, {});
  // The wall has gone right through the hero, so only its past says which way it pushes.
  world.set_position(wall, {5, 0});
  World other;
  other.restore(Snapshot::from_bytes(world.snapshot().bytes()));
  const Vec2 pushed = world.move_and_slide(hero, {}).position;
  EXPECT_NEAR(pushed.x, 5, 0.01);
  EXPECT_EQ(other.move_and_slide(hero, {}).position, pushed);
}

TEST(Snapshots, CollideGivesItsPairsInTheSameOrderAfterARestore) {
  World world;
  const std::vector<BodyId> ids = Crowd(400, 1).add_to(world);
  const auto in_order_given = [&] {
    const std::span<const Pair> pairs = world.collide().indices();
    return Pairs(pairs.begin(), pairs.end());
  };
  const Snapshot snapshot = world.snapshot();
  const Pairs before = in_order_given();
  ASSERT_GT(before.size(), 10U);
  world.remove_body(ids[before[0].a]);
  world.collide();
  world.restore(snapshot);
  EXPECT_EQ(in_order_given(), before);
}

TEST(Snapshots, ARestoreLeavesTheBodiesThatDidNotChangeIndexed) {
  World world;
  const ShapeId box = world.add_shape(Box{0, 0, 1, 1});
  for (int i = 0; i < 5000; ++i) world.add_body(box, {.position = {1.0F * i, 0}});
  const Shape* const geometry = &world.geometry(box);
  const Snapshot snapshot = world.snapshot();
  for (int frame = 0; frame < 4; ++frame) {
    world.set_position({9, 1}, {0, 9});
    EXPECT_EQ(world.collide().size(), 4997U);
    world.restore(snapshot);
    EXPECT_EQ(world.collide().size(), 4999U);
  }
  EXPECT_LT(world.stats().tests, 200U);
  EXPECT_EQ(&world.geometry(box), geometry);
}

TEST(Snapshots, OneIdMayNameAnotherShapeInEachOfTwo) {
  World world;
  const Snapshot empty = world.snapshot();
  add(world, Circle{1}, {.is_static = true});
  const Snapshot small = world.snapshot();
  world.restore(empty);
  add(world, Box{-5, -5, 5, 5}, {.is_static = true});
  EXPECT_EQ(world.query_point({4, 4}).size(), 1U);
  world.restore(small);
  EXPECT_EQ(world.query_point({4, 4}).size(), 0U);
  EXPECT_EQ(world.query_point({0.5F, 0}).size(), 1U);
}

// Labels: threads
TEST(Snapshots, SeveralThreadsMayTakeThemAtOnce) {
  World world;
  Crowd(200, 2).add_to(world);
  Snapshot theirs;
  std::thread other([&] { theirs = world.snapshot(); });
  EXPECT_GT(world.stats().bytes, 0U);
  const Snapshot mine = world.snapshot();
  other.join();
  EXPECT_TRUE(mine.bytes() == theirs.bytes());
}

// What follows builds bytes as the manual describes them, with none of the library's code.

std::uint32_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }

Bytes stored(const Words& contents, std::uint32_t version = 1) {
  Bytes bytes;
  const auto append = [&](std::uint32_t word) {
    for (int i = 0; i < 4; ++i) bytes.push_back(static_cast<std::byte>(word >> 8 * i & 255U));
  };
  for (const char letter : std::string("grazesnp")) bytes.push_back(static_cast<std::byte>(letter));
  for (const std::uint32_t word :
       {version, static_cast<std::uint32_t>(24 + 4 * contents.size()), 0U})
    append(word);
  for (const std::uint32_t word : contents) append(word);
  std::uint32_t crc = UINT32_MAX;
  for (const std::byte byte : bytes) {
    crc ^= std::to_integer<std::uint32_t>(byte);
    for (int i = 0; i < 8; ++i) crc = crc % 2 == 1 ? crc / 2 ^ 0xEDB88320U : crc / 2;
  }
  append(~crc);
  return bytes;
}

const std::uint32_t one = bits(1);
// clang-format off
const Words ball_with_a_child{
    4, 0, 0, 0,                                // settings
    1, 0, 2, 1, bits(2), 0, 0,                 // a circle
    2,                                         // the bodies, from word 12 and from word 31
    1, 35, 0, UINT32_MAX, bits(5), 0, 0, one, one, bits(3), 0, one, one, 1, UINT32_MAX, 0, 0, 7, 1,
    1, 43, 0, 0,          0, bits(4), 0, one, one, 0, 0,       one, one, 1, UINT32_MAX, 0, 0, 0, 0,
    0, 0, 0, 0, 4096, 0, 0, 0,                 // events, from word 50
    0, 0, 0, 0, 0, 0,                          // the last step, from word 58
    0, 0, 0, 0, 0, 0, 0, 0};                   // moves
// clang-format on

TEST(SnapshotBytes, AreAsTheManualSays) {
  World world;
  const BodyId ball =
      add(world, Circle{2}, {.position = {5, 0}, .velocity = {3, 0}, .user = 0x100000007});
  const BodyId child = world.add_body(world.shape(ball), {.is_sensor = true});
  world.attach(child, ball, {.position = {0, 4}});
  EXPECT_EQ(world.snapshot().bytes(), stored(ball_with_a_child));

  World loaded;
  loaded.restore(Snapshot::from_bytes(stored(ball_with_a_child)));
  EXPECT_EQ(loaded.body(child).position, (Vec2{5, 4}));
  EXPECT_EQ(hash_bodies(loaded), hash_bodies(world));
  EXPECT_EQ(Snapshot().bytes(), World().snapshot().bytes());
}

testing::AssertionResult is_refused(const Bytes& bytes, const std::string& word) {
  return refused([&] { static_cast<void>(Snapshot::from_bytes(bytes)); }, word);
}

TEST(SnapshotBytes, ThatAreCutOrChangedAnywhereAreRefused) {
  const Bytes whole = stored(ball_with_a_child);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    EXPECT_TRUE(is_refused({whole.data(), whole.data() + i}, "cut short")) << i;
    Bytes changed = whole;
    changed[i] ^= std::byte{16};
    EXPECT_TRUE(is_refused(changed, i < 20 ? "snapshot" : "checksum")) << i;
  }
  Bytes longer = whole;
  longer.resize(1000);
  EXPECT_TRUE(is_refused(longer, "too long"));
  EXPECT_TRUE(is_refused(Bytes(100), "not a snapshot"));
  EXPECT_TRUE(is_refused(stored(ball_with_a_child, 2), "version 2"));
}

TEST(SnapshotBytes, ThatNoWorldCouldHaveWrittenAreRefusedDespiteTheirChecksum) {
  struct Fault {
    std::size_t word;
    std::uint32_t value;
    const char* error;
  };
  for (const auto [word, value, error] :
       std::initializer_list<Fault>{{0, 0, "substeps"},
                                    {4, UINT32_MAX, "4294967295 items"},
                                    {6, 7, "unknown kind"},
                                    {8, bits(-1), "shape 0"},
                                    {11, 1000, "1000 items"},
                                    {12, 0, "generation"},
                                    {14, 1, "shape does not exist"},
                                    {15, 1, "damaged"},
                                    {16, bits(NAN), "body 0, position.x"},
                                    {23, 0, "mass"},
                                    {34, 1, "cycle"},
                                    {34, 2, "parent does not exist"},
                                    {38, bits(2), "two scales"},
                                    {58, bits(-1), "dt"}}) {
    Words words = ball_with_a_child;
    words[word] = value;
    EXPECT_TRUE(is_refused(stored(words), error)) << word;
  }
}

}  // namespace
}  // namespace graze::test
