#if defined(__linux__)
#include <sys/resource.h>
#endif

#include <algorithm>
#include <csignal>
#include <optional>
#include <random>
#include <thread>

#include "io/calls/support.hpp"

namespace graze::io::test {
namespace {

using Names = std::vector<std::string_view>;

/// Bodies press on each other, while characters ride a platform and the game rolls back.
class BusyGame {
 public:
  BusyGame() {
    const std::array shapes{world.add_shape(Circle{0.5F}),
                            world.add_shape(Box{-0.4F, -0.4F, 0.4F, 0.4F}),
                            world.add_shape(Capsule{{0, -0.2F}, {0, 0.2F}, 0.3F})};
    platform_ = world.add_body(world.add_shape(Box{-20, -1, 20, 0}), {.is_kinematic = true});
    for (std::size_t i = 0; i < 200; ++i) {
      crowd_.push_back(world.add_body(shapes[i % 3], {.position = place(), .mask = 1}));
    }
    for (BodyId& id : walkers_) {
      id = world.add_body(shapes[2], {.position = {place().x, 0.6F}, .layer = 2, .mask = 1});
    }
  }

  void play_frame() {
    saved_[frame_ % saved_.size()] = world.snapshot();
    if (++frame_ % 7 == 0) world.restore(saved_[frame_ % saved_.size()]);
    world.set_velocity(platform_, {1, 0.5F});
    for (const BodyId id : crowd_) {
      const Vec2 at = world.body(id).position;
      world.set_velocity(id, {-at.x, 8 - at.y});
      static_cast<void>(world.cast_ray({at, place()}, {.ignore = id}));
    }
    world.step(1.0F / 30);
    world.move_each(walkers_, std::array{0.1F, -0.1F}, std::array{-0.2F, -0.2F}, moves_);
    world.hits();
    world.events();
    world.contacts();
    world.collide();
    // The list that it fills is also the one that it reads.
    world.query_shape(Circle{4, place()}, struck_, {.also_ignore = struck_});
  }

  World world;

 private:
  Vec2 place() {
    std::uniform_real_distribution<float> across(-8, 8);
    return {across(random_), 10 + across(random_)};
  }

  std::mt19937 random_{5};
  BodyId platform_;
  std::vector<BodyId> crowd_, struck_;
  std::array<BodyId, 2> walkers_{};
  std::array<Move, 2> moves_{};
  std::array<Snapshot, 3> saved_{};
  std::size_t frame_ = 0;
};

BodyId add_ball(World& world, float x = 0) {
  return world.add_body(world.add_shape(Circle{1}), {.position = {x, 0}});
}

TEST(CallRecorder, ReplaysEveryKindOfCall) {
  const ScratchFile file;
  World world;
  Recorder recorder(file.path);
  play_every_call(world, recorder);
  const Replayed replayed = replay(file.bytes());
  EXPECT_EQ(std::set(replayed.calls.begin(), replayed.calls.end()).size(), call_kinds);
  EXPECT_EQ(replayed.wrong, Names{});
  EXPECT_EQ(replayed.frames, 4U);
  EXPECT_EQ(replayed.throwing, 1U);
  EXPECT_EQ(replayed.state, world.snapshot().bytes());
  EXPECT_EQ(replayed.warnings, Warnings{});
}

TEST(CallRecorder, BeginsInTheMiddleOfAGameAndChangesNothing) {
  const ScratchFile file;
  BusyGame game, unrecorded;
  Recorder recorder(file.path);
  for (int frame = 0; frame < 16; ++frame) {
    game.play_frame();
    unrecorded.play_frame();
    if (frame >= 5) recorder.record(game.world);
  }
  const std::vector<std::byte> state = unrecorded.world.snapshot().bytes();
  EXPECT_EQ(game.world.snapshot().bytes(), state);
  for (const Isa isa : {Isa::best, Isa::scalar}) {
    const Replayed replayed = replay(file.bytes(), {.isa = isa});
    EXPECT_EQ(replayed.frames, 10U);
    EXPECT_EQ(replayed.wrong, Names{});
    EXPECT_EQ(replayed.state, state);
  }
}

TEST(CallRecorder, ACallWithinACallIsNotRecordedTwice) {
  const ScratchFile file;
  World world;
  const BodyId ball = add_ball(world);
  Recorder recorder(file.path);
  recorder.record(world);
  world.set_shape(ball, world.shape(ball));
  world.restore(world.snapshot());
  recorder.record(world);
  EXPECT_EQ(replay(file.bytes()).calls, (Names{"set_shape", "snapshot", "restore"}));
}

TEST(CallRecorder, DoesNotMakeCollideSortItsPairs) {
  const ScratchFile file;
  World world;
  Recorder recorder(file.path);
  recorder.record(world);
  EXPECT_FALSE(detail::Tap::sorts_pairs(world));
}

TEST(CallRecorder, HoldsNoMoreSnapshotsThanTheGame) {
  const ScratchFile file;
  World world;
  Recorder recorder(file.path);
  recorder.record(world);
  std::array<Snapshot, 4> ring;
  for (std::size_t i = 0; i < 100; ++i) ring[i % ring.size()] = world.snapshot();
  recorder.record(world);
  Warnings warnings;
  const CallFile calls(file.bytes(), "", warnings);
  CallPlayer player(calls);
  ASSERT_TRUE(player.next());
  ASSERT_EQ(player.calls().size(), 100U);
  for (const RecordedCall& call : player.calls()) EXPECT_LE(call.answer, ring.size());
}

TEST(CallRecorder, ACallThatThrowsThrowsAgain) {
  const ScratchFile file;
  World world({.max_pairs = 1});
  const BodyId ball = add_ball(world);
  Recorder recorder(file.path);
  recorder.record(world);
  std::vector<float> long_output(5000);
  EXPECT_THROW(world.step(NAN), Error);
  EXPECT_THROW(world.add_shape(Circle{-1}), Error);
  EXPECT_THROW(world.get_positions({&ball, 1}, long_output, long_output), Error);
  add_ball(world);
  add_ball(world);
  EXPECT_THROW(world.collide(), Error);
  recorder.record(world);
  const Replayed replayed = replay(file.bytes());
  EXPECT_EQ(replayed.throwing, 4U);
  EXPECT_EQ(replayed.wrong, Names{});
}

// Labels: threads
TEST(CallRecorder, TakesConstCallsFromSeveralThreads) {
  const ScratchFile file;
  BusyGame game;
  Recorder recorder(file.path);
  recorder.record(game.world);
  const World& world = game.world;
  std::vector<std::thread> threads;
  threads.reserve(3);
  for (const float x : {-3.0F, 0.0F, 3.0F}) {
    threads.emplace_back([&world, x] {
      for (int i = 0; i < 4000; ++i) {
        static_cast<void>(world.cast_ray({{x, 30}, {0.001F * static_cast<float>(i), 0}}));
      }
      static_cast<void>(world.snapshot());
    });
  }
  static_cast<void>(world.nearest({}, 9));
  for (std::thread& thread : threads) thread.join();
  recorder.record(world);
  const Replayed replayed = replay(file.bytes());
  EXPECT_EQ(replayed.calls.size(), 3 * 4001U + 1);
  EXPECT_EQ(replayed.wrong, Names{});
  EXPECT_TRUE(replayed.has_several_threads);
}

TEST(CallRecorder, ALongFrameGoesToTheFileAsItIsMade) {
  const ScratchFile file;
  World world;
  const BodyId ball = add_ball(world);
  Recorder recorder(file.path);
  recorder.record(world);
  recorder.record(world);
  for (int i = 0; i < 50'000; ++i) world.set_position(ball, {static_cast<float>(i), 0});
  const std::vector<BodyId> ids(40'000, ball);
  const std::vector<float> speeds(ids.size(), 2);
  world.set_velocities(ids, speeds, speeds);
  EXPECT_GT(file.bytes().size(), 1'600'000U);

  // This is what a crash would leave.
  const Replayed cut = replay(file.bytes());
  EXPECT_EQ(cut.frames, 1U);
  EXPECT_EQ(cut.calls, Names{});
  EXPECT_EQ(cut.warnings.size(), 1U);

  recorder.record(world);
  const Replayed whole = replay(file.bytes());
  EXPECT_EQ(whole.calls.size(), 50'001U);
  EXPECT_EQ(whole.state, world.snapshot().bytes());
  EXPECT_FALSE(whole.has_several_threads);
}

TEST(CallRecorder, TheWorldMayMoveAndGoFirst) {
  const ScratchFile file;
  {
    Recorder first(file.path);
    std::optional<World> world(std::in_place);
    first.record(*world);
    Recorder recorder = std::move(first);
    World moved = std::move(*world);
    world.reset();
    add_ball(moved);
    recorder.record(moved);
    moved.step(1);
  }
  const Replayed replayed = replay(file.bytes());
  EXPECT_EQ(replayed.calls, (Names{"add_shape", "add_bodies", "step"}));
  EXPECT_EQ(replayed.frames, 1U);
  EXPECT_EQ(replayed.warnings, Warnings{});
}

TEST(CallRecorder, TheRecorderMayGoFirstAndAnotherFollow) {
  const ScratchFile file, other;
  World world;
  {
    Recorder recorder(file.path);
    recorder.record(world);
    Recorder second(other.path);
    EXPECT_THROW(second.record(world), Error);
  }
  const std::string bytes = file.bytes();
  const BodyId ball = add_ball(world, 5);
  EXPECT_EQ(detail::Tap::of(world), nullptr);
  EXPECT_EQ(world.body(ball).position.x, 5);
  EXPECT_EQ(file.bytes(), bytes);

  Recorder next(other.path);
  next.record(world);
  world.collide();
  next.record(world);
  EXPECT_EQ(replay(other.bytes()).calls, Names{"collide"});
}

TEST(CallRecorder, FollowsAGameToItsNextWorld) {
  const ScratchFile file;
  World first, second;
  add_ball(second, 7);
  Recorder recorder(file.path);
  recorder.record(first);
  first.step(1);
  recorder.record(second);
  first.collide();
  second.query_point({7, 0});
  second = World();
  const BodyId ball = add_ball(second, 9);
  recorder.record(second);
  static_cast<void>(second.body(ball));
  recorder.record(second);
  const Replayed replayed = replay(file.bytes());
  EXPECT_EQ(replayed.calls, (Names{"step", "query_point", "body"}));
  EXPECT_EQ(replayed.wrong, Names{});
  EXPECT_EQ(replayed.frames, 3U);
}

TEST(CallRecorder, ANameThatEndsInCsvGetsPositions) {
  for (const char* ending : {".csv", ".CSV", ".txt"}) {
    const ScratchFile file(ending);
    const Recorder recorder(file.path);
    EXPECT_TRUE(file.bytes().starts_with("frame,id,")) << ending;
  }
}

TEST(CallRecorder, SaysWhenItCannotWrite) {
  EXPECT_THROW(Recorder(testing::TempDir() + "graze-no-such-folder/game.graze"), Error);
}

#if defined(__linux__)
TEST(CallRecorder, AFullDiskStopsTheRecordingAndNotTheGame) {
  const ScratchFile file;
  World world;
  const BodyId ball = add_ball(world);
  Recorder recorder(file.path);
  recorder.record(world);
  recorder.record(world);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{10'000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  for (int i = 0; i < 20'000; ++i) world.set_position(ball, {static_cast<float>(i), 0});
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(world.body(ball).position.x, 19'999);
  EXPECT_THROW(recorder.record(world), Error);
  EXPECT_FALSE(recorder.record(world));
  EXPECT_EQ(replay(file.bytes()).frames, 1U);
}
#endif

}  // namespace
}  // namespace graze::io::test
