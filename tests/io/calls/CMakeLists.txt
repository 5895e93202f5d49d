find_package(Threads REQUIRED)

graze_add_test(calls_tests SOURCES call_file_test.cpp call_recorder_test.cpp
  LIBRARIES graze_io_internal Threads::Threads)
target_compile_definitions(calls_tests PRIVATE
  GRAZE_SAMPLE="${CMAKE_CURRENT_SOURCE_DIR}/version-1.graze")
