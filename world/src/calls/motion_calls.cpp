// World::move_and_slide.

#include "calls/world_state.hpp"
#include "checks.hpp"
#include "float_mode.hpp"

namespace graze {
namespace {

bool is_valid_move(Vec2 motion, const MoveOptions& options) {
  const auto in_range = [](Vec2 v) { return detail::in_range(v.x) && detail::in_range(v.y); };
  const auto is_distance = [](float value) { return value >= 0 && value <= max_coordinate; };
  return in_range(motion) && in_range(options.up) &&
         in_range(options.previous_floor.body_position) && is_distance(options.snap) &&
         is_distance(options.max_lift) && options.max_slope >= 0 && options.max_slope < 90;
}

/// It is apart from the test above, so that a valid move pays for no message.
[[noreturn]] void refuse_move(Vec2 motion, const MoveOptions& options) {
  detail::require_coordinate("motion", motion);
  detail::require_coordinate("up", options.up);
  detail::require_coordinate("previous_floor.body_position", options.previous_floor.body_position);
  for (const auto& [name, value] :
       {std::pair{"snap", options.snap}, {"max_lift", options.max_lift}}) {
    detail::require_coordinate(name, value);
    if (value < 0) detail::refuse(name, value, "a distance must not be negative");
  }
  detail::refuse("max_slope", options.max_slope, "it must be at least 0 and less than 90");
}

}  // namespace

Move World::move_and_slide(BodyId id, Vec2 motion, const MoveOptions& options) {
  const detail::DefaultFloatMode mode;
  const std::uint32_t body = state_->bodies.index_of(id);
  if (!is_valid_move(motion, options)) refuse_move(motion, options);
  return state_->mover.move(body, motion, options);
}

}  // namespace graze
