graze_add_test(fuzz_seeds_tests SOURCES calls.cpp readers.cpp seeds_test.cpp snapshots.cpp
  LIBRARIES graze_io_internal)
target_compile_definitions(fuzz_seeds_tests PRIVATE GRAZE_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")

# The sanitizers' build also guides the fuzzer, so that the readers are compiled only once for both.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "sanitize=address")
  target_compile_options(graze_io PRIVATE -fsanitize=fuzzer-no-link)
  file(GLOB snapshot_sources ${PROJECT_SOURCE_DIR}/world/src/snapshots/*.cpp)
  set_source_files_properties(${snapshot_sources} TARGET_DIRECTORY graze
    PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  add_executable(fuzz_readers calls.cpp readers.cpp snapshots.cpp)
  target_include_directories(fuzz_readers PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  graze_compile_options(fuzz_readers)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_readers PRIVATE graze_io_internal)
endif()
