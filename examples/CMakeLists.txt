# The manual's examples. A test for each checks that its page shows its source and its output.

# graze_add_example(name page library...)
function(graze_add_example name page)
  add_executable(example_${name} ${name}.cpp)
  graze_compile_options(example_${name})
  target_link_libraries(example_${name} PRIVATE ${ARGN})
  if(GRAZE_TEST_LABEL OR CMAKE_CROSSCOMPILING)
    set_target_properties(example_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME Manual.shows_${name} COMMAND ${CMAKE_COMMAND}
      -DPAGE=${PROJECT_SOURCE_DIR}/${page}.md
      -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp
      -DPROGRAM=$<TARGET_FILE:example_${name}>
      -P ${PROJECT_SOURCE_DIR}/cmake/check_example.cmake)
    if(GRAZE_TEST_LABEL)
      set_tests_properties(Manual.shows_${name} PROPERTIES DISABLED ON)
    endif()
  endif()
endfunction()

find_package(Threads REQUIRED)
graze_add_example(hello README graze::graze)
graze_add_example(world docs/world graze::graze)
graze_add_example(broadphase docs/broadphase graze::graze)
graze_add_example(kernels docs/batch-kernels graze::graze)
graze_add_example(own_threads docs/engine graze::graze Threads::Threads)
if(GRAZE_TEST_LABEL STREQUAL "threads")
  set_target_properties(example_own_threads PROPERTIES EXCLUDE_FROM_ALL OFF)
  set_tests_properties(Manual.shows_own_threads PROPERTIES LABELS threads DISABLED OFF)
endif()
if(TARGET graze_io)
  graze_add_example(record_calls docs/recording graze::io)
endif()
add_subdirectory(guides)

add_test(NAME Manual.links_lead_somewhere COMMAND ${CMAKE_COMMAND}
  -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/check_links.cmake)

if(TARGET graze_c AND NOT CMAKE_CROSSCOMPILING AND NOT GRAZE_TEST_LABEL)
  enable_language(C)
  add_executable(example_bounce ${PROJECT_SOURCE_DIR}/c/examples/bounce.c)
  target_link_libraries(example_bounce PRIVATE graze::c)
  # The C++ compiler links it, because that one has the flags of a sanitizer.
  set_target_properties(example_bounce PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  graze_gnu_options(example_bounce -pedantic-errors -Wall -Wextra -Wstrict-prototypes)
  add_test(NAME Manual.shows_bounce COMMAND ${CMAKE_COMMAND}
    -DPAGE=${PROJECT_SOURCE_DIR}/docs/c.md
    -DSOURCE=${PROJECT_SOURCE_DIR}/c/examples/bounce.c
    -DPROGRAM=$<TARGET_FILE:example_bounce>
    -P ${PROJECT_SOURCE_DIR}/cmake/check_example.cmake)
endif()
