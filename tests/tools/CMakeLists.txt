graze_add_test(tools_tests SOURCES tools_test.cpp LIBRARIES graze_bench)
target_compile_definitions(tools_tests PRIVATE
  GRAZE_COMMAND="$<TARGET_FILE:graze_command>" GRAZE_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(tools_tests graze_command)
