#include "character/box_mover.hpp"

#include "compiler.hpp"
#include "motion/tolerance.hpp"

namespace graze::detail::motion {
namespace {

/// Each leg but the first starts where an axis is blocked or comes free.
constexpr int most_box_legs = 4;

/// An integer that is ordered as the floats are.
std::uint32_t ordered_bits(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return bits ^ ((0 - (bits >> 31U)) | 0x80000000U);
}

/// The box's progress along one axis. Its methods mirror the axis, so that it always moves forward.
struct Axis {
  /// Its sides, measured from its position.
  float low;
  float high;
  float motion;
  /// Where and when it last set off. Measuring from there keeps the turns on the other axis from
  /// rounding this one.
  float start;
  float start_time = 0;
  float position = start;

  /// How far it can go before it reaches an interval, and before it has left that behind.
  struct Gaps {
    float reach;
    float leave;
  };
  [[nodiscard]] Gaps gaps_to(float min, float max) const {
    const float ahead = min - (position + high);
    const float behind = (position + low) - max;
    return motion < 0 ? Gaps{behind, -ahead} : Gaps{ahead, -behind};
  }
  [[nodiscard]] float normal() const { return motion < 0 ? 1.0F : -1.0F; }
  /// How far its middle is from an interval. A tie between two goes to the lower.
  [[nodiscard]] std::uint64_t remoteness(float min, float max) const {
    const float middle = position + (low + high) / 2;
    const float distance = std::fabs(middle - std::min(std::max(middle, min), max));
    return std::uint64_t{std::bit_cast<std::uint32_t>(distance)} << 32U | ordered_bits(min + max);
  }
  /// How deep it is in an interval. It is negative if it is apart.
  [[nodiscard]] float depth_in(float min, float max) const {
    return std::min((position + high) - min, max - (position + low));
  }

  void stop_at(float min, float max) {
    position = motion < 0 ? flush_position(max, low, 1) : flush_position(min, high, -1);
  }
  void go_until(float time, bool is_blocked) {
    if (is_blocked) {
      start = position;
      start_time = time;
    }
    position = start + motion * (time - start_time);
  }
};

/// Of some blocks that are level with each other, the one that is most under the box.
struct Underfoot {
  const Block* block = nullptr;
  std::uint64_t remoteness = UINT64_MAX;

  /// It is written to need no branch, since which block wins is a coin toss.
  void consider(const Axis& x, const Block& other, float tolerance) {
    const std::uint64_t is_beside{x.depth_in(other.box.min_x, other.box.max_x) <= tolerance};
    const std::uint64_t others = x.remoteness(other.box.min_x, other.box.max_x) | (0 - is_beside);
    block = others < remoteness ? &other : block;
    remoteness = std::min(remoteness, others);
  }
};

void stand_on(const Block& floor, float up, Move& move) {
  move.on_floor = true;
  move.floor = {.body = floor.id, .normal = {0, up}, .body_position = floor.position};
}

/// A move along a level floor, which starts on one block and ends on the same or another.
void walk_to(Vec2 end, const Block& first, const Block& last, float up, Move& move) {
  append(move.hits, {first.id, {0, up}, {move.position.x, end.y}});
  move.position = end;
  stand_on(last, up, move);
}

/// Remembers how far a box that has walked may go on without looking.
void find_footing(Patch& patch, const Box& sides, float up, const Move& move) {
  std::size_t floor = 0;
  while (patch.bodies[floor].id != move.floor.body) ++floor;
  patch.floor = patch.block(floor);
  Footing footing(sides, move.position, up, patch.floor.box, patch.window);
  for (std::size_t slot = 0; slot < patch.count; ++slot) {
    if (slot != floor) footing.avoid(patch.block(slot).box);
  }
  patch.footing = footing;
}

bool are_all_static(const Surroundings& solids) {
  return solids.groups != 0 && (solids.groups & solids.scene->index.groups().movers()) == 0;
}

class BoxMove {
 public:
  BoxMove(const Box& sides, Vec2 position, Vec2 motion, float tolerance,
          std::span<const Block> blocks)
      : x_{.low = sides.min_x, .high = sides.max_x, .motion = motion.x, .start = position.x},
        y_{.low = sides.min_y, .high = sides.max_y, .motion = motion.y, .start = position.y},
        tolerance_(tolerance),
        blocks_(blocks) {}

  /// A shortcut for a box that presses on a level floor from start to end, and has nothing else
  /// within reach. Returns false, and does nothing, for any other move.
  bool walk(float up, Move& move) const {
    if (y_.motion * up >= 0) return false;
    const auto top_of = [&](const Block& block) {
      return up > 0 ? block.box.max_y : block.box.min_y;
    };
    const float top = top_of(blocks_.front());
    const float feet = up > 0 ? y_.low : y_.high;
    if (std::fabs(y_.position + feet - top) >= tolerance_ / 2) return false;

    Axis end = x_;
    end.position += x_.motion;
    Underfoot first;
    Underfoot last;
    for (const Block& block : blocks_) {
      if (top_of(block) != top) return false;
      first.consider(x_, block, tolerance_);
      last.consider(end, block, tolerance_);
    }
    if (first.block == nullptr || last.block == nullptr) return false;
    walk_to({end.position, flush_position(top, feet, up)}, *first.block, *last.block, up, move);
    return true;
  }

  /// Calls on_hit(block, normal) once for each axis that is blocked.
  template <class OnHit>
  void slide(OnHit on_hit) {
    float time = 0;
    bool has_hit_x = false;
    bool has_hit_y = false;
    for (int leg = 0; leg < most_box_legs; ++leg) {
      const auto [wall, floor] = stops();
      if (wall != nullptr) x_.stop_at(wall->box.min_x, wall->box.max_x);
      if (floor != nullptr) y_.stop_at(floor->box.min_y, floor->box.max_y);
      if (floor != nullptr && !std::exchange(has_hit_y, true)) on_hit(*floor, Vec2{0, y_.normal()});
      if (wall != nullptr && !std::exchange(has_hit_x, true)) on_hit(*wall, Vec2{x_.normal(), 0});
      if (time == 1) return;

      const float rest = 1 - time;
      const float impact = time_of_impact(wall == nullptr ? std::fabs(x_.motion) : 0,
                                          floor == nullptr ? std::fabs(y_.motion) : 0, rest);
      time = impact < rest ? time + impact : 1;
      x_.go_until(time, wall != nullptr);
      y_.go_until(time, floor != nullptr);
      if (impact > rest) return;
    }
  }

  /// The nearest block within `reach` under the box, if it were at `at`. `up` is 1 or -1.
  [[nodiscard]] const Block* floor_under(Vec2 at, float up, float reach) const {
    Axis x = x_;
    x.position = at.x;
    const Axis down{.low = y_.low, .high = y_.high, .motion = -up, .start = at.y};
    const Block* floor = nullptr;
    float drop = reach + tolerance_;
    for (const Block& block : blocks_) {
      const Axis::Gaps across = x.gaps_to(block.box.min_x, block.box.max_x);
      const Axis::Gaps below = down.gaps_to(block.box.min_y, block.box.max_y);
      if (!overlaps(across) || below.leave <= tolerance_ || below.reach > drop) continue;
      const bool is_higher = floor == nullptr || below.reach < drop - 2 * tolerance_;
      floor = is_higher ? &block : nearer_in_x(x, floor, block);
      drop = std::min(drop, below.reach + tolerance_);
    }
    return floor;
  }

  void rest_on(const Block& floor, float up) {
    y_.position = up > 0 ? flush_position(floor.box.max_y, y_.low, 1)
                         : flush_position(floor.box.min_y, y_.high, -1);
  }

  [[nodiscard]] Vec2 position() const { return {x_.position, y_.position}; }

 private:
  /// What blocks each axis, or null. The floor may be a ceiling.
  struct Stops {
    const Block* wall = nullptr;
    const Block* floor = nullptr;
  };

  [[nodiscard]] bool overlaps(Axis::Gaps gaps) const {
    return gaps.reach < -tolerance_ && gaps.leave > tolerance_;
  }
  static const Block* nearer_in_x(const Axis& x, const Block* known, const Block& block) {
    const bool is_nearer = known == nullptr || x.remoteness(block.box.min_x, block.box.max_x) <
                                                   x.remoteness(known->box.min_x, known->box.max_x);
    return is_nearer ? &block : known;
  }
  static const Block* nearer_in_y(const Axis& y, const Block* known, const Block& block) {
    const bool is_nearer = known == nullptr || y.remoteness(block.box.min_y, block.box.max_y) <
                                                   y.remoteness(known->box.min_y, known->box.max_y);
    return is_nearer ? &block : known;
  }

  [[nodiscard]] Stops stops() const {
    Stops stops;
    const Block* corner = nullptr;
    for (const Block& block : blocks_) {
      const Axis::Gaps x = x_.gaps_to(block.box.min_x, block.box.max_x);
      const Axis::Gaps y = y_.gaps_to(block.box.min_y, block.box.max_y);
      if (std::max(x.reach, y.reach) > tolerance_ || std::min(x.leave, y.leave) <= tolerance_) {
        continue;
      }
      if (overlaps(x)) {
        if (y_.motion != 0) stops.floor = nearer_in_x(x_, stops.floor, block);
      } else if (overlaps(y)) {
        if (x_.motion != 0) stops.wall = nearer_in_y(y_, stops.wall, block);
      } else {
        corner = &block;
      }
    }
    // A corner that is met alone, and point first, takes the lesser part of the motion.
    const bool is_diagonal = x_.motion != 0 && y_.motion != 0;
    if (corner != nullptr && is_diagonal && stops.wall == nullptr && stops.floor == nullptr) {
      (std::fabs(x_.motion) < std::fabs(y_.motion) ? stops.wall : stops.floor) = corner;
    }
    return stops;
  }

  /// Infinity if nothing is touched within `duration`.
  [[nodiscard]] float time_of_impact(float speed_x, float speed_y, float duration) const {
    float first = INFINITY;
    for (const Block& block : blocks_) {
      const Axis::Gaps x = x_.gaps_to(block.box.min_x, block.box.max_x);
      const Axis::Gaps y = y_.gaps_to(block.box.min_y, block.box.max_y);
      // It enters if it gets into the block on each axis before it is out of it on the other.
      const bool enters =
          std::min(x.leave, y.leave) > tolerance_ &&
          (double{x.reach} + tolerance_) * speed_y < (double{y.leave} - tolerance_) * speed_x &&
          (double{y.reach} + tolerance_) * speed_x < (double{x.leave} - tolerance_) * speed_y;
      const float gap_at_end = std::max(x.reach - speed_x * duration, y.reach - speed_y * duration);
      if (!enters || gap_at_end > tolerance_ / 2) continue;
      const float time_x = speed_x == 0 ? 0 : x.reach / speed_x;
      const float time_y = speed_y == 0 ? 0 : y.reach / speed_y;
      first = std::min(first, std::clamp(std::max(time_x, time_y), 0.0F, duration));
    }
    return first;
  }

  Axis x_;
  Axis y_;
  float tolerance_;
  std::span<const Block> blocks_;
};

/// Any move among some blocks that the box does not start in.
GRAZE_NOINLINE void slide_box(BoxMove box, float up, bool rises, float snap, Move& move) {
  const Vec2 start = box.position();
  box.slide([&](const Block& block, Vec2 normal) {
    append(move.hits, {block.id, normal, box.position()});
    move.on_wall = move.on_wall || normal.y * up == 0;
    move.on_ceiling = move.on_ceiling || normal.y * up < 0;
  });

  const Block* floor = up == 0 ? nullptr : box.floor_under(box.position(), up, 0);
  if (floor == nullptr && snap * up != 0 && box.floor_under(start, up, 0) != nullptr) {
    floor = box.floor_under(box.position(), up, snap);
  }
  if (floor != nullptr) {
    if (!rises) box.rest_on(*floor, up);
    stand_on(*floor, up, move);
  }
  move.position = box.position();
}

}  // namespace

GRAZE_FLATTEN bool BoxMover::move(const Surroundings& solids, const Box& sides, Vec2 motion,
                                  const MoveOptions& options, Move& move) {
  if (options.up.x != 0) return false;
  const float up = options.up.y == 0 ? 0 : std::copysign(1.0F, options.up.y);
  const float snap = options.snap == 0 || motion.y * up > 0 ? 0 : options.snap;
  Patch& patch = nearby_.recall(*solids.scene, solids.body);
  const Vec2 start = move.position;
  if (!are_all_static(solids) || !patch.footing.covers(sides, start, motion, up, snap)) {
    return look_and_move(solids, patch, sides, motion, up, snap, move);
  }
  walk_to({start.x + motion.x, start.y}, patch.floor, patch.floor, up, move);
  return true;
}

GRAZE_NOINLINE bool BoxMover::look_and_move(const Surroundings& solids, Patch& patch,
                                            const Box& sides, Vec2 motion, float up, float snap,
                                            Move& move) {
  const Vec2 start = move.position;
  const Box bounds = shifted(sides, start);
  const Box path = joined(bounds, shifted(bounds, motion));
  const float tolerance = tolerance_of(path, start);
  if (std::min(sides.max_x - sides.min_x, sides.max_y - sides.min_y) <= 16 * tolerance)
    return false;
  Box reach = grown(path, 2 * tolerance);
  reach.min_y -= up > 0 ? snap : 0;
  reach.max_y += up < 0 ? snap : 0;
  if (!nearby_.find(solids, patch, reach, motion)) return false;

  const std::span<const Block> blocks = nearby_.blocks();
  if (blocks.empty()) {
    move.position = {start.x + motion.x, start.y + motion.y};
    return true;
  }
  if (BoxMove(sides, start, motion, tolerance, blocks).walk(up, move)) {
    if (patch.is_plain && are_all_static(solids)) find_footing(patch, sides, up, move);
    return true;
  }
  const Box core = grown(bounds, -tolerance / 2);
  const auto is_entered = [&](const Block& block) { return overlap(core, block.box); };
  if (std::any_of(blocks.begin(), blocks.end(), is_entered)) return false;
  slide_box({sides, start, motion, tolerance, blocks}, up, motion.y * up > 0, snap, move);
  return true;
}

}  // namespace graze::detail::motion
