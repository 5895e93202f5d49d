// The stored form of a Snapshot, which docs/snapshots.md describes. A change to it, or to one of
// the records that it holds, needs a new version.

#include <algorithm>
#include <tuple>

#include "checks.hpp"
#include "float_mode.hpp"
#include "graze/snapshot.hpp"
#include "snapshots/saved_world.hpp"
#include "snapshots/word_stream.hpp"

namespace graze {
namespace detail {
namespace {

static_assert(sizeof(BodyRecord) == 76 && sizeof(BodyMemory) == 28 && sizeof(WallImpulse) == 16 &&
              sizeof(Hit) == 40);

enum class StoredKind : std::uint32_t { none, point, circle, box, capsule, chain, polygon };
using Paths = std::vector<std::vector<Vec2>>;

/// Free slots that were never used are left off the end, since they change no answer.
template <class T>
std::size_t slots_in_use(const SharedArray<T>& slots) {
  std::size_t count = slots.size();
  while (count != 0 && slots[count - 1] == T{}) --count;
  return count;
}

template <class Read>
auto read_slots(std::size_t count, Read read) {
  return SharedArray<decltype(read(0U))>().with({}, count, read);
}

void write_paths(const Paths& paths, WordWriter& out) {
  out.write_count(paths.size());
  for (const std::vector<Vec2>& path : paths) out.write_list(path);
}

Paths read_paths(WordReader& in) {
  Paths paths(in.read_count(sizeof(std::uint32_t) + sizeof(Vec2)));
  for (std::vector<Vec2>& path : paths) in.read_list(path);
  return paths;
}

void write_geometry(const Point& point, WordWriter& out) { out.write(point); }
void write_geometry(const Circle& circle, WordWriter& out) { out.write(circle); }
void write_geometry(const Box& box, WordWriter& out) { out.write(box); }
void write_geometry(const Capsule& capsule, WordWriter& out) { out.write(capsule); }
void write_geometry(const Chain& chain, WordWriter& out) {
  out.write(chain.radius);
  write_paths(chain.paths, out);
}
void write_geometry(const Polygon& polygon, WordWriter& out) {
  out.write_count(polygon.parts().size());
  for (const Polygon::Part& part : polygon.parts()) write_paths(part, out);
}

Shape read_geometry(StoredKind kind, WordReader& in) {
  if (kind == StoredKind::point) return in.read<Point>();
  if (kind == StoredKind::circle) return in.read<Circle>();
  if (kind == StoredKind::box) return in.read<Box>();
  if (kind == StoredKind::capsule) return in.read<Capsule>();
  if (kind == StoredKind::chain) {
    const auto radius = in.read<float>();
    return Chain{read_paths(in), radius};
  }
  if (kind != StoredKind::polygon) refuse_damaged("a shape is of an unknown kind");
  std::vector<Polygon::Part> parts(in.read_count(2 * sizeof(std::uint32_t) + 3 * sizeof(Vec2)));
  for (Polygon::Part& part : parts) part = read_paths(in);
  try {
    return Polygon::from_parts(std::move(parts));
  } catch (const Error& error) {
    refuse_damaged(error.what());
  }
}

void write_shapes(const SavedWorld& saved, WordWriter& out) {
  const std::size_t count = slots_in_use(saved.shapes);
  out.write_count(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [geometry, generation, is_named] = saved.shapes[i];
    out.write(generation);
    // The kinds are in the order of Shape's alternatives.
    out.write(geometry == nullptr ? StoredKind::none
                                  : static_cast<StoredKind>(geometry->index() + 1));
    if (geometry == nullptr) continue;
    out.write(std::uint32_t{is_named});
    std::visit([&](const auto& shape) { write_geometry(shape, out); }, *geometry);
  }
}

void read_shapes(WordReader& in, SavedWorld& saved) {
  saved.shapes = read_slots(in.read_count(2 * sizeof(std::uint32_t)), [&](std::uint32_t) {
    SavedShape shape;
    shape.generation = in.read<std::uint32_t>();
    if (const auto kind = in.read<StoredKind>(); kind != StoredKind::none) {
      shape.is_named = in.read_flag();
      shape.geometry = std::make_shared<const Shape>(read_geometry(kind, in));
    }
    return shape;
  });
}

void write_bodies(const SavedWorld& saved, WordWriter& out) {
  const std::size_t count = slots_in_use(saved.bodies);
  out.write_count(count);
  const SavedMotion* motion = saved.motions.begin();
  for (std::size_t i = 0; i < count; ++i) {
    BodyRecord record = saved.bodies[i].record;
    if (record.has_motion()) {
      record.transform.position = motion->position;
      record.transform.angle = motion->angle;
      record.velocity = motion->velocity;
      ++motion;
    }
    out.write(record);
  }
}

void read_bodies(WordReader& in, SavedWorld& saved) {
  const std::size_t count = in.read_count(sizeof(BodyRecord));
  require_body_count(count);
  saved.bodies = read_slots(count, [&](std::uint32_t index) {
    auto record = in.read<BodyRecord>();
    if (record.has_motion()) {
      saved.motions.push_back({index, std::exchange(record.transform.position, {}),
                               std::exchange(record.transform.angle, 0.0F),
                               std::exchange(record.velocity, {})});
    }
    const bool is_live = record.has(BodyRecord::is_live);
    return SavedBody{record, is_live ? saved.shapes[record.shape].geometry.get() : nullptr};
  });
}

void write_events(const EventLog::Saved& events, WordWriter& out) {
  out.write_list(events.touching);
  out.write_list(events.held);
  // Touches are noted in an order that depends on the threads.
  for (Buffer<BodyPair> touches : {events.touches.older, events.touches.recent}) {
    std::sort(touches.begin(), touches.end(), comes_before);
    out.write_list(touches);
  }
  out.write(events.touches.tidy_at);
  out.write(events.touches.early_tidyings);
  out.write(std::uint32_t{events.touches.was_read});
  out.write(std::uint32_t{events.touches.overflowed});
}

void read_events(WordReader& in, EventLog::Saved& events) {
  in.read_list(events.touching);
  in.read_list(events.held);
  in.read_list(events.touches.older);
  in.read_list(events.touches.recent);
  events.touches.tidy_at = in.read<std::uint32_t>();
  events.touches.early_tidyings = in.read<std::uint32_t>();
  events.touches.was_read = in.read_flag();
  events.touches.overflowed = in.read_flag();
}

void write_step(const StepMemory& step, WordWriter& out) {
  out.write(step.dt);
  out.write_list(step.bodies);
  out.write_list(step.pairs);
  out.write_list(step.impulses);
  out.write_list(step.walls);
  out.write_list(step.hits);
}

void read_step(WordReader& in, StepMemory& step) {
  step.dt = in.read<float>();
  in.read_list(step.bodies);
  in.read_list(step.pairs);
  in.read_list(step.impulses);
  in.read_list(step.walls);
  in.read_list(step.hits);
}

// These records have wide members, so they go field by field.
auto fields_of(motion::LastMove& m) {
  return std::tie(m.body, m.position, m.round, m.floor, m.crusher, m.push);
}
auto fields_of(motion::PreviousPose& d) {
  return std::tie(d.body, d.position, d.round, d.angle, d.placed);
}
auto fields_of(motion::MoveHistory::Reach& r) { return std::tie(r.round, r.distance); }

void write_moves(const motion::MoveHistory::Saved& moves, WordWriter& out) {
  const auto write_records = [&](const auto& records) {
    out.write_count(records.size());
    for (auto record : records) {
      std::apply([&](const auto&... field) { (out.write(field), ...); }, fields_of(record));
    }
  };
  write_records(moves.moves);
  write_records(moves.previous_poses);
  write_records(moves.reaches);
  out.write(moves.round);
  out.write(moves.static_round);
  out.write(std::uint32_t{moves.has_move});
}

void read_moves(WordReader& in, motion::MoveHistory::Saved& moves) {
  const auto read_field = [&]<class Field>(Field& field) { field = in.read<Field>(); };
  const auto read_records = [&]<class Record>(Buffer<Record>& records) {
    records.resize(in.read_count(sizeof(Record)));
    for (Record& record : records) {
      std::apply([&](auto&... field) { (read_field(field), ...); }, fields_of(record));
    }
  };
  read_records(moves.moves);
  read_records(moves.previous_poses);
  read_records(moves.reaches);
  read_field(moves.round);
  read_field(moves.static_round);
  moves.has_move = in.read_flag();
}

}  // namespace

const SavedWorld& empty_world() {
  static const SavedWorld empty;
  return empty;
}

}  // namespace detail

std::vector<std::byte> Snapshot::bytes() const {
  const detail::SavedWorld& saved = saved_ == nullptr ? detail::empty_world() : *saved_;
  detail::WordWriter out;
  out.write(saved.substeps);
  out.write(saved.first_shape_generation);
  out.write(saved.body_generations_used);
  out.write(std::uint32_t{saved.region.has_value()});
  if (saved.region) out.write(*saved.region);
  detail::write_shapes(saved, out);
  detail::write_bodies(saved, out);
  detail::write_events(saved.events, out);
  detail::write_step(saved.step, out);
  detail::write_moves(saved.moves, out);
  return std::move(out).finish();
}

Snapshot Snapshot::from_bytes(std::span<const std::byte> bytes) {
  const detail::DefaultFloatMode mode;
  detail::WordReader in(bytes);
  auto saved = std::make_shared<detail::SavedWorld>();
  saved->substeps = in.read<int>();
  saved->first_shape_generation = in.read<std::uint32_t>();
  saved->body_generations_used = in.read<std::uint32_t>();
  if (in.read_flag()) saved->region = in.read<Box>();
  detail::read_shapes(in, *saved);
  detail::read_bodies(in, *saved);
  detail::read_events(in, saved->events);
  detail::read_step(in, saved->step);
  detail::read_moves(in, saved->moves);
  in.finish();
  require_possible(*saved);
  Snapshot snapshot;
  snapshot.saved_ = std::move(saved);
  return snapshot;
}

}  // namespace graze
