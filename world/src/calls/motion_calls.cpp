// World::move_and_slide, test_move and move_each.

#include "calls/world_state.hpp"
#include "checks.hpp"
#include "float_mode.hpp"

namespace graze {
namespace {

void require_floor(const Floor& floor) {
  detail::require_coordinate("previous_floor.body_position", floor.body_position);
  if (!std::isfinite(floor.body_angle)) {
    detail::refuse("previous_floor.body_angle", floor.body_angle, "it must be finite");
  }
}

void require_move_options(const MoveOptions& options) {
  const auto require_distance = [](std::string_view name, float value) {
    detail::require_coordinate(name, value);
    if (value < 0) detail::refuse(name, value, "a distance must not be negative");
  };
  detail::require_coordinate("up", options.up);
  require_floor(options.previous_floor);
  require_distance("snap", options.snap);
  require_distance("max_lift", options.max_lift);
  require_distance("step_height", options.step_height);
  if (!(options.max_slope >= 0 && options.max_slope < 90)) {
    detail::refuse("max_slope", options.max_slope, "it must be at least 0 and less than 90");
  }
}

GRAZE_FLATTEN std::uint32_t checked_mover(const detail::BodyStore& bodies, BodyId id, Vec2 motion,
                                          const MoveOptions& options) {
  const std::uint32_t body = bodies.index_of(id);
  bodies.require_root(body);
  detail::require_coordinate("motion", motion);
  require_move_options(options);
  return body;
}

}  // namespace

Move World::move_and_slide(BodyId id, Vec2 motion, const MoveOptions& options) {
  GRAZE_TAP(move_and_slide)(id, motion, options);
  const detail::DefaultFloatMode mode;
  return state_->mover.move(checked_mover(state_->bodies, id, motion, options), motion, options);
}

Move World::test_move(BodyId id, Vec2 motion, const MoveOptions& options) const {
  GRAZE_TAP(test_move)(id, motion, options);
  const detail::DefaultFloatMode mode;
  return state_->mover.test(checked_mover(state_->bodies, id, motion, options), motion, options);
}

void World::move_each(std::span<const BodyId> ids, std::span<const float> xs,
                      std::span<const float> ys, std::span<Move> moves,
                      const MoveOptions& options) {
  GRAZE_TAP(move_each)(ids, xs, ys, moves, options);
  const detail::DefaultFloatMode mode;
  detail::require_lengths("move_each", {ids.size(), xs.size(), ys.size(), moves.size()});
  state_->bodies.require_ids(ids);
  detail::require_coordinates("xs", xs);
  detail::require_coordinates("ys", ys);
  require_move_options(options);
  for (const Move& move : moves) require_floor(move.floor);
  if (!ids.empty()) state_->mover.move_each(ids, xs.data(), ys.data(), moves.data(), options);
}

}  // namespace graze
