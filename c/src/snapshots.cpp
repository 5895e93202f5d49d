#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "world.hpp"

using namespace graze;
using namespace graze::c;

struct graze_snapshot {
  explicit graze_snapshot(Snapshot taken) : snapshot(std::move(taken)) {}

  Snapshot snapshot;
};

graze_status graze_world_snapshot(const graze_world* world, graze_snapshot** snapshot) {
  return create(snapshot, "snapshot", [&] {
    // The World counts them as read, so a snapshot would lose them.
    if (required(world, "world").unread_events) {
      throw Error(
          "some events did not fit their arrays; read them with graze_world_events before you "
          "take a snapshot");
    }
    return world->world.snapshot();
  });
}

graze_status graze_world_restore(graze_world* world, const graze_snapshot* snapshot) {
  return guarded([&] {
    world_of(world).restore(required(snapshot, "snapshot").snapshot);
    world->unread_events.reset();
  });
}

void graze_snapshot_destroy(graze_snapshot* snapshot) { delete snapshot; }

graze_status graze_snapshot_bytes(const graze_snapshot* snapshot, uint8_t* bytes, size_t capacity,
                                  size_t* count) {
  return guarded([&] {
    ListOut(reinterpret_cast<std::byte*>(bytes), capacity, count, "bytes")
        .write(required(snapshot, "snapshot").snapshot.bytes());
  });
}

graze_status graze_snapshot_from_bytes(const uint8_t* bytes, size_t count,
                                       graze_snapshot** snapshot) {
  return create(snapshot, "snapshot",
                [&] { return Snapshot::from_bytes(std::as_bytes(array(bytes, count, "bytes"))); });
}
