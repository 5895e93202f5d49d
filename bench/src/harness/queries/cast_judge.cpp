// The reference for rays, line of sight and shape casts. Two convex shapes first touch where a
// vertex of one reaches an edge of the other, so it tries every vertex against every edge.

#include <fmt/format.h>

#include <array>

#include "graze/scenarios/outline.hpp"
#include "ground/geometry/predicates.hpp"
#include "harness/queries/judge.hpp"
#include "harness/queries/strips.hpp"

namespace graze::bench {
namespace {

struct Fine {
  double x = 0;
  double y = 0;

  Fine operator-(Fine other) const { return {x - other.x, y - other.y}; }
  [[nodiscard]] double dot(Fine other) const { return x * other.x + y * other.y; }
  [[nodiscard]] double cross(Fine other) const { return x * other.y - y * other.x; }
};

constexpr double never = INFINITY;

/// When a point that starts clear of a circle at the origin first touches it.
double time_to_circle(Fine from, Fine motion, double radius) {
  const double off_line = from.cross(motion);
  const double square = radius * radius * motion.dot(motion) - off_line * off_line;
  if (square < 0 || from.dot(motion) >= 0) return never;
  return (-from.dot(motion) - std::sqrt(square)) / motion.dot(motion);
}

/// The same for the near side of a thick edge that starts at the origin.
double time_to_side(Fine from, Fine motion, Fine edge, double radius) {
  const double height = edge.cross(from);
  const double closing = height > 0 ? -edge.cross(motion) : edge.cross(motion);
  const double gap = std::fabs(height) - (radius > 0 ? radius * std::sqrt(edge.dot(edge)) : 0);
  if (closing <= 0 || gap < 0) return never;
  const double t = gap / closing;
  const double along = edge.dot(from) + t * edge.dot(motion);
  return along >= 0 && along <= edge.dot(edge) ? t : never;
}

double time_to_ring(Fine from, Fine motion, std::span<const Fine> ring, double radius) {
  double first = never;
  Fine start = ring.back();
  for (const Fine end : ring) {
    first = std::min(first, time_to_side(from - start, motion, end - start, radius));
    if (radius > 0) first = std::min(first, time_to_circle(from - end, motion, radius));
    start = end;
  }
  return first;
}

/// A ray or a shape where it starts.
struct Cast {
  std::vector<Fine> vertices;
  double radius = 0;
  Fine motion;
  /// Around the whole of its way.
  Box course;

  /// When it hits a ring with a radius, or infinity.
  [[nodiscard]] double time_to(std::span<const Fine> ring, double ring_radius) const {
    double first = never;
    for (const Fine vertex : vertices) {
      first = std::min(first, time_to_ring(vertex, motion, ring, radius + ring_radius));
    }
    if (vertices.size() > 1) {
      for (const Fine corner : ring) {
        first =
            std::min(first, time_to_ring(corner, Fine{} - motion, vertices, radius + ring_radius));
      }
    }
    return first <= 1 ? first : never;
  }

  /// Whether a point is too far to one side of the way for anything within `reach` of it to be hit.
  [[nodiscard]] bool passes(Vec2 point, double reach) const {
    const double off_line = motion.cross(Fine{point.x, point.y} - vertices.front());
    return off_line * off_line > reach * reach * motion.dot(motion);
  }
};

struct FirstHit {
  std::uint32_t body = UINT32_MAX;
  double t = never;
};

class CastJudge : public Judge {
 public:
  explicit CastJudge(const scenarios::QueryScene& scene)
      : scene_(scene),
        outlines_(scenarios::outlines_of(scene.casters)),
        obstacle_(scenarios::outline_of(scene.obstacle.value_or(Point{}))),
        centres_(scene.boxes.size(), scene.side, [&](std::size_t i) { return centre_of(i); }) {}

  void prepare(const QueryFrame& frame) override {
    if (frame.number >= scene_.rounds.size()) return;
    std::vector<FirstHit>& hits = rounds_.emplace_back(frame.questions.size());
    for (std::size_t i = 0; i < hits.size(); ++i) hits[i] = first_hit(cast_of(frame, i), 0);
  }

  [[nodiscard]] Mistakes check(const QueryFrame& frame, const QueryAnswers& answers,
                               Leeway leeway) const override {
    const std::vector<FirstHit>& hits = rounds_.at(frame.number % scene_.rounds.size());
    const bool is_sight = scene_.query == scenarios::Query::line_of_sight;
    Mistakes mistakes;
    for (std::size_t i = 0; i < hits.size(); ++i) {
      const FirstHit& right = hits[i];
      if (is_sight ? sees_rightly(frame, i, answers.blocked[i], right, leeway)
                   : hits_rightly(frame, i, answers.found[i], right, leeway)) {
        continue;
      }
      const bool is_late = is_sight ? right.t != never : !(answers.found[i].measure < right.t);
      ++(is_late ? mistakes.missed : mistakes.extra);
      if (!mistakes.example.empty()) continue;
      const std::string given = is_sight ? std::to_string(answers.blocked[i])
                                         : words(answers.found[i].body, answers.found[i].measure);
      mistakes.example = fmt::format("it gives {} for cast {}, where the first hit is {}", given, i,
                                     words(right.body, right.t));
    }
    return mistakes;
  }

 private:
  /// Far above the reference's own rounding, and far below that of float32.
  static constexpr double doubt = 1e-9;
  /// What rounding may do to a time.
  static constexpr double time_leeway = 0x1p-20;
  /// More than the distance from the centre of a box to its corner, with any leeway.
  static constexpr double box_reach = 1.5;
  static constexpr std::size_t most_obstacle_vertices = 8;

  static std::string words(std::uint32_t body, double t) {
    return t == never ? "none" : fmt::format("body {} at t = {:.7g}", body, t);
  }

  [[nodiscard]] Vec2 centre_of(std::size_t body) const {
    const Box& box = scene_.boxes[body];
    return {(box.min_x + box.max_x) / 2, (box.min_y + box.max_y) / 2};
  }

  [[nodiscard]] Cast cast_of(const QueryFrame& frame, std::size_t i) const {
    const Vec2 from = frame.questions.at(i);
    const Vec2 uv = frame.questions.uv(i);
    if (outlines_.empty()) {
      const Fine start{from.x, from.y};
      return {{start}, 0, Fine{uv.x, uv.y} - start, box_of({from, uv, 0})};
    }
    const scenarios::Outline& outline = outlines_[frame.questions.caster[i]];
    std::vector<Vec2> placed(outline.vertices.size());
    const Box box = scenarios::place_outline(outline, {from}, placed.data());
    Cast cast{{}, outline.radius, {uv.x, uv.y}, swept_box(box, uv)};
    cast.vertices.reserve(placed.size());
    for (const Vec2 vertex : placed) cast.vertices.push_back({vertex.x, vertex.y});
    return cast;
  }

  /// When a cast hits a body that is larger by about `growth` on each side, or infinity.
  [[nodiscard]] double time_to(const Cast& cast, std::uint32_t body, double growth) const {
    if (!scene_.obstacle) {
      const Box& box = scene_.boxes[body];
      const Fine low{box.min_x - growth, box.min_y - growth};
      const Fine high{box.max_x + growth, box.max_y + growth};
      return cast.time_to(std::array<Fine, 4>{low, {high.x, low.y}, high, {low.x, high.y}}, 0);
    }
    const Transform& pose = scene_.obstacle_poses[body];
    std::array<Vec2, most_obstacle_vertices> placed;
    scenarios::place_outline(obstacle_, pose, placed.data());
    // A polygon grows from its middle, which is at least half a unit from each side.
    const bool is_round = obstacle_.radius > 0;
    const double stretch = is_round ? 0 : 2 * growth;
    std::array<Fine, most_obstacle_vertices> ring;
    for (std::size_t i = 0; i < obstacle_.vertices.size(); ++i) {
      const auto [x, y] = placed[i];
      ring[i] = {x + (x - pose.position.x) * stretch, y + (y - pose.position.y) * stretch};
    }
    return cast.time_to({ring.data(), obstacle_.vertices.size()},
                        is_round ? obstacle_.radius + growth : 0);
  }

  [[nodiscard]] FirstHit first_hit(const Cast& cast, double growth) const {
    const double width = outlines_.empty() ? 0 : 3 * scenarios::caster_reach;
    FirstHit first;
    centres_.for_each_near(cast.course, box_reach, [&](std::uint32_t body) {
      if (cast.passes(centre_of(body), box_reach + width)) return;
      const double t = time_to(cast, body, growth);
      if (t < first.t || (t == first.t && t != never && body < first.body)) first = {body, t};
    });
    return first;
  }

  [[nodiscard]] bool sees_rightly(const QueryFrame& frame, std::size_t i, std::uint8_t blocked,
                                  const FirstHit& right, Leeway leeway) const {
    if (blocked > 1) return false;
    if ((blocked == 1) == (right.t != never)) return true;
    const double growth = leeway.length + doubt;
    if (blocked == 1) return first_hit(cast_of(frame, i), growth).t != never;
    return first_hit(cast_of(frame, i), -growth).t == never;
  }

  /// A hit must come no earlier than that on its own box made larger, and no later than the first
  /// on any box made smaller.
  [[nodiscard]] bool hits_rightly(const QueryFrame& frame, std::size_t i, Found found,
                                  const FirstHit& right, Leeway leeway) const {
    if (!found.is_hit() && right.t == never) return true;
    if (found.body == right.body && std::fabs(found.measure - right.t) <= time_leeway) return true;
    const Cast cast = cast_of(frame, i);
    const double growth = leeway.length + doubt;
    if (found.is_hit()) {
      if (found.body >= scene_.boxes.size()) return false;
      if (!(found.measure >= time_to(cast, found.body, growth) - time_leeway)) return false;
      const bool loses_a_tie = found.body > right.body && time_to(cast, found.body, 0) == right.t;
      if (leeway.is_exact && cast.radius == 0 && loses_a_tie) return false;
      if (found.measure <= right.t) return true;
    }
    return found.measure <= first_hit(cast, -growth).t + time_leeway;
  }

  const scenarios::QueryScene& scene_;
  std::vector<scenarios::Outline> outlines_;
  scenarios::Outline obstacle_;
  Strips centres_;
  std::vector<std::vector<FirstHit>> rounds_;
};

}  // namespace

std::unique_ptr<Judge> cast_judge(const scenarios::QueryScene& scene) {
  return std::make_unique<CastJudge>(scene);
}

}  // namespace graze::bench
