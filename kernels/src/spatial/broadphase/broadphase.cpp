#include "graze/broadphase.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "checks.hpp"
#include "float_mode.hpp"
#include "spatial/broadphase/grouped_view.hpp"

namespace graze {

using detail::BoxGroup;
using detail::GroupedView;

namespace {

/// Whether the layers of some group differ, and so must be checked box by box.
bool has_mixed_group(const GroupedView& boxes) {
  return std::any_of(boxes.groups().begin(), boxes.groups().end(),
                     [](const BoxGroup& group) { return group.layers.all != group.layers.any; });
}

}  // namespace

struct Broadphase::State {
  explicit State(const Options& options)
      : context(options.isa, options.threads, options.parallel_for), finder(context, options) {}

  void require_valid(std::string_view call, std::string_view name, const BoxView& boxes,
                     std::size_t first_id) const {
    const std::size_t count = boxes.min_x.size();
    detail::require_lengths(call, boxes, count);
    detail::require_body_count(first_id + count);
    const detail::BoxColumns columns = detail::columns_of(boxes);
    std::atomic<bool> good = true;
    context.team.share(count, 32768, [&](detail::Range range) {
      if (!context.kernels.boxes_are_valid(columns, range, max_coordinate)) good = false;
    });
    if (!good) detail::require_boxes(name, boxes);
  }

  /// Puts the layers of some boxes in a column by id, in place of any from `first_id` on.
  static void list_layers(const BoxView& boxes, std::size_t first_id,
                          detail::Buffer<detail::Layers>& column) {
    const std::size_t count = boxes.min_x.size();
    column.resize(first_id + count);
    for (std::size_t i = 0; i < count; ++i) column[first_id + i] = detail::layers_at(boxes, i);
  }

  detail::Context context;
  detail::PairFinder finder;
  GroupedView statics;
  GroupedView first;
  GroupedView second;
  /// By id: those of the static boxes, then those of the moving ones if they are needed.
  detail::Buffer<detail::Layers> layers;
  detail::Buffer<detail::Layers> layers_between;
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
  state_->require_valid("set_static", "boxes", boxes, 0);
  GroupedView statics;
  statics.assign(boxes, 0, true);
  statics.build_indexes(state_->context);
  State::list_layers(boxes, 0, state_->layers);
  state_->statics = std::move(statics);
}

void Broadphase::find_pairs(const BoxView& moving, PairList& pairs) {
  const detail::DefaultFloatMode mode;
  State& state = *state_;
  const std::size_t first_id = state.statics.size();
  state.require_valid("find_pairs", "boxes", moving, first_id);
  state.first.assign(moving, first_id, false);
  if (state.first.groups().size() > 1 || has_mixed_group(state.statics)) {
    State::list_layers(moving, first_id, state.layers);
  }
  state.finder.find_pairs({.fresh = state.first.groups(),
                           .settled = state.statics.groups(),
                           .layers = state.layers.data()},
                          pairs);
}

void Broadphase::find_pairs_between(const BoxView& first, const BoxView& second, PairList& pairs) {
  const detail::DefaultFloatMode mode;
  State& state = *state_;
  const std::size_t first_count = first.min_x.size();
  state.require_valid("find_pairs_between", "first", first, 0);
  state.require_valid("find_pairs_between", "second", second, first_count);
  state.first.assign(first, 0, false);
  state.second.assign(second, first_count, false);
  if (has_mixed_group(state.first) || has_mixed_group(state.second)) {
    State::list_layers(first, 0, state.layers_between);
    State::list_layers(second, first_count, state.layers_between);
  }
  state.finder.find_pairs_between(state.first.groups(), state.second.groups(),
                                  state.layers_between.data(), pairs);
}

Stats Broadphase::stats() const {
  const State& state = *state_;
  Stats stats = state.finder.stats();
  stats.bytes += detail::bytes_of(state.statics, state.first, state.second, state.layers,
                                  state.layers_between);
  return stats;
}

}  // namespace graze
