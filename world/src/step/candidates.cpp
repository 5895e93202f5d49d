#include "step/candidates.hpp"

#include "pairs/touching_pairs.hpp"
#include "shapes/edge_visits.hpp"
#include "spatial/index/index_visits.hpp"

namespace graze::detail {
namespace {

/// Whether a box may touch an outline.
bool may_touch(const KernelTable& kernels, const Outline& outline, const Box& box) {
  const Real2 low{box.min_x, box.min_y};
  const Real2 half = (Real2{box.max_x, box.max_y} - low) * 0.5;
  bool is_near = false;
  for_edges_in_box(kernels, outline, box, [&](const Capsule& edge) {
    const Real2 along = widen(edge.b) - widen(edge.a);
    const double reach =
        std::fabs(along.x) * (half.y + edge.radius) + std::fabs(along.y) * (half.x + edge.radius);
    is_near = is_near || std::fabs(cross(along, low + half - widen(edge.a))) <= reach;
  });
  return is_near || fills(kernels, outline, centre_of(box));
}

}  // namespace

void Candidates::search(PairFinder& finder) {
  const GroupTable& table = scene_.index.groups();
  const GroupSet involved = table.partners_of(table.in_use());
  for (PairList* list : {&irregular, &walls, &passable}) storage_of(*list).clear();
  search_statics(finder, involved);
  search_movers(finder, involved);

  Buffer<Pair>& found = storage_of(plain);
  const auto has = [flags = moving_.flags()](MovingBodies::Flag flag) {
    return [=](Pair pair) { return (flags[pair.a] & flags[pair.b] & flag) != 0; };
  };
  Pair* const unsettled = std::partition(found.begin(), found.end(), has(MovingBodies::settled));
  misses.clear();
  if (scene_.index.has_only_centred_circles(involved & table.movers())) {
    found.resize(
        static_cast<std::size_t>(set_misses_aside({unsettled, found.end()}) - found.begin()));
  }
  for (const auto [a, b] : std::span(unsettled, found.end())) {
    moving_.mark(a, MovingBodies::wanted);
    moving_.mark(b, MovingBodies::wanted);
  }
  for (const Pair pair : walls) moving_.mark(pair.a, MovingBodies::wanted);
  moving_.copy_wanted();
  sort_out_statics();

  Pair* const end = std::partition(unsettled, found.end(), has(MovingBodies::plain));
  std::for_each(end, found.end(), [&](Pair pair) { add_other_than_plain(pair); });
  settled_count = static_cast<std::size_t>(unsettled - found.begin());
  found.resize(static_cast<std::size_t>(end - found.begin()));
}

/// Most candidates of a thin scene miss each other, and circles can tell without being copied.
/// Returns the end of the pairs that are left.
Pair* Candidates::set_misses_aside(std::span<Pair> pairs) {
  may_meet_.reset(pairs.size());
  scene_.context.team.share(pairs.size(), 4096, [&](Range range) {
    scene_.context.kernels.circles_may_meet(moving_.columns(true), pairs.data(), range,
                                            may_meet_.data());
  });
  misses.reset(static_cast<std::size_t>(std::count(may_meet_.begin(), may_meet_.end(), 0)));
  Pair* kept = pairs.data();
  Pair* missed = misses.data();
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Pair pair = pairs[i];
    // A crowd may push its bodies off their trajectories.
    const std::size_t stays =
        may_meet_[i] | std::size_t{moving_.is_either(pair, MovingBodies::has_margin)};
    *kept = *missed = pair;
    kept += stays;
    missed += 1 - stays;
  }
  misses.resize(static_cast<std::size_t>(missed - misses.data()));
  return kept;
}

/// Walls hold outside the active region too.
void Candidates::search_statics(PairFinder& finder, GroupSet involved) {
  const GroupTable& table = scene_.index.groups();
  if ((involved & table.statics()) == 0) return;
  BoxGroups movers;
  for_each_group(involved & table.movers(), [&](std::size_t group) {
    movers.add({.index = without_index(moving_.boxes_of(group)), .layers = table.layers(group)});
  });
  BoxGroups fixed_groups;
  for_each_group(involved & table.statics(), [&](std::size_t group) {
    fixed_groups.add(
        {.index = scene_.index.view(group), .layers = table.layers(group), .is_static = true});
  });
  const BodyStore& bodies = scene_.bodies;
  finder.find_pairs_between(movers.all(), fixed_groups.all(), bodies.layers.data(), walls);

  for (Pair& pair : storage_of(walls)) {
    if (bodies.roles[pair.a] == Role::static_body) std::swap(pair.a, pair.b);
  }
  drop_distant_outlines();
}

/// The box of an arena or a landscape holds many bodies that are nowhere near its edges.
void Candidates::drop_distant_outlines() {
  const KernelTable& kernels = scene_.context.kernels;
  const PlacedBodies placed = scene_.index.placed();
  OutlineScratch scratch;
  Outline outline{};
  std::uint32_t outlined = statics;
  keep_pairs(walls, [&](Pair pair) {
    if (pair.b != outlined) {
      if (placed.forms[pair.b] < Form::ring || placed[pair.b].is_convex()) return true;
      outline = placed[pair.b].outline(kernels, scratch);
      outlined = pair.b;
    }
    return may_touch(kernels, outline, moving_.boxes().box(moving_.place_of(pair.a)));
  });
}

void Candidates::sort_out_statics() {
  const BodyStore& bodies = scene_.bodies;
  Buffer<Pair>& found = storage_of(walls);
  std::size_t count = 0;
  for (const auto [body, fixed] : found) {
    const bool is_solid =
        moving_.is(body, MovingBodies::dynamic) && !bodies.traits[fixed].is_sensor;
    if (!is_solid || bodies.traits[fixed].is_one_way) {
      add_if_passable(body, fixed, moving_.boxes().box(moving_.place_of(body)));
    }
    if (!is_solid || moving_.is(body, MovingBodies::near_wall)) continue;
    moving_.mark(body, MovingBodies::near_wall);
    found[count++] = {body, statics};
  }
  found.resize(count);
}

void Candidates::search_movers(PairFinder& finder, GroupSet involved) {
  const GroupTable& table = scene_.index.groups();
  if (scene_.region) active_.reset(moving_.all().size());
  std::size_t active_count = 0;
  BoxGroups movers;
  for_each_group(involved & table.movers(), [&](std::size_t group) {
    IndexView view = without_index(moving_.boxes_of(group));
    if (scene_.region) {
      const std::size_t first = active_count;
      for_items_in_box(
          scene_.context.kernels, view, *scene_.region,
          [&](std::uint32_t body, const Box& box) { active_.set(active_count++, box, body); });
      view.boxes = slice_of(active_.view(), {first, active_count});
    }
    movers.add({.index = view, .layers = table.layers(group)});
  });
  finder.find_pairs(
      {.fresh = movers.all(), .layers = scene_.bodies.layers.data(), .known_pairs = walls.size()},
      plain);
}

bool Candidates::add(Pair pair) {
  moving_.copy(pair.a);
  moving_.copy(pair.b);
  if (!moving_.are(pair, MovingBodies::plain)) return add_other_than_plain(pair);
  storage_of(plain).push_back(pair);
  return true;
}

bool Candidates::add_other_than_plain(Pair pair) {
  const BodyStore::Traits& a = scene_.bodies.traits[pair.a];
  const BodyStore::Traits& b = scene_.bodies.traits[pair.b];
  const bool is_solid = moving_.is_either(pair, MovingBodies::dynamic) &&
                        !scene_.bodies.acts_as_sensor(pair.a) &&
                        !scene_.bodies.acts_as_sensor(pair.b);
  if ((!is_solid || a.is_one_way || b.is_one_way) && scene_.bodies.raises_events(pair.a, pair.b)) {
    storage_of(passable).push_back(pair);
  }
  if (!is_solid) return false;
  if (moving_.are(pair, MovingBodies::dynamic)) {
    storage_of(irregular).push_back(pair);
  } else {
    storage_of(walls).push_back(moving_.is(pair.a, MovingBodies::dynamic) ? pair
                                                                          : Pair{pair.b, pair.a});
  }
  return true;
}

void Candidates::add_if_passable(std::uint32_t body, std::uint32_t fixed, const Box& trajectory) {
  const BodyStore& bodies = scene_.bodies;
  const BodyStore::Traits& traits = bodies.traits[fixed];
  if (moving_.is(body, MovingBodies::dynamic) && !traits.is_sensor && !traits.is_one_way) return;
  if (!bodies.raises_events(body, fixed)) return;
  if (scene_.region &&
      !(scene_.is_active(trajectory) && scene_.is_active(scene_.index.box_of(fixed))))
    return;
  storage_of(passable).push_back({std::min(body, fixed), std::max(body, fixed)});
}

void Candidates::release() {
  misses = {};
  may_meet_ = {};
  for (PairList* list : {&plain, &irregular, &walls, &passable}) *list = {};
}

std::size_t Candidates::bytes() const {
  return bytes_held(plain) + bytes_held(irregular) + bytes_held(walls) + bytes_held(passable) +
         bytes_of(misses, may_meet_, active_);
}

}  // namespace graze::detail
