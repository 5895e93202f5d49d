graze_add_test(generators_tests SOURCES generators_test.cpp LIBRARIES graze::graze)
if(GRAZE_BUILD_COMMAND)
  target_link_libraries(generators_tests PRIVATE graze_scenarios)
else()
  # The generators need nothing but the library, so a cross build can check them without the readers.
  graze_gnu_options(generators_tests -fno-tree-slp-vectorize)
  set(from ${PROJECT_SOURCE_DIR}/scenarios)
  foreach(name batches births copies figures ground hash outline packing queries room scenes)
    target_sources(generators_tests PRIVATE ${from}/src/generate/${name}.cpp)
  endforeach()
  target_include_directories(generators_tests PRIVATE ${from}/include ${from}/src
    ${PROJECT_SOURCE_DIR}/io/include ${PROJECT_SOURCE_DIR}/io/internal)
endif()
