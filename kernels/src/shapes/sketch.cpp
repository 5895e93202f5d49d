#include "shapes/sketch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <tuple>
#include <vector>

#include "shapes/outline_store.hpp"

namespace graze::detail {
namespace {

constexpr std::size_t grid_side = DistanceField::side;

/// Each ring takes a probe, and the rest must be enough to cover the boundary closely.
constexpr std::size_t max_sketched_rings = 6;

/// More than the roundings here can lose, in cells. All lengths are below 50 cells.
constexpr float sketch_slack = 0x1p-10F;

using CellValues = std::array<float, grid_side * grid_side>;

float distance_between(Vec2 a, Vec2 b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

Vec2 middle_of_cell(std::size_t cell) {
  const std::size_t row = cell / grid_side;
  return {static_cast<float>(cell % grid_side) + 0.5F, static_cast<float>(row) + 0.5F};
}

/// An outline in units of cells.
class GridShape {
 public:
  GridShape(const Outline& outline, const DistanceField& field)
      : outline_(outline), radius_(outline.radius * field.cells_per_unit) {
    const auto to_cells = [&](float v, float origin) {
      return static_cast<float>((double{v} - origin) * field.cells_per_unit);
    };
    for (std::size_t i = 0; i < outline.edge_count; ++i) {
      const Capsule edge = edge_at(outline, i);
      edges_.push_back({{to_cells(edge.a.x, field.origin.x), to_cells(edge.a.y, field.origin.y)},
                        {to_cells(edge.b.x, field.origin.x), to_cells(edge.b.y, field.origin.y)}});
    }
  }

  [[nodiscard]] float radius() const { return radius_; }
  [[nodiscard]] std::span<const Capsule> edges() const { return edges_; }

  [[nodiscard]] CellValues signed_distances() const {
    CellValues values;
    values.fill(INFINITY);
    for (const Capsule& edge : edges_) lower_to_squared_distances(edge, values);
    for (std::size_t row = 0; row < grid_side; ++row) {
      const std::uint64_t inside = cells_inside(static_cast<float>(row) + 0.5F);
      for (std::size_t column = 0; column < grid_side; ++column) {
        float& value = values[row * grid_side + column];
        value = ((inside >> column) & 1U) != 0 ? -std::sqrt(value) : std::sqrt(value) - radius_;
      }
    }
    return values;
  }

 private:
  /// It has no branch, so that the compiler can vectorise it.
  static void lower_to_squared_distances(const Capsule& edge, CellValues& values) {
    const float ex = edge.b.x - edge.a.x;
    const float ey = edge.b.y - edge.a.y;
    const float inverse = 1 / (ex * ex + ey * ey + 0x1p-40F);
    for (int cell = 0; cell < DistanceField::side * DistanceField::side; ++cell) {
      const float x = static_cast<float>(cell % DistanceField::side) + 0.5F - edge.a.x;
      const float y = static_cast<float>(cell >> DistanceField::log_side) + 0.5F - edge.a.y;
      const float share = std::min(std::max((x * ex + y * ey) * inverse, 0.0F), 1.0F);
      const float dx = x - ex * share;
      const float dy = y - ey * share;
      float& value = values[static_cast<std::size_t>(cell)];
      value = std::min(value, dx * dx + dy * dy);
    }
  }

  /// One bit for each cell of a row. Rounding can mislead it only where the distance is about 0.
  [[nodiscard]] std::uint64_t cells_inside(float y) const {
    std::uint64_t inside = 0;
    for (std::size_t part = 0; part < outline_.part_count; ++part) {
      const Range range = edges_from(outline_, {outline_.part_starts, outline_.part_count}, part);
      std::uint64_t odd = 0;
      for (const auto& [a, b, radius] : edges().subspan(range.begin, range.end - range.begin)) {
        if ((a.y > y) == (b.y > y)) continue;
        const float x = a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
        const auto cells_before = static_cast<std::size_t>(std::floor(x + 0.5F));
        odd ^= cells_before >= 64 ? UINT64_MAX : (std::uint64_t{1} << cells_before) - 1;
      }
      inside |= odd;
    }
    return inside;
  }

  const Outline& outline_;
  float radius_;
  std::vector<Capsule> edges_;
};

/// How far a point lies outside a disc.
float gap_to(const Circle& disc, Vec2 point) {
  return distance_between(disc.centre, point) - disc.radius;
}

/// Calls visit(from, to) for pieces of the edges that are no longer than half a cell.
template <class Visit>
void for_each_piece(const GridShape& shape, Visit visit) {
  for (const auto& [a, b, radius] : shape.edges()) {
    const int pieces = 1 + static_cast<int>(2 * distance_between(a, b));
    Vec2 from = a;
    for (int i = 1; i <= pieces; ++i) {
      const float share = static_cast<float>(i) / static_cast<float>(pieces);
      const Vec2 to{a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
      visit(from, to);
      from = to;
    }
  }
}

/// Between 64 and 128 points along the edges, if they are long enough.
std::vector<Vec2> sample_edges(const GridShape& shape) {
  std::size_t pieces = 0;
  for_each_piece(shape, [&](Vec2, Vec2) { ++pieces; });
  const std::size_t stride = std::max<std::size_t>(pieces / 64, 1);
  std::vector<Vec2> samples;
  std::size_t piece = 0;
  for_each_piece(shape, [&](Vec2 from, Vec2) {
    if (piece++ % stride == 0) samples.push_back(from);
  });
  return samples;
}

/// For each sample, the disc of the shape's radius around it, and the largest disc in the shape
/// that nearly reaches it.
std::vector<Circle> candidate_discs(std::span<const Vec2> samples, float radius,
                                    const CellValues& distances) {
  std::vector<Circle> inner;
  for (std::size_t cell = 0; cell < distances.size(); ++cell) {
    if (distances[cell] < -radius - 0.5F) inner.push_back({-distances[cell], middle_of_cell(cell)});
  }
  // The largest come first. Ties go by place, so that the order is the same everywhere.
  std::sort(inner.begin(), inner.end(), [](const Circle& a, const Circle& b) {
    return std::tie(b.radius, a.centre.y, a.centre.x) < std::tie(a.radius, b.centre.y, b.centre.x);
  });
  std::vector<Circle> candidates;
  for (const Vec2 sample : samples) {
    candidates.push_back({radius, sample});
    const auto reaches = [&](const Circle& disc) { return gap_to(disc, sample) < 0.75F; };
    const auto largest = std::find_if(inner.begin(), inner.end(), reaches);
    if (largest != inner.end()) candidates.push_back(*largest);
  }
  return candidates;
}

/// Adds discs one at a time, each the candidate that leaves the boundary least far from any disc.
void choose_discs(const GridShape& shape, const CellValues& distances, std::vector<Circle>& discs) {
  const std::vector<Vec2> samples = sample_edges(shape);
  const std::vector<Circle> candidates = candidate_discs(samples, shape.radius(), distances);
  // A cube makes the few points that are far from every disc count for more than the many near
  // ones.
  const auto cost_of = [&](const Circle& disc, Vec2 sample) {
    const float gap = gap_to(disc, sample) + shape.radius();
    return gap * gap * gap;
  };
  std::vector<float> costs;
  for (const Circle& candidate : candidates) {
    for (const Vec2 sample : samples) costs.push_back(cost_of(candidate, sample));
  }
  std::vector<float> least(samples.size(), INFINITY);
  for (std::size_t chosen = 0; chosen < Probes::count; ++chosen) {
    if (chosen == discs.size()) {
      std::pair<float, std::size_t> best{INFINITY, 0};
      for (std::size_t c = 0; c < candidates.size(); ++c) {
        float total = 0;
        for (std::size_t s = 0; s < samples.size(); ++s)
          total += std::min(least[s], costs[c * samples.size() + s]);
        best = std::min(best, {total, c});
      }
      discs.push_back(candidates[best.second]);
    }
    for (std::size_t s = 0; s < samples.size(); ++s) {
      least[s] = std::min(least[s], cost_of(discs[chosen], samples[s]));
    }
  }
}

/// Gives each piece of the boundary to the disc that must grow least to cover it.
std::array<float, Probes::count> covering_radii(const GridShape& shape,
                                                std::span<const Circle> discs) {
  std::array<float, Probes::count> radii{};
  for_each_piece(shape, [&](Vec2 from, Vec2 to) {
    std::pair<float, std::size_t> least{INFINITY, 0};
    for (std::size_t i = 0; i < discs.size(); ++i) {
      least = std::min(least, {std::max(gap_to(discs[i], from), gap_to(discs[i], to)), i});
    }
    const auto [gap, i] = least;
    radii[i] = std::max(radii[i], discs[i].radius + gap + shape.radius());
  });
  return radii;
}

}  // namespace

constinit const Sketch unit_circle_sketch = [] {
  Sketch sketch{};
  for (std::size_t i = 0; i < Probes::count; ++i) {
    sketch.probes.inner_radius[i] = 1;
    sketch.probes.outer_radius[i] = 1;
  }
  sketch.field.reach = 1;
  return sketch;
}();

std::unique_ptr<const Sketch> make_sketch(const Outline& outline) {
  const Box& box = outline.bounds;
  const float size = std::max(box.max_x - box.min_x, box.max_y - box.min_y);
  const float reach = std::max({-box.min_x, -box.min_y, box.max_x, box.max_y});
  if (outline.anchor_count > max_sketched_rings || size < 0x1p-20F || size < reach * 0x1p-6F)
    return nullptr;

  auto sketch = std::make_unique<Sketch>();
  sketch->field.reach = reach;
  // The grid reaches a little past the bounds, which were rounded.
  DistanceField& field = sketch->field;
  field.origin = {box.min_x - size * 0x1p-10F, box.min_y - size * 0x1p-10F};
  field.cells_per_unit = DistanceField::side / (size * (1 + 0x1p-9F));
  const GridShape shape(outline, field);
  const CellValues distances = shape.signed_distances();
  for (std::size_t cell = 0; cell < distances.size(); ++cell) {
    const float steps = (distances[cell] - DistanceField::least) / DistanceField::step;
    field.cells[cell] = static_cast<std::uint8_t>(std::lround(steps));
  }

  // One ring or path is connected, so any probe stands for it. Of several, each needs its own.
  std::vector<Circle> discs;
  for (std::size_t ring = 0; outline.anchor_count > 1 && ring < outline.anchor_count; ++ring) {
    discs.push_back({shape.radius(), shape.edges()[outline.anchors[ring]].a});
  }
  choose_discs(shape, distances, discs);
  const std::array<float, Probes::count> outer_radii = covering_radii(shape, discs);
  for (std::size_t i = 0; i < Probes::count; ++i) {
    sketch->probes.x[i] = field.origin.x + discs[i].centre.x / field.cells_per_unit;
    sketch->probes.y[i] = field.origin.y + discs[i].centre.y / field.cells_per_unit;
    sketch->probes.inner_radius[i] =
        std::max(discs[i].radius - sketch_slack, 0.0F) / field.cells_per_unit;
    sketch->probes.outer_radius[i] = (outer_radii[i] + sketch_slack) / field.cells_per_unit;
  }
  return sketch;
}

}  // namespace graze::detail
