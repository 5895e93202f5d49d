// The library on batches. Nothing here but its public calls.

#include <cmath>

#include "graze/batch.hpp"
#include "methods/entries.hpp"

namespace graze::bench {
namespace {

using scenarios::Kernel;

class Simd : public KernelMethod {
 public:
  Simd(const scenarios::Batch& batch, const MethodOptions& options)
      : batch_(batch), options_{options.isa, options.threads} {
    // Copies of a polygon share its index, so a new one is made, to count the index as set-up.
    if (batch.polygon) polygon_ = Polygon::from_parts(batch.polygon->parts());
    if (batch.kernel == Kernel::swept_circles) times_.resize(batch.size);
  }

  void run(std::span<std::uint8_t> hits) override {
    const scenarios::Columns& a = batch_.first;
    const scenarios::Columns& b = batch_.second;
    switch (batch_.kernel) {
      case Kernel::points_in_polygon:
        if (polygon_) points_in_polygon(*polygon_, a.x, a.y, hits, options_);
        return;
      case Kernel::circle_pairs:
        return circles_overlap(a.circles(), b.circles(), hits, options_);
      case Kernel::box_pairs:
        return boxes_overlap(a.boxes(), b.boxes(), hits, options_);
      case Kernel::capsule_pairs:
        return capsules_overlap(a.capsules(), b.capsules(), hits, options_);
      case Kernel::convex_pairs:
      case Kernel::polygon_pairs:
        return polygons_overlap(a.polygons(), b.polygons(), hits, options_);
      case Kernel::swept_circles:
        return sweep_circles(a.moving_circles(), b.moving_circles(), times_, options_);
    }
  }

  void collect(std::span<std::uint8_t> hits) override {
    for (std::size_t i = 0; i < times_.size(); ++i) hits[i] = std::isinf(times_[i]) ? 0 : 1;
  }

 private:
  const scenarios::Batch& batch_;
  BatchOptions options_;
  std::optional<Polygon> polygon_;
  std::vector<float> times_;
};

std::unique_ptr<KernelMethod> make_simd(const scenarios::Batch& batch,
                                        const MethodOptions& options) {
  return std::make_unique<Simd>(batch, options);
}

}  // namespace

KernelEntry simd() {
  return {"simd", "the batch kernels", every_kernel(), make_simd, {.isa = true, .threads = true}};
}

}  // namespace graze::bench
