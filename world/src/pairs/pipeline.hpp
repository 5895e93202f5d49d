#pragma once

#include "pairs/contact_finder.hpp"
#include "pairs/event_log.hpp"
#include "pairs/touching_pairs.hpp"

namespace graze::detail {

/// The stages that several of a World's calls share, and the scene that they read.
struct Pipeline {
  explicit Pipeline(const Options& options) : scene(options), finder(scene.context, options) {
    finder.leave_out_families(scene.bodies.families.roots);
  }

  const PairList& touching_pairs() { return touching.update(scene, finder, phases); }
  std::span<const Contact> contacts() {
    return contact_finder.measure(scene, touching_pairs(), phases);
  }

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(scene, touching, contact_finder, events);
  }

  Scene scene;
  PairFinder finder;
  TouchingPairs touching;
  ContactFinder contact_finder;
  EventLog events{scene};
  /// The times of the call in progress, or of the latest one. Each stage adds its own.
  Stats phases;
};

}  // namespace graze::detail
