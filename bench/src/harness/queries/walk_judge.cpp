// The reference for walkers. Movers may round a corner differently and then go their own ways, so
// each move is judged from where that mover began it.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness/queries/judge.hpp"
#include "harness/queries/shape_walk.hpp"

namespace graze::bench {
namespace {

using Axes2 = std::array<double, 2>;

/// A walker's box, as float32 places it.
struct Walker {
  explicit Walker(Vec2 at)
      : low{at.x - half.x, at.y - half.y}, high{at.x + half.x, at.y + half.y}, centre{at.x, at.y} {}

  void shift(std::size_t axis, double by) {
    low[axis] += by;
    high[axis] += by;
    centre[axis] += by;
  }

  static constexpr Vec2 half = scenarios::walker_half_size;
  Axes2 low, high, centre;
};

class WalkJudge : public Judge {
 public:
  explicit WalkJudge(const scenarios::QueryScene& scene)
      : level_(scene.level),
        room_(float32_leeway(scene)),
        has_shapes_(!scene.walkers.is_box_on_squares()),
        shapes_(scene, room_) {}

  void prepare(const QueryFrame& /*frame*/) override {}

  [[nodiscard]] Mistakes check(const QueryFrame& frame, const QueryAnswers& answers,
                               Leeway /*leeway*/) const override {
    Mistakes mistakes;
    for (std::size_t i = 0; i < frame.questions.size(); ++i) {
      const Vec2 from = frame.questions.at(i);
      const Vec2 motion = frame.questions.uv(i);
      const Vec2 to = answers.positions[i];
      const char* const fault = has_shapes_ && !answers.walks_boxes_on_squares
                                    ? shapes_.find_fault(from, motion, to)
                                    : find_fault(from, motion, to);
      if (fault == nullptr || mistakes.extra++ != 0) continue;
      mistakes.example = fmt::format("walker {} goes from ({}, {}) by ({}, {}) to ({}, {}), {}", i,
                                     from.x, from.y, motion.x, motion.y, to.x, to.y, fault);
    }
    return mistakes;
  }

 private:
  [[nodiscard]] const char* find_fault(Vec2 from, Vec2 motion, Vec2 to) const {
    if (!can_end_at(Walker(from), {motion.x, motion.y}, to)) return "where no slide ends";
    return is_clear(Walker(to)) ? nullptr : "inside a tile";
  }

  /// Visits the low corner of each solid tile whose inside meets a box.
  template <class Visit>
  void for_tiles_in(Axes2 low, Axes2 high, Visit visit) const {
    const auto side = static_cast<double>(level_.side);
    for (int row = static_cast<int>(std::max(low[1], 0.0)); row < std::min(high[1], side); ++row) {
      for (int column = static_cast<int>(std::max(low[0], 0.0)); column < std::min(high[0], side);
           ++column) {
        if (level_.is_square(column, row)) visit(Axes2{double(column), double(row)});
      }
    }
  }

  [[nodiscard]] bool is_clear(const Walker& walker) const {
    bool is_in_a_tile = false;
    for_tiles_in(walker.low, walker.high, [&](Axes2) { is_in_a_tile = true; });
    return !is_in_a_tile;
  }

  struct Stop {
    double t = 1;
    /// The axis that is blocked, and how far the walker gets along it.
    std::size_t axis = 0;
    double gap = 0;
  };

  /// When the walker would first enter a tile, if that is before `stop`.
  static void shorten(Stop& stop, const Walker& walker, Axes2 motion, Axes2 tile) {
    Stop entry{.t = -1};
    double exit = INFINITY;
    for (const std::size_t axis : {0U, 1U}) {
      const double ahead = tile[axis] - walker.high[axis];
      const double behind = tile[axis] + 1 - walker.low[axis];
      if (motion[axis] == 0) continue;
      const double gap = motion[axis] > 0 ? ahead : behind;
      if (gap / motion[axis] >= entry.t) entry = {gap / motion[axis], axis, gap};
      exit = std::min(exit, (motion[axis] > 0 ? behind : ahead) / motion[axis]);
    }
    if (entry.t >= 0 && entry.t < exit && entry.t < stop.t) stop = entry;
  }

  /// Goes straight until a tile stops one axis, and then on along the other.
  [[nodiscard]] Walker slide(Walker walker, Axes2 motion) const {
    while (motion != Axes2{}) {
      Stop stop{.gap = motion[0]};
      const Axes2 low{walker.low[0] + std::min(motion[0], 0.0),
                      walker.low[1] + std::min(motion[1], 0.0)};
      const Axes2 high{walker.high[0] + std::max(motion[0], 0.0),
                       walker.high[1] + std::max(motion[1], 0.0)};
      for_tiles_in(low, high, [&](Axes2 tile) { shorten(stop, walker, motion, tile); });
      const std::size_t other = 1 - stop.axis;
      walker.shift(stop.axis, stop.gap);
      walker.shift(other, motion[other] * stop.t);
      motion[stop.axis] = 0;
      motion[other] *= 1 - stop.t;
    }
    return walker;
  }

  /// A straight slide is right, and so is one axis after the other. The three differ only at the
  /// corner of a tile.
  [[nodiscard]] bool can_end_at(const Walker& walker, Axes2 motion, Vec2 to) const {
    const auto is_there = [&](const Walker& end) {
      return std::fabs(end.centre[0] - to.x) <= room_ && std::fabs(end.centre[1] - to.y) <= room_;
    };
    const Axes2 across{motion[0], 0};
    const Axes2 upward{0, motion[1]};
    const auto rounded = [](const Walker& end) {
      return Walker({static_cast<float>(end.centre[0]), static_cast<float>(end.centre[1])});
    };
    return is_there(slide(walker, motion)) ||
           is_there(slide(rounded(slide(walker, across)), upward)) ||
           is_there(slide(rounded(slide(walker, upward)), across));
  }

  const scenarios::TileLevel& level_;
  double room_;
  bool has_shapes_;
  ShapeWalk shapes_;
};

}  // namespace

std::unique_ptr<Judge> walk_judge(const scenarios::QueryScene& scene) {
  return std::make_unique<WalkJudge>(scene);
}

}  // namespace graze::bench
