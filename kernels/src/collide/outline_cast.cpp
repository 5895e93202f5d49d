#include "collide/outline_cast.hpp"

#include <tuple>

#include "collide/distance.hpp"
#include "collide/vertex_cast.hpp"
#include "shapes/edge_visits.hpp"

namespace graze::detail {
namespace {

/// The search for the first vertex and edge that meet, of two outlines that start apart.
class FirstHitSearch {
 public:
  FirstHitSearch(const KernelTable& kernels, const Outline& caster, const Path& path,
                 const Outline& target)
      : kernels_(kernels), caster_(caster), target_(target), path_(path), back_(path.reversed()) {}

  /// Returns the time of the first hit, or infinity.
  float run(float max_t) {
    if (path_.way.x == 0 && path_.way.y == 0) return INFINITY;
    max_t_ = max_t;
    for_approaches(kernels_, caster_, target_, rounded(path_.way), limit_for(max_t),
                   [&](const Approach& approach) {
                     consider(approach);
                     return limit_for(max_t_);
                   });
    return first_.t;
  }

  /// Describes the hit that `run` found.
  [[nodiscard]] ShapeHit hit() const {
    const Real2 normal = first_.feature == Feature::corner ? corner_normal() : first_.normal;
    const double size = first_.edge_size + target_.radius;
    return {.t = first_.t,
            .point = rounded_outward(first_.on_target + normal * target_.radius, normal, size),
            .normal = rounded(normal),
            .room = first_.room};
  }

 private:
  struct Meeting {
    float t = INFINITY;
    Feature feature = Feature::side;
    /// The normal points at the caster, and `on_target` leaves out the target's radius.
    Real2 normal{};
    Real2 on_target{};
    /// For a meeting of two corners.
    Vec2 casters_corner{};
    /// Of the numbers that `on_target` was worked out from. It is 0 at a vertex, which is exact.
    double edge_size = 0;
    float room = 0;
  };

  /// A later time than this cannot round to `t` or less.
  static float limit_for(float t) { return t * (1 + 0x1p-22F) + 0x1p-126F; }

  /// Of meetings at one time, one on a side beats one at an end, and then the most head-on wins.
  /// The rest only makes the choice independent of the order in which they are found.
  [[nodiscard]] auto rank(const Meeting& m) const {
    return std::tuple(m.t, m.feature, dot(m.normal, path_.way), m.normal.x, m.normal.y,
                      m.on_target.x, m.on_target.y, m.casters_corner.x, m.casters_corner.y, m.room,
                      m.edge_size);
  }

  void consider(const Approach& approach) {
    const bool forward = approach.is_casters_vertex;
    const VertexCast cast{
        .vertex = {forward ? caster_.radius : target_.radius, approach.vertex},
        .path = forward ? path_ : back_,
        .edge = {approach.a, approach.b, forward ? target_.radius : caster_.radius}};
    const VertexHit hit = cast_vertex(cast, max_t_);
    if (hit.t > max_t_) return;
    const bool is_on_edge = forward && hit.feature == Feature::side;
    const double edge_size = taxicab_length(widen(approach.a)) + taxicab_length(widen(approach.b));
    const Meeting meeting{.t = hit.t,
                          .feature = hit.feature,
                          .normal = forward ? hit.normal : -hit.normal,
                          .on_target = forward ? hit.on_edge : widen(approach.vertex),
                          .casters_corner = forward ? approach.vertex : rounded(hit.on_edge),
                          .edge_size = is_on_edge ? edge_size : 0,
                          .room = hit.room};
    if (rank(meeting) < rank(first_)) first_ = meeting;
    max_t_ = first_.t;
  }

  /// Calls visit(direction) for the edges of an outline that leave one of its vertices.
  template <class Visit>
  void for_edges_from(const Outline& outline, Vec2 corner, Visit visit) const {
    for_edges_in_box(kernels_, outline, box_around(corner, corner), [&](const Capsule& edge) {
      if ((edge.a == corner) == (edge.b == corner)) return;
      visit(unit(widen(edge.a == corner ? edge.b : edge.a) - widen(corner)));
    });
  }

  /// Where corner meets corner, the normal is that of an edge there whose line parts the two
  /// shapes. So a box that lands on one of its own width is stopped by the top, and not by a side.
  [[nodiscard]] Real2 corner_normal() const {
    // Two edges meet at a corner unless rings cross there, and a few more are enough for those.
    std::array<Real2, 8> sides;
    std::size_t count = 0;
    const auto add_side = [&](Real2 side) {
      if (count < sides.size()) sides[count++] = side;
    };
    // The target's edges are reversed, so that a parting normal has all the sides in front of it.
    for_edges_from(target_, rounded(first_.on_target), [&](Real2 side) { add_side(-side); });
    for_edges_from(caster_, first_.casters_corner, add_side);

    Real2 best = unit(-path_.way);
    std::pair<double, double> best_score{-INFINITY, 0};
    for (std::size_t i = 0; i < count; ++i) {
      const Real2 left = left_of(sides[i]);
      const Real2 normal = dot(left, path_.way) < 0 ? left : -left;
      const double closing = -dot(normal, path_.way);
      if (closing <= taxicab_length(path_.way) * 0x1p-48) continue;
      double clearance = -0x1p-48;
      for (std::size_t j = 0; j < count; ++j)
        clearance = std::min(clearance, dot(normal, sides[j]));
      if (std::pair(clearance, closing) > best_score) {
        best_score = {clearance, closing};
        best = normal;
      }
    }
    return best;
  }

  const KernelTable& kernels_;
  const Outline& caster_;
  const Outline& target_;
  const Path& path_;
  Path back_;
  float max_t_ = 1;
  Meeting first_;
};

}  // namespace

ShapeHit cast_outline(const KernelTable& kernels, const Outline& caster, const Path& path,
                      const Outline& target, float max_t) {
  if (overlap(caster.bounds, target.bounds)) {
    Witness witness;
    if (kernels.find_touch(caster, target, witness))
      return hit_at_start(rounded(shared_point(witness)), path);
  }
  FirstHitSearch search(kernels, caster, path, target);
  return search.run(max_t) <= 1 ? search.hit() : cast_miss;
}

}  // namespace graze::detail
