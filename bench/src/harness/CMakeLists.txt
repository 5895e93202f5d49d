find_package(benchmark REQUIRED)
target_link_libraries(graze_bench PRIVATE benchmark::benchmark)
target_sources(graze_bench PRIVATE
  filming.cpp kernel_workload.cpp pairs_workload.cpp playback.cpp reference_contacts.cpp reference_hits.cpp
  reference_pairs.cpp reference_questions.cpp reference_step.cpp rehearsal.cpp scene_input.cpp scene_replay.cpp
  step_workload.cpp timer.cpp trial.cpp)
add_subdirectory(queries)
add_subdirectory(calls)
