# The manual's examples. A test for each checks that its page shows its source and its output.

# graze_add_example(name page library...)
function(graze_add_example name page)
  add_executable(example_${name} ${name}.cpp)
  graze_compile_options(example_${name})
  target_link_libraries(example_${name} PRIVATE ${ARGN})
  if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME Manual.shows_${name} COMMAND ${CMAKE_COMMAND}
      -DPAGE=${PROJECT_SOURCE_DIR}/docs/${page}.md
      -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp
      -DPROGRAM=$<TARGET_FILE:example_${name}>
      -P ${PROJECT_SOURCE_DIR}/cmake/check_example.cmake)
  endif()
endfunction()

find_package(Threads REQUIRED)
foreach(example broadphase world queries motion)
  graze_add_example(${example} ${example} graze::graze)
endforeach()
graze_add_example(horde motion graze::graze)
graze_add_example(kernels batch-kernels graze::graze)
graze_add_example(own_threads engine graze::graze Threads::Threads)
add_subdirectory(characters)
add_subdirectory(whole_game)

if(TARGET graze_io)
  # It writes a recording, so it runs beside a copy of the level.
  file(COPY level DESTINATION .)
  graze_add_example(load_level io graze::io)
endif()
