// The references for beams and moves along a lane, and for a heap. Each tries every body.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "ground/geometry/plane.hpp"
#include "harness/queries/judge.hpp"

namespace graze::bench {
namespace {

class BeamJudge : public Judge {
 public:
  explicit BeamJudge(const scenarios::QueryScene& scene) : scene_(scene) {}

  void prepare(const QueryFrame& frame) override {
    if (rounds_.size() == scene_.rounds.size()) return;
    std::vector<Sighting>& right = rounds_.emplace_back();
    for (std::uint32_t i = 0; i < frame.questions.size(); ++i) {
      const Real2 from = widen(frame.questions.at(i));
      const Real2 to = widen(frame.questions.uv(i));
      for (std::uint32_t body = 0; body < scene_.size; ++body) {
        const Real2 centre = widen(frame.crowd.at(body));
        const double distance = length(nearest_on_segment(centre, from, to) - centre);
        if (distance <= 2 * scenarios::crowd_radius) right.push_back({i, body});
      }
    }
  }

  [[nodiscard]] Mistakes check(const QueryFrame& frame, const QueryAnswers& answers,
                               Leeway /*leeway*/) const override {
    const std::vector<Sighting>& right = rounds_.at(frame.number % scene_.rounds.size());
    if (std::is_permutation(right.begin(), right.end(), answers.sightings.begin(),
                            answers.sightings.end())) {
      return {};
    }
    return {1, 0,
            fmt::format("its {} sightings are not the right {}", answers.sightings.size(),
                        right.size())};
  }

 private:
  const scenarios::QueryScene& scene_;
  std::vector<std::vector<Sighting>> rounds_;
};

/// A move along the lane meets nothing. One in a heap ends clear of all others, or else stays put
/// because it is hemmed in.
class PositionJudge : public Judge {
 public:
  explicit PositionJudge(const scenarios::QueryScene& scene) : scene_(scene) {}

  void prepare(const QueryFrame& /*frame*/) override {}

  [[nodiscard]] Mistakes check(const QueryFrame& frame, const QueryAnswers& answers,
                               Leeway /*leeway*/) const override {
    Mistakes mistakes;
    for (std::size_t i = 0; i < frame.questions.size(); ++i) {
      if (is_right(frame, answers.positions, i) || mistakes.extra++ != 0) continue;
      mistakes.example = fmt::format("move {} ends at ({}, {})", i, answers.positions[i].x,
                                     answers.positions[i].y);
    }
    return mistakes;
  }

 private:
  [[nodiscard]] bool is_right(const QueryFrame& frame, std::span<const Vec2> ends,
                              std::size_t i) const {
    const Vec2 from = frame.questions.at(i);
    if (scene_.query == scenarios::Query::long_moves) {
      const Vec2 motion = frame.questions.uv(i);
      return std::hypot(double{from.x} + motion.x - ends[i].x,
                        double{from.y} + motion.y - ends[i].y) <= float32_leeway(scene_);
    }
    constexpr float width = 2 * scenarios::heap_radius;
    const auto is_clear = [&](Vec2 at, float gap) {
      for (std::size_t other = 0; other < ends.size(); ++other) {
        const Vec2 its = other < i ? ends[other] : frame.questions.at(other);
        if (other != i && !(std::hypot(at.x - its.x, at.y - its.y) >= width + gap)) return false;
      }
      return true;
    };
    const std::array<Vec2, 4> ways{{{width, 0}, {-width, 0}, {0, width}, {0, -width}}};
    const auto leads_out = [&](Vec2 way) {
      return is_clear({from.x + way.x, from.y + way.y}, 0.01F);
    };
    return is_clear(ends[i], -0.01F) ||
           (ends[i] == from && std::none_of(ways.begin(), ways.end(), leads_out));
  }

  const scenarios::QueryScene& scene_;
};

}  // namespace

std::unique_ptr<Judge> beam_judge(const scenarios::QueryScene& scene) {
  return std::make_unique<BeamJudge>(scene);
}

std::unique_ptr<Judge> position_judge(const scenarios::QueryScene& scene) {
  return std::make_unique<PositionJudge>(scene);
}

}  // namespace graze::bench
