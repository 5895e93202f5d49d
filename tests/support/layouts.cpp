#include "support/layouts.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "graze/error.hpp"
#include "support/random.hpp"

namespace graze::test {
namespace {

Box sized(Vec2 at, Vec2 size) { return {at.x, at.y, at.x + size.x, at.y + size.y}; }

Box scaled(const Box& box, float scale, float shift) {
  return {box.min_x * scale + shift, box.min_y * scale - shift, box.max_x * scale + shift,
          box.max_y * scale - shift};
}

Box make_box(std::string_view layout, std::size_t index, std::size_t count, Random& random) {
  const float side = 1.5F * std::sqrt(static_cast<float>(count));
  const Vec2 at{random.real(-side, side), random.real(-side, side)};
  const Vec2 size{random.real(0.5F, 2), random.real(0.5F, 2)};
  const Vec2 cell{std::floor(at.x / 2), std::floor(at.y / 2)};
  const float along = at.x * side / 4;
  const Box plain = sized(at, size);
  const bool odd = index % 2 == 1;
  const bool chosen = index == count / 2;
  constexpr float most = max_coordinate;

  if (layout == "uniform") return plain;
  if (layout == "tiles") return sized(cell, {1, 1});
  if (layout == "points") return sized(cell, {0, 0});
  if (layout == "clustered") return scaled(plain, 1, static_cast<float>(index % 3) * 4e5F);
  if (layout == "mixed_sizes") {
    const float grown = 0.5F / std::sqrt(random.real(1e-5F, 1));
    return sized(at, {size.x * grown, size.y * grown});
  }
  if (layout == "needles") {
    if (index % 64 > 1) return plain;
    return sized(at, odd ? Vec2{side, 0} : Vec2{0.01F, side});
  }
  if (layout == "corridor") return sized(odd ? Vec2{along, size.y} : Vec2{size.x, along}, size);
  if (layout == "row") return sized({along, 3}, {size.x, 0});
  if (layout == "column") return sized({-3, along}, {0, size.y});
  if (layout == "diagonal") return sized({along, along}, size);
  if (layout == "giant") return chosen ? Box{-most, -most, most, most} : plain;
  if (layout == "stray") return chosen ? sized({1e12F, -1e12F}, size) : plain;
  if (layout == "far") return scaled(plain, 1, 0x1p23F);
  if (layout == "denormal") return scaled(plain, 0x1p-147F, 0);
  if (layout == "extremes") {
    // Every scale at once, with both zeros, and boxes at the very corners of the range.
    if (index < 8) return sized({odd ? most : -most, index < 4 ? -0.0F : most}, {0, 0});
    return scaled(plain, random.pick({0x1p-120F, 0x1p-40F, 1.0F, 0x1p15F, 0x1p29F}), 0);
  }
  if (layout == "pile") return {3, 3, 3, 3};
  throw std::invalid_argument("no layout " + std::string(layout));
}

struct Entry {
  Box box;
  std::uint32_t layer;
  std::uint32_t mask;
  std::uint32_t index;
};

}  // namespace

void Boxes::add(const Box& box) {
  min_x.push_back(box.min_x);
  min_y.push_back(box.min_y);
  max_x.push_back(box.max_x);
  max_y.push_back(box.max_y);
}

Boxes& Boxes::filtered(std::uint64_t seed) {
  Random random(seed);
  for (auto* column : {&layer, &mask}) {
    column->resize(size());
    for (auto& bits : *column) bits = random.pick({0U, 1U, 2U, 3U, 0x80000000U, ~0U, ~0U, ~0U});
  }
  return *this;
}

Boxes make_layout(std::string_view layout, std::size_t count, std::uint64_t seed) {
  Random random(seed);
  Boxes boxes;
  for (std::size_t i = 0; i < count; ++i) boxes.add(make_box(layout, i, count, random));
  return boxes;
}

std::vector<Pair> right_pairs(const Boxes& statics, const Boxes& moving) {
  std::vector<Entry> all;
  for (const Boxes* set : {&statics, &moving}) {
    for (std::size_t i = 0; i < set->size(); ++i) {
      all.push_back({{set->min_x[i], set->min_y[i], set->max_x[i], set->max_y[i]},
                     set->layer.empty() ? 1 : set->layer[i],
                     set->mask.empty() ? ~0U : set->mask[i],
                     static_cast<std::uint32_t>(all.size())});
    }
  }
  std::sort(all.begin(), all.end(),
            [](const Entry& a, const Entry& b) { return a.box.min_x < b.box.min_x; });
  std::vector<Pair> pairs;
  for (auto a = all.begin(); a != all.end(); ++a) {
    for (auto b = a + 1; b != all.end() && b->box.min_x <= a->box.max_x; ++b) {
      if (a->box.min_y > b->box.max_y || b->box.min_y > a->box.max_y) continue;
      if ((a->layer & b->mask) == 0 || (b->layer & a->mask) == 0) continue;
      const Pair pair{std::min(a->index, b->index), std::max(a->index, b->index)};
      if (pair.b >= statics.size()) pairs.push_back(pair);
    }
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

std::vector<Pair> pairs_of(Broadphase& broadphase, const Boxes& moving) {
  PairList found;
  broadphase.find_pairs(moving.view(), found);
  found.sort();
  return {found.begin(), found.end()};
}

}  // namespace graze::test
