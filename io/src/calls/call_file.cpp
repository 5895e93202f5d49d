#include "graze/io/calls/call_file.hpp"

#include <fmt/format.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

#include "calls/layout.hpp"
#include "graze/error.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::io {

bool is_call_file(const std::string& path) {
  if (lower(std::filesystem::path(path).extension().string()) == ".graze") return true;
  // To look into a pipe would use it up.
  if (std::error_code missing; !std::filesystem::is_regular_file(path, missing)) return false;
  std::string start(call_layout::signature.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == call_layout::signature;
}

CallFile::CallFile(std::string bytes, std::string source, Warnings& warnings)
    : bytes_(std::move(bytes)), source_(std::move(source)) {
  check_header();
  bool is_cut = !read_blocks().empty();
  if (blocks_.empty()) {
    throw Error(fmt::format("{} {}", source_,
                            is_cut ? "is cut short within its first snapshot"
                                   : "holds no World; the game never called record(world)"));
  }
  if (blocks_.front().kind != BlockKind::world) {
    refuse(blocks_.front().payload.data(), "it does not begin with a World");
  }
  while (blocks_.back().kind == BlockKind::calls || blocks_.back().kind == BlockKind::snapshot) {
    blocks_.pop_back();
    is_cut = true;
  }
  if (is_cut) {
    warnings.push_back(
        fmt::format("{} ends within frame {}, as after a crash; the frames before that are read",
                    source_, frames_));
  }
}

void CallFile::refuse(const char* place, std::string_view why) const {
  throw Error(fmt::format("{} is damaged near byte {}: {}", source_, place - bytes_.data(), why));
}

void CallFile::check_header() const {
  if (bytes_.empty()) throw Error(fmt::format("{} is empty", source_));
  if (!bytes_.starts_with(call_layout::signature)) {
    throw Error(fmt::format("{} is not a recording of calls, which begins with \"{}\"{}", source_,
                            call_layout::signature,
                            bytes_.starts_with("frame,")     ? "; it is CSV, so name it .csv"
                            : bytes_.starts_with("grazesnp") ? "; it is a snapshot"
                                                             : ""));
  }
  if (bytes_.size() < call_layout::header_bytes) {
    throw Error(fmt::format("{} is cut short within its header", source_));
  }
  std::uint32_t version = 0;
  std::memcpy(&version, bytes_.data() + call_layout::signature.size(), sizeof version);
  if (version == 0) refuse(bytes_.data() + call_layout::signature.size(), "its version is 0");
  if (version > call_layout::version) {
    throw Error(fmt::format("{} is in version {} of the format, and this graze reads up to {}",
                            source_, version, call_layout::version));
  }
}

std::string_view CallFile::read_blocks() {
  std::string_view rest = std::string_view(bytes_).substr(call_layout::header_bytes);
  call_layout::BlockHeader header{};
  while (rest.size() >= sizeof header) {
    std::memcpy(static_cast<void*>(&header), rest.data(), sizeof header);
    if (header.own_checksum != header.expected_checksum()) {
      // A machine that loses its power may leave zeros for the blocks that it had not yet stored.
      if (rest.find_first_not_of('\0') == std::string_view::npos) break;
      refuse(rest.data(), "the checksum of a block's header is wrong");
    }
    if (header.length > rest.size() - sizeof header) break;
    const std::string_view payload = rest.substr(sizeof header, header.length);
    if (header.payload_checksum != call_layout::checksum(payload.data(), payload.size())) {
      refuse(rest.data(), fmt::format("the checksum of frame {} is wrong", frames_));
    }
    const std::uint32_t kind = header.kind & ~call_layout::several_threads;
    if (kind == 0 || kind > static_cast<std::uint32_t>(BlockKind::snapshot)) {
      refuse(rest.data(), "a block is of no known kind");
    }
    if (!blocks_.empty() && blocks_.back().kind == BlockKind::closing) {
      refuse(rest.data(), "it goes on after its last block");
    }
    blocks_.push_back({static_cast<BlockKind>(kind), kind != header.kind, payload});
    if (blocks_.back().kind == BlockKind::frame_end) ++frames_;
    rest.remove_prefix(sizeof header + payload.size());
  }
  return rest;
}

}  // namespace graze::io
