#include "motion/encounter.hpp"

#include <tuple>

#include "motion/tolerance.hpp"
#include "narrowphase/cast.hpp"

namespace graze::detail::motion {
namespace {

/// Above this many pairs of edges, the exact cast in lanes is the quicker way to rule a pair out.
constexpr std::size_t few_edge_pairs = 16;

}  // namespace

/// Bodies that overlap have had their bounce and their push. More would cost much in a dense crowd,
/// and is needed only by one that has nowhere to go.
bool Encounter::may_stay_overlapped(std::uint32_t a, std::uint32_t b) const {
  const auto is_free = [&](std::uint32_t body) {
    return courses_.gives_way(body) && !courses_[body].is_pinned;
  };
  return is_free(a) && is_free(b);
}

bool Encounter::surely_miss(std::uint32_t a, std::uint32_t b, double now) const {
  const BodyStore& bodies = scene_.bodies;
  const auto edges = [&](std::uint32_t body) -> std::size_t {
    return scene_.shapes[bodies.traits[body].shape].outline.edge_count;
  };
  if (edges(a) * edges(b) <= few_edge_pairs) return false;
  const Vec2 at_a = checked_result("position", a, courses_.position(a, now));
  const Vec2 at_b = checked_result("position", b, courses_.position(b, now));
  const Real2 motion = (courses_.velocity(a) - courses_.velocity(b)) * (courses_.duration() - now);
  const double longer = taxicab_length(widen(at_a)) * 0x1p-19 + length(motion) * 0x1p-10;
  if (length(motion) <= longer || length(motion) > max_coordinate) return false;
  return cast_shape(scene_.context.kernels, shape_at(scene_, a, at_a),
                    rounded(motion + unit(motion) * longer), shape_at(scene_, b, at_b))
             .t > 1;
}

void Encounter::start_traveller(std::uint32_t a, std::uint32_t b, double now) {
  // Only an obstacle can be one-way. A convex polygon makes the best pieces, and has an inside
  // even for a point that lies exactly on it.
  const auto rank = [&](std::uint32_t body) {
    const BodyStore::Traits& traits = scene_.bodies.traits[body];
    const ShapeInfo& shape = scene_.shapes[traits.shape];
    const bool is_hull =
        shape.convex && shape.outline.solid && shape.outline.edge_count <= max_lane_ring;
    return std::tuple{traits.is_one_way, !is_hull, shape.outline.edge_count, body};
  };
  sense_ = rank(a) < rank(b) ? 1 : -1;
  if (sense_ < 0) std::swap(a, b);
  const Real2 exact = courses_.position(b, now);
  const Vec2 placed_at = checked_result("position", b, exact);
  outline_ = shape_at(scene_, b, placed_at).outline(scene_.context.kernels, scratch_);
  obstacle_.emplace(outline_, tag_of(scene_.bodies, b));
  const Real2 position = courses_.position(a, now) + (widen(placed_at) - exact);
  const double travel =
      taxicab_length(courses_.velocity(a) - courses_.velocity(b)) * courses_.duration();
  traveller_.start(
      scene_.index.placed()[a], position, *obstacle_,
      std::max<double>(tolerance_of(outline_.bounds, placed_at), tolerance_for_travel(travel)));
}

TimeOfImpact Encounter::time_of_impact(std::uint32_t a, std::uint32_t b, double now) {
  if (!is_circle(a) || !is_circle(b)) return time_of_shapes(a, b, now);
  const CirclePair circles(circle_at(a, now), circle_at(b, now));
  if (circles.is_overlap() && may_stay_overlapped(a, b)) return {};
  return circles.time_of_impact(courses_.duration() - now);
}

TimeOfImpact Encounter::time_of_shapes(std::uint32_t a, std::uint32_t b, double now) {
  const Real2 velocity = courses_.velocity(a) - courses_.velocity(b);
  const double slack = slack_of(courses_.velocity(a), courses_.velocity(b));
  if (length(velocity) <= slack || surely_miss(a, b, now)) return {};
  start_traveller(a, b, now);
  if (may_stay_overlapped(a, b) && traveller_.is_deeper_than(deepest_touch)) return {};
  return traveller_.time_of_impact(velocity * sense_, courses_.duration() - now, slack);
}

bool Encounter::touch(std::uint32_t a, std::uint32_t b, double now) {
  normals_.clear();
  if (is_circle(a) && is_circle(b)) {
    const CirclePair& circles = circles_.emplace(circle_at(a, now), circle_at(b, now));
    if (!circles.is_within(1)) return false;
    is_overlap_ = circles.is_overlap();
    normals_.push_back(unit(circles.offset));
    return !is_overlap_ || !may_stay_overlapped(a, b);
  }
  circles_.reset();
  slack_ = slack_of(courses_.velocity(a), courses_.velocity(b));
  start_traveller(a, b, now);
  is_overlap_ = traveller_.is_deeper_than(deepest_touch);
  if (is_overlap_ && may_stay_overlapped(a, b)) return false;
  for (const Surface& surface : traveller_.touch()) normals_.push_back(surface.normal * sense_);
  return normals_.size() != 0;
}

void Encounter::keep_blocking(Real2 velocity) {
  if (circles_) {
    if (!circles_->blocks(velocity)) normals_.clear();
    return;
  }
  normals_.clear();
  traveller_.for_each_stop(velocity * sense_, slack_, [&](const Surface& surface) {
    normals_.push_back(surface.normal * sense_);
  });
}

}  // namespace graze::detail::motion
