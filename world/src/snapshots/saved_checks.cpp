// A restore trusts its snapshot, so one that comes from bytes is held here to every rule that a
// World keeps.

#include <algorithm>
#include <cfloat>
#include <functional>

#include "checks.hpp"
#include "snapshots/saved_world.hpp"
#include "snapshots/word_stream.hpp"

namespace graze::detail {
namespace {

void require_that(bool holds, const char* otherwise) {
  if (!holds) throw Error(otherwise);
}

/// Runs a check, and says in its error where the fault is.
template <class Check>
void check_part(const char* part, std::optional<std::size_t> index, Check check) {
  try {
    check();
  } catch (const Error& error) {
    const std::string number = index ? " " + std::to_string(*index) : "";
    refuse_damaged("in " + (part + number) + ", " + error.what());
  }
}

template <class T, class IsBefore>
bool rises(const Buffer<T>& items, IsBefore is_before) {
  return std::adjacent_find(items.begin(), items.end(), std::not_fn(is_before)) == items.end();
}

bool is_amount(double value) { return std::isfinite(value) && value >= 0; }
bool is_within(Vec2 v, float limit) { return std::fabs(v.x) <= limit && std::fabs(v.y) <= limit; }

Pair indices_of(const BodyPair& ids) { return {ids.a.index, ids.b.index}; }

class SavedChecker {
 public:
  explicit SavedChecker(const SavedWorld& saved)
      : saved_(saved),
        extents_(saved.shapes.size()),
        is_held_(saved.shapes.size()),
        scales_(saved.bodies.size()),
        is_on_path_(saved.bodies.size()) {}

  void check() {
    check_part("the settings", {}, [&] { check_settings(); });
    for (std::size_t i = 0; i < saved_.shapes.size(); ++i) {
      const Shape* const shape = saved_.shapes[i].geometry.get();
      if (shape != nullptr) check_part("shape", i, [&] { extents_[i] = checked_extent(*shape); });
    }
    for (std::size_t i = 0; i < saved_.bodies.size(); ++i) {
      check_part("body", i, [&] { check_record(record(i)); });
    }
    for (const SavedMotion& motion : saved_.motions) {
      check_part("body", motion.body, [&] {
        require_transform({motion.position, motion.angle}, {});
        require_coordinate("velocity", motion.velocity);
      });
    }
    for (std::uint32_t i = 0; i < saved_.bodies.size(); ++i) {
      if (record(i).has(BodyRecord::is_live)) check_part("body", i, [&] { check_scale(i); });
    }
    for (std::size_t i = 0; i < saved_.shapes.size(); ++i) {
      const SavedShape& shape = saved_.shapes[i];
      const bool is_kept = shape.geometry == nullptr || shape.is_named || is_held_[i];
      check_part("shape", i, [&] { require_that(is_kept, "it was removed, and no body has it"); });
    }
    check_part("the events", {}, [&] { check_events(saved_.events); });
    check_part("the last step", {}, [&] { check_step(saved_.step); });
    check_part("the moves", {}, [&] { check_moves(saved_.moves); });
  }

 private:
  [[nodiscard]] const BodyRecord& record(std::size_t index) const {
    return saved_.bodies[index].record;
  }

  void check_settings() const {
    require_that(saved_.substeps >= 1 && saved_.substeps <= 64, "substeps is not from 1 to 64");
    require_that(saved_.body_generations_used <= BodyStore::most_generations_used,
                 "too many generations are used up");
    if (!saved_.region) return;
    require_that(checked_box(*saved_.region) == *saved_.region, "the active region is inside out");
  }

  void check_record(const BodyRecord& body) {
    if (!body.has(BodyRecord::is_live)) {
      BodyRecord free;
      free.generation = body.generation;
      return require_that(body == free, "the slot is free but not blank");
    }
    require_that(body.flags <= BodyRecord::all_flags, "a flag is unknown");
    require_that(body.generation != 0, "the generation is 0");
    require_that(saved_.shapes[body.shape].geometry != nullptr, "the shape does not exist");
    is_held_[body.shape] = true;
    // The shape's limits wait for the scale that the body gets from its parents.
    BodyStore::require(body.body(), {});
    if (!body.is_child()) return;
    require_that(record(body.parent).has(BodyRecord::is_live), "the parent does not exist");
    require_that(body.velocity == Vec2{}, "a child has a velocity of its own");
  }

  /// Climbs to an ancestor whose scale is known, and works out the scales on the way back.
  void check_scale(std::uint32_t body) {
    for (; body != Families::none && !scales_[body]; body = record(body).parent) {
      require_that(!is_on_path_[body], "its parents form a cycle");
      is_on_path_[body] = true;
      path_.push_back(body);
    }
    Vec2 scale = body == Families::none ? Vec2{1, 1} : *scales_[body];
    for (; !path_.empty(); path_.pop_back()) {
      const BodyRecord& below = record(path_.back());
      scale = child_scale(scale, below.transform);
      require_transform({.scale = scale}, extents_[below.shape]);
      scales_[path_.back()] = scale;
    }
  }

  /// It may be of a body that is gone.
  void check_id(BodyId id) const {
    require_that(id.generation != 0 && id.generation <= record(id.index).generation,
                 "an id is of a body that never was");
  }
  void check_pair(const BodyPair& pair) const {
    check_id(pair.a);
    check_id(pair.b);
    require_that(pair.a.index < pair.b.index, "a pair is out of order");
  }

  void check_events(const EventLog::Saved& events) const {
    for (const auto* pairs : {&events.touching, &events.touches.older, &events.touches.recent}) {
      for (const BodyPair& pair : *pairs) check_pair(pair);
    }
    const std::uint32_t tidy_at = events.touches.tidy_at;
    require_that(tidy_at >= TouchLog::limit_until_read && tidy_at <= 3 * TouchLog::limit_once_read,
                 "the limit on touches is out of range");
    Buffer<Pair> touching;
    std::vector<std::uint32_t> generations(saved_.bodies.size());
    for (const BodyPair& pair : events.touching) {
      touching.push_back(indices_of(pair));
      for (const auto [index, generation] : {pair.a, pair.b}) {
        const std::uint32_t other = std::exchange(generations[index], generation);
        require_that(other == 0 || other == generation, "two bodies had one index at once");
      }
    }
    require_that(rises(touching, std::less{}), "the pairs are out of order");
    require_that(
        rises(events.held, std::less{}) &&
            std::includes(touching.begin(), touching.end(), events.held.begin(), events.held.end()),
        "the held pairs are not among those that touch, in order");
  }

  void check_step(const StepMemory& step) const {
    const auto was_used = [&](std::uint32_t index) { return record(index).generation != 0; };
    require_that(is_amount(step.dt), "dt is negative or not finite");
    for (const BodyMemory& body : step.bodies) {
      check_id(body.id);
      require_that(is_within(body.velocity, max_coordinate) &&
                       is_within(body.force, 4 * max_coordinate) && body.was_crowded <= 1,
                   "a body's values are out of range");
    }
    for (const auto [a, b] : step.pairs) {
      require_that(a < b && was_used(a) && was_used(b), "a contact is not of two bodies");
    }
    require_that(step.impulses.size() == step.pairs.size() &&
                     std::all_of(step.impulses.begin(), step.impulses.end(), is_amount),
                 "the impulses do not fit the contacts");
    for (const WallImpulse& wall : step.walls) {
      require_that(was_used(wall.body) && is_within(wall.normal, 2) && is_amount(wall.impulse),
                   "a wall's values are out of range");
    }
    for (const Hit& hit : step.hits) {
      check_pair({hit.a, hit.b});
      require_that(hit.t >= 0 && hit.t <= 1 && is_within(hit.point, FLT_MAX) &&
                       is_within(hit.normal, 2) && std::isfinite(hit.speed),
                   "a hit's values are out of range");
    }
    const auto by_index = [](const BodyMemory& p, const BodyMemory& q) {
      return p.id.index < q.id.index;
    };
    const auto by_body = [](const WallImpulse& p, const WallImpulse& q) { return p.body < q.body; };
    const auto by_time = [](const Hit& p, const Hit& q) { return p.t < q.t; };
    require_that(rises(step.bodies, by_index) && rises(step.pairs, std::less{}) &&
                     std::is_sorted(step.walls.begin(), step.walls.end(), by_body) &&
                     std::is_sorted(step.hits.begin(), step.hits.end(), by_time),
                 "a list is out of order");
  }

  void check_moves(const motion::MoveHistory::Saved& moves) const {
    const auto check_round = [&](std::uint64_t round) {
      require_that(round <= moves.round && moves.round != 0, "a round is yet to come");
    };
    const auto check_records = [&](const auto& records) {
      for (const auto& saved : records) {
        check_id(saved.body);
        check_round(saved.round);
        require_coordinate("position", saved.position);
      }
      const auto by_body = [](const auto& p, const auto& q) { return p.body.index < q.body.index; };
      require_that(rises(records, by_body), "a list is out of order");
    };
    require_that(moves.round <= INT64_MAX && moves.static_round <= moves.round,
                 "a round is out of range");
    check_records(moves.moves);
    check_records(moves.previous_poses);
    for (const motion::LastMove& move : moves.moves) {
      require_that(is_within(move.push, 2), "a push is out of range");
    }
    for (const motion::PreviousPose& previous_pose : moves.previous_poses) {
      require_that(std::isfinite(previous_pose.angle) && is_amount(previous_pose.placed),
                   "a platform's values are out of range");
    }
    for (const auto [round, distance] : moves.reaches) {
      check_round(round);
      require_that(is_amount(distance) && distance <= 0x1p44, "a distance is out of range");
    }
  }

  const SavedWorld& saved_;
  // By shape.
  std::vector<Extent> extents_;
  std::vector<bool> is_held_;
  // By body.
  std::vector<std::optional<Vec2>> scales_;
  std::vector<bool> is_on_path_;
  std::vector<std::uint32_t> path_;
};

}  // namespace

void require_possible(const SavedWorld& saved) { SavedChecker(saved).check(); }

}  // namespace graze::detail
