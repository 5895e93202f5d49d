#include "world.hpp"

using namespace graze;
using namespace graze::c;

namespace {

MoveOptions move_options_from(const graze_move_options* options) {
  if (options == nullptr) return {};
  return {.up = to_cpp(options->up),
          .max_slope = options->max_slope,
          .snap = options->snap,
          .drop_through = options->drop_through,
          .previous_floor = to_cpp(options->previous_floor),
          .max_lift = options->max_lift,
          .step_height = options->step_height,
          .mask = options->has_mask ? std::optional(options->mask) : std::nullopt};
}

}  // namespace

graze_move_options graze_default_move_options() {
  const MoveOptions options;
  return {.up = to_c<graze_vec2>(options.up),
          .max_slope = options.max_slope,
          .snap = options.snap,
          .max_lift = options.max_lift,
          .step_height = options.step_height,
          .previous_floor = to_c<graze_floor>(options.previous_floor),
          .mask = UINT32_MAX,
          .has_mask = false,
          .drop_through = options.drop_through};
}

graze_status graze_world_move_and_slide(graze_world* world, graze_body_id id, graze_vec2 motion,
                                        const graze_move_options* options, graze_move* move) {
  return answer_with(move, "move", [&] {
    return world_of(world).move_and_slide(to_cpp(id), to_cpp(motion), move_options_from(options));
  });
}

graze_status graze_world_test_move(const graze_world* world, graze_body_id id, graze_vec2 motion,
                                   const graze_move_options* options, graze_move* move) {
  return answer_with(move, "move", [&] {
    return world_of(world).test_move(to_cpp(id), to_cpp(motion), move_options_from(options));
  });
}

graze_status graze_world_move_each(graze_world* world, const graze_body_id* ids, const float* xs,
                                   const float* ys, size_t count, const graze_move_options* options,
                                   graze_move* moves) {
  return guarded([&] {
    world_of(world).move_each(twins(ids, count, "ids"), array(xs, count, "xs"),
                              array(ys, count, "ys"), twins(moves, count, "moves"),
                              move_options_from(options));
  });
}
