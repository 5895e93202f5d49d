#pragma once

#include <deque>

#include "bodies/scene.hpp"
#include "collide/manifold.hpp"
#include "graze/broadphase.hpp"

namespace graze::detail {

/// World::contacts: it measures where and how deeply the touching pairs touch.
class ContactFinder {
 public:
  /// The contacts are in canonical order, and last until the next call.
  std::span<const Contact> measure(const Scene& scene, const PairList& touching, Stats& phases);

  [[nodiscard]] std::size_t bytes() const;

 private:
  PairList sorted_;
  Buffer<Contact> contacts_;
  /// One for each worker. They cannot be moved, and a deque does not move them.
  std::deque<ManifoldFinder> finders_;
};

}  // namespace graze::detail
