#include "support/batches.hpp"

#include <algorithm>
#include <list>
#include <stdexcept>

#include "support/system.hpp"

namespace graze::test {
namespace {

/// Owns arrays that each end where an inaccessible page begins.
class FencedArrays {
 public:
  template <class T>
  std::span<T> copy(const std::vector<T>& items) {
    T* first = static_cast<T*>(allocate(items.size() * sizeof(T)));
    std::copy(items.begin(), items.end(), first);
    return {first, items.size()};
  }

 private:
  void* allocate(std::size_t bytes) { return blocks_.emplace_back(bytes).data(); }

  std::list<FencedBlock> blocks_;
};

/// The first or the second items of some pairs, as the library's views.
class Side {
 public:
  Side(std::span<const ItemPair> pairs, Item ItemPair::*side) {
    for (const ItemPair& pair : pairs) add(pair.*side);
  }

  std::span<const float> operator[](std::size_t i) { return arrays_.copy(columns_[i]); }
  CircleView circles() { return {(*this)[0], (*this)[1], (*this)[2]}; }
  BoxView boxes() { return {(*this)[0], (*this)[1], (*this)[2], (*this)[3]}; }
  PolygonView polygons() { return {(*this)[0], (*this)[1], arrays_.copy(offsets_)}; }
  template <class View>
  View five_columns() {
    return {(*this)[0], (*this)[1], (*this)[2], (*this)[3], (*this)[4]};
  }

 private:
  void add_row(std::initializer_list<float> row) {
    auto* column = columns_.data();
    for (const float value : row) (column++)->push_back(value);
  }

  void add(const Item& item) {
    if (const auto* point = std::get_if<Point>(&item.shape)) {
      add_row({point->at.x, point->at.y});
    } else if (const auto* circle = std::get_if<Circle>(&item.shape)) {
      add_row({circle->centre.x, circle->centre.y, circle->radius, item.motion.x, item.motion.y});
    } else if (const auto* box = std::get_if<Box>(&item.shape)) {
      add_row({box->min_x, box->min_y, box->max_x, box->max_y});
    } else if (const auto* capsule = std::get_if<Capsule>(&item.shape)) {
      add_row({capsule->a.x, capsule->a.y, capsule->b.x, capsule->b.y, capsule->radius});
    } else {
      for (const Vec2 v : std::get<Polygon>(item.shape).parts()[0][0]) add_row({v.x, v.y});
      offsets_.push_back(static_cast<std::uint32_t>(columns_[0].size()));
    }
  }

  std::array<std::vector<float>, 5> columns_;
  std::vector<std::uint32_t> offsets_{0};
  FencedArrays arrays_;
};

void test_overlap(Kernel kernel, std::span<const ItemPair> pairs, std::span<std::uint8_t> hits,
                  BatchOptions options) {
  Side a(pairs, &ItemPair::a);
  if (kernel == Kernel::points) {
    const Shape polygon = pairs.empty() ? Polygon({{0, 0}, {1, 0}, {0, 1}}) : pairs[0].b.shape;
    return points_in_polygon(std::get<Polygon>(polygon), a[0], a[1], hits, options);
  }
  Side b(pairs, &ItemPair::b);
  if (kernel == Kernel::circles) return circles_overlap(a.circles(), b.circles(), hits, options);
  if (kernel == Kernel::boxes) return boxes_overlap(a.boxes(), b.boxes(), hits, options);
  if (kernel == Kernel::capsules) {
    return capsules_overlap(a.five_columns<CapsuleView>(), b.five_columns<CapsuleView>(), hits,
                            options);
  }
  polygons_overlap(a.polygons(), b.polygons(), hits, options);
}

Item sample_item(Kernel kernel, Sampler& sampler) {
  if (kernel == Kernel::sweeps) return {sampler.shape(Kind::circle), {}, sampler.motion()};
  if (kernel == Kernel::circles) return {sampler.shape(Kind::circle)};
  if (kernel == Kernel::boxes) return {sampler.shape(Kind::box)};
  if (kernel == Kernel::capsules) return {sampler.shape(Kind::capsule)};
  if (kernel == Kernel::convex) return {sampler.item(Kind::convex).placed()};
  // A batch takes only the first ring, so the oracle must see no more.
  const bool large = sampler.random().one_in(64);
  const Kind kind = large ? Kind::large : sampler.random().pick({Kind::convex, Kind::concave});
  return {Polygon(std::get<Polygon>(sampler.item(kind).placed()).parts()[0][0])};
}

}  // namespace

const char* name_of(Kernel kernel) {
  constexpr std::array names{"points", "circles",  "boxes", "capsules",
                             "convex", "polygons", "sweeps"};
  return names[static_cast<std::size_t>(kernel)];
}

std::vector<ItemPair> sample_batch(Kernel kernel, Sampler& sampler, std::size_t count) {
  std::vector<ItemPair> pairs;
  pairs.reserve(count);
  if (kernel == Kernel::points) {
    const Kind kind =
        sampler.random().pick({Kind::convex, Kind::concave, Kind::holed, Kind::parts, Kind::large});
    const Item polygon{sampler.shape(kind)};
    while (pairs.size() < count) {
      pairs.push_back({{Point{sampler.point(kind == Kind::large ? 45 : 7)}}, polygon});
    }
  }
  while (pairs.size() < count) {
    pairs.push_back({sample_item(kernel, sampler), sample_item(kernel, sampler)});
  }
  return pairs;
}

Times run_batch(Kernel kernel, std::span<const ItemPair> pairs, BatchOptions options) {
  FencedArrays outputs;
  if (kernel == Kernel::sweeps) {
    const std::span<float> times = outputs.copy(Times(pairs.size(), -1));
    sweep_circles(Side(pairs, &ItemPair::a).five_columns<MovingCircleView>(),
                  Side(pairs, &ItemPair::b).five_columns<MovingCircleView>(), times, options);
    return {times.begin(), times.end()};
  }
  const std::span<std::uint8_t> hits = outputs.copy(std::vector<std::uint8_t>(pairs.size(), 7));
  test_overlap(kernel, pairs, hits, options);
  Times times;
  for (const std::uint8_t hit : hits) {
    if (hit > 1) throw std::logic_error("an answer is neither 0 nor 1");
    times.push_back(hit == 1 ? 0 : miss);
  }
  return times;
}

}  // namespace graze::test
