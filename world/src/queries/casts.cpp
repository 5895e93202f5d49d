#include "queries/casts.hpp"

#include <algorithm>
#include <array>

#include "compiler.hpp"
#include "queries/path_search.hpp"
#include "queries/surfaces.hpp"

namespace graze::detail {
namespace {

/// A ray, to be cast at one body after another.
class RayCast {
 public:
  RayCast(const Targets& targets, const Ray& ray)
      : targets_(targets),
        path_(Path::of_ray(ray.from, ray.to)),
        slop_(shape(), bounds(), motion()) {}

  [[nodiscard]] PlacedShape shape() const { return PlacedShape::of({0, path_.ray_start()}); }
  [[nodiscard]] Box bounds() const { return box_around(path_.ray_start(), path_.ray_start()); }
  [[nodiscard]] Vec2 motion() const { return rounded(path_.way); }

  /// A hit later than `max_t` may be reported as a miss.
  [[nodiscard]] ShapeHit hit(std::uint32_t body, const Box& box, float max_t) const {
    const ShapeHit touch = targets_.is_upright_box(body)
                               ? cast_ray(path_, box)
                               : cast_ray(targets_.kernels, path_, targets_.placed[body], max_t);
    if (touch.t > max_t || (slop_.is_plain(touch) && !targets_.is_one_way(body))) return touch;
    return settle_touch(targets_, shape(), path_, body, touch);
  }

 private:
  const Targets& targets_;
  Path path_;
  CastSlop slop_;
};

/// The same for a shape.
class ShapeCast {
 public:
  ShapeCast(const Targets& targets, const PlacedShape& shape, Vec2 motion)
      : targets_(targets),
        caster_(targets.kernels, shape, Path(motion, {})),
        slop_(shape, bounds(), motion) {}

  [[nodiscard]] const Box& bounds() const { return caster_.bounds(); }
  [[nodiscard]] Vec2 motion() const { return caster_.path().motion; }

  [[nodiscard]] ShapeHit hit(std::uint32_t body, const Box& box, float max_t) const {
    const ShapeHit touch = first_touch(targets_, caster_, body, box, max_t);
    if (touch.t > max_t || (slop_.is_plain(touch) && !targets_.is_one_way(body))) return touch;
    return settle_touch(targets_, caster_.shape(), caster_.path(), body, touch);
  }

 private:
  const Targets& targets_;
  Caster caster_;
  CastSlop slop_;
};

template <class Cast, class Visit>
void search_along(const Targets& targets, const Cast& cast, Visit visit, Remainder left = {}) {
  for_bodies_along(targets, cast.bounds(), cast.motion(), visit, left);
}

bool is_target(const Targets& targets, const FirstCandidate& candidate) {
  return candidate.item != no_child && targets.admits(candidate.item);
}

/// What is left of a ray's search once its first candidate in one index has set a limit.
Remainder remainder_after(const FirstCandidate& candidate, const IndexView* its_index,
                          float limit) {
  return {.limit = limit,
          .searched = candidate.others_from > limit ? its_index : nullptr,
          .visited = candidate.item};
}

bool is_nothing(const Targets& targets, const Remainder& left) {
  return left.searched != nullptr && targets.indexes().size() == 1;
}

/// A lot of rays, and the first candidate of each in one index.
struct RayLot {
  std::span<const NumberedRay> rays;
  const FirstCandidate* candidates;
  const IndexView* index;

  [[nodiscard]] Ray ray(std::size_t i) const { return {rays[i].from, rays[i].to}; }
  void prefetch_shape(const Targets& targets, std::size_t i) const {
    const std::uint32_t body = candidates[i].item;
    if (body != no_child && !targets.is_upright_box(body)) targets.placed.prefetch(body);
  }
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
              FirstCandidate{.item = no_child, .box = {}, .entry = INFINITY, .others_from = 0});
  std::array<float, max_ray_lot + max_width> passed;
  passed.fill(-1);
  for (std::size_t first = 0; first < rays.size(); first += max_ray_lot) {
    const auto lot = rays.subspan(first, std::min(max_ray_lot, rays.size() - first));
    if (largest != nullptr)
      targets.kernels.first_candidates(*largest->grid, lot.data(), passed.data(), lot.size(),
                                       candidates.data());
    answer(RayLot{.rays = lot, .candidates = candidates.data(), .index = largest});
  }
}

/// Whether a candidate is a target that fills its box, and is solid from every side.
bool is_box_target(const Targets& targets, const FirstCandidate& candidate) {
  return is_target(targets, candidate) && targets.is_upright_box(candidate.item) &&
         !targets.is_one_way(candidate.item);
}

CastHit to_cast_hit(BodyId body, const ShapeHit& hit) {
  return {.body = body, .t = hit.t, .point = hit.point, .normal = hit.normal};
}

CastHit to_cast_hit(const Targets& targets, const FirstHit& first) {
  return to_cast_hit(first.hit.is_hit() ? targets.id_of(first.body) : BodyId{}, first.hit);
}

template <class Cast>
GRAZE_NOINLINE CastHit find_first_hit(const Targets& targets, const Cast& cast, FirstHit first = {},
                                      Remainder left = {}) {
  const auto visit = [&](std::uint32_t body, const Box& box) {
    if (body == first.body) return first.limit;
    return first.consider(body, cast.hit(body, box, first.limit));
  };
  search_along(targets, cast, visit, left);
  return to_cast_hit(targets, first);
}

/// The rays of a lot that go on to their next candidates, and what each has found so far.
struct OpenRays {
  std::array<NumberedRay, max_ray_lot> rays;
  std::array<float, max_ray_lot + max_width> passed{};
  std::array<FirstHit, max_ray_lot> firsts;
  std::array<FirstCandidate, max_ray_lot> candidates;
  std::size_t count = 0;
};

/// Casts each ray at its candidate, and then either writes its hit or leaves it open. The lot may
/// be the open rays themselves. first_of(i) is what a ray has found before.
template <class FirstOf>
void try_candidates(const Targets& targets, const RayLot lot, OpenRays& open, CastHit* hits,
                    FirstOf first_of) {
  // Fewer rays than this leave too many lanes empty.
  constexpr std::size_t least_lot = 16;
  const auto prefetch_for = [&](std::size_t i) {
    // A hit may lie across two cache lines.
    GRAZE_PREFETCH_FOR_WRITE(&hits[lot.rays[i].number].body);
    GRAZE_PREFETCH_FOR_WRITE(&hits[lot.rays[i].number].normal.y);
    if (lot.candidates[i].item != no_child) targets.prefetch_id(lot.candidates[i].item);
    lot.prefetch_shape(targets, i);
  };
  constexpr std::size_t ahead = 16;
  for (std::size_t i = 0; i < std::min(ahead, lot.rays.size()); ++i) prefetch_for(i);
  open.count = 0;
  for (std::size_t i = 0; i < lot.rays.size(); ++i) {
    if (i + ahead < lot.rays.size()) prefetch_for(i + ahead);
    const FirstCandidate& candidate = lot.candidates[i];
    const RayCast ray(targets, lot.ray(i));
    FirstHit first = first_of(i);
    if (is_target(targets, candidate) && candidate.entry <= first.limit)
      first.consider(candidate.item, ray.hit(candidate.item, candidate.box, first.limit));
    const Remainder left = remainder_after(candidate, lot.index, first.limit);
    // Passing the candidate must pass nothing else.
    const bool stands_alone = candidate.entry * (1 + 0x1p-20F) < candidate.others_from;
    if (is_nothing(targets, left)) {
      hits[lot.rays[i].number] = to_cast_hit(targets, first);
    } else if (left.searched == nullptr && stands_alone && lot.rays.size() >= least_lot) {
      open.rays[open.count] = lot.rays[i];
      open.passed[open.count] = candidate.entry;
      open.firsts[open.count++] = first;
    } else {
      hits[lot.rays[i].number] = find_first_hit(targets, ray, first, left);
    }
  }
}

template <class Cast>
void find_all_hits(const Targets& targets, const Cast& cast, std::vector<CastHit>& hits) {
  hits.clear();
  search_along(targets, cast, [&](std::uint32_t body, const Box& box) {
    const ShapeHit hit = cast.hit(body, box, 1);
    if (hit.is_hit()) hits.push_back(to_cast_hit(targets.id_of(body), hit));
    return 1.0F;
  });
  std::sort(hits.begin(), hits.end(), [](const CastHit& a, const CastHit& b) {
    return a.t != b.t ? a.t < b.t : a.body.index < b.body.index;
  });
  const auto is_repeat = [](const CastHit& a, const CastHit& b) { return a.body == b.body; };
  hits.erase(std::unique(hits.begin(), hits.end(), is_repeat), hits.end());
}

GRAZE_NOINLINE bool is_blocked(const Targets& targets, const Ray& ray,
                               const FirstCandidate& candidate, const IndexView* its_index) {
  const RayCast cast(targets, ray);
  bool is_hit = false;
  const auto visit = [&](std::uint32_t body, const Box& box) {
    is_hit = cast.hit(body, box, 1).is_hit();
    return is_hit ? -1.0F : 1.0F;
  };
  if (is_target(targets, candidate)) visit(candidate.item, candidate.box);
  const Remainder left = remainder_after(candidate, its_index, 1);
  if (!is_hit && !is_nothing(targets, left)) search_along(targets, cast, visit, left);
  return is_hit;
}

}  // namespace

CastHit first_hit_of_ray(const Targets& targets, const Ray& ray) {
  return find_first_hit(targets, RayCast(targets, ray));
}

GRAZE_FLATTEN void first_hits_of_rays(const Targets& targets, std::span<const NumberedRay> rays,
                                      CastHit* hits) {
  OpenRays open;
  for_each_lot(targets, rays, [&](const RayLot lot) {
    try_candidates(targets, lot, open, hits, [](std::size_t /*i*/) { return FirstHit{}; });
    while (open.count != 0) {
      targets.kernels.first_candidates(*lot.index->grid, open.rays.data(), open.passed.data(),
                                       open.count, open.candidates.data());
      const RayLot later{{open.rays.data(), open.count}, open.candidates.data(), lot.index};
      try_candidates(targets, later, open, hits, [&](std::size_t i) { return open.firsts[i]; });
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
      if (i + 8 < lot.rays.size()) lot.prefetch_shape(targets, i + 8);
      const bool is_sure = is_box_target(targets, lot.candidates[i]) && hits_box[i] != 0;
      blocked[lot.rays[i].number] =
          std::uint8_t{is_sure || is_blocked(targets, lot.ray(i), lot.candidates[i], lot.index)};
    }
  });
}

void all_hits_of_ray(const Targets& targets, const Ray& ray, std::vector<CastHit>& hits) {
  find_all_hits(targets, RayCast(targets, ray), hits);
}

CastHit first_hit_of_shape(const Targets& targets, const PlacedShape& shape, Vec2 motion) {
  return find_first_hit(targets, ShapeCast(targets, shape, motion));
}

void all_hits_of_shape(const Targets& targets, const PlacedShape& shape, Vec2 motion,
                       std::vector<CastHit>& hits) {
  find_all_hits(targets, ShapeCast(targets, shape, motion), hits);
}

}  // namespace graze::detail
