// graze run and graze draw on a recording of calls.

#include <string>

#include "bench/support.hpp"
#include "graze/graze.hpp"
#include "graze/io.hpp"
#include "io/calls/resealed.hpp"

namespace graze::bench::test {
namespace {

class RecordedGame : public InFolder {
 protected:
  /// Frame 3 is most of the file.
  RecordedGame() {
    World world;
    world.add_body(world.add_shape(Box{-50, -1, 50, 0}), {.is_static = true});
    const ShapeId ball = world.add_shape(Circle{1});
    const BodyId hero = world.add_body(ball, {.position = {0, 1}});
    io::Recorder recorder(folder / "game.graze");
    recorder.record(world);
    for (int frame = 0; frame < 6; ++frame) {
      world.move_and_slide(hero, {1, -1});
      if (frame == 2) world.add_body(ball, {.position = {-9, 5}, .layer = 4});
      for (int i = 0; frame == 3 && i < 20'000; ++i)
        static_cast<void>(world.cast_ray({{9, 9}, {9, -9}}));
      static_cast<void>(world.body(hero));
      recorder.record(world);
    }
  }
};

TEST_F(RecordedGame, IsCheckedAndSplitByCall) {
  const std::string out = graze("run game.graze --counts 1x,3x --repetitions 2 --methods auto");
  EXPECT_TRUE(has(out, "game.graze (6 frames, 3 bodies"));
  EXPECT_TRUE(has(out, "calls checked, and each answers as it did in the game"));
  for (const char* part : {"The worst frames", "Not run", "A guess", "Budget"})
    EXPECT_TRUE(has(out, part));
  const std::string table = read("results/latest/replay.csv");
  EXPECT_TRUE(has(table, "\ngraze,1,cast_ray,5,4000,"));
  EXPECT_TRUE(has(table, "\ngraze,1,move_and_slide,5,1,"));
  EXPECT_TRUE(has(table, "\ngraze,3,all,5,12006.6,"));
  EXPECT_TRUE(has(read("results/latest/frames.csv"), "\n3,20002,"));
  EXPECT_TRUE(has(read("results/latest/replay.html"), "Frame by frame"));

  EXPECT_TRUE(has(graze("run game.graze --frames 2 --counts 1x"), "(2 of 6 frames"));
  EXPECT_EQ(read("results/run-1/replay.csv"), table);
}

TEST_F(RecordedGame, AWrongAnswerIsNamed) {
  // The last call is `body`, of three words, and the first has its answer.
  std::string bytes = read("game.graze");
  bytes[bytes.size() - 9] ^= 1;
  write("other.graze", io::test::resealed_calls(bytes));
  const Outcome outcome = shell("graze run other.graze --counts 1x --repetitions 1");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(has(outcome.out, "The first is body, call 1 of"));
}

TEST_F(RecordedGame, ACrashLeavesItsWholeFrames) {
  const std::string bytes = read("game.graze");
  write("crash", bytes.substr(0, bytes.size() / 2));
  const Outcome outcome = shell("graze run ./crash --counts 1x");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(has(outcome.errors, "ends within frame 3"));
  EXPECT_TRUE(has(outcome.out, "(3 frames"));
}

TEST_F(RecordedGame, RefusesWhatDoesNotApply) {
  expect_refusal("run game.graze --stage step", "--stage does not apply");
  expect_refusal("run game.graze uniform", "run it alone");
  expect_refusal("run game.graze --counts 10k", "takes copies");
  expect_refusal("run game.graze --methods grid", "takes only auto, all");
  expect_refusal("run none.graze", "none.graze");
  expect_refusal("pairs game.graze", "a recording of calls");
  expect_refusal("draw game.graze --frame 7", "its last is 6");
  write("replay.csv", "mine");
  expect_refusal("run game.graze --out .", "replay.csv exists");
  std::string bytes = read("game.graze");
  bytes[bytes.size() / 2] ^= 1;
  write("bad.graze", bytes);
  expect_refusal("run bad.graze", "the checksum of frame 3 is wrong");
}

TEST_F(RecordedGame, IsDrawn) {
  EXPECT_NE(graze("draw game.graze"), graze("draw game.graze --frame 6"));
  const std::string film = graze("draw game.graze --frames 100");
  EXPECT_TRUE(has(film, "7 frames"));
  EXPECT_TRUE(has(film, "layer 4"));
  EXPECT_TRUE(has(film, "hidden;visible;hidden"));
}

}  // namespace
}  // namespace graze::bench::test
