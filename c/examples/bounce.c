#include <graze.h>
#include <stdio.h>
#include <stdlib.h>

static void check(graze_status status) {
  if (status == GRAZE_OK) return;
  fprintf(stderr, "graze: %s\n", graze_last_error());
  exit(EXIT_FAILURE);
}

int main(void) {
  graze_world* world;
  check(graze_world_create(NULL, &world));

  const graze_shape slab = {.kind = GRAZE_BOX, .a = {-10, -1}, .b = {10, 0}};
  const graze_shape circle = {.kind = GRAZE_CIRCLE, .radius = 1};
  graze_shape_id shape;
  graze_body_id ground, ball;

  graze_body body = graze_default_body();
  body.is_static = true;
  check(graze_world_add_shape(world, &slab, &shape));
  check(graze_world_add_body(world, shape, &body, &ground));

  body = graze_default_body();
  body.position = (graze_vec2){0, 6};
  body.velocity = (graze_vec2){1, -2};
  check(graze_world_add_shape(world, &circle, &shape));
  check(graze_world_add_body(world, shape, &body, &ball));

  for (int frame = 0; frame < 4; ++frame) {
    graze_hit hits[8];
    size_t count;
    check(graze_world_step(world, 1));
    check(graze_world_hits(world, hits, 8, &count));
    for (size_t i = 0; i < count; ++i) {
      printf("frame %d: a bounce at x = %.1f, at speed %.1f\n", frame, hits[i].point.x,
             hits[i].speed);
    }
  }

  check(graze_world_remove_body(world, ball));
  if (graze_world_get_body(world, ball, &body) != GRAZE_OK) printf("%s\n", graze_last_error());
  graze_world_destroy(world);
  return 0;
}
