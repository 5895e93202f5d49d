#include "support/rooms.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <string_view>

namespace graze::test {
namespace {

// The top row comes first. The letters are slopes: a and b are floors, and c and d ceilings.
constexpr std::array<std::string_view, 10> room_plan{"################",  //
                                                     "#c......#.....d#",  //
                                                     "#..............#",  //
                                                     "#..###.....##..#",  //
                                                     "#..............#",  //
                                                     "#.......#.....a#",  //
                                                     "#b......#....a##",  //
                                                     "##b..ab.....a###",  //
                                                     "#########.######",  //
                                                     "################"};
constexpr int room_columns = 16;
constexpr int room_rows = 10;

using Corner = std::pair<int, int>;
using Loop = std::vector<Corner>;

char room_cell(int column, int row) {
  const bool is_inside = column >= 0 && column < room_columns && row >= 0 && row < room_rows;
  if (!is_inside) return '#';
  return room_plan[static_cast<std::size_t>(room_rows - 1 - row)][static_cast<std::size_t>(column)];
}

/// Anticlockwise.
Loop cell_loop(char cell, int x, int y) {
  Loop loop{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}};
  const std::size_t cut = std::string_view("dcba").find(cell);
  if (cut != std::string_view::npos) loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(cut));
  return loop;
}

/// Cancels the edges that two cells share, and joins the rest.
std::vector<Loop> merged_loops(const std::vector<Loop>& cells) {
  std::set<std::pair<Corner, Corner>> edges;
  for (const Loop& loop : cells) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const Corner next = loop[(i + 1) % loop.size()];
      if (edges.erase({next, loop[i]}) == 0) edges.insert({loop[i], next});
    }
  }
  std::vector<Loop> loops;
  while (!edges.empty()) {
    Loop all;
    for (auto edge = edges.begin(); all.empty() || edge->first != all.front();) {
      const auto [from, to] = *edge;
      all.push_back(from);
      edges.erase(edge);
      if (to == all.front()) break;
      edge = edges.lower_bound({to, {-1, -1}});
    }
    Loop& loop = loops.emplace_back();
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto [ax, ay] = all[(i + all.size() - 1) % all.size()];
      const auto [bx, by] = all[i];
      const auto [cx, cy] = all[(i + 1) % all.size()];
      if ((bx - ax) * (cy - by) != (by - ay) * (cx - bx)) loop.push_back(all[i]);
    }
  }
  return loops;
}

Polygon::Ring ring_on(const Lattice& lattice, const Loop& loop) {
  Polygon::Ring ring;
  for (const auto& [x, y] : loop) {
    ring.push_back(lattice.at(static_cast<float>(x), static_cast<float>(y)));
  }
  return ring;
}

}  // namespace

Vec2 Lattice::draw(Random& random, float cells) const {
  const Vec2 v{random.real(-cells, cells) * cell, random.real(-cells, cells) * cell};
  return is_whole ? Vec2{std::round(v.x), std::round(v.y)} : v;
}

void add_room(World& world, const Lattice& lattice, Build build, std::uint64_t seed) {
  std::vector<Corner> solid;
  for (int row = 0; row < room_rows; ++row) {
    for (int column = 0; column < room_columns; ++column) {
      if (room_cell(column, row) != '.') solid.emplace_back(column, row);
    }
  }
  Random random(seed);
  for (std::size_t i = solid.size(); i > 1; --i) std::swap(solid[i - 1], solid[random.below(i)]);
  const auto add_wall = [&](const Shape& shape, Vec2 position) {
    world.add_body(world.add_shape(shape), {.position = position, .is_static = true});
  };

  std::vector<Loop> cells;
  std::vector<Polygon::Part> parts;
  for (const auto& [x, y] : solid) {
    const char cell = room_cell(x, y);
    cells.push_back(cell_loop(cell, x, y));
    parts.push_back({ring_on(lattice, cells.back())});
    if (build != Build::tiles) continue;
    // Each tile is placed by its own sum, so on random numbers they do not quite line up.
    const Lattice local{"", {}, lattice.cell, false};
    const Shape shape = cell == '#' ? Shape(Box{0, 0, lattice.cell, lattice.cell})
                                    : Shape(Polygon(ring_on(local, cell_loop(cell, 0, 0))));
    add_wall(shape, lattice.at(static_cast<float>(x), static_cast<float>(y)));
  }
  if (build == Build::parts) add_wall(Polygon::from_parts(parts), {});

  Polygon::Part rings;
  for (const Loop& loop : merged_loops(cells)) rings.push_back(ring_on(lattice, loop));
  if (build == Build::merged) add_wall(Polygon::from_parts({rings}), {});
  if (build != Build::thin_walls) return;
  for (const Polygon::Ring& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      add_wall(Capsule{ring[i], ring[(i + 1) % ring.size()], 0}, {});
    }
  }
}

bool is_in_room(const Lattice& lattice, Vec2 point, float margin) {
  const auto is_open = [](double x, double y) {
    const double across = x - std::floor(x);
    const double up = y - std::floor(y);
    const char cell = room_cell(static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y)));
    return cell == '.' || (cell == 'a' && up >= across) || (cell == 'b' && up >= 1 - across) ||
           (cell == 'c' && up <= across) || (cell == 'd' && up <= 1 - across);
  };
  const double x = (double{point.x} - lattice.origin.x) / lattice.cell;
  const double y = (double{point.y} - lattice.origin.y) / lattice.cell;
  return is_open(x, y) || is_open(x - margin, y - margin) || is_open(x + margin, y - margin) ||
         is_open(x - margin, y + margin) || is_open(x + margin, y + margin);
}

Vec2 free_spot(const Lattice& lattice, Random& random) {
  while (true) {
    const std::array cell{random.between(0, room_columns), random.between(0, room_rows)};
    if (room_cell(cell[0], cell[1]) != '.') continue;
    return lattice.at(static_cast<float>(cell[0]) + 0.5F, static_cast<float>(cell[1]) + 0.5F);
  }
}

std::vector<Shape> roamers(const Lattice& lattice) {
  const Polygon::Ring frame{{-6, -6}, {6, -6}, {6, 6}, {-6, 6}};
  const std::vector<Shape> shapes{
      Point{},
      Circle{5},
      Box{-6, -4, 6, 4},
      Box{-8, -8, 8, 8},
      Capsule{{0, -3}, {0, 3}, 4},
      Capsule{{-5, -2}, {5, 2}, 0},
      Chain{{{{-5, 5}, {0, 0}, {5, 4}}}, 1},
      Polygon({{-6, -4}, {5, -5}, {1, 6}}),
      Polygon({{-6, -6}, {6, -6}, {6, 2}, {2, 2}, {2, 6}, {-6, 6}}),
      Polygon::from_parts({{frame, {{2, 2}, {4, 2}, {4, 4}}}}),
      Polygon::from_parts({{{{-6, -3}, {1, -3}, {1, 3}, {-6, 3}}}, {{{1, -3}, {6, 0}, {1, 3}}}})};
  std::vector<Shape> scaled;
  scaled.reserve(shapes.size());
  const float scale = lattice.cell / 16;
  for (const Shape& shape : shapes) scaled.push_back(place(shape, {.scale = {scale, scale}}));
  return scaled;
}

float deepest_overlap(World& world) {
  float deepest = 0;
  for (const Contact& contact : world.contacts()) deepest = std::max(deepest, contact.depth);
  return deepest;
}

}  // namespace graze::test
