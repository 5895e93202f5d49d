#include "queries/surfaces.hpp"

#include <optional>

#include "collide/overlap.hpp"
#include "queries/path_search.hpp"
#include "shapes/edge_visits.hpp"

namespace graze::detail {
namespace {

/// How a cast gets clear of what lies beside it. A shape that fills a corridor can only get
/// slimmer.
enum class Dodge : std::int8_t { right = -1, slimmer = 0, left = 1 };
constexpr std::array dodges{Dodge::left, Dodge::right, Dodge::slimmer};

// In slops along the motion: where a cast starts to be off a surface that it leaves, and to be
// clear of one that it meets.
constexpr double head_start = 4;
constexpr double run_up = -64;

bool is_parallel(const Capsule& edge, const Path& path) {
  return exact::turn(path.target_motion, path.motion, edge.a, edge.b) == 0;
}

/// One touch that is not plain.
class Touch {
 public:
  Touch(const Targets& targets, const Caster& caster, std::uint32_t body, const ShapeHit& touch)
      : targets_(targets),
        kernels_(targets.kernels),
        caster_(caster),
        path_(caster.path()),
        body_(body),
        touch_(touch),
        slops_(caster.shape(), caster.bounds(), rounded(path_.way)),
        slop_(slops_.at(touch.t)),
        ahead_(unit(path_.way)) {}

  /// The touch itself, a later one of a concave body, or a miss.
  [[nodiscard]] ShapeHit past_any_slide() const {
    if (touch_.t != 0 && !runs_along_an_edge()) return touch_;
    ShapeHit latest = touch_;
    for (const Dodge dodge : dodges) {
      if (dodge == Dodge::slimmer && is_thin()) continue;
      const Shifted cast = shifted(dodge, head_start, 0, path_.way);
      ShapeHit hit = Caster(kernels_, cast.shape, cast.path).cast(targets_.placed[body_]);
      if (hit.t == 0) continue;
      if (hit.is_hit()) {
        const double t = unshifted_time(cast, hit);
        if (is_same_surface(t, hit)) continue;
        hit.t = t > 1 ? INFINITY : static_cast<float>(t);
      }
      if (hit.t > latest.t && !is_in_a_seam(dodge)) latest = hit;
    }
    return latest;
  }

  /// Casts that pass to either side of a corner meet only sides that are not hidden. Of those the
  /// touch's own is preferred, and then the most head-on. A cast that starts deep finds none.
  [[nodiscard]] std::optional<Vec2> surface_normal() const {
    std::optional<Vec2> best;
    const Real2 way = ahead_ * (length(path_.way) - 4 * run_up * slop_);
    for (const Dodge dodge : dodges) {
      if (dodge == Dodge::slimmer && (best || is_thin())) continue;
      const Shifted cast = shifted(dodge, run_up, touch_.t, way);
      const ShapeHit hit = first_touch_of_any(cast);
      if (hit.t == 0 || !hit.is_hit() || !is_same_surface(unshifted_time(cast, hit), hit)) continue;
      const Real2 normal = widen(hit.normal);
      if (touch_.t != 0 && dot(normal, widen(touch_.normal)) > 1 - 0x1p-16) return touch_.normal;
      if (!best || dot(normal, ahead_) < dot(widen(*best), ahead_)) best = hit.normal;
    }
    return best;
  }

 private:
  struct Shifted {
    PlacedShape shape;
    Path path;
    /// How far its start is from the true one.
    Real2 shift;
    /// How much further it must go because it is slimmer.
    double slimming;
  };

  /// Whether the caster has no width across its motion, so that it could fit into a seam.
  [[nodiscard]] bool is_thin() const {
    const Outline& outline = caster_.outline();
    return outline.radius == 0 && outline.edge_count == 1 &&
           is_parallel(edge_at(outline, 0), path_);
  }

  [[nodiscard]] Real2 aside(Dodge dodge) const {
    return left_of(ahead_) * static_cast<double>(dodge);
  }

  /// The cast from some slops ahead of where it is at a time. It also turns a little to its side,
  /// since a motion along a slope is itself rounded.
  [[nodiscard]] Shifted shifted(Dodge dodge, double slops, float t, Real2 way) const {
    PlacedShape shape = caster_.shape();
    Real2 shift = path_.way * t + (ahead_ * slops + aside(dodge)) * slop_;
    const double slimming = dodge == Dodge::slimmer ? slop_ : 0;
    const Real2 position = widen(shape.pose.position);
    Real2 to_middle;
    if (slimming != 0 && shape.radius >= slop_) {
      shape.radius -= slop_;
    } else if (slimming != 0) {
      const Box& box = caster_.bounds();
      const float width = std::min(box.max_x - box.min_x, box.max_y - box.min_y);
      const float loss = 2 * slop_ / std::max(width, 4 * slop_);
      shape.pose.scale = rounded(widen(shape.pose.scale) * (1 - loss));
      to_middle = (widen(centre_of(box)) - position) * loss;
    }
    shape.pose.position = rounded(position + shift + to_middle);
    shift = widen(shape.pose.position) - position - to_middle;
    const Vec2 motion = rounded(way + aside(dodge) * (slops_.at(1) / 2));
    return {.shape = shape, .path = Path(motion, {}), .shift = shift, .slimming = slimming};
  }

  /// When the true cast comes to the plane on which a shifted one has stopped.
  [[nodiscard]] double unshifted_time(const Shifted& cast, const ShapeHit& hit) const {
    const Real2 normal = widen(hit.normal);
    const double closing = -dot(normal, path_.way);
    const double gap = -dot(normal, cast.shift + cast.path.way * hit.t) - cast.slimming;
    return closing > 0 ? gap / closing : INFINITY;
  }

  [[nodiscard]] bool is_same_surface(double t, const ShapeHit& hit) const {
    return t != INFINITY &&
           std::fabs((t - touch_.t) * dot(widen(hit.normal), path_.way)) <= head_start * slop_;
  }

  /// A one-way body has a surface of its own, and is no part of any other.
  [[nodiscard]] ShapeHit first_touch_of_any(const Shifted& cast) const {
    const Caster caster(kernels_, cast.shape, cast.path);
    if (targets_.is_one_way(body_)) return caster.cast(targets_.placed[body_]);
    FirstHit first;
    for_bodies_along(
        targets_, caster.bounds(), cast.path.motion, [&](std::uint32_t body, const Box& box) {
          if (targets_.is_one_way(body)) return first.limit;
          return first.consider(body, first_touch(targets_, caster, body, box, first.limit));
        });
    return first.hit;
  }

  /// Whether a thin caster that dodges the body runs into another.
  [[nodiscard]] bool is_in_a_seam(Dodge dodge) const {
    if (!is_thin()) return false;
    const double stretch = touch_.t == 0 ? 0 : 2 * head_start;
    const Real2 from =
        widen(touch_.point) + (ahead_ * (head_start - stretch) + aside(dodge)) * slop_;
    return first_touch_of_any({.shape = PlacedShape::of({0, rounded(from)}),
                               .path = Path(rounded(ahead_ * (stretch * slop_)), {}),
                               .shift = {},
                               .slimming = 0})
        .is_hit();
  }

  /// Calls visit(shape) for the targets whose boxes overlap a box.
  template <class Visit>
  void for_shapes_in(const Box& box, Visit visit) const {
    for (const IndexView& index : targets_.indexes()) {
      for_items_in_box(kernels_, index, box, [&](std::uint32_t body, const Box& /*box*/) {
        if (targets_.admits(body)) visit(targets_.placed[body]);
      });
    }
  }

  [[nodiscard]] bool starts_on_a_surface() const {
    const float slop = slops_.at(0);
    Outline padded = caster_.outline();
    padded.radius += slop;
    padded.bounds = grown(padded.bounds, slop);
    bool touches = false;
    for_shapes_in(padded.bounds, [&](const PlacedShape& shape) {
      touches = touches || overlap(kernels_, padded, shape);
    });
    return touches;
  }

  /// Whether an edge at the contact lies along the motion, with a vertex of the other shape on it.
  /// For a cast that starts clear, that must be exactly so. One that starts on a surface has the
  /// slop.
  [[nodiscard]] bool runs_along_an_edge() const {
    const double allowance = starts_on_a_surface() ? 2 * slop_ : 0;
    const auto around = [&](Real2 point) {
      return grown(box_around(rounded(point), rounded(point)), 4 * slop_);
    };
    const auto lies_on = [&](Vec2 vertex, const Capsule& edge, double reach) {
      if (edge.a == edge.b) return false;
      if (allowance == 0 && !is_parallel(edge, path_)) return false;
      if (allowance == 0 && reach == 0)
        return exact::turn(path_.target_motion, path_.motion, vertex, edge.a) == 0;
      const Real2 along = widen(edge.b) - widen(edge.a);
      const double off_path = std::fabs(cross(ahead_, widen(edge.a) - widen(vertex)));
      // The longer of the edge and the motion says more exactly which way both lie.
      const double drift = std::fabs(cross(along, path_.way));
      const double longer = std::max(length(along), length(path_.way));
      const double past = std::fabs(dot(ahead_, widen(edge.a) - widen(touch_.point)));
      return drift <= 2 * allowance * longer + length(along) * length(path_.way) * 0x1p-20 &&
             std::fabs(off_path - reach) <=
                 allowance * (1 + past / length(path_.way)) + reach * 0x1p-48;
    };
    const Box on_target = around(widen(touch_.point));
    const Box on_caster = around(widen(touch_.point) - path_.way * touch_.t);
    bool found = false;
    for_shapes_in(on_target, [&](const PlacedShape& shape) {
      OutlineScratch scratch;
      const Outline target = shape.outline(kernels_, scratch);
      for_edges_in_box(kernels_, target, on_target, [&](const Capsule& theirs) {
        for_edges_in_box(kernels_, caster_.outline(), on_caster, [&](const Capsule& own) {
          const double reach = double{own.radius} + theirs.radius;
          found = found || lies_on(own.a, theirs, reach) || lies_on(own.b, theirs, reach) ||
                  lies_on(theirs.a, own, reach) || lies_on(theirs.b, own, reach);
        });
      });
    });
    return found;
  }

  const Targets& targets_;
  const KernelTable& kernels_;
  const Caster& caster_;
  const Path& path_;
  std::uint32_t body_;
  ShapeHit touch_;
  CastSlop slops_;
  float slop_;
  Real2 ahead_;
};

}  // namespace

GRAZE_NOINLINE ShapeHit settle_touch(const Targets& targets, const PlacedShape& shape,
                                     const Path& path, std::uint32_t body, const ShapeHit& touch) {
  const bool is_one_way = targets.is_one_way(body);
  const Real2 solid_side = widen(targets.solid_side(body));
  if (is_one_way && dot(path.way, solid_side) >= 0) return cast_miss;
  if (path.way.x == 0 && path.way.y == 0) return touch;

  const Caster caster(targets.kernels, shape, path);
  const CastSlop slop(shape, caster.bounds(), rounded(path.way));
  ShapeHit hit =
      slop.is_plain(touch) ? touch : Touch(targets, caster, body, touch).past_any_slide();
  if (!hit.is_hit()) return cast_miss;
  if (!slop.is_plain(hit)) {
    const std::optional<Vec2> normal = Touch(targets, caster, body, hit).surface_normal();
    if (is_one_way && !normal && hit.t == 0) return cast_miss;
    hit.normal = normal.value_or(hit.normal);
  }
  return is_one_way && dot(widen(hit.normal), solid_side) <= 0 ? cast_miss : hit;
}

}  // namespace graze::detail
