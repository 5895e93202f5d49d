#include "generate/packing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace graze::scenarios {
namespace {

/// Each shape is kept this share of its size from the others, so that rounding makes none overlap.
constexpr double clearance = 0.002;

/// The top of a heap, in columns.
class Surface {
 public:
  Surface(double width, double column_width)
      : column_width_(column_width), columns_(static_cast<std::size_t>(width / column_width) + 1) {}

  /// The height at which the centre of a shape stops, if it is dropped at x.
  [[nodiscard]] double drop(const RoundedBox& shape, double x) const {
    double y = 0;
    for (std::size_t i = index(x - shape.width() / 2); i <= index(x + shape.width() / 2); ++i) {
      y = std::max(y, columns_[i].buried + shape.height() / 2);
      for (const Laid& laid : columns_[i].latest) {
        const double reach = shape.radius + laid.shape.radius;
        const double aside =
            std::max(0.0, std::fabs(x - laid.centre.x) - shape.half_width - laid.shape.half_width);
        if (aside >= reach) continue;
        y = std::max(y, laid.centre.y + laid.shape.half_height + shape.half_height +
                            std::sqrt(reach * reach - aside * aside));
      }
    }
    return y;
  }

  void lay(const RoundedBox& shape, Spot centre) {
    const std::size_t last = index(centre.x + shape.width() / 2);
    for (std::size_t i = index(centre.x - shape.width() / 2); i <= last; ++i) {
      Column& column = columns_[i];
      Laid& oldest = column.latest[column.count++ % column.latest.size()];
      column.buried = std::max(column.buried, oldest.centre.y + oldest.shape.height() / 2);
      oldest = {shape, centre};
    }
  }

 private:
  struct Laid {
    RoundedBox shape;
    Spot centre;
  };

  struct Column {
    std::array<Laid, 6> latest;
    std::size_t count = 0;
    /// The top of all that were laid before those.
    double buried = 0;
  };

  [[nodiscard]] std::size_t index(double x) const {
    return std::min(static_cast<std::size_t>(std::max(0.0, x) / column_width_),
                    columns_.size() - 1);
  }

  double column_width_;
  std::vector<Column> columns_;
};

RoundedBox with_clearance(RoundedBox shape) {
  shape.radius += clearance * std::max(shape.width(), shape.height());
  return shape;
}

/// The best place for a shape's centre, with its left side within one width of `left`.
Spot hollow_from(double left, const RoundedBox& shape, const Surface& surface, double bin_width) {
  constexpr int places = 16;
  Spot best;
  double least = INFINITY;
  for (int place = 0; place < places; ++place) {
    const double x = std::min(left + shape.width() * place / places, bin_width - shape.width()) +
                     shape.width() / 2;
    const double y = surface.drop(shape, x);
    // A gap in the row is worth leaving only for a real hollow.
    const double cost = y + 0.1 * x;
    if (cost >= least) continue;
    least = cost;
    best = {x, y};
  }
  return best;
}

}  // namespace

Heap pack(std::span<const RoundedBox> shapes, double width, Random& random) {
  Heap heap{.width = width};
  if (shapes.empty()) return heap;
  double mean_width = 0;
  for (const RoundedBox& shape : shapes) {
    heap.width = std::max(heap.width, with_clearance(shape).width());
    mean_width += shape.width() / static_cast<double>(shapes.size());
  }
  Surface surface(heap.width,
                  std::max({mean_width, heap.width / static_cast<double>(shapes.size()), 1e-9}));
  // Where the latest shape ends, and the height of its centre.
  double left = 0;
  double level = 0;
  for (const RoundedBox& bare : shapes) {
    const RoundedBox shape = with_clearance(bare);
    const double half = shape.width() / 2;
    // A perfect lattice would balance where no real heap does.
    left += random.between(0, 0.04 * half);
    Spot best = hollow_from(left, shape, surface, heap.width);
    // A row ends at the wall, once what is left beside the wall has been filled.
    if (left + 2 * half > heap.width && best.y > level + shape.height() / 4) {
      best = hollow_from(0, shape, surface, heap.width);
    }
    level = best.y;
    surface.lay(shape, best);
    heap.centres.push_back(best);
    heap.height = std::max(heap.height, best.y + shape.height() / 2);
    left = best.x + half;
  }
  return heap;
}

}  // namespace graze::scenarios
