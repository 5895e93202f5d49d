// The two shapes of an item lie about as close as a broadphase would leave them, so that hits and
// misses are both common and no branch can be predicted.

#include <algorithm>
#include <array>

#include "generate/figures.hpp"
#include "generate/random.hpp"
#include "graze/detail/exact.hpp"
#include "graze/scenarios/generate.hpp"
#include "graze/scenarios/outline.hpp"

namespace graze::scenarios {
namespace {

using Ring = Polygon::Ring;

constexpr Box field{0, 0, 1000, 1000};

Vec2 near(Vec2 at, double reach, Random& random) {
  return {at.x + random.real(-reach, reach), at.y + random.real(-reach, reach)};
}

void add_xy(Columns& columns, Vec2 at) {
  columns.x.push_back(at.x);
  columns.y.push_back(at.y);
}

void add_uv(Columns& columns, Vec2 at) {
  columns.u.push_back(at.x);
  columns.v.push_back(at.y);
}

void add_ring(Columns& columns, const Ring& ring) {
  if (columns.offsets.empty()) columns.offsets.push_back(0);
  for (const Vec2 vertex : ring) add_xy(columns, vertex);
  columns.offsets.push_back(static_cast<std::uint32_t>(columns.x.size()));
}

void add_circle(Columns& columns, Vec2 at, Random& random) {
  add_xy(columns, at);
  columns.radius.push_back(random.real(0.5, 1));
}

void add_swept_circle(Columns& columns, Vec2 at, Random& random) {
  add_circle(columns, at, random);
  add_uv(columns, random.vector(random.between(2, 10)).rounded());
}

void add_box(Columns& columns, Vec2 at, Random& random) {
  const Vec2 half{random.real(0.5, 1), random.real(0.5, 1)};
  add_xy(columns, {at.x - half.x, at.y - half.y});
  add_uv(columns, {at.x + half.x, at.y + half.y});
}

void add_capsule(Columns& columns, Vec2 at, Random& random) {
  const Vec2 half = random.vector(random.between(0.5, 1)).rounded();
  add_xy(columns, {at.x - half.x, at.y - half.y});
  add_uv(columns, {at.x + half.x, at.y + half.y});
  columns.radius.push_back(random.real(0.1, 0.4));
}

bool turns_left_throughout(const Ring& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 next = ring[(i + 1) % ring.size()];
    if (detail::exact::orientation(ring[i], next, ring[(i + 2) % ring.size()]) <= 0) return false;
  }
  return true;
}

/// Corners on a circle, at uneven steps.
void add_convex(Columns& columns, Vec2 at, Random& random) {
  Ring ring(3 + random.below(6));
  do {
    const double step = 360 / static_cast<double>(ring.size());
    const float radius = random.real(0.5, 1);
    double angle = random.between(0, 360);
    for (Vec2& corner : ring) {
      const Vec2 unit = direction(random.real(angle, angle + step / 2));
      corner = {at.x + radius * unit.x, at.y + radius * unit.y};
      angle += step;
    }
  } while (!turns_left_throughout(ring));
  add_ring(columns, ring);
}

void add_pairs(Batch& batch, void (*add)(Columns&, Vec2, Random&), double reach, Random& random) {
  for (std::size_t i = 0; i < batch.size; ++i) {
    const Vec2 at = random.in(field).rounded();
    add(batch.first, at, random);
    add(batch.second, near(at, reach, random), random);
  }
}

void add_cloud_pairs(Batch& batch, Random& random) {
  const Shape shape = centred(cloud(20));
  const Outline outline = outline_of(shape);
  const float scale = 2 / longer_side(shape);
  Ring ring(outline.vertices.size());
  const auto place_at = [&](Vec2 at) {
    return place_outline(outline, {at, random.real(0, 360), {scale, scale}}, ring.data());
  };
  for (std::size_t i = 0; i < batch.size; ++i) {
    const Vec2 at = random.in(field).rounded();
    const Box a = place_at(at);
    add_ring(batch.first, ring);
    for (bool apart = true; apart;) {
      const Box b = place_at(near(at, 2.25, random));
      apart = a.max_x < b.min_x || b.max_x < a.min_x || a.max_y < b.min_y || b.max_y < a.min_y;
    }
    add_ring(batch.second, ring);
  }
}

/// An island whose distance from its centre wanders at every scale, down to single vertices.
Polygon coastline(std::size_t vertices, Random& random) {
  std::vector<double> distance(vertices, 500);
  double swing = 180;
  for (std::size_t knots = 6; knots <= 2 * vertices; knots *= 2, swing *= 0.56) {
    std::vector<double> heights(knots);
    for (double& height : heights) height = random.between(-swing, swing);
    for (std::size_t i = 0; i < vertices; ++i) {
      const std::size_t knot = i * knots / vertices;
      const double t = static_cast<double>(i * knots % vertices) / static_cast<double>(vertices);
      distance[i] += heights[knot] * (1 - t) + heights[(knot + 1) % knots] * t;
    }
  }
  Ring ring;
  for (std::size_t i = 0; i < vertices; ++i) {
    const double angle = 360 * static_cast<double>(i) / static_cast<double>(vertices);
    const Vec2 unit = direction(static_cast<float>(angle));
    ring.push_back(Spot{distance[i] * unit.x, distance[i] * unit.y}.rounded());
  }
  return Polygon(std::move(ring));
}

void add_points(Batch& batch, std::size_t vertices, Random& random) {
  const Polygon polygon = vertices == 0 ? cloud(20) : coastline(vertices, random);
  const Box box = bounds(polygon);
  for (std::size_t i = 0; i < batch.size; ++i) add_xy(batch.first, random.in(box).rounded());
  batch.polygon = polygon;
}

}  // namespace

Batch generate_batch(Kernel kernel, std::size_t n, std::uint64_t seed, std::size_t vertices) {
  Random random(seed);
  Batch batch;
  batch.kernel = kernel;
  batch.size = n;
  switch (kernel) {
    case Kernel::points_in_polygon:
      add_points(batch, vertices, random);
      break;
    case Kernel::circle_pairs:
      add_pairs(batch, add_circle, 2, random);
      break;
    case Kernel::box_pairs:
      add_pairs(batch, add_box, 2, random);
      break;
    case Kernel::capsule_pairs:
      add_pairs(batch, add_capsule, 1.5, random);
      break;
    case Kernel::convex_pairs:
      add_pairs(batch, add_convex, 1.5, random);
      break;
    case Kernel::polygon_pairs:
      add_cloud_pairs(batch, random);
      break;
    case Kernel::swept_circles:
      add_pairs(batch, add_swept_circle, 3, random);
      break;
  }
  return batch;
}

}  // namespace graze::scenarios
