#include "queries/casts.hpp"

#include <algorithm>

#include "compiler.hpp"
#include "narrowphase/cast.hpp"

namespace graze::detail {
namespace {

/// What is left of a search along a path.
struct Remainder {
  float limit = 1;
  /// An index that need not be searched again.
  const IndexView* searched = nullptr;
};

/// Calls visit(body, box) for the bodies that a moving box may touch. It returns the latest time
/// that still matters, or a negative one to stop.
template <class Visit>
void for_bodies_along(const Targets& targets, const Box& start, Vec2 motion, Visit visit,
                      Remainder left = {}) {
  auto visit_target = [&](std::uint32_t body, const Box& box) {
    targets.prefetch_id(body);
    if (targets.admits(body)) left.limit = visit(body, box);
    return left.limit;
  };
  for (const IndexView& index : targets.indexes()) {
    if (&index == left.searched || left.limit < 0) continue;
    targets.kernels.items_along_path(index, start, motion, left.limit,
                                     nearest_visitor(visit_target));
  }
}

template <class Visit>
void for_bodies_along(const Targets& targets, const Ray& ray, Visit visit, Remainder left = {}) {
  const Box start{ray.from.x, ray.from.y, ray.from.x, ray.from.y};
  for_bodies_along(targets, start, {ray.to.x - ray.from.x, ray.to.y - ray.from.y}, visit, left);
}

/// The same for a ray whose first candidate in one index is known. If nothing else in that index
/// can come before the limit that the candidate leaves, the index is not searched.
template <class Visit>
void for_bodies_along(const Targets& targets, const Ray& ray, const FirstCandidate& candidate,
                      const IndexView* its_index, Visit visit) {
  Remainder left;
  if (candidate.item != no_child && targets.admits(candidate.item))
    left.limit = visit(candidate.item, candidate.box);
  if (candidate.others_from > left.limit) left.searched = its_index;
  if (left.searched == nullptr || targets.indexes().size() > 1)
    for_bodies_along(targets, ray, visit, left);
}

/// A lot of rays, and the first candidate of each in one index.
struct RayLot {
  std::span<const NumberedRay> rays;
  const FirstCandidate* candidates;
  const IndexView* index;

  [[nodiscard]] Ray ray(std::size_t i) const { return {rays[i].from, rays[i].to}; }
};

/// Calls answer(lot) for some rays at a time. The candidates are those of the largest grid, if
/// there is one.
template <class Answer>
void for_each_lot(const Targets& targets, std::span<const NumberedRay> rays, Answer answer) {
  const IndexView* largest = nullptr;
  for (const IndexView& index : targets.indexes()) {
    const bool is_larger = largest == nullptr || index.boxes.count > largest->boxes.count;
    if (index.grid != nullptr && is_larger) largest = &index;
  }
  std::array<FirstCandidate, max_ray_lot> candidates;
  std::fill_n(candidates.begin(), std::min(max_ray_lot, rays.size()),
              FirstCandidate{.item = no_child, .box = {}, .others_from = 0});
  for (std::size_t first = 0; first < rays.size(); first += max_ray_lot) {
    const auto lot = rays.subspan(first, std::min(max_ray_lot, rays.size() - first));
    if (largest != nullptr)
      targets.kernels.first_candidates(*largest->grid, lot.data(), lot.size(), candidates.data());
    for (const FirstCandidate& candidate : std::span(candidates).first(lot.size())) {
      if (candidate.item != no_child && !targets.is_upright_box(candidate.item))
        targets.placed.prefetch(candidate.item);
    }
    answer(RayLot{.rays = lot, .candidates = candidates.data(), .index = largest});
  }
}

/// Whether a candidate is a target that fills its box.
bool is_box_target(const Targets& targets, const FirstCandidate& candidate) {
  return candidate.item != no_child && targets.is_upright_box(candidate.item) &&
         targets.admits(candidate.item);
}

ShapeHit cast_ray_at(const Targets& targets, const Path& ray, std::uint32_t body, const Box& box,
                     float max_t) {
  if (targets.is_upright_box(body)) return cast_ray(ray, box);
  return cast_ray(targets.kernels, ray, targets.placed[body], max_t);
}

CastHit to_cast_hit(BodyId body, const ShapeHit& hit) {
  return {.body = body, .t = hit.t, .point = hit.point, .normal = hit.normal};
}

/// Keeps the hit with the least t, and of those the one with the lowest index.
class FirstHit {
 public:
  /// Returns the new limit.
  float consider(std::uint32_t body, const ShapeHit& hit) {
    if (hit.t < limit_ || (hit.t == limit_ && body < body_)) {
      hit_ = hit;
      body_ = body;
      limit_ = hit.t;
    }
    return limit_;
  }

  /// A grid meets a body once in each of its cells, and the one that was hit need not be tested
  /// again.
  [[nodiscard]] bool is_of(std::uint32_t body) const { return body == body_; }
  [[nodiscard]] float limit() const { return limit_; }
  [[nodiscard]] CastHit result(const Targets& targets) const {
    return to_cast_hit(body_ == Targets::no_body ? BodyId{} : targets.id_of(body_), hit_);
  }

 private:
  ShapeHit hit_ = cast_miss;
  std::uint32_t body_ = Targets::no_body;
  float limit_ = 1;
};

/// `known` is nothing, or a first candidate and its index.
template <class... Known>
GRAZE_NOINLINE CastHit find_first_hit(const Targets& targets, const Ray& ray,
                                      const Known&... known) {
  const Path path = Path::of_ray(ray.from, ray.to);
  FirstHit first;
  for_bodies_along(targets, ray, known..., [&](std::uint32_t body, const Box& box) {
    if (first.is_of(body)) return first.limit();
    return first.consider(body, cast_ray_at(targets, path, body, box, first.limit()));
  });
  return first.result(targets);
}

GRAZE_NOINLINE bool is_blocked(const Targets& targets, const Ray& ray,
                               const FirstCandidate& candidate, const IndexView* its_index) {
  const Path path = Path::of_ray(ray.from, ray.to);
  bool touches = false;
  for_bodies_along(targets, ray, candidate, its_index, [&](std::uint32_t body, const Box& box) {
    touches = targets.is_upright_box(body)
                  ? cast_ray(path, box).is_hit()
                  : ray_touches(targets.kernels, path, targets.placed[body]);
    return touches ? -1.0F : 1.0F;
  });
  return touches;
}

}  // namespace

CastHit first_hit_of_ray(const Targets& targets, const Ray& ray) {
  return find_first_hit(targets, ray);
}

GRAZE_FLATTEN void first_hits_of_rays(const Targets& targets, std::span<const NumberedRay> rays,
                                      CastHit* hits) {
  const bool has_one_index = targets.indexes().size() == 1;
  for_each_lot(targets, rays, [&](const RayLot lot) {
    const auto prefetch_for = [&](std::size_t i) {
      // A hit may lie across two cache lines.
      GRAZE_PREFETCH_FOR_WRITE(&hits[lot.rays[i].number].body);
      GRAZE_PREFETCH_FOR_WRITE(&hits[lot.rays[i].number].normal.y);
      if (lot.candidates[i].item != no_child) targets.prefetch_id(lot.candidates[i].item);
    };
    constexpr std::size_t ahead = 16;
    for (std::size_t i = 0; i < std::min(ahead, lot.rays.size()); ++i) prefetch_for(i);
    for (std::size_t i = 0; i < lot.rays.size(); ++i) {
      if (i + ahead < lot.rays.size()) prefetch_for(i + ahead);
      const FirstCandidate& candidate = lot.candidates[i];
      CastHit& first = hits[lot.rays[i].number];
      // Most rays end at their candidate. These need none of the search's bookkeeping.
      if (has_one_index && is_box_target(targets, candidate)) {
        const ShapeHit hit =
            cast_ray(Path::of_ray(lot.rays[i].from, lot.rays[i].to), candidate.box);
        first = to_cast_hit(targets.id_of(candidate.item), hit);
        if (hit.t < candidate.others_from) continue;
      }
      first = find_first_hit(targets, lot.ray(i), candidate, lot.index);
    }
  });
}

void find_blocked_rays(const Targets& targets, std::span<const NumberedRay> rays,
                       std::uint8_t* blocked) {
  for_each_lot(targets, rays, [&](const RayLot lot) {
    std::array<std::uint8_t, max_ray_lot> hits_box;
    targets.kernels.surely_hit_boxes(lot.rays.data(), lot.candidates, lot.rays.size(),
                                     hits_box.data());
    for (std::size_t i = 0; i < lot.rays.size(); ++i) {
      const bool is_sure = is_box_target(targets, lot.candidates[i]) && hits_box[i] != 0;
      blocked[lot.rays[i].number] =
          std::uint8_t{is_sure || is_blocked(targets, lot.ray(i), lot.candidates[i], lot.index)};
    }
  });
}

void all_hits_of_ray(const Targets& targets, const Ray& ray, std::vector<CastHit>& hits) {
  const Path path = Path::of_ray(ray.from, ray.to);
  hits.clear();
  for_bodies_along(targets, ray, [&](std::uint32_t body, const Box& box) {
    const ShapeHit hit = cast_ray_at(targets, path, body, box, 1);
    if (hit.is_hit()) hits.push_back(to_cast_hit(targets.id_of(body), hit));
    return 1.0F;
  });
  std::sort(hits.begin(), hits.end(), [](const CastHit& a, const CastHit& b) {
    return a.t != b.t ? a.t < b.t : a.body.index < b.body.index;
  });
  // A body may have been met in several cells of a grid.
  const auto is_repeat = [](const CastHit& a, const CastHit& b) { return a.body == b.body; };
  hits.erase(std::unique(hits.begin(), hits.end(), is_repeat), hits.end());
}

CastHit first_hit_of_shape(const Targets& targets, const PlacedShape& shape, Vec2 motion) {
  const Caster caster(targets.kernels, shape, motion);
  FirstHit first;
  for_bodies_along(targets, caster.bounds(), motion, [&](std::uint32_t body, const Box& box) {
    if (first.is_of(body)) return first.limit();
    const ShapeHit hit = targets.is_upright_box(body)
                             ? caster.cast(box, first.limit())
                             : caster.cast(targets.placed[body], first.limit());
    return first.consider(body, hit);
  });
  return first.result(targets);
}

}  // namespace graze::detail
