// Plays a game like the scene `shooter` through the library's public calls, and times it with its
// own clock. It shares no code with the benchmark, whose figures `./run measure own-clock` holds
// against it.
//
// Usage: graze_own_clock full|contacts|step BODIES

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <graze/graze.hpp>
#include <random>
#include <string_view>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

class Game {
 public:
  explicit Game(std::size_t bodies) : side_(std::sqrt(5 * static_cast<float>(bodies))) {
    const graze::ShapeId enemy = world_.add_shape(graze::Circle{0.5F});
    bullet_ = world_.add_shape(graze::Circle{0.2F});
    for (std::size_t i = 0; i < bodies; ++i) {
      const bool is_enemy = between(0, 1) < 0.2F;
      if (!is_enemy) bullets_.push_back(i);
      const graze::Body body = is_enemy ? new_enemy() : new_bullet();
      ids_.push_back(world_.add_body(is_enemy ? enemy : bullet_, body));
      x_.push_back(body.position.x);
      y_.push_back(body.position.y);
      vx_.push_back(body.velocity.x);
      vy_.push_back(body.velocity.y);
      const float reach = side_ / 50;
      const graze::Box near{x_[i] - reach, y_[i] - reach, x_[i] + reach, y_[i] + reach};
      ranges_.push_back(is_enemy ? near : graze::Box{0, 0, side_, side_});
    }
    std::shuffle(bullets_.begin(), bullets_.end(), random_);
  }

  /// Gives the seconds that the frame spent in the library.
  double play_frame(std::string_view stage) {
    move(stage == "step");
    choose_respawns();
    const Clock::time_point start = Clock::now();
    world_.remove_bodies(spent_ids_);
    world_.add_bodies(new_shapes_, new_bullets_, spent_ids_);
    for (std::size_t k = 0; k < spent_.size(); ++k) ids_[spent_[k]] = spent_ids_[k];
    if (stage == "step") {
      for (const std::size_t i : turned_) world_.set_velocity(ids_[i], {vx_[i], vy_[i]});
      world_.step(1);
      world_.get_positions(ids_, x_, y_);
      world_.get_velocities(ids_, vx_, vy_);
    } else {
      world_.set_positions(ids_, x_, y_);
      pairs = stage == "full" ? world_.collide().size() : world_.contacts().size();
    }
    return std::chrono::duration<double>(Clock::now() - start).count();
  }

  std::size_t pairs = 0;

 private:
  float between(float low, float high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

  graze::Body new_enemy() {
    const float pull = between(0.4F, 1);
    const float dx = between(-side_ / 2, side_ / 2) * pull;
    const float dy = between(-side_ / 2, side_ / 2) * pull;
    const float inward = -between(0.05F, 0.15F) / std::hypot(dx, dy);
    const float size = between(1, 2);
    return {.position = {side_ / 2 + dx, side_ / 2 + dy},
            .scale = {size, size},
            .velocity = {dx * inward, dy * inward},
            .layer = 1,
            .mask = 3};
  }

  graze::Body new_bullet() {
    const float heading = between(0, 6.2832F);
    const float speed = between(0.5F, 1);
    return {.position = {between(0, side_), between(0, side_)},
            .velocity = {speed * std::cos(heading), speed * std::sin(heading)},
            .layer = 2,
            .mask = 1};
  }

  /// Bodies turn back at the edge of their range.
  void move(bool has_stepped) {
    turned_.clear();
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      if (!has_stepped) {
        x_[i] += vx_[i];
        y_[i] += vy_[i];
      }
      const graze::Box& range = ranges_[i];
      const bool leaves_x = vx_[i] < 0 ? x_[i] < range.min_x : x_[i] > range.max_x;
      const bool leaves_y = vy_[i] < 0 ? y_[i] < range.min_y : y_[i] > range.max_y;
      if (leaves_x) vx_[i] = -vx_[i];
      if (leaves_y) vy_[i] = -vy_[i];
      if (leaves_x || leaves_y) turned_.push_back(i);
    }
  }

  /// The oldest twentieth of the bullets is spent.
  void choose_respawns() {
    constexpr std::size_t lifetime = 20;
    const std::size_t count = bullets_.size() / lifetime;
    spent_ = std::span(bullets_).subspan(count * (frame_++ % lifetime), count);
    spent_ids_.clear();
    new_shapes_.assign(count, bullet_);
    new_bullets_.clear();
    for (const std::size_t i : spent_) {
      spent_ids_.push_back(ids_[i]);
      const graze::Body& body = new_bullets_.emplace_back(new_bullet());
      x_[i] = body.position.x;
      y_[i] = body.position.y;
      vx_[i] = body.velocity.x;
      vy_[i] = body.velocity.y;
    }
  }

  float side_;
  std::mt19937 random_{1};
  graze::World world_;
  graze::ShapeId bullet_;
  std::size_t frame_ = 0;
  std::vector<graze::BodyId> ids_;
  std::vector<float> x_, y_, vx_, vy_;
  std::vector<graze::Box> ranges_;
  std::vector<std::size_t> turned_;
  /// Places in those arrays, from the oldest bullet to the youngest.
  std::vector<std::size_t> bullets_;
  std::span<const std::size_t> spent_;
  std::vector<graze::BodyId> spent_ids_;
  std::vector<graze::ShapeId> new_shapes_;
  std::vector<graze::Body> new_bullets_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::string_view stage = argc == 3 ? argv[1] : "";
  const std::size_t bodies = argc == 3 ? std::strtoul(argv[2], nullptr, 10) : 0;
  if ((stage != "full" && stage != "contacts" && stage != "step") || bodies < 100 ||
      bodies > 10'000'000) {
    std::fputs("Usage: graze_own_clock full|contacts|step BODIES, from 100 to 10000000\n", stderr);
    return 2;
  }
  constexpr int frames = 32;
  std::vector<double> means;
  std::size_t pairs = 0;
  for (int game_number = 0; game_number < 5; ++game_number) {
    Game game(bodies);
    game.play_frame(stage);
    game.play_frame(stage);
    double seconds = 0;
    for (int frame = 0; frame < frames; ++frame) seconds += game.play_frame(stage);
    means.push_back(seconds / frames);
    pairs = game.pairs;
  }
  std::sort(means.begin(), means.end());
  std::printf("%.4f ms a frame", 1e3 * means[means.size() / 2]);
  if (stage != "step") std::printf(", %zu pairs", pairs);
  std::printf("\n");
}
