#include "collide/escape.hpp"

#include <tuple>

namespace graze::detail {
namespace {

/// How many of the nearest pieces each lend a ray its direction.
constexpr std::size_t most_leads = 6;

constexpr double diagonal = 0.70710678118654752;
constexpr std::array<Real2, 8> compass{{{0, 1},
                                        {1, 0},
                                        {-1, 0},
                                        {0, -1},
                                        {diagonal, diagonal},
                                        {-diagonal, diagonal},
                                        {diagonal, -diagonal},
                                        {-diagonal, -diagonal}}};

/// No coordinate is this large.
constexpr double beyond_everything = 0x1p45;

}  // namespace

/// One search. Rays pass pieces that are eroded a little, so that an exact fit counts as room.
class EscapeSearch::Attempt {
 public:
  Attempt(EscapeSearch& search, ConfigurationSpace& space, const Obstacles& obstacles, Real2 start,
          const Rules& rules)
      : search_(search),
        space_(space),
        proxy_(space.proxy()),
        obstacles_(obstacles),
        start_(start),
        rules_(rules),
        erosion_(space.tolerance() / 5) {}

  std::optional<Penetration> run() {
    keeps_its_side_ = !rules_.may_cross_walls && !space_.is_anchor_in_wall(obstacles_, start_);
    const double size = std::max(proxy_.size(), 256 * space_.tolerance());
    const bool has_room_nearby = keeps_its_side_ && !space_.is_buried(obstacles_, start_);
    const double furthest = has_room_nearby ? 2 * size : beyond_everything;
    // The number of pieces grows with the square of how many edges fit in the window.
    const double edges = proxy_.is_hull() ? 0 : static_cast<double>(proxy_.edges().size());
    window_ = size / std::max(edges / 4, 4.0);
    if (rules_.only_within != 0) window_ = std::min(window_, rules_.only_within);
    bool has_pieces = look({start_, start_, window_});
    if (!has_pieces) {
      window_ /= 16;
      has_pieces = look({start_, start_, window_});
    }
    note_deepest();
    while (has_pieces) {
      if (search_window()) return result();
      window_ *= 3;
      if (rules_.only_within != 0 || window_ > 2 * furthest) return std::nullopt;
      has_pieces = look({start_, start_, window_});
    }
    search_.gave_up_ = true;
    return keeps_its_side_ || edges > 16 ? std::nullopt : along_axes();
  }

 private:
  /// A free position, and the tangent of the piece that it lies on.
  struct WayOut {
    Real2 position;
    HalfPlane side;
    double distance = INFINITY;
  };

  bool look(const Corridor& corridor) {
    search_.solid_.clear();
    if (!space_.gather(obstacles_, corridor, rules_.most_pieces)) return false;
    if (rules_.needs_sorting) space_.sort();
    for (const Piece& piece : space_.pieces()) {
      const Clearance clearance = piece.clearance(proxy_, start_);
      const bool is_open = piece.tag.one_way != Vec2{} &&
                           (clearance.distance > 0 || space_.lets_through(piece, start_));
      if (!is_open) search_.solid_.push_back(solid_of(piece, clearance));
    }
    return true;
  }

  [[nodiscard]] Solid solid_of(const Piece& piece, const Clearance& clearance) const {
    const bool is_hull = piece.kind == Piece::Kind::hull;
    const CoreEdge part =
        is_hull ? CoreEdge{proxy_.anchor(), proxy_.anchor(), {}} : proxy_.edges()[piece.part];
    return {.piece = &piece,
            .clearance = clearance,
            .centre = (piece.edge.a + piece.edge.b - part.a - part.b) * 0.5 - start_,
            .half_edge = (piece.edge.b - piece.edge.a) * 0.5,
            .half_part = (part.b - part.a) * 0.5,
            .radius = piece.radius + 4 * erosion_ + (is_hull ? 1.5 * proxy_.size() : 0)};
  }

  void note_deepest() {
    for (const Solid& solid : search_.solid_) {
      const Clearance& clearance = solid.clearance;
      if (-clearance.distance > search_.deepest_.depth) {
        search_.deepest_ = {clearance.normal, -clearance.distance};
      }
    }
  }

  bool search_window() {
    // No push can be shorter than the depth of one piece, so if that one is enough it is the best.
    const Penetration& deepest = search_.deepest_;
    if (deepest.depth > window_ || search_.solid_.size() == 0) return false;
    tried_count_ = 0;
    if (deepest.depth >= -erosion_) {
      shoot(deepest.normal);
      if (best_.distance <= deepest.depth + erosion_) return true;
    }
    shoot_at_nearest_pieces();
    for (const Real2 direction : compass) shoot(direction);
    if (best_.distance == INFINITY) return false;
    for (int round = 0; round < 8; ++round) {
      if (!slide_nearer()) break;
    }
    return true;
  }

  /// The way out of a piece that the shape is in, or through one that lies ahead.
  void shoot_at_nearest_pieces() {
    Buffer<Solid>& solid = search_.solid_;
    const std::size_t leads = std::min(most_leads, solid.size());
    std::partial_sort(solid.begin(), solid.begin() + leads, solid.end(),
                      [](const Solid& p, const Solid& q) {
                        return std::pair{p.clearance.distance, p.piece} <
                               std::pair{q.clearance.distance, q.piece};
                      });
    const bool is_in_a_piece = solid[0].clearance.distance <= erosion_;
    for (std::size_t i = 0; i < leads; ++i) {
      const Clearance& clearance = solid[i].clearance;
      if (clearance.distance <= erosion_) shoot(clearance.normal);
      if (!keeps_its_side_ || !is_in_a_piece) shoot(-clearance.normal);
    }
  }

  /// Deep among many edges, only rays along the axes have few enough pieces in their boxes.
  std::optional<Penetration> along_axes() {
    window_ = beyond_everything;
    for (std::size_t i = 0; i < 4; ++i) {
      tried_count_ = 0;
      if (look({start_, start_ + compass[i] * std::min(window_, best_.distance), erosion_})) {
        shoot(compass[i]);
      }
    }
    return best_.distance == INFINITY ? std::nullopt : std::optional(result());
  }

  /// Follows a ray to the first gap between the pieces in which the shape is not buried.
  void shoot(Real2 direction) {
    for (std::size_t i = 0; i < tried_count_; ++i) {
      if (dot(tried_[i], direction) > 1 - 0x1p-40) return;
    }
    tried_[tried_count_++] = direction;

    const double limit = std::min(window_, best_.distance - 2 * erosion_);
    Buffer<Stretch>& stretches = search_.stretches_;
    stretches.clear();
    const Real2 across = left_of(direction);
    for (const Solid& solid : search_.solid_) {
      if (std::fabs(dot(solid.centre, across)) > solid.reach_along(across)) continue;
      if (dot(solid.centre, direction) < -solid.reach_along(direction)) continue;
      if (solid.clearance.distance > limit + window_ / 16) continue;
      const Passage passage = solid.piece->clip(proxy_, start_, direction, erosion_);
      if (passage.is_empty() || passage.exit < -2 * erosion_) continue;
      if (passage.enter <= 0 && passage.exit >= limit) return;
      stretches.push_back({passage.enter, passage.exit, passage.left});
    }
    std::sort(stretches.begin(), stretches.end(), [](const Stretch& p, const Stretch& q) {
      return std::tie(p.enter, p.exit, p.left.normal.x, p.left.normal.y) <
             std::tie(q.enter, q.exit, q.left.normal.x, q.left.normal.y);
    });

    const Stretch* last = nullptr;
    for (std::size_t i = 0; i <= stretches.size(); ++i) {
      const double t = last == nullptr ? 0 : std::max(last->exit, 0.0);
      if (t >= limit) return;
      const double next = i == stretches.size() ? INFINITY : stretches[i].enter;
      if (last != nullptr && next > t + erosion_ / 2) {
        // The middle of the gap is far enough from any edge for a test in float32.
        const double middle = (t + std::min(next, std::min(t + window_ / 16, window_))) / 2;
        if (keeps_its_side_ && crosses_a_wall(direction * t)) return;
        if (!space_.is_buried(obstacles_, start_ + direction * middle)) {
          return settle_on(start_ + direction * t, last->left);
        }
      }
      if (i < stretches.size() && (last == nullptr || stretches[i].exit > last->exit)) {
        last = &stretches[i];
      }
    }
  }

  [[nodiscard]] bool crosses_a_wall(Real2 push) const {
    const Real2 anchor = start_ + proxy_.anchor();
    return std::any_of(search_.solid_.begin(), search_.solid_.end(), [&](const Solid& solid) {
      const CoreEdge& edge = solid.piece->edge;
      const double before = dot(edge.normal, anchor - edge.a);
      const double after = before + dot(edge.normal, push);
      return before * after < 0 && solid.piece->tag.is_wall && solid.piece->tag.one_way == Vec2{} &&
             cross(push, edge.a - anchor) * cross(push, edge.b - anchor) <= 0;
    });
  }

  /// Takes a position on an eroded side out to the true one.
  void settle_on(Real2 position, const HalfPlane& side) {
    const Real2 settled = position - side.normal * side.distance(position);
    best_ = {settled, side, length(settled - start_)};
  }

  /// Slides the way out along its side, toward the start. Returns whether to go on.
  bool slide_nearer() {
    const HalfPlane side = best_.side;
    const Real2 foot = start_ - side.normal * side.distance(start_);
    const Real2 way = foot - best_.position;
    if (length(way) <= erosion_) return false;

    // Sharp pieces are not eroded, so the slide keeps just off them.
    const Real2 from = best_.position + side.normal * (erosion_ / 4);
    Passage first{1, 1};
    for (const Solid& solid : search_.solid_) {
      if (solid.clearance.distance > best_.distance) continue;
      const Passage passage = solid.piece->clip(proxy_, from, way, 2.5 * erosion_);
      const bool is_ahead = !passage.is_empty() && passage.exit * length(way) > erosion_;
      if (is_ahead && passage.enter < first.enter) first = passage;
    }
    if (first.enter == 1) {
      // If the side was the tangent of an arc, a ray through its foot finds a nearer one.
      settle_on(foot, side);
      const double before = best_.distance;
      tried_count_ = 0;
      shoot(unit(foot - start_));
      return best_.distance < before;
    }
    const HalfPlane& other = first.entered;
    const double closing = -dot(other.normal, way);
    if (closing <= 0) return false;
    const double share = std::clamp(other.distance(best_.position) / closing, 0.0, 1.0);
    const Real2 corner = best_.position + way * share;
    best_ = {corner, other, length(corner - start_)};
    return side.distance(start_ - other.normal * other.distance(start_)) > 0;
  }

  /// Rounding would tilt a push that should be square to a side.
  [[nodiscard]] Penetration result() const {
    const Real2 push = best_.position - start_;
    if (std::fabs(cross(best_.side.normal, push)) > erosion_) return {unit(push), length(push)};
    return {best_.side.normal, std::max(-best_.side.distance(start_), 0.0)};
  }

  EscapeSearch& search_;
  ConfigurationSpace& space_;
  const Proxy& proxy_;
  const Obstacles& obstacles_;
  const Real2 start_;
  const Rules rules_;
  const double erosion_;
  bool keeps_its_side_ = false;
  /// All the pieces within this distance are at hand.
  double window_ = 0;
  std::array<Real2, 1 + 2 * most_leads + compass.size()> tried_;
  std::size_t tried_count_ = 0;
  WayOut best_;
};

std::optional<Penetration> EscapeSearch::find(ConfigurationSpace& space, const Obstacles& obstacles,
                                              Real2 position, const Rules& rules) {
  deepest_ = {{1, 0}, -INFINITY};
  gave_up_ = false;
  return Attempt(*this, space, obstacles, position, rules).run();
}

}  // namespace graze::detail
