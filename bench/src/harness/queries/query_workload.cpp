#include <algorithm>

#include "ground/stopwatch.hpp"
#include "harness/queries/judge.hpp"

namespace graze::bench {
namespace {

using scenarios::Query;
using scenarios::QueryScene;

/// The game around the queries: it moves the bodies, and decides what to ask.
class QueryGame {
 public:
  explicit QueryGame(const QueryScene& scene) : scene_(scene), crowd_(scene.crowd) {}

  /// Goes on to the next frame. Only walkers heed the answers of the one before.
  void advance(const QueryAnswers& answers) {
    if (scene_.query == Query::walkers) {
      for (std::size_t i = 0; i < crowd_.size(); ++i) steer(i, answers);
      own_.u = crowd_.vx;
      own_.v = crowd_.vy;
    } else if (!is_awkward(scene_.query)) {
      before_ = crowd_;
      crowd_.advance(scene_.side);
    }
    if (scene_.rounds.empty()) {
      own_.x = crowd_.x;
      own_.y = crowd_.y;
    }
    ++frames_;
  }

  [[nodiscard]] QueryFrame frame() const {
    const std::size_t number = frames_ - 1;
    const auto& rounds = scene_.rounds;
    return {number, before_, crowd_, rounds.empty() ? own_ : rounds[number % rounds.size()]};
  }

 private:
  /// A walker falls, turns back at a wall, and jumps about once a second of its time on a floor.
  void steer(std::size_t i, const QueryAnswers& answers) {
    // Tiles a frame. A jump clears two tiles.
    constexpr float gravity = 0.02F;
    constexpr float jump_speed = 0.33F;
    constexpr float fastest_fall = 0.6F;
    constexpr float noticeable = 0.01F;
    float& vx = crowd_.vx[i];
    float& vy = crowd_.vy[i];
    if (frames_ != 0) {
      const Vec2 to = answers.positions[i];
      if (std::fabs(crowd_.x[i] + vx - to.x) > noticeable) vx = -vx;
      if (std::fabs(crowd_.y[i] + vy - to.y) > noticeable) {
        const bool jumps = vy < 0 && scenarios::mix(frames_ << 32U | i) % 60 == 0;
        vy = jumps ? jump_speed : 0;
      }
      crowd_.x[i] = to.x;
      crowd_.y[i] = to.y;
    }
    vy = std::max(vy - gravity, -fastest_fall);
  }

  const QueryScene& scene_;
  scenarios::Crowd before_, crowd_;
  scenarios::Questions own_;
  std::uint64_t frames_ = 0;
};

class QueryReplay : public Replay {
 public:
  QueryReplay(const QueryScene& scene, const Judge& judge, const MethodRecord& method,
              const MethodOptions& options)
      : scene_(scene), judge_(judge), game_(scene) {
    const QueryEntry& entry = *method.query();
    if (method.role != Role::graze) leeway_ = {false, float32_leeway(scene) + entry.skin};
    const Stopwatch watch;
    method_ = entry.make(scene, options);
    setup_seconds = watch.seconds();
  }

  /// The answers start as values that cannot pass.
  void prepare_frame() override {
    game_.advance(answers_);
    const std::size_t questions = game_.frame().questions.size();
    if (scene_.query == Query::line_of_sight) {
      answers_.blocked.assign(questions, 0xFF);
    } else if (asks_for_positions(scene_.query)) {
      answers_.positions.assign(questions, {});
    } else if (scene_.query == Query::neighbours || scene_.query == Query::move_and_query ||
               scene_.query == Query::long_beams) {
      answers_.sightings.clear();
    } else {
      answers_.found.assign(questions, {.measure = NAN});
    }
  }

  void run_frame() override {
    const QueryFrame frame = game_.frame();
    method_->run(frame.crowd, frame.questions, answers_);
  }

  void finish_frame() override { method_->collect(answers_); }

  [[nodiscard]] bool is_right() override { return mistakes().example.empty(); }
  [[nodiscard]] Mistakes mistakes() override {
    return judge_.check(game_.frame(), answers_, leeway_);
  }
  [[nodiscard]] Work work() const override { return method_->work(); }

  /// `pairs` counts the hits. Only exact methods promise the same hits, so only they get a
  /// checksum.
  void record_answer(Row& row) const override {
    if (asks_for_positions(scene_.query)) return;
    Answer answer;
    for (std::uint64_t i = 0; i < answers_.found.size(); ++i) {
      if (answers_.found[i].is_hit()) answer.add(i << 32U | answers_.found[i].body);
    }
    for (std::uint64_t i = 0; i < answers_.blocked.size(); ++i) {
      if (answers_.blocked[i] != 0) answer.add(i);
    }
    for (const Sighting sighting : answers_.sightings) {
      answer.add(std::uint64_t{sighting.question} << 32U | sighting.body);
    }
    row.pairs = answer.count;
    if (leeway_.is_exact) row.checksum = answer.checksum;
  }

 private:
  const QueryScene& scene_;
  const Judge& judge_;
  QueryGame game_;
  Leeway leeway_;
  std::unique_ptr<QueryMethod> method_;
  QueryAnswers answers_;
};

std::unique_ptr<Judge> judge_of(const QueryScene& scene) {
  switch (scene.query) {
    case Query::neighbours:
    case Query::move_and_query:
      return sighting_judge(scene);
    case Query::long_beams:
      return beam_judge(scene);
    case Query::long_moves:
    case Query::heap:
      return position_judge(scene);
    case Query::nearest:
    case Query::far_nearest:
    case Query::masked_nearest:
      return nearest_judge(scene);
    case Query::walkers:
      return walk_judge(scene);
    default:
      return cast_judge(scene);
  }
}

class QueryWorkload : public Workload {
 public:
  explicit QueryWorkload(QueryScene scene)
      : scene_(std::move(scene)), judge_(judge_of(scene_)), game_(scene_) {}

  [[nodiscard]] std::uint64_t hash() const override { return scenarios::hash(scene_); }

  void prepare_answers(std::size_t frames) override {
    if (asks_for_positions(scene_.query)) return;
    for (; prepared_ < frames; ++prepared_) {
      game_.advance({});
      judge_->prepare(game_.frame());
    }
  }

  [[nodiscard]] std::vector<double> settings(const MethodRecord& method) override {
    return method.query()->settings;
  }

  [[nodiscard]] std::unique_ptr<Replay> start(const MethodRecord& method,
                                              const MethodOptions& options) override {
    return std::make_unique<QueryReplay>(scene_, *judge_, method, options);
  }

  [[nodiscard]] bool tolerates(const MethodRecord& method) const override {
    return method.role == Role::peer;
  }

 private:
  QueryScene scene_;
  std::unique_ptr<Judge> judge_;
  QueryGame game_;
  std::size_t prepared_ = 0;
};

}  // namespace

std::unique_ptr<Workload> query_workload(QueryScene scene) {
  return std::make_unique<QueryWorkload>(std::move(scene));
}

}  // namespace graze::bench
