#pragma once

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "graze.h"
#include "graze/world.hpp"
#include "options.hpp"
#include "twins.hpp"

namespace graze::c {

/// A vector that keeps its memory from query to query. While one thread has it, others get a new
/// one.
template <typename C>
class SpareList {
 public:
  /// Lets `fill` put a list in the vector, and writes that list out.
  template <typename Fill>
  void write(ListOut<C> out, Fill fill) {
    Items items = exchange({});
    fill(items);
    const std::size_t count = items.size();
    out.write_what_fits(items);
    exchange(std::move(items));
    out.require_room(count);
  }

  void release() { exchange({}); }

 private:
  using Items = std::vector<Twin<C>>;

  Items exchange(Items items) {
    const std::lock_guard lock(mutex_);
    items_.swap(items);
    return items;
  }

  std::mutex mutex_;
  Items items_;
};

}  // namespace graze::c

struct graze_world {
  explicit graze_world(const graze_options& options)
      : threads(options.parallel_for), world(graze::c::options_from(options, threads)) {}

  graze::c::HostThreads threads;
  graze::World world;
  /// Events that did not fit the caller's arrays. The views last until World::events is next
  /// called.
  std::optional<graze::Events> unread_events;
  mutable graze::c::SpareList<graze_body_id> ids;
  mutable graze::c::SpareList<graze_cast_hit> hits;
  mutable graze::c::SpareList<graze_match> matches;
};

namespace graze::c {

inline World& world_of(graze_world* world) { return required(world, "world").world; }
inline const World& world_of(const graze_world* world) { return required(world, "world").world; }

}  // namespace graze::c
