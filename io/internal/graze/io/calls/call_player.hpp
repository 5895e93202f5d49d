#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "graze/io/calls/call_file.hpp"
#include "graze/io/calls/call_table.hpp"
#include "graze/world.hpp"

namespace graze::io {

/// A call that is ready to be made.
struct RecordedCall {
  /// Its place in the CallTable.
  std::uint8_t code;
  /// Whether it threw Error in the game.
  bool threw;
  /// The digest of its answer in the game; for `snapshot` and `restore`, the snapshot's slot.
  std::uint32_t answer;
  const void* arguments;

  /// A tuple of its arguments if it is the call of that name, and else null. Those that are outputs
  /// hold the answer once it is made.
  template <CallName name>
  [[nodiscard]] auto* as() const {
    using Arguments = typename CallNamed<name>::Arguments;
    return code == call_code(name.letters) ? static_cast<const Arguments*>(arguments) : nullptr;
  }
};

/// What to use in place of the game's own options. None of it changes an answer.
struct PlayerOptions {
  std::optional<Isa> isa{};
  std::optional<int> threads{};
};

/// Replays a recording on a World of its own, a block at a time. Reading a block and making its
/// calls are apart, so that the calls can be timed alone.
class CallPlayer {
 public:
  /// The file must outlive the player.
  explicit CallPlayer(const CallFile& file, const PlayerOptions& options = {});
  CallPlayer(CallPlayer&&) noexcept;
  CallPlayer& operator=(CallPlayer&&) noexcept;
  ~CallPlayer();

  /// Reads the next calls, or gives false at the end. Those before must all have been made. Throws
  /// Error if the block is damaged.
  bool next();

  /// These last until `next`.
  [[nodiscard]] std::span<const RecordedCall> calls() const;
  [[nodiscard]] const Block& block() const;
  /// The frame that the calls belong to, from 0.
  [[nodiscard]] std::size_t frame() const;
  /// Whether they are the first calls on a World that has come from the file.
  [[nodiscard]] bool has_new_world() const;

  /// Makes calls, and passes over any Error that they throw.
  void make(std::span<const RecordedCall> calls);
  /// Makes one call, and tells whether it answers or throws as it did in the game.
  bool make_and_check(const RecordedCall& call);

  [[nodiscard]] World& world();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace graze::io
