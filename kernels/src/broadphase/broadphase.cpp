#include "graze/broadphase.hpp"

#include <array>
#include <atomic>

#include "broadphase/pair_finder.hpp"
#include "checks.hpp"
#include "float_mode.hpp"

namespace graze {

using detail::LayerSummary;

namespace {

LayerSummary summarise(const BoxView& boxes) {
  LayerSummary summary;
  const auto fold = [](std::span<const std::uint32_t> bits, std::uint32_t unset) {
    std::uint32_t all = bits.empty() ? unset : UINT32_MAX;
    std::uint32_t any = bits.empty() ? unset : 0;
    for (const std::uint32_t one : bits) {
      all &= one;
      any |= one;
    }
    return std::pair{all, any};
  };
  std::tie(summary.all.layer, summary.any.layer) = fold(boxes.layer, 1);
  std::tie(summary.all.mask, summary.any.mask) = fold(boxes.mask, UINT32_MAX);
  return summary;
}

bool needs_look_up(const LayerSummary& a, const LayerSummary& b) {
  return any_may_meet(a, b) && !all_meet(a, b);
}

}  // namespace

struct Broadphase::State {
  explicit State(const Options& options) : finder(options) {}

  [[nodiscard]] detail::NumberedBoxes checked(std::string_view call, const BoxView& boxes,
                                              std::size_t first_id) const {
    const std::size_t count = boxes.min_x.size();
    detail::require_lengths(call, boxes, count);
    detail::require_body_count(first_id + count);
    const detail::BoxColumns columns = detail::columns_of(boxes);
    std::atomic<bool> good = true;
    finder.team.share(count, 32768, [&](detail::Range range) {
      if (!finder.kernels.boxes_are_valid(columns, range, max_coordinate)) good = false;
    });
    if (!good) detail::require_boxes("boxes", boxes);
    return {columns, nullptr, static_cast<std::uint32_t>(first_id), count};
  }

  detail::PairFinder finder;
  /// By id: those of the static boxes, then those of the moving ones if they are needed.
  detail::Buffer<detail::Layers> layers;
};

std::string_view name(Method method) {
  constexpr std::array<std::string_view, 5> names{"auto", "naive", "grid", "sweep", "quadtree"};
  const auto index = static_cast<std::size_t>(method);
  return index < names.size() ? names[index] : "unknown";
}

Broadphase::Broadphase(const Options& options) {
  const detail::DefaultFloatMode mode;
  state_ = std::make_unique<State>(options);
}

Broadphase::Broadphase(Broadphase&&) noexcept = default;
Broadphase& Broadphase::operator=(Broadphase&&) noexcept = default;
Broadphase::~Broadphase() = default;

void Broadphase::set_static(const BoxView& boxes) {
  const detail::DefaultFloatMode mode;
  detail::StaticIndex statics(state_->checked("set_static", boxes, 0), summarise(boxes));
  state_->layers.resize(statics.size());
  for (std::size_t i = 0; i < statics.size(); ++i) state_->layers[i] = detail::layers_at(boxes, i);
  state_->finder.statics = std::move(statics);
}

void Broadphase::find_pairs(const BoxView& moving, PairList& pairs) {
  const detail::DefaultFloatMode mode;
  const detail::StaticIndex& statics = state_->finder.statics;
  const detail::NumberedBoxes boxes = state_->checked("find_pairs", moving, statics.size());
  const LayerSummary summary = summarise(moving);
  if (needs_look_up(summary, summary) || needs_look_up(summary, statics.layers())) {
    state_->layers.resize(statics.size() + boxes.count);
    for (std::size_t i = 0; i < boxes.count; ++i) {
      state_->layers[statics.size() + i] = detail::layers_at(moving, i);
    }
  }
  state_->finder.find_pairs(boxes, summary, state_->layers.data(), pairs);
}

Stats Broadphase::stats() const {
  Stats stats = state_->finder.stats();
  stats.bytes += state_->layers.bytes();
  return stats;
}

}  // namespace graze
