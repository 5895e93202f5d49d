#include "support/samples.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace graze::test {

Sampler::Cell Sampler::cell_near(Cell centre, int reach) {
  return {centre.x + random_.between(-reach, reach), centre.y + random_.between(-reach, reach)};
}

float Sampler::nudged(float value) {
  constexpr float far = std::numeric_limits<float>::max();
  return random_.one_in(8) ? std::nextafter(value, random_.pick({-far, far})) : value;
}

float Sampler::radius() {
  return std::abs(nudged(field_.unit * random_.pick({0.0F, 1.0F, 1.0F, 2.0F, 2.5F, 3.0F, 4.0F})));
}

Vec2 Sampler::vertex(Cell cell) {
  const float unit = field_.mixed ? random_.pick({0x1p-30F, 1.0F, 0x1p30F}) : field_.unit;
  return {nudged(field_.origin + unit * static_cast<float>(cell.x)),
          nudged(field_.origin + unit * static_cast<float>(cell.y))};
}

Vec2 Sampler::point(int reach) { return vertex(cell_near({0, 0}, reach)); }

Vec2 Sampler::motion() {
  const Cell step = cell_near({0, 0}, random_.pick({0, 2, 12}));
  return {nudged(field_.unit * static_cast<float>(step.x)),
          nudged(field_.unit * static_cast<float>(random_.one_in(3) ? 0 : step.y))};
}

// Vertices at random: these cross themselves, repeat and fall in line.
Polygon::Ring Sampler::scribble(Cell centre, int reach, int count) {
  Polygon::Ring ring;
  for (int i = 0; i < count; ++i) ring.push_back(vertex(cell_near(centre, reach)));
  return ring;
}

// Some corners of an octagon and the middles of its slanted sides. A stride of 5 makes a star,
// which turns the same way at every vertex and yet is not convex.
Polygon::Ring Sampler::convex_ring(Cell centre) {
  constexpr std::array<Cell, 3> quarter{{{3, 1}, {2, 2}, {1, 3}}};
  const std::size_t stride = random_.pick<std::size_t>({1, 1, 1, 11, 11, 11, 5});
  const std::size_t start = random_.below(12);
  Polygon::Ring ring;
  for (std::size_t i = 0; i < 12; ++i) {
    if (random_.one_in(2) && ring.size() + 11 - i >= 3) continue;
    const std::size_t corner = (start + i * stride) % 12;
    Cell offset = quarter[corner % 3];
    for (std::size_t turn = 0; turn < corner / 3; ++turn) offset = {-offset.y, offset.x};
    ring.push_back(vertex({centre.x + offset.x, centre.y + offset.y}));
  }
  return ring;
}

// A vertex at every lattice step around a square, each pushed outward by a random amount.
Polygon::Ring Sampler::ragged_square(Cell centre, int half_side, int raggedness) {
  Polygon::Ring ring;
  for (int side = 0; side < 4; ++side) {
    for (int along = -half_side; along < half_side; ++along) {
      Cell offset{half_side + random_.between(0, raggedness), along};
      for (int turn = 0; turn < side; ++turn) offset = {-offset.y, offset.x};
      ring.push_back(vertex({centre.x + offset.x, centre.y + offset.y}));
    }
  }
  if (random_.one_in(2)) std::reverse(ring.begin(), ring.end());
  return ring;
}

Shape Sampler::shape_around(Kind kind, Cell centre) {
  const auto near = [&] { return vertex(cell_near(centre, 3)); };
  switch (kind) {
    case Kind::point:
      return Point{vertex(centre)};
    case Kind::circle:
      return Circle{radius(), vertex(centre)};
    case Kind::box:
    case Kind::turned_box: {
      const Vec2 a = near();
      const Vec2 b = near();
      return Box{std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
    }
    case Kind::capsule:
      return Capsule{near(), near(), radius()};
    case Kind::chain:
      return Chain{{scribble(centre, 3, random_.pick({2, 3, 5, 19})),
                    scribble(centre, 5, random_.between(1, 2))},
                   radius() / 2};
    case Kind::convex:
      return Polygon(convex_ring(centre));
    case Kind::concave:
      if (random_.one_in(4)) return Polygon(ragged_square(centre, random_.between(1, 6), 2));
      return Polygon(scribble(centre, 4, random_.between(3, 18)));
    case Kind::holed:
      return Polygon::from_parts(
          {{ragged_square(centre, 6, 1), convex_ring(centre), scribble(centre, 6, 3)}});
    case Kind::parts:
      return Polygon::from_parts({{convex_ring(centre)},
                                  {scribble(centre, 5, 4)},
                                  {convex_ring(cell_near(centre, 6)), scribble(centre, 2, 3)}});
    case Kind::large:
      break;
  }
  // Over 256 edges: a shell with a lake, an island in the lake, and a part that overlaps the shore.
  const Cell middle = cell_near(centre, 34);
  return Polygon::from_parts({{ragged_square(middle, 33, 4), ragged_square(middle, 14, 3)},
                              {ragged_square(middle, 3, 1)},
                              {ragged_square({middle.x + 18, middle.y}, 7, 0)}});
}

Shape Sampler::shape(Kind kind) { return shape_around(kind, cell_near({0, 0}, 4)); }

Item Sampler::item(Kind kind) {
  if (kind != Kind::turned_box && random_.one_in(2)) return {shape(kind)};
  Sampler local({field_.name, 0, field_.unit, field_.mixed}, random_.next());
  Item item{local.shape_around(kind, local.cell_near({0, 0}, 1)), {.position = point(4)}};
  const bool any_angle = kind == Kind::turned_box || random_.one_in(3);
  item.transform.angle =
      any_angle ? random_.real(-360, 360) : random_.pick({0.0F, 0.0F, 90.0F, 180.0F, -90.0F});
  const bool round = kind == Kind::circle || kind == Kind::capsule || kind == Kind::chain;
  const float size = kind == Kind::large ? 1 : random_.pick({1.0F, 1.0F, 2.0F, 0.7F});
  item.transform.scale = {size * random_.pick({1.0F, 1.0F, -1.0F}),
                          (round || random_.one_in(2) ? size : 1) * random_.pick({1.0F, -1.0F})};
  return item;
}

}  // namespace graze::test
