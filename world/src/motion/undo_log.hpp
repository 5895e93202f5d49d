#pragma once

#include "bodies/body_store.hpp"

namespace graze::detail::motion {

/// The positions and velocities that a step has overwritten before it is sure to succeed.
class UndoLog {
 public:
  struct Entry {
    std::uint32_t body;
    Vec2 position;
    Vec2 velocity;
  };

  explicit UndoLog(BodyStore& bodies) : bodies_(bodies) {}

  void clear() { entries_.clear(); }
  void save(std::uint32_t body) {
    entries_.push_back({body, bodies_.position(body), bodies_.velocities[body]});
  }
  void restore() noexcept {
    for (std::size_t i = entries_.size(); i-- > 0;) {
      const auto [body, position, velocity] = entries_[i];
      bodies_.origins[body].x = position.x;
      bodies_.origins[body].y = position.y;
      bodies_.velocities[body] = velocity;
    }
  }

  [[nodiscard]] const Buffer<Entry>& entries() const { return entries_; }
  void release() { entries_ = {}; }
  [[nodiscard]] std::size_t bytes() const { return entries_.bytes(); }

 private:
  BodyStore& bodies_;
  Buffer<Entry> entries_;
};

}  // namespace graze::detail::motion
