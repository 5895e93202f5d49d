graze_add_example(platformer characters graze::graze)
add_test(NAME Manual.shows_recipes COMMAND ${CMAKE_COMMAND}
  -DPAGE=${PROJECT_SOURCE_DIR}/docs/characters.md -P ${CMAKE_CURRENT_SOURCE_DIR}/check_recipes.cmake)
