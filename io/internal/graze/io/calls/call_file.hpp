#pragma once

// A recording of calls, as a list of blocks. docs/recording.md describes the format.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graze/io.hpp"

namespace graze::io {

enum class BlockKind : std::uint8_t {
  /// The options and the snapshot of the World that the calls are made on.
  world = 1,
  /// Calls of a frame that goes on in a later block.
  calls,
  /// The last calls of a frame.
  frame_end,
  /// The last calls before the recorder was closed, which make no whole frame.
  closing,
  /// A snapshot that no recorded call took, and that one is about to restore.
  snapshot,
};

struct Block {
  BlockKind kind;
  /// Whether the frame's calls so far came from more than one thread.
  bool has_several_threads;
  std::string_view payload;
};

/// Whether a path ends in ".graze", or is a file that begins as a recording of calls does.
[[nodiscard]] bool is_call_file(const std::string& path);

class CallFile {
 public:
  /// Throws Error unless the header and every checksum are right. A file that ends within a frame
  /// is read up to the frame before, with a warning.
  CallFile(std::string bytes, std::string source, Warnings& warnings);
  CallFile(const CallFile&) = delete;
  CallFile& operator=(const CallFile&) = delete;
  ~CallFile() = default;

  [[nodiscard]] const std::string& source() const { return source_; }
  /// The first is of kind `world`.
  [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }
  /// The whole frames, which may be none.
  [[nodiscard]] std::size_t frames() const { return frames_; }

  /// Throws the Error that says where and how the file is damaged.
  [[noreturn]] void refuse(const char* place, std::string_view why) const;

 private:
  void check_header() const;
  /// Gives what is left after the last whole block.
  std::string_view read_blocks();

  std::string bytes_;
  std::string source_;
  std::vector<Block> blocks_;
  std::size_t frames_ = 0;
};

}  // namespace graze::io
