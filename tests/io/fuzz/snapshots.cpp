#include "io/fuzz/snapshots.hpp"

#include <cstdlib>

#include "graze/graze.hpp"

namespace {

using Bytes = std::vector<std::byte>;

/// A fuzzer would never get past the checksum by itself.
Bytes resealed(std::span<const std::byte> input) {
  Bytes bytes(input.begin(), input.end());
  if (bytes.size() < 24) return bytes;
  const auto store = [&](std::size_t at, std::size_t word) {
    for (std::size_t i = 0; i < 4; ++i)
      bytes[at + i] = static_cast<std::byte>(word >> 8 * i & 255U);
  };
  store(12, bytes.size());
  std::uint32_t crc = UINT32_MAX;
  for (const std::byte byte : std::span(bytes).first(bytes.size() - 4)) {
    crc ^= std::to_integer<std::uint32_t>(byte);
    for (int i = 0; i < 8; ++i) crc = crc % 2 == 1 ? crc / 2 ^ 0xEDB88320U : crc / 2;
  }
  store(bytes.size() - 4, ~crc);
  return bytes;
}

Bytes after_a_frame(graze::World& world) {
  std::vector<graze::BodyId> ids;
  world.get_body_ids(ids);
  try {
    world.step(0.125F);
  } catch (const graze::Error&) {
    // A body may be about to leave the range of coordinates.
    return {};
  }
  world.events();
  if (!ids.empty()) world.remove_body(ids.front());
  world.add_body(world.add_shape(graze::Circle{1}));
  world.events();
  return world.snapshot().bytes();
}

}  // namespace

bool play_snapshot(std::span<const std::byte> input) {
  graze::Snapshot snapshot;
  try {
    snapshot = graze::Snapshot::from_bytes(resealed(input));
  } catch (const graze::Error&) {
    return false;
  }
  graze::World world;
  world.restore(snapshot);
  const Bytes first = after_a_frame(world);
  // Whatever a World writes, it must be able to read.
  if (!first.empty() && graze::Snapshot::from_bytes(first).bytes() != first) std::abort();
  world.restore(snapshot);
  if (after_a_frame(world) != first) std::abort();
  return true;
}
