find_package(benchmark REQUIRED)
target_link_libraries(graze_bench PRIVATE benchmark::benchmark)
target_sources(graze_bench PRIVATE
  kernel_workload.cpp playback.cpp reference_hits.cpp reference_pairs.cpp rehearsal.cpp
  scene_workload.cpp timer.cpp trial.cpp)
