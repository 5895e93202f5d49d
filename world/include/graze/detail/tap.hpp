#pragma once

// How io::Recorder comes between a game and its World. It is no part of the public interface.

#include <atomic>
#include <cstdint>
#include <memory>
#include <string_view>
#include <tuple>

#include "graze/world.hpp"

namespace graze::detail {

/// The types of a member function of World.
template <class Member>
struct Signature;
template <class R, class... A>
struct Signature<R (World::*)(A...)> {
  using Result = R;
  using Arguments = std::tuple<A...>;
  static constexpr bool is_const = false;
};
template <class R, class... A>
struct Signature<R (World::*)(A...) const> : Signature<R (World::*)(A...)> {
  static constexpr bool is_const = true;
};

/// Stands for the name of a call.
constexpr std::uint32_t name_hash(std::string_view name) {
  std::uint32_t hash = 0;
  for (const char letter : name) hash = 31 * hash + static_cast<unsigned char>(letter);
  return hash;
}

/// A World that has a tap hands it each call. Both share it, so either may go first.
class Tap {
 public:
  virtual ~Tap() = default;

  /// Makes the call on `plain`, which is the same World without its tap. The pointers are to the
  /// Signature's Arguments and to room in which to construct its Result.
  virtual void take(std::uint32_t name, World& plain, void* arguments, void* result) = 0;

  /// The World lets go of a closed tap at its next call that is not const.
  std::atomic<bool> is_closed = false;

  static void divert(const World& world, std::uint32_t name, bool is_const, void* arguments,
                     void* result);
  static std::shared_ptr<Tap>& of(const World& world) { return world.tap_; }
  static const Options& options_of(const World& world);
  static bool& sorts_pairs(const World& world);
  /// It is the same for a snapshot and its copies.
  static std::weak_ptr<const void> identity_of(const Snapshot& snapshot) { return snapshot.saved_; }
};

}  // namespace graze::detail
