#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "calls/fields.hpp"
#include "graze/io/calls/call_file.hpp"

namespace graze::io {

/// Gathers encoded calls into blocks, and writes those to a file. It has no lock of its own.
///
/// A fault of the file must not break the game's call that happens to meet it. So writing never
/// throws: the log stops, and keeps the cause for `throw_any_failure`.
class CallLog {
 public:
  /// Creates the file, or empties it. Throws Error if it cannot.
  explicit CallLog(const std::filesystem::path& path);

  /// Whether the file has reached its limit, has failed or is closed. Nothing more is then written.
  [[nodiscard]] bool has_stopped() const { return !file_.is_open(); }
  /// Throws the Error that stopped the log, once.
  void throw_any_failure();

  void begin_world(const World& world);
  /// `outcome` is added to the call's first word. `thread` is any address that tells the callers'
  /// threads apart.
  void add_call(std::span<Word> call, Word outcome, const void* thread);
  void end_frame();
  void close();

  /// Gives a slot to a snapshot that a call has just taken.
  Word new_slot(const Snapshot& snapshot);
  /// The slot of a snapshot to restore. One that has none is first written to the file.
  Word slot_of(const Snapshot& snapshot);

 private:
  void write_calls(BlockKind kind);
  void write_block(BlockKind kind, std::span<const std::byte> payload);
  void write_snapshot(BlockKind kind, std::initializer_list<Word> head, const Snapshot& snapshot);
  void write(std::span<const std::byte> head, std::span<const std::byte> rest);

  std::filesystem::path path_;
  std::ofstream file_;
  std::size_t file_bytes_ = 0;
  std::string failure_;
  /// Calls that are not yet in the file. It never grows.
  std::vector<Word> pending_;
  std::size_t pending_count_ = 0;
  /// The first to call in this frame, or null.
  const void* thread_ = nullptr;
  bool has_several_threads_ = false;
  /// A slot is used again once the game has let go of its snapshot, so a replay holds no more
  /// snapshots than the game did.
  std::vector<std::weak_ptr<const void>> slots_;
};

}  // namespace graze::io
