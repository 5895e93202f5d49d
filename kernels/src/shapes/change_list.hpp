#pragma once

#include <cstdint>
#include <span>

#include "graze/detail/buffer.hpp"

namespace graze::detail {

/// The bodies, or other numbered things, that have changed since some moment, each listed once,
/// with bits that say how.
class ChangeList {
 public:
  /// Lets the bodies up to this index be marked.
  void add_slots(std::size_t slots) {
    const std::size_t before = marks_.size();
    if (slots <= before) return;
    marks_.resize(slots);
    std::memset(marks_.data() + before, 0, slots - before);
  }
  /// The same, and after it marking cannot fail.
  void make_room(std::size_t slots) {
    bodies_.reserve(slots);
    add_slots(slots);
  }

  void mark(std::uint32_t body, std::uint8_t bits = 1) {
    if (marks_[body] == 0) bodies_.push_back(body);
    marks_[body] |= bits;
  }

  void clear() {
    for (const std::uint32_t body : bodies_) marks_[body] = 0;
    bodies_.clear();
  }

  [[nodiscard]] std::span<const std::uint32_t> bodies() const {
    return {bodies_.data(), bodies_.size()};
  }
  /// By body. It is 0 for one that is not listed.
  [[nodiscard]] const std::uint8_t* marks() const { return marks_.data(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(bodies_, marks_); }

 private:
  Buffer<std::uint32_t> bodies_;
  Buffer<std::uint8_t> marks_;
};

}  // namespace graze::detail
