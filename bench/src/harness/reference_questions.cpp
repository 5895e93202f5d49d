// The rays and queries of a whole frame, by brute force.

#include <fmt/format.h>

#include <array>

#include "ground/geometry/plane.hpp"
#include "harness/reference.hpp"
#include "methods/questions.hpp"

namespace graze::bench {
namespace {

/// So many of a group's rays, and of its queries, are checked in a frame.
constexpr std::size_t most_checked = 32;

class AnswerCheck {
 public:
  AnswerCheck(const SceneInput& input, const Frame& frame) : input_(input), scene_(input, frame) {}

  [[nodiscard]] std::uint32_t touching(const Capsule& capsule, std::uint32_t mask) const {
    const bool is_disc = capsule.a == capsule.b;
    const std::array vertices{capsule.a, capsule.b};
    const scenarios::Path path{0, is_disc ? 1U : 2U};
    const Placed shape{box_of(capsule),
                       vertices.data(),
                       {&path, 1},
                       capsule.radius,
                       is_disc ? Placed::Kind::disc : Placed::Kind::lines};
    std::uint32_t count = 0;
    for (std::size_t id = 0; id < input_.scene->bodies.size(); ++id) {
      const Body& body = input_.scene->bodies[id];
      if (!body.enabled || body.is_sensor || (body.layer & mask) == 0) continue;
      const Placed other = scene_.placed(id);
      if (overlap(shape.box, other.box) && shapes_touch<Exact>(shape, other)) ++count;
    }
    return count;
  }

  /// Nothing may lie before the end of a ray, and something must lie at it unless it is whole.
  [[nodiscard]] bool ends_rightly(Vec2 from, Vec2 to, float share, std::uint32_t mask) const {
    if (!(share >= 0 && share <= 1)) return false;
    const Real2 way = widen(to) - widen(from);
    const double tolerance = 1e-3 * length(way) + 0x1p-18 * length(widen(from));
    const double clear = share * length(way) - tolerance;
    if (clear > 0 && touching({from, rounded(widen(from) + unit(way) * clear)}, mask) != 0) {
      return false;
    }
    const Vec2 end = rounded(widen(from) + way * share);
    return share == 1 || touching({end, end, static_cast<float>(tolerance)}, mask) != 0;
  }

 private:
  const SceneInput& input_;
  PlacedScene scene_;
};

}  // namespace

std::string answers_fault(const SceneInput& input, const Frame& frame, std::size_t number,
                          const Details& answers) {
  const std::vector<GroupQuestions> questions = questions_of(input, frame, number);
  if (questions.empty()) return "";
  const AnswerCheck check(input, frame);
  std::span<const float> lengths = answers.ray_lengths;
  std::span<const std::uint32_t> counts = answers.found_counts;
  for (const GroupQuestions& asked : questions) {
    const std::size_t rays = asked.from_x.size();
    const std::size_t queries = asked.x.size();
    if (lengths.size() < rays || counts.size() < queries) return "some questions have no answer";
    for (std::size_t i = 0; i < rays; i += 1 + rays / most_checked) {
      const Vec2 from{asked.from_x[i], asked.from_y[i]};
      if (check.ends_rightly(from, {asked.to_x[i], asked.to_y[i]}, lengths[i], asked.mask))
        continue;
      return fmt::format("the ray from ({}, {}) does not end at its first hit", from.x, from.y);
    }
    for (std::size_t i = 0; i < queries; i += 1 + queries / most_checked) {
      const Vec2 at{asked.x[i], asked.y[i]};
      const std::uint32_t right = check.touching({at, at, asked.radius[i]}, asked.mask);
      if (counts[i] == right) continue;
      return fmt::format("the query at ({}, {}) finds {} bodies, not {}", at.x, at.y, counts[i],
                         right);
    }
    lengths = lengths.subspan(rays);
    counts = counts.subspan(queries);
  }
  return "";
}

}  // namespace graze::bench
