graze_add_example(first_game docs/guides/first-game graze::graze)
graze_add_example(bullet_hell docs/guides/bullet-hell graze::graze)
graze_add_example(sparks docs/guides/bullet-hell graze::graze)
graze_add_example(horde docs/guides/horde graze::graze)
graze_add_example(platformer docs/guides/platformer graze::graze)
graze_add_example(hitbox docs/guides/top-down graze::graze)
graze_add_example(line_of_sight docs/guides/line-of-sight graze::graze)
graze_add_example(next_level docs/guides/level graze::graze)
graze_add_example(rollback docs/guides/rollback graze::graze)
graze_add_example(saved_game docs/guides/rollback graze::graze)
add_test(NAME Manual.shows_recipes COMMAND ${CMAKE_COMMAND}
  -DPAGE=${PROJECT_SOURCE_DIR}/docs/guides/platformer.md
  -P ${CMAKE_CURRENT_SOURCE_DIR}/check_recipes.cmake)

if(TARGET graze_io)
  graze_add_example(shooter docs/guides/top-down graze::io)
  # It writes a recording, so it runs beside a copy of the level.
  file(COPY ../level DESTINATION .)
  graze_add_example(load_level docs/guides/level graze::io)
endif()
