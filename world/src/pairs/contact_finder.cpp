#include "pairs/contact_finder.hpp"

#include "collide/contact_batch.hpp"
#include "collide/lanes/contact_data.hpp"
#include "runtime/stopwatch.hpp"

namespace graze::detail {
namespace {

constexpr std::size_t contacts_per_worker = 1024;

/// Whether some pair is of two such circles.
bool has_centred_circles(const PlacedBodies& bodies, std::span<const Pair> pairs) {
  return std::any_of(pairs.begin(), pairs.end(), [&](Pair pair) {
    return bodies.forms[pair.a] == Form::centred_circle &&
           bodies.forms[pair.b] == Form::centred_circle;
  });
}

}  // namespace

std::span<const Contact> ContactFinder::measure(const Scene& scene, const PairList& touching,
                                                Stats& phases) {
  Stopwatch watch;
  storage_of(sorted_).reset(touching.size());
  std::copy(touching.begin(), touching.end(), storage_of(sorted_).begin());
  sorted_.sort();
  contacts_.reset(sorted_.size());

  const Team& team = scene.context.team;
  const std::size_t workers = team.workers_for(contacts_.size(), contacts_per_worker);
  while (finders_.size() < workers) finders_.emplace_back();
  const KernelTable& kernels = scene.context.kernels;
  const PlacedBodies placed = scene.index.placed();
  const ContactList list{.origins = placed.origins,
                         .generations = scene.bodies.generations.data(),
                         .pairs = sorted_.data(),
                         .contacts = contacts_.data(),
                         .count = contacts_.size()};
  const bool only_centred_circles =
      scene.index.has_only_centred_circles(scene.index.groups().in_use());
  team.for_blocks(workers, list.count, max_contact_batch, [&](Range range, std::size_t worker) {
    if (has_centred_circles(placed, {list.pairs + range.begin, list.pairs + range.end})) {
      // Other shapes cost so much more that it is not worth picking the circles out first.
      const bool are_settled = kernels.circle_contacts(list, range);
      if (are_settled && only_centred_circles) return;
    } else {
      for (std::size_t i = range.begin; i < range.end; ++i) {
        list.contacts[i].a = scene.bodies.id_of(list.pairs[i].a);
        list.contacts[i].b = scene.bodies.id_of(list.pairs[i].b);
      }
    }
    finish_contacts(kernels, placed, finders_[worker],
                    {list.contacts + range.begin, list.contacts + range.end});
  });
  phases.contact_seconds += watch.lap();
  return {contacts_.data(), contacts_.size()};
}

std::size_t ContactFinder::bytes() const {
  std::size_t bytes = bytes_held(sorted_) + contacts_.bytes();
  for (const ManifoldFinder& finder : finders_) bytes += sizeof(finder) + finder.bytes();
  return bytes;
}

}  // namespace graze::detail
