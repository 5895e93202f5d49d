graze_add_test(bench_tests
  SOURCES crowd_test.cpp diff_test.cpp frame_test.cpp game_test.cpp harness_test.cpp report_test.cpp results_test.cpp
          query_test.cpp replay_test.cpp run_test.cpp
          ${PROJECT_SOURCE_DIR}/examples/own_broadphase/sorted_sweep.cpp
  LIBRARIES graze_bench)
target_include_directories(bench_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench/src)
target_compile_definitions(bench_tests PRIVATE
  GRAZE_COMMAND="$<TARGET_FILE:graze_command>" GRAZE_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(bench_tests graze_command)

if(GRAZE_WITH_PEERS)
  graze_add_test(peers_tests SOURCES peers_test.cpp LIBRARIES graze_bench)
  target_compile_definitions(peers_tests PRIVATE
    GRAZE_COMMAND="$<TARGET_FILE:graze_command>" GRAZE_SOURCE="${PROJECT_SOURCE_DIR}")
  add_dependencies(peers_tests graze_command)
endif()
