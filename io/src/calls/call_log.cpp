#include "calls/call_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <utility>

#include "calls/layout.hpp"
#include "graze/detail/tap.hpp"
#include "graze/io/text/limits.hpp"

namespace graze::io {

/// 256 KiB, which stays in the cache beside a game's own data.
constexpr std::size_t pending_words = std::size_t{1} << 16U;

CallLog::CallLog(const std::filesystem::path& path) : path_(path), pending_(pending_words) {
  file_.open(path, std::ios::binary);
  if (!file_) throw Error(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
  write(std::as_bytes(std::span(call_layout::signature)),
        std::as_bytes(std::span(&call_layout::version, 1)));
  throw_any_failure();
}

void CallLog::throw_any_failure() {
  if (failure_.empty()) return;
  throw Error(fmt::format("cannot write {}: {}", path_.string(), std::exchange(failure_, "")));
}

void CallLog::begin_world(const World& world) {
  const Options& options = detail::Tap::options_of(world);
  const auto threads =
      static_cast<Word>(options.parallel_for != nullptr ? options.parallel_for->thread_count()
                        : options.threads == 0          ? available_threads()
                                                        : options.threads);
  const std::uint64_t max_pairs = options.max_pairs;
  // A game that takes no snapshots must not begin to pay for sorted pairs because of this one.
  const bool sorts_pairs = detail::Tap::sorts_pairs(world);
  const Snapshot snapshot = world.snapshot();
  detail::Tap::sorts_pairs(world) = sorts_pairs;
  slots_.clear();
  write_snapshot(BlockKind::world,
                 {static_cast<Word>(options.method), static_cast<Word>(options.isa), threads,
                  std::bit_cast<Word>(options.cell_size), static_cast<Word>(max_pairs),
                  static_cast<Word>(max_pairs >> 32U), Word{sorts_pairs}},
                 snapshot);
}

void CallLog::add_call(std::span<Word> call, Word outcome, const void* thread) {
  if (thread != thread_) has_several_threads_ |= std::exchange(thread_, thread) != nullptr;
  if (call.size() > pending_words - pending_count_) {
    write_calls(BlockKind::calls);
    if (call.size() > pending_words) {
      call[0] += outcome;
      return write_block(BlockKind::calls, std::as_bytes(call));
    }
  }
  std::copy(call.begin(), call.end(), pending_.data() + pending_count_);
  // To copy a word that was only just changed would stall the CPU.
  pending_[pending_count_] += outcome;
  pending_count_ += call.size();
}

void CallLog::end_frame() {
  write_calls(BlockKind::frame_end);
  thread_ = nullptr;
  has_several_threads_ = false;
}

void CallLog::close() {
  if (thread_ != nullptr) write_calls(BlockKind::closing);
  file_.close();
}

Word CallLog::new_slot(const Snapshot& snapshot) {
  auto slot = std::find_if(slots_.begin(), slots_.end(),
                           [](const std::weak_ptr<const void>& held) { return held.expired(); });
  if (slot == slots_.end()) slot = slots_.emplace(slot);
  *slot = detail::Tap::identity_of(snapshot);
  if (slots_.size() > call_layout::most_slots) file_.close();
  return static_cast<Word>(slot - slots_.begin());
}

Word CallLog::slot_of(const Snapshot& snapshot) {
  const std::weak_ptr<const void> wanted = detail::Tap::identity_of(snapshot);
  const auto found = std::find_if(slots_.begin(), slots_.end(), [&](const auto& held) {
    return !held.owner_before(wanted) && !wanted.owner_before(held);
  });
  if (found != slots_.end()) return static_cast<Word>(found - slots_.begin());
  const Word slot = new_slot(snapshot);
  write_calls(BlockKind::calls);
  write_snapshot(BlockKind::snapshot, {slot}, snapshot);
  return slot;
}

void CallLog::write_calls(BlockKind kind) {
  if (pending_count_ == 0 && kind == BlockKind::calls) return;
  write_block(kind, std::as_bytes(std::span(pending_).first(std::exchange(pending_count_, 0))));
}

void CallLog::write_snapshot(BlockKind kind, std::initializer_list<Word> head,
                             const Snapshot& snapshot) {
  std::vector<std::byte> payload = snapshot.bytes();
  const std::span<const std::byte> start = std::as_bytes(std::span(head));
  payload.insert(payload.begin(), start.begin(), start.end());
  write_block(kind, payload);
}

void CallLog::write_block(BlockKind kind, std::span<const std::byte> payload) {
  call_layout::BlockHeader header{
      .kind = static_cast<Word>(kind) + (has_several_threads_ ? call_layout::several_threads : 0),
      .length = static_cast<Word>(payload.size()),
      .payload_checksum = call_layout::checksum(payload.data(), payload.size())};
  header.own_checksum = header.expected_checksum();
  write(std::as_bytes(std::span(&header, 1)), payload);
}

/// The bytes reach the operating system at once, so a game that crashes leaves them behind.
void CallLog::write(std::span<const std::byte> head, std::span<const std::byte> rest) {
  if (has_stopped()) return;
  file_bytes_ += head.size() + rest.size();
  if (file_bytes_ > limits::file_bytes) return file_.close();
  for (const std::span<const std::byte> part : {head, rest}) {
    file_.write(reinterpret_cast<const char*>(part.data()), std::ssize(part));
  }
  if (file_.flush()) return;
  failure_ = std::strerror(errno);
  file_.close();
}

}  // namespace graze::io
