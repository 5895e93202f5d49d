#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace graze {

namespace detail {
struct SavedWorld;
class Tap;
}  // namespace detail

/// All that a World held at one moment. It never changes, so copies share their data and are safe
/// to use from several threads. It may outlive its World.
class Snapshot {
 public:
  /// The snapshot of a new World.
  Snapshot() = default;

  /// A stored form, which is the same on every machine.
  [[nodiscard]] std::vector<std::byte> bytes() const;
  /// Throws Error for bytes that are cut short, damaged, or of a later version of the format.
  [[nodiscard]] static Snapshot from_bytes(std::span<const std::byte> bytes);

 private:
  friend class World;
  friend class detail::Tap;
  std::shared_ptr<const detail::SavedWorld> saved_;
};

}  // namespace graze
