#include "step/links.hpp"

#include "pairs/sweeper.hpp"

namespace graze::detail {

void Links::build() {
  shared_.id_count = scene_.bodies.slot_count();
  for (const auto& index : indexes_) {
    if (index != nullptr) index->drop();
  }
  first_links_.reset(scene_.bodies.slot_count());
  for (const std::uint32_t body : moving_.all()) first_links_[body] = none;
  links_.clear();
  for (const Pair pair : candidates_.plain) add(pair);
  for (const Pair pair : candidates_.irregular) add(pair);
  for (const Pair pair : candidates_.misses) add(pair, Link::missing);
  for (const Pair pair : candidates_.walls) {
    if (pair.b != Candidates::statics) add(pair);
  }
}

void Links::add(Pair pair, Link::State state) {
  const auto link = static_cast<std::uint32_t>(links_.size());
  links_.push_back({.pair = pair,
                    .next_of_a = std::exchange(first_links_[pair.a], link),
                    .next_of_b = std::exchange(first_links_[pair.b], link),
                    .impacts = 0,
                    .state = state});
}

void Links::wake(std::uint32_t body) {
  for_each(body, [&](std::uint32_t number, std::uint32_t /*other*/) {
    Link& link = links_[number];
    if (link.state == Link::missing)
      link.state = candidates_.add(link.pair) ? Link::solid : Link::passable;
  });
}

/// A body that strays only a little from its first trajectory looks for no more neighbours. At
/// worst it ends a little way into one, and the next step parts them.
void Links::add_along(BodyAt from, Real2 motion) {
  const std::uint32_t body = from.body;
  const Real2 half = moving_.motion_of(body) * 0.5;
  const Real2 start = from.position - (widen(moving_[body].position) + half);
  const double stray = std::max(beyond(half, start), beyond(half, start + motion));
  if (stray <= moving_[body].thickness / 2 && !moving_.is(body, MovingBodies::far_flying)) return;
  const GroupTable& table = scene_.index.groups();
  const GroupSet groups = table.movers() & table.meeting(scene_.bodies.layers[body]);
  if (groups == 0) return;

  const KernelTable& kernels = scene_.context.kernels;
  const Box bounds = shape_at(scene_, from).bounds(kernels);
  const Box trajectory = grown(swept_box(bounds, rounded(motion)), moving_[body].slop);
  const auto index_of = [&](std::size_t group) -> LazyIndex& {
    if (indexes_[group] == nullptr) indexes_[group] = std::make_unique<LazyIndex>(shared_);
    return *indexes_[group];
  };
  const std::size_t own_group = scene_.index.group_of(body);
  const Box before = moving_.boxes().box(moving_.place_of(body));
  index_of(own_group).move(body, before, joined(before, trajectory),
                           moving_.boxes_of(own_group).count);
  moving_.boxes().set_box(moving_.place_of(body), joined(before, trajectory));
  if (!scene_.is_active(trajectory)) return;

  neighbours_.clear();
  for_each_group(groups, [&](std::size_t group) {
    const IndexView view = index_of(group).view(moving_.boxes_of(group), 1);
    for_items_along(kernels, view, bounds, rounded(motion),
                    [&](std::uint32_t other, const Box& box) {
                      if (scene_.is_active(box) && scene_.bodies.can_pair(body, other))
                        neighbours_.push_back(other);
                    });
  });
  if (neighbours_.size() == 0) return;
  std::sort(neighbours_.begin(), neighbours_.end());
  linked_.clear();
  for_each(body, [&](std::uint32_t /*link*/, std::uint32_t other) { linked_.push_back(other); });
  std::sort(linked_.begin(), linked_.end());
  for (const std::uint32_t other :
       std::span(neighbours_.begin(), std::unique(neighbours_.begin(), neighbours_.end()))) {
    if (other == body || std::binary_search(linked_.begin(), linked_.end(), other)) continue;
    const Pair pair{std::min(body, other), std::max(body, other)};
    add(pair, candidates_.add(pair) ? Link::solid : Link::passable);
  }
}

void Links::release() {
  links_ = {};
  indexes_ = {};
}

std::size_t Links::bytes() const {
  std::size_t bytes =
      bytes_of(first_links_, links_, neighbours_, linked_, shared_.builder, shared_.tree_addresses);
  for (const auto& index : indexes_) bytes += index == nullptr ? 0 : index->bytes();
  return bytes;
}

}  // namespace graze::detail
