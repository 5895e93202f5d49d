// The references for the questions about moving circles.

#include <fmt/format.h>

#include <iterator>

#include "harness/queries/judge.hpp"
#include "harness/queries/strips.hpp"

namespace graze::bench {
namespace {

Strips strips_of(const scenarios::Crowd& crowd, float side) {
  return {crowd.size(), side, [&](std::size_t i) { return crowd.at(i); }};
}

/// From a box, which may be a point, to the rim of a body. It is negative where they overlap.
double gap_to_circle(const Box& box, Vec2 centre) {
  const double dx = std::max({double{box.min_x} - centre.x, double{centre.x} - box.max_x, 0.0});
  const double dy = std::max({double{box.min_y} - centre.y, double{centre.y} - box.max_y, 0.0});
  return std::sqrt(dx * dx + dy * dy) - scenarios::crowd_radius;
}

/// For neighbours and move-and-query. It keeps only each frame's count and checksum.
class SightingJudge : public Judge {
 public:
  explicit SightingJudge(const scenarios::QueryScene& scene)
      : scene_(scene), in_turns_(scene.query == scenarios::Query::move_and_query) {}

  void prepare(const QueryFrame& frame) override {
    Sums& sums = frames_.emplace_back();
    for_each_sighting(frame, [&](Sighting sighting, double gap) {
      add_sighting(sums.all, sighting);
      if (!is_close_call(gap)) add_sighting(sums.clear, sighting);
    });
  }

  [[nodiscard]] Mistakes check(const QueryFrame& frame, const QueryAnswers& answers,
                               Leeway leeway) const override {
    const Sums& right = frames_.at(frame.number);
    Answer given;
    for (const Sighting sighting : answers.sightings) add_sighting(given, sighting);
    if (given == right.all) return {};
    given = {};
    for (const Sighting sighting : answers.sightings) {
      if (counts(frame, sighting, leeway)) add_sighting(given, sighting);
    }
    if (!leeway.is_exact && given == right.clear) return {};
    return differences(frame, answers.sightings, leeway);
  }

 private:
  struct Sums {
    Answer all;
    /// Without the close calls, which an inexact method may get either way.
    Answer clear;
  };

  static void add_sighting(Answer& answer, Sighting sighting) {
    answer.add(std::uint64_t{sighting.question} << 32U | sighting.body);
  }

  [[nodiscard]] bool is_close_call(double gap) const {
    return std::fabs(gap) <= float32_leeway(scene_);
  }

  [[nodiscard]] Box area_of(const QueryFrame& frame, std::uint32_t question) const {
    return scenarios::box_around(frame.questions.at(question),
                                 in_turns_ ? scenarios::look_around : 0);
  }

  /// A body is to be found if this is not positive.
  [[nodiscard]] double gap_of(const QueryFrame& frame, Sighting sighting) const {
    const bool has_moved = !in_turns_ || sighting.body <= sighting.question;
    const Vec2 centre = (has_moved ? frame.crowd : frame.before).at(sighting.body);
    const double gap = gap_to_circle(area_of(frame, sighting.question), centre);
    return in_turns_ ? gap : gap - scenarios::neighbour_distance;
  }

  [[nodiscard]] bool counts(const QueryFrame& frame, Sighting sighting, Leeway leeway) const {
    if (leeway.is_exact || std::max(sighting.question, sighting.body) >= scene_.size) return true;
    return !is_close_call(gap_of(frame, sighting));
  }

  template <class Visit>
  void for_each_sighting(const QueryFrame& frame, Visit visit) const {
    // A body that has yet to move is less than one unit from where it will be.
    const double reach = scenarios::crowd_radius + (in_turns_ ? 1 : scenarios::neighbour_distance);
    const Strips strips = strips_of(frame.crowd, scene_.side);
    for (std::uint32_t question = 0; question < frame.questions.size(); ++question) {
      strips.for_each_near(area_of(frame, question), reach, [&](std::uint32_t body) {
        const double gap = gap_of(frame, {question, body});
        if (gap <= 0) visit(Sighting{question, body}, gap);
      });
    }
  }

  [[nodiscard]] Mistakes differences(const QueryFrame& frame, std::vector<Sighting> given,
                                     Leeway leeway) const {
    std::vector<Sighting> right;
    for_each_sighting(frame, [&](Sighting sighting, double) { right.push_back(sighting); });
    for (std::vector<Sighting>* list : {&given, &right}) {
      std::erase_if(*list, [&](Sighting sighting) { return !counts(frame, sighting, leeway); });
      std::sort(list->begin(), list->end());
    }
    std::vector<Sighting> missed, extra;
    std::set_difference(right.begin(), right.end(), given.begin(), given.end(),
                        std::back_inserter(missed));
    std::set_difference(given.begin(), given.end(), right.begin(), right.end(),
                        std::back_inserter(extra));
    const Sighting first = missed.empty() ? extra.at(0) : missed.front();
    return {missed.size(), extra.size(),
            fmt::format("query {} {} body {}", first.question,
                        missed.empty() ? "wrongly reports" : "misses", first.body)};
  }

  const scenarios::QueryScene& scene_;
  bool in_turns_;
  std::vector<Sums> frames_;
};

class NearestJudge : public Judge {
 public:
  explicit NearestJudge(const scenarios::QueryScene& scene) : scene_(scene) {}

  void prepare(const QueryFrame& frame) override {
    const Strips strips = strips_of(frame.crowd, scene_.side);
    std::vector<std::uint32_t>& bodies = frames_.emplace_back(frame.questions.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Box point = scenarios::box_around(frame.questions.at(i), 0);
      std::pair<double, std::uint32_t> best{INFINITY, 0};
      const auto consider = [&](std::uint32_t body) {
        best = std::min(best, {distance_to(frame, i, body), body});
      };
      if (is_awkward(scene_.query)) {
        for (std::uint32_t body = 0; body < scene_.size; ++body) consider(body);
      } else {
        for (double reach = 1; best.first + scenarios::crowd_radius > reach;) {
          reach *= 3;
          strips.for_each_near(point, reach, consider);
        }
      }
      bodies[i] = best.second;
    }
  }

  [[nodiscard]] Mistakes check(const QueryFrame& frame, const QueryAnswers& answers,
                               Leeway leeway) const override {
    const std::vector<std::uint32_t>& bodies = frames_.at(frame.number);
    Mistakes mistakes;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Found found = answers.found[i];
      const double least = distance_to(frame, i, bodies[i]);
      const double room = leeway.length + 0x1p-20 * (least + scenarios::crowd_radius);
      bool is_right = std::fabs(found.measure - least) <= room;
      if (is_right && found.body != bodies[i]) {
        const double its_own =
            found.body < scene_.size ? distance_to(frame, i, found.body) : INFINITY;
        is_right = its_own <= least + room && !(leeway.is_exact && its_own == least);
      }
      if (is_right || mistakes.missed++ != 0) continue;
      mistakes.example =
          fmt::format("it gives body {} at {:.7g} for query {}, not body {} at {:.7g}", found.body,
                      found.measure, i, bodies[i], least);
    }
    return mistakes;
  }

 private:
  [[nodiscard]] double distance_to(const QueryFrame& frame, std::size_t question,
                                   std::uint32_t body) const {
    if (scene_.layer_of(body) != scene_.sought_layer()) return INFINITY;
    const Box point = scenarios::box_around(frame.questions.at(question), 0);
    return std::max(gap_to_circle(point, frame.crowd.at(body)), 0.0);
  }

  const scenarios::QueryScene& scene_;
  std::vector<std::vector<std::uint32_t>> frames_;
};

}  // namespace

std::unique_ptr<Judge> sighting_judge(const scenarios::QueryScene& scene) {
  return std::make_unique<SightingJudge>(scene);
}

std::unique_ptr<Judge> nearest_judge(const scenarios::QueryScene& scene) {
  return std::make_unique<NearestJudge>(scene);
}

}  // namespace graze::bench
