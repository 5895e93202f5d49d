// A game of single calls, timed by its own clock. Enemies look for the player with rays and walk
// with move_and_slide, while bullets are stepped and blasts are queried. `./run measure own-clock`
// holds the replay of its recording against it, and compares it with and without a recorder.
//
// Usage: graze_own_clock_calls ENEMIES [RECORDING]

#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <graze/graze.hpp>
#include <graze/io.hpp>
#include <optional>
#include <random>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

enum Layer : std::uint32_t { wall = 1, enemy = 2, bullet = 4 };

class Dungeon {
 public:
  explicit Dungeon(std::size_t enemies)
      : side_(static_cast<int>(std::sqrt(12 * static_cast<double>(enemies)))) {
    const graze::ShapeId tile = world.add_shape(graze::Box{-0.5F, -0.5F, 0.5F, 0.5F});
    for (int y = 0; y <= side_; ++y) {
      for (int x = 0; x <= side_; ++x) {
        const graze::Vec2 at{static_cast<float>(x), static_cast<float>(y)};
        if (x % side_ == 0 || y % side_ == 0 || between(0, 1) < 0.1F) {
          world.add_body(tile, {.position = at, .layer = wall, .is_static = true});
        } else {
          floor_.push_back(at);
        }
      }
    }
    const graze::ShapeId body = world.add_shape(graze::Circle{0.4F});
    for (std::size_t i = 0; i < enemies; ++i) {
      const graze::Body born{
          .position = free_place(), .layer = enemy, .mask = wall | bullet, .is_kinematic = true};
      enemies_.push_back({world.add_body(body, born), born.position, heading(0.05F)});
    }
    bullet_shape_ = world.add_shape(graze::Circle{0.1F});
    while (bullets_.size() < enemies / 4) bullets_.push_back(world.add_body(bullet_shape_, shot()));
  }

  /// Gives the seconds that the frame spent in the library and the recorder, with a few sums.
  double play_frame(std::optional<graze::io::Recorder>& recorder) {
    const float middle = static_cast<float>(side_) / 2;
    const float turn = 0.01F * static_cast<float>(frame_);
    const graze::Vec2 player{middle + middle / 2 * std::cos(turn),
                             middle + middle / 2 * std::sin(turn)};
    shots_.clear();
    while (shots_.size() < bullets_.size() / 25) shots_.push_back(shot());

    const Clock::time_point start = Clock::now();
    for (std::size_t i = 0; i < enemies_.size(); ++i)
      walk(enemies_[i], (i + frame_) % 4 == 0, player);
    for (const graze::Body& next : shots_) {
      graze::BodyId& oldest = bullets_[fired_++ % bullets_.size()];
      world.remove_body(oldest);
      oldest = world.add_body(bullet_shape_, next);
      const auto [x, y] = next.position;
      struck += world.query_box({x - 2, y - 2, x + 2, y + 2}, enemy).size();
      world.query_shape(graze::Circle{3, next.position}, found_, {.mask = enemy});
      struck += found_.size() + (world.nearest(next.position, 8, {.mask = enemy}) ? 1 : 0);
    }
    world.step(1.0F / 60);
    struck += world.hits().size();
    if (recorder) recorder->record(world);
    ++frame_;
    return std::chrono::duration<double>(Clock::now() - start).count();
  }

  graze::World world;
  std::size_t struck = 0;

 private:
  struct Enemy {
    graze::BodyId id;
    graze::Vec2 position;
    graze::Vec2 pace;
  };

  /// It makes for the player when it sees them, and turns aside at a wall.
  void walk(Enemy& one, bool looks, graze::Vec2 player) {
    if (looks && !world.cast_ray({one.position, player}, {.mask = wall})) {
      one.pace = {std::copysign(0.04F, player.x - one.position.x),
                  std::copysign(0.04F, player.y - one.position.y)};
    }
    const graze::Move move = world.move_and_slide(one.id, one.pace, {.up = {0, 0}, .mask = wall});
    if (move.on_wall) one.pace = {-one.pace.y, one.pace.x};
    one.position = move.position;
  }

  float between(float low, float high) {
    return std::uniform_real_distribution(low, high)(random_);
  }
  graze::Vec2 free_place() { return floor_[random_() % floor_.size()]; }

  graze::Vec2 heading(float speed) {
    const float angle = between(0, 6.2832F);
    return {speed * std::cos(angle), speed * std::sin(angle)};
  }

  graze::Body shot() {
    return {
        .position = free_place(), .velocity = heading(15), .layer = bullet, .mask = wall | enemy};
  }

  int side_;
  std::mt19937 random_{1};
  std::vector<graze::Vec2> floor_;
  std::vector<Enemy> enemies_;
  graze::ShapeId bullet_shape_;
  std::vector<graze::BodyId> bullets_;
  std::vector<graze::Body> shots_;
  std::vector<graze::BodyId> found_;
  std::size_t frame_ = 0;
  std::size_t fired_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const std::size_t enemies = argc == 2 || argc == 3 ? std::strtoul(argv[1], nullptr, 10) : 0;
  if (enemies < 100 || enemies > 100'000) {
    std::fputs("Usage: graze_own_clock_calls ENEMIES [RECORDING], from 100 to 100000\n", stderr);
    return 2;
  }
  try {
    Dungeon game(enemies);
    std::optional<graze::io::Recorder> recorder;
    if (argc == 3) recorder.emplace(argv[2]).record(game.world);
    // The first frame builds the indexes, and a replay leaves it out too.
    game.play_frame(recorder);
    constexpr int frames = 200;
    double seconds = 0;
    for (int frame = 0; frame < frames; ++frame) seconds += game.play_frame(recorder);
    std::printf("%.4f ms a frame, %zu struck\n", 1e3 * seconds / frames, game.struck);
  } catch (const graze::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
